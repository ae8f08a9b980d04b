"""A workbook's tables, read when first needed, with the bundled ones standing in where that is right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from hrxl.errors import Problem, Refusal
from hrxl.names import hint, key, match_key, matching, quoted
from hrxl.tables import version
from hrxl.tables.catalog import MODULES, SETTINGS, TableSpec, bundled, spec_for
from hrxl.tables.cells import whole_number_of
from hrxl.tables.grid import Book, Grid, Position
from hrxl.tables.layout import Layout, find_bundled, heading_key
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.play_sheets import is_play_sheet
from hrxl.tables.read import is_named_after, read_bundled, read_table, resembles
from hrxl.tables.table import Table
from hrxl.tables.values import read_list

FORMAT_SETTING, LEFT_OUT_SETTING = "Format version", "Left out"
# A campaign that has lost its Settings must not pass for a plain workbook.
_TELLTALE_SHEETS = (
    "Presets",
    "Crit rules",
    "Fumble rules",
    "Spells per day",
    "Spell costs",
    "Functions",
    "Play",
)
_TELLTALES_NEEDED = 4


_BUNDLED_TABLES: dict[TableSpec, Table] = {}  # those that have been needed so far


def bundled_table(spec: TableSpec) -> Table:
    if spec not in _BUNDLED_TABLES:
        _BUNDLED_TABLES[spec] = read_bundled(spec.grid(), spec)
    return _BUNDLED_TABLES[spec]


def is_bundled_copy(table: Table) -> bool:
    """Whether it is hrxl's own copy, and no sheet of a workbook. To tell, no other table need be read."""
    return table.spec is not None and table is _BUNDLED_TABLES.get(table.spec)


def bundled_lookup(name: str) -> LookupTable:
    table = bundled_table(bundled()[name])
    assert isinstance(table, LookupTable)
    return table


def is_as_bundled(table: Table) -> bool:
    """Whether it is a bundled table in which the GM has changed and added no row."""
    return table.spec is not None and _rows_of(table) <= _rows_of(bundled_table(table.spec))


def _rows_of(table: Table) -> set[frozenset[tuple[str, str]]]:
    return {
        frozenset((heading, row.text(heading)) for heading in table.headings if row.is_typed(heading))
        for row in table.rows
    }


def _is_the_gms_own(table: Table, spec: TableSpec) -> bool:
    """Whether a newer roll table's sheet shares no result with it, and so has only its name."""
    if spec.kind != "roll" or spec.since <= version.LAST_TO_ADOPT_NAMESAKES:
        return False
    own, usual = ({row.text("Result") for row in each.rows} for each in (table, bundled_table(spec)))
    return own.isdisjoint(usual)


