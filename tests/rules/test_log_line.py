"""LOGLINE, beside the calls that its lines stand for."""

import pytest

from hrxl.campaign import Campaign
from hrxl.errors import Refusal

CELLS = ("what", "who", "number", "damage", "traits", "faces", "part", "roll")


def line(**cells):
    return [cells.get(name, "") for name in CELLS]


@pytest.mark.parametrize(
    ("cells", "call"),
    [
        (
            {"what": "Attack", "number": "11", "damage": "1d8+2", "traits": "adv"},
            ("ATTACK", 11, "1d8+2", "adv"),
        ),
        ({"what": "critical hit", "damage": "4d100"}, ("CRIT", "4d100", None)),
        ({"what": "Fumble", "traits": "ammo"}, ("FUMBLE", "ammo")),
        ({"what": "d1000", "number": "-2"}, ("ROLL", "d1000-2")),
        ({"what": "d20", "number": "2 dis"}, ("ROLL", "d20+2 dis")),
        ({"what": "d20", "number": "adv"}, ("ROLL", "d20 adv")),
        ({"what": "Wild surges", "number": "3"}, ("ROLLTABLE", "Wild surges+3")),
        ({"what": "Morale", "who": "GM", "number": "7"}, ("ROLLRULE", "Morale", 7)),
    ],
)
def test_a_label_gives_the_dice_of_the_direct_call(cells, call):
    ask = Campaign(rules="bx", seed="any").call
    for label in (f"Log 1 line {number}" for number in range(1, 21)):
        assert ask("LOGLINE", *line(**cells, roll=label)) == ask(*call, label)
        how = ask("LOGLINE", *line(**cells, part="how", roll=label))
        assert how == ask("EXPLAIN", *call, label).partition(" → ")[0]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"what": "d20", "faces": "2o"}, "Real dice are numbers"),
        ({"what": "2d6", "faces": "3-4"}, "Real dice are numbers"),
        ({"what": "d20", "faces": "21"}, "21"),
        ({"what": "d20", "roll": "⚠ Another line has this No."}, "Another line"),
        ({"what": "Attack", "damage": "1d8"}, "Say what hits"),
        ({"what": "Surprise", "number": "0"}, "Surprise takes no number"),
        ({"what": "CRIT"}, "CRIT"),
        ({"what": "d20", "part": "story"}, "story"),
    ],
)
def test_a_refusal_is_words_and_no_error(cells, words):
    answer = Campaign().answer("LOGLINE", line(**cells))
    assert answer.value.startswith("⚠") and words in answer.value and not answer.is_error


def test_it_says_which_tables_it_read():
    answer = Campaign().answer("LOGLINE", line(what="Fumble", faces="20"))
    assert "Melee fumbles" in answer.tables


@pytest.mark.parametrize("call", [("ODDS", "LOGLINE", "d6"), ("ROLL", '1+LOGLINE("d6")')])
def test_it_stands_in_no_roll_and_has_no_odds(call):
    with pytest.raises(Refusal, match="the rule, dice or table itself"):
        Campaign().call(*call)
