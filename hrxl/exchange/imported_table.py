"""A table from a file: clean cells, and the way back to where each one stood."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hrxl.exchange.block import Block, Line
from hrxl.exchange.options import TableKind
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.names import listing
from hrxl.tables.catalog import MY_RULES, TableSpec
from hrxl.tables.cells import Cell, is_number, text_of
from hrxl.tables.grid import Area, Grid, Position, address
from hrxl.tables.layout import HIDDEN, SHOWN, is_as_written
from hrxl.tables.merges import Merges
from hrxl.tables.read import read_bundled
from hrxl.tables.roll_table import RollTable
from hrxl.tables.spans import Span
from hrxl.tables.table import Table
from hrxl.wording import counted


@dataclass
class ImportedTable:
    block: Block
    kind: TableKind
    rows: list[list[Cell]]  # the headings first
    origins: Sequence[Line]  # of each row
    columns: Sequence[int]  # each column's place in its origin
    name: str = ""
    spec: TableSpec | None = None  # if it is known by its headings, as My rules is

    def summary(self) -> str:
        """Such as "d20, 12 rows, columns Result, Notes"."""
        first, *others = map(text_of, self.rows[0])
        how = {TableKind.LOOKUP: f"look-up by {first}", TableKind.WEIGHTS: "weighted"}.get(self.kind, first)
        if self.spec and self.spec.name == MY_RULES:
            how = counted(len(self._rules()), "rule")
        columns = "column" if len(others) == 1 else "columns"
        return f"{how}, {counted(len(self.rows) - 1, 'row')}, {columns} {listing(others)}"

    def cells_that_roll(self) -> Iterator[tuple[int, int, str]]:
        """Each text whose brackets or calls may be rolled, after its row and column."""
        if self.kind is TableKind.LOOKUP and not self.spec:
            return
        rolled = [not is_as_written(text_of(heading)) for heading in self.rows[0]]
        for number, row in enumerate(self.rows[1:], 1):
            for at, cell in enumerate(row):
                if isinstance(cell, str) and rolled[at] and ("[[" in cell or "(" in cell):
                    yield number, at, cell

    def names_by_row(self) -> dict[int, frozenset[str]]:
        """On a sheet of rules, the keys of the inputs and Lets that each row can use."""
        return {step.row.number: frozenset(step.known) for rule in self._rules() for step in rule.steps}

    def _rules(self) -> list[OwnRule]:
        if not (self.spec and self.spec.name == MY_RULES):
            return []
        return list(rules_on(read_bundled(Grid(self.name, self.rows), self.spec)).values())

    def position(self, row: int, column: int) -> Position:
        """Where a clean cell is in the user's file. In a text file, the row is the line."""
        origin = self.origins[min(row, len(self.origins) - 1)]
        return self.block.position(origin, self.columns[min(column, len(self.columns) - 1)])

    def spell_out_dates(self, table: Table) -> None:
        """Puts back the ranges that the core has read out of dates, so that the new sheet is clean."""
        for low, high, row in table.entries if isinstance(table, RollTable) else ():
            if isinstance(row.cells[0], datetime.date):
                self.rows[row.number][0] = str(Span(low, high))

    def grid(self) -> Grid:
        """The table as its sheet will hold it."""
        return Grid(self.name, self._marked_rows(), merged=self.merged, formats=self.formats)

    def placed_grid(self) -> Grid:
        """`grid`, but with problems that point into the user's file."""
        hidden = self.block.source.hidden
        return _PlacedGrid(self.name, self._marked_rows(), hidden, self.merged, self.formats, table=self)

    def _marked_rows(self) -> list[list[Cell]]:
        """The rows, with who may see them beside the headings, and a merged cell's value only once."""
        rows = [[*self.rows[0], None, SHOWN if self.block.shown else HIDDEN], *self.rows[1:]]
        for area in self.merged:
            for row, column in list(area.positions())[1:]:
                rows[row] = [*rows[row][:column], None, *rows[row][column + 1 :]]
        return rows

    def _copied_cells(self) -> Iterator[Position]:
        """The clean cells that are a source's own. Rolls are not: they have been spelled anew."""
        first = 1 if self.kind in (TableKind.ROLLS, TableKind.LIST) else 0
        for row, cells in enumerate(self.rows[1:], 1):
            yield from ((row, at) for at in range(first, len(cells)) if cells[at] is not None)

    @cached_property
    def formats(self) -> dict[Position, str]:
        """The number formats that its cells had."""
        source, merges = self.block.source, Merges(self.block.source)
        formats = {}
        for row, column in self._copied_cells() if source.formats else ():
            if is_number(self.rows[row][column]):
                first = merges.first_cell(*self.position(row, column))
                if is_number(source.cell(*first)) and (code := source.formats.get(first)):
                    formats[row, column] = code
        return formats

    @cached_property
    def merged(self) -> list[Area]:
        """Its merged cells, which stay so: a copy would be said twice, or pass for an open row's own."""
        merges = Merges(self.block.source)
        groups: dict[Area, list[Position]] = defaultdict(list)
        for at in self._copied_cells() if self.block.source.merged else ():
            if area := merges.area_at(*self.position(*at)):
                groups[area].append(at)
        areas = []
        for cells in groups.values():
            area = Area(*cells[0], *cells[-1])
            is_one_value = len({self.rows[row][column] for row, column in cells}) == 1
            if len(cells) > 1 and is_one_value and cells == list(area.positions()):
                areas.append(area)
        return areas


@dataclass(frozen=True)
class _PlacedGrid(Grid):
    table: ImportedTable = field(kw_only=True)

    @property
    def sheet(self) -> str:
        return self.table.block.sheet or self.name

    def address(self, row: int, column: int) -> str:
        return address(*self.table.position(row, column))


def from_campaign(table: Table) -> ImportedTable:
    """A campaign's table, which is clean already."""
    headings, kind = table.headings, TableKind.LOOKUP
    if isinstance(table, RollTable):
        headings = table.headings_from_roll
        kind = TableKind.WEIGHTS if table.weighted else TableKind.ROLLS
    rows: list[list[Cell]] = [[table.marked_heading(heading) for heading in headings]]
    rows += [[row.cell(heading) for heading in headings] for row in table.rows]
    origins = [Line((), number) for number in (table.header_row, *(row.number for row in table.rows))]
    block = Block([], sheet=table.name, source=table.grid)
    columns = [table.positions[heading] for heading in headings]
    spec = table.spec if table.spec and table.spec.known_by else None
    return ImportedTable(block, kind, rows, origins, columns, table.name, spec)


def from_known(block: Block) -> ImportedTable:
    """A table that is known by its headings, from a file that is not a campaign."""
    assert block.known
    block.shown = block.known.shared
    table = from_campaign(block.known)
    origins = [Line(block.known.grid.rows[line.row], line.row) for line in table.origins]
    return replace(table, block=block, origins=origins)
