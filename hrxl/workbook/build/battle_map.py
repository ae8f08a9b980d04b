"""Battle map: a Wargame, as the GM sets it out and as it stands some rounds later."""

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import (
    call,
    explain,
    filled_part,
    first_of,
    last_round,
    refused,
    roll,
    troop,
)
from hrxl.workbook.build.lines import Field, Lines
from hrxl.workbook.build.page import Entry, Page

TOP, SIZE = 4, 10
ROUNDS_FOUGHT = "F2"
_WIDTH = 62
_BOTTOM = TOP + SIZE - 1
_BEFORE, _AFTER = f"A{TOP}:J{_BOTTOM}", f"L{TOP}:U{_BOTTOM}"
_ROLL, _TOLD = "$V$3", "$V$4"
_TROOP_TYPES = 12

# The dropdown: a wall, then each row of Troops as attacker and defender, on foot and mounted.
_TYPE = "INT(({line}+2)/4)"
_PIECES = Lines(
    [
        Field("piece", formula=f'IF({{line}}=1,"D",IF({troop(_TYPE, "Letter")}="","",'
              f'IF(MOD({{line}}+2,4)<2,"a:","d:")&{troop(_TYPE, "Letter")}&IF(MOD({{line}},2)=0,"u","m")))'),
        Field("legend", formula='{legend.before}&IF(AND({piece}<>"",MOD({line},4)=2),'
              f'{troop(_TYPE, "Letter")}&" "&{troop(_TYPE, "Type")}&",  ","")'),
    ],
    heading_row=1,
    count=1 + 4 * _TROOP_TYPES,
    first_column=23,
)  # fmt: skip


def add_battle_map(workbook: Workbook) -> None:
    page = Page(workbook, "Battle map")
    page.widths([_WIDTH] * SIZE + [16] + [_WIDTH] * SIZE + [0])
    page.banner(
        "A1:C1",
        "D1:U1",
        "A Wargame. Set out the armies on the left, then step Rounds fought. To move units yourself, copy "
        "the right map, paste only its values on the left, and start a new battle number. The Battle "
        "sheet counts the dead, if you call the result there.",
    )
    _PIECES.write(page, height=None)
    _options(page)
    _maps(page)
    legend = f'{_PIECES.cell("legend", _PIECES.count)}&"m mounted, u on foot.  D is a wall."'
    page.result(
        f"A{_BOTTOM + 1}:U{_BOTTOM + 1}", f'"a: attacker,  d: defender.  "&{legend}', style.PLAIN.but(size=9)
    )
    page.height(_BOTTOM + 1, 26)
    story = last_round(_TOLD, "$F$2")
    page.result(f"A{_BOTTOM + 2}:U{_BOTTOM + 2}", story, style.WORDS_RESULT.but(down="top"))
    page.height(_BOTTOM + 2, 80)
    page.start_at(ROUNDS_FOUGHT)


def _options(page: Page) -> None:
    page.height(2, 26)
    page.put("A2:B2", "Battle no. ", style.LABEL)
    page.stepper("C2", "V1")
    page.put("D2:E2", "Rounds fought ", style.LABEL)
    page.stepper(ROUNDS_FOUGHT, "V2", start=0)
    page.put("G2:H2", "Real dice ", style.LABEL)
    tip = "Optional: a pair of d20s for each engagement in reading order, the attacker's first."
    page.input("I2:M2", None, style.TEXT_INPUT, Entry(tip))
    page.formula(_ROLL, roll("$I$2", '"Battle map "&$C$2'))


def _maps(page: Page) -> None:
    page.put("A3:J3", "As you set it out", style.SECTION)
    page.formula("L3:U3", '"After "&N($F$2)&IF($F$2=1," round"," rounds")', style.SECTION)
    page.height(3, 26)
    for row in range(TOP, _BOTTOM + 1):
        page.height(row, 30)
        for column in range(1, SIZE + 1):
            page.put(f"{get_column_letter(column)}{row}", look=style.TEXT_INPUT.centred)
            page.put(f"{get_column_letter(column + SIZE + 1)}{row}", look=style.NUMBER_RESULT)
    page.accept(_BEFORE, Entry(choices=filled_part(_PIECES.all("piece"))))
    arguments = (_BEFORE, "$F$2", _ROLL)
    page.formula(_TOLD, f'IF(OR(N($F$2)<1,COUNTA({_BEFORE})=0),"",{explain("BATTLEMAP", *arguments)})')
    unfought = f'OR({_TOLD}="",{refused(_TOLD)})'
    after = first_of([(unfought, f'{_BEFORE}&""')], call("BATTLEMAP", *arguments))
    page.array(_AFTER, after)
    for cells in (_BEFORE, _AFTER):
        corner = cells.partition(":")[0]
        page.tint(cells, f'LEFT({corner},2)="a:"', style.BAD)
        page.tint(cells, f'LEFT({corner},2)="d:"', (style.BLUE, "D6E6F8"))
        page.tint(cells, f'LEFT({corner},2)="D"', (style.WHITE, style.GREY))
