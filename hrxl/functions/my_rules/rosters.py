"""Party and Monsters, whose rows fill a rule's inputs from the columns of the same names."""

from collections.abc import Iterator
from contextlib import suppress

from hrxl.errors import Refusal
from hrxl.functions.my_rules.rule import Input, OwnRule
from hrxl.names import hint, keyboard_form, match_key, quoted
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.read import by_names
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row

PARTY = "Party"


def _rosters(rules: Rulebook) -> Iterator[LookupTable]:
    """Party, then the monsters."""
    yield from _table_called(rules, PARTY)
    yield from monster_tables(rules)


def monster_tables(rules: Rulebook) -> Iterator[LookupTable]:
    yield from _table_called(rules, MONSTERS)
    yield from map(by_names, rules.tables_headed_as(MONSTERS))


def _table_called(rules: Rulebook, name: str) -> Iterator[LookupTable]:
    """A GM's own table of that name will do."""
    with suppress(Refusal):  # a lost sheet is among the problems, and a name may be in another
        yield by_names(rules.table(name))


def everyone(rules: Rulebook) -> dict[str, Row]:
    """Each row by its name. Of two that share one, it is the first."""
    rows: dict[str, Row] = {}
    for table in _rosters(rules):
        for row in table.rows:
            if name := name_on(row):
                rows.setdefault(name, row)
    return rows


def name_on(row: Row) -> str:
    assert isinstance(row.table, LookupTable)
    return row.text(row.table.key[0])


def row_named(rules: Rulebook, name: str) -> Row | None:
    return next(filter(None, (table.get(name) for table in _rosters(rules))), None)


def row_by_first_name(rules: Rulebook, name: str) -> Row | None:
    """The only row whose name starts with that word."""
    rows = [row for each, row in everyone(rules).items() if match_key(each.split()[0]) == match_key(name)]
    return rows[0] if len(rows) == 1 else None


def nobody_called(rules: Rulebook, name: str, or_else: str) -> Refusal:
    known = everyone(rules)
    advice = f"{or_else}, or a name: {hint(name, known)}" if known else or_else
    return Refusal(f"There is no {quoted(name)} in {PARTY} or {MONSTERS}; {advice}")


def columns_for(rule: OwnRule, row: Row) -> dict[Input, str]:
    """The inputs that the row fills, each with its heading."""
    columns = {}
    for wanted in rule.inputs:
        with suppress(Refusal):  # it has no such column
            heading = row.table.heading(wanted.name)
            if row.is_typed(heading) and keyboard_form(row.text(heading)) != "-":
                columns[wanted] = heading
    return columns
