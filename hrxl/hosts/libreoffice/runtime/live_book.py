"""An open document's sheets, as the core reads them."""

import datetime
from collections.abc import Sequence

from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.util.NumberFormat import DATE, LOGICAL

from hrxl.hosts.libreoffice.runtime.formulas import SheetFormulas
from hrxl.hosts.libreoffice.runtime.looks import Looks, looks_of, number_format
from hrxl.hosts.libreoffice.runtime.office import Uno, area_of, cell_at, range_at
from hrxl.tables.catalog import HOUSE_RULES, SETTINGS
from hrxl.tables.cells import Cell, CellError, Uncomputed
from hrxl.tables.grid import Area, Grid, Position, sheet_grid
from hrxl.tables.number_formats import is_plain, time_of_day

_TELL_WHAT_IS_IN_FORCE = ("SETTINGINFORCE", "ROWSINFORCE")


class LiveBook:
    """Reads each sheet when it is first asked for, and keeps it until `reread`.

    While Calc is computing a cell, reading a cell that calls hrxl could be reading that very cell, which Calc
    takes for a circular reference. So with `in_a_call` those are left out, and the sheet is `unsettled`.
    """

    def __init__(self, model: Uno, in_a_call: bool = False) -> None:
        self._model, self._in_a_call = model, in_a_call
        self.grids: dict[str, Grid] = {}
        self.unsettled: set[str] = set()
        self.computed: set[str] = set()  # sheets that have formulas in them
        self._looks: dict[str, Looks] = {}

    def sheet_names(self) -> Sequence[str]:
        return list(self._model.getSheets().getElementNames())

    def grid(self, name: str) -> Grid:
        if name not in self.grids:
            self.grids[name] = self._read(name, self._in_a_call)
        return self.grids[name]

    def reread(self, name: str) -> bool:
        """Reads a sheet again, and gives whether it has changed. Never for a cell function to call."""
        if name not in self.grids:
            return False
        was_unsettled = name in self.unsettled
        self.unsettled.discard(name)
        before, self.grids[name] = self.grids[name], self._read(name, in_a_call=False)
        return was_unsettled or _exactly(before) != _exactly(self.grids[name])

    def is_reformatted(self, name: str) -> bool:
        """Whether a sheet's merges or number formats have changed since it was read."""
        looks, sheets = self._looks.get(name), self._model.getSheets()
        if looks is None or not sheets.hasByName(name):
            return False
        return looks_of(sheets.getByName(name), looks.span) != looks

    def drop(self, name: str) -> None:
        self._looks.pop(name, None)
        self.grids.pop(name, None)
        self.unsettled.discard(name)
        self.computed.discard(name)

    def _read(self, name: str, in_a_call: bool) -> Grid:
        sheet = self._model.getSheets().getByName(name)
        formulas = SheetFormulas(sheet)
        formulas.scan()
        checks = cells_about_the_table(name, formulas)
        waiting = formulas.cells.keys() - checks if in_a_call else set()
        cells: dict[Position, Cell] = {
            position: Uncomputed() for at in waiting for position in formulas.area(at).positions()
        }
        filled = sheet.queryContentCells(VALUE | DATETIME | STRING | FORMULA)
        for at in checks | waiting:
            filled.removeRangeAddress(range_at(sheet, formulas.area(at)).getRangeAddress())
        for area in map(area_of, filled.getRangeAddresses()):
            values = (value for row in range_at(sheet, area).getDataArray() for value in row)
            cells.update(zip(area.positions(), values, strict=True))
        errors = [position for position, cell in cells.items() if cell is None]
        cells.update({position: CellError(cell_at(sheet, position).getString()) for position in errors})
        looks = self._looks[name] = looks_of(sheet, Area.around([(0, 0), *cells]))
        formats = self._read_formats(looks, cells)
        if in_a_call and (waiting or errors):
            self.unsettled.add(name)
        if formulas.count > len(checks):
            self.computed.add(name)
        else:
            self.computed.discard(name)
        return sheet_grid(name, _rows(cells), not sheet.IsVisible, looks.merged, formats)

    def _read_formats(self, looks: Looks, cells: dict[Position, Cell]) -> dict[Position, str]:
        """Gives the numbers' format codes, and mends dates, times and truths, which to Calc are numbers."""
        numbers = {position: cell for position, cell in cells.items() if isinstance(cell, float)}
        codes = {}
        known = {key: number_format(self._model, key) for key in set(looks.formats.values()) if numbers}
        for area, key in looks.formats.items():
            near = area.positions() if area.size < len(numbers) else filter(area.holds, numbers)
            for position in filter(numbers.__contains__, near):
                kind, code = known[key]
                if kind & LOGICAL:
                    cells[position] = bool(numbers[position])
                elif kind & DATE:
                    cells[position] = self._date(numbers[position])
                elif time := time_of_day(numbers[position], code):
                    cells[position] = time
                elif not is_plain(code):
                    codes[position] = code
        return codes

    def _date(self, days: float) -> Cell:
        first = self._model.NullDate
        try:
            return datetime.date(first.Year, first.Month, first.Day) + datetime.timedelta(days)
        except OverflowError:
            return days


def _rows(cells: dict[Position, Cell]) -> list[Sequence[Cell]]:
    """The rows as a file's reader gives them: ragged, blanks as None, whole numbers as int."""
    filled: dict[int, list[Cell]] = {}
    for (number, column), cell in cells.items():
        if cell != "":
            row = filled.setdefault(number, [])
            row += [None] * (column + 1 - len(row))
            row[column] = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return [filled.get(number, ()) for number in range(max(filled, default=-1) + 1)]


def _exactly(grid: Grid) -> object:
    return repr(grid.rows), grid.merged, grid.formats  # True == 1, but a table tells them apart


def cells_about_the_table(sheet: str, formulas: SheetFormulas) -> set[Position]:
    """Those that change with a table and are no part of it: its check, and what tells what is in force."""
    names = {at: formula.calls[0].name for at, formula in formulas.cells.items()}
    checks = {at for at, name in names.items() if name == "CHECKTABLE"}
    if sheet not in (SETTINGS, HOUSE_RULES) or not checks:
        return checks
    beside = max(column for _, column in checks)
    return checks | {at for at, name in names.items() if name in _TELL_WHAT_IS_IN_FORCE and at[1] >= beside}
