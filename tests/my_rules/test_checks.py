"""A mistake in a rule names its cell and the fix, and stops only that rule."""

import datetime

import pytest

from tests.my_rules.writing import HEADINGS, Rules, one_of

GEMS = [["d2", "Gem", "Value"], [1, "amber", 100], [2, "opal", 500]]
SOUND = "\nPair ¦ first, second=0 ¦ ¦ ¦ first+second"


@pytest.mark.parametrize(
    ("text", "cell", "says"),
    [
        ("Try ¦ mod ¦ ¦ ¦ 2d6+mdo", "E2", 'did you mean "mod"'),
        ("Try ¦ mod ¦ ¦ ¦ 2d6+mod damage", "E2", "[[2d6+bonus]]"),
        ("Try ¦ mod ¦ ¦ ¦ Takes mod+2d6 damage", "E2", "would not be added"),
        ("Try ¦ mod ¦ ¦ ¦ 1d8+1+mod damage", "E2", "would not be added"),
        ("Try ¦ n ¦ ¦ ¦ Takes (n)d6 damage", "E2", "[[(level)d6]]"),
        ("Try ¦ n ¦ ¦ ¦ [[n]]d6 damage", "E2", "[[(level)d6]]"),
        ("Try ¦ ¦ ¦ ¦ 6d6cs>=5 hits", "E2", "only plain dice"),
        ("Try ¦ mod ¦ ¦ ¦ [[Gems[Value]]]+mdo", "E2", 'did you mean "mod"'),
        ("Try ¦ ¦ ¦ ¦ 2d6+Pair(1)", "E2", "[[Pair("),
        ("Try ¦ n ¦ ¦ ¦ n d6", "E2", "(n)d6"),
        ("Try ¦ n ¦ ¦ ¦ MAX(n,1", "E2", "close its bracket"),
        ("Try ¦ ¦ ¦ ¦ 2d6kh3", "E2", "only 2 dice"),
        ("Try ¦ ¦ ¦ ¦ 2d6+", "E2", "stops short"),
        ("Try ¦ level ¦ x = leveld6 ¦ ¦ x", "C2", "(level)d6"),
        ("Try ¦ ¦ ¦ late > 1 ¦ A\n¦ ¦ late = 2 ¦ ¦ B", "D2", 'nothing called "late"'),
        ("Try ¦ ¦ gem = Gems ¦ ¦ gem", "C2", "[[Gems]]"),
        ("Try ¦ ¦ d20 ¦ ¦ A", "C2", "sets no name"),
        ("Try ¦ ¦ d6 = 3 ¦ ¦ A", "C2", "another name"),
        ("Try ¦ hit dice ¦ ¦ ¦ hit+dice", "B2", "hit_dice"),
        ("Try ¦ n, N ¦ ¦ ¦ n", "B2", "two inputs"),
        ("Try ¦ n ¦ ¦ n > 1 ¦ A\n¦ m ¦ ¦ ¦ B", "B3", "row 2"),
        ("Try ¦ ¦ ¦ d8!>=4 ¦ A\n¦ ¦ ¦ ¦ B", "D2", "(d8!)>=4"),
        ("Try ¦ a, b ¦ ¦ a and b ¦ A\n¦ ¦ ¦ ¦ B", "D2", "AND(a,b)"),
        ("Try ¦ ¦ ¦ d6 > 3 ¦\n¦ ¦ ¦ ¦ B", "E2", "no Result"),
        ("Try ¦ ¦ x = 1 ¦ ¦", "E2", "no Result"),
        ("¦ ¦ ¦ ¦ A", "A2", "no name"),
        ("Try ¦ ¦ x = 2d6+1 ¦ ¦ HIGHEST(x)", "E2", "one term"),
        ("Try ¦ ¦ x = 1d6 toes ¦ ¦ x", "C2", "stray word"),
        ("Try ¦ ¦ x = Pair(1) ¦ ¦ x", "C2", "[[Pair("),
        ("Try ¦ ¦ x = CRIT(1,2,3) ¦ ¦ x", "C2", "takes 2 arguments"),
        ("Try ¦ ¦ ¦ ¦ [[Pair(1,2,3)]]", "E2", "takes 2 inputs"),
        ("Try ¦ ¦ ¦ ¦ Gets [[Pair]]", "E2", "needs its input first"),
        ("Try ¦ n ¦ ¦ ¦ [[Pair(m)]]", "E2", 'called "m"'),
        ("Try ¦ ¦ ¦ ¦ [[Pairr(1)]]", "E2", 'did you mean "Pair"'),
        ("Try ¦ ¦ ¦ ¦ [[Gemz]]", "E2", 'did you mean "Gems"'),
        ("Try ¦ ¦ gem = [[Gems]] ¦ ¦ gem[Price]", "E2", 'no column "Price"'),
        ("Try ¦ ¦ gem = d6 ¦ ¦ gem[Value]", "E2", "no table's row"),
        ("Try ¦ ¦ x = [[y = d6]] ¦ ¦ x", "C2", "Let of its own"),
        ("Try ¦ ¦ ¦ ¦ A\n¦ ¦ ¦ d6 > 1 ¦ B", "D3", "never reached"),
        ("Try ¦ ¦ t = 2d6 ¦ t >= 7 ¦ A\n¦ ¦ ¦ 10 <= T ¦ B\n¦ ¦ ¦ ¦ C", "D3", "never hold"),
        ("Try ¦ ¦ t = d20 ¦ t = 21 ¦ A\n¦ ¦ ¦ ¦ C", "D2", "never hold"),
        ("Try ¦ ¦ ¦ d6 > 6 ¦ A\n¦ ¦ ¦ ¦ C", "D2", "never hold"),
        ("Try ¦ ¦ hits = 6d6>=5 ¦ hits >= 2 ¦ A\n¦ ¦ ¦ ¦ C", "D2", "never hold"),
        ("Try ¦ n ¦ ¦ n >= 4 ¦ A\n¦ ¦ ¦ n < 4 ¦ B\n¦ ¦ ¦ ¦ C", "E4", "never reached"),
        ("Try ¦ ¦ ok = d8!>=4 ¦ ok ¦ A\n¦ ¦ ¦ ¦ C", "D2", "(d8!)>=4"),
        ("Try ¦ str ¦ ¦ ¦ 1d8+strength slashing", "E2", 'nothing called "strength"'),
        ("Try ¦ level ¦ ¦ ¦ level*10 gp", "E2", "would not be added"),
        ("Try ¦ ¦ ¦ ¦ ROUNDUP(d6/2,0)", "E2", "(n+1)/2"),
        ("Try ¦ n ¦ ¦ ¦ SUM(n,1)", "E2", 'no function "SUM"'),
        ("Try ¦ ¦ ¦ ¦ 2d6*1.5", "E2", "whole numbers"),
        ("Try ¦ ¦ ¦ ¦ 3d6! damage", "E2", "only plain dice"),
        ("Try ¦ ¦ ¦ ¦ [[3 x different Gems]]", "E2", "only 2 rows"),
        ("Try ¦ n=0 ¦ ¦ ¦ [[Try(n+d6)]]", "E2", "never end"),
        ("Gems ¦ ¦ ¦ ¦ A", "A2", 'table called "Gems"'),
        ("Surprise ¦ ¦ ¦ ¦ A", "A2", 'table called "Surprise"'),
        ("Try ¦ ¦ ¦ ¦ A\nOther ¦ ¦ ¦ ¦ B\ntry ¦ ¦ ¦ ¦ C", "A4", "row 2 too"),
    ],
)
def test_a_mistake_is_one_problem(text, cell, says):
    book = Rules(text + SOUND, Gems=GEMS)
    (problem,) = book.problems()
    assert problem.startswith(f"My rules!{cell}: ") and says in problem, problem
    assert book('CHECKTABLE("My rules")') == f"⚠ {problem}"
    assert book.roll("Pair", "1, 2") == 3


