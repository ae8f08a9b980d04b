"""A forecast, beside d20 rolling the same dice and doing nothing else."""

import time
from collections.abc import Iterator
from unittest.mock import patch

import d20

from benchmarks.measure import Cost, Row, in_turn
from hrxl.campaign import Campaign
from hrxl.dice.expression import Expression, is_fixed, may_roll
from hrxl.dice.rollers import GeneratedDice, Roller
from hrxl.dice.wording import spell
from hrxl.rules.fights.forecast_report import forecast
from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import with_starting_monsters

_FIGHTS, _FOES = 10_000, "4 Goblin, Ogre"
_PARTY = [  # name, AC, hit points, CON, attack, damage
    ("Fighter", 18, 28, 15, 5, "1d8+5"),
    ("Cleric", 18, 24, 14, 4, "1d8+2"),
    ("Rogue", 15, 21, 12, 5, "3d6+3"),
    ("Wizard", 12, 17, 12, 5, "1d10"),
]


def fights(repeats: int) -> Iterator[Row]:
    sheets = with_starting_monsters("5e", _PARTY)

    def ours() -> Cost:
        start = time.perf_counter()
        forecast(Campaign(sheets).rulebook, [], [RosterRow(_FOES)], fights=_FIGHTS)
        return Cost(time.perf_counter() - start)

    rolled: list[str] = []

    def noting(dice: Roller, expression: Expression, purpose: str) -> int:
        if is_fixed(expression) and may_roll(expression):
            rolled.append(spell(expression))
        return Roller.total(dice, expression, purpose)

    with patch.object(GeneratedDice, "total", noting):
        ours()

    def peer() -> Cost:
        start = time.perf_counter()
        for dice in rolled:
            d20.roll(dice)
        return Cost(time.perf_counter() - start)

    costs = in_turn(ours, peer, min(repeats, 3))
    work = f"A forecast of {_FIGHTS:,} `5e` fights, four against five"
    yield Row(work, f"`d20.roll` of its {len(rolled):,} rolls", costs[0].seconds, costs[1].seconds, 3)
