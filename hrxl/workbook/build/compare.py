"""Compare: one rule under each of its variants, with exact odds and two charts."""

from openpyxl import Workbook
from openpyxl.formatting.rule import ColorScaleRule
from openpyxl.utils import get_column_letter

from hrxl.registry import FUNCTIONS
from hrxl.rules.comparison import CHART_COLUMNS, ROWS_ABOVE_RESULTS
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.workbook.build import style
from hrxl.workbook.build.charts import PERCENT, add_bar_chart
from hrxl.workbook.build.formulas import call, filled_part, if_answered, row_names, text
from hrxl.workbook.build.lines import HiddenAnswer
from hrxl.workbook.build.page import Entry, Page

_RULES = sorted(
    ((each, each.compare) for each in declared_inputs(FUNCTIONS) if each.compare),
    key=lambda pair: pair[1].place,
)
_FIRST_INPUT_ROW = 3
_INPUTS = dict.fromkeys(each for _, takes in _RULES for each in takes.inputs)
_INPUT_ROWS = {each: row for row, each in enumerate(_INPUTS, _FIRST_INPUT_ROW)}
_ONE_ROW, _OTHER_ROW, _MESSAGE_ROW, _NAMES_ROW, _MEAN_ROW = (
    _FIRST_INPUT_ROW + len(_INPUTS) + below for below in range(5)
)
_VARIANTS, _RESULTS, _CHARTED = 10, 80, 30
_LAST = get_column_letter(1 + _VARIANTS)
_VARIANT_NAMES = f"$B${_NAMES_ROW}:${_LAST}${_NAMES_ROW}"
_TABLE_ROWS = ROWS_ABOVE_RESULTS + _RESULTS
# The last columns of the answer. Those before them are the table in sight.
_CHART_DATA = HiddenAnswer(CHART_COLUMNS, _NAMES_ROW, _TABLE_ROWS, first_column=2 + _VARIANTS)


def add_compare(workbook: Workbook) -> None:
    page = Page(workbook, "Compare")
    page.widths([236] + [102] * _VARIANTS)
    page.banner(
        "A1",
        f"B1:{_LAST}1",
        "Pick a rule to see the exact chance of each result under "
        "every variant. A row that you add to its table (Crit rules, Fumble rules…) appears here too.",
    )
    _inputs(page)
    _odds_table(page)
    _charts(page)
    page.start_at("B2")


def _inputs(page: Page) -> None:
    label = style.PLAIN.but(across="right")
    page.put("A2", "Rule ", label.but(bold=True))
    titles = [rule.title for rule, _ in _RULES]
    page.input("B2", titles[0], style.INPUT.but(bold=True), Entry("", titles, only_choices=True))
    for each, row in _INPUT_ROWS.items():
        choices = row_names(each.choices_from) if each.choices_from else each.choices
        page.put(f"A{row}", f"{each.caption} ", label)
        page.input(f"B{row}", each.default, style.TEXT_INPUT, Entry(each.tip, choices))
        used = ",".join(f"$B$2={text(rule.title)}" for rule, takes in _RULES if each in takes.inputs)
        page.tint(f"A{row}:B{row}", f"NOT(OR({used}))", (style.FAINT, style.WHITE))
    variants = filled_part(_VARIANT_NAMES, across=True)
    for row, words, tip in (
        (_ONE_ROW, "Chart this variant ", "Leave it blank for the one in force."),
        (_OTHER_ROW, "against this one ", "Leave it blank for the first with other odds."),
    ):
        page.put(f"A{row}", words, label)
        page.input(f"B{row}", None, style.TEXT_INPUT, Entry(tip, variants))
    for row in range(2, _NAMES_ROW):
        page.height(row, 21)


def _odds_table(page: Page) -> None:
    page.height(_NAMES_ROW, 28)
    for row in range(1, _TABLE_ROWS + 1):
        for column in range(1, _VARIANTS + 2):
            page.put(f"{get_column_letter(column)}{_NAMES_ROW + row - 1}", look=_look(row, column))
    inputs = f"A{_FIRST_INPUT_ROW}:B{_ONE_ROW - 1}"
    odds = call("COMPARETABLE", "B2", inputs, f"B{_ONE_ROW}", f"B{_OTHER_ROW}", str(_VARIANTS), str(_RESULTS))
    page.array(f"A{_NAMES_ROW}:{_CHART_DATA.letter('other')}{_MEAN_ROW + _RESULTS}", odds)
    page.widths([0] * len(CHART_COLUMNS), _CHART_DATA.first_column)
    message = _CHART_DATA.cell("result")
    look = style.PLAIN.but(size=9, shrink=True)
    page.result(f"A{_MESSAGE_ROW}:{_LAST}{_MESSAGE_ROW}", if_answered(message, message), look)
    shading = ColorScaleRule("num", 0, style.WHITE, end_type="max", end_color="8FB8E3")
    page.sheet.conditional_formatting.add(f"B{_MEAN_ROW + 1}:{_LAST}{_MEAN_ROW + _RESULTS}", shading)


def _look(row: int, column: int) -> style.Look:
    if row == 1:
        return style.HEADING.but(across="right" if column == 1 else "center")
    if column == 1:
        return style.RESULT.but(size=9, across="right", bold=row == 2)
    if row == 2:
        return style.NUMBER_RESULT.but(bold=True, number="0.00")
    return style.PLAIN.but(size=9, number='[=0]"";[<0.00005]"under 0.01%";0.00%').centred


def _charts(page: Page) -> None:
    first, last = ROWS_ABOVE_RESULTS, ROWS_ABOVE_RESULTS + _CHARTED - 1
    add_bar_chart(
        page,
        f"C2:H{_OTHER_ROW}",
        f"Chance of each result (the first {_CHARTED})",
        values=f"{_CHART_DATA.cell('one', first - 1)}:{_CHART_DATA.cell('other', last)}",
        labels=f"{_CHART_DATA.cell('result', first)}:{_CHART_DATA.cell('result', last)}",
        number_format=PERCENT,
        has_legend=True,
    )
    add_bar_chart(
        page,
        f"I2:{_LAST}{_OTHER_ROW}",
        "Mean",
        values=f"B{_MEAN_ROW}:{_LAST}{_MEAN_ROW}",
        labels=_VARIANT_NAMES,
        horizontal=True,
        colours=[style.NAVY],
    )