@pytest.mark.parametrize(
    ("text", "cell", "says"),
    [
        ("Try ¦ total ¦ ¦ ¦ Total", "E2", "[[total]]"),
        ("Try ¦ turns ¦ ¦ ¦ tuns+1", "E2", "[[turns]]"),
        ("Try ¦ mod ¦ ¦ ¦ 2d6+mdo damage", "E2", "[[mod]]"),
        ("Try ¦ ¦ ¦ ¦ 1/2", "E2", "in quotes"),
        ("Try ¦ ¦ ¦ ¦ Pair(1)", "E2", "[[Pair(1)]]"),
        ("Try ¦ ¦ ¦ 2d6 >= 10 ¦ A\n¦ ¦ ¦ 2d6 >= 7 ¦ B\n¦ ¦ ¦ ¦ C", "D3", "total = 2d6"),
        ("Try ¦ n ¦ ¦ n > 3 ¦ A\n¦ ¦ ¦ n < 3 ¦ B", "D3", "no When"),
        ("Try ¦ gems ¦ ¦ ¦ Has [[Gems]]", "E2", "not the table"),
    ],
)
def test_a_likely_slip_is_a_note(text, cell, says):
    book = Rules(text + SOUND, Gems=GEMS)
    (note,) = book.notes()
    assert book.problems() == [] and note.startswith(f"My rules!{cell}: ") and says in note, note


