"""The roll language once it is parsed: immutable values that know nothing of rolling.

Numbers, terms, and sums of them are *fixed* dice, whose bounds and odds follow from the notation alone. The
other nodes are worked out by `evaluation`.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeGuard

from hrxl.errors import Refusal

MOST_DICE = 10_000
MOST_SIDES = 1_000_000
LARGEST_TOTAL = 10**15  # a cell holds whole numbers exactly only this far

COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
#: Each way to type a comparison, and the one that it means. Longer ones are first, to be tried first.
TYPED_COMPARISONS = {"=<": "<=", "=>": ">=", "==": "=", "!=": "<>", "≠": "<>"} | {
    sign: sign for sign in sorted(COMPARISONS, key=len, reverse=True)
}
#: The calls that roll nothing and read nothing, but for their operands.
PURE_CALLS = frozenset({*COMPARISONS, "&", "MIN", "MAX", "ABS", "MOD", "IF", "AND", "OR", "NOT"})
POOL_CALLS = frozenset({"HIGHEST", "LOWEST", "COUNTIF"})
_WORD = re.compile(r"\w+")


class FaceTest(NamedTuple):
    """Which dice count, such as those >=5."""

    sign: str
    number: int

    def holds(self, face: float) -> bool:
        return COMPARISONS[self.sign](face, self.number)


class Node:
    """Any expression but a number."""

    @property
    def operands(self) -> Sequence[Expression]:
        return ()

    def with_operands(self, operands: Sequence[Expression]) -> Expression:
        return self

    @property
    def is_fixed(self) -> bool:
        return False

    @cached_property
    def may_roll(self) -> bool:
        """Whether working it out may ask anything of the dice source."""
        return any(map(may_roll, self.operands))


@dataclass(frozen=True)
class Term(Node):
    """Like dice and what is done to them, in this order: reroll, explode, clamp each, keep some, count."""

    text: str
    count: int
    faces: range
    digits: int = 1  # d66 reads two dice as digits, d666 three
    reroll: range = range(0)
    reroll_once: bool = False
    explode: range = range(0)
    floor: int | None = None
    cap: int | None = None
    drop_lowest: int = 0
    drop_highest: int = 0
    successes: FaceTest | None = None
    failures: FaceTest | None = None
    advantage: int = 0  # it is rolled twice, and with 1 the higher total is kept, with -1 the lower

    is_fixed = may_roll = True

    def __hash__(self) -> int:
        return hash(self.text)  # far quicker than hashing every field, which exact odds would do at each step

    @property
    def kept(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    def clamp(self, value: int) -> int:
        if self.floor is not None and value < self.floor:
            return self.floor
        return self.cap if self.cap is not None and value > self.cap else value

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.successes is None:
            return value
        return self.successes.holds(value) - bool(self.failures and self.failures.holds(value))


@dataclass(frozen=True)
class ComputedTerm(Node):
    """Like dice, some of whose numbers are worked out first: (level/2)d6. `pieces` stand around those."""

    pieces: tuple[str, ...]
    numbers: tuple[Expression, ...]
    advantage: int = 0

    may_roll = True

    @property
    def operands(self) -> Sequence[Expression]:
        return self.numbers

    def with_operands(self, operands: Sequence[Expression]) -> Expression:
        return replace(self, numbers=tuple(operands))


@dataclass(frozen=True)
class Chain(Node):
    """Operations of equal precedence, worked from left to right."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]

    @cached_property
    def operands(self) -> Sequence[Expression]:
        return (self.first, *(operand for _, operand in self.rest))

    @cached_property
    def signs(self) -> Sequence[str]:
        return tuple(sign for sign, _ in self.rest)

    def with_operands(self, operands: Sequence[Expression]) -> Expression:
        return Chain(operands[0], tuple(zip(self.signs, operands[1:], strict=True)))

    @cached_property
    def is_fixed(self) -> bool:
        return all(map(is_fixed, self.operands))


@dataclass(frozen=True)
class Tagged(Node):
    """Dice or a number with words that only EXPLAIN shows: 1d8[fire], or 1d8 fire.

    Words without brackets are `in_doubt` until they have been found among the campaign's damage types.
    """

    inner: Expression
    words: str  # with their brackets, if they have any
    in_doubt: bool = False

    @property
    def operands(self) -> Sequence[Expression]:
        return (self.inner,)

    def with_operands(self, operands: Sequence[Expression]) -> Expression:
        return replace(self, inner=operands[0])

    @property
    def is_fixed(self) -> bool:
        return not self.in_doubt and is_fixed(self.inner)


@dataclass(frozen=True)
class Name(Node):
    """An input, a Let, or a word such as `roll` in a crit's damage."""

    text: str

    @cached_property
    def key(self) -> str:
        return self.text.casefold()


@dataclass(frozen=True)
class Field(Node):
    """A column of the row that a name holds: gem[Value]."""

    name: Name
    heading: str

    may_roll = True  # the cell may hold dice


@dataclass(frozen=True)
class Constant(Node):
    """Words in quotes, TRUE or FALSE; or a Result that is a number but not a whole one."""

    value: str | bool | float


@dataclass(frozen=True)
class Operation(Node):
    """A function, a comparison or &, with its operands. `name` is in capitals."""

    name: str
    arguments: tuple[Expression, ...]

    @property
    def operands(self) -> Sequence[Expression]:
        return self.arguments

    def with_operands(self, operands: Sequence[Expression]) -> Expression:
        return Operation(self.name, tuple(operands))

    @property
    def is_cell_function(self) -> bool:
        """Whether the language leaves it to hrxl's cell functions."""
        return self.name not in PURE_CALLS and self.name not in POOL_CALLS

    @cached_property
    def may_roll(self) -> bool:
        return self.name not in PURE_CALLS or any(map(may_roll, self.arguments))


