"""The monsters that a game starts with, and swapping them when the game changes."""

import csv
from contextlib import suppress
from functools import cache
from itertools import chain, count

from hrxl.errors import Refusal
from hrxl.live.game_rows import Entries
from hrxl.names import match_key, matching
from hrxl.resources import TABLES
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.cells import Cell, text_of, whole_number_of
from hrxl.tables.rulebook import Rulebook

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


def swap_starting_monsters(before: Rulebook, after: Rulebook, entries: Entries) -> None:
    """Adds the cells that put a new game's monsters in place of the old one's. Edited rows stay."""
    old, new = starting_monsters(before), starting_monsters(after)
    table = before.find_table(MONSTERS)
    if old == new or table is None or table.spec is None or before.is_stand_in(table):
        return
    unedited = [{heading: text_of(cell) for heading, cell in monster.items()} for monster in old]
    freed = [
        row
        for row in table.rows
        if {heading: row.text(heading) for heading in table.headings if row.is_typed(heading)} in unedited
    ]
    for row in freed:
        entries[table.name] |= {row.source(each): None for each in table.headings if row.is_typed(each)}
    kept = {match_key(row.text("Name")) for row in table.rows if row not in freed}
    rows = chain((row.number for row in freed), count(table.next_row))
    for monster in (each for each in new if match_key(str(each["Name"])) not in kept):
        number = next(rows)
        entries[table.name] |= {
            (number, at): monster[heading] for heading, at in table.positions.items() if heading in monster
        }
