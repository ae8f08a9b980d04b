"""Roll tables as a web page's script takes them, and which it can roll as a cell would."""

from collections.abc import Callable, Iterable
from typing import Any

from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import die_name, shown_headings
from hrxl.handouts.rolling.cells import Needs, OddsStore, TableColumn, TextPacker, places_of
from hrxl.names import key
from hrxl.tables.layout import GM_ONLY, SPARES, without_as_written
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Row
from hrxl.wording import printable, series


class TablePacker:
    """Packs each table when a roll first comes to it, and keeps what each of its columns needs."""

    def __init__(self, audience: Audience, is_left_out: Callable[[RollTable], bool]) -> None:
        self._is_left_out = is_left_out  # such a table is not in the page's data either
        self.audience = audience
        self.odds = OddsStore()
        self.needed: dict[str, dict[str, Any]] = {}  # by name
        self._packed: dict[RollTable, dict[str, Any]] = {}
        self._needs: dict[TableColumn, Needs] = {}

    def take(self, first: Needs, taken_names: Iterable[str] = ()) -> bool:
        """Whether the page can do all that a roll comes to. If so, its tables are among those `needed`.

        It cannot if it would show a name that it never sets, or one of the `taken_names`.
        """
        columns = list(first.columns)
        for column in columns:  # it grows
            columns += [each for each in self._needs_of(column).columns if each not in columns]
        needs = [first, *map(self._needs_of, columns)]
        set_names = {name for each in needs for name in each.sets}
        if any(each.is_beyond_the_page or not each.uses <= set_names for each in needs):
            return False
        if not set_names.union(*(each.mentions for each in needs)).isdisjoint(taken_names):
            return False
        # What a secret would have set, or added to a total, the page cannot know.
        if any(each.has_secret for each in needs) and any(each.uses_a_secret for each in needs):
            return False
        self.needed |= {printable(table.name): self._packed[table] for table, _ in columns}
        return True

    def _needs_of(self, column: TableColumn) -> Needs:
        table, _ = column
        if self._is_left_out(table):
            return Needs(is_beyond_the_page=True)
        if table not in self._packed:
            self._packed[table] = self._pack(table)
        return self._needs.get(column) or Needs(has_secret=True)

    def _pack(self, table: RollTable) -> dict[str, Any]:
        """Packs a table, with its rows in the printed order. A roll that no entry holds is a secret."""
        places, headings = places_of(table, self.audience), shown_headings(table, self.audience)
        packers = [TextPacker(self.audience, self.odds, table) for _ in headings]
        rows = []
        for row in places:
            firsts: dict[object, int] = {}
            cells: list[Any] = []
            for at, (heading, packer) in enumerate(zip(headings, packers, strict=True)):
                first = firsts.setdefault(row.source(heading), at) if row.text(heading) else at
                cell = packer.cell(row, heading)
                cells.append(cell if first == at else first)  # one merged with an earlier cell is said once
            rows.append(cells)
        others = [each for each in headings if each not in table.result_columns and each != GM_ONLY]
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
            "asides": {place: lines for row, place in places.items() if (lines := self._asides(row, others))},
        }

    def _asides(self, row: Row, headings: Iterable[str]) -> list[str]:
        """What a row says beside its result, a line to a column."""
        texts = {heading: self.audience.text(row, heading) for heading in headings if row.text(heading)}
        return [
            f"No effect on a weapon that is {series(map(str.strip, text.split(',')), 'or')}."
            if key(heading) == key(SPARES)
            else f"{printable(without_as_written(heading))}: {text}"
            for heading, text in texts.items()
        ]
