"""Rolling hit points."""

import math
from dataclasses import dataclass
from fractions import Fraction

from hrxl.dice.expression import Expression
from hrxl.dice.notation import looks_like_dice
from hrxl.dice.source import DiceSource
from hrxl.dice.totals import mean_of
from hrxl.errors import Refusal
from hrxl.functions.arguments import level, text, traits, whole
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import Traits
from hrxl.rules.arithmetic import maximum, rerolling
from hrxl.rules.characters import TOPIC
from hrxl.rules.characters.classes import CLASS_TO_COMPARE, CharacterClass
from hrxl.rules.dice_words import rerolled
from hrxl.rules.passages import Handout, passage
from hrxl.rules.sheet_inputs import CompareInput, OnCompare, sheet_inputs
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.values import read_dice
from hrxl.wording import number, sentences

HIT_POINT_RULES = "Hit point rules"


@dataclass(frozen=True)
class HitDice:
    """A class's hit die. After `last_level` it is no longer rolled, and each level adds `then_a_level`."""

    die: Expression
    at_first_level: int = 1
    last_level: int | None = None
    then_a_level: int | None = None

    @classmethod
    def of(cls, rules: Rulebook, name: str) -> "HitDice":
        if looks_like_dice(name):
            return cls(read_dice(f"d{name}" if name.isdecimal() else name))
        found = CharacterClass(rules, name)
        return cls(
            found.in_edition("Hit die", needed=True),
            found.in_edition("Dice at 1st level") or 1,
            found.in_edition("Last die at"),
            found.in_edition("Then a level"),
        )


@cell_function(
    text("class", "A class from the table Classes, or a hit die such as d8.", takes_dice=True),
    level(),
    whole("con_mod", "The Constitution modifier.", default=0),
    traits("average, to take it where the rule allows; rules=NAME."),
    topic=TOPIC,
    gives="number",
    example='"fighter",3,1,,"example"',
    variants=HIT_POINT_RULES,
)
def hit_points(rules: Rulebook, dice: DiceSource, name: str, levels: int, con_mod: int, typed: Traits) -> int:
    """Rolls a character's total hit points.

    Real dice: one for each level that rolls, each followed by its rerolls.
    """
    chosen = typed.among(("average",), ("rules",))
    variant = rules.with_variant(HIT_POINT_RULES, chosen.values.get("rules")).variant(HIT_POINT_RULES)
    hit_dice, least = HitDice.of(rules, name), variant["Least a level"]
    rolled_die = rerolling(rules, hit_dice.die, variant["Reroll"])
    with_dice = min(levels, hit_dice.last_level or levels)
    takes_average = "average" in chosen and variant["May take average"]

    def gain(at_level: int) -> int | Fraction:
        count = hit_dice.at_first_level if at_level == 1 else 1
        if at_level == 1 and variant["First die is maximum"]:
            dice.note(f"level 1 takes the maximum, {count * maximum(hit_dice.die)}")
            return count * (maximum(hit_dice.die) + con_mod)
        if takes_average:
            return count * (mean_of(hit_dice.die) + con_mod)
        return sum(dice.total(rolled_die, "hit die") + con_mod for _ in range(count))

    start: tuple[int, int | Fraction] = (0, 0)
    _, total = dice.repeat(
        start,
        lambda so_far: (so_far[0] + 1, so_far[1] + max(gain(so_far[0] + 1), least)),
        until=lambda so_far: so_far[0] == with_dice,
    )
    if con_mod:
        dice.note(f"Constitution {con_mod:+} a die")
    if levels > with_dice:
        if hit_dice.then_a_level is None:
            raise Refusal(f"A {name} stops at level {with_dice}; use that, or fill in Classes by edition")
        fixed = hit_dice.then_a_level + (con_mod if variant["CON at every level"] else 0)
        dice.note(f"{max(fixed, least)} a level after level {with_dice}")
        total += (levels - with_dice) * max(fixed, least)
    return math.ceil(total)


@passage(TOPIC, "Hit points", module="Classes")
def describe_hit_points(handout: Handout) -> str:
    variant = handout.variant(HIT_POINT_RULES)
    return sentences(
        "At 1st level take the highest face of your hit die; after that, roll it at each level"
        if variant["First die is maximum"]
        else "Roll your hit die at every level, the first included",
        variant["Reroll"] and f"Reroll {rerolled(variant['Reroll'], handout.setting('Rerolls repeat'))}",
        variant["May take average"]
        and "You may take the average instead, keeping halves and rounding the total up",
        "Add any Constitution modifier "
        + ("at every level, even past your last hit die" if variant["CON at every level"] else "to each die"),
        f"No level adds less than {number(variant['Least a level'])}",
    )


sheet_inputs(
    "HITPOINTS",
    "Hit points",
    module="Classes",
    compare=OnCompare([CLASS_TO_COMPARE, CompareInput("Level", "3", "The character's level.")], place=6),
)
