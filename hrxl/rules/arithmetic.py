"""Sums that several rules share."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from hrxl.dice.expression import (
    Chain,
    Expression,
    Node,
    Operation,
    Tagged,
    Term,
    bounds,
    fill,
    is_fixed,
    may_roll,
    names_in,
    replace_leaves,
)
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.calls import odds_of_dice
from hrxl.names import quoted
from hrxl.tables.rulebook import Rulebook


def round_half_up(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))


def from_percent(number: int) -> Fraction:
    return Fraction(number, 100)


def maximum(dice: Expression) -> int:
    return bounds(dice)[1]


def applied(rules: Rulebook, formula: Expression, dice: Expression) -> Expression:
    """Fills in a formula such as max+roll with these dice. `dice` and `maxdice` leave out a flat bonus."""
    meanings: dict[str, Callable[[], Expression]] = {
        "roll": lambda: dice,
        "max": lambda: _highest_roll(rules, dice),
        "dice": lambda: _without_bonus(dice),
        "maxdice": lambda: _highest_roll(rules, _without_bonus(dice)),
    }
    return fill(formula, {word: meanings[word]() for word in {name.key for name in names_in(formula)}})


def _highest_roll(rules: Rulebook, dice: Expression) -> int:
    """Gives the most that any roll can come to, explosions aside."""
    if is_fixed(dice):
        return maximum(dice)
    calm = replace_leaves(
        dice, lambda leaf: replace(leaf, explode=range(0)) if isinstance(leaf, Term) else leaf
    )
    odds = odds_of_dice(rules, calm)
    if odds.endless:
        raise Refusal(f"{quoted(spell(dice))} has no maximum; give damage that has one")
    return max(odds.weights)


def _without_bonus(dice: Expression) -> Expression:
    """Gives the dice with no plain number added or taken away: 2d6+3 is 2d6, and (1d8+2)*2 is 1d8*2."""
    if isinstance(dice, int) or not dice.may_roll:
        return 0
    if isinstance(dice, Chain) and dice.signs[0] in "+-":
        signed = zip(("+", *dice.signs), dice.operands, strict=True)
        rolled = tuple((sign, _without_bonus(operand)) for sign, operand in signed if may_roll(operand))
        (first_sign, first), rest = rolled[0], rolled[1:]
        if first_sign == "-":
            return Chain(0, rolled)
        return Chain(first, rest) if rest else first
    if isinstance(dice, Chain | Tagged) or (
        isinstance(dice, Operation) and dice.name in ("MIN", "MAX", "IF")
    ):
        return dice.with_operands(
            [_without_bonus(each) if may_roll(each) else each for each in dice.operands]
        )
    return dice


def rerolling(rules: Rulebook, dice: Expression, up_to: int = 0) -> Expression:
    """Gives the dice with faces from 1 `up_to` rerolled, once or until gone as "Rerolls repeat" says."""

    def change(term: Node) -> Expression:
        if not isinstance(term, Term) or not (term.reroll or up_to):
            return term
        once = term.reroll_once or not rules.setting("Rerolls repeat")
        if term.reroll:
            return replace(term, reroll_once=once)
        if up_to >= term.faces[-1]:
            raise Refusal(
                f"Every face of {term.text} would be rerolled; reroll fewer faces, or use a bigger die"
            )
        return replace(term, reroll=range(1, up_to + 1), reroll_once=once)

    return replace_leaves(dice, change)
