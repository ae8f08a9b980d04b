"""Battle: mass combat round by round, and its casualties. The two sides are set up at the top."""

from openpyxl import Workbook

from hrxl.rules.mass_combat.armies import AWARDED_BONUSES
from hrxl.rules.mass_combat.battle_rounds import ROWS_ABOVE_ROUNDS, Losses, Round, Summary
from hrxl.rules.mass_combat.battle_states import BASIC, KINDS, STRATEGIC
from hrxl.rules.mass_combat.battles import SIDES as SIDE_NAMES
from hrxl.rules.mass_combat.losses import RESULTS
from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import call, first_of, if_answered, is_filled, refused, text
from hrxl.workbook.build.lines import Field, HiddenAnswer, Lines
from hrxl.workbook.build.page import YES_OR_NO, Entry, Page, absolute
from hrxl.workbook.build.unit_list import UnitList

KIND, BATTLE_NUMBER, ROUNDS_FOUGHT, RULING, HEADLINE, BANNER = "B2", "E2", "G2", "I2", "K2", "A6"
_PLACES = ("Front unit", "2nd", "3rd", "4th", "5th", "6th", "7th")
_LAST_UNIT = f"unit{len(_PLACES)}"
_ROUNDS = 60  # a Basic battle lasts about 25
_ROUNDS_HEADING_ROW = 7
_FIRST_HIDDEN_COLUMN = 16
_NEXT_BATTLE, _NEXT_ROUND = "P1", "P2"

# Placed so that each round's row of the answer is on that round's row of the sheet.
_ANSWER = HiddenAnswer(
    Round._fields,
    top=_ROUNDS_HEADING_ROW + 1 - ROWS_ABOVE_ROUNDS,
    rows=ROWS_ABOVE_ROUNDS + _ROUNDS,
    first_column=_FIRST_HIDDEN_COLUMN,
)
_UNITS = UnitList(_FIRST_HIDDEN_COLUMN + len(Round._fields))

_UNIT = Entry("For a Strategic battle. The list follows the Troops sheet.", _UNITS.choices("name"))
SIDES = Lines(
    [
        Field("side", "Side", 76, style.PLAIN.but(bold=True)),
        Field("troops", "Troops", 60, style.NUMBER_INPUT.but(number="#,##0"),
              entry=Entry("How many there are, for the Size bonus and the dead.", between=(1, 100_000_000))),
        *(Field(bonus, bonus.capitalize(), width, style.NUMBER_INPUT, entry=YES_OR_NO)
          for bonus, width in zip(AWARDED_BONUSES, (54, 86, 60), strict=True)),
        *(Field(f"unit{number}", place, 108, style.INPUT.but(size=9), entry=_UNIT)
          for number, place in enumerate(_PLACES, 1)),
        Field("has_size", "Size", 44, style.NUMBER_RESULT),
        Field("dead", "Dead", 62, style.NUMBER_RESULT.but(bold=True, number="#,##0")),
        Field("left", "Left", 62, style.NUMBER_RESULT.but(number="#,##0")),
    ],
    heading_row=3,
    count=len(SIDE_NAMES),
)  # fmt: skip

ROUNDS = Lines(
    [
        Field("round", "Round", 76, style.PLAIN.but(bold=True).centred),
        Field("ends", "Ends", (60, 54), style.RESULT.but(size=9), _ANSWER.beside("ends")),
        Field("real_dice", "Real dice", (86, 60), style.TEXT_INPUT, entry=Entry(
            "The attacker's d20, then the defender's. In a Strategic battle, a pair for each engagement from "
            "left to right. Leave it blank to have them rolled.")),
        Field("change", "Your changes, before it", (108, 108), style.TEXT_INPUT, entry=Entry(
            "Optional. Strategic: the line as you rearrange it, such as AuKm|SuRu. Basic: the points after a "
            "bonus is won or lost, such as 4 | 2.")),
        Field("after", "After it", (108, 108), style.RESULT.but(bold=True).centred, _ANSWER.beside("after")),
        Field("story", "What happened", (108, 108, 108, 44, 62, 62), style.WORDS_RESULT,
              _ANSWER.beside("story")),
    ],
    _ROUNDS_HEADING_ROW,
    _ROUNDS,
)  # fmt: skip


