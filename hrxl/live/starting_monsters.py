"""The monsters that a game starts with, and swapping them when the game changes."""

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, count

from hrxl.errors import Refusal
from hrxl.live.game_rows import Entries
from hrxl.names import match_key, matching
from hrxl.resources import TABLES
from hrxl.tables.catalog import MONSTERS, bundled
from hrxl.tables.cells import Cell, is_blank, text_of, whole_number_of
from hrxl.tables.grid import Position
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table

Monster = dict[str, Cell]


@cache
def _by_ruleset() -> dict[str, list[Monster]]:
    monsters: dict[str, list[Monster]] = {}
    with (TABLES / "campaign" / "starting-monsters.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            ruleset = row.pop("Ruleset")
            monsters.setdefault(ruleset, []).append({name: _cell(text) for name, text in row.items() if text})
    return monsters


def _cell(text: str) -> Cell:
    number = whole_number_of(text)
    return text if number is None else number


def starting_monsters(rules: Rulebook) -> list[Monster]:
    """Those of the first ruleset in House rules from that has any: two games' figures do not mix."""
    with suppress(Refusal):  # beside a mistyped Preset, there are none
        for ruleset in rules.setting("House rules from") or ():
            if meant := matching(ruleset, _by_ruleset()):
                return _by_ruleset()[meant[0]]
    return []


def spare_heading(monsters: Sequence[Mapping[str, Cell]]) -> str | None:
    """What they need the spare column of Monsters for, such as Morale."""
    usual = [column.heading for column in bundled()[MONSTERS].columns]
    return next((heading for monster in monsters for heading in monster if heading not in usual), None)


def swap_starting_monsters(before: Rulebook, after: Rulebook, entries: Entries) -> list[str]:
    """Adds the cells that put a new game's monsters in place of the old one's, and gives what to say of it.

    A row stays if the GM has changed it, or written anything beside it.
    """
    old, new = starting_monsters(before), starting_monsters(after)
    table = before.find_table(MONSTERS)
    if old == new or table is None or table.spec is None or before.is_stand_in(table):
        return []
    cells = entries[table.name]
    freed = [row for row in table.rows if any(_is_just(monster, row) for monster in old)]
    kept = [row for row in table.rows if row not in freed]
    cells |= {row.source(each): None for row in freed for each in table.headings if row.is_typed(each)}
    columns = _with_spare_column(table, kept, spare_heading(old), spare_heading(new), cells)
    taken = {match_key(row.text("Name")) for row in kept}
    added = [each for each in new if match_key(str(each["Name"])) not in taken]
    for number, monster in zip(
        chain((row.number for row in freed), count(table.next_row)), added, strict=False
    ):
        cells |= {(number, at): monster[heading] for heading, at in columns.items() if heading in monster}
    return [f"{table.name} loses {len(freed)} unedited rows, and gains {len(added)} of this game's."]


def _is_just(monster: Monster, row: Row) -> bool:
    """Whether the row holds that monster's figures, and nothing else."""
    figures = {heading: text_of(cell) for heading, cell in monster.items() if heading in row.table.positions}
    filled = sum(not is_blank(cell) for cell in row.cells)
    return filled == len(figures) and all(row.text(heading) == text for heading, text in figures.items())


def _with_spare_column(
    table: Table, kept: Sequence[Row], old: str | None, new: str | None, cells: dict[Position, Cell]
) -> dict[str, int]:
    """Heads the spare column for the new game if it is free, and gives where each column then is."""
    columns = dict(table.positions)
    if old in columns and old != new and not any(row.is_typed(old) for row in kept):
        spare = columns.pop(old)
        cells[table.header_row, spare] = None
    else:
        spare = max(columns.values()) + 1
        # The column after it must be empty too, or it is the gap before the table's check.
        if any(not is_blank(cell) for row in table.grid.rows for cell in row[spare : spare + 2]):
            return columns
    if new and new not in columns:
        cells[table.header_row, spare], columns[new] = new, spare
    return columns
