"""Pieces of formulas that mean the same in LibreOffice, Excel and the headless engine.

So there is no spilling, LET, FILTER or XLOOKUP here, and an array is read with INDEX.
"""

from collections.abc import Iterable

from hrxl.errors import MARK
from hrxl.formula.references import quote_sheet
from hrxl.tables.catalog import bundled
from hrxl.tables.grid import column_letters

TABLE_ROWS = 500  # how far down a table the sheets look


def text(words: str) -> str:
    return '"' + words.replace('"', '""') + '"'


def refused(cell: str) -> str:
    return f'LEFT({cell},1)="{MARK}"'


def call(function: str, *arguments: str) -> str:
    return f"{function}({','.join(arguments)})"


def explain(function: str, *arguments: str) -> str:
    return call("EXPLAIN", text(function), *arguments)


def dice_in(explanation: str) -> str:
    """An explanation without the result at its end, for a sheet that shows the result already."""
    # The arrow before a result has spaces round it. That of a rerolled die, as in 1→4, has none.
    dice = f'LEFT({explanation},FIND(" → ",{explanation}&" → ")-1)'
    return f'IF({refused(explanation)},"",{dice})'


def own_rule_result(explanation: str, *arguments: str) -> str:
    """What a GM's rule gives, with a truth as Yes or No. LibreOffice would show it as 1 or 0."""
    endings = {"→ TRUE": "Yes", "→ FALSE": "No"}
    truths = [
        (f'RIGHT("→ "&{explanation},{len(end)})={text(end)}', text(word)) for end, word in endings.items()
    ]
    return first_of(truths, call("ROLLRULE", *arguments))


def modified_table(table: str, modifier: str) -> str:
    """A table's name with a modifier, which is in brackets since a table may be called Loot+1."""
    return f'{table}&IF(TRIM({modifier})="","","+("&{modifier}&")")'


def modified_dice(dice: str, modifier: str) -> str:
    """Dice with what was typed beside them, such as 2, -1, 1d4, adv or 2 dis."""
    # A plus may come before another sign, but not before a word.
    is_word = f'OR(LEFT(TRIM({modifier}),3)="adv",LEFT(TRIM({modifier}),3)="dis")'
    return f'{dice}&IF(TRIM({modifier})="","",IF({is_word}," ","+")&{modifier})'


def given(cell: str) -> str:
    """A cell as an argument. LibreOffice would hand a blank one over as 0."""
    return f'{cell}&""'


def first_of(cases: Iterable[tuple[str, str]], otherwise: str) -> str:
    """The value beside the first test that holds."""
    for test, value in reversed(list(cases)):
        otherwise = f"IF({test},{value},{otherwise})"
    return otherwise


def if_allowed(function: str, *arguments: str, otherwise: str = '""') -> str:
    """A number, without the error cell and the host's alert that its refusal would bring."""
    return f"IF({refused(explain(function, *arguments))},{otherwise},{call(function, *arguments)})"


def roll(real_dice: str, label: str) -> str:
    """A roll argument: the real dice if any are typed, else the label.

    A slip such as "2o" would pass for a label and roll other dice, so it becomes a refusal.
    """
    # With an exponent after it, nothing but a plain number passes: not even 3-4, which is a date.
    digits = f'SUBSTITUTE(SUBSTITUTE({real_dice}," ",""),",","")&"e0"'
    slip = text(f"{MARK} Real dice are numbers, such as 20 7")
    return f'IF(TRIM({real_dice})="",{label},IF(ISERROR(VALUE({digits})),{slip},{given(real_dice)}))'


def _last_column(table: str) -> str:
    return column_letters(len(bundled()[table].columns))


def _cells(table: str) -> str:
    # From the heading row, so that deleting, inserting and sorting rows cannot break it.
    return f"{quote_sheet(table)}!$A$1:${_last_column(table)}${TABLE_ROWS}"


def _column_number(table: str, heading: str) -> str:
    return f"MATCH({text(heading)},{quote_sheet(table)}!$A$1:${_last_column(table)}$1,0)"


def table_cell(table: str, row: int | str, heading: str) -> str:
    """A cell of a table's nth row, wherever the GM has moved its column."""
    below_heading = row + 1 if isinstance(row, int) else f"{row}+1"
    return f"INDEX({_cells(table)},{below_heading},{_column_number(table, heading)})"


def party(row: int | str, heading: str) -> str:
    """A value from the Party sheet, or "" where it has none."""
    cell = table_cell("Party", row, heading)
    return f'IFERROR(IF({cell}="","",{cell}),"")'


def table_row(table: str, heading: str, value: str) -> str:
    """The first row of a table that has this value in a column, or 0."""
    column = f"INDEX({_cells(table)},0,{_column_number(table, heading)})"
    return f"IFERROR(MATCH({value},{column},0)-1,0)"


def setting(name: str) -> str:
    """A setting's cell as it is typed, which needs no add-in."""
    return f'IFERROR(VLOOKUP({text(name)},Settings!$A$1:$B${TABLE_ROWS},2,FALSE)&"","")'


def setting_in_force(name: str) -> str:
    """A setting's value, which may be the preset's or a house rule's."""
    return call("SETTINGINFORCE", text(name))


def row_names(table: str, column: str = "A") -> str:
    """A dropdown's source: a table's column down to its last entry, however many rows the GM adds."""
    sheet = quote_sheet(table)
    count = f"COUNTA({sheet}!${column}$1:${column}${TABLE_ROWS})"
    return f"OFFSET({sheet}!${column}$1,1,0,MAX(1,{count}-1),1)"


def comparable(cell: str) -> str:
    """A text from a function's array, made anew. As it comes, LibreOffice's = and MATCH get it wrong."""
    return f'{cell}&""'


def is_filled(cells: str) -> str:
    """A test for an array's cells, which need not be `comparable`."""
    return f"LEN({cells})>0"


def if_answered(always_filled: str, words: str) -> str:
    """A banner's words, or a warning while a cell that an array's call always fills is blank."""
    return f'IF({is_filled(always_filled)},{words},"{MARK} The functions are not running: see Start")'


def filled_part(cells: str, across: bool = False) -> str:
    """A dropdown's source: a column or row of formulas, without those at its end that are empty."""
    count = f"MAX(1,SUMPRODUCT(--({is_filled(cells)})))"
    return f"OFFSET({cells},0,0,1,{count})" if across else f"OFFSET({cells},0,0,{count},1)"
