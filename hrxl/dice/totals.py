"""The exact odds of the total of fixed dice."""

import operator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from hrxl.dice.expression import OPERATIONS, Chain, Expression, Tagged, Term, not_fixed
from hrxl.dice.odds import Budget, Odds, combined
from hrxl.dice.term_odds import term_odds

_OPERATIONS_ON_MEANS = {"+": operator.add, "-": operator.sub, "*": operator.mul}  # a division rounds down


@lru_cache(maxsize=64)
def odds_of(dice: Expression) -> Odds[int]:
    return Totals().odds(dice)


@lru_cache(maxsize=64)
def mean_of(dice: Expression) -> Fraction:
    return Totals().mean(dice)


class Totals:
    """The odds that one call needs, each worked out once and all within one budget.

    It shares nothing with other calls, or what it refused would depend on what had been asked before.
    """

    def __init__(self) -> None:
        self.budget = Budget()
        self._known: dict[Expression, Odds[int]] = {}

    def odds(self, dice: Expression) -> Odds[int]:
        return self._known.get(dice) or self._odds(dice, self.budget.part())

    def mean(self, dice: Expression) -> Fraction:
        """The mean, found without listing every total wherever the parts are independent."""
        if isinstance(dice, Chain) and all(sign in _OPERATIONS_ON_MEANS for sign, _ in dice.rest):
            mean = self.mean(dice.first)
            for sign, operand in dice.rest:
                mean = _OPERATIONS_ON_MEANS[sign](mean, self.mean(operand))
            return mean
        if isinstance(dice, Tagged):
            return self.mean(dice.inner)
        if isinstance(dice, Term) and dice == Term(dice.text, dice.count, dice.faces):  # plain dice
            return Fraction(dice.count * (dice.faces[0] + dice.faces[-1]), 2)
        if isinstance(dice, Term) and 1 < dice.count == dice.kept and not dice.advantage:
            return dice.count * self.mean(replace(dice, count=1))
        odds = self.odds(dice)
        self.budget.spend(len(odds.weights), odds.denominator.bit_length())
        return Fraction(sum(total * weight for total, weight in odds.weights.items()), odds.denominator)

    def _odds(self, dice: Expression, budget: Budget) -> Odds[int]:
        if isinstance(dice, int):
            return Odds({dice: 1}, 1)
        if dice in self._known:
            return self._known[dice]
        if isinstance(dice, Term):
            odds = term_odds(dice, budget)
        elif isinstance(dice, Tagged):
            odds = self._odds(dice.inner, budget)
        elif isinstance(dice, Chain):
            odds = self._odds(dice.first, budget)
            for sign, operand in dice.rest:
                odds = combined(odds, self._odds(operand, budget), OPERATIONS[sign], budget)
        else:
            raise not_fixed()
        self._known[dice] = odds
        return odds
