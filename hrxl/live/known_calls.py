"""What can be known of a formula's calls without calculating it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hrxl.formula.calls import Call, roll_index
from hrxl.formula.references import OneCell, as_reference, one_cell
from hrxl.formula.tokens import tokens
from hrxl.functions.arguments import BLANK, Blank
from hrxl.live.dependencies import UNKNOWN, Question, Unknown, question_of
from hrxl.registry import FUNCTIONS, IsRule, no_rules, target_of
from hrxl.tables.cells import Cell, Uncomputed, is_blank, text_of
from hrxl.tables.grid import Area
from hrxl.tables.results import split_column

KnownArgument = Cell | Blank | Unknown
#: Gives a cell's value, or `Uncomputed` where that is not to be had.
CellReader = Callable[[OneCell], Cell]

_AS_TEXT = '&""'
_MOST_REAL_DICE = 100  # cells of a range that are looked through; a larger one is left to the spreadsheet


class KnownCall(NamedTuple):
    """A call with the values of those arguments that are constants or single cells."""

    name: str
    arguments: tuple[KnownArgument, ...]
    is_rule: IsRule

    @property
    def question(self) -> Question:
        return question_of(self.name, self.arguments, self.is_rule)

    @property
    def table(self) -> str | None:
        """The name of the table that it is given, if that is known."""
        reference = self._text_at(target_of(self.name, self.arguments, self.is_rule).table)
        return None if reference is None else split_column(reference)[0]

    @property
    def reference(self) -> str | None:
        """The table or the GM's rule that it is given, with any column or modifier, if that is known."""
        target = target_of(self.name, self.arguments, self.is_rule)
        return self._text_at(target.first if target.function is FUNCTIONS["ROLLRULE"] else target.table)

    def _text_at(self, position: int | None) -> str | None:
        argument = (
            self.arguments[position] if position is not None and position < len(self.arguments) else None
        )
        return argument.strip() if isinstance(argument, str) else None


def known_call(call: Call, read: CellReader | None = None, is_rule: IsRule = no_rules) -> KnownCall:
    """Without `read`, only the constants are known."""
    written = _written_arguments(call, roll_index(call, is_rule))
    return KnownCall(call.name, tuple(_value(argument, read) for argument in written), is_rule)


class _FromCell(NamedTuple):
    cell: OneCell
    as_text: bool


class _RealDice(NamedTuple):
    """A range as the roll argument. While it is blank, the call rolls afresh."""

    sheet: str | None
    area: Area


_Written = KnownArgument | _FromCell | _RealDice


def _value(argument: _Written, read: CellReader | None) -> KnownArgument:
    if isinstance(argument, _RealDice):
        cells = (OneCell(argument.sheet, at) for at in argument.area.positions())
        return BLANK if read and all(is_blank(read(cell)) for cell in cells) else UNKNOWN
    if not isinstance(argument, _FromCell):
        return argument
    value = read(argument.cell) if read else Uncomputed()
    if isinstance(value, Uncomputed):
        return UNKNOWN
    if argument.as_text:  # a spreadsheet spells fractions, dates and truths in its own language
        is_plain = value is None or isinstance(value, str) or text_of(value).isdecimal()
        return text_of(value) if is_plain else UNKNOWN
    return BLANK if value is None else value


@lru_cache(maxsize=1 << 15)
def _written_arguments(call: Call, roll: int | None) -> list[_Written]:
    return [_written_argument(call, index, is_roll=index == roll) for index in range(len(call.arguments))]


def _written_argument(call: Call, index: int, is_roll: bool) -> _Written:
    written = call.argument(index)
    if not written:
        return None
    if (text := call.literal(index)) is not None:
        return text
    if cell := one_cell(written.removesuffix(_AS_TEXT)):
        return _FromCell(cell, written.endswith(_AS_TEXT))
    if is_roll and (real_dice := _real_dice(written)):
        return real_dice
    is_number = [token.kind for token in tokens(written.removeprefix("-"))] == ["number"]
    return float(written) if is_number else UNKNOWN


def _real_dice(written: str) -> _RealDice | None:
    found = as_reference(written)
    if not found or not found.area or found.area.size > _MOST_REAL_DICE or found.only_sheet("") is None:
        return None
    return _RealDice(found.only_sheet("") or None, found.area)
