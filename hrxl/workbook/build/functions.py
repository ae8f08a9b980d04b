"""Functions: every function with a live example, which makes it the self-test too."""

from itertools import groupby

from openpyxl import Workbook

from hrxl.functions.odds_functions import BEFORE_RESULT
from hrxl.registry import FUNCTIONS, Function
from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import explain, refused, text
from hrxl.workbook.build.page import Entry, Page
from hrxl.workbook.build.start import STATUS, WORKING

WORKS, FAILS, UNTESTED = "✓", "✗", "–"
_WIDTHS = (28, 240, 320, 312, 360, 0)
_FIRST_ROW = 4
_SHOWN_OF_AN_ARRAY = 110  # characters, which fit two lines
# The room left for an answer, by its kind or its function: it is not known until the sheet is computed.
_ANSWER_LINES = {"table": 2, "row": 2, "column": 2, "words": 2, "FUMBLE": 4}
_KIND_TESTS = {"number": "ISNUMBER", "words": "ISTEXT"}
_SMALL = style.PLAIN.but(size=9, wrap=True, border=style.MIST)


def add_functions(workbook: Workbook) -> None:
    page = Page(workbook, "Functions")
    page.widths(_WIDTHS)
    page.banner(
        "A1:B1",
        "C1:E1",
        "Type these in any cell of any sheet. Arguments in [brackets] may be left out. The last one, "
        'roll, is the real dice ("20 7"), or any words as a label: the same label always gives the same '
        "dice.",
    )
    for column, heading in zip(
        "ABCDE", ("", "Function", "What it gives", "Example", "Its answer"), strict=True
    ):
        page.put(f"{column}3", heading or None, style.HEADING)
    row = _FIRST_ROW
    for topic, functions in groupby(FUNCTIONS.values(), key=lambda function: function.topic):
        look = style.HEADING.but(colour=style.WHITE, fill=style.topic_colour(topic))
        page.put(f"A{row}:E{row}", f" {topic}", look)
        for function in functions:
            row += 1
            _add_function(page, row, function)
        row += 1
    marks = f"A{_FIRST_ROW}:A{row - 1}"
    page.tint(marks, f"A{_FIRST_ROW}={text(WORKS)}", style.GOOD)
    page.tint(marks, f"A{_FIRST_ROW}={text(FAILS)}", style.BAD)
    _total(page, marks)
    page.sheet.freeze_panes = f"A{_FIRST_ROW}"
    page.sheet.print_title_rows = "3:3"


def _add_function(page: Page, row: int, function: Function) -> None:
    page.put(f"B{row}", _signature(function), _SMALL.but(bold=True))
    page.accept(f"B{row}", Entry("\n".join(f"{each.name}: {each.help}" for each in function.parameters)))
    page.put(f"C{row}", function.summary, _SMALL)
    page.put(f"D{row}", function.example, _SMALL.but(colour=style.BLUE)).quotePrefix = True
    if function.gives_array:
        page.formula(f"F{row}", explain(function.name, function.example.partition("(")[2].removesuffix(")")))
        page.formula(f"E{row}", _start_of_array(function, told=f"F{row}"), style.WORDS_RESULT)
    else:
        page.formula(f"E{row}", _answer(function), style.WORDS_RESULT)
    test = _KIND_TESTS.get(function.gives)
    works = f"AND(NOT({refused(f'E{row}')}),{test}(E{row}))" if test else f"NOT({refused(f'E{row}')})"
    mark = f"IF(IFERROR({works},FALSE),{text(WORKS)},{text(FAILS)})"
    page.formula(f"A{row}", f"IF({STATUS}={text(WORKING)},{mark},{text(UNTESTED)})", _SMALL.centred)
    lines = _ANSWER_LINES.get(function.name) or _ANSWER_LINES.get(function.gives, 1)
    page.fit_row(row, columns=4, at_least=6 + 15 * lines)


def _signature(function: Function) -> str:
    names = [each.name + "…" * each.repeats for each in function.parameters]
    shown = [
        f"[{name}]" if each.optional else name for name, each in zip(names, function.parameters, strict=True)
    ]
    return f"{function.name}({', '.join(shown)})"


def _answer(function: Function) -> str:
    """The example itself, as a cell shows it best."""
    example = function.example.removeprefix("=")
    if function.gives == "truth":
        return f'IF({example},"TRUE","FALSE")'  # LibreOffice would show 1 or 0
    if function.gives == "number":
        return f"ROUND({example},4)"
    return example


def _start_of_array(function: Function, told: str) -> str:
    """An array's first values, from the cell in which EXPLAIN words it. To pick each would take a call."""
    start = "1"
    if function.rolls or function.hands_on_its_roll:  # its dice are told first
        start = f"IFERROR(FIND({text(BEFORE_RESULT)},{told})+{len(BEFORE_RESULT)},1)"
    more = f'IF(LEN({told})<{start}+{_SHOWN_OF_AN_ARRAY},"","…")'
    return f"IF({refused(told)},{told},MID({told},{start},{_SHOWN_OF_AN_ARRAY})&{more})"


def _total(page: Page, marks: str) -> None:
    working, count = f"COUNTIF({marks},{text(WORKS)})", len(FUNCTIONS)
    some = f'{working}&" of {count} functions are working: the others are marked {FAILS}"'
    total = f'IF({working}={count},"All {count} functions are working",{some})'
    not_yet = '"Not tested yet, because the functions are not running: see Start"'
    page.formula(
        "A2:E2", f'" "&IF({STATUS}={text(WORKING)},{total},{not_yet})', style.RESULT.but(size=12, bold=True)
    )
    page.tint("A2:E2", 'LEFT($A$2,4)=" All"', style.GOOD)
    page.tint("A2:E2", 'LEFT($A$2,4)<>" All"', style.WARNING)
    page.height(2, 28)
