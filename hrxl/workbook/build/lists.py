"""Lists: a hidden sheet of the dropdowns that no one table holds.

An upgrade may leave the sheets that use it as they are, so a list keeps its column for good.
"""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.functions.name_functions import BETWEEN_NAMES
from hrxl.rules.characters.classes import BY_EDITION
from hrxl.tables import catalog
from hrxl.workbook.build.formulas import (
    TABLE_ROWS,
    call,
    filled_part,
    refused,
    row_names,
    setting_in_force,
    table_cell,
    table_row,
    text,
)
from hrxl.workbook.build.page import Page
from hrxl.workbook.build.table_sheet import is_current

_FIRST_TOPIC_COLUMN = 3
_VARIANTS = 30
_NAMES = 200  # of the GM's rules, tables and dice together; each takes a formula

# Workings, below the first topic's list. Two calls give all the names, and plain formulas part them.
_WORKINGS = [f"$C${row}" for row in range(_VARIANTS + 5, _VARIANTS + 16)]
_RULES_CALL, _TABLES_CALL, _RULE_NAMES, _TABLE_NAMES, _ALL_NAMES = _WORKINGS[:5]
_ROWS_ABOVE, _RULE_COUNT, _TABLE_COUNT, _NAME_COUNT = _WORKINGS[5:9]
_EDITION, _CLASS_COUNT = _WORKINGS[9:]


def _part_of_rolls(rows_above: str, count: str) -> str:
    """A dropdown's source: some cells of column B, or with a count of 0 the blank one below them all."""
    skipped = f"IF(Lists!{count}=0,Lists!{_ROWS_ABOVE}+{_NAMES},{rows_above})"
    return f"OFFSET(Lists!$B$1,{skipped},0,MAX(1,Lists!{count}),1)"


ROLLS = f"OFFSET(Lists!$B$1,1,0,Lists!{_ROWS_ABOVE}-1+Lists!{_NAME_COUNT},1)"
RULES = _part_of_rolls(f"Lists!{_ROWS_ABOVE}", _RULE_COUNT)
TABLES = _part_of_rolls(f"Lists!{_ROWS_ABOVE}+Lists!{_RULE_COUNT}", _TABLE_COUNT)
_BY_EDITION = f"'{BY_EDITION}'!$A$1:$A${TABLE_ROWS}"
#: The edition's classes if it lists them all, and otherwise those of Classes.
CLASSES = (
    f"IF(Lists!{_CLASS_COUNT}=0,{row_names('Classes')},"
    f"OFFSET({_BY_EDITION},MATCH(Lists!{_EDITION},{_BY_EDITION},0)-1,1,Lists!{_CLASS_COUNT},1))"
)


def has_rule(name: str) -> str:
    """A formula for whether the campaign has a rule of that name, which makes no call."""
    names = f"{text(BETWEEN_NAMES)}&Lists!{_RULE_NAMES}"
    return f"ISNUMBER(SEARCH({text(BETWEEN_NAMES + name + BETWEEN_NAMES)},{names}))"


def add_lists(workbook: Workbook, rules: Sequence[str], tables: Sequence[str], dice: Sequence[str]) -> None:
    """Adds the sheet. `rules` and `tables` are the bundled ones, which are all there is with no add-in."""
    page = Page(workbook, "Lists")
    page.sheet.sheet_state = "hidden"
    page.widths([190] * (_FIRST_TOPIC_COLUMN + len(_topics())))
    for column, words in (("A", ["Tables", *tables]), ("B", ["Things to roll", *rules])):
        for row, word in enumerate(words, 1):
            page.put(f"{column}{row}", word)
    _add_names(page, len(rules) + 1, len(tables), dice)
    _add_classes(page)
    for topic, column in _topics().items():
        page.put(f"{column}1", topic)
        page.put(f"{column}2", catalog.FROM_PRESET)
        table = str(catalog.settings()[topic].choices_from)
        heading = catalog.bundled()[table].columns[0].heading
        first, last = (table_cell(table, row, heading) for row in (1, _VARIANTS))
        page.array(f"{column}3:{column}{_VARIANTS + 2}", f'{first}:{last}&""')


