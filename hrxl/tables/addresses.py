"""Cell addresses and sheet names, within Excel's limits."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache

from hrxl.errors import Refusal
from hrxl.names import quoted
from hrxl.tables.excel_limits import cut_to
from hrxl.tables.grid import Area, Position, column_letters

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
WHOLE_SHEET = Area(0, 0, SHEET_ROWS - 1, SHEET_COLUMNS - 1)
LONGEST_SHEET_NAME = 31

# The patterns of an address, from which the grammar of formulas is built.
COLUMN = r"\$?(?ai:[A-Z]{1,2}|[A-W][A-Z]{2}|X[A-E][A-Z]|XF[A-D])"  # A to XFD
ROW = r"\$?[0-9]{1,7}"
CELL = COLUMN + ROW

_COLUMN_OR_ROW = re.compile(r"\$?[A-Za-z]+|\$?[0-9]+")
_WHOLE_LINES = re.compile(f"(?P<columns>{COLUMN}:{COLUMN})|{ROW}:{ROW}")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def column_index(letters: str) -> int:
    """0 for A, 26 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


@lru_cache(maxsize=4096)
def position(cell: str) -> Position:
    """The row and column of "B7", counted from 0."""
    if found := _ADDRESS.fullmatch(cell):
        row, column = int(found[2]) - 1, column_index(found[1])
        if 0 <= row < SHEET_ROWS and column < SHEET_COLUMNS:
            return row, column
    raise Refusal(f"{quoted(cell)} is not a cell of a sheet; they run from A1 to XFD1048576")


def area(cells: str) -> Area:
    """The area of B2, B2:C9, B:C or 2:9."""
    first, colon, last = cells.partition(":")
    if not colon:
        corner = position(first)
        return Area(*corner, *corner)
    if whole := _WHOLE_LINES.fullmatch(cells):
        if whole["columns"]:
            first, last = f"{first}1", f"{last}{SHEET_ROWS}"
        else:
            first, last = f"A{first}", column_letters(SHEET_COLUMNS - 1) + last
    return Area.around([position(first), position(last)])


def rows_and_columns(cells: str) -> list[str]:
    """The parts of an address: $B, 2, C and $9, for $B2:C$9."""
    return _COLUMN_OR_ROW.findall(cells)


def with_cells_moved(cells: str, row: Callable[[int, bool], int], column: Callable[[int, bool], int]) -> str:
    """An address with new rows and columns. Each function gets the old one, and whether it has a $."""

    def moved(found: re.Match[str]) -> str:
        _, sign, part = found[0].rpartition("$")
        if part.isdigit():
            return sign + str(row(int(part) - 1, bool(sign)) + 1)
        new = column(column_index(part), bool(sign))
        return found[0] if new == column_index(part) else sign + column_letters(new)

    return _COLUMN_OR_ROW.sub(moved, cells)


def column_runs(positions: Collection[Position]) -> Iterator[Area]:
    """Covers exactly these cells with unbroken runs down a column."""
    for top, column in sorted(positions):
        if (top - 1, column) not in positions:
            bottom = top
            while (bottom + 1, column) in positions:
                bottom += 1
            yield Area(top, column, bottom, column)


def sheet_name(wanted: str, taken: Iterable[str] = ()) -> str:
    """The nearest name to `wanted` that Excel allows and no sheet has."""
    used = {name.casefold() for name in taken} | {"history"}  # Excel keeps History for itself
    stem = " ".join(_NOT_IN_SHEET_NAMES.sub(" ", wanted).split()).strip("' ") or "Sheet"
    name, number = _cut(stem, LONGEST_SHEET_NAME), 1
    while name.casefold() in used:
        number += 1
        name = f"{_cut(stem, LONGEST_SHEET_NAME - len(str(number)) - 1)} {number}"
    return name


def _cut(text: str, length: int) -> str:
    return cut_to(text, length).rstrip("' ")