def add_battle(workbook: Workbook) -> None:
    page = Page(workbook, "Battle")
    page.banner(
        "A1:B1",
        "C1:O1",
        "Set up the sides, then step Rounds fought, or type a round's real dice. Simple: one roll a side. "
        "Basic: each side has points to lose. Strategic: units in a line, which you can rearrange "
        "between rounds. For a Wargame, see Battle map.",
    )
    _options(page)
    _sides(page)
    _state_of_play(page)
    _rounds(page)
    ranges = SIDES.span("troops", _LAST_UNIT), ROUNDS.span("real_dice"), ROUNDS.span("change")
    label = f'"Battle "&{BATTLE_NUMBER}'
    _ANSWER.write(page, call("BATTLEROUNDS", KIND, *ranges, ROUNDS_FOUGHT, label, RULING))
    _UNITS.write(page)
    page.sheet.freeze_panes = ROUNDS.cell("round", 1)
    page.sheet.print_title_rows = f"{ROUNDS.heading_row}:{ROUNDS.heading_row}"


def _options(page: Page) -> None:
    page.height(2, 26)
    page.put("A2", "Kind ", style.LABEL)
    page.input(f"{KIND}:C2", BASIC, style.INPUT.but(bold=True), Entry(choices=list(KINDS), only_choices=True))
    page.put("D2", "Battle no. ", style.LABEL)
    page.stepper(BATTLE_NUMBER, _NEXT_BATTLE, "Step it for each new battle, so that it has dice of its own.")
    page.put("F2", "Rounds fought ", style.LABEL)
    page.stepper(
        ROUNDS_FOUGHT, _NEXT_ROUND, "Pick the next number to fight a round, or type a larger one.", 0
    )
    page.put("H2", "Or call it ", style.LABEL)
    ruling = Entry("Your own verdict, as after a retreat or a Wargame. The dead follow it.", RESULTS, True)
    page.input(RULING, None, style.INPUT.but(size=9), ruling)


def _sides(page: Page) -> None:
    SIDES.write(page, height=22)
    SIDES.fill_in(page.sheet, [{"side": side.capitalize()} for side in SIDE_NAMES])
    first, last = (_ANSWER.columns[at] for at in (0, len(Losses._fields) - 1))
    page.array(SIDES.span("has_size", "left"), f"{_ANSWER.cell(first, 1)}:{_ANSWER.cell(last, SIDES.count)}")
    is_strategic, unused = f"{absolute(KIND)}={text(STRATEGIC)}", (style.FAINT, style.WHITE)
    SIDES.tint(page, (AWARDED_BONUSES[0], AWARDED_BONUSES[-1]), is_strategic, unused)
    SIDES.tint(page, ("has_size", "has_size"), is_strategic, unused)
    SIDES.tint(page, ("unit1", _LAST_UNIT), f"NOT({is_strategic})", unused)


def _state_of_play(page: Page) -> None:
    summary = Summary(*map(_ANSWER.cell, _ANSWER.columns))  # the cell that holds each of its parts
    page.result(f"{HEADLINE}:O2", summary.headline, style.RESULT.but(size=12, bold=True).centred)
    page.tint(f"{HEADLINE}:O2", is_filled(summary.verdict), style.GOOD)
    with_legend = f'{summary.opening}&"        | is the front.  "&{_UNITS.legend}'
    words = first_of(
        [(is_filled(summary.problem), summary.problem), (f"{KIND}={text(STRATEGIC)}", with_legend)],
        summary.opening,
    )
    page.result(f"{BANNER}:O6", if_answered(summary.headline, words), style.PLAIN.but(size=9, shrink=True))
    page.height(6, 26)


def _rounds(page: Page) -> None:
    ROUNDS.write(page, height=36)
    ROUNDS.fill_in(page.sheet, [{"round": number} for number in range(1, ROUNDS.count + 1)])
    decided = _ANSWER.beside("decided").format(row=ROUNDS.heading_row + 1)
    ROUNDS.tint(page, ("after", "story"), refused("{story}"), style.BAD)
    ROUNDS.tint(page, ("after", "story"), is_filled(decided), style.GOOD)
