"""A GM's own rules, which must answer alike and follow edits in every host. The workbook is no campaign."""

import re

import pytest

from hrxl.campaign import Campaign
from hrxl.hosts.headless.evaluate import Evaluator
from hrxl.tables.catalog import bundled
from hrxl.tables.grid import Grid
from tests.excel.books import package_of

HEADINGS = ("Rule", "Inputs", "Let", "When", "Result")
RULES = [
    HEADINGS,
    ("Nerve", "grit", None, "2d6 <= grit", "Stands"),
    (None, None, None, None, "Runs"),
    ("Stride", "pace=5, load=1", None, None, "pace*10-load"),
    ("Volley", "bows", "pool = (bows)d6", "HIGHEST(pool) = 6", 'COUNTIF(pool,">=5")*2'),
    (None, None, None, None, 'COUNTIF(pool,">=5")'),
    ("Climb", "tries=1", None, "d4 = 4", "tries"),
    (None, None, None, "tries = 3", "0"),
    (None, None, None, None, "[[Climb(tries+1)]]"),
    ("Lucky", None, None, None, "d4 > 1"),
    ("Forage", None, "find = [[Herbs]]", None, "[[a]] [[find[Herb]]], worth [[find[Price]]]"),
    ("Lots", "bonus=0", None, None, "1d1000000+bonus"),
]
SHEETS = [
    Grid("Herbs", [("d2", "Herb", "Price"), (1, "elder root", 3), (2, "thistle", 1)]),
    Grid("Tips", [("d2", "Result"), (1, "[[sp += 4]] sp"), (2, "[[sp += 1]] sp")]),
    Grid(
        "Night", [("d2", "Result"), (1, "[[2 x different Tips]]: [[sp]] coin[[s]]"), (2, "[[sp]] [[in|out]]")]
    ),
    Grid(
        "Monsters",
        [(*bundled()["Monsters"].grid().rows[0], "Grit"), ("Kobold", 13, "1d4", 0, 1, "1d4", None, 5, 6)],
    ),
    Grid("Party", [(*bundled()["Party"].grid().rows[0], "Pace"), ("Wren", *[None] * 18, 7)]),
]
# A1 is blank.
INPUTS = {"B1": 0, "C1": 3, "D1": 2, "A2": "load", "B2": 4, "A3": "pace", "B3": 2}
ERROR, REFUSAL = "a real error", "a refusal in words"
ANSWERS = {
    '=ROLLRULE("Nerve",7,"3 4")': "Stands",
    '=ROLLRULE("Nerve","Kobold","3 4")': "Runs",
    '=ROLLRULE("Nerve","Kobold grit=8","3 4")': "Stands",
    '=ROLLRULE("Stride")': 49,
    '=ROLLRULE("Stride",0)': -1,
    '=ROLLRULE("Stride",Pad!B1)': -1,
    '=ROLLRULE("Stride",Pad!A1)': 49,
    '=ROLLRULE("Stride",Pad!C1:D1)': 28,
    '=ROLLRULE("Stride",Pad!A1:B1)': 50,
    '=ROLLRULE("Stride",Pad!A2:B3)': 16,
    '=ROLLRULE("Stride","Wren")': 69,
    '=ROLLRULE("Stride","2, 3")': 17,
    '=ROLLRULE("Volley",3,"6 5 1")': 4,
    '=ROLLRULE("Volley",0)': 0,
    '=ROLLRULE("Climb",,"1 4")': 2,
    '=ROLLRULE("Climb",,"1 2 3")': 0,
    '=ROLLRULE("Lucky",,2)': True,
    '=ROLLRULE("Lucky",Pad!A1,1)': False,
    '=ROLLRULE("Forage",,1)': "an elder root, worth 3",
    '=ROLL("[[Stride(1)]]+3d6cs>=5","5 6 1")': 11,
    '=MEANROLL("Climb")': 1 / 4 + 2 * 3 / 16 + 3 * 9 / 64,
    '=MEANROLL("Volley",1)': 3 / 6,
    '=MEANROLL("Stride",0)': -1,
    '=MEANROLL("Stride",Pad!A1)': 49,
    '=MEANROLL("Lucky")': 3 / 4,
    '=ROLLTABLE("Night","1 1 2")': "4 sp, 1 sp: 5 coins",
    '=ROLLTABLE("Night","2 2")': "0 out",
    '=ROLLTABLE("Herbs+1[Herb]",1)': "thistle",
    '=ROLLRULE("Nerve")': REFUSAL,
    '=ROLLRULE("Nerve",Pad!A1)': REFUSAL,
    '=ROLLRULE("Nerve","Nobody")': REFUSAL,
    '=EXPLAIN("Volley")': REFUSAL,
    '=ROLLRULE("Volley")': ERROR,
    '=ROLLRULE("Nerf",7)': ERROR,
    '=MEANROLL("Nerve",7)': ERROR,
}
LABELLED = ['=ROLLRULE("Lots",,"x")', '=EXPLAIN("Lots",2,"x")', '=EXPLAIN("Lots","#00000001")']


