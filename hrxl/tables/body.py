"""The rows under a table's headings, as they look: merged cells are filled, and totals and remarks left out.

A campaign's sheets and import both read their rows here.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from hrxl.names import key
from hrxl.tables.cells import Cell, fault_of, is_blank, is_number, number_of
from hrxl.tables.grid import Area, Grid, Position
from hrxl.tables.layout import GM_ONLY, SPARES, is_notes, is_secret
from hrxl.tables.merges import Merges
from hrxl.tables.spans import read_span
from hrxl.tables.weights import Weight, read_weight


class Lead(Enum):
    """What a table's lead column holds. That is the column that picks a row, such as its die or its key."""

    ROLLS = auto()
    WEIGHTS = auto()
    NUMBERS = auto()  # of a look-up table
    NAMES = auto()  # of a GM's look-up table, whose Total is a row that RULE can ask for
    BUNDLED_NAMES = auto()  # the rules would take a Total for a class or a party member
    STEPS = auto()  # of a rule, whose name is in its first row alone
    RESULTS = auto()  # of a list that has no rolls

    @property
    def is_numeric(self) -> bool:
        return self in (Lead.ROLLS, Lead.WEIGHTS, Lead.NUMBERS)


class ReadingNote(NamedTuple):
    """Tells the GM how a cell was read. `row` counts the body's rows."""

    row: int
    column: int
    message: str


@dataclass
class Body:
    """A table's rows while they are sorted out. A `row` counts these from 0, and they have no blank ones."""

    grid: Grid
    rows: list[Sequence[Cell]]
    numbers: Sequence[int]  # each row's place, which skips where a row was blank
    place: Callable[[int, int], Position]  # where a row's cell is on the grid
    headings: Mapping[int, str]  # of the table's columns, by their positions in a row
    lead_column: int
    left_out: set[int] = field(default_factory=set)
    notes: list[ReadingNote] = field(default_factory=list)

    @cached_property
    def merges(self) -> Merges:
        return Merges(self.grid)

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else None

    def filled(self, row: int) -> dict[int, Cell]:
        cells = {column: self.cell(row, column) for column in self.headings}
        return {column: cell for column, cell in cells.items() if not is_blank(cell)}

    def area(self, row: int, column: int) -> Area | None:
        return self.merges.area_at(*self.place(row, column))

    def first_cell(self, row: int, column: int) -> Position:
        return self.merges.first_cell(*self.place(row, column))

    def weight(self, row: int, column: int) -> Weight | None:
        cell = self.cell(row, column)
        return read_weight(cell, is_number(cell) and self.grid.is_percentage(*self.first_cell(row, column)))

    def first_words_column(self, row: int) -> int:
        """The first column in which a row has words; failing that, the lead column."""
        columns = (column for column, cell in self.filled(row).items() if is_words(cell))
        return min(columns, default=self.lead_column)

    def has_blank_lead(self, rows: Iterable[int]) -> bool:
        return any(is_blank(self.cell(row, self.lead_column)) for row in rows)

    def has_gap(self, first: int, last: int) -> bool:
        """Whether the sheet has a blank row between these two."""
        return self.numbers[last] - self.numbers[first] > last - first

    def kept(self) -> list[int]:
        return [row for row in range(len(self.rows)) if row not in self.left_out]

    def leave_out(self, row: int, column: int, message: str) -> None:
        self.left_out.add(row)
        self.note(row, column, message)

    def note(self, row: int, column: int, message: str) -> None:
        self.notes.append(ReadingNote(row, column, message))

    def put(self, row: int, column: int, value: Cell) -> None:
        """Sets a cell, in a copy of its row, since the grid shares the row."""
        cells = [*self.rows[row], *[None] * (column + 1 - len(self.rows[row]))]
        cells[column] = value
        self.rows[row] = cells


def is_figure(cell: Cell) -> bool:
    """Whether the cell is a number, in any country's spelling, or a formula that failed to give one."""
    if isinstance(cell, str) and re.fullmatch(r"[\d.,% ]+", cell):
        return True
    return number_of(cell) is not None or fault_of(cell) is not None


def is_words(cell: Cell) -> bool:
    return isinstance(cell, str) and not (is_blank(cell) or is_figure(cell) or read_span(cell))


def fill_merged(body: Body, lead: Lead) -> None:
    """Gives each cell of a merged range its value, and makes one row of those that share a merged roll."""
    if not body.rows:
        return
    top = min(body.place(row, body.lead_column)[0] for row in (0, len(body.rows) - 1))
    if all(area.bottom < top for area in body.grid.merged):
        return
    roles = {column: _role(heading) for column, heading in body.headings.items()}
    roles[body.lead_column] = "lead"
    firsts: dict[Area, tuple[int, int, Cell]] = {}
    for row in range(len(body.rows)):
        own = body.filled(row)
        continued = None  # the row above that has the same merged cell in the lead column
        for column in sorted(body.headings):
            area = body.area(row, column)
            if area and column in own:
                firsts.setdefault(area, (row, column, own[column]))
            elif area in firsts:
                first_row, first_column, value = firsts[area]
                if roles[column] == roles[first_column]:
                    body.put(row, column, value)
                    if column == body.lead_column:
                        continued = first_row
        if continued is None:
            continue
        if lead is Lead.ROLLS:
            _join(body, continued, row, own)
        elif lead is Lead.WEIGHTS:
            message = "each row beside this merged weight has that weight; unmerge it to give each its own"
            body.note(continued, body.lead_column, message)


def _role(heading: str) -> Hashable:
    """A column's kind. Text that is merged across fills only its own kind, so a secret stays one."""
    if key(heading) in (key(GM_ONLY), key(SPARES)):
        return key(heading)
    return is_secret(heading), is_notes(heading)


def _join(body: Body, first: int, row: int, own: Mapping[int, Cell]) -> None:
    """Runs a row's words on from the first row's. Numbers cannot run on, so those two rows will overlap."""
    above = body.filled(first)
    if not all(_can_run_on(cell) and _can_run_on(above.get(column, "")) for column, cell in own.items()):
        return
    for column, cell in body.filled(row).items():
        if column not in above:
            body.put(first, column, cell)
        elif column in own:
            body.put(first, column, f"{str(above[column]).strip()} {str(cell).strip()}")
    message = "its roll is merged with the row above, so the two are one result; unmerge it to part them"
    body.leave_out(row, min(own), message)


def _can_run_on(cell: Cell) -> bool:
    return isinstance(cell, str) and not read_span(cell)
