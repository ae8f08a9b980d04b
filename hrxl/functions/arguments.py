"""A cell function's parameters, and how what a host hands over becomes a typed value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from hrxl.errors import MARK, Refusal
from hrxl.functions.traits import Traits
from hrxl.names import quoted
from hrxl.tables.cells import Cell, CellError, Uncomputed, is_blank, number_of, text_of, whole_number_of
from hrxl.tables.values import read_dice


class Blank:
    """A reference to one blank cell. LibreOffice hands that over as 0, so it is read as 0 is."""

    def __repr__(self) -> str:
        return "BLANK"


BLANK = Blank()
Rows = list[list[Cell]]
Argument = Cell | Blank | Sequence[Any]
#: What an argument stands for. A "table" is a table's name or range. A "rule" names what to run (a function,
#: dice or a table), and that rule's own arguments follow it. The "roll" says where the dice come from.
ParameterKind = Literal["value", "table", "rule", "roll"]

_LARGEST = 10**12


@dataclass(frozen=True)
class Parameter:
    """One parameter of a cell function. `read` turns a cell, or rows of them, into what the rule takes."""

    name: str
    help: str
    read: Callable[[Any], Any]
    optional: bool = False
    default: Any = None
    zero_counts: bool = False  # whether 0 is a value here, rather than "left out"
    blank_is_zero: bool = True  # or else a blank cell is left out, as it always is in Lite
    takes_range: bool = False
    repeats: bool = False  # whether it takes all the remaining arguments
    takes_dice: bool = False  # inside a roll, dice reach it as notation and not as their total
    kind: ParameterKind = "value"

    def value(self, argument: Cell | Blank | Rows, function: str) -> Any:
        """What the rule is given for this argument. `function` is the name to use in a refusal."""
        if isinstance(argument, Blank):
            argument = 0 if self.blank_is_zero else None
        if isinstance(argument, list):
            if not self.takes_range:
                raise Refusal(f"{function}'s {self.name} is a range of cells; give it one value")
        elif is_blank(argument) or (argument == 0 and not self.zero_counts and argument is not False):
            if self.optional:
                return self.default
            raise Refusal(f"{function} needs its {self.name}: {self.help[0].lower()}{self.help[1:]}")
        try:
            return self.read(argument)
        except _Unreadable as wanted:
            raise Refusal(
                f"{function}'s {self.name} cannot be {quoted(wanted.typed)}; give {wanted}"
            ) from None


class _Unreadable(Exception):
    def __init__(self, cell: Cell, wanted: str) -> None:
        super().__init__(wanted)
        self.typed = text_of(cell)


class ErrorArgument(Refusal):
    """An argument that is a spreadsheet error. Every host passes it on as one."""


def tidy(argument: Argument) -> Cell | Blank | Rows:
    """One cell, or rows of them. Passes on an argument that is itself a refusal or an error."""
    if isinstance(argument, str):
        if argument.startswith(MARK):
            raise Refusal(argument)
    elif isinstance(argument, Sequence):
        rows = [list(row) if isinstance(row, list | tuple) else [row] for row in argument]
        if not any(rows):
            return None
        if len(rows) == 1 and len(rows[0]) == 1:
            return BLANK if rows[0][0] is None else tidy(rows[0][0])
        return rows
    elif isinstance(argument, CellError | Uncomputed):
        raise ErrorArgument(
            f"An argument is the error {text_of(argument) or '#N/A'}; mend the cell it comes from"
        )
    return argument


def as_rows(argument: Cell | Rows) -> Rows:
    """A range's rows, or a single value as a range of one cell."""
    return argument if isinstance(argument, list) else [[argument]]


def filled_rows(argument: Cell | Rows) -> Rows:
    """The rows of a range that are not empty."""
    rows = as_rows(argument)
    for row in rows:
        for cell in row:
            tidy(cell)
    return [row for row in rows if not all(map(is_blank, row))]


def filled_cells(argument: Cell | Rows) -> list[Cell]:
    return [cell for row in filled_rows(argument) for cell in row if not is_blank(cell)]


def whole_in(cell: Cell, what: str, least: int | None = None) -> int:
    """A whole number from inside a range."""
    try:
        return _whole(cell, least, None)
    except _Unreadable as wanted:
        raise Refusal(f"{what} cannot be {quoted(wanted.typed)}; give {wanted}") from None


def _whole(cell: Cell, least: int | None, most: int | None) -> int:
    value = whole_number_of(cell)
    low, high = -_LARGEST if least is None else least, _LARGEST if most is None else most
    if value is None or not low <= value <= high:
        limits = "" if least is None else f" from {least}" + (" up" if most is None else f" to {most:,}")
        raise _Unreadable(cell, f"a whole number{limits}")
    return value


def text(name: str, help: str, optional: bool = False, **options: Any) -> Parameter:
    return Parameter(name, help, text_of, optional, **options)


def whole(
    name: str,
    help: str,
    least: int | None = None,
    most: int | None = None,
    optional: bool = False,
    default: int | None = None,
) -> Parameter:
    optional = optional or default is not None
    zero_counts = not optional and (least is None or least <= 0)
    return Parameter(name, help, lambda cell: _whole(cell, least, most), optional, default, zero_counts)


def level(name: str = "level", help: str = "The class level.", optional: bool = False) -> Parameter:
    return whole(name, help, 1, 1000, optional)


def amount(name: str, help: str, optional: bool = False) -> Parameter:
    def read(cell: Cell) -> Fraction:
        value = number_of(cell)
        if value is None or not 0 <= value <= _LARGEST:
            raise _Unreadable(cell, "a number from 0 up")
        return value

    return Parameter(name, help, read, optional, zero_counts=not optional)


def damage(help: str) -> Parameter:
    return Parameter("damage", help, read_dice, zero_counts=True, takes_dice=True)


def traits(help: str, name: str = "traits") -> Parameter:
    return Parameter(name, help, lambda cell: Traits(text_of(cell)), optional=True, default=Traits(""))


def rows(name: str, help: str) -> Parameter:
    return Parameter(name, help, filled_rows, takes_range=True)


def cells(name: str, help: str) -> Parameter:
    return Parameter(name, help, filled_cells, takes_range=True)


def as_given(name: str, help: str, **options: Any) -> Parameter:
    """For a rule that reads the cell, or the range, itself."""
    return Parameter(name, help, lambda argument: argument, **options)
