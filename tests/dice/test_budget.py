"""All the work of one call is counted against one budget. Nothing here is timed."""

from fractions import Fraction

import pytest

from hrxl.campaign import Campaign
from hrxl.dice import term_odds, totals
from hrxl.dice.exact import odds_of_rule, shared_budget
from hrxl.dice.expression import die, times
from hrxl.dice.notation import parse
from hrxl.dice.odds import Budget, TooMuchWork
from hrxl.rules.combat import attacks
from tests.campaigns import Sheets


def calls_of(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or original(*given))
    return calls


def with_a_budget_of(monkeypatch, steps):
    monkeypatch.setattr(totals, "Budget", lambda: Budget(steps))


def steps_of(rule):
    with shared_budget() as budget:
        odds_of_rule(rule)
    return budget.spent


def test_an_attack_is_run_once_for_each_multiple_and_its_dice_are_summed_once(monkeypatch):
    runs, sums = calls_of(monkeypatch, attacks, "hit_test"), calls_of(monkeypatch, term_odds, "_sum_of_all")
    odds = Campaign().call("ODDS", "ATTACK", 10, "20d12!")
    assert len(runs) < 25 and len(sums) == 1
    # 10 to 19 deal the dice, and a 20 deals them 39/19 times over. An exploding d12 averages 6.5 × 12/11.
    mean = (10 / 20 + 39 / 19 / 20) * 20 * 6.5 * 12 / 11
    assert sum(damage * chance for damage, chance in odds) == pytest.approx(mean, rel=1e-6)


def test_concluding_gives_the_odds_that_reading_does():
    def rule_that(asks):
        def rule(dice):
            multiple = dice.total(parse("2d2"), "")
            if multiple == 3:
                return 4
            return getattr(dice, asks)(times(multiple, parse("d4!-2")), "", lambda total: max(total, 0))

        return rule

    assert odds_of_rule(rule_that("conclude")) == odds_of_rule(rule_that("read"))


def test_the_dice_of_a_rule_count_against_it(monkeypatch):
    def rule(dice):  # each sum takes over 100 × 100 steps, and gives only two answers
        return dice.read(parse(f"d100+d{100 + dice.total(die(40), '')}"), "", lambda total: total > 99)

    assert steps_of(rule) > 40 * 100 * 100
    with_a_budget_of(monkeypatch, 40 * 100 * 100)
    with pytest.raises(TooMuchWork):
        odds_of_rule(rule)


def test_the_count_does_not_depend_on_earlier_calls():
    first, second = (steps_of(lambda dice: dice.total(parse("37d7"), "")) for _ in range(2))
    assert first == second


def test_long_weights_and_long_results_count_for_more():
    def two_rolls(dice):
        return dice.total(parse("d40+3000d2min2"), "") > dice.total(parse("d40+3000d2min2"), "")

    assert steps_of(two_rolls) > 40 * 40 * 200  # each run multiplies weights of 3,000 bits
    numbers = steps_of(lambda dice: dice.total(die(100), ""))
    assert steps_of(lambda dice: f"{dice.total(die(100), ''):500}") > numbers + 100 * 500


def test_the_terms_of_a_mean_share_a_budget(monkeypatch):
    with_a_budget_of(monkeypatch, 50_000)
    pools = [f"{count}d10kh3" for count in range(4, 24)]
    assert all(totals.Totals().mean(parse(pool)) > 3 for pool in pools)
    with pytest.raises(TooMuchWork):
        totals.Totals().mean(parse("+".join(pools)))
    assert totals.Totals().mean(parse("d999999+d1000000")) == Fraction(2_000_001, 2)


def test_variants_share_a_budget_and_none_is_left_blank_for_the_others_work(monkeypatch):
    with_a_budget_of(monkeypatch, 50_000)
    sheets = Sheets()
    for number in range(10):
        sheets.add_row("Crit rules", {"Name": f"mine {number}", "Damage": f"d100+d{100 + number}"})
    assert sheets('MEANROLL("CRIT",1,"rules=mine9")') == 105.5
    assert "too many outcomes" in sheets('COMPARE("CRIT",1)')


def test_a_hopeless_variant_leaves_the_others_their_budget():
    names, means, *_ = Campaign().call("COMPARE", "CRIT", "500d6")  # the book's rule adds two such rolls
    by_name = dict(zip(names, means, strict=True))
    assert (by_name["book"], by_name["none"]) == ("", 1750)
