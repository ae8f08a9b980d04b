"""Compare: one rule under each of its variants, with exact odds and two charts."""

from openpyxl import Workbook
from openpyxl.formatting.rule import ColorScaleRule
from openpyxl.utils import get_column_letter

from hrxl.errors import MARK
from hrxl.registry import FUNCTIONS
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.workbook.build import style
from hrxl.workbook.build.charts import PERCENT, add_bar_chart
from hrxl.workbook.build.formulas import call, filled_part, first_of, given, refused, row_names, text
from hrxl.workbook.build.lines import Field, Lines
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
_LONGEST_RESULT = 44  # characters that fit column A
_MOST_ARGUMENTS = max(len(takes.inputs) for _, takes in _RULES)
_LAST = get_column_letter(1 + _VARIANTS)
_VARIANT_NAMES = f"$B${_NAMES_ROW}:${_LAST}${_NAMES_ROW}"
_WORKINGS = get_column_letter(2 + _VARIANTS)
_FUNCTION, *_ARGUMENTS, _CHECK, _ROWS, _COLUMNS = (
    f"${_WORKINGS}${row}" for row in range(2, 6 + _MOST_ARGUMENTS)
)
_ODDS = call("COMPARE", _FUNCTION, *_ARGUMENTS)


def _charted(key: str) -> Field:
    variant = f"MATCH({{{key}_name}},{_VARIANT_NAMES},0)"
    chances = f"$B${_MEAN_ROW + 1}:${_LAST}${_MEAN_ROW + _RESULTS}"
    return Field(key, formula=f"IFERROR(N(INDEX({chances},{{line}},{variant})),0)")


_CHART_DATA = Lines(
    [
        Field("result", formula=f"LEFT(INDEX($A${_MEAN_ROW + 1}:$A${_MEAN_ROW + _RESULTS},{{line}}),12)"),
        _charted("one"),
        _charted("other"),
    ],
    _MEAN_ROW,
    _CHARTED,
    2 + _VARIANTS,
)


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
    _workings(page)
    _odds_table(page)
    _chart_data(page)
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
    variant = Entry("Leave it blank for the first two.", filled_part(_VARIANT_NAMES, across=True))
    for row, words in ((_ONE_ROW, "Chart this variant "), (_OTHER_ROW, "against this one ")):
        page.put(f"A{row}", words, label)
        page.input(f"B{row}", None, style.TEXT_INPUT, variant)
    for row in range(2, _NAMES_ROW):
        page.height(row, 21)


def _workings(page: Page) -> None:
    """Adds the hidden cells that make the call, and the line that tells of a refusal."""

    def by_title(values: dict[str, str]) -> str:
        return first_of([(f"$B$2={text(title)}", value) for title, value in values.items()], '""')

    page.formula(_FUNCTION, by_title({rule.title: text(rule.function) for rule, _ in _RULES}))
    for place, cell in enumerate(_ARGUMENTS):
        inputs = {rule.title: takes.inputs[place] for rule, takes in _RULES if place < len(takes.inputs)}
        page.formula(
            cell, by_title({title: given(f"$B${_INPUT_ROWS[each]}") for title, each in inputs.items()})
        )
    reason = call("EXPLAIN", '"COMPARE"', _FUNCTION, *_ARGUMENTS)
    page.formula(_CHECK, f'IF({_FUNCTION}="","{MARK} Pick a rule",IFERROR(INDEX({_ODDS},1,1),{reason}))')
    page.formula(_ROWS, f"IF({refused(_CHECK)},0,ROWS({_ODDS}))")
    page.formula(_COLUMNS, f"IF({refused(_CHECK)},0,COLUMNS({_ODDS}))")
    crowded = f'"{MARK} Only the first {_VARIANTS} variants fit here; move yours up its table to see it."'
    message = first_of([(refused(_CHECK), _CHECK), (f"{_COLUMNS}>{_VARIANTS + 1}", crowded)], '""')
    page.result(f"A{_MESSAGE_ROW}:{_LAST}{_MESSAGE_ROW}", message, style.PLAIN.but(size=9, shrink=True))


def _odds_table(page: Page) -> None:
    page.height(_NAMES_ROW, 28)
    for row in range(1, _RESULTS + 3):
        for column in range(1, _VARIANTS + 2):
            value = f"INDEX({_ODDS},{row},{column})"
            if column == 1:
                value = f'IF(LEN({value})>{_LONGEST_RESULT},LEFT({value},{_LONGEST_RESULT - 2})&"…",{value})'
            if row == _RESULTS + 2:
                letter = get_column_letter(column)
                rest = f"MAX(0,1-SUM({letter}{_MEAN_ROW + 1}:{letter}{_MEAN_ROW + _RESULTS - 1}))"
                value = '"All the rest"' if column == 1 else rest
            where = f"{get_column_letter(column)}{_NAMES_ROW + row - 1}"
            page.formula(where, f'IF(OR({row}>{_ROWS},{column}>{_COLUMNS}),"",{value})', _look(row, column))
    page.guard(f"A{_NAMES_ROW}:{_LAST}{_MEAN_ROW + _RESULTS}")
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


def _chart_data(page: Page) -> None:
    names = {f"{key}_name": _CHART_DATA.cell(key, 0) for key in ("one", "other")}
    _CHART_DATA.write(page, height=None, **names)
    for place, (cell, picked) in enumerate(
        zip(names.values(), (f"$B${_ONE_ROW}", f"$B${_OTHER_ROW}"), strict=True), 1
    ):
        number = f'IF({picked}="",{place},IFERROR(MATCH({picked},{_VARIANT_NAMES},0),{place}))'
        page.formula(cell, f"INDEX({_VARIANT_NAMES},1,{number})")


def _charts(page: Page) -> None:
    add_bar_chart(
        page,
        f"C2:H{_OTHER_ROW}",
        f"Chance of each result (the first {_CHARTED})",
        values=f"{_CHART_DATA.cell('one', 0)}:{_CHART_DATA.cell('other', _CHARTED)}",
        labels=_CHART_DATA.span("result"),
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
