"""Rolling on a table, and on all that its result calls for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import NoReturn, TypeVar

from hrxl.dice.evaluation import Held, RolledRow, Scope, value_of
from hrxl.dice.expression import MOST_SIDES, Expression, die, plus
from hrxl.dice.operations import Value
from hrxl.dice.rollers import RealDiceRefusal, TooFewDice
from hrxl.dice.source import DiceSource
from hrxl.dice.totals import odds_of
from hrxl.errors import Refusal
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.endless import endless_problem
from hrxl.functions.results.names import Names
from hrxl.functions.results.narration import joined, number_held, say, value_of_result
from hrxl.names import quoted
from hrxl.tables.cells import ShownNumber, is_blank
from hrxl.tables.results import Again, only_order
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Row
from hrxl.wording import counted

DEEPEST = 50  # tables within tables
MOST_ROLLS = 10_000
TOO_MANY = f"This takes more than {MOST_ROLLS:,} table rolls; let fewer rows call for more rolls"
_LONGEST_QUOTE = 120  # characters of a row, in a refusal

Result = str | int | float
Outcome = TypeVar("Outcome")


class TooManyRolls(Refusal):
    """A limit on table rolls was passed, which is no one cell's fault."""


@dataclass(frozen=True)
class Roll:
    """What to roll: a table, the columns to read, a fixed modifier, and any dice in place of its own."""

    table: RollTable
    columns: tuple[str, ...]
    modifier: Expression = 0
    dice: Expression | None = None

    @classmethod
    def on(
        cls,
        table: RollTable,
        column: str | None = None,
        modifier: Expression = 0,
        dice: Expression | None = None,
    ) -> "Roll":
        return cls(table, (table.heading(column),) if column else tuple(table.result_columns), modifier, dice)

    def values(self, row: Row) -> dict[str, Result]:
        """The row's results that are not blank, by column."""
        cells = {heading: self.table.plain_value(row, heading) for heading in self.columns}
        values = {heading: value for heading, value in cells.items() if value is not None}
        if len(values) > 1 and self.table.grid.merged:
            values = {heading: values[heading] for heading in row.said_once(values)}
        if len(values) > 1 and self.table.grid.formats:  # a format such as ;;; shows nothing
            values = {heading: value for heading, value in values.items() if row.text(heading)} or values
        if not values:
            raise Refusal(self.table.no_result(row, self.columns[0] if self.columns else ""))
        return values

    def orders(self, row: Row) -> list[Again | None]:
        """For each of the row's results, the "roll again" that is all of it, or else None."""
        as_written = self.table.as_written
        return [
            None if heading in as_written else only_order(str(value))
            for heading, value in self.values(row).items()
        ]

    def is_reroll(self, row: Row) -> bool:
        return all(order and order.times == 1 for order in self.orders(row))

    def chances(self) -> dict[Row, Fraction]:
        """The chance of each row that it can land on, from the lowest."""
        table, chances = self.table, defaultdict[Row, Fraction](Fraction)
        if self.modifier == 0 and self.dice is None:
            for entry in table.entries:
                chances[entry.row] += table.chance(entry)
        else:
            odds = odds_of(plus(table.usable_dice() if self.dice is None else self.dice, self.modifier))
            for total in sorted(odds.weights):
                chances[table.row_for(total)] += odds.chance(total)
        return dict(chances)


