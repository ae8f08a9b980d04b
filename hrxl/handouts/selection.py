"""Whether a handout has a rule or a table: by the cell on its sheet, by --leave-out, or as usual."""

from collections.abc import Iterable

from hrxl.handouts.document import Priority
from hrxl.names import match_key, matching
from hrxl.tables.catalog import MODULES
from hrxl.tables.placement import PRINTED_IN, Placement, placement_in
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table

_FIGHT_TOPICS = ("Combat", "Wounds")  # a screen starts with these


class Selection:
    """Chooses for one handout. `usual` is a thing's priority on the screen when no cell places it."""

    def __init__(self, rulebook: Rulebook, is_screen: bool = False, left_out: Iterable[str] = ()) -> None:
        self.is_screen = is_screen
        self._rulebook = rulebook
        self._left_out = set(map(match_key, left_out))

    def leaves_out(self, *names: str) -> bool:
        return not self._left_out.isdisjoint(map(match_key, names))

    def of_module(self, module: str, usual: Priority) -> Priority:
        row = self._rulebook[MODULES].get(module) if module else None
        return self._priority(placement_in(row[PRINTED_IN]) if row else None, usual)

    def of_rule(self, row: Row, usual: Priority) -> Priority:
        """The priority of a rule's first row. One that says nothing goes with its sheet or its module."""
        if placement := placement_in(row[PRINTED_IN]) or placement_of(row.table):
            return self._priority(placement, usual)
        return self.of_module(row.text("Module") if "Module" in row.table.columns else "", usual)

    def of_table(self, table: Table, usual: Priority) -> Priority:
        return Priority.OUT if self.leaves_out(table.name) else self._priority(placement_of(table), usual)

    def _priority(self, placement: Placement | None, usual: Priority) -> Priority:
        if placement is None:
            return usual if self.is_screen else Priority.IN
        here = Placement.SCREEN if self.is_screen else Placement.BOOKLET
        return Priority.IN if placement in (here, Placement.BOTH) else Priority.OUT


def is_about_fights(topic: str) -> bool:
    return bool(matching(topic, _FIGHT_TOPICS))


def placement_of(table: Table) -> Placement | None:
    """Where a cell beside the table's headings, or above them, says to print it. None means as usual."""
    stated = (placement_in(cell) for row in table.grid.rows[: table.header_row + 1] for cell in row)
    return next((each for each in stated if each not in (None, Placement.USUAL)), None)
