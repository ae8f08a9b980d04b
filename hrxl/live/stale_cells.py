"""Which cells to recalculate after an edit, where some have not been calculated since the workbook opened.

Excel shows the stored values on opening, so most cells have left no record of what they read. Before a table
edit is judged, their calls are rehearsed: answered here, only for the record. It does not matter that the
edit is already made, as a call that does not read the edited sheet now did not read it before.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hrxl.errors import MARK
from hrxl.formula.calls import Call, call_target, find_calls
from hrxl.formula.labels import unlabelled_rolls
from hrxl.formula.references import OneCell
from hrxl.live.dependencies import ChangedSheets, RecordingCampaign, Unknown
from hrxl.live.known_calls import KnownCall, known_call
from hrxl.live.roll_reach import RollReach
from hrxl.live.rule_changes import changed_rules
from hrxl.live.sheet_changes import SheetChange
from hrxl.live.steps import Place
from hrxl.names import key
from hrxl.registry import IsRule
from hrxl.tables.catalog import SETTINGS
from hrxl.tables.cells import Cell, CellError, Uncomputed
from hrxl.tables.grid import Grid


class CallingCell(NamedTuple):
    """A cell whose formula calls hrxl."""

    place: Place
    formula: str

    def is_unlabelled(self, is_rule: IsRule) -> bool:
        """Whether calculating it again would roll it again."""
        return bool(unlabelled_rolls(self.formula, is_rule=is_rule))


class StaleCells:
    """Finds one workbook's stale cells. `grid_of` gives a sheet's values, or None if it cannot be read."""

    def __init__(self, campaign: RecordingCampaign, grid_of: Callable[[str], Grid | None]) -> None:
        self._campaign = campaign
        self._grid_of = grid_of
        self._accounted_for: set[tuple[str, str]] = set()  # the formulas with a record, each after its sheet

    def after(
        self, changes: Sequence[SheetChange], cells: Iterable[CallingCell], keeping_rolls: bool = False
    ) -> list[Place]:
        """The cells that these changes make stale. With `keeping_rolls`, no unlabelled roll is lost."""
        if not changes:
            return []
        cells = list(cells)
        unforeseeable = self._rehearse(cells) if any(change.is_table for change in changes) else set()
        sheets = [change.sheet for change in changes]
        came_or_went = [change.sheet for change in changes if change.came_or_went]
        edit = self._campaign.edit_of(sheets, came_or_went, changed_rules(change.rules for change in changes))
        stale = []
        for cell in cells:
            calls = [call for call in find_calls(cell.formula) if edit.concerns(call.name)]
            questions = [self._known(cell, call).question for call in calls]
            if any(map(edit.was_read_by, questions)) or self._names_one_of(cell, edit.sheets):
                may_roll_again = not keeping_rolls
            elif cell in unforeseeable or any(map(edit.may_change, questions)):
                may_roll_again = False
            else:
                continue
            if may_roll_again or not self._has_a_roll_to_lose(cell):
                stale.append(cell.place)
        return stale

    def _names_one_of(self, cell: CallingCell, sheets: ChangedSheets) -> bool:
        """Whether a call is given one of these sheets as its table. For a play sheet nothing is rehearsed."""
        tables = (self._known(cell, call).table for call in _calls_given_a_table(cell.formula))
        return any(table is not None and table in sheets for table in tables)

    def _has_a_roll_to_lose(self, cell: CallingCell) -> bool:
        sheet, position = cell.place
        # Only its cells' values show that EXPLAIN(A1) or ROLL("d6",B1) rolls afresh.
        questions = (self._known(cell, call).question for call in find_calls(cell.formula))
        is_fresh = cell.is_unlabelled(self._campaign.is_rule) or any(each.is_fresh for each in questions)
        shown = self._value(sheet, OneCell(None, position))
        return is_fresh and not isinstance(shown, CellError) and MARK not in str(shown)

    def _known(self, cell: CallingCell, call: Call) -> KnownCall:
        return known_call(call, lambda other: self._value(cell.place[0], other), self._campaign.is_rule)

    def _value(self, home: str, cell: OneCell) -> Cell:
        grid = self._grid_of(cell.sheet or home)
        return grid.cell(*cell.position) if grid else Uncomputed()

    def _rehearse(self, cells: Sequence[CallingCell]) -> set[CallingCell]:
        """Makes a record for each formula that may lack one. Gives the cells for which only Excel can."""
        new = [cell for cell in cells if (cell.place[0], cell.formula) not in self._accounted_for]
        self._accounted_for = {(cell.place[0], cell.formula) for cell in cells}
        calls = {cell: [self._known(cell, call) for call in find_calls(cell.formula)] for cell in new}
        # A fresh roll that has been made keeps its own record. A rehearsal would add tables that it missed.
        unseen = [
            call
            for call in {call for each in calls.values() for call in each}
            if not (call.question.is_fresh and self._campaign.has_record_of(call.question))
        ]
        reach = RollReach(self._campaign)
        unforeseeable = {call for call in unseen if not self._rehearse_call(call, reach)}
        return {cell for cell in new if not unforeseeable.isdisjoint(calls[cell])}

    def _rehearse_call(self, call: KnownCall, reach: RollReach) -> bool:
        """Records what a call reads, as far as that can be known. Gives whether no more need be done."""
        arguments = [argument for argument in call.arguments if not isinstance(argument, Unknown)]
        is_fresh = bool(call.question.is_fresh)  # such a roll is not to be rolled again on suspicion
        if len(arguments) == len(call.arguments):
            tables = set(self._campaign.rehearse(call.name, arguments).tables)
            if not is_fresh:
                return True
        elif call.reference is not None and key(call.table or "") != key(SETTINGS):  # which leads anywhere
            tables = reach.named_by(call.reference)
        else:
            return is_fresh
        # The cell's own dice are not known, and may have landed on any row.
        reached = reach.beyond(tables, [each for each in arguments if isinstance(each, str)])
        if reached.names and (reached.is_whole or is_fresh):
            self._campaign.record(call.question, reached.names)
        return reached.is_whole or is_fresh


@lru_cache(maxsize=1 << 15)
def _calls_given_a_table(formula: str) -> list[Call]:
    return [call for call in find_calls(formula) if call_target(call).table is not None]
