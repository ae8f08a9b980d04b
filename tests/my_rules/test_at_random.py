"""Seeded tests of rules that nobody wrote: exact odds against brute force, and any text in any cell."""

import random
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hrxl.campaign import Campaign
from hrxl.tables.grid import GridBook
from tests.my_rules.writing import Rules, one_of
from tests.rules.test_odds_of_rules import brute_force

TABLES = {
    "Gems": [["d2", "Value", "Size"], [1, 2, "1d2"], [2, "[[1|3]]", 5]],
    "Tolls": one_of("[[n+1]]", 0, "1d2"),
}
SMALL_DICE = ["d2", "d3", "2d2", "2d2kl1", "d3 adv", "2d2cs>=2df1", "d3ro1", "dF"]
POOLS = ["2d3", "3d2", "3d2kh2", "2d2 dis", "(n)d2", "2d3cs>=2", "2d3max2"]


class RandomRule:
    """Writes a rule with few enough dice to list every fall of them."""

    def __init__(self, seed):
        self.pick = random.Random(seed)
        self.numbers, self.pools, self.rows, self.rolls_left = ["n"], [], [], 3

    def rolled(self, choices):
        self.rolls_left -= 1
        return self.pick.choice(choices) if self.rolls_left >= 0 else str(self.pick.randint(0, 3))

    def number(self, depth=2):
        forms = [
            lambda: str(self.pick.randint(0, 3)),
            lambda: self.pick.choice(self.numbers),
            lambda: self.pick.choice(self.numbers),
            lambda: self.rolled([*SMALL_DICE, "[[Tolls]]", "[[Gems[Size]+1]]", "[[Half(n)]]"]),
        ]
        for pool in self.pools:
            forms += [lambda p=pool: f"{self.pick.choice(['HIGHEST', 'LOWEST'])}({p})"]
            forms += [lambda p=pool: f'COUNTIF({p},"{self.pick.choice(["", ">=", "<>"])}"&{self.number(0)})']
        if depth:
            forms += [
                lambda: f"({self.number(depth - 1)}{self.pick.choice('+-*')}{self.number(depth - 1)})",
                lambda: (
                    f"{self.pick.choice(['MIN', 'MAX'])}({self.number(depth - 1)},{self.number(depth - 1)})"
                ),
                lambda: f"IF({self.test(depth - 1)},{self.number(depth - 1)},{self.number(depth - 1)})",
            ]
        return self.pick.choice(forms)()

    def test(self, depth=1):
        test = f"{self.number(depth)} {self.pick.choice(['=', '<', '>=', '<>'])} {self.number(0)}"
        return (
            f"{self.pick.choice(['AND', 'OR'])}({test},{self.test(0)})"
            if depth and self.chance(0.2)
            else test
        )

    def chance(self, share):
        return self.pick.random() < share

    def let(self, place):
        if self.chance(0.35) and (pool := self.rolled(POOLS)) in POOLS:
            self.pools.append(f"p{place}")
            self.numbers.append(f"p{place}")
            return f"p{place} = {pool}"
        if self.chance(0.2) and self.rolled([True]) is True:
            self.numbers += [f"g{place}", f"g{place}[Size]"]
            return f"g{place} = [[Gems[Value]]]"
        value, name = self.number(), self.pick.choice(["u", "v"])
        self.numbers.append(name)
        return f"{name} = {value}"

    def result(self):
        if self.chance(0.15) and self.rolls_left > 0:
            return f"[[Half({self.number(0)})]]"
        if self.chance(0.3):
            return f"Says [[{self.pick.choice([name for name in self.numbers if name.isalnum()])}]]"
        return self.number()

    def written(self):
        for place in range(self.pick.randint(1, 3)):
            self.rows.append(
                [None, None, self.let(place) if self.chance(0.8) else None, self.test(), self.result()]
            )
        self.rows.append([None, None, None, None, self.result()])
        self.rows[0][:2] = ["Trial", "n=2"]
        loop = [
            ["Half", "k, turns=2", None, "OR(turns=0, k<=0)", "k"],
            [None] * 4 + ["[[Half(k-d2, turns-1)]]"],
        ]
        return self.rows + loop


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_the_odds_of_small_random_rules_equal_brute_force(first_seed):
    uncertain = 0
    for seed in range(first_seed, first_seed + 50):
        rows = RandomRule(seed).written()
        book = Rules(rows, **TABLES)
        expected = brute_force(Campaign(book).rulebook, "ROLLRULE", ["Trial"])
        assert book.odds("Trial") == expected, rows
        uncertain += max(expected.values()) < Fraction(1)
    assert uncertain >= 20  # or the rules would prove little


PIECES = [
    *'0123456789+-*/()[]|,;!=<>&"x ',
    *(
        "d6",
        "d2",
        "n",
        "pool",
        "Gems",
        "Trial",
        "[[",
        "]]",
        "[Size]",
        "cs",
        "kh",
        " adv",
        " fire",
        " = ",
        "+=",
    ),
    *(
        "IF(",
        "MAX(",
        "MOD(",
        "COUNTIF(",
        "HIGHEST(",
        "CRIT(",
        "ROLL(",
        "ROLLRULE(",
        "TRUE",
        " and ",
        "a",
        "s",
    ),
    *("[[Gems]]", "[[Trial]]", "[[n]]", " x different ", "“", "”", "≥", "٣", "İ", "\n", "__import__"),
]
ANY_TEXT = st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=10)


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.integers(0, 7), ANY_TEXT)
def test_any_text_in_a_cell_gives_a_value_or_a_clear_refusal(place, text):
    cells = ["Trial", "n=2", "pool = 2d2", "pool > n", "Yes", None, "fine", "[[Other]]"]
    cells[place] = text
    book = Rules([cells[:5], [None] * 4 + [cells[7]]], Other=one_of(cells[6]), Gems=TABLES["Gems"])
    campaign = Campaign(GridBook(map(book.grid, ("My rules", "Other", "Gems"))))
    for call in (
        ["ROLLRULE", "Trial", cells[5], "x"],
        ["ODDS", "Trial", cells[5]],
        ["CHECKTABLE", "My rules"],
    ):
        refusal = campaign.answer(call[0], call[1:]).refusal
        if refusal is not None:
            assert refusal.startswith("⚠ ") and "; " in refusal and "fault of its own" not in refusal
    for problem in [*campaign.problems(), *campaign.notes()]:
        assert re.fullmatch(r"[A-E][1-3]", problem.cell) and "; " in problem.message, problem