class TableRoller:
    """Rolls on tables with a call's dice. `own` are the names of the rule that is doing so, if one is."""

    def __init__(self, dice: DiceSource, own: MutableMapping[str, Held] | None = None) -> None:
        self._dice = dice
        self._state: CallState = dice.context
        self._names = Names({} if own is None else own, self._state.names, in_table=True)

    def result(self, roll: Roll, ignoring_orders: bool = False) -> Value:
        """Rolls on the table, and on all that the row calls for."""
        return self.words(roll, self.row(roll, ignoring_orders))

    def row(self, roll: Roll, ignoring_orders: bool = False) -> Row:
        """Rolls until the row is not just "roll again"."""
        table = roll.table
        own_dice = table.usable_dice()
        dice = own_dice if roll.dice is None else roll.dice
        passed_over: Row | None = None

        def roll_once(_: Row | None) -> Row | None:
            nonlocal passed_over
            self._count_roll(table)
            row = self._dice.on_table(dice, table.name, table.row_for, roll.modifier)
            if roll.is_reroll(row) or (ignoring_orders and any(roll.orders(row))):
                self._dice.note("roll again")
                passed_over = row
                return None
            return row

        try:
            row = self._dice.repeat(None, roll_once, until=lambda row: row is not None)
        except TooFewDice as refusal:
            raise _quoting(refusal, roll, passed_over) if passed_over else refusal from None
        assert row is not None
        return row

    def words(self, roll: Roll, row: Row) -> Value:
        """The row's results, joined, with their dice and tables rolled."""
        if order := self._order_of_all(roll, row):
            return self._again(roll, row, order)
        results = [self._cell(roll, row, heading, value, say) for heading, value in roll.values(row).items()]
        return results[0] if len(results) == 1 else joined(results, "; ")

    def held(self, roll: Roll) -> RolledRow:
        """Rolls for a name or a calculation. A cell that is only dice gives their total."""
        row = self.row(roll)
        if order := self._order_of_all(roll, row):
            return RolledRow(self._again(roll, row, order), row)
        cells = [
            (heading, self._value(roll, row, heading, value)) for heading, value in roll.values(row).items()
        ]
        values = [value for _, value in cells]
        return RolledRow(values[0] if len(values) == 1 else joined(values, "; "), row, tuple(cells))

    def with_cell(self, rolled: RolledRow, column: str) -> tuple[Value, RolledRow]:
        """Another column of a row that has been rolled, and the row with that cell read."""
        row = rolled.row
        assert isinstance(row, Row) and isinstance(row.table, RollTable)
        heading = row.table.heading(column)
        if (value := dict(rolled.cells).get(heading)) is not None:
            return value, rolled
        cell = row.table.plain_value(row, heading)
        value = "" if cell is None else self._value(Roll(row.table, (heading,)), row, heading, cell)
        return value, rolled._replace(cells=(*rolled.cells, (heading, value)))

    def different(self, roll: Roll, count: int) -> list[Value]:
        """Several results, none repeated. With real dice, a repeated one is rolled again."""
        roll.table.usable_dice()

        def result_of(row: Row) -> tuple[Result, ...]:
            values = roll.values(row)
            return (*values.values(), *map(row.text, values))  # 25 gp is not 25 sp

        rows: dict[tuple[Result, ...], Row] = {}
        chances: dict[tuple[Result, ...], Fraction] = defaultdict(Fraction)
        for row, chance in roll.chances().items():
            if not all(is_blank(row.cell(heading)) for heading in roll.columns) and not roll.is_reroll(row):
                rows[result_of(row)] = row
                chances[result_of(row)] += chance
        if count > len(rows):
            raise Refusal(f"{roll.table.name} has only {counted(len(rows), 'different result')}; draw fewer")
        shares = {result: max(1, int(chance * MOST_SIDES)) for result, chance in chances.items()}
        drawn: list[Value] = []
        while len(drawn) < count:
            rolls_before = self._state.table_rolls
            result = result_of(self.row(roll))
            if not self._state.table_depth:  # DRAW's own count has a limit already
                self._state.table_rolls = rolls_before
            # One roll among those left, however rare they are.
            if result not in shares and not self._dice.typed:
                tops = list(accumulate(shares.values()))
                result = list(shares)[bisect_left(tops, self._dice.total(die(tops[-1]), "among those left"))]
            if shares.pop(result, None):
                drawn.append(self.words(roll, rows[result]))
        return drawn

    def nested(self, table: RollTable, rolling: Callable[[], Outcome]) -> Outcome:
        """Carries out a roll on the table that another result has called for."""
        self._state.table_depth += 1
        try:
            if self._state.table_depth > DEEPEST:
                self._refuse_as_too_long(table)
            return rolling()
        finally:
            self._state.table_depth -= 1

    def _order_of_all(self, roll: Roll, row: Row) -> Again | None:
        orders = set(roll.orders(row))
        return orders.pop() if len(orders) == 1 and self._dice.rolls else None

    def _value(self, roll: Roll, row: Row, heading: str, value: Result) -> Value:
        if isinstance(value, float | int) and row.is_percentage(heading):
            return ShownNumber.of(number_held(row, heading, value), lambda: row.text(heading))
        return value_of(self._cell(roll, row, heading, value, value_of_result), self._dice)

    def _cell(
        self, roll: Roll, row: Row, heading: str, value: Result, work_out: Callable[..., Outcome]
    ) -> Outcome | Value:
        if not isinstance(value, str):
            return row.with_format(heading, value)
        if heading in roll.table.as_written:
            return value

        def again(order: Again) -> str:
            return self._again(replace(roll, columns=(heading,)), row, order)

        order = only_order(value)
        if order and (self._dice.rolls or order.times == 1):
            return again(order)
        # The dice of results have a purpose of their own: rewording a row must not move the next roll.
        try:
            return work_out(value, Scope(self._dice, f"{roll.table.name} result", self._names), again)
        except TooFewDice as refusal:
            raise _quoting(refusal, replace(roll, columns=(heading,)), row) from None
        except Refusal as refusal:
            raise row.blamed_for(refusal, heading) from None

    def _again(self, roll: Roll, row: Row, order: Again) -> str:
        once = partial(self.nested, roll.table, partial(self.result, roll, order.ignoring))
        try:
            return joined([once() for _ in range(order.times)], "; ")
        except TooFewDice as refusal:
            raise _quoting(refusal, roll, row) from None

    def _count_roll(self, table: RollTable) -> None:
        if self._dice.rolls:  # exact odds come this way once for each outcome, and have a budget of their own
            self._state.table_rolls += 1
            if self._state.table_rolls > MOST_ROLLS:
                self._refuse_as_too_long(table)

    def _refuse_as_too_long(self, table: RollTable) -> NoReturn:
        if endless := endless_problem(self._state.rules, table):
            raise Refusal(endless)
        if self._state.table_depth > DEEPEST:
            raise TooManyRolls(
                f"{table.name} is nested more than {DEEPEST} deep; let more of the rows end the roll"
            )
        raise TooManyRolls(TOO_MANY)


def _quoting(refusal: TooFewDice, roll: Roll, row: Row) -> RealDiceRefusal:
    """The refusal with the row that asks for more dice. It is no `TooFewDice`, so outer rows add nothing."""
    words = "; ".join(dict.fromkeys(map(str, roll.values(row).values())))
    return RealDiceRefusal(f"{refusal.reason}, as {roll.table.name} says {quoted(words, _LONGEST_QUOTE)}")
