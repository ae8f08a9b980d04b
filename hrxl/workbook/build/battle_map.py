"""Battle map: a Wargame, as the GM sets it out and as it stands some rounds later."""

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import call, if_answered
from hrxl.workbook.build.lines import HiddenAnswer
from hrxl.workbook.build.page import Entry, Page
from hrxl.workbook.build.unit_list import UnitList

TOP, SIZE = 4, 10
_BOTTOM = TOP + SIZE - 1
_BATTLE_NUMBER, ROUNDS_FOUGHT, REAL_DICE, STORY = "C2", "F2", "I2", f"A{_BOTTOM + 2}"
_WIDTH = 62
_BEFORE, _AFTER = f"A{TOP}:J{_BOTTOM}", f"L{TOP}:U{_BOTTOM}"
_MAP_COLUMNS = tuple(map(get_column_letter, range(1, SIZE + 1)))

_ANSWER = HiddenAnswer(_MAP_COLUMNS, TOP, SIZE + 1, first_column=2 * SIZE + 2)  # the map, and a row of words
_UNITS = UnitList(_ANSWER.first_column + SIZE)


def add_battle_map(workbook: Workbook) -> None:
    page = Page(workbook, "Battle map")
    page.widths([_WIDTH] * SIZE + [16] + [_WIDTH] * SIZE)
    page.banner(
        "A1:C1",
        "D1:U1",
        "A Wargame. Set out the armies on the left, then step Rounds fought. To move units yourself, copy "
        "the right map, paste only its values on the left, and start a new battle number. The Battle "
        "sheet counts the dead, if you call the result there.",
    )
    _UNITS.write(page)
    _options(page)
    _maps(page)
    legend = f'"a: attacker,  d: defender.  "&{_UNITS.legend}'
    page.result(f"A{_BOTTOM + 1}:U{_BOTTOM + 1}", legend, style.PLAIN.but(size=9))
    page.height(_BOTTOM + 1, 26)
    words = _ANSWER.cell(_MAP_COLUMNS[0], SIZE)
    story = if_answered(words, words)
    page.result(f"{STORY}:U{_BOTTOM + 2}", story, style.WORDS_RESULT.but(down="top"))
    page.height(_BOTTOM + 2, 80)
    page.start_at(ROUNDS_FOUGHT)


def _options(page: Page) -> None:
    page.height(2, 26)
    page.put("A2:B2", "Battle no. ", style.LABEL)
    page.stepper(_BATTLE_NUMBER, "V1")
    page.put("D2:E2", "Rounds fought ", style.LABEL)
    page.stepper(ROUNDS_FOUGHT, "V2", start=0)
    page.put("G2:H2", "Real dice ", style.LABEL)
    tip = "Optional: a pair of d20s for each engagement in reading order, the attacker's first."
    page.input(f"{REAL_DICE}:M2", None, style.TEXT_INPUT, Entry(tip))


def _maps(page: Page) -> None:
    page.put("A3:J3", "As you set it out", style.SECTION)
    page.formula("L3:U3", '"After "&N($F$2)&IF($F$2=1," round"," rounds")', style.SECTION)
    page.height(3, 26)
    for row in range(TOP, _BOTTOM + 1):
        page.height(row, 30)
        for column in range(1, SIZE + 1):
            page.put(f"{get_column_letter(column)}{row}", look=style.TEXT_INPUT.centred)
            page.put(f"{get_column_letter(column + SIZE + 1)}{row}", look=style.NUMBER_RESULT)
    page.accept(_BEFORE, Entry(choices=_UNITS.choices("piece")))
    _ANSWER.write(page, call("WARGAME", _BEFORE, ROUNDS_FOUGHT, REAL_DICE, f'"Battle map "&{_BATTLE_NUMBER}'))
    page.array(_AFTER, f"{_ANSWER.cell(_MAP_COLUMNS[0])}:{_ANSWER.cell(_MAP_COLUMNS[-1], SIZE - 1)}")
    for cells in (_BEFORE, _AFTER):
        corner = cells.partition(":")[0]
        page.tint(cells, f'LEFT({corner},2)="a:"', style.BAD)
        page.tint(cells, f'LEFT({corner},2)="d:"', (style.BLUE, "D6E6F8"))
        page.tint(cells, f'LEFT({corner},2)="D"', (style.WHITE, style.GREY))
