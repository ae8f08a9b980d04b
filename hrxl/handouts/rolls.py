"""What a web page needs to roll its tables, and which of them it can roll as a cell would."""

from collections.abc import Sequence
from typing import Any

from hrxl.functions.results.narration import SAID_WITH_A_VOWEL
from hrxl.functions.results.table_rolls import DEEPEST, MOST_ROLLS
from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import die_name, shown_headings
from hrxl.handouts.roll_cells import CellPacker, Needs, OddsStore, TableColumn, places_of
from hrxl.tables.layout import without_as_written
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Table
from hrxl.wording import printable


def roll_data(tables: Sequence[Table], audience: Audience) -> dict[str, Any]:
    """The tables that get a button, with all that they roll on, in JSON's types."""
    packer = _TablePacker(audience)
    reaches = {table: packer.reach(table) for table in tables if isinstance(table, RollTable)}
    rollable = {table: reach for table, reach in reaches.items() if packer.can_roll(reach)}
    needed = dict.fromkeys(table for reach in rollable.values() for table, _ in reach)
    return {
        "tables": {printable(table.name): packer.packed[table] for table in needed},
        "buttons": [printable(table.name) for table in rollable],
        "odds": packer.odds.runs,
        "deepest": DEEPEST,
        "most": MOST_ROLLS,
        "vowel": SAID_WITH_A_VOWEL.pattern,
    }


class _TablePacker:
    """Packs each table when a roll first comes to it, and keeps what each of its columns needs."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.odds = OddsStore()
        self.packed: dict[RollTable, dict[str, Any]] = {}
        self._needs: dict[TableColumn, Needs] = {}

    def reach(self, table: RollTable) -> list[TableColumn]:
        """The table's result columns, and every column that a roll on those can come to."""
        found = [(table, heading) for heading in table.result_columns]
        for column in found:  # it grows
            found += [each for each in self._needs_of(column).columns if each not in found]
        return found

    def can_roll(self, reach: Sequence[TableColumn]) -> bool:
        """Whether the page can do all that those columns ask, and will know each name that they show."""
        needs = [self._needs_of(column) for column in reach]
        set_names = {name for each in needs for name in each.sets}
        if any(each.is_beyond_the_page or not each.uses <= set_names for each in needs):
            return False
        # What a secret would have set, or added to a total, the page cannot know.
        return not (any(each.has_secret for each in needs) and any(each.uses_a_secret for each in needs))

    def _needs_of(self, column: TableColumn) -> Needs:
        table, _ = column
        if table not in self.packed:
            self.packed[table] = self._pack(table)
        return self._needs.get(column) or Needs(has_secret=True)

    def _pack(self, table: RollTable) -> dict[str, Any]:
        """Packs a table, with its rows in the printed order. A roll that no entry holds is a secret."""
        places, headings = places_of(table, self.audience), shown_headings(table, self.audience)
        packers = [CellPacker(self.audience, self.odds, table, heading) for heading in headings]
        rows = []
        for row in places:
            firsts: dict[object, int] = {}
            cells: list[Any] = []
            for at, (heading, packer) in enumerate(zip(headings, packers, strict=True)):
                first = firsts.setdefault(row.source(heading), at) if row.text(heading) else at
                cell = packer.cell(row)
                cells.append(cell if first == at else first)  # one merged with an earlier cell is said once
            rows.append(cells)
        dice = self.odds.of_dice(table.dice, is_a_tables_die=True)
        for heading, packer in zip(headings, packers, strict=True):
            packer.needs.has_secret |= len(places) < len(table.rows)
            self._needs[table, heading] = packer.needs
        return {
            "name": printable(table.name),
            "die": die_name(table),
            "dice": dice,
            "top": table.entries[-1].high,
            "entries": [[low, high, places[row]] for low, high, row in table.entries if row in places],
            "headings": [printable(without_as_written(heading)) for heading in headings],
            "results": [at for at, heading in enumerate(headings) if heading in table.result_columns],
            "rows": rows,
        }
