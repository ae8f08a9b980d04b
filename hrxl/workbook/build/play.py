"""Play: the GM's screen. Each strip is one roll, from its inputs to its result, with no formula to type."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from openpyxl import Workbook

from hrxl.errors import MARK
from hrxl.registry import FUNCTIONS
from hrxl.rules.sheet_inputs import OnPlay, PlayInput, declared_inputs, up_to_the_roll
from hrxl.tables.catalog import FROM_PRESET, PRESETS
from hrxl.tables.play_sheets import REAL_DICE_CAPTION, ROLL_NUMBER_CAPTION
from hrxl.tables.rulebook import Rulebook
from hrxl.workbook.build import lists, style
from hrxl.workbook.build.formulas import (
    call,
    dice_in,
    explain,
    given,
    modified_dice,
    modified_table,
    own_rule_result,
    refused,
    roll,
    row_names,
    setting,
    table_cell,
    table_row,
    text,
)
from hrxl.workbook.build.page import Entry, Page


class _Strip(NamedTuple):
    title: str  # never change it: the labels of its dice are made from it
    function: str
    asks: OnPlay
    is_shown: bool = True
    joined: Callable[[str, str], str] | None = None  # makes one argument of its two inputs
    while_blank: str = ""  # what it says in place of rolling, until its first input is filled in


_COMMON_DICE = ("d20", "d%", "d4", "d6", "d8", "d10", "d12", "2d6", "3d6", "4d6kh3")
_ANY_TABLE = _Strip(
    "Any table",
    "ROLLTABLE",
    OnPlay(
        [PlayInput("Table", None, lists.TABLES, width=2), PlayInput("Modifier", None, range(-4, 5))],
        real_dice="the total",
        long_result=True,
    ),
    joined=modified_table,
    # It starts blank, since an upgrade brings this sheet to campaigns of any modules.
    while_blank="Pick a table. Those that you add are in the list too.",
)
_ANY_DICE = _Strip(
    "Any dice",
    "ROLL",
    OnPlay(
        [
            PlayInput("Dice", "4d6kh3", _COMMON_DICE, width=2),
            PlayInput("Modifier, adv or dis", None, ("adv", "dis", *range(-4, 5))),
        ],
        real_dice="each face",
    ),
    joined=modified_dice,
)
_YOUR_RULE = _Strip(
    "Your rule",
    "ROLLRULE",
    OnPlay(
        [
            PlayInput("Rule", None, lists.RULES, width=2),
            PlayInput("Inputs, or who", None, row_names("Party")),
        ],
        real_dice="each face",
        long_result=True,
    ),
    while_blank="Write a rule on the sheet My rules, and pick it here.",
)
_INPUT_COLUMNS = "BCD"
_FIRST_ROW, _ROWS_A_STRIP = 2, 3  # captions, inputs, and room below for the result
_WIDTHS = (108, 72, 76, 100, 8, 52, 156, 8, 64, 446, 170, 0, 0, 0)
_NUMBER = style.NUMBER_RESULT.but(size=16, bold=True, colour=style.NAVY)
_WORDS = style.WORDS_RESULT.but(size=10, colour=style.NAVY, indent=1)
_DICE_SHOWN = style.WORDS_RESULT.but(colour=style.GREY)
_CAPTION_HEIGHT, _INPUT_HEIGHT = 16, 24
_FOOT_HEIGHT, _VERDICT_FOOT_HEIGHT, _LONG_FOOT_HEIGHT = 10, 18, 32


def add_play(workbook: Workbook, rules: Rulebook) -> None:
    """Adds the sheet. Strips that the campaign does not use are hidden, so addresses are the same in all."""
    page = Page(workbook, "Play")
    page.widths(_WIDTHS)
    page.banner(
        "A1",
        "B1:K1",
        "In the yellow cells, pick from the list or type your own. To roll again, select any cell of a strip "
        "and choose House Rules > Roll again, or step its roll number: the dropdown holds the next one. "
        "If real dice fell on the table, type them with spaces between (20 7 5).",
    )
    shown_tops = []
    for top, strip in zip(count(_FIRST_ROW, _ROWS_A_STRIP), _strips(rules), strict=False):
        _add_strip(page, top, strip)
        if strip.is_shown:
            shown_tops.append(top)
        else:
            for row in range(top, top + _ROWS_A_STRIP):
                page.sheet.row_dimensions[row].hidden = True
    page.start_at(f"F{shown_tops[0] + 1}")


def fill_in_strip(sheet: Any, title: str, *inputs: str) -> None:
    """Types a strip's first inputs into a built sheet, as a GM would."""
    row = next(cell.row for cell in sheet["A"] if cell.value == f" {title}")
    columns = [column for column in _INPUT_COLUMNS if sheet[f"{column}{row - 1}"].value]
    for column, value in zip(columns, inputs, strict=False):
        sheet[f"{column}{row}"] = value


def _strips(rules: Rulebook) -> list[_Strip]:
    of_rules = [
        _Strip(each.title, each.function, each.play, rules.includes(each.module))
        for each in declared_inputs(FUNCTIONS)
        if each.play
    ]
    return [*sorted(of_rules, key=lambda strip: strip.asks.place), _ANY_TABLE, _ANY_DICE, _YOUR_RULE]


def _foot_height(asks: OnPlay) -> int:
    if asks.long_result:
        return _LONG_FOOT_HEIGHT
    return _VERDICT_FOOT_HEIGHT if asks.has_verdict else _FOOT_HEIGHT


