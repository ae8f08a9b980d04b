"""The values that a rule's inputs usually take, judged by what the rule does with each."""

from collections.abc import Sequence
from typing import NamedTuple

from hrxl.dice.expression import (
    Chain,
    ComputedTerm,
    Constant,
    Expression,
    Name,
    Term,
    bounds,
    has_terms,
    is_comparison,
    is_fixed,
    nodes,
)
from hrxl.dice.operations import Value
from hrxl.functions.my_rules.rule import RESULT, Input, OwnRule

_DIE_SIZES, _USUAL_SIZE = (4, 6, 8, 10, 12, 20), 8
_MOST_DICE, _USUAL_DICE = 20, 3
_HIGHEST_SCORE, _HIGHEST_LEVEL = 30, 20
_LOWEST_BONUS, _HIGHEST_BONUS, _D20 = -5, 15, 20  # a larger die has bonuses in proportion
_LARGEST_SCALE = 100  # a d1000 is not given a thousand values
_ROUND_A_DEFAULT = 10
_LEAST_AVERAGE = 6  # less than this is taken off to count down, or as a penalty
_OTHER_WORDS = "something else"


class UsualInput(NamedTuple):
    wanted: Input
    values: Sequence[Value]  # numbers are in order
    start: Value  # its default, or else a middling value

    @property
    def label(self) -> str:
        return self.wanted.name.replace("_", " ")


def usual_inputs(rule: OwnRule) -> list[UsualInput] | None:
    """The inputs that a reader can choose. None if one needs words, and the rule does not say which."""
    found = []
    for wanted in rule.inputs:
        default = _plain_default(wanted)
        if wanted.default is not None and default is None:
            continue  # dice or a calculation, which is left as it is
        values: Sequence[Value]
        start: Value
        if isinstance(default, bool):
            values, start = (False, True), default
        elif isinstance(default, str) or rule.words_compared_with(wanted):
            values, start = _words(rule, wanted, default)
        elif default is None and rule.takes_words(wanted):
            return None
        else:
            values, start = _numbers(rule, wanted, default)
        found.append(UsualInput(wanted, values, start))
    return found


def _plain_default(wanted: Input) -> Value | None:
    default = wanted.default
    if isinstance(default, Constant):
        return default.value
    if default is None or has_terms(default) or not is_fixed(default):
        return None
    return bounds(default)[0]


def _words(rule: OwnRule, wanted: Input, default: Value | None) -> tuple[Sequence[Value], Value]:
    words = [*filter(None, [default]), *rule.words_compared_with(wanted)]
    results = [step for step in rule.steps if step.heading == RESULT]
    if any(_is_input(step.expression, wanted) for step in results):  # today's answer is tomorrow's input
        words += [step.words for step in results if step.words and not step.is_more_than_words]
    # A default is usually what no test looks for. Without one, that needs a name.
    values = list(dict.fromkeys([*words, _OTHER_WORDS] if default is None else [default, *words]))
    return values, values[0]


def _numbers(rule: OwnRule, wanted: Input, default: Value | None) -> tuple[Sequence[Value], Value]:
    if rule.uses_as_sides(wanted):
        size = int(default or _USUAL_SIZE)
        return sorted({*_DIE_SIZES, size}), size
    low, high, start = _InputUses(rule, wanted).usual_range()
    if default is not None:
        start = int(default)
        if not low <= start <= high:
            low, high = start - _ROUND_A_DEFAULT, start + _ROUND_A_DEFAULT
    return range(low, high + 1), start


def _is_input(expression: Expression | None, wanted: Input) -> bool:
    return isinstance(expression, Name) and expression.key == wanted.key


class _InputUses:
    """What a rule does with one number."""

    def __init__(self, rule: OwnRule, wanted: Input) -> None:
        self._wanted = wanted
        expressions = (step.expression for step in rule.steps if step.expression is not None)
        self._nodes = [node for expression in expressions for node in nodes(expression)]
        self._chains = [node for node in self._nodes if isinstance(node, Chain)]
        self._done_to_it = [chain.rest[0] for chain in self._chains if self._is_it(chain.first)]

    def usual_range(self) -> tuple[int, int, int]:
        """Its lowest and highest values, and a middling one."""
        rolls = [bounds(node) for node in self._nodes if isinstance(node, Term)]
        least, most = max(rolls, key=lambda each: each[1], default=(1, 1))
        scale, divisor = min(max(most, _D20), _LARGEST_SCALE), min(self._divisor(), _D20)
        highest = max(scale, _HIGHEST_SCORE * divisor if scale == _D20 else 0)
        tested_against = self._tested_against()
        if self._counts_dice():  # (pool)d6
            return 0, _MOST_DICE, _USUAL_DICE
        if any(not isinstance(other, int) for other in tested_against) and rolls:  # 2d6 <= morale
            return 0, highest, min((least + most) // 2, highest)
        if self._is_reduced_by_dice():  # damage - 2d6
            return 0, 2 * highest, min(most, highest)
        if average := self._average_taken_off():  # (DEX-10)/2
            return 0, max(highest, 2 * average), average
        if divisor > 1:  # feet/10
            return 0, highest, _USUAL_DICE * divisor
        if self._is_added() and not tested_against:  # d20 + bonus
            return _LOWEST_BONUS * scale // _D20, _HIGHEST_BONUS * scale // _D20, 0
        constants = [each for each in tested_against if isinstance(each, int)]
        highest = min(max([_HIGHEST_LEVEL, *constants]), _LARGEST_SCALE)
        return 0, highest, min(max(constants[0], 1), highest) if len(constants) == 1 else 1  # WIS >= 13

    def _is_it(self, expression: Expression) -> bool:
        return _is_input(expression, self._wanted)

    def _counts_dice(self) -> bool:
        computed = (node for node in self._nodes if isinstance(node, ComputedTerm))
        return any(self._is_it(number) for term in computed for number in term.numbers)

    def _is_added(self) -> bool:
        sums = (chain for chain in self._chains if chain.signs[0] in "+-")
        return any(self._is_it(operand) for chain in sums for operand in chain.operands)

    def _is_reduced_by_dice(self) -> bool:
        return any(sign == "-" and has_terms(amount) for sign, amount in self._done_to_it)

    def _average_taken_off(self) -> int:
        taken = [amount for sign, amount in self._done_to_it if sign == "-" and isinstance(amount, int)]
        return next((each for each in taken if _LEAST_AVERAGE <= each <= _LARGEST_SCALE), 0)

    def _divisor(self) -> int:
        return max((by for sign, by in self._done_to_it if sign == "/" and isinstance(by, int)), default=1)

    def _tested_against(self) -> list[Expression]:
        """The other side of each test in which it is the number to beat, alone or as in morale + 1."""
        others = []
        for test in filter(is_comparison, self._nodes):
            for side, other in (test.arguments, test.arguments[::-1]):
                if self._is_it(side.first if isinstance(side, Chain) and not has_terms(side) else side):
                    others.append(other)
        return others
