"""What a web page needs to roll its tables. Dice travel as their exact odds, so it needs no notation."""

from collections.abc import Sequence
from typing import Any

from hrxl.dice.expression import Expression
from hrxl.dice.odds import TooMuchWork
from hrxl.dice.totals import odds_of
from hrxl.dice.wording import spell
from hrxl.functions.results.table_rolls import DEEPEST, MOST_ROLLS
from hrxl.handouts.audience import ASK_THE_GM, Audience
from hrxl.handouts.charts import die_name
from hrxl.tables.results import Again, InlineDice, Link, Part, only_order
from hrxl.tables.roll_column import plain_faces
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Row, Table
from hrxl.wording import printable

_MOST_TOTALS = 20_000  # wilder dice in a result stay as notation


def roll_data(tables: Sequence[Table], audience: Audience) -> dict[str, Any]:
    packer = _Packer(audience)
    packed = {printable(table.name): packer.table(table) for table in tables if isinstance(table, RollTable)}
    return {"tables": packed, "dice": packer.dice, "deepest": DEEPEST, "most": MOST_ROLLS}


class _Packer:
    """Turns roll tables into JSON's types. `dice` collects the odds of all the dice that they name."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.dice: dict[str, list[list[float]]] = {}

    def table(self, table: RollTable) -> dict[str, Any]:
        """Packs a table, with its rows in the printed order. A roll that no entry holds is a secret."""
        entries = [entry for entry in table.entries if self.audience.sees_row(entry.row)]
        places = {row: at for at, row in enumerate(dict.fromkeys(entry.row for entry in entries))}
        headings = [heading for heading in self.audience.headings(table) if heading != table.roll_heading]
        return {
            "die": die_name(table),
            "dice": self._dice(table.dice, limit=False),
            "top": table.entries[-1].high,
            "entries": [[entry.low, entry.high, places[entry.row]] for entry in entries],
            "headings": [printable(heading) for heading in headings],
            "results": [at for at, heading in enumerate(headings) if heading in table.result_columns],
            "rows": [self._row(row, headings) for row in places],
        }

    def _row(self, row: Row, headings: list[str]) -> list[Any]:
        """Packs a row. A cell merged with an earlier one is given as that one's place, to be said once."""
        firsts: dict[object, int] = {}
        cells: list[Any] = []
        for at, heading in enumerate(headings):
            first = firsts.setdefault(row.source(heading), at) if row.text(heading) else at
            cells.append(self._cell(row, heading) if first == at else first)
        return cells

    def _cell(self, row: Row, heading: str) -> list[Any]:
        if not self.audience.sees_cell(row, heading):
            return [ASK_THE_GM]
        text = row.text(heading)
        if order := only_order(text):
            return [{"again": order.times, "ignoring": order.ignoring, "only": True}]
        return [self._part(part) for part in self.audience.parts(printable(text))]

    def _part(self, part: Part) -> Any:
        if isinstance(part, Again):
            return {"text": part.text, "again": part.times, "ignoring": part.ignoring}
        if (
            isinstance(part, InlineDice)
            and not isinstance(part.dice, int)
            and (dice := self._dice(part.dice))
        ):
            return {"text": part.text, "dice": dice}
        inner = self.audience.target(part) if isinstance(part, Link) else None
        if isinstance(part, Link) and isinstance(inner, RollTable) and (times := self._dice(part.times)):
            return {
                "table": printable(inner.name),
                "column": printable(inner.heading(part.column)) if part.column else None,
                "times": times,
                "text": "" if isinstance(part.times, int) else times,
            }
        return part.text

    def _dice(self, dice: Expression, limit: bool = True) -> str | None:
        """The name under which the dice's odds are kept, or None if there are too many."""
        name = spell(dice)
        if name not in self.dice:
            try:
                runs = _runs(dice)
            except TooMuchWork:
                return None
            if limit and len(runs) > _MOST_TOTALS:
                return None
            self.dice[name] = runs
        return name


def _runs(dice: Expression) -> list[list[float]]:
    """Runs of equally likely totals, each as its lowest, its highest, and the chance of any of them."""
    if faces := plain_faces(dice):
        return [[faces[0], faces[-1], 1]]
    odds = odds_of(dice)
    runs: list[list[int]] = []
    for total, weight in sorted(odds.weights.items()):
        if runs and runs[-1][1:] == [total - 1, weight]:
            runs[-1][1] = total
        else:
            runs.append([total, total, weight])
    return [[low, high, (high - low + 1) * weight / odds.denominator] for low, high, weight in runs]
