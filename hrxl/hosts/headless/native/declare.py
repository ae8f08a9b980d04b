"""Declaring a built-in function, and applying it to its arguments."""

import datetime
import operator
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, cycle
from typing import Any, Protocol, TypeVar

from hrxl.formula.arrays import stretched
from hrxl.hosts.headless.native.kinds import anything
from hrxl.hosts.headless.operands import (
    Array,
    Block,
    Comparable,
    ErrorResult,
    LeftOut,
    Operand,
    Scalar,
    Uncomputable,
    caught,
    require_few_cells,
)
from hrxl.hosts.headless.sheets import Range
from hrxl.tables.cells import CellError

#: Turns an argument into what the function's body takes.
Kind = Callable[[Any], Any]
Body = TypeVar("Body", bound=Callable[..., Any])


class FormulaContext(Protocol):
    """What a few functions need to know of the formula that they stand in."""

    in_array_formula: bool
    from_1904: bool
    now: datetime.datetime

    @property
    def random(self) -> random.Random: ...

    def as_the_host_has_it(self, given: Comparable) -> Comparable: ...

    def here(self) -> Range: ...

    def reference(self, words: str) -> Operand: ...


def block(given: Operand) -> Block:
    """A range or an array, taken whole."""
    if isinstance(given, CellError):
        raise ErrorResult(given)
    if not isinstance(given, Block):
        raise Uncomputable("it has a single value where a range belongs")
    return given


def cells(given: Operand) -> Range:
    """A range, taken whole."""
    found = block(given)
    if not isinstance(found, Range):
        raise Uncomputable("it has an array where a range belongs")
    return found


def operand(given: Operand) -> Operand:
    """A range, an array or a single value, taken as it is."""
    return given


_TAKEN_WHOLE = (block, cells, operand)
_PLAIN = frozenset((bool, int, float, str))


@dataclass(frozen=True)
class Native:
    """A built-in function. The last `repeating` of its `kinds` may come again and again."""

    body: Callable[..., Any]
    kinds: Sequence[Kind]
    optional: int = 0
    repeating: int = 0
    needs_context: bool = False
    is_lazy: bool = False  # the arguments after its first come as functions, to call if they are needed
    takes_arrays: bool = False  # its arguments are computed as in an array formula

    def takes(self, count: int) -> bool:
        extra = count - len(self.kinds)
        if extra > 0:
            return bool(self.repeating) and extra % self.repeating == 0
        return -extra <= self.optional

    def apply(self, arguments: Sequence[Operand], context: FormulaContext) -> Operand:
        """Its result. Where a block stands for one value, it is applied to each value in turn."""
        kinds = list(zip(arguments, chain(self.kinds, cycle(self.kinds[-self.repeating :])), strict=False))
        body = partial(self.body, context) if self.needs_context else self.body
        if not any(isinstance(given, Block) for given in arguments):  # as mostly, and then far quicker
            return caught(lambda: body(*[kind(given) for given, kind in kinds]))

        def once(*singles: Scalar | LeftOut) -> Any:
            rest = iter(singles)
            return body(*(kind(given if kind in _TAKEN_WHOLE else next(rest)) for given, kind in kinds))

        def once_on_singles(*singles: Scalar | LeftOut) -> Any:  # the same, and quicker over a long array
            return body(*map(operator.call, self.kinds, singles))

        singles = [given for given, kind in kinds if kind not in _TAKEN_WHOLE]
        if anything in self.kinds and not context.in_array_formula and any(map(is_several, singles)):
            raise Uncomputable("it tests several values, and is not an array formula")
        if len(singles) == len(kinds) <= len(self.kinds):
            return for_each(once_on_singles, singles, context.in_array_formula)
        return for_each(once, singles, context.in_array_formula)


NATIVES: dict[str, Native] = {}


def native(names: str, *kinds: Kind, **options: Any) -> Callable[[Body], Body]:
    """Declares the body of the functions with these names. The options are the fields of `Native`."""

    def declare(body: Body) -> Body:
        NATIVES.update(dict.fromkeys(names.split(), Native(body, kinds, **options)))
        return body

    return declare


def is_several(given: Operand) -> bool:
    return isinstance(given, Block) and given.size > 1


def single(given: Operand) -> Scalar | LeftOut:
    if is_several(given):
        raise Uncomputable("it has several values where one belongs")
    return given.first() if isinstance(given, Block) else given


def for_each(compute: Callable[..., Operand], operands: Sequence[Operand], in_array_formula: bool) -> Operand:
    """Applies a function of single values: once, or for each place in the operands that are blocks."""
    blocks = [given for given in operands if isinstance(given, Block) and given.size > 1]
    if not blocks:
        return caught(partial(compute, *map(single, operands)))
    if not in_array_formula and any(isinstance(each, Range) for each in blocks):
        raise Uncomputable("it has a range where one value belongs, and is not an array formula")
    height, width = max(each.height for each in blocks), max(each.width for each in blocks)
    if any(each.height not in (1, height) or each.width not in (1, width) for each in blocks):
        raise Uncomputable("it combines ranges of different sizes")
    require_few_cells(height * width)
    spread = [
        stretched(given.rows() if isinstance(given, Block) else [[given]], height, width)
        for given in operands
    ]
    return Array(
        [
            [_element(compute, values) for values in zip(*rows, strict=True)]
            for rows in zip(*spread, strict=True)
        ]
    )


def _element(compute: Callable[..., Operand], values: Sequence[Scalar]) -> Scalar:
    try:
        result = compute(*values)
    except ErrorResult as raised:
        return raised.error
    return result if type(result) in _PLAIN else single(result)  # type: ignore[return-value]