@dataclass(frozen=True)
class Bracketed(Node):
    """What stands between [[ and ]]. Only a campaign can tell what that is, such as a table or a rule."""

    text: str

    may_roll = True


Expression = int | Node


def is_fixed(dice: Expression) -> bool:
    return isinstance(dice, int) or dice.is_fixed


def may_roll(dice: Expression) -> bool:
    return not isinstance(dice, int) and dice.may_roll


def is_comparison(dice: Expression) -> TypeGuard[Operation]:
    return isinstance(dice, Operation) and dice.name in COMPARISONS


def _divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise Refusal("These dice divide by zero; divide by something that cannot come to 0")
    return dividend // divisor


OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}


def within_a_cell(total: int) -> int:
    """The total, unless it is too long for a cell."""
    if not -LARGEST_TOTAL < total < LARGEST_TOTAL:
        raise Refusal("That total has more than 15 digits, which a cell cannot hold; use smaller numbers")
    return total


def die(sides: int) -> Term:
    """One die with that many sides, even if they are 66."""
    return Term(f"d{sides}", 1, range(1, sides + 1))


def plus(first: Expression, *others: Expression) -> Expression:
    added = tuple(("+", other) for other in others if other != 0)
    return Chain(first, added) if added else first


def times(factor: int, dice: Expression) -> Expression:
    return dice if factor == 1 else Chain(factor, (("*", dice),))


def nodes(dice: Expression) -> Iterator[Expression]:
    """The expression and all that is inside it, from left to right."""
    yield dice
    for operand in () if isinstance(dice, int) else dice.operands:
        yield from nodes(operand)


def leaves(dice: Expression) -> Iterator[Expression]:
    return (node for node in nodes(dice) if isinstance(node, int) or not node.operands)


def terms(dice: Expression) -> list[Term]:
    return [node for node in nodes(dice) if isinstance(node, Term)]


def has_terms(dice: Expression) -> bool:
    """Whether it has dice of its own, outside any [[brackets]]."""
    return any(isinstance(node, Term | ComputedTerm) for node in nodes(dice))


def brackets_in(dice: Expression) -> list[str]:
    """What stands in each of its outermost [[brackets]]."""
    return [node.text for node in nodes(dice) if isinstance(node, Bracketed)]


def names_in(dice: Expression) -> list[Name]:
    """The names that it uses, outside any [[brackets]]."""
    named = (node.name if isinstance(node, Field) else node for node in nodes(dice))
    return [node for node in named if isinstance(node, Name)]


def words_in_brackets(text: str) -> set[str]:
    """The keys of all the names that a text between [[ and ]] could be using."""
    words = _WORD.findall(text.casefold())
    return {*words, *(word.partition("x")[2] for word in words if word[0].isdigit())}  # 2xlevel


def replace_leaves(dice: Expression, change: Callable[[Node], Expression]) -> Expression:
    if isinstance(dice, int):
        return dice
    if not dice.operands:
        return change(dice)
    return dice.with_operands([replace_leaves(operand, change) for operand in dice.operands])


def fill(dice: Expression, values: Mapping[str, Expression]) -> Expression:
    """The expression with those names replaced. Dice put in twice are rolled twice."""
    return replace_leaves(dice, lambda leaf: values.get(leaf.key, leaf) if isinstance(leaf, Name) else leaf)


def with_advantage(dice: Expression, advantage: int) -> Expression | None:
    """The dice with their first term rolled twice, or None if they have none. 1 and -1 cancel."""
    if isinstance(dice, Term | ComputedTerm):
        return replace(dice, advantage=max(-1, min(1, dice.advantage + advantage)))
    if isinstance(dice, Node) and (operands := first_with_advantage(dice.operands, advantage)):
        return dice.with_operands(operands)
    return None


def first_with_advantage(operands: Sequence[Expression], advantage: int) -> list[Expression] | None:
    """The operands with the first of their terms rolled twice, or None if they have none."""
    for at, operand in enumerate(operands):
        if (changed := with_advantage(operand, advantage)) is not None:
            return [*operands[:at], changed, *operands[at + 1 :]]
    return None


def not_fixed() -> Refusal:
    return Refusal("Only plain dice will do here; write them like 2d6+1, with no function, table or word")


def bounds(dice: Expression) -> tuple[int, int]:
    """The lowest and highest totals of fixed dice, explosions aside."""
    if isinstance(dice, int):
        return dice, dice
    if isinstance(dice, Term):
        low, high = _bounds_of_a_die(dice)
        return dice.kept * low, dice.kept * high
    if isinstance(dice, Tagged):
        return bounds(dice.inner)
    if not isinstance(dice, Chain):
        raise not_fixed()
    low, high = bounds(dice.first)
    for sign, operand in dice.rest:
        least, most = bounds(operand)
        ends = {least, most}
        if sign == "/" and least < most:
            ends = {end for end in (least, -1, 1, most) if end and least <= end <= most}
        corners = [OPERATIONS[sign](left, right) for left in (low, high) for right in ends]
        low, high = min(corners), max(corners)
    return low, high


def _bounds_of_a_die(term: Term) -> tuple[int, int]:
    low, high = term.faces[0], term.faces[-1]
    if not term.reroll_once:
        low = term.reroll.stop if low in term.reroll else low
        high = term.reroll.start - 1 if high in term.reroll else high
    low, high = term.clamp(low), term.clamp(high)
    if term.successes is None:
        spread = int("1" * term.digits)
        return low * spread, high * spread
    # A score changes only at the number of a test.
    edges = [test.number + by for test in (term.successes, term.failures) if test for by in (-1, 0, 1)]
    scores = [term.score(face) for face in (low, high, *edges) if low <= face <= high]
    return min(scores), max(scores)
