"""The formulas, names and stored values that a workbook holds."""

import datetime
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from hrxl.formula.calls import find_calls
from hrxl.formula.host import Host
from hrxl.formula.openformula import from_openformula
from hrxl.hosts.headless.jobs import Job, Shape
from hrxl.hosts.headless.operands import Value, as_result, cells_of
from hrxl.tables.addresses import area
from hrxl.tables.cells import Cell, Uncomputed
from hrxl.tables.grid import Area, Book, Grid, Position
from hrxl.workbook.edit.cell_values import serial_number
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.file_book import FileBook, TimeText
from hrxl.workbook.read.ods import OdsBook
from hrxl.workbook.read.saved_formula import SavedFormula
from hrxl.workbook.read.xlsx import XlsxBook

#: Lists the formulas of some sheets, their cells' first, and then those of every defined name.
ListFormulas = Callable[[Collection[str]], Iterable[SavedFormula]]


class SavedWorkbook:
    """A workbook as it was saved. A sheet's formulas are listed when they are first asked for."""

    def __init__(
        self, book: Book, list_formulas: ListFormulas = lambda sheets: (), package: Package | None = None
    ) -> None:
        self.book = book
        self.from_1904 = bool(package and package.from_1904)
        self.rounds_as_shown = bool(package and package.rounds_as_shown)
        #: An .ods has settings that change its formulas' answers, such as whether letter case counts.
        self.can_be_recomputed = package is not None
        self._list_formulas = list_formulas
        self._package = package
        self._jobs: dict[str, list[Job]] = {}
        self._grids: dict[str, Grid] = {}
        self._sheets = {name.casefold(): name for name in book.sheet_names()}

    @classmethod
    def of_package(cls, package: Package, book: Book) -> "SavedWorkbook":
        return cls(book, package.formulas, package)

    @classmethod
    def of_file(cls, path: Path, file: FileBook | None, book: Book) -> "SavedWorkbook":
        """The source for `file`, read from `path`, whose cells are in `book`. An .xls gives no formulas."""
        if isinstance(file, XlsxBook):
            return cls.of_package(Package.open(path), book)
        formulas = file.formulas if isinstance(file, OdsBook) else []
        formulas = sorted(formulas, key=lambda each: each.place != "cell")
        return cls(
            book,
            lambda sheets: (
                replace(each, text=from_openformula(each.text)) for each in formulas if each.sheet in sheets
            ),
        )

    @cached_property
    def host(self) -> Host | None:
        """The program that the workbook was made for, if it says."""
        from hrxl.hosts.attach import host_of  # slow to import, and seldom needed

        return host_of(self._package) if self._package else None

    def sheet_called(self, name: str) -> str | None:
        return self._sheets.get(name.casefold())

    @cached_property
    def names(self) -> Mapping[tuple[str, str], str]:
        """Each defined name's formula, by its sheet ("" for the whole workbook) and its folded name."""
        names = (each for each in self._list_formulas(()) if each.place == "name")
        return {(each.sheet, each.cell.casefold()): each.text for each in names}

    @cached_property
    def names_call_hrxl(self) -> bool:
        return any(map(find_calls, self.names.values()))

    def definition(self, name: str, sheet: str) -> str | None:
        return self.names.get((sheet, name.casefold())) or self.names.get(("", name.casefold()))

    @cached_property
    def excel_tables(self) -> Mapping[str, tuple[str, Area]]:
        """The sheet and cells of each Excel table, by its folded name."""
        if not (package := self._package):
            return {}
        return {
            table.get("displayName", "").casefold(): (sheet, area(table.get("ref")))
            for sheet in package.sheet_names()
            for table in package.excel_tables(sheet)
        }

    def jobs(self, sheets: Iterable[str] | None = None) -> list[Job]:
        """The formulas in the cells of those sheets, or of all."""
        sheets = list(self.book.sheet_names() if sheets is None else sheets)
        for sheet in sheets:
            if sheet not in self._jobs:
                self._jobs[sheet] = self._read_jobs(sheet)
        return [job for sheet in sheets for job in self._jobs[sheet]]

    def _read_jobs(self, sheet: str) -> list[Job]:
        in_cells = takewhile(lambda formula: formula.place == "cell", self._list_formulas([sheet]))
        jobs = list(map(self._job, in_cells))
        # A script that cannot compute stores 0, and asks for the workbook to be recalculated.
        if self._package and self._package.asks_to_be_recalculated:
            for job in jobs:
                if _is_zero(cells_of(job.stored)[0]):  # among real values, a roll's 0 is a miss
                    job.may_be_placeholder = not job.calls_hrxl or self._stores_only_zeros
        return jobs

    @cached_property
    def _stores_only_zeros(self) -> bool:
        formulas = (each for each in self._list_formulas(self.book.sheet_names()) if each.place == "cell")
        return all(_is_zero(cells_of(self._job(each).stored)[0]) for each in formulas if each.stored)

    def _job(self, formula: SavedFormula) -> Job:
        cells = area(formula.array or formula.cell)
        stored = self._stored(formula.sheet, cells) if formula.stored else Uncomputed()
        return Job(formula.sheet, cells, formula.text, _shape_of(formula), stored)

    def _stored(self, sheet: str, cells: Area) -> Value:
        """The value stored for a formula. A reader gives its empty text as a blank cell, which it is not."""
        grid = self.grid(sheet)
        values: list[Any] = ["" if grid.cell(*at) is None else grid.cell(*at) for at in cells.positions()]
        width = cells.right - cells.left + 1
        rows = [values[at : at + width] for at in range(0, len(values), width)]
        return rows if cells.size > 1 else values[0]

    def grid(self, sheet: str) -> Grid:
        """A sheet as formulas see it: with the values under its merges, and with numbers for its dates."""
        if sheet not in self._grids:
            grid = self.book.grid(sheet)
            grid = grid.with_cells(grid.covered.items())
            self._grids[sheet] = grid.with_cells(self._numbers_of_dates(grid))
        return self._grids[sheet]

    def _numbers_of_dates(self, grid: Grid) -> Iterator[tuple[Position, Cell]]:
        """The number behind each date or time.

        It is the file's own where that can be had: a reader rounds a time, and wraps a negative one.
        """
        dates = {
            (row, column): cell
            for row, cells in enumerate(grid.rows)
            for column, cell in enumerate(cells)
            if isinstance(cell, datetime.date | TimeText)
        }
        in_file = self._package.worksheet(grid.name).cells(dates) if self._package and dates else {}
        for at, cell in dates.items():
            if at in in_file and in_file[at].attributes.get("t", "n") == "n":
                days = float(in_file[at].stored or 0)
            else:
                days = cell.days if isinstance(cell, TimeText) else serial_number(cell, self.from_1904)
            yield at, as_result(days)


def _shape_of(formula: SavedFormula) -> Shape:
    if formula.dynamic:
        return Shape.SPILLING
    return Shape.ARRAY if formula.array else Shape.PLAIN


def _is_zero(value: object) -> bool:
    return type(value) is int and value == 0
