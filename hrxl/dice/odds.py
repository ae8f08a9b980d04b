"""Exact chances as whole-number weights, and the budget that keeps working them out short."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from hrxl.errors import Refusal

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

#: An endless roll is followed until less than one part in this is left, far below what a cell can show.
TAIL = 10**20

# A step is about one dictionary update. The limits were fitted to times on one core.
MOST_STEPS = 24_000_000  # for a whole call: about two seconds
MOST_STEPS_OF_A_PART = 4_000_000  # for one expression or one rule, so that a hopeless one fails early
_BITS_A_STEP = 600


@dataclass(frozen=True)
class Odds(Generic[T]):
    """Outcomes, each with a chance of its weight over the denominator. If `endless`, a tail was cut."""

    weights: Mapping[T, int]
    denominator: int
    endless: bool = False

    def chance(self, outcome: T) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.denominator)

    def map(self, meaning: Callable[[T], U]) -> Odds[U]:
        merged: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            merged[meaning(outcome)] += weight
        return Odds(dict(merged), self.denominator, self.endless)


def added(shares: Iterable[tuple[Mapping[T, int], int]], endless: bool) -> Odds[T]:
    """The sum of several sets of weights, each over a denominator of its own."""
    shares = list(shares)
    if len(shares) == 1:
        return Odds(dict(shares[0][0]), shares[0][1], endless)
    common = math.lcm(*(denominator for _, denominator in shares))
    merged: dict[T, int] = defaultdict(int)
    for weights, denominator in shares:
        scale = common // denominator
        for outcome, weight in weights.items():
            merged[outcome] += weight * scale
    return Odds(dict(merged), common, endless)


def combined(left: Odds[T], right: Odds[T], join: Callable[[T, T], U], budget: Budget) -> Odds[U]:
    """The odds of two independent outcomes, joined into one."""
    denominator = left.denominator * right.denominator
    budget.spend(len(left.weights) * len(right.weights) * 1.5, denominator.bit_length())
    weights: dict[U, int] = defaultdict(int)
    for first, first_weight in left.weights.items():
        for second, second_weight in right.weights.items():
            weights[join(first, second)] += first_weight * second_weight
    return Odds(dict(weights), denominator, left.endless or right.endless)


class TooMuchWork(Refusal):
    def __init__(self) -> None:
        super().__init__("These odds have too many outcomes to work out exactly; try fewer dice or rounds")


class Budget:
    """Counts work instead of timing it, so that every host accepts and refuses the same odds."""

    def __init__(self, most: int = MOST_STEPS, whole: Budget | None = None, weight: int = 1) -> None:
        self.spent = 0.0
        self._most, self._whole, self._weight = most, whole, weight

    def part(self, weight: int = 1) -> Budget:
        """A smaller budget, each of whose steps takes `weight` from this one."""
        return Budget(MOST_STEPS_OF_A_PART, self, weight)

    @property
    def is_spent(self) -> bool:
        return self.spent > self._most

    def spend(self, steps: float, bits: int = 0) -> None:
        """Counts work that is about to be done. `bits` is the size of the weights: long ones add slowly."""
        steps *= 1 + bits / _BITS_A_STEP
        self.spent += steps
        if self.spent > self._most:
            raise TooMuchWork
        if whole := self._whole:
            whole.spent += steps * self._weight
            if whole.spent > whole._most:
                raise TooMuchWork

    def spend_on_product(self, product: int) -> None:
        """Counts the multiplying of two long numbers, which takes time by the square of their length."""
        if (bits := product.bit_length()) > _BITS_A_STEP:
            self.spend((bits / _BITS_A_STEP) ** 2 * 2)
