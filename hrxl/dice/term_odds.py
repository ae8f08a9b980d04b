"""The exact odds of one term of dice."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from hrxl.dice.expression import Term
from hrxl.dice.odds import TAIL, Budget, Odds, T, TooMuchWork, added, combined

_MOST_POOL_VALUES = 500  # icepool recurses once for each
_HAND_COST = 60  # in steps, for each way that the kept dice can fall


def term_odds(term: Term, budget: Budget) -> Odds[int]:
    """The odds of the term's total."""
    if term.advantage:
        return _better_of_two(term_odds(replace(term, advantage=0), budget), term.advantage, budget)
    if term.kept == 0:
        return Odds({0: 1}, 1)
    if term.kept == term.count:
        one = die_odds(term, term.score, operator.add, budget)
        return one if term.count == 1 else _sum_of_all(one, term.count, budget)
    if term.successes:
        return kept_dice_odds(term, budget).map(lambda values: sum(map(term.score, values)))
    return _sum_of_kept(term, budget)


def _better_of_two(once: Odds[int], advantage: int, budget: Budget) -> Odds[int]:
    budget.spend(len(once.weights) * 4, once.denominator.bit_length() * 4)
    weights, worse = {}, 0
    for total in sorted(once.weights, reverse=advantage < 0):
        weights[total] = (worse + once.weights[total]) ** 2 - worse**2
        worse += once.weights[total]
    return Odds(dict(sorted(weights.items())), once.denominator**2, once.endless)


def die_odds(term: Term, score: Callable[[int], T], join: Callable[[T, T], T], budget: Budget) -> Odds[T]:
    """The odds of one die's `score`. Where its explosions are further dice, their scores `join` it."""
    if not (term.successes and term.explode):
        return _value_odds(term, budget).map(score)
    return _exploded(term, lambda face: score(term.clamp(face)), join, budget)


def _value_odds(term: Term, budget: Budget) -> Odds[int]:
    """The odds of one of the term's dice, with its rerolls, explosions and limits."""
    odds = _exploded(term, int, operator.add, budget) if term.explode else _face_odds(term, budget)
    return odds if term.floor is None and term.cap is None else odds.map(term.clamp)


def _face_odds(term: Term, budget: Budget) -> Odds[int]:
    """The odds of the face that a die shows after any rerolls."""
    budget.spend(len(term.faces) * 2)
    sides = len(term.faces)
    if term.digits > 1:
        readings = ("".join(map(str, digits)) for digits in product(term.faces, repeat=term.digits))
        return Odds(dict.fromkeys(map(int, readings), 1), sides**term.digits)
    if term.reroll_once:
        weights = {face: len(term.reroll) + (0 if face in term.reroll else sides) for face in term.faces}
    else:
        weights = {face: 1 for face in term.faces if face not in term.reroll}
    return Odds(weights, sum(weights.values()))


def _exploded(term: Term, score: Callable[[int], T], join: Callable[[T, T], T], budget: Budget) -> Odds[T]:
    """The odds of an exploding die, followed until what is left is too rare to show."""
    faces = _face_odds(term, budget)

    def scores(explodes: bool) -> Odds[T]:
        weights = {face: w for face, w in faces.weights.items() if (face in term.explode) == explodes}
        return Odds(weights, faces.denominator).map(score)

    stops, goes_on = scores(explodes=False), scores(explodes=True)
    ended, rolling = [stops], goes_on
    while sum(rolling.weights.values()) * TAIL > rolling.denominator:
        ended.append(combined(rolling, stops, join, budget))
        rolling = combined(rolling, goes_on, join, budget)
    return added(((each.weights, each.denominator) for each in ended), endless=bool(goes_on.weights))


def _sum_of_all(one: Odds[int], count: int, budget: Budget) -> Odds[int]:
    """The odds of the sum of `count` such dice: the coefficients of the die's polynomial to that power."""
    lowest = min(one.weights)
    span = max(one.weights) - lowest
    is_plain = one.denominator == len(one.weights) == span + 1
    bits = int(count * math.log2(one.denominator))
    budget.spend(count * span * (4 if is_plain else len(one.weights)), bits)
    if is_plain:
        weights = _plain_power(span + 1, count)
    else:
        weights = _power({value - lowest: weight for value, weight in one.weights.items()}, count)
    totals = {total: weight for total, weight in enumerate(weights, lowest * count) if weight}
    return Odds(totals, one.denominator**count, one.endless)


def _plain_power(sides: int, count: int) -> list[int]:
    """`_power` for a die whose faces are all alike, which is quicker.

    It is a three-term recurrence, from the derivative of ((1 - x^sides) / (1 - x))^count, and is symmetric.
    """
    last = count * (sides - 1)
    weights = [0] * sides + [1]  # the zeros stand for negative powers
    for k in range(last // 2):
        weight = (count + k) * weights[-1]
        weight += (k + 1 - sides - count * sides) * weights[k + 1] + (last - k + sides) * weights[k]
        weights.append(weight // (k + 1))
    half = weights[sides:]
    return half + half[: last + 1 - len(half)][::-1]


def _power(die: dict[int, int], count: int) -> list[int]:
    """The coefficients of a polynomial's power, by J. C. P. Miller's recurrence."""
    steps = [(step, weight) for step, weight in die.items() if step]
    weights = [die[0] ** count]
    for k in range(1, count * max(die) + 1):
        weight = sum(((count + 1) * step - k) * w * weights[k - step] for step, w in steps if step <= k)
        weights.append(weight // (k * die[0]))
    return weights


def _sum_of_kept(term: Term, budget: Budget) -> Odds[int]:
    """The odds of the sum of the dice that the term keeps."""
    one = _value_odds(term, budget)
    # icepool walks the values from one end, and stops at the last die that it keeps.
    walked = term.count - max(term.drop_lowest, term.drop_highest)
    span = max(one.weights) - min(one.weights) + 1
    bits = int(term.count * math.log2(one.denominator))
    budget.spend(len(one.weights) * walked * (walked * term.kept * span / 4 + term.count * 30), bits)
    return Odds(dict(_kept_pool(term, one).sum().items()), one.denominator**term.count, one.endless)


def kept_dice_odds(term: Term, budget: Budget) -> Odds[tuple[int, ...]]:
    """The odds of each way that the dice which the term keeps can fall."""
    one = _value_odds(term, budget)
    values, walked = len(one.weights), term.count - max(term.drop_lowest, term.drop_highest)
    bits = int(term.count * math.log2(one.denominator))
    budget.spend(values * walked * term.count * 30, bits)
    budget.spend(min(math.comb(values + term.kept, term.kept), TAIL) * (_HAND_COST + walked), bits)
    return Odds(dict(_kept_pool(term, one).expand().items()), one.denominator**term.count, one.endless)


def _kept_pool(term: Term, one: Odds[int]) -> Any:
    import icepool

    if len(one.weights) > _MOST_POOL_VALUES:
        raise TooMuchWork
    return icepool.Die(dict(one.weights)).pool(term.count)[term.drop_lowest : term.count - term.drop_highest]
