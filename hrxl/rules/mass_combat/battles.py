"""Simple and Basic mass combat, in which each army fights as a whole."""

import math
from functools import cache, partial
from typing import NamedTuple

from hrxl.dice.expression import plus
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import text, traits
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.names import choose, key
from hrxl.rules.dice_words import dice_words
from hrxl.rules.mass_combat import TOPIC
from hrxl.rules.passages import Handout, passage
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import counted, sentences, times_over

SIDES = ("attacker", "defender")
_BY_UNITS = {"strategic": "BATTLELINE", "wargame": "BATTLEMAP"}
_SIDE_HELP = (
    "Its bonuses, such as size heroes organization defense; troops=N; points=N to go on with a battle."
)


@cell_function(
    text("mode", "simple or basic."),
    traits(_SIDE_HELP, name="attacker"),
    traits("The same for the defender.", name="defender"),
    topic=TOPIC,
    gives="words",
    example='"basic","size heroes","defense","example"',
)
def battle(rules: Rulebook, dice: DiceSource, mode: str, attacker: Traits, defender: Traits) -> str:
    """Fights a whole battle: attacker or defender, clear or nominal, or a tie.

    Real dice: the attacker's d20 and the defender's, round by round. EXPLAIN gives the rounds, hours
    and days.
    """
    if key(mode) in _BY_UNITS:
        raise Refusal(f"A {mode} battle is fought unit by unit; use {_BY_UNITS[key(mode)]}")
    fight = simple_battle if choose(mode, ("simple", "basic"), "mode") == "simple" else _basic_battle
    return fight(rules, dice, read_side(rules, attacker), read_side(rules, defender))


def read_side(rules: Rulebook, side: Traits) -> GivenTraits:
    return side.among(rules["Battle bonuses"].names(), ("troops", "points"))


def outnumbers(rules: Rulebook, troops: int | None, enemy_troops: int | None) -> bool:
    """Says whether a side has the troops for the Size bonus."""
    if not troops or not enemy_troops:
        return False
    return troops > enemy_troops and troops >= enemy_troops * rules.setting("Size bonus ratio")


def _bonuses(rules: Rulebook, side: GivenTraits, enemy: GivenTraits) -> list[Row]:
    names = list(side.words)
    troops, enemy_troops = side.number("troops", least=1), enemy.number("troops", least=1)
    if bool(troops) != bool(enemy_troops):
        raise Refusal("troops= compares the two sides; give it for both, or for neither")
    if outnumbers(rules, troops, enemy_troops):
        names.append("size")
    return list(dict.fromkeys(map(rules["Battle bonuses"].find, names)))


def simple_battle(rules: Rulebook, dice: DiceSource, attacker: GivenTraits, defender: GivenTraits) -> str:
    def roll(side: GivenTraits, enemy: GivenTraits, name: str) -> int:
        bonus = sum(each["Simple roll"] for each in _bonuses(rules, side, enemy))
        return dice.total(plus(rules.setting("Battle die"), bonus), name)

    margin = roll(attacker, defender, "attacker") - roll(defender, attacker, "defender")
    if margin == 0:
        return "tie"
    return victory(margin > 0, clear=abs(margin) >= rules.setting("Simple battle: clear by"))


class Showing(NamedTuple):
    """All that matters of a side's roll in a Basic round."""

    is_high: bool
    is_low: bool


def showing_of(rules: Rulebook, roll: int) -> Showing:
    high, low = rules.setting("Basic battle: high roll"), rules.setting("Basic battle: low roll")
    return Showing(roll >= high, roll <= low)


def starting_points(rules: Rulebook, attacker: GivenTraits, defender: GivenTraits) -> tuple[int, int]:
    def points_of(side: GivenTraits, enemy: GivenTraits) -> int:
        usual = rules.setting("Basic battle: points") + sum(
            bonus["Basic points"] for bonus in _bonuses(rules, side, enemy)
        )
        return int(side.number("points", least=1) or usual)

    return points_of(attacker, defender), points_of(defender, attacker)


def points_after_round(points: tuple[int, int], attacker: Showing, defender: Showing) -> tuple[int, int]:
    """Takes a point from a side that rolled low against a high roll."""
    return (
        points[0] - 1 if attacker.is_low and defender.is_high else points[0],
        points[1] - 1 if defender.is_low and attacker.is_high else points[1],
    )


def basic_verdict(rules: Rulebook, points: tuple[int, int]) -> str:
    """Gives the result of a Basic battle in which a side has no points left."""
    if max(points) == 0:
        return "tie"
    return victory(points[0] > 0, clear=max(points) >= rules.setting("Points for a clear victory"))


def _basic_battle(rules: Rulebook, dice: DiceSource, attacker: GivenTraits, defender: GivenTraits) -> str:
    die = rules.setting("Battle die")
    showing = cache(partial(showing_of, rules))  # exact odds ask about every face in every state
    rounds = 0  # only for the story: the odds merge rounds that leave the same points

    def one_round(points: tuple[int, int]) -> tuple[int, int]:
        nonlocal rounds
        rounds += 1
        after = points_after_round(points, *(dice.read(die, side, showing) for side in SIDES))
        if after != points:
            dice.note(f"round {rounds} leaves {after[0]} to {after[1]}")
        return after

    start = starting_points(rules, attacker, defender)
    points = dice.repeat(start, one_round, until=lambda points: min(points) == 0)
    hours = rounds * rules.setting("Battle: hours a round")
    days = math.ceil(rounds / rules.setting("Basic battle: rounds a day"))
    dice.note(f"{counted(rounds, 'round')}, {counted(hours, 'hour')}, {counted(days, 'day')}")
    return basic_verdict(rules, points)


def victory(for_attacker: bool, clear: bool) -> str:
    return f"{'attacker' if for_attacker else 'defender'} {'clear' if clear else 'nominal'}"


@passage(TOPIC, "Simple battles", module="Mass combat")
def describe_simple_battles(handout: Handout) -> str:
    clear_by = handout.setting("Simple battle: clear by")
    return sentences(
        f"Each side rolls {dice_words(handout.setting('Battle die'))} and adds what it has earned on "
        f"{handout.cite_needed('Battle bonuses')}",
        f"Size takes {times_over(handout.setting('Size bonus ratio'))} the enemy's troops",
        f"The higher roll wins: clearly by {clear_by} or more, and nominally by less",
    )


@passage(TOPIC, "Basic battles", module="Mass combat")
def describe_basic_battles(handout: Handout) -> str:
    clear_at = handout.setting("Points for a clear victory")
    return sentences(
        f"Each side starts with {counted(handout.setting('Basic battle: points'), 'point')}, plus those on "
        f"{handout.cite_needed('Battle bonuses')}",
        f"Each round both roll {dice_words(handout.setting('Battle die'))}, and a side that rolls "
        f"{handout.setting('Basic battle: low roll')} or less against "
        f"{handout.setting('Basic battle: high roll')} or more loses a point",
        f"At 0 it is beaten, clearly if the winner has {clear_at} or more left",
        f"A round takes {counted(handout.setting('Battle: hours a round'), 'hour')}, and a day has "
        f"{counted(handout.setting('Basic battle: rounds a day'), 'round')}",
    )
