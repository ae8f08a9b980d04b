"""Sheets as plain cells: what every host and file reader hands to the core."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, Protocol

from hrxl.errors import Problem
from hrxl.tables import number_formats
from hrxl.tables.cells import Cell, is_number, text_of

Position = tuple[int, int]  # a row and a column, counted from 0


class Area(NamedTuple):
    """A rectangle of cells, counted from 0, its last row and column included."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, positions: Iterable[Position]) -> "Area":
        """The smallest area that holds these cells."""
        rows, columns = zip(*positions, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    def __str__(self) -> str:
        first, last = address(self.top, self.left), address(self.bottom, self.right)
        return first if first == last else f"{first}:{last}"

    @property
    def size(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    def holds(self, at: Position) -> bool:
        return self.top <= at[0] <= self.bottom and self.left <= at[1] <= self.right

    def halves(self) -> tuple["Area", "Area"]:
        """The upper rows and the lower ones."""
        middle = (self.top + self.bottom) // 2
        return self._replace(bottom=middle), self._replace(top=middle + 1)

    def positions(self) -> Iterator[Position]:
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield row, column


@dataclass(frozen=True)
class Grid:
    """A sheet's cells from A1. Rows may be ragged, so an empty row costs nothing."""

    name: str
    rows: Sequence[Sequence[Cell]]
    hidden: bool = False
    merged: Sequence[Area] = ()  # each has its value in its first cell, and its other cells are blank
    formats: Mapping[Position, str] = field(default_factory=dict)  # the numbers' format codes, such as 0%
    covered: Mapping[Position, Cell] = field(default_factory=dict)  # under merges: only formulas see these

    def cell(self, row: int, column: int) -> Cell:
        """The cell at a position counted from 0."""
        if row < len(self.rows) and column < len(self.rows[row]):
            return self.rows[row][column]
        return None

    def with_cells(self, cells: Iterable[tuple[Position, Cell]]) -> "Grid":
        """A copy with those cells changed. It shares the other rows."""
        changed: dict[int, list[Cell]] = {}
        for (row, column), cell in cells:
            if row not in changed:
                changed[row] = list(self.rows[row]) if row < len(self.rows) else []
            changed[row] += [None] * (column + 1 - len(changed[row]))
            changed[row][column] = cell
        if not changed:
            return self
        rows = [*self.rows, *[()] * (max(changed) + 1 - len(self.rows))]
        return replace(self, rows=[changed.get(number, cells) for number, cells in enumerate(rows)])

    def shown(self, row: int, column: int) -> str:
        """The cell as the sheet shows it: a number in its format, such as "25%" or "1,500 gp"."""
        cell = self.cell(row, column)
        if is_number(cell) and (code := self.formats.get((row, column))):
            text = number_formats.formatted(cell, code)
            if text is not None:
                return text
        return text_of(cell)

    def is_percentage(self, row: int, column: int) -> bool:
        """Whether the cell holds a number that is shown in hundredths, as 0.25 is by "25%"."""
        cell = self.cell(row, column)
        return is_number(cell) and number_formats.is_percentage(cell, self.formats.get((row, column), ""))

    def problem(self, row: int, column: int, message: str) -> Problem:
        return Problem(self.sheet, self.address(row, column), message)

    # A grid that was lifted out of another kind of file overrides these two, to point into that file.
    @property
    def sheet(self) -> str:
        return self.name

    def address(self, row: int, column: int) -> str:
        return address(row, column)


class Book(Protocol):
    """A workbook, live or from a file. The core asks for a sheet only when it needs it."""

    def sheet_names(self) -> Sequence[str]: ...

    def grid(self, name: str) -> Grid: ...


class GridBook:
    """A book whose sheets are already in memory."""

    def __init__(self, grids: Iterable[Grid] = ()) -> None:
        self.grids = {grid.name: grid for grid in grids}

    def sheet_names(self) -> Sequence[str]:
        return list(self.grids)

    def grid(self, name: str) -> Grid:
        return self.grids[name]


def sheet_grid(
    name: str,
    rows: Sequence[Sequence[Cell]],
    hidden: bool,
    merged: Iterable[Area],
    formats: Mapping[Position, str],
) -> Grid:
    """A sheet as it looks, from what a host or a file holds.

    A merge may cover values that the sheet does not show, so those are taken out of the rows.
    A merge with no value is left out, since not every host can find one.
    """
    areas = sorted({area for area in merged if area.size > 1})
    covered = dict(_covered_cells(rows, areas)) if areas else {}
    grid = Grid(name, rows, hidden, formats=formats, covered=covered).with_cells((at, None) for at in covered)
    return replace(grid, merged=[area for area in areas if grid.cell(area.top, area.left) is not None])


def _covered_cells(rows: Sequence[Sequence[Cell]], merged: Iterable[Area]) -> Iterator[tuple[Position, Cell]]:
    filled = [row for row, cells in enumerate(rows) if cells]  # a merge may be of whole columns
    for top, left, bottom, right in merged:
        for row in filled[bisect_left(filled, top) : bisect_right(filled, bottom)]:
            for column, cell in enumerate(rows[row][left : right + 1], left):
                if cell is not None and (row, column) != (top, left):
                    yield (row, column), cell


@cache
def column_letters(column: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    rest, last = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    """The A1 address of a position counted from 0."""
    return f"{column_letters(column)}{row + 1}"