def _add_names(page: Page, rows_above: int, bundled_tables: int, dice: Sequence[str]) -> None:
    """Goes on down column B with the GM's rules and the tables, as the workbook now has them, and dice."""
    mark = text(BETWEEN_NAMES)

    def each_with_a_mark(names: str, otherwise: str) -> str:
        marked = f"SUBSTITUTE({names},{text(f' {BETWEEN_NAMES} ')},{mark})&{mark}"
        return f'IF(IFERROR({refused(names)},TRUE),{otherwise},IF({names}="","",{marked}))'

    def count(names: str) -> str:
        return f'LEN({names})-LEN(SUBSTITUTE({names},{mark},""))'

    def place_of_mark(number: int) -> str:
        doubled = text(BETWEEN_NAMES * 2)
        return f"FIND({doubled},SUBSTITUTE({_ALL_NAMES},{mark},{doubled},{number}))"

    bundled = "&".join(f"$A${row + 2}&{mark}" for row in range(bundled_tables)) or '""'
    rule_names = each_with_a_mark(_RULES_CALL, '""')
    dice_names = text("".join(each + BETWEEN_NAMES for each in dice))
    workings = {
        _RULES_CALL: ("Rules", call("ROLLNAMES", '"rules"')),
        _TABLES_CALL: ("Tables", call("ROLLNAMES", '"tables"')),
        _RULE_NAMES: ("Rules, or none", rule_names),
        _TABLE_NAMES: ("Tables, or the bundled ones", each_with_a_mark(_TABLES_CALL, bundled)),
        _ALL_NAMES: ("All names", f"{_RULE_NAMES}&{_TABLE_NAMES}&{dice_names}"),
        _ROWS_ABOVE: ("Rows above the names", f"ROWS($B$1:$B${rows_above})"),
        _RULE_COUNT: ("How many rules", f"MIN({_NAMES},{count(_RULE_NAMES)})"),
        _TABLE_COUNT: ("How many tables", f"MIN({_NAMES}-{_RULE_COUNT},{count(_TABLE_NAMES)})"),
        _NAME_COUNT: ("How many names", f"MIN({_NAMES},{count(_ALL_NAMES)})"),
    }
    _add_workings(page, workings)
    for number in range(1, _NAMES + 1):
        start = f"{place_of_mark(number - 1)}+1" if number > 1 else "1"
        name = f"MID(LEFT({_ALL_NAMES},{place_of_mark(number)}-1),{start},LEN({_ALL_NAMES}))"
        page.formula(f"B{rows_above + number}", f'IF({_NAME_COUNT}<{number},"",{name})')


def _add_classes(page: Page) -> None:
    lists_all = table_cell("Editions", table_row("Editions", "Edition", _EDITION), "Lists every class")
    count = f'IFERROR(IF({lists_all}="yes",SUMPRODUCT(--({_BY_EDITION}={_EDITION})),0),0)'
    edition = f'IFERROR({setting_in_force("Edition")},"")'
    _add_workings(page, {_EDITION: ("Edition", edition), _CLASS_COUNT: ("How many classes", count)})


def _add_workings(page: Page, workings: dict[str, tuple[str, str]]) -> None:
    for cell, (caption, formula) in workings.items():
        page.formula(cell.replace("$", ""), formula)
        page.put(cell.replace("$C$", "D"), caption)


def topic_choices() -> dict[str, str]:
    """Each topic's dropdown on Settings: "from preset", then its table's rows, the GM's own included."""
    return {
        topic: filled_part(f"Lists!${column}$2:${column}${_VARIANTS + 2}")
        for topic, column in _topics().items()
    }


def _topics() -> dict[str, str]:
    topics = [
        column
        for column in catalog.bundled()[catalog.PRESETS].columns
        if column.choices_from and column.type == "text"
    ]
    oldest_first = sorted(filter(is_current, topics), key=lambda column: column.since)
    return {
        column.heading: get_column_letter(number)
        for number, column in enumerate(oldest_first, _FIRST_TOPIC_COLUMN)
    }
