"""An open workbook's sheets as they were last read, since reading one from Excel is slow."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Protocol

from hrxl.errors import Refusal
from hrxl.formula.calls import find_calls
from hrxl.formula.references import may_name_a_sheet
from hrxl.tables.cells import Cell, Uncomputed
from hrxl.tables.grid import Grid, Position
from hrxl.tables.play_sheets import is_play_sheet


class Workbook(Protocol):
    """What an Excel host must be able to read."""

    def sheets(self) -> Mapping[str, bool]:
        """Each worksheet's name, and whether it is hidden."""

    def grid(self, name: str, hidden: bool, with_looks: bool) -> Grid:
        """A sheet's cells. In the midst of a calculation, its formulas may be `Uncomputed`.

        Without `with_looks`, its merges and number formats may be left out.
        """

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        """The entries that start with "=", be they formulas or text."""


class SheetCache:
    """Reads each sheet when it is first needed. `is_campaign` says whether the play sheets are hrxl's."""

    def __init__(self, workbook: Workbook, is_campaign: Callable[[], bool]) -> None:
        self._workbook = workbook
        self._is_campaign = is_campaign
        self._grids: dict[str, Grid] = {}
        self._formulas: dict[str, dict[Position, str]] = {}
        self._without_looks: set[str] = set()
        self._read_by_functions: set[str] = set()
        self.half_read: set[str] = set()  # sheets that were read without their formulas' values

    @cached_property
    def hidden(self) -> Mapping[str, bool]:
        """Each sheet's name, and whether it is hidden."""
        return dict(self._workbook.sheets())

    def list_again(self, sheets: Mapping[str, bool] | None) -> None:
        """Takes the workbook's present sheets, asking for them only if they are not given."""
        self.hidden = dict(sheets or self._workbook.sheets())

    def sheet_names(self) -> Sequence[str]:
        return list(self.hidden)

    def grid(self, name: str) -> Grid:
        """A sheet as a function needs it, with its merges and number formats."""
        self._read_by_functions.add(name)
        if name in self._without_looks:
            self._without_looks.remove(name)
            self._grids.pop(name, None)
        return self._grid(name)

    def readable_grid(self, sheet: str) -> Grid | None:
        """A sheet's values. None if it is gone or too large, which fails only the calls that need it."""
        try:
            return self._grid(sheet) if sheet in self.hidden else None
        except Refusal:
            return None

    def shown(self, sheet: str, at: Position) -> Cell:
        grid = self.readable_grid(sheet)
        return grid.cell(*at) if grid else None

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        """The formulas that call hrxl. Text that only looks like one is its own value."""
        if sheet not in self._formulas:
            entries = self._workbook.formulas(sheet).items()
            self._formulas[sheet] = {
                at: text for at, text in entries if find_calls(text) and text != self.shown(sheet, at)
            }
        return self._formulas[sheet]

    def has_formula(self, sheet: str, at: Position) -> bool:
        return at in self._workbook.formulas(sheet)

    def is_for_play(self, sheet: str) -> bool:
        """Whether it is a campaign's play sheet. In any other workbook, Encounter or Log may be a table."""
        try:
            return is_play_sheet(sheet) and self._is_campaign()
        except Refusal:  # Settings cannot be read
            return False

    def is_wholly_read(self, sheet: str) -> bool:
        return sheet in self._grids and sheet not in self.half_read

    def read_the_unread(self) -> None:
        for sheet in self.hidden:
            self.readable_grid(sheet)

    def drop_grid(self, sheet: str) -> Grid | None:
        """Forgets a sheet's values, and gives them if they had been read."""
        self.half_read.discard(sheet)
        return self._grids.pop(sheet, None)

    def drop_formulas(self, edited: Collection[str]) -> None:
        """Forgets these sheets' formulas, and those that an inserted row on one of them would rewrite."""
        self._formulas = {
            sheet: formulas
            for sheet, formulas in self._formulas.items()
            if sheet not in edited and not may_name_a_sheet(formulas.values(), edited)
        }

    def drop_all(self) -> None:
        self._grids.clear()
        self._formulas.clear()
        self.half_read.clear()

    def _grid(self, name: str) -> Grid:
        if name not in self._grids:
            # A play sheet is read after every entry, and finding its merges takes hundreds of calls.
            if name not in self._read_by_functions and self.is_for_play(name):
                self._without_looks.add(name)
            grid = self._workbook.grid(name, self.hidden[name], with_looks=name not in self._without_looks)
            self._grids[name] = grid
            if any(isinstance(cell, Uncomputed) for row in grid.rows for cell in row):
                self.half_read.add(name)
        return self._grids[name]
