"""Log: every roll of the night on a line of its own, with dice of its own."""

from collections.abc import Iterable

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.errors import MARK
from hrxl.registry import FUNCTIONS
from hrxl.rules.sheet_inputs import OnLog, declared_inputs, up_to_the_roll
from hrxl.workbook.build import lists, style
from hrxl.workbook.build.formulas import (
    call,
    dice_in,
    explain,
    first_of,
    given,
    modified_dice,
    modified_table,
    own_rule_result,
    refused,
    roll,
    row_names,
    text,
)
from hrxl.workbook.build.lines import Field, Lines
from hrxl.workbook.build.page import Entry, Page

_LINES = 200
_ON_LOG = sorted(
    ((each, each.log) for each in declared_inputs(FUNCTIONS) if each.log), key=lambda pair: pair[1].place
)
# What a line's dropdown offers before and after the GM's rules and the tables.
RULES = tuple(rule.title for rule, _ in _ON_LOG)
DICE = ("d20", "d%", "d4", "d6", "d8", "d10", "d12", "2d6", "3d6")


def _arguments(function: str, takes: OnLog) -> list[str]:
    cells = [given("{" + cell + "}") for cell in takes.cells]
    return [*up_to_the_roll(FUNCTIONS[function], cells), "{roll}"]


def _rule_result(function: str, takes: OnLog) -> str:
    result = call(function, *_arguments(function, takes))
    return f'IF({result},"Pass","Fail")' if FUNCTIONS[function].gives == "truth" else result


def _listed(words: Iterable[str]) -> str:
    """An array constant, with its braces doubled for the formula of a `Field`."""
    return "{{" + ",".join(map(text, words)) + "}}"


def _by_what(dice: str, table: str, own_rule: str, unknown: str, rules: Iterable[str]) -> str:
    """The formula for whichever kind of thing What names. `rules` has one for each of `RULES`."""
    kind = f"IFERROR(MATCH(LEFT(WHATIS({_WHAT}),4),{_listed(['dice', 'tabl', 'rule'])},0),4)"
    otherwise = call("CHOOSE", kind, dice, table, own_rule, unknown)
    return call("CHOOSE", f"IFERROR(MATCH({{what}},{_listed(RULES)},0),0)+1", otherwise, *rules)


def _rules_with(cell: str) -> list[str]:
    return [rule.title for rule, takes in _ON_LOG if cell in takes.cells]


def _rules_without(cell: str) -> list[str]:
    return [title for title in RULES if title not in _rules_with(cell)]


def _is_one_of(titles: Iterable[str]) -> str:
    return f"ISNUMBER(MATCH({{what}},{_listed(titles)},0))"


def _filled(cell: str) -> str:
    return f'TRIM({{{cell}}})<>""'


def _takes_no(words: str) -> str:
    return f'"{MARK} "&{{what}}&{text(f" takes no {words}; clear that cell")}'


def _without_traits(explanation: str) -> str:
    return f'IF(TRIM({{traits}})="",{explanation},{_takes_no("traits")})'


_WHAT = given("{what}")
_DICE = modified_dice("{what}", "{number}") + '&IF({traits}="",""," "&{traits})'
_TABLE = modified_table("{what}", "{number}")
_INPUTS = call("INPUTSFOR", _WHAT, given("{who}"), given("{number}"))
_EXPLANATION = first_of(
    [
        ('{what}=""', '""'),
        # Whatever a roll would ignore is refused. Dice, tables and a GM's rules take a number, and no damage.
        (f"AND({_filled('number')},{_is_one_of(_rules_without('number'))})", _takes_no("number")),
        (f"AND({_filled('damage')},NOT({_is_one_of(_rules_with('damage'))}))", _takes_no("damage dice")),
        (f"AND({_filled('traits')},{_is_one_of(_rules_without('traits'))})", _takes_no("traits")),
    ],
    _by_what(
        dice=explain("ROLL", _DICE, "{roll}"),
        table=_without_traits(explain("ROLLTABLE", _TABLE, "{roll}")),
        own_rule=_without_traits(explain("ROLLRULE", _WHAT, _INPUTS, "{roll}")),
        unknown=call("WHATIS", _WHAT),  # for its refusal
        rules=[explain(rule.function, *_arguments(rule.function, takes)) for rule, takes in _ON_LOG],
    ),
)
_RESULT = _by_what(
    dice=call("ROLL", _DICE, "{roll}"),
    table=call("ROLLTABLE", _TABLE, "{roll}"),
    own_rule=own_rule_result("{told}", _WHAT, _INPUTS, "{roll}"),
    unknown='""',
    rules=[_rule_result(rule.function, takes) for rule, takes in _ON_LOG],
)
_RESULT_OR_REASON = first_of(
    [
        ('{what}=""', '""'),
        # Dragging a line down in LibreOffice leaves its hidden workings behind.
        ('{told}=""', f'"{MARK} Copy a whole unused row over this one"'),
        (refused("{told}"), "{told}"),
    ],
    _RESULT,
)
# The number is typed in, not worked out from the row, so a line keeps its dice wherever it is moved.
_LABEL = (
    'IF(COUNTIF({line_number.so_far},{line_number})=1,"Log "&{book}&" line "&{line_number},'
    f'"{MARK} Another line has this No.; change it")'
)
_NUMBER_TIP = " ".join(f"{rule.title}: {takes.number_is}." for rule, takes in _ON_LOG if takes.number_is)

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
        Field("result", "Result", 360, style.WORDS_RESULT.but(colour=style.NAVY),
              _RESULT_OR_REASON),
        # Between the two that show, so that selecting them for Keep rolls takes it too.
        Field("told", formula=_EXPLANATION),
        Field("explanation", "How it went", 240, style.WORDS_RESULT.but(colour=style.GREY),
              dice_in("{told}")),
        Field("roll", formula=f'IF({{what}}="","",{roll("{real_dice}", _LABEL)})'),
    ],
    heading_row=3,
    count=_LINES,
)  # fmt: skip


def add_log(workbook: Workbook) -> None:
    page = Page(workbook, "Log")
    page.banner(
        "A1:B1",
        "C1:L1",
        "One roll a line: pick What, and it is rolled once and for all. To freeze finished lines against "
        "later rule edits, select them and choose House Rules > Keep rolls (or copy them and paste only "
        "the values); they turn white. For more, copy whole unused rows to the end, and number them on.",
    )
    page.height(2, 24)
    page.put("A2:B2", "Log book no. ", style.LABEL)
    tip = "Step it after clearing the log, or each line will roll the dice it rolled before."
    page.stepper("C2", f"{get_column_letter(LINES.next_column - 1)}2", tip)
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