def workbook(rules_sheet="My rules", on_pad=()):
    return package_of([Grid(rules_sheet, RULES), *SHEETS], INPUTS | dict(on_pad))


def kind_of(value):
    if value is None or isinstance(value, dict):
        return ERROR
    if isinstance(value, float):
        return pytest.approx(value)
    return REFUSAL if str(value).startswith("⚠") else value


def typed(book, formula, cell="Pad!H1"):
    book.type(cell, formula.replace("Pad!", ""))
    return book.value(cell)


def headless(formula):
    book = workbook().book()
    return Evaluator.over(Campaign(book), book).evaluate(formula)


def test_headless():
    found = {formula: headless(formula) for formula in ANSWERS}
    assert {text: ERROR if each.is_error else kind_of(each.value) for text, each in found.items()} == ANSWERS


def test_every_host_gives_the_same_answers(open_sheets):
    book = open_sheets(workbook())
    cells = (f"Pad!H{row}" for row in range(1, 100))
    assert {formula: kind_of(typed(book, formula, next(cells))) for formula in ANSWERS} == ANSWERS
    for formula in LABELLED:
        assert typed(book, formula, next(cells)) == headless(formula).value
    book.type("Pad!K1", '=ODDS("Nerve",2)')
    assert [(word, round(chance * 36)) for word, chance in book.value("Pad!K1:L2")] == [
        ("Stands", 1),
        ("Runs", 35),
    ]


@pytest.mark.parametrize("sheet", ["My rules", "Notes"])
def test_cells_follow_all_that_a_rule_reaches(open_sheets, sheet):
    book = open_sheets(workbook(sheet))
    formulas = ['"Nerve","Kobold","3 4"', '"Stride","Wren"', '"Forage",,1', '"Dash",4']
    for row, arguments in enumerate(formulas, 1):
        book.type(f"Pad!H{row}", f"=ROLLRULE({arguments})")
    book.type("Pad!H5", '=ROLLTABLE("Night","2 1")')
    book.type("Pad!H6", '=EXPLAIN("Dash",4)')
    book.type("Pad!H7", '=EXPLAIN("Dash")')
    for cell, value in {"Monsters!I2": 7, f"{sheet}!E2": "Holds", "Party!T2": 2, "Herbs!C2": 9}.items():
        book.set(cell, value)
    for cell, value in {"A13": "Dash", "B13": "pace=1", "E13": "pace*3"}.items():
        book.set(f"{sheet}!{cell}", value)
    *values, told, told_with_no_input = (row[0] for row in book.value("Pad!H1:H7"))
    assert values == ["Holds", 19, "an elder root, worth 9", 12, "0 in"]
    assert told.endswith("12") and told_with_no_input.endswith("3")
    for cell in ("Tips!B2", "Tips!B3"):
        book.set(cell, "Nothing")
    assert kind_of(book.value("Pad!H5")) == REFUSAL


