"""Each fast way of finding odds, against a slow one that lists every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from hrxl.dice.exact import odds_of_rule
from hrxl.dice.expression import die
from hrxl.dice.notation import parse
from hrxl.dice.totals import mean_of, odds_of
from hrxl.errors import Refusal


def chances(odds):
    return {outcome: odds.chance(outcome) for outcome in odds.weights}


def by_listing(sides, total):
    counts = Counter(total(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("3d6", [6] * 3, lambda *f: sum(f)),
        ("4d5", [5] * 4, lambda *f: sum(f)),
        ("3d1", [1] * 3, lambda *f: 3),
        ("3dF", [3] * 3, lambda *f: sum(f) - 6),
        ("4d6kh3", [6] * 4, lambda *f: sum(f) - min(f)),
        ("4d4dl1dh1", [4] * 4, lambda *f: sum(f) - min(f) - max(f)),
        ("2d20kl1", [20] * 2, min),
        ("2d66", [6] * 4, lambda a, b, c, d: 10 * (a + c) + b + d),
        ("2d6r1", [5] * 2, lambda a, b: a + b + 2),
        ("2d4r2", [3] * 2, lambda *f: sum((1, 3, 4)[n - 1] for n in f)),
        ("2d4ro<=2", [4] * 4, lambda a, b, c, d: (a if a > 2 else c) + (b if b > 2 else d)),
        ("3d6min2max5", [6] * 3, lambda *f: sum(min(max(n, 2), 5) for n in f)),
        ("3d6cs>=5df1", [6] * 3, lambda *f: sum(n >= 5 for n in f) - f.count(1)),
        ("4d4kh2cs<>3", [4] * 4, lambda *f: sum(n != 3 for n in sorted(f)[2:])),
        ("3d4cs>9", [4] * 3, lambda *f: 0),
        ("2d4+1 adv", [4] * 4, lambda a, b, c, d: max(a + b, c + d) + 1),
        ("d4[fire] dis+d6", [4, 4, 6], lambda a, b, c: min(a, b) + c),
        ("d4*d6-d8/d2", [4, 6, 8, 2], lambda a, b, c, d: a * b - c // d),
    ],
)
def test_totals_and_means_match_a_full_listing(text, sides, total):
    expected = by_listing(sides, total)
    assert chances(odds_of(parse(text))) == expected
    assert mean_of(parse(text)) == sum(result * chance for result, chance in expected.items())


def test_a_big_sum_matches_icepool():
    expected = 100 @ icepool.d6
    assert chances(odds_of(parse("100d6"))) == {total: expected.probability(total) for total in expected}


def test_exploding_dice_are_exact_up_to_their_tail():
    one, two = odds_of(parse("d6!")), odds_of(parse("2d6!"))
    assert [one.chance(n) for n in (5, 6, 7, 13)] == [Fraction(1, 6), 0, Fraction(1, 36), Fraction(1, 216)]
    assert two.chance(8) == Fraction(3, 36) + Fraction(2, 216)
    assert one.endless and 0 < 1 - sum(chances(one).values()) < 1e-19


def test_the_exploding_crit_multiplies_by_39_over_19():
    def multiplier(dice):
        def follow_up(state):
            return (
                (state[0] + 1, False) if dice.read(die(20), "", lambda face: face == 20) else (state[0], True)
            )

        return dice.repeat((2, False), follow_up, until=lambda state: state[1])[0]

    odds = chances(odds_of_rule(multiplier))
    assert odds[3] == Fraction(19, 400)
    assert abs(sum(times * chance for times, chance in odds.items()) - Fraction(39, 19)) < 1e-18


def test_a_repeat_merges_equal_states():
    runs = 0

    def first_outlasts(dice):
        def one_round(points):
            nonlocal runs
            runs += 1
            loser = dice.read(die(100), "", lambda roll: (roll - 1) // 9 if roll <= 18 else None)
            return points[0] - (loser == 0), points[1] - (loser == 1)

        return dice.repeat((4, 3), one_round, until=lambda points: 0 in points)[0] > 0

    odds = odds_of_rule(first_outlasts)
    assert odds.chance(True) == Fraction(21, 32) and not odds.endless
    assert runs == 4 * 3 * 3  # each state once, for each of a round's three outcomes


def test_a_repeat_that_goes_in_circles_converges():
    def ruin(dice):
        return dice.repeat(
            1, lambda coins: coins + 2 * dice.total(die(2), "") - 3, lambda coins: coins in (0, 4)
        )

    assert abs(odds_of_rule(ruin).chance(4) - Fraction(1, 4)) < 1e-18


def test_a_repeat_that_cannot_end_is_refused():
    with pytest.raises(Refusal, match="never end"):
        odds_of_rule(lambda dice: dice.repeat(0, lambda state: state, lambda state: False))


@pytest.mark.parametrize("text", ["10000d1000000", "9000d20", "500d100kh250", "d100000*d100000", "2d1000kh1"])
def test_odds_past_the_budget_are_refused(text):
    with pytest.raises(Refusal, match="too many outcomes"):
        odds_of(parse(text))
