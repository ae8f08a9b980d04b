"""The rules of docs/add-your-own-rule.md, read from the page, against each game's rule in plain Python."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import icepool
import pytest

from tests.my_rules.writing import Rules, one_of

PAGE = (Path(__file__).parents[2] / "docs/add-your-own-rule.md").read_text("utf-8")


@pytest.fixture(scope="module")
def book():
    tables = re.findall(r"^\| Rule \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    return Rules("\n".join(line[1:-1].replace("|", "¦") for table in tables for line in table.splitlines()))


def by_listing(sides, rule):
    counts = Counter(rule(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def move(a, b):
    return {0: "The GM makes a move", 1: "You do it, at a cost", 2: "You do it"}[(a + b > 5) + (a + b > 8)]


def action(*dice):
    if dice.count(6) > 1:
        return "Critical"
    return {6: "Success", 5: "Partial", 4: "Partial"}.get(max(dice), "Bad outcome")


def shadowrun(*dice):
    hits = sum(die > 4 for die in dice)
    said = "1 hit" if hits == 1 else f"{hits} hits"
    if dice.count(1) > len(dice) / 2:
        return f"{said}, and a glitch" if hits else "Critical glitch"
    return said


def face_danger(die, first, second):
    score, twist = min(die + 5, 10), ", with a twist" if first == second else ""
    return ["Miss" + twist, "Weak hit", "Strong hit" + twist][(score > first) + (score > second)]


def shares(total, **counts):
    return {result: Fraction(count, total) for result, count in counts.items()}


@pytest.mark.parametrize(
    ("rule", "inputs", "expected"),
    [
        ("Morale", 7, shares(36, Holds=21, Flees=15)),
        ("Move", 1, by_listing([6, 6], move)),
        ("Usage", 20, {20: Fraction(9, 10), 12: Fraction(1, 10)}),
        ("Usage", 4, {4: Fraction(1, 2), 0: Fraction(1, 2)}),
        ("Usage", 0, {0: 1}),
        ("Action", 4, by_listing([6] * 4, action)),
        ("Action", 0, by_listing([6, 6], lambda *dice: action(min(dice)))),
        ("Test", 5, by_listing([6] * 5, shadowrun)),
        ("Skill roll", 45, shares(100, Critical=1, Extreme=8, Hard=13, Regular=23, Failure=50, Fumble=5)),
        ("Face danger", "3, 2", by_listing([6, 10, 10], face_danger)),
        ("Weather", "Cloudy", shares(6, Cloudy=4, Rain=1, Clear=1)),
        ("Weather", "Rain", shares(6, Rain=4, Cloudy=2)),
    ],
)
def test_a_mechanic_has_its_games_odds(book, rule, inputs, expected):
    assert book.odds(rule, inputs) == expected


def test_death_saves(book):
    @cache
    def dies(saves, fails):
        if fails >= 3 or saves >= 3:
            return Fraction(fails >= 3)
        return (dies(saves, fails + 2) + 8 * dies(saves, fails + 1) + 10 * dies(saves + 1, fails)) / 20

    assert book.odds("Death saves")["Dies"] == dies(0, 0)
    assert book.odds("Death saves", "fails=2")["Dies"] == dies(0, 2)
    assert book.roll("Death saves", None, "12 1 5") == "Dies"


def test_a_wild_die(book):
    odds = book.odds("Trait", 8)
    # Under 4 is 3 faces of either die. Under 8 is 7 faces of the d8, and of the d6 five, or a 6 and a 1.
    assert float(odds["Critical failure"]) == pytest.approx(1 / 48)
    assert float(odds["Failure"]) == pytest.approx(9 / 48 - 1 / 48)
    assert float(odds["Success with a raise"]) == pytest.approx(1 - 7 / 8 * 31 / 36)


def test_roll_and_keep(book):
    assert book.roll("Ring roll", "4, 2", "10 3 7 1 5") == 22
    assert book.roll("Ring roll", "1, 2", 4) == 4
    expected = icepool.d10.explode(depth=12).highest(4, 2).mean()
    assert book('MEANROLL("Ring roll","4, 2")') == pytest.approx(float(expected))


def test_the_page_has_ten_games_and_nothing_to_mend(book):
    assert len(set(re.findall(r"^### .*, from (.+)", PAGE, re.MULTILINE))) == 10
    assert (book.problems(), book.notes()) == ([], [])


def test_a_deck_gives_each_card_once_in_an_evening():
    cards = [f"Card {number}" for number in range(12)]
    book = Rules(Omens=one_of(*cards))
    first, second = (book(f'DRAW("Omens",12,"evening {evening}")') for evening in (1, 2))
    assert sorted(card for (card,) in first) == sorted(cards) and first != second
