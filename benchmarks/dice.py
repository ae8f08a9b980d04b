"""Rolling, odds, and starting up."""

import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import d20
import openpyxl

import hrxl
from benchmarks.measure import Cost, Row, in_turn, once_in_a_new_process, python

_ROLLS = 20_000
_RULES = (
    ("Rule", "Inputs", "Let", "When", "Result"),
    ("Last gasp", "saves=0, fails=0", None, "fails >= 3", "Dies"),
    (None, None, None, "saves >= 3", "Stable"),
    (None, None, "die = d20", "die = 20", "Wakes"),
    (None, None, None, "die = 1", "[[Last gasp(saves, fails+2)]]"),
    (None, None, None, "die >= 10", "[[Last gasp(saves+1, fails)]]"),
    (None, None, None, None, "[[Last gasp(saves, fails+1)]]"),
    ("Heist", "skill", "pool = (skill)d6", "COUNTIF(pool,6) >= 2", "Flawless"),
    (None, None, None, "HIGHEST(pool) = 6", "Clean"),
    (None, None, None, "HIGHEST(pool) >= 4", "Messy"),
    (None, None, None, None, "Caught"),
)


def rolls(repeats: int) -> Iterator[Row]:
    campaign = hrxl.load()
    for dice, most in (("1d20+5", 1 / 2), ("4d6kh3", 1 / 4)):
        ours, peer = in_turn(
            partial(_one_roll, campaign.roll, dice), partial(_one_roll, d20.roll, dice), repeats
        )
        yield Row(f'`campaign.roll("{dice}")`', "`d20.roll`", ours.seconds, peer.seconds, most)


def _one_roll(roll: Callable[[str], object], dice: str) -> Cost:
    return Cost(timeit.timeit(partial(roll, dice), number=_ROLLS) / _ROLLS)


def odds(repeats: int) -> Iterator[Row]:
    # Each side has worked out a small case first, so that neither is charged for its imports.
    our_set_up = "import hrxl; campaign = hrxl.load(); campaign.call('ODDS', '4d4kh2')"
    peer_set_up = "from icepool import d; d(4).highest(4, 2).probabilities()"
    for dice, die, most in (("100d6", "(100 @ d(6))", 1 / 5), ("20d20kh10", "d(20).highest(20, 10)", 1.2)):
        ours, peer = in_turn(
            partial(once_in_a_new_process, our_set_up, f"campaign.call('ODDS', '{dice}')"),
            partial(once_in_a_new_process, peer_set_up, f"[float(p) for p in {die}.probabilities()]"),
            repeats,
        )
        yield Row(f'`ODDS("{dice}")`', "icepool", ours.seconds, peer.seconds, most)


def own_rules(repeats: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.xlsx")
        workbook = openpyxl.Workbook()
        workbook.active.title = "My rules"
        for row in _RULES:
            workbook.active.append(row)
        workbook.save(path)
        # Each side has worked out a small case first, so that neither is charged for its imports.
        our_set_up = (
            f"import hrxl; campaign = hrxl.load({str(path)!r}); "
            "campaign.call('ODDS', 'Last gasp', '2, 2'); campaign.call('ODDS', 'Heist', 2)"
        )
        peer_set_up = "from benchmarks.icepool_rules import heist, last_gasp; last_gasp(2, 2); heist(2)"
        for ours_asked, peer_asked in (('"Last gasp"', "last_gasp(0, 0)"), ('"Heist",10', "heist(10)")):
            ours, peer = in_turn(
                partial(once_in_a_new_process, our_set_up, f"campaign.call('ODDS', {ours_asked})"),
                partial(once_in_a_new_process, peer_set_up, peer_asked),
                repeats,
            )
            yield Row(f"`ODDS({ours_asked})`", "icepool, written by hand", ours.seconds, peer.seconds, 1)


def start(repeats: int) -> Iterator[Row]:
    ours, peer = in_turn(
        partial(python, "-m", "hrxl", "roll", "1d20"), partial(python, "-c", "import openpyxl"), repeats * 2
    )
    yield Row(
        "`hrxl roll 1d20`, whole process", '`python -c "import openpyxl"`', ours.seconds, peer.seconds, 1
    )
