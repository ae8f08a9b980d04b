"""A workbook in Excel for Windows, read over COM."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from hrxl.functions.arguments import BLANK
from hrxl.tables.addresses import SHEET_COLUMNS, area, column_runs
from hrxl.tables.cells import Cell, CellError, Uncomputed, is_number
from hrxl.tables.grid import Area, Grid, Position, address, sheet_grid
from hrxl.tables.number_formats import is_plain, time_of_day

# COM hands an error value over as this plus the number of VBA's CVErr. A cell's numbers are floats.
_FIRST_ERROR = -2146828288
_ERRORS = {2000: "#NULL!", 2007: "#DIV/0!", 2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2036: "#NUM!"}
_ERRORS |= {2042: "#N/A", 2045: "#SPILL!", 2050: "#CALC!"}
_LEFT_OUT = -2147352572
VISIBLE = -1
_MOST_CELLS_AT_ONCE = 100_000
_US_ENGLISH, _READ_PROPERTY = 1033, 2  # COM's LCID, and its DISPATCH_PROPERTYGET


def argument(value: Any) -> Any:
    """One argument of a call, from VBA, as the core takes it."""
    if isinstance(value, tuple | list):
        rows = value if value and isinstance(value[0], tuple | list) else [value]
        return [[_cell(each) for each in row] for row in rows]
    if value is None:
        return BLANK
    return None if isinstance(value, int) and value == _LEFT_OUT else _cell(value)


def _cell(value: Any) -> Cell:
    if isinstance(value, int) and 0 < value - _FIRST_ERROR < 0xFFFF:
        return CellError(_ERRORS.get(value - _FIRST_ERROR, "#VALUE!"))
    if isinstance(value, datetime.datetime):
        if value.year < 1900:  # a time of day, as "1:30" becomes
            return f"{value.hour}:{value.minute:02}"
        return datetime.date(value.year, value.month, value.day)
    return float(value) if isinstance(value, Decimal) else value


class ComWorkbook:
    """Reads a workbook for a `Session`, in as few calls as it can: each goes to another process."""

    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._worksheets = workbook.Worksheets
        self._is_calculating = self._shows_progress = False

    @contextmanager
    def calculating(self) -> Iterator[None]:
        """While a cell's call is answered, formulas read as `Uncomputed`.

        Excel takes a function that asks for a formula's value to depend on it. If that formula is waiting
        for the same function, as the calling cell is, Excel reports a circular reference.
        """
        self._is_calculating = True
        try:
            yield
        finally:
            self._is_calculating = False

    def sheets(self) -> Mapping[str, bool]:
        return {sheet.Name: sheet.Visible != VISIBLE for sheet in self._worksheets}

    def grid(self, name: str, hidden: bool, with_looks: bool) -> Grid:
        sheet = self._worksheets(name)
        used = sheet.UsedRange
        found = self._typed_values(sheet, used) if self._is_calculating else self._used(sheet, used, "Value")
        cells = {at: _cell(value) for at, value in sorted(found.items())}
        if not with_looks:
            return Grid(name, [], hidden).with_cells(cells.items())
        merged = _merged(sheet, list(cells)) if cells and used.MergeCells is not False else []
        formats = _read_formats(sheet, cells)
        rows = Grid(name, []).with_cells(cells.items()).rows
        return sheet_grid(name, rows, hidden, merged, formats)

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        worksheet = self._worksheets(sheet)
        return _formulas_among(self._used(worksheet, worksheet.UsedRange, "Formula"))

    def is_protected(self, sheet: str) -> bool:
        return bool(self._worksheets(sheet).ProtectContents)

    def can_add_sheets(self) -> bool:
        return not self._workbook.ProtectStructure

    def show_progress(self, words: str) -> None:
        self._workbook.Application.StatusBar, self._shows_progress = words, True

    def end_progress(self) -> None:
        if self._shows_progress:
            self._workbook.Application.StatusBar, self._shows_progress = False, False

    def array_start(self, sheet: str, at: Position) -> Position:
        """The first cell of the Ctrl+Shift+Enter array that holds this one; without one, the cell itself."""
        cell = self._worksheets(sheet).Range(address(*at))
        return area(cell.CurrentArray.Address)[:2] if cell.HasArray else at

    def active_cell(self) -> tuple[str, list[Area]]:
        """The sheet in view, and its active cell as a selection. A chart has neither."""
        cell = self._workbook.Application.ActiveCell
        return ("", []) if cell is None else (cell.Worksheet.Name, [area(cell.Address)])

    def _typed_values(self, sheet: Any, used: Any) -> dict[Position, Any]:
        """The values that no formula gives, read without touching a formula or a cell that it spills into."""
        entries = self._used(sheet, used, "Formula")
        formulas = _formulas_among(entries)
        first_formula_column = min((column for _, column in formulas), default=SHEET_COLUMNS)
        leftward = {at for at in entries if at[1] < first_formula_column}
        areas = list(column_runs(entries.keys() - formulas.keys() - leftward))
        if leftward:
            areas.append(Area.around(leftward))
        values: dict[Position, Any] = {at: Uncomputed(text) for at, text in formulas.items()}
        for each in areas:
            values.update(self._filled(sheet, sheet.Range(str(each)), each, "Value"))
        return values

    def _used(self, sheet: Any, used: Any, content: str) -> dict[Position, Any]:
        """The Value or the Formula of each filled cell of a sheet."""
        return dict(self._filled(sheet, used, area(used.Address), content))

    def _filled(self, sheet: Any, cells: Any, where: Area, content: str) -> Iterator[tuple[Position, Any]]:
        """Reads a range. A vast one is halved, passing over the parts that are only formatted."""
        if where.size > _MOST_CELLS_AT_ONCE:
            for half in where.halves():
                part = sheet.Range(str(half))
                if part.HasFormula is not False or self._workbook.Application.WorksheetFunction.CountA(part):
                    yield from self._filled(sheet, part, half, content)
            return
        rows = getattr(cells, content)
        for row, values in enumerate(rows if where.size > 1 else [[rows]], where.top):
            for column, value in enumerate(values, where.left):
                if value is not None and value != "":
                    yield (row, column), value


def _merged(sheet: Any, filled: list[Position]) -> list[Area]:
    """The merged ranges that hold any of these cells."""
    merged: list[Area] = []
    for group, is_merged in _groups_alike(sheet, filled, lambda cells: cells.MergeCells):
        for at in group if is_merged else ():  # they may be several merges that touch
            if not (merged and merged[-1].holds(at)):
                merged.append(area(sheet.Range(address(*at)).MergeArea.Address))
    return merged


def _read_formats(sheet: Any, cells: dict[Position, Cell]) -> dict[Position, str]:
    """Gives the numbers' format codes, and mends the times, which Excel hands over as numbers."""
    numbers = {at: cell for at, cell in cells.items() if is_number(cell)}
    codes = {}
    for group, code in _groups_alike(sheet, list(numbers), _number_format):
        for at in group if code else ():
            if time := time_of_day(numbers[at], code):
                cells[at] = time
            elif not is_plain(code):
                codes[at] = code
    return codes