@pytest.mark.parametrize(
    "text",
    [
        "Try ¦ n ¦ ¦ n > 3 ¦ A\nTRY ¦ n ¦ ¦ n <= 3 ¦ B",
        "Try ¦ ¦ t = d6 ¦ t > 3 ¦ A\n¦ ¦ t = d6 ¦ t > 3 ¦ B\n¦ ¦ ¦ otherwise ¦ C",
        "Try ¦ ¦ m = MEANROLL(d2) ¦ m >= 2 ¦ A\n¦ ¦ ¦ m <= 1 ¦ B\n¦ ¦ ¦ ¦ C",
        "Try ¦ ¦ t = d6! ¦ t > 6 ¦ A\n¦ ¦ ¦ ¦ Hit & run",
    ],
)
def test_a_sound_rule_has_nothing_said_of_it(text):
    assert (Rules(text).problems(), Rules(text).notes()) == ([], [])


def test_a_mistyped_heading_is_not_read_as_a_blank_column():
    book = Rules().add_sheet("My rules", [*HEADINGS[:3], "Wen", "Result"], ["Try", None, None, "d6 > 6", "A"])
    assert 'the column "When" is missing' in book.roll("Try") and len(book.problems()) == 1


def test_another_rules_input_does_not_hide_a_missing_table():
    (problem,) = Rules("Try ¦ loot ¦ ¦ ¦ loot", Chest=one_of("[[Loot]]")).problems()
    assert problem.startswith('Chest!B2: there is no table "Loot"')


def test_a_date_is_a_problem():
    assert "turned into a date" in Rules([["Try", None, None, None, datetime.date(2026, 1, 4)]]).roll("Try")


def test_a_rule_on_two_sheets_is_a_problem():
    book = Rules("Try ¦ ¦ ¦ ¦ A", More=[HEADINGS, ["Try", None, None, None, "B"]])
    assert book.problems() == ["More!A2: My rules has a rule of this name too; rename one"]


def test_a_table_is_told_of_a_broken_rule_at_that_rules_cell():
    book = Rules("Try ¦ ¦ ¦ ¦ 2d6+mdo", Camp=one_of("[[Try]]"))
    assert book('ROLLTABLE("Camp","x")').startswith("⚠ My rules!E2: ") and len(book.problems()) == 1
