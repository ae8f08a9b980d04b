"""Reading one line of Encounter: what kind of thing it is, and with which weapons."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from hrxl.dice.expression import Expression
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import all_rules
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.names import key, keyboard_form, match_key, quoted
from hrxl.rules.advantage import ADVANTAGE_WORDS
from hrxl.rules.combat.attacks import read_attack_traits
from hrxl.rules.combat.called_shots import CALLED_SHOTS, Aim
from hrxl.rules.fights.combatant import Combatant
from hrxl.rules.fights.figures import low_ac_is_better
from hrxl.rules.fights.roster import STABLE
from hrxl.rules.fights.targets import HALF
from hrxl.rules.fights.weapons import Weapon, each_attack, read_damage
from hrxl.tables.cells import whole_number_of
from hrxl.tables.rulebook import Rulebook

CRIT, FUMBLE, HEAL, TEMP, REACTION = "crit", "fumble", "heal", "temp", "reaction"
OUT_OF_TURN = (REACTION, "opportunity")
LINE_WORDS = (CRIT, FUMBLE, HALF, HEAL, TEMP, STABLE, *OUT_OF_TURN, "sneak")

_NATURAL_20 = (key("nat 20"), key("natural 20"))
_NATURALS = dict.fromkeys((*_NATURAL_20, CRIT), CRIT) | dict.fromkeys(
    (key("nat 1"), key("natural 1"), FUMBLE), FUMBLE
)
_TO_BE_ROLLED = re.compile(r"(?:roll|1?d20)? ?(?P<bonus>[-+] ?\d{1,4})?", re.IGNORECASE)
_LONGEST_RULE_NAME = 8  # words


class TypedLine(NamedTuple):
    round: str = ""
    who: str = ""
    target: str = ""
    to_hit: str = ""
    damage: str = ""
    traits: str = ""
    real_dice: str = ""


class RuleOrTable(NamedTuple):
    """What a line names in place of traits."""

    name: str
    inputs: str | None  # None for a table
    result_is: str = ""  # heal, temp or half, if a number that it gives is not plain damage


@dataclass(frozen=True)
class Action:
    """A line that harms or helps its targets."""

    chosen: GivenTraits
    traits: str  # as typed, for the attack to read
    more_words: tuple[str, ...]  # the traits that only a line knows
    total: int | None = None  # to hit, as it was called out
    is_rolled: bool = False  # whether the sheet rolls to hit
    bonus: int | None = None  # that was typed for that roll
    amount: Expression | None = None  # of damage or healing
    heals: bool = False
    is_natural_20: bool = False  # as it was called out, which is not yet a critical hit in every game
    part: str = ""
    aim: Aim | None = None

    @property
    def helps(self) -> bool:
        return self.heals or any(word in self.chosen for word in (HEAL, TEMP, STABLE))

    @property
    def is_an_attack(self) -> bool:
        """Whether it may miss, crit or fumble. Other damage simply lands."""
        return self.is_rolled or self.total is not None or CRIT in self.chosen or FUMBLE in self.chosen


def read_action(rules: Rulebook, who: Combatant | None, line: TypedLine) -> Action:
    to_hit, traits = keyboard_form(line.to_hit), line.traits
    if key(to_hit) in _NATURALS:
        to_hit, traits = "", f"{traits}, {_NATURALS[key(to_hit)]}"
    action = _with_traits(rules, who, traits)
    chosen = action.chosen
    for name in ("ac", "thac0"):
        if name in chosen.values:
            raise Refusal(f"{name}= comes from the roster; for a passing bonus, use bonus=2")
    chosen.one_of((CRIT, FUMBLE, HEAL, TEMP, STABLE))
    damage = keyboard_form(line.damage)
    if damage:
        amount = read_damage(rules, damage.removeprefix("-").strip())
        action = replace(action, amount=amount, heals=damage.startswith("-"))
    if action.helps:
        if to_hit or CRIT in chosen or FUMBLE in chosen:
            raise Refusal("Healing and help need no roll to hit; clear To hit")
        return replace(action, heals=TEMP not in chosen)
    if CRIT in chosen or FUMBLE in chosen:  # the die has spoken, whatever the total
        return replace(action, is_natural_20=key(line.to_hit) in _NATURAL_20)
    return _with_to_hit(action, to_hit)


def _with_to_hit(action: Action, to_hit: str) -> Action:
    if not to_hit:
        return replace(action, is_rolled=action.amount is None or _changes_the_roll(action))
    if found := _TO_BE_ROLLED.fullmatch(to_hit):
        return replace(action, is_rolled=True, bonus=whole_number_of(found["bonus"]))
    total = whole_number_of(to_hit)
    if total is None:
        raise Refusal(
            f"To hit cannot be {quoted(to_hit)}; type the total, or a bonus such as +5 to have it rolled"
        )
    return replace(action, total=total)


def _changes_the_roll(action: Action) -> bool:
    """Whether it has a trait that would mean nothing if the damage simply landed."""
    chosen = action.chosen
    return bool(
        action.aim
        or {*ADVANTAGE_WORDS, "snipe"} & set(chosen.words)
        or {"bonus", "smash"} & set(chosen.values)
    )


def _with_traits(rules: Rulebook, who: Combatant | None, traits: str) -> Action:
    """Only a trait that is not known otherwise makes it read the attacker's weapons and the called shots."""
    try:
        return Action(read_attack_traits(rules, Traits(traits), LINE_WORDS).traits, traits, LINE_WORDS)
    except Refusal:
        parts = rules[CALLED_SHOTS].names()
        names = [
            weapon.name for each in (who.figures.routines if who else ()) for weapon in each if weapon.name
        ]
    words = (*LINE_WORDS, *names, *parts)
    chosen = read_attack_traits(rules, Traits(traits), words).traits
    part = chosen.one_of(parts) or ""
    return Action(
        chosen, traits, words, part=part, aim=Aim.at(rules, part, "sneak" in chosen) if part else None
    )


