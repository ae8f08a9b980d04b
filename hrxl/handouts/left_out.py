"""What the GM typed that a handout does not print, and the notes that say so."""

from collections.abc import Iterable, Iterator, Sequence

from hrxl.handouts.audience import Audience
from hrxl.secrecy import as_typed, notes_on
from hrxl.secrecy.marks import overruled_by
from hrxl.tables.cells import is_blank, text_of, truth_of
from hrxl.tables.grid import Position
from hrxl.tables.layout import SHOWN
from hrxl.tables.play_sheets import is_play_sheet
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Table


def left_out_notes(
    audience: Audience,
    withheld: Sequence[str] = (),
    sheets: Sequence[str] = (),
    printed: Iterable[Table] = (),
) -> list[str]:
    """Names the `withheld` rules and tables, unread `sheets`, asides of the `printed` tables, and marks."""
    asides = list(filter(None, (_first_aside(table, audience) for table in printed if not table.spec)))
    lists = [
        ("Left out as hidden from players: {}. --gm keeps them.", withheld),
        (f'Left out for want of "{SHOWN}" beside a table\'s headings: {{}}.', sheets),
        ("Left out as beside or under a table, starting at: {}.", asides),
    ]
    notes = [words.format(", ".join(dict.fromkeys(names))) for words, names in lists if names]
    return notes + notes_on(audience.consulted.values())


def filled_tables(rulebook: Rulebook) -> list[Table]:
    """Every table as it would be printed, but for a sheet of rules or monsters that is still empty."""
    tables = rulebook.tables()
    return [as_typed(table) for table in tables if table.rows or not (table.spec and table.spec.known_by)]


def unread_sheets(rulebook: Rulebook) -> list[str]:
    """The GM's sheets that are not known to be tables: notes, and look-up tables with no sharing cell."""
    tables = {table.name for table in rulebook.tables()}
    others = [name for name in rulebook.book.sheet_names() if name not in tables]
    return [name for name in others if not (rulebook.is_campaign and is_play_sheet(name))]


def cells_outside(table: Table) -> Iterator[Position]:
    """The filled cells of a table's sheet that are lower than its headings, and in none of its rows."""
    rows, columns = {row.number for row in table.rows}, set(table.positions.values())
    first = table.header_row + 1
    for number, cells in enumerate(table.grid.rows[first:], first):
        for at, cell in enumerate(cells):
            if (number not in rows or at not in columns) and not is_blank(cell):
                yield number, at


def _first_aside(table: Table, audience: Audience) -> str | None:
    """The first cell outside the table that says something, and that no other note accounts for."""
    grid, hidden_rows = table.grid, audience.secrets[table].rows
    for row, column in cells_outside(table):
        cell = grid.cell(row, column)
        if row in hidden_rows or truth_of(cell) is not None or overruled_by(text_of(cell)):
            continue
        lead = table.merges.first_cell(row, min(table.positions.values()))
        is_run_on = lead[0] < row and column in table.positions.values()  # beside a merged roll
        if not is_run_on and cell != grid.cell(table.header_row, column):
            return f"{grid.sheet}!{grid.address(row, column)}"
    return None