def _add_strip(page: Page, top: int, strip: _Strip) -> None:
    row, bottom = top + 1, top + 2
    page.height(top, _CAPTION_HEIGHT)
    page.height(row, _INPUT_HEIGHT)
    page.height(bottom, _foot_height(strip.asks))
    page.put(f"A{row}", f" {strip.title}", style.SECTION)
    if topic := FUNCTIONS[strip.function].variants:
        page.formula(f"A{top}", f'" "&{_variant(topic)}&" rules"', style.CAPTION.but(shrink=True))
    arguments = _add_inputs(page, top, strip)
    page.put(f"F{top}", ROLL_NUMBER_CAPTION, style.CAPTION.centred)
    page.stepper(f"F{row}", f"N{row}")
    page.put(f"G{top}", f"{REAL_DICE_CAPTION}: {strip.asks.real_dice}", style.CAPTION)
    page.put(f"G{row}", look=style.TEXT_INPUT)
    page.tint(f"F{row}", f'$G{row}<>""', style.FADED)
    page.formula(f"L{row}", roll(f"G{row}", f"{text(f'Play {strip.title.lower()} ')}&F{row}"))
    _add_result(page, top, strip, [*up_to_the_roll(FUNCTIONS[strip.function], arguments), f"L{row}"])
    if strip is _YOUR_RULE:
        _add_rules_inputs(page, row)


def _add_rules_inputs(page: Page, row: int) -> None:
    """Adds a note under the strip of a GM's rule, to say which inputs the chosen one takes."""
    kind, start = f"N{row + 1}", "rule: "
    page.formula(kind, f'IF(TRIM(B{row})="","",{call("WHATIS", given(f"B{row}"))})')
    advice = text(". A name from Party or Monsters fills those that its row has.")
    note = f'"It takes "&MID({kind},{len(start) + 1},LEN({kind}))&{advice}'
    page.formula(
        f"B{row + 1}:G{row + 1}",
        f'IF(LEFT({kind},{len(start)})={text(start)},{note},"")',
        style.NOTE.but(size=8),
    )


def _add_inputs(page: Page, top: int, strip: _Strip) -> list[str]:
    """Adds a strip's yellow cells under their captions, and gives them as arguments."""
    if sum(each.width for each in strip.asks.inputs) > len(_INPUT_COLUMNS):
        raise ValueError(f"{strip.function}'s inputs on Play take more than {len(_INPUT_COLUMNS)} columns")
    row, free, cells = top + 1, _INPUT_COLUMNS, []
    for each in strip.asks.inputs:
        first, last, free = free[0], free[each.width - 1], free[each.width :]
        page.put(f"{first}{top}", each.caption, style.CAPTION)
        where = f"{first}{row}" if first == last else f"{first}{row}:{last}{row}"
        choices = each.choices if isinstance(each.choices, str) else tuple(map(str, each.choices))
        page.input(where, each.default, style.TEXT_INPUT, Entry(choices=choices))
        cells.append(f"{first}{row}")
    return [strip.joined(*cells)] if strip.joined else [given(cell) for cell in cells]


def _variant(topic: str) -> str:
    """Gives a formula for the name of the variant in force."""
    from_preset = table_cell(PRESETS, table_row(PRESETS, "Preset", setting("Preset")), topic)
    follows = f'OR({setting(topic)}="",{setting(topic)}={text(FROM_PRESET)})'
    return f'IF({follows},IFERROR({from_preset},"?"),{setting(topic)})'


def _add_result(page: Page, top: int, strip: _Strip, arguments: list[str]) -> None:
    """Adds the answer and its dice. The call is made only once EXPLAIN shows that it will not be refused."""
    function = strip.function
    bottom, told, answer = top + 2, f"M{top + 1}", call(function, *arguments)
    explanation = explain(function, *arguments)
    if strip.while_blank:
        explanation = f'IF(TRIM(B{top + 1})="","",{explanation})'
    page.formula(told, explanation)
    gives = FUNCTIONS[function].gives
    if gives == "words" or strip is _YOUR_RULE:
        if strip is _YOUR_RULE:
            answer = own_rule_result(told, *arguments)
        answer = f"IF({refused(told)},{told},{answer})"
        if strip.while_blank:
            answer = f'IF(TRIM(B{top + 1})="",{text(strip.while_blank)},{answer})'
            page.tint(f"I{top}:J{bottom}", f'TRIM($B${top + 1})=""', style.FADED)
        page.result(f"I{top}:J{bottom}", answer, _WORDS)
        page.result(f"K{top}:K{bottom}", dice_in(told), _DICE_SHOWN)
        return
    story = dice_in(told)
    if gives == "truth":
        answer = f'IF({answer},"Pass","Fail")'
    elif strip.asks.has_verdict:
        # A label gives the number and the verdict from the same dice.
        answer = f'IF({arguments[0]}="","",{answer})'
        verdict = call(function, "", *arguments[1:])
        story = f'IF(TRIM(G{top + 1})="",{verdict}&CHAR(10),"")&{story}'
    page.result(f"I{top}:I{bottom}", f"IF({refused(told)},{text(MARK)},{answer})", _NUMBER)
    says_all = f'OR({refused(told)},I{top}="")'
    page.result(f"J{top}:K{bottom}", f"IF({says_all},{told},{story})", _WORDS.but(colour=style.GREY))