def test_log_lines_follow_their_rules_and_tables_until_they_are_kept(open_sheets):
    book = open_sheets(workbook())
    for row, (what, number, faces) in enumerate([("Nerve", "6", "3 4"), ("Forage", " ", "1")] * 2, 1):
        for column, words in zip("HIJ", (what, number, faces), strict=True):
            book.set(f"Pad!{column}{row}", f"'{words}")
        book.type(f"Pad!K{row}", f'=LOGLINE(H{row},"GM",I{row},"","",J{row},"result","line {row}")')
    book.select("Pad!K3:K4")
    book.command("Keep rolls")
    book.set("My rules!E3", "Bolts")
    book.set("Herbs!C2", 9)
    assert [row[0] for row in book.value("Pad!K1:K4")] == [
        "Bolts",
        "an elder root, worth 9",
        "Runs",
        "an elder root, worth 3",
    ]


def test_a_rule_may_be_on_the_sheet_that_rolls_it(open_sheets):
    book = open_sheets(workbook("Notes"))
    assert typed(book, '=ROLLRULE("Stride",1)', "Notes!H3") == 9
    assert typed(book, "=ROLLRULE(A1:E3,12)", "Notes!H4") == "Stands"
    book.set("Notes!E4", "pace*100")
    assert book.value("Notes!H3") == 100


@pytest.mark.parametrize("formula", ['=EXPLAIN("Lots")', '=EXPLAIN("Lots",2)', '=ROLLRULE("Lots",2)'])
def test_a_roll_keeps_its_dice_until_it_is_rolled_again(open_sheets, formula):
    book = open_sheets(workbook("Notes"))
    first = typed(book, formula)
    assert re.search(r"\d$", str(first)) and kind_of(first) != REFUSAL
    for cell, value in {"Notes!E2": "Holds", "Herbs!C2": 9, "Pad!D9": "A note"}.items():
        book.set(cell, value)
    assert book.value("Pad!H1") == first
    book.select("Pad!H1")
    book.command("Roll again")
    second = book.value("Pad!H1")
    assert second != first and kind_of(second) != REFUSAL
    book.command("Keep rolls")
    assert book.value("Pad!H1") == second and 'Lots"' not in str(book.formula("Pad!H1"))


def test_tables_and_rules_may_nest_to_their_limits(open_sheets):
    """Pyodide's stack is the shallowest."""
    tables = [
        Grid(f"T{n}", [("d2", "Result"), ("1-2", f"[[T{n + 1}]]" if n < 50 else "End")]) for n in range(1, 51)
    ]
    deep = [("Deep", "n", None, "n = 1", "1"), (None, None, None, None, "1+[[Deep(n-1)]]")]
    both = [("Both", "n", None, "n = 1", "[[T1]]"), (None, None, None, None, "[[Both(n-1)]].")]
    book = open_sheets(package_of([Grid("My rules", [HEADINGS, *deep, *both]), *tables]))
    formulas = ['=ROLLTABLE("T1")', '=ROLLRULE("Deep",20)', '=MEANROLL("Deep",20)', '=ROLLRULE("Deep",21)']
    assert [kind_of(typed(book, formula)) for formula in formulas] == ["End", 20, 20, ERROR]
    assert typed(book, '=ROLLRULE("Both",20)') == "End" + "." * 19


def test_the_check_cell_turns_as_a_rule_is_typed_and_follows_a_renamed_sheet(open_sheets):
    book = open_sheets(workbook())
    assert typed(book, '=CHECKTABLE("My rules")', "My rules!G1") == f"OK: {len(RULES) - 1} rows"
    book.rename("My rules", "Rulings")
    book.set("Rulings!D2", "2d6 <= grot")
    assert book.value("Rulings!G1").startswith("⚠ Rulings!D2")
    book.set("Rulings!D2", "2d6 < grit")
    assert book.value("Rulings!G1").startswith("OK")
