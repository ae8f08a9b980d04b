"""What the rules read: a workbook's tables, its settings, and the variant in force for each topic."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from hrxl.errors import Refusal
from hrxl.names import key, match_key
from hrxl.tables import catalog, settings, version
from hrxl.tables.catalog import MODULES, PRESETS, SETTINGS
from hrxl.tables.grid import Book
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.roll_table import RollTable
from hrxl.tables.sheet_reads import SheetReads, glanced
from hrxl.tables.store import FORMAT_SETTING, TableStore, is_bundled_copy
from hrxl.tables.table import Row, Table

Value = TypeVar("Value")
Remembered = tuple[Value, set[str]]  # with the tables that it was read from
_INCLUDED = "[included]"  # the keys of the modules, remembered among the settings


class Rulebook:
    """One workbook's tables and settings. `overrides` replace settings by name, as --rules does Preset."""

    def __init__(self, book: Book, overrides: Mapping[str, Any] | None = None) -> None:
        self.book = book
        self._overrides = dict(overrides or {})
        self._store = self._new_store()
        self._settings: dict[str, Remembered[Any]] = {}
        self._variants: dict[str, Remembered[Row]] = {}
        self.reads = SheetReads()

    def _new_store(self) -> TableStore:
        return TableStore(self.book, needs=lambda spec: self.includes(spec.module))

    def forget(self, sheet: str | None = None) -> None:
        """Drops what was read from an edited sheet, or from every sheet."""
        self._settings, self._variants = {}, {}
        if sheet is None or key(sheet) == key(SETTINGS):
            self._store = self._new_store()
        else:
            self._store.forget(sheet)

    def with_variant(self, topic: str, name: str | None) -> Rulebook:
        """The same tables under another variant of one topic."""
        if name is None:
            return self
        other = copy.copy(self)
        other._overrides, other._settings, other._variants = {**self._overrides, topic: name}, {}, {}
        return other

    @property
    def is_campaign(self) -> bool:
        return self._store.is_campaign

    @property
    def format_version(self) -> int:
        return self._store.stated_format or version.FORMAT_VERSION

    @property
    def preset(self) -> str:
        return str(self[PRESETS].find(self.setting("Preset"))["Preset"])

    def refuse_newer_format(self) -> None:
        if self.format_version > version.FORMAT_VERSION:
            message = (
                f"this workbook is format {self.format_version}, and this hrxl reads up to "
                f"{version.FORMAT_VERSION}; install a newer hrxl"
            )
            raise Refusal(self[SETTINGS].find(FORMAT_SETTING).problem("Value", message))

    def __getitem__(self, name: str) -> LookupTable:
        """A bundled look-up table, for a rule."""
        self.reads.names.add(name)
        return self._store.lookup(name)

    def table(self, name: str) -> Table:
        """Any table, by the name that a GM typed."""
        self.reads.names.add(name)
        table = self._store.table(name)
        if table.spec and table.spec.known_by:  # its sheet may have any name
            self.reads.names.add(table.name)
        return table

    def roll_table(self, name: str) -> RollTable:
        return RollTable.expected(self.table(name))

    def find_table(self, name: str) -> Table | None:
        """The table of that name, if there is one that can be read."""
        self.reads.names.add(name)
        try:
            return self._store.table(name) if self._store.may_have(name) else None
        except Refusal:
            return None

    def find_roll_table(self, name: str) -> RollTable | None:
        table = self.find_table(name)
        return table if isinstance(table, RollTable) else None

    def tables_headed_as(self, name: str, only_by_name: bool = False) -> Iterator[Table]:
        """Each sheet that has the headings of a bundled table such as My rules, the likeliest first.

        A sheet is read only when it is reached, so stop at the first that will do.
        """
        spec = catalog.bundled()[name]
        self.reads.names.add(glanced(name))
        for sheet in self._store.sheets_that_may_be(spec, only_by_name):
            table = self._store.table_headed_as(spec, sheet)
            self.reads.names.add(sheet if table else glanced(sheet))
            if table:
                yield table

    def survey(self) -> tuple[list[Table], list[Refusal]]:
        """Every table in force, and why any others cannot be read."""
        return self._store.survey()

    def tables(self) -> list[Table]:
        return self._store.survey()[0]

    def roll_tables(self) -> list[RollTable]:
        return [table for table in self._store.survey(for_rolling=True)[0] if isinstance(table, RollTable)]

    def is_stand_in(self, table: Table) -> bool:
        """Whether it is a bundled table that the workbook has no sheet for."""
        return is_bundled_copy(table)

    def predates(self, since: int) -> bool:
        """Whether the workbook is older than format `since`, or is no campaign at all."""
        return self._store.predates(since)

    def setting(self, name: str) -> Any:
        """The value in force, as the setting's type."""
        if name in self._overrides:
            return self._overrides[name]
        value, reads = self._settings.get(name) or self._remember(
            self._settings, name, lambda: settings.read_setting(self, catalog.settings()[name])
        )
        self.reads.names |= reads
        return value

    def variant(self, topic: str) -> Row:
        """The row in force of a topic's table, such as "Crit rules"."""
        row, reads = self._variants.get(topic) or self._remember(
            self._variants, topic, lambda: self[topic].find(self.setting(topic))
        )
        self.reads.names |= reads
        return row

    def _remember(
        self, memory: dict[str, Remembered[Value]], name: str, work_out: Callable[[], Value]
    ) -> Remembered[Value]:
        outer = self.reads.begin()
        try:
            value = work_out()
        finally:
            reads = self.reads.end(outer)
            outer |= reads  # a refusal rests on them too
        memory[name] = value, reads
        return value, reads

    def includes(self, module: str | None) -> bool:
        """Whether the campaign has that piece of play. None stands for what every campaign has."""
        if module is None:
            return True
        included, reads = self._settings.get(_INCLUDED) or self._remember(
            self._settings, _INCLUDED, lambda: set(map(self._module_key, self.setting(MODULES)))
        )
        self.reads.names |= reads
        return self._module_key(module) in included

    def _module_key(self, name: str) -> str:
        """The same for each name that finds a module's row, such as "Ships" for "Ships (naval)"."""
        row = self[MODULES].get(name)
        return match_key(row.text("Module") if row else name)

    def lineage(self, row: Row) -> list[Row]:
        """A row, then the row that it is like, and so on."""
        table = row.table
        assert isinstance(table, LookupTable)
        rows = [row]
        while like := rows[-1]["Like"]:
            table.require(like, rows[-1], "Like")
            rows.append(table.find(like))
            if rows[-1] in rows[:-1]:
                circle = " > ".join(each.text(table.key[0]) for each in rows)
                raise Refusal(
                    row.problem("Like", f"these go round in a circle: {circle}; clear one Like cell")
                )
        return rows