def rule_or_table_in(rules: Rulebook, who: Combatant | None, traits: str) -> RuleOrTable | None:
    """The GM's rule that the cell starts with, or the table that it names.

    A trait or a weapon of that name wins, but for `REACTION`, which some games have a rule for.
    """
    if not traits or (key(traits) != REACTION and _is_a_trait(rules, who, traits)):
        return None
    first, _, rest = traits.partition(" ")
    result_is = first.lower().rstrip(",")
    found = _rule_or_table(rules, traits)
    if not found and result_is in (HEAL, TEMP, HALF) and (found := _rule_or_table(rules, rest)):
        return found._replace(result_is=result_is)
    return found


def _rule_or_table(rules: Rulebook, text: str) -> RuleOrTable | None:
    if rules.find_roll_table(text):
        return RuleOrTable(text, None)
    known = {match_key(rule.name): rule.name for rule in all_rules(rules)}
    words = text.split()
    for count in range(min(len(words), _LONGEST_RULE_NAME), 0, -1):
        if name := known.get(match_key(" ".join(words[:count]))):
            return RuleOrTable(name, " ".join(words[count:]))
    return None


def _is_a_trait(rules: Rulebook, who: Combatant | None, text: str) -> bool:
    try:
        _with_traits(rules, who, text)
    except Refusal:
        return False
    return True


def weapons_for(rules: Rulebook, who: Combatant | None, action: Action) -> list[Weapon]:
    """The line's attacks, in order. It is a whole round's only if the sheet rolls them all."""
    skill = who.figures.skill if who and action.is_an_attack else None
    weapons = _own_weapons(who, action.chosen) if who and action.is_an_attack else []
    if not weapons:
        if action.amount is None and action.is_rolled:
            raise (
                who.figures.lacks("Damage", "Damage", "type To hit and Damage here")
                if who
                else Refusal("Pick who attacks, or type To hit and Damage")
            )
        weapons = [Weapon(0, skill=skill)]
    if action.amount is not None:
        weapons = [replace(weapons[0], damage=action.amount, count=1)]
    attacks = each_attack(weapons)
    if action.bonus is not None:
        is_thac0 = low_ac_is_better(rules)
        attacks = [_with_bonus(weapon, action.bonus, is_thac0) for weapon in attacks]
    return attacks if action.is_rolled else attacks[:1]


def _own_weapons(who: Combatant, chosen: GivenTraits) -> list[Weapon]:
    """The attacks that the line names; or else the choice that has its trait, such as ammo; or the first."""
    routines, wanted = who.figures.routines, set(map(match_key, chosen.words))
    if named := [
        weapon for each in routines for weapon in each if weapon.name and match_key(weapon.name) in wanted
    ]:
        return named
    fitting = (each for each in routines if wanted & set(map(match_key, re.split(r"[ ,;]+", each[0].traits))))
    return next(fitting, routines[0] if routines else [])


def _with_bonus(weapon: Weapon, bonus: int, is_thac0: bool) -> Weapon:
    """A typed bonus replaces the weapon's, or adds to a THAC0."""
    return (
        replace(weapon, traits=f"{weapon.traits}, bonus={bonus}")
        if is_thac0
        else replace(weapon, skill=bonus)
    )
