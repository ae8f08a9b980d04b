"""Finding a roll on a table that can never end."""

from hrxl.dice.expression import bounds
from hrxl.errors import Problem
from hrxl.functions.results.names import names_set_by, rolled_cells
from hrxl.functions.results.references import table_named
from hrxl.tables.results import Again, table_rolls_in
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row

#: Each row's headings, with the tables that they must roll on.
OnwardRolls = dict[Row, list[tuple[str, RollTable]]]


def _onward_rolls(rules: Rulebook, table: RollTable) -> OnwardRolls:
    """The tables that each row is sure to roll on, with no modifier."""
    rolls: OnwardRolls = {entry.row: [] for entry in table.entries}
    for row, heading, cell in rolled_cells(table):
        for part in table_rolls_in(cell):
            if isinstance(part, Again):
                rolls.get(row, []).append((heading, table))
                continue
            is_sure = bounds(part.times)[0] > 0 and part.table.casefold() not in names_set_by(table)
            if is_sure and (inner := table_named(rules, part.table)):
                rolls.get(row, []).append((heading, inner.table))
    return rolls


def endless_problem(rules: Rulebook, start: RollTable) -> Problem | None:
    """The circle that every roll on this table ends up in, if there is one."""
    rolls_of: dict[RollTable, OnwardRolls] = {}
    waiting = [start]
    while waiting:
        table = waiting.pop()
        if table not in rolls_of:
            rolls_of[table] = rows = _onward_rolls(rules, table)
            if all(rows.values()):  # otherwise a row ends the roll here, and the rest does not matter
                waiting += [inner for row in rows.values() for _, inner in row]
    endless = {table for table, rows in rolls_of.items() if rows and all(rows.values())}
    while can_end := {
        table
        for table in endless
        if any(all(inner not in endless for _, inner in row) for row in rolls_of[table].values())
    }:
        endless -= can_end
    return _circle(start, rolls_of, endless) if start in endless else None


def _circle(start: RollTable, rolls_of: dict[RollTable, OnwardRolls], endless: set[RollTable]) -> Problem:
    """The problem that names the tables in a circle, at the first cell that leads into it."""

    def onward(table: RollTable) -> tuple[str, RollTable]:
        first_row = next(iter(rolls_of[table].values()))
        return next((heading, inner) for heading, inner in first_row if inner in endless)

    path = [start]
    while path[-1] not in path[:-1]:
        path.append(onward(path[-1])[1])
    names = " > ".join(table.name for table in path)
    message = f"this roll can never end: {names}; give one of these tables a row that calls for no more rolls"
    return next(iter(rolls_of[start])).problem(onward(start)[0], message)
