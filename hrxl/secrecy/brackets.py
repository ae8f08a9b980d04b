"""What a workbook's [[brackets]] mean before any is rolled, and which tables and names they tie together."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.results.brackets import KnownNames, Meaning, Rolled, Setting, meanings_within, table_of
from hrxl.functions.results.names import CampaignNames, names_set_by, names_set_in, rolled_cells
from hrxl.functions.results.references import Reference, RuleCall, find_reference
from hrxl.tables.results import first_arguments, links_in, split_column
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.table import Row, Table


class Setter(NamedTuple):
    """A bracket that sets a name: its cell, and all that it holds."""

    row: Row
    heading: str
    setting: Setting
    within: list[Meaning]

    @property
    def tables(self) -> list[RollTable]:
        """Those whose row it may give the name."""
        return [reference.table for reference in map(table_of, self.within) if reference]


@dataclass(frozen=True)
class _NamesAround:
    """The keys of the names that one call may have set by the time it comes to a table."""

    brackets: "BookBrackets"
    table: RollTable

    def __contains__(self, key: object) -> bool:
        return bool(self.brackets.setters(str(key), self.table))


class BookBrackets:
    """Reads brackets as a roll would. A name belongs to the tables that one call can bring together."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.campaign_names = CampaignNames(rulebook)
        self._within: dict[tuple[str, Table | None], list[Meaning]] = {}
        self._used: dict[Table, list[Table]] = {}
        self._above: dict[Table, set[Table]] = {}

    def within(self, text: str, table: Table | None) -> list[Meaning]:
        """What a bracket of that table means, then all that it holds; nothing if it is broken."""
        if (text, table) not in self._within:
            names = KnownNames()
            if isinstance(table, RollTable):
                names = KnownNames(_NamesAround(self, table), (self.campaign_names,))
            self._within[text, table] = self._read(text, names)
        return self._within[text, table]

    def with_no_name_set(self, text: str) -> list[Meaning]:
        """What a bracket means while none of its names is set, so that a table may take one's place."""
        return self._read(text, KnownNames((), (self.campaign_names,)))

    def _read(self, text: str, names: KnownNames, setting: str | None = None) -> list[Meaning]:
        try:
            meanings = list(meanings_within(self.rulebook, text, names, setting))
            for reference in filter(None, map(table_of, meanings)):
                if reference.column:
                    reference.table.heading(reference.column)
        except Refusal:
            return []
        return meanings

    def named_by(self, text: str) -> Table | Reference | None:
        """What a cell or a function's argument names: a table of any kind, or a rule."""
        with suppress(Refusal):
            found = find_reference(self.rulebook, text, on_any_sheet=True)
            return found or self.rulebook.find_table(split_column(text)[0])
        return None

    def tables_used(self, table: Table) -> list[Table]:
        """The tables, and the sheets of rules, that its brackets and calls name."""
        if table not in self._used:
            named: list[Table | Reference | None] = []
            for _, _, meanings in self._brackets_of(table):
                named += [each.reference for each in meanings if isinstance(each, Rolled)]
            for cell in _cells_of(table):
                named += map(self.named_by, first_arguments(cell))
            self._used[table] = list(dict.fromkeys(sheet_of(each) for each in named if each is not None))
        return self._used[table]

    def _brackets_of(self, table: Table) -> Iterator[tuple[Row, str, list[Meaning]]]:
        """Each bracket that the table can roll, read with no name but the table's own."""
        elsewhere = (self.campaign_names,)
        if isinstance(table, RollTable):
            names, known = KnownNames(names_set_by(table), elsewhere), dict[str, list[Meaning]]()
            for row, heading, cell in rolled_cells(table):
                for link in links_in(cell):
                    if link.text not in known:
                        known[link.text] = self._read(link.text, names)
                    yield row, heading, known[link.text]
        elif isinstance(table, StepsTable):
            for step in (step for rule in rules_on(table).values() for step in rule.steps):
                names = KnownNames({*step.known, *names_set_in(step.words or "")}, elsewhere)
                for text in step.brackets:
                    yield step.row, step.heading, self._read(text, names, step.setting)

    def setters(self, key: str, table: Table | None) -> list[Setter]:
        """The brackets that may have set a name by the time that the table uses it."""
        return [
            setter
            for setter in self._setters.get(key, ())
            if setter.row.table is table
            or (table and not self._reaching(table).isdisjoint(self._reaching(setter.row.table)))
        ]

    @cached_property
    def _setters(self) -> dict[str, list[Setter]]:
        found = defaultdict(list)
        for table in self.rulebook.tables():
            if isinstance(table, RollTable) and not names_set_by(table):
                continue
            for row, heading, meanings in self._brackets_of(table):
                for setting in (each for each in meanings if isinstance(each, Setting)):
                    found[setting.name.key].append(Setter(row, heading, setting, meanings))
        return found

    @cached_property
    def _callers(self) -> dict[Table, list[Table]]:
        callers = defaultdict(list)
        for table in self.rulebook.tables():
            for inner in self.tables_used(table):
                callers[inner].append(table)
        return callers

    def _reaching(self, table: Table) -> set[Table]:
        """The table, and all from which a roll can come to it."""
        if table not in self._above:
            found = [table]
            for each in found:  # it grows
                found += [caller for caller in self._callers.get(each, ()) if caller not in found]
            self._above[table] = set(found)
        return self._above[table]


def sheet_of(named: Table | Reference) -> Table:
    """The table itself, or the one that a rule is written on."""
    if isinstance(named, RuleCall):
        return named.rule.rows[0].table
    return named if isinstance(named, Table) else named.table


def _cells_of(table: Table) -> Iterator[str]:
    if isinstance(table, RollTable):
        yield from (cell for _, _, cell in rolled_cells(table) if "[[" in cell)
    elif isinstance(table, StepsTable):
        yield from (step.row.text(step.heading) for rule in rules_on(table).values() for step in rule.steps)
