"""A workbook that is open in Excel: its tables, kept between calls, and what to recalculate for an edit."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from hrxl.errors import MARK
from hrxl.live.dependencies import RecordingCampaign
from hrxl.live.sheet_cache import SheetCache, Workbook
from hrxl.live.sheet_changes import SheetChange, change_between
from hrxl.live.stale_cells import CallingCell, StaleCells
from hrxl.live.steps import Place, Step, recalculations
from hrxl.tables.cells import Cell, CellError
from hrxl.tables.grid import Grid, Position

# Two show whether hrxl is running. The dropdowns on Lists may lack the tables that were imported meanwhile.
_RECALCULATED_ON_OPENING = ("start", "functions", "lists")
# A table with a volatile formula changes with every recalculation that its change sets off.
_MOST_KNOCK_ONS = 5


class Session:
    """Cells are answered by `campaign`. The host tells of each event, and carries out the steps it gets."""

    def __init__(self, workbook: Workbook) -> None:
        self._sheets = SheetCache(workbook, is_campaign=lambda: self.campaign.rulebook.is_campaign)
        self.campaign: RecordingCampaign = RecordingCampaign(self._sheets)
        self._stale_cells = StaleCells(self.campaign, self._sheets.readable_grid)
        self._knock_ons: Counter[str] = Counter()  # how often each sheet has changed since the last edit
        self._has_baseline = False  # whether the sheets were read before the next edit

    def sheet_names(self) -> Sequence[str]:
        return self._sheets.sheet_names()

    def grid(self, name: str) -> Grid:
        return self._sheets.grid(name)

    def formulas(self, sheet: str) -> Mapping[Position, str]:
        """The formulas that call hrxl."""
        return self._sheets.formulas(sheet)

    def has_formula(self, sheet: str, at: Position) -> bool:
        return self._sheets.has_formula(sheet, at)

    def shown(self, sheet: str, at: Position) -> Cell:
        return self._sheets.shown(sheet, at)

    def opened(self, edited: Iterable[str] = (), sheets: Mapping[str, bool] | None = None) -> list[Step]:
        """Recalculates the cells that show whether hrxl works, and those that show that it did not.

        `edited` names the sheets that changed while hrxl was not running.
        """
        missed = self._read_again(self._sheets.half_read)
        self.reload(sheets)
        missed += map(self._unseen_change, edited)
        due = [sheet for sheet in self.sheet_names() if sheet.casefold() in _RECALCULATED_ON_OPENING]
        return recalculations([*self._steady_cells(due), *self._faults(), *self._catching_up_with(missed)])

    def reload(self, sheets: Mapping[str, bool] | None = None) -> None:
        """Reads every sheet now, so that a later change can be told from it."""
        self._sheets.list_again(sheets)
        self._sheets.drop_all()
        self.campaign.forget(None)
        self._sheets.read_the_unread()
        self._has_baseline = True

    def look_again(self) -> list[Step]:
        """Reads every sheet afresh, and follows any change that the host did not tell of, such as a sort."""
        self._knock_ons.clear()
        self._sheets.drop_formulas(self.sheet_names())
        steps = self.changed([], calculated=self.sheet_names())
        self.campaign.forget(None)
        self._has_baseline = True
        return steps

    def refresh_all(self) -> list[Step]:
        """Recalculates all but the rolls that would come out differently."""
        return recalculations([*self._steady_cells(self.sheet_names()), *self._faults()])

    def changed(
        self, edited: Sequence[str], calculated: Sequence[str] = (), sheets: Mapping[str, bool] | None = None
    ) -> list[Step]:
        """Recalculates the cells that read these sheets, if a table on them is now different.

        A table's own formulas can change it with no edit. Pass `sheets` if it is known already.
        """
        before = self._sheets.hidden
        self._sheets.list_again(sheets)
        now = self._sheets.hidden
        relisted = [name for name in {**before, **now} if before.get(name) != now.get(name)]
        if relisted:
            self._sheets.drop_formulas([*before, *now])
            self.campaign.forget(None)
        if edited:
            self._knock_ons.clear()
            self._sheets.drop_formulas(edited)
        # A calculation changes no answer if no call has seen that sheet's results yet.
        seen = filter(self._sheets.is_wholly_read, calculated)
        changes = self._read_again([*relisted, *edited, *seen], came_or_went=before.keys() ^ now.keys())
        missed = self._read_again(self._sheets.half_read)
        if edited and not self._has_baseline:
            # The macros were reset. This edit's own calculation may have been the first look at the sheet.
            missed += map(self._unseen_change, edited)
            self._has_baseline = True
        self._sheets.read_the_unread()
        return recalculations([*self._following(changes), *self._catching_up_with(missed)])

    def _read_again(self, sheets: Iterable[str], came_or_went: Collection[str] = ()) -> list[SheetChange]:
        """Reads these sheets, and gives the changes that a function could notice."""
        changes = []
        for sheet in dict.fromkeys(sheets):
            before = self._sheets.drop_grid(sheet)
            after = self._sheets.readable_grid(sheet)
            if change := change_between(sheet, before, after, self._sheets.is_for_play(sheet)):
                changes.append(change._replace(came_or_went=sheet in came_or_went))
                self.campaign.forget(sheet)
        return changes

    def _unseen_change(self, sheet: str) -> SheetChange:
        """A change to a sheet whose earlier state is unknown, so that it may have been a table."""
        return SheetChange(sheet, is_table=not self._sheets.is_for_play(sheet))

    def _following(self, changes: Sequence[SheetChange]) -> list[Place]:
        """The cells that these changes make stale, unless a sheet is changing without end."""
        self._knock_ons.update(change.sheet for change in changes)
        followed = [change for change in changes if self._knock_ons[change.sheet] <= _MOST_KNOCK_ONS]
        return self._stale_cells.after(followed, self._calling_cells(self.sheet_names()))

    def _catching_up_with(self, missed: Sequence[SheetChange]) -> list[Place]:
        """The cells that these changes make stale, but for unlabelled rolls, which may be newer."""
        return self._stale_cells.after(missed, self._calling_cells(self.sheet_names()), keeping_rolls=True)

    def _faults(self) -> Iterator[Place]:
        """The calls that show an error or a refusal. A sheet with neither is not asked for its formulas."""
        for grid in filter(None, map(self._sheets.readable_grid, self.sheet_names())):
            if any(is_fault(cell) for row in grid.rows for cell in row):
                yield from ((grid.name, at) for at in self.formulas(grid.name) if is_fault(grid.cell(*at)))

    def _steady_cells(self, sheets: Iterable[str]) -> Iterator[Place]:
        """The calls on these sheets that can be recalculated without rolling anew."""
        cells = self._calling_cells(sheets)
        return (cell.place for cell in cells if not cell.is_unlabelled(self.campaign.is_rule))

    def _calling_cells(self, sheets: Iterable[str]) -> Iterator[CallingCell]:
        for sheet in sheets:
            for at, formula in self.formulas(sheet).items():
                yield CallingCell((sheet, at), formula)


def is_fault(cell: Cell) -> bool:
    """Whether a cell shows an error or a refusal."""
    return isinstance(cell, CellError) or (isinstance(cell, str) and cell.startswith(MARK))
