"""Dice and tables: the functions that work on any of them."""

from hrxl.dice.expression import Bracketed, Expression
from hrxl.dice.notation import looks_like_dice, parse
from hrxl.dice.operations import Value
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Parameter, Rows, as_given, text, whole
from hrxl.functions.checks import problems_of
from hrxl.functions.declare import cell_function
from hrxl.functions.my_rules.finding import find_rule
from hrxl.functions.outside_names import require_known
from hrxl.functions.results.filling import outermost, result_of, roll_for
from hrxl.functions.results.references import Reference, TableReference, read_reference, with_modifier
from hrxl.functions.results.table_rolls import MOST_ROLLS, TableRoller
from hrxl.tables.cells import Cell, text_of, whole_number_of
from hrxl.tables.grid import Grid
from hrxl.tables.read import by_names, read_table
from hrxl.tables.results import split_column
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import resolve_from_preset
from hrxl.tables.spans import read_span
from hrxl.tables.table import Table

TOPIC = "Dice and tables"
TABLE = as_given(
    "table", "A table's name, or a range that holds one with its headings.", takes_range=True, kind="table"
)


def _table_in(rules: Rulebook, table: Cell | Rows) -> tuple[Table, str | None, int]:
    """The table that an argument names or holds, the column that it picks, and its modifier."""
    if isinstance(table, list):
        return _table_of_range(table), None, 0
    name, column = split_column(text_of(table))
    modified = None if rules.find_table(name) else with_modifier(rules, text_of(table))
    if modified and isinstance(modified.modifier, int):
        return modified.table, modified.column, modified.modifier
    return rules.table(name), column, 0


def _table_of_range(table: Rows) -> Table:
    found = read_table(Grid("Range", table), named=True)
    if not isinstance(found, RollTable) and table and len(table[0]) > 1 and read_span(table[0][0]):
        headings: list[Cell] = ["Roll", *(f"Result {number}" for number in range(1, len(table[0])))]
        found = read_table(Grid("Range", [headings, *table]), named=True)
    if found is None:
        raise Refusal("That range holds no table; start it with two headings, like d8 and Result")
    return found


def _reference_in(rules: Rulebook, table: Cell | Rows) -> Reference:
    """What an argument names or holds, to be rolled."""
    if isinstance(table, list):
        return TableReference(RollTable.expected(_table_of_range(table)))
    return read_reference(rules, text_of(table))


def dice_in(rules: Rulebook, text: str) -> Expression:
    """The roll that an argument gives: dice, or the name of a GM's rule."""
    try:
        dice = parse(text)
    except Refusal:
        if looks_like_dice(text) or not find_rule(rules, text):
            raise
        return Bracketed(text.strip())
    require_known(rules, dice)
    return dice


@cell_function(
    Parameter(
        "dice",
        "Dice such as 2d6+1, d%, 4d6kh3, d20+5 adv or 6d6cs>=5.",
        text_of,
        takes_dice=True,
        zero_counts=True,
    ),
    topic=TOPIC,
    gives="number",
    example='"4d6kh3","example"',
)
def roll(rules: Rulebook, dice: DiceSource, notation: str) -> int:
    """Rolls dice and gives the total."""
    return dice.total(dice_in(rules, notation), "")


@cell_function(
    TABLE, topic=TOPIC, gives="words", example='"Starting spells[Offensive]","example"', typed_totals=True
)
def roll_table(rules: Rulebook, dice: DiceSource, table: Cell | Rows) -> Value:
    """Rolls on a table and gives the result.

    "Name[Column]" picks a column; otherwise the result columns are joined. "Name+2" adds a modifier; past
    either end a roll takes the end row. A number given as the roll is the total before the modifier.
    """
    return result_of(_reference_in(rules, table), dice)


@cell_function(
    TABLE,
    whole("count", "How many results.", 1, MOST_ROLLS),
    topic=TOPIC,
    gives="column",
    example='"Starting spells[Offensive]",3,"example"',
)
def draw(rules: Rulebook, dice: DiceSource, table: Cell | Rows, count: int) -> list[Value]:
    """Draws several results from a table, none repeated.

    With real dice, roll again whenever a result comes up twice.
    """
    wanted = _reference_in(rules, table)
    if not isinstance(wanted, TableReference):
        raise Refusal(f"{wanted.rule.name} is a rule, which has no rows to draw; give DRAW a table")
    return TableRoller(dice).different(roll_for(wanted, outermost(dice)), count)


@cell_function(
    TABLE,
    as_given(
        "row",
        'The row\'s name or number. Where two columns name it, give both: "wizard 3".',
        zero_counts=True,
    ),
    text("column", "The column's heading. Left out: the first after the row's name.", optional=True),
    topic=TOPIC,
    gives="value",
    example='"Troops","Knights","Rank"',
)
def rule(
    rules: Rulebook, table: Cell | Rows, name: Cell, column: str | None
) -> bool | int | float | str | None:
    """Looks up one value in a table."""
    found, picked, modifier = _table_in(rules, table)
    heading = column or picked
    if isinstance(found, RollTable) and not found.weighted and (number := whole_number_of(name)) is not None:
        heading = _column_asked(found, heading, (found.roll_heading,))
        row = found.row_for(number + modifier, clamp=modifier != 0)
    else:
        lookup = by_names(found)
        heading = _column_asked(found, heading, lookup.key)
        row = lookup.find_holding(heading, *lookup.split_key(text_of(name)))
    row, heading = resolve_from_preset(rules, row, heading)
    return row.with_format(heading, row.table.plain_value(row, heading))


def _column_asked(table: Table, name: str | None, naming: tuple[str, ...]) -> str:
    """The heading that was typed, or else the first that does not name the rows."""
    if name:
        return table.heading(name)
    others = [heading for heading in table.headings if heading not in naming]
    return next(iter(others or table.headings), "")


@cell_function(TABLE, topic=TOPIC, gives="words", example='"Melee fumbles"')
def check_table(rules: Rulebook, table: Cell | Rows) -> str:
    """Says OK and what a table covers, or gives its first problem."""
    found, column, _ = _table_in(rules, table)
    if column:
        found.heading(column)
    if problems := problems_of(rules, found):
        raise Refusal(f"{problems[0]} (and {len(problems) - 1} more)" if problems[1:] else problems[0])
    return f"OK: {found.covers()}"
