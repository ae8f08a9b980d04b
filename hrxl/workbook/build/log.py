"""Log: every roll of the night on a line of its own, with dice of its own."""

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.errors import MARK
from hrxl.rules.log_line import HOW_IT_WENT, RESULT, logged_rules
from hrxl.workbook.build import lists, style
from hrxl.workbook.build.formulas import call, given, refused, row_names, text
from hrxl.workbook.build.lines import Field, Lines
from hrxl.workbook.build.page import Entry, Page

_LINES = 175  # each has two calls, of the 600 that a campaign may hold
# What a line's dropdown offers before and after the GM's rules and the tables.
RULES = tuple(rule.title for rule in logged_rules())
DICE = ("d20", "d%", "d4", "d6", "d8", "d10", "d12", "2d6", "3d6")

# The number is typed in, not worked out from the row, so a line keeps its dice wherever it is moved.
_LABEL = (
    'IF(OR(COUNTIF({line_number.so_far},{line_number})=1,TRIM({real_dice})<>""),'
    f'"Log "&{{book}}&" line "&{{line_number}},"{MARK} Another line has this No.; change it")'
)
_NUMBER_TIP = " ".join(
    f"{title}: {takes.number_is}." for title, _, takes in logged_rules() if takes.number_is
)


def _rolled(part: str) -> str:
    cells = ("{what}", "{who}", "{number}", "{damage}", "{traits}", "{real_dice}")
    return call("LOGLINE", *map(given, cells), text(part), _LABEL)


_RESULT = f'IF({{what}}="","",{_rolled(RESULT)})'
_HOW_IT_WENT = f'IF({{what}}="","",IF({refused("{result}")},"",{_rolled(HOW_IT_WENT)}))'

# An edit to a wrapping cell makes the spreadsheet refit its row, and so make room for a long result.
_WRAPPING_INPUT = style.TEXT_INPUT.but(wrap=True, shrink=False)
LINES = Lines(
    [
        Field("line_number", "No.", 36, style.PLAIN.but(size=9, colour=style.GREY).centred),
        Field("date", "Date", 76, style.INPUT.but(number="yyyy-mm-dd"),
              entry=Entry("Ctrl+; types today's date.")),
        Field("round", "Round", 48, style.NUMBER_INPUT),
        Field("who", "Who", 90, style.TEXT_INPUT, entry=Entry(
            "A name from Party or Monsters fills your own rule's inputs from its row.", row_names("Party"))),
        Field("what", "What", 112, _WRAPPING_INPUT, entry=Entry(
            "Pick a rule, dice or a table, your own among them; or type any dice, such as 2d6+1.",
            lists.ROLLS)),
        Field("number", "Needs, mod, score or inputs", 96, _WRAPPING_INPUT.centred, entry=Entry(
            f"{_NUMBER_TIP} Dice or a table: a modifier. Your rule: its inputs, as 7 or dc=15 mod=2.")),
        Field("damage", "Damage dice", 62, style.TEXT_INPUT.centred,
              entry=Entry("For an attack or a critical hit, such as 1d8+2.")),
        Field("traits", "Traits or weapon", 80, _WRAPPING_INPUT,
              entry=Entry("Attack, check or dice: adv, dis. Attack or crit: monster, x3, twice… "
                          "Fumble: melee, ammo, wooden, magical…")),
        Field("real_dice", "Real dice", 66, _WRAPPING_INPUT.centred,
              entry=Entry("What fell on the table, such as 20 7. Leave it blank to have it rolled.")),
        Field("result", "Result", 360, style.WORDS_RESULT.but(colour=style.NAVY), _RESULT),
        Field("explanation", "How it went", 240, style.WORDS_RESULT.but(colour=style.GREY), _HOW_IT_WENT),
    ],
    heading_row=3,
    count=_LINES,
)  # fmt: skip


def add_log(workbook: Workbook) -> None:
    page = Page(workbook, "Log")
    page.banner(
        "A1:B1",
        "C1:K1",
        "One roll a line: pick What, and it is rolled once and for all. To freeze finished lines against "
        "later rule edits, select them and choose House Rules > Keep rolls (or copy them and paste only "
        "the values); they turn white. For more, copy whole unused rows to the end, and number them on.",
    )
    page.height(2, 24)
    page.put("A2:B2", "Log book no. ", style.LABEL)
    tip = "Step it after clearing the log, or each line will roll the dice it rolled before."
    page.widths([0], LINES.next_column)
    page.stepper("C2", f"{get_column_letter(LINES.next_column)}2", tip)
    LINES.write(page, height=None, book="$C$2")
    LINES.fill_in(page.sheet, [{"line_number": number} for number in range(1, _LINES + 1)])
    page.height(LINES.heading_row, 30)
    for line in range(1, _LINES + 1):
        page.opening_height(LINES.heading_row + line, 36)
    results = ("result", "explanation")
    LINES.tint(page, results, refused("{result}"), style.BAD)
    LINES.tint(page, results, "NOT(_xlfn.ISFORMULA({result}))", (style.INK, style.WHITE))
    page.sheet.freeze_panes = LINES.cell("line_number", 1)
    page.sheet.print_title_rows = f"{LINES.heading_row}:{LINES.heading_row}"
