"""Castings: each spell cast takes points or a slot from what its caster has for that day."""

from openpyxl import Workbook

from hrxl.rules.magic.casting_lines import COLUMNS
from hrxl.rules.magic.castings import SHORT_REST
from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import call, filled_part, if_answered, is_filled, refused, row_names
from hrxl.workbook.build.lines import Field, HiddenAnswer, Lines
from hrxl.workbook.build.page import Entry, Page

_LINES = 150
_CASTERS_SHOWN = 16
_HEADING_ROW = 3
_POINTS = style.NUMBER_RESULT.but(number="#,##0")

CASTERS = Lines(
    [
        Field("name", "Today's casters", 136, style.RESULT),
        Field("pool", "Pool", 54, _POINTS),
        Field("left", "Left", 54, _POINTS.but(bold=True)),
    ],
    _HEADING_ROW,
    _CASTERS_SHOWN,
)

_LEVEL_TIP = (
    f"The level that it is cast at; 0 for a cantrip. For slots that a short rest refills: {SHORT_REST}."
)
CASTINGS = Lines(
    [
        Field("gap", width=12),
        Field("day", "Day", 42, style.NUMBER_INPUT, entry=Entry(
            "Type the next day's number to refill every pool. Blank means the same day as above.",
            between=(1, 999_999))),
        Field("caster", "Caster", 128, style.TEXT_INPUT),
        Field("spell", "Spell", 136, style.TEXT_INPUT, entry=Entry("Its name, if you want a record of it.")),
        Field("level", "Level", 46, style.NUMBER_INPUT,
              entry=Entry(_LEVEL_TIP, (*"0123456789", SHORT_REST))),
        Field("metamagic", "Metamagic", 140, style.TEXT_INPUT,
              entry=Entry("Pick one, or type several: silent, enlarge 25%", row_names("Metamagic"))),
        Field("cost", "Cost", 52, _POINTS),
        Field("left", "Left", 54, _POINTS.but(bold=True)),
        Field("verdict", "Allowed?", 406, style.WORDS_RESULT),
    ],
    _HEADING_ROW,
    _LINES,
    CASTERS.next_column,
)  # fmt: skip

# The answer's first columns are the last of the lines, and so are in sight with no formulas of their own.
_HIDDEN_COLUMNS = COLUMNS[COLUMNS.index("verdict") + 1 :]
_ANSWER = HiddenAnswer(_HIDDEN_COLUMNS, _HEADING_ROW + 1, _LINES, CASTINGS.next_column)
_TODAY = _ANSWER.cell("day", _LINES - 1)


def add_castings(workbook: Workbook) -> None:
    page = Page(workbook, "Castings")
    last = CASTINGS.letter("verdict")
    page.banner(
        "A1:B1",
        f"C1:{last}1",
        "One spell a line: pick the caster and the level, and its points or slot come off that day's. A "
        "casting that is not allowed says why and costs nothing. When the party has rested, type the next "
        "day's number on the next line. Casters come from the Party sheet.",
    )
    page.height(2, 36)
    page.result("A2", _TODAY, style.RESULT.but(size=13, bold=True, number='"Day "0').centred)
    summary, problem = _ANSWER.cell("summary"), _ANSWER.cell("problem")
    words = f'{summary}&IF(AND({is_filled(summary)},{is_filled(problem)}),CHAR(10),"")&{problem}'
    page.result(f"B2:{last}2", if_answered(_TODAY, words), style.WORDS_RESULT)
    _lines(page)
    page.height(_HEADING_ROW, 24)
    page.sheet.freeze_panes = CASTERS.cell("name", 1)
    page.sheet.print_title_rows = f"{_HEADING_ROW}:{_HEADING_ROW}"


def _lines(page: Page) -> None:
    CASTERS.write(page, height=None)
    CASTINGS.write(page, height=None)
    page.widths([0] * len(_HIDDEN_COLUMNS), _ANSWER.first_column)
    answer = f"{CASTINGS.cell('cost', 1)}:{_ANSWER.letter(COLUMNS[-1])}{_HEADING_ROW + _LINES}"
    page.array(answer, call("CASTINGS", CASTINGS.span("day", "metamagic")))
    first_caster = _ANSWER.cell("caster")
    page.array(
        CASTERS.span("name", "left"), f"{first_caster}:{_ANSWER.cell('left_today', CASTERS.count - 1)}"
    )
    casters = filled_part(f"{first_caster}:{_ANSWER.cell('caster', _LINES - 1)}")
    page.accept(CASTINGS.span("caster"), Entry(choices=casters))
    surge, day = (_ANSWER.beside(each).format(row=_ANSWER.top) for each in ("surge", "day"))
    CASTINGS.tint(page, ("cost", "verdict"), refused("{verdict}"), style.BAD)
    CASTINGS.tint(page, ("verdict", "verdict"), f"N({surge})>0", style.WARNING)
    CASTINGS.tint(page, ("cost", "verdict"), f"{day}<>$A$2", (style.GREY, None))
