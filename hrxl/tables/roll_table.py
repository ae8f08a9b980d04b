"""A table that is rolled on, by a die or by weights."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hrxl.dice.expression import Expression
from hrxl.dice.totals import odds_of
from hrxl.errors import Problem, Refusal
from hrxl.names import key, match_key
from hrxl.tables.body import Body, Lead
from hrxl.tables.catalog import Column, TableSpec
from hrxl.tables.cells import is_blank, text_of
from hrxl.tables.coverage import ClaimedSpan
from hrxl.tables.grid import Grid
from hrxl.tables.layout import GM_ONLY, SPARES, Layout, is_as_written, is_notes, is_weight, named_columns
from hrxl.tables.roll_column import RollColumn, plain_faces
from hrxl.tables.spans import read_span
from hrxl.tables.table import Row, Table
from hrxl.tables.values import read_list
from hrxl.tables.weights import read_weight
from hrxl.wording import counted


class RollEntry(NamedTuple):
    """A run of rolls and its row. A row written as "1, 3" has two entries."""

    low: int
    high: int
    row: Row


class RollTable(Table):
    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        spec: TableSpec | None = None,
        older_than: Mapping[str, Table] | None = None,
    ) -> None:
        super().__init__(grid, layout, spec, older_than)
        self.roll_heading = next(
            (text for text, at in self.positions.items() if at == layout.roll_column), ""
        )
        self.weighted = is_weight(self.roll_heading)
        self.result_columns = self._find_result_columns()
        self.as_written = frozenset(filter(is_as_written, self.headings))  # nothing in these is rolled
        self._rolls = RollColumn(self, self.roll_heading)
        self.die, self.dice = self._rolls.die, self._rolls.dice

    @staticmethod
    def expected(table: Table) -> "RollTable":
        """The table as a roll table, or a refusal if it has no die."""
        if not isinstance(table, RollTable):
            raise Refusal(f"{table.name} has no die to roll; head a column like d8 or Weight, or use RULE")
        return table

    def _bundled_columns(self) -> Sequence[Column]:
        return named_columns(self.spec) if self.spec else ()

    def _lead(self, body: Body) -> Lead:
        return Lead.WEIGHTS if is_weight(body.headings.get(body.lead_column)) else Lead.ROLLS

    def _columns_of_anything(self) -> list[str]:
        return [heading for heading in super()._columns_of_anything() if heading != self.roll_heading]

    def shown(self, row: Row, heading: str) -> str:
        """A number in its format. A roll or weight is never rounded or added to, as exports are read back."""
        text, cell = super().shown(row, heading), row.cell(heading)
        if heading != self.roll_heading:
            return text
        if not self.weighted:
            return text if read_span(text) == read_span(cell) else text_of(cell)
        weight = read_weight(cell, row.is_percentage(heading))
        return f"{text_of(float(weight.as_seen))}%" if weight and weight.is_percentage else text_of(cell)

    def _find_result_columns(self) -> list[str]:
        """The columns that a roll gives, which leaves out notes and what is only for the GM."""
        if self.spec and self.spec.results:
            return list(self.spec.results)
        reserved = (key(GM_ONLY), key(SPARES))
        # The bundled columns come first in their own order, so that moving one does not move labelled dice.
        others = [
            each
            for each in dict.fromkeys([*self.columns, *self.headings])
            if key(each) not in reserved and match_key(each) != match_key(self.roll_heading)
        ]
        # A heading over nothing is a remark beside the table.
        used = [heading for heading in others if heading in self.columns or not self._is_empty(heading)]
        return [heading for heading in used if not is_notes(heading)] or used or others[:1]

    def _is_empty(self, heading: str) -> bool:
        return all(is_blank(row.cell(heading)) for row in self.rows)

    @property
    def headings_from_roll(self) -> list[str]:
        """The headings with the roll's first, as a table is written out."""
        return sorted(self.headings, key=lambda heading: heading != self.roll_heading)

    def usable_dice(self) -> Expression:
        """The table's dice, or a refusal if a problem leaves every roll in doubt."""
        if self._rolls.fatal:
            raise Refusal(self._rolls.fatal)
        return self.dice

    @cached_property
    def entries(self) -> list[RollEntry]:
        """The rolls that can happen, from lowest to highest."""
        coverage = self._rolls.coverage
        spans = ((coverage.within(span), row) for span, row in coverage.claims)
        return [RollEntry(int(span.low), int(span.high), row) for span, row in spans if span]

    @cached_property
    def claims(self) -> Sequence[ClaimedSpan]:
        """Like `entries`, but with the totals past the die's ends, which only a modifier reaches."""
        coverage, extent = self._rolls.coverage, self._rolls.extent
        return [
            ClaimedSpan((all(map(extent.holds, span)) and coverage.within(span)) or span, row)
            for span, row in coverage.claims
        ]

    def chance(self, entry: RollEntry) -> Fraction:
        if faces := plain_faces(self.dice):
            return Fraction(entry.high - entry.low + 1, len(faces))
        odds = odds_of(self.dice)
        weight = sum(weight for total, weight in odds.weights.items() if entry.low <= total <= entry.high)
        return Fraction(weight, odds.denominator)

    def row_for(self, total: int, clamp: bool = True) -> Row:
        """The row for a total. Past either end of the table, it is the end row."""
        self.usable_dice()
        coverage = self._rolls.coverage
        row = coverage.row_for(total)
        if row is None and clamp:
            ends = [*self._rolls.extent, *(coverage.extent or ())]
            row = coverage.row_for(min(max(total, min(ends)), max(ends)))
        if row is None:
            raise Refusal(f"{self.die} cannot come to {total}; give a total that {self.name} has")
        return row

    @cached_property
    def _spares_heading(self) -> str | None:
        return next((each for each in (*self.columns, *self.headings) if key(each) == key(SPARES)), None)

    def spared(self, row: Row) -> tuple[str, ...]:
        """The kinds of weapon for which this row of a fumble table has no effect."""
        spares = row[self._spares_heading] if self._spares_heading else None
        if isinstance(spares, str):
            return read_list(spares)
        return spares if isinstance(spares, tuple) else ()

    def no_result(self, row: Row, heading: str) -> Problem:
        which = "this row" if self.weighted else f"the row for {row.text(self.roll_heading) or 'this roll'}"
        return row.problem(heading, f"{which} has no result; type one")

    def _find_problems(self) -> Iterator[Problem]:
        yield from self._rolls.problems()
        yield from super()._find_problems()
        empty = [] if self.spec else self.rows  # a bundled table's schema says which cells are needed
        for heading in self.result_columns:
            empty = [row for row in empty if is_blank(row.cell(heading))]
        yield from (self.no_result(row, next(iter(self.result_columns), "")) for row in empty)

    def _find_notes(self) -> Iterator[Problem]:
        yield from super()._find_notes()
        yield from self._rolls.notes()

    def covers(self) -> str:
        return f"{self.die}, {self._rolls.extent} in {counted(len(self.rows), 'row')}"