class TableStore:
    """Finds and keeps the tables of one workbook. One that is lost is refused if the game `needs` it."""

    def __init__(self, book: Book, needs: Callable[[TableSpec], bool] = lambda spec: True) -> None:
        self._book = book
        self._needs = needs
        self._rule_tables: dict[str, Table] = {}
        self._own_tables: dict[tuple[str, bool], Table | None] = {}
        self._by_typed_name: dict[str, Table] = {}
        self._named_after: dict[TableSpec, list[str]] = {}

    def forget(self, sheet: str) -> None:
        """Reads that sheet again when it is next needed. Not for Settings, on which all else depends."""
        self._by_typed_name = {}
        if spec := spec_for(sheet):
            self._rule_tables.pop(spec.name, None)
        self._own_tables = {
            each: table for each, table in self._own_tables.items() if key(each[0]) != key(sheet)
        }

    @cached_property
    def _sheets(self) -> dict[str, list[str]]:
        sheets: dict[str, list[str]] = {}
        for name in self._book.sheet_names():
            sheets.setdefault(key(name), []).append(name)
        return sheets

    def sheet_for(self, name: str) -> str | None:
        """The sheet that a name means. Among sheets such as "Gem" and "Gems", only the exact name will do."""
        alike = matching(name, self._sheets.get(key(name), []))
        if len({sheet.strip().casefold() for sheet in alike}) > 1:
            raise Refusal(f"{quoted(name)} could be the sheet {' or '.join(map(quoted, alike))}; rename one")
        return next(iter(alike), None)

    @cached_property
    def _settings_grid(self) -> Grid | None:
        sheet = self.sheet_for(SETTINGS)
        return self._book.grid(sheet) if sheet else None

    @cached_property
    def is_campaign(self) -> bool:
        if sum(key(name) in self._sheets for name in _TELLTALE_SHEETS) >= _TELLTALES_NEEDED:
            return True
        rows = self._settings_grid.rows if self._settings_grid else ()
        return any(isinstance(cell, str) and key(cell) == key(FORMAT_SETTING) for row in rows for cell in row)

    @cached_property
    def stated_format(self) -> int | None:
        """The format that Settings names, if it can be read."""
        if not self.is_campaign:
            return None
        try:
            row = self.lookup(SETTINGS).get(FORMAT_SETTING) if self._settings_grid else None
        except Refusal:
            return None
        number = whole_number_of(row.cell("Value")) if row else None
        return number if number and number > 0 else None

    def predates(self, since: int) -> bool:
        """Whether the workbook is older than format `since`, so that what came with it is the bundled one."""
        return not self.is_campaign or since > (self.stated_format or version.FORMAT_VERSION)

    @cached_property
    def left_out(self) -> list[str]:
        """The sheets that the campaign was made without and still lacks, whose bundled tables stand in."""
        try:
            row = self.lookup(SETTINGS).get(LEFT_OUT_SETTING) if self.is_campaign else None
            return [name for name in read_list(row.text("Value") if row else "") if not self.sheet_for(name)]
        except Refusal:  # it is among the problems
            return []

    def rule_table(self, name: str) -> Table:
        """A bundled table as this workbook has it."""
        if (spec := bundled()[name]).known_by:
            found = (self.table_headed_as(spec, sheet) for sheet in self.sheets_that_may_be(spec))
            return next(filter(None, found), bundled_table(spec))
        if name not in self._rule_tables:
            if spec.module and self._is_lost(spec) and not self._needs(spec):
                return bundled_table(spec)  # not kept, since the game may come to need it
            self._rule_tables[name] = self._read_rule_table(spec)
        return self._rule_tables[name]

    def _is_lost(self, spec: TableSpec) -> bool:
        return self.sheet_for(spec.name) is None and not self.predates(spec.since)

    def sheets_that_may_be(self, spec: TableSpec, only_by_name: bool = False) -> Iterator[str]:
        """The sheets to look through for a table that is known by its headings, the likeliest first."""
        if spec not in self._named_after:
            self._named_after[spec] = [
                each for each in self._book.sheet_names() if is_named_after(each, spec)
            ]
        yield from self._named_after[spec]
        for sheet in () if only_by_name else self._book.sheet_names():
            is_taken = self.is_campaign and (is_play_sheet(sheet) or spec_for(sheet))
            if not is_taken and sheet not in self._named_after[spec]:
                yield sheet

    def table_headed_as(self, spec: TableSpec, sheet: str) -> Table | None:
        with suppress(Refusal):  # a sheet that cannot be read is among the problems
            if (table := self._own_table(sheet, named=False)) and table.spec is spec:
                return table
        return None

    def may_have(self, name: str) -> bool:
        """A quick look for a sheet or a bundled table of about that name."""
        if name in self._by_typed_name or spec_for(name):
            return True
        return any(not (is_play_sheet(each) and self.is_campaign) for each in self._sheets.get(key(name), ()))

    def lookup(self, name: str) -> LookupTable:
        table = self.rule_table(name)
        assert isinstance(table, LookupTable)
        return table

    def _read_rule_table(self, spec: TableSpec) -> Table:
        if spec.name == SETTINGS and not self.is_campaign:
            return bundled_table(spec)
        sheet = self.sheet_for(spec.name)
        grid = self._settings_grid if spec.name == SETTINGS else self._book.grid(sheet) if sheet else None
        may_be_absent = spec.name != SETTINGS and (self.predates(spec.since) or spec.name in self.left_out)
        if may_be_absent and (grid is None or not resembles(grid, spec)):
            return bundled_table(spec)
        if grid is None:
            message = "this sheet is missing; give it its name back, or copy it from a new campaign"
            raise Refusal(Problem(spec.name, "A1", message))
        newer = [c.heading for c in spec.columns if c.since > spec.since and self.predates(c.since)]
        grid = grid.with_cells(self.namesake_headings(grid, spec).items())
        table = read_bundled(grid, spec, {heading: bundled_table(spec) for heading in newer})
        return bundled_table(spec) if _is_the_gms_own(table, spec) else table

    def namesake_headings(self, grid: Grid, spec: TableSpec) -> dict[Position, str]:
        """Other names for a GM's own columns that are headed as a newer one is, unless that adopts them.

        Until Settings has Modules, a column "Module" means something else, such as an adventure.
        """
        newer = {
            heading_key(column.heading)
            for column in spec.columns
            if column.since > max(spec.since, version.LAST_TO_ADOPT_NAMESAKES) and self.predates(column.since)
            if not column.adopts_namesake
        }
        if not newer or not self.is_campaign or self.lookup(SETTINGS).has(MODULES):
            return {}
        layout = find_bundled(grid, spec) or Layout(0, [])
        return {
            (layout.header_row, at): f"My {typed}"
            for typed, at in layout.columns
            if heading_key(typed) in newer
        }

    def is_stand_in(self, spec: TableSpec) -> bool:
        return is_bundled_copy(self.rule_table(spec.name))

    def table(self, name: str) -> Table:
        """The table that a GM means by a name: a sheet of the workbook before a bundled stand-in."""
        if name in self._by_typed_name:
            return self._by_typed_name[name]
        table = self._find_table(name)
        if not (table.spec and table.spec.module and self._is_lost(table.spec)):
            self._by_typed_name[name] = table
        return table

    def _find_table(self, name: str) -> Table:
        spec, sheet = spec_for(name), self.sheet_for(name)
        if spec and spec.known_by and sheet:
            spec = None
        if (
            spec
            and sheet in (None, self.sheet_for(spec.name))
            and (sheet is None or not self.is_stand_in(spec))
        ):
            return self.rule_table(spec.name)
        if sheet is None:
            known = [*(name for names in self._sheets.values() for name in names), *bundled()]
            raise Refusal(f"There is no table {quoted(name)}; {hint(name, known)}")
        if table := self._own_table(sheet, named=False) or self._own_table(sheet, named=True):
            return table
        raise Refusal(Problem(sheet, "A1", "this sheet is not a table; head two columns like d8 and Result"))

    def _own_table(self, sheet: str, named: bool) -> Table | None:
        if self.is_campaign and is_play_sheet(sheet) and not named:
            return None
        if (sheet, named) not in self._own_tables:
            self._own_tables[sheet, named] = read_table(self._book.grid(sheet), named=named)
        return self._own_tables[sheet, named]

    def survey(self, for_rolling: bool = False) -> tuple[list[Table], list[Refusal]]:
        """Every table in force, bundled ones first, and why any others cannot be read.

        With `for_rolling`, the sheets that are sure to be no roll tables are not read.
        """
        tables, refusals, taken = [], [], set()
        for spec in (spec for spec in bundled().values() if not spec.known_by):
            try:
                if for_rolling and spec.kind != "roll" and not self.predates(spec.since):
                    taken.add(self.sheet_for(spec.name))
                    continue
                tables.append(self.rule_table(spec.name))
                if not self.is_stand_in(spec):
                    taken.add(self.sheet_for(spec.name))
            except Refusal as refusal:
                refusals.append(refusal)
                taken.update(sheet for sheet in self._book.sheet_names() if spec_for(sheet) is spec)
        for sheet in self._book.sheet_names():
            try:
                if sheet not in taken and (table := self._own_table(sheet, named=False)):
                    tables.append(table)
            except Refusal as refusal:
                refusals.append(refusal)
        own = {match_key(table.name) for table in tables if not table.spec}
        replaced = {bundled_table(spec) for spec in bundled().values() if match_key(spec.name) in own}
        return [table for table in tables if table not in replaced], refusals
