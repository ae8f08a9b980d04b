"""A rule under each of its variants, as the Compare sheet shows it: a table, and the figures for a chart."""

import math
from collections.abc import Sequence
from typing import Any

from hrxl.errors import MARK, Refusal
from hrxl.functions.arguments import Rows, as_given, text, whole
from hrxl.functions.declare import DECLARED, cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of, shortened
from hrxl.functions.odds_functions import compare
from hrxl.functions.table_functions import TOPIC
from hrxl.names import choose, key, matching
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

#: The columns after the table. Their first row holds the message, and their second the two variants' names.
CHART_COLUMNS = ("result", "one", "other")
ROWS_ABOVE_RESULTS = 2  # the variants' names, and their means
_LONGEST_RESULT, _LONGEST_CHART_LABEL = 44, 12  # characters that fit the sheet's column, and under a bar

Table = list[list[Any]]


@cell_function(
    text("rule", "A rule as the Compare sheet lists it, such as Critical hit.", optional=True),
    as_given(
        "inputs",
        'Rows of a caption and a value, such as "Damage dice" and 1d8. The rule takes those that it needs.',
        optional=True,
        takes_range=True,
    ),
    text("one", "A variant to chart. Left out: the one in force.", optional=True),
    text("other", "The variant to chart it against. Left out: the first with other odds.", optional=True),
    whole("variants", "How many variants there is room for. Left out: 10.", 1, 100, default=10),
    whole("results", "How many results there is room for. Left out: 80.", 1, 1000, default=80),
    topic=TOPIC,
    gives="table",
    example='"Critical hit",{"Damage dice","1d4"},,,3,4',
    is_slow=True,
)
def compare_table(
    rules: Rulebook,
    title: str | None,
    inputs: Cell | Rows,
    one: str | None,
    other: str | None,
    variants: int,
    results: int,
) -> Table:
    """Gives what COMPARE gives in a table of a fixed size, as the Compare sheet shows it.

    Results that do not fit are added up in the last row. Three more columns are for a chart: each result,
    and its chance under two of the variants. Above those is a message, which names the variant in force or
    says what to change.
    """
    height, width = ROWS_ABOVE_RESULTS + results, 1 + variants
    try:
        function, arguments = _call_for(title, inputs)
        table = _with_the_rest_added_up(compare(rules, function, *arguments), height)
        in_force = _variant_in_force(rules, function)
    except Refusal as refusal:
        return fixed_table([[*[None] * width, str(refusal)]], height, width + len(CHART_COLUMNS))
    message = f"In force: {in_force}"
    if len(table[0]) > width:
        message = f"{MARK} Only the first {variants} variants fit here; move yours up its table to see it."
    chart = [[message], *_chart(table, *_charted_columns(table, in_force, one, other))]
    shown = fixed_table([[_label(row[0]), *row[1:]] for row in table], height, width)
    beside = fixed_table(chart, height, len(CHART_COLUMNS))
    return [[*left, *right] for left, right in zip(shown, beside, strict=True)]


def _call_for(title: str | None, inputs: Cell | Rows) -> tuple[str, list[Cell]]:
    """Gives the function that has this title, and its arguments from among the inputs."""
    if not title:
        raise Refusal("Pick a rule")
    known = {each.title: (each.function, each.compare) for each in declared_inputs(DECLARED) if each.compare}
    function, takes = known[choose(title, known, "rule to compare called")]
    typed = {key(text_of(caption)): value for caption, value, *_ in lines_of(inputs, 2)}
    return function, [typed.get(key(each.caption)) for each in takes.inputs]


def _variant_in_force(rules: Rulebook, function: str) -> str:
    topic = str(DECLARED[function].variants)
    return rules.variant(topic).text(rules[topic].key[0])


def _with_the_rest_added_up(table: Table, height: int) -> Table:
    if len(table) <= height:
        return table
    _, *columns = zip(*table[height - 1 :], strict=True)
    rest = [None if None in chances else math.fsum(chances) for chances in columns]
    return [*table[: height - 1], ["All the rest", *rest]]


def _label(result: Any) -> Any:
    return shortened(result, _LONGEST_RESULT) if isinstance(result, str) else result


def _charted_columns(table: Table, in_force: str, one: str | None, other: str | None) -> tuple[int, int]:
    """Picks two columns. A name that this rule lacks counts as none: it is left over from another rule."""
    names = table[0][1:]

    def column_of(name: str | None) -> int | None:
        found = matching(name, names) if name else []
        return 1 + names.index(found[0]) if found else None

    first, second, current = column_of(one), column_of(other), column_of(in_force) or 1
    if first is None:
        first = _unlike(table, current) if second == current else current
    if second is None:
        second = _unlike(table, current) if first == current else current
    return first, second


def _unlike(table: Table, column: int) -> int:
    """Gives the first column with other odds than this one's; failing that, any other."""
    chances: Sequence[tuple[Any, ...]] = list(zip(*table[ROWS_ABOVE_RESULTS:], strict=True))
    others = [each for each in range(1, len(chances)) if each != column]
    differing = [each for each in others if chances[each] != chances[column] and None not in chances[each]]
    return (differing or others or [column])[0]


def _chart(table: Table, first: int, second: int) -> Table:
    bars = [
        [shortened(text_of(row[0]), _LONGEST_CHART_LABEL), row[first] or 0, row[second] or 0]
        for row in table[ROWS_ABOVE_RESULTS:]
    ]
    return [[None, table[0][first], table[0][second]], *bars]
