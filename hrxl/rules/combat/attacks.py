"""An attack with a weapon, from the roll to hit to the damage."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hrxl.dice.expression import Expression, bounds, plus, times
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Parameter, damage, traits
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.rules.advantage import ADVANTAGE_WORDS
from hrxl.rules.arithmetic import applied
from hrxl.rules.combat import TOPIC
from hrxl.rules.combat.crits import CRIT_RULES, Critical
from hrxl.rules.combat.fighter_options import smash
from hrxl.rules.combat.fumbles import WEAPON_WORDS, resolve_fumble
from hrxl.rules.combat.hitting import (
    COMMON_DAMAGE,
    DAMAGE_TO_COMPARE,
    NEEDS,
    TRAITS_TO_COMPARE,
    attack_roll,
    deal,
    hit_test,
    natural_ends,
)
from hrxl.rules.dice_words import dice_words, multiple
from hrxl.rules.passages import Handout, passage
from hrxl.rules.sheet_inputs import CompareInput, OnCompare, OnLog, OnPlay, PlayInput, sheet_inputs
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.threat_range import threat_range
from hrxl.wording import number, sentences, signed

Verdict = Literal["miss", "fumble", "hit", "critical hit"]


class FaceRead(NamedTuple):
    """What one face of the attack die means."""

    hits: bool
    threatens: bool
    fumbles: bool


def read_attack_traits(rules: Rulebook, typed: Traits, more_words: Sequence[str] = ()) -> Critical:
    """Reads every trait that an attack takes, and gives the crit rule that goes with them."""
    words = ("snipe", *ADVANTAGE_WORDS, *WEAPON_WORDS, *more_words)
    return Critical.read(rules, typed, words, ("ac", "bonus", "thac0", "smash", "save"))


class Attack:
    """An attack that is ready to be rolled, as often as wanted. ATTACK, a fight and a forecast all use it."""

    def __init__(self, rules: Rulebook, critical: Critical, needs: int, usual: Expression) -> None:
        chosen = critical.traits
        if "snipe" in chosen:
            needs -= rules.setting("Snipe: to hit")
        if score := chosen.number("smash", least=1):
            needs -= rules.setting("Smash: to hit")
            usual = plus(usual, smash(rules, score))
        self.rules, self.critical, self.needs, self.usual = rules, critical, needs, usual
        self._die, self._hits = rules.setting("Attack die"), hit_test(rules, needs)
        self._natural_1, self._natural_20 = natural_ends(rules)
        self._threats = threat_range(critical.variant, self._die)
        self.roll = attack_roll(rules, chosen)

    def read_face(self, face: int) -> FaceRead:
        return FaceRead(self._hits(face), self._threats.holds(face), face == self._natural_1)

    def verdict(self, dice: DiceSource, face: FaceRead) -> Verdict:
        """Judges the roll to hit, and confirms a threat if the rule asks for that."""
        if not face.hits:
            return "fumble" if face.fumbles else "miss"
        is_crit = face.threatens and self.critical.is_allowed(barely=self.needs >= self._natural_20)
        if is_crit and self.critical.variant["Confirm"]:
            is_crit = dice.read(self._die, "confirm", self._hits)
        return "critical hit" if is_crit else "hit"

    def damage(self, dice: DiceSource, is_crit: bool) -> int:
        total = applied(self.rules, self.critical.formula(dice), self.usual) if is_crit else self.usual
        if "snipe" in self.critical.traits:
            total = times(self.rules.setting("Snipe: damage times"), total)
        return deal(self.rules, dice, total)

    def crit_effect(self, dice: DiceSource) -> str:
        """Rolls what a critical hit does besides damage, if anything."""
        return self.critical.effect(dice) if self.critical.has_effect() and dice.rolls_details() else ""


@cell_function(
    Parameter(
        "needs",
        "The roll that hits. Left out: from ac= with bonus= or thac0=.",
        NEEDS.read,
        optional=True,
        zero_counts=True,
    ),
    damage("The weapon's damage, as dice or a number."),
    traits("ac=N, bonus=N, thac0=N, adv, dis, snipe, smash=SCORE, and any trait of CRIT or FUMBLE."),
    topic=TOPIC,
    gives="number",
    example='12,"1d8+2",,"example"',
    variants=CRIT_RULES,
)
def attack(rules: Rulebook, dice: DiceSource, needs: int | None, usual: Expression, typed: Traits) -> int:
    """Rolls an attack under the campaign's crit and fumble rules: the damage dealt, or 0 on a miss.

    Real dice go in this order: the d20 (two with adv or dis), a confirming d20 if the rule has one, then
    as for CRIT. EXPLAIN also tells the fumble or the crit's effect, whose dice may be left out.
    """
    critical = read_attack_traits(rules, typed)
    critical.note_ignored_traits(dice)
    ready = Attack(rules, critical, _needs(needs, critical.traits), usual)
    verdict = ready.verdict(dice, dice.read(ready.roll, "attack", ready.read_face))
    dice.note(verdict)
    if verdict in ("miss", "fumble"):
        if verdict == "fumble" and dice.rolls_details():
            dice.note(resolve_fumble(rules, dice, critical.traits))
        return 0
    dealt = ready.damage(dice, is_crit=verdict == "critical hit")
    if verdict == "critical hit" and (effect := ready.crit_effect(dice)):
        dice.note(effect)
    return dealt


def _needs(needs: int | None, chosen: GivenTraits) -> int:
    """Gives the roll that hits: as it was given, or from an armor class with a bonus or a THAC0."""
    armor, thac0, bonus = chosen.number("ac"), chosen.number("thac0"), chosen.number("bonus") or 0
    if armor is None:
        if needs is None or thac0 is not None:
            raise Refusal('Say what hits: give needs, or traits like "ac=17 bonus=5" or "ac=5 thac0=19"')
        return needs - bonus
    if needs:
        raise Refusal("Both needs and ac= say what hits; leave one of them out")
    return (armor if thac0 is None else thac0 - armor) - bonus


@passage(TOPIC, "Attacks", module="Attacks", on_screen=True)
def describe_attacks(handout: Handout) -> str:
    lowest, highest = bounds(handout.setting("Attack die"))
    return sentences(
        f"Roll {dice_words(handout.setting('Attack die'))} to hit",
        f"A natural {highest} always hits, and a natural {lowest} always misses",
        handout.setting("Least damage") != 0
        and f"A hit deals at least {number(handout.setting('Least damage'))} damage",
    )


@passage(TOPIC, "Sniping", module="Thief skills")
def describe_sniping(handout: Handout) -> str:
    return sentences(
        f"A thief who snipes has {signed(handout.setting('Snipe: to hit'))} to hit and deals "
        f"{multiple(handout.setting('Snipe: damage times'))} damage"
    )


sheet_inputs(
    "ATTACK",
    "Attack",
    module="Attacks",
    play=OnPlay(
        [
            PlayInput("Roll needed", "11", range(2, 21)),
            PlayInput("Damage dice", "1d8+2", COMMON_DAMAGE),
            PlayInput("Traits", None, ("adv", "dis", "monster", "snipe", "barely", "twice", "x3", "x4")),
        ],
        real_dice="d20s, damage",
        place=1,
    ),
    log=OnLog(["number", "damage", "traits"], number_is="the d20 roll needed", place=1),
    compare=OnCompare(
        [
            CompareInput("Roll needed", "11", "The lowest d20 roll that hits."),
            DAMAGE_TO_COMPARE,
            TRAITS_TO_COMPARE,
        ],
        place=2,
    ),
)