def _number_format(cells: Any) -> Any:
    """A range's format code in US English. pywin32 would ask for it in the computer's language."""
    dispatch = cells._oleobj_
    return dispatch.Invoke(dispatch.GetIDsOfNames("NumberFormat"), _US_ENGLISH, _READ_PROPERTY, True)


def _groups_alike(
    sheet: Any, positions: list[Position], ask: Callable[[Any], Any]
) -> Iterator[tuple[list[Position], Any]]:
    """These cells in groups, each with its answer. Excel answers None for a range whose cells differ.

    Such a range is halved, by columns first, since a table's cells are mostly alike down a column.
    """
    if not positions:
        return
    box = Area.around(positions)
    answer = ask(sheet.Range(str(box)))
    if answer is not None or box.size == 1:
        yield positions, answer
        return
    if box.right > box.left:
        axis, middle = 1, (box.left + box.right) // 2
    else:
        axis, middle = 0, (box.top + box.bottom) // 2
    yield from _groups_alike(sheet, [at for at in positions if at[axis] <= middle], ask)
    yield from _groups_alike(sheet, [at for at in positions if at[axis] > middle], ask)


def _formulas_among(entries: Mapping[Position, Any]) -> dict[Position, str]:
    return {at: text for at, text in entries.items() if str(text).startswith("=")}
