"""Lists: a hidden sheet of the dropdowns that no one table holds.

An upgrade may leave the sheets that use it as they are, so a list keeps its column for good.
"""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.functions.name_functions import BETWEEN_NAMES
from hrxl.tables import catalog
from hrxl.workbook.build.formulas import call, filled_part, refused, table_cell, text
from hrxl.workbook.build.page import Page
from hrxl.workbook.build.table_sheet import is_current

_FIRST_TOPIC_COLUMN = 3
_VARIANTS = 30
_NAMES = 200  # of rules and tables together; each takes a formula

# Workings, below the first topic's list. Two calls give all the names, and plain formulas part them.
_RULES_CALL, _TABLES_CALL, _RULE_NAMES, _ALL_NAMES, _ROWS_ABOVE, _RULE_COUNT, _NAME_COUNT = (
    f"$C${row}" for row in range(_VARIANTS + 5, _VARIANTS + 12)
)

#: The sources of dropdowns. All three are parts of column B.
ROLLS = f"OFFSET(Lists!$B$1,1,0,Lists!{_ROWS_ABOVE}-1+Lists!{_NAME_COUNT},1)"
RULES = (  # with no rules, it is one blank cell below the list
    f"OFFSET(Lists!$B$1,Lists!{_ROWS_ABOVE}+IF(Lists!{_RULE_COUNT}=0,{_NAMES},0),0,"
    f"MAX(1,Lists!{_RULE_COUNT}),1)"
)
TABLES = (
    f"OFFSET(Lists!$B$1,Lists!{_ROWS_ABOVE}+Lists!{_RULE_COUNT},0,"
    f"MAX(1,Lists!{_NAME_COUNT}-Lists!{_RULE_COUNT}),1)"
)


def add_lists(workbook: Workbook, tables: Sequence[str], other_rolls: Sequence[str]) -> None:
    """Adds the sheet. `tables` are the bundled ones, which are all that it lists while no add-in runs."""
    page = Page(workbook, "Lists")
    page.sheet.sheet_state = "hidden"
    page.widths([190] * (_FIRST_TOPIC_COLUMN + len(_topics())))
    for column, words in (("A", ["Tables", *tables]), ("B", ["Things to roll", *other_rolls])):
        for row, word in enumerate(words, 1):
            page.put(f"{column}{row}", word)
    _add_names(page, len(other_rolls) + 1, len(tables))
    for topic, column in _topics().items():
        page.put(f"{column}1", topic)
        page.put(f"{column}2", catalog.FROM_PRESET)
        table = str(catalog.settings()[topic].choices_from)
        heading = catalog.bundled()[table].columns[0].heading
        for row in range(1, _VARIANTS + 1):
            page.formula(f"{column}{row + 2}", f'IFERROR({table_cell(table, row, heading)}&"","")')


def _add_names(page: Page, rows_above: int, bundled_tables: int) -> None:
    """Goes on down column B with the GM's rules, and then the tables, as the workbook now has them."""
    mark = text(BETWEEN_NAMES)

    def each_with_a_mark(names: str, otherwise: str) -> str:
        marked = f"SUBSTITUTE({names},{text(f' {BETWEEN_NAMES} ')},{mark})&{mark}"
        return f'IF(IFERROR({refused(names)},TRUE),{otherwise},IF({names}="","",{marked}))'

    def count(names: str) -> str:
        return f'MIN({_NAMES},LEN({names})-LEN(SUBSTITUTE({names},{mark},"")))'

    def place_of_mark(number: int) -> str:
        doubled = text(BETWEEN_NAMES * 2)
        return f"FIND({doubled},SUBSTITUTE({_ALL_NAMES},{mark},{doubled},{number}))"

    bundled = "&".join(f"$A${row + 2}&{mark}" for row in range(bundled_tables)) or '""'
    rule_names = each_with_a_mark(_RULES_CALL, '""')
    workings = {
        _RULES_CALL: ("Rules", call("ROLLNAMES", '"rules"')),
        _TABLES_CALL: ("Tables", call("ROLLNAMES", '"tables"')),
        _RULE_NAMES: ("Rules, or none", rule_names),
        _ALL_NAMES: ("All names", f"{_RULE_NAMES}&{each_with_a_mark(_TABLES_CALL, bundled)}"),
        _ROWS_ABOVE: ("Rows above the names", f"ROWS($B$1:$B${rows_above})"),
        _RULE_COUNT: ("How many rules", count(_RULE_NAMES)),
        _NAME_COUNT: ("How many names", count(_ALL_NAMES)),
    }
    for cell, (caption, formula) in workings.items():
        page.formula(cell.replace("$", ""), formula)
        page.put(cell.replace("$C$", "D"), caption)
    for number in range(1, _NAMES + 1):
        start = f"{place_of_mark(number - 1)}+1" if number > 1 else "1"
        name = f"MID(LEFT({_ALL_NAMES},{place_of_mark(number)}-1),{start},LEN({_ALL_NAMES}))"
        page.formula(f"B{rows_above + number}", f'IF({_NAME_COUNT}<{number},"",{name})')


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
