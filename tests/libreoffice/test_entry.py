"""Typing, filling and pasting: labels, arrays, and rolls that stay put."""

import re

import pytest

from tests.libreoffice.office import wait_for
from tests.libreoffice.screen import focus, press, told, write

BIG = '=ROLL("1d1000000")'  # two rolls all but never agree by chance


def labels(book, where):
    return [
        found
        for row in book.range(where).FormulaArray
        for cell in row
        for found in re.findall("#[0-9a-f]{8}", cell)
    ]


def test_an_explained_rule_gets_its_label_whether_it_is_written_before_or_after(book):
    book.add_sheet("My rules", [("Rule", "Inputs", "Let", "When", "Result")])
    book.type("A1", '=EXPLAIN("Lots")')
    book.type("A2", '=EXPLAIN("Lots";2)')
    for cell, text in {"A2": "Lots", "B2": "bonus=0", "E2": "1d1000000+bonus"}.items():
        book.type(f"My rules!{cell}", text)
    book.type("A3", '=EXPLAIN("Lots")')
    book.type("A4", '=EXPLAIN("Lots";2)')
    arguments = [
        re.sub('"#[0-9a-f]{8}"', "L", book.formula(f"A{row}")).partition(";")[2] for row in range(1, 5)
    ]
    assert arguments == ["L)", "2;L)", ";L)", "2;L)"]
    told = book.values("A1:A4")
    assert all("1d1000000" in text for (text,) in told)
    book.command("CalculateHard")
    assert book.values("A1:A4") == told


def test_six_typed_rolls_are_independent_and_stay_put(office, book, tmp_path):
    for row in range(1, 7):
        book.set(f"A{row}", 7 - row)
        book.type(f"B{row}", '=ROLL("4d6kh3")')
        book.type(f"C{row}", BIG)
    rolled = book.values("A1:C6")
    assert len(set(labels(book, "B1:C6"))) == 12
    assert all(3 <= score <= 18 for _, score, _ in rolled) and len({big for *_, big in rolled}) > 4

    book.select("A1:C6")
    book.command("DataSort", ByRows=True, HasHeader=False, Col1=1, Ascending1=True)
    rolled.reverse()
    assert book.values("A1:C6") == rolled
    book.select("A1")
    book.command("InsertRowsBefore")
    book.command("CalculateHard")
    assert book.values("A2:C7") == rolled
    for name in ("rolls.xlsx", "rolls.ods"):
        book.save(tmp_path / name)
        with office.open(tmp_path / name) as again:
            assert again.values("A2:C7") == rolled
            again.command("CalculateHard")
            assert again.values("A2:C7") == rolled


def test_a_roll_typed_on_the_keyboard_gets_its_label_in_the_same_undo_step(office, book):
    focus(office, book.uno.Title)
    write(office, '=roll("d20")')
    press(office, "Return")
    wait_for(lambda: book.value("A1"))
    first = book.formula("A1")
    assert re.fullmatch(r'=HRXL.ROLL\("d20";"#[0-9a-f]{8}"\)', first)
    press(office, "ctrl+z")
    wait_for(lambda: book.formula("A1") == "")
    book.command("Redo")
    assert book.formula("A1") == first


@pytest.mark.parametrize("how", ["fill down", "fill handle", "paste", "paste on another sheet"])
def test_each_copy_gets_its_own_dice_and_the_original_keeps_its_own(book, how):
    book.add_sheet("Other")
    book.type("A1", BIG)
    first, copies = book.formula("A1"), "Other!A2:A5" if how.endswith("sheet") else "A2:A5"
    if how == "fill down":
        book.select("A1:A5")
        book.command("FillDown")
    elif how == "fill handle":
        book.command("AutoFill", EndCell="A5")
    else:
        book.command("Copy")
        book.select(copies)
        book.command("Paste")
    dice = labels(book, copies)
    assert book.formula("A1") == first and len({*dice, *labels(book, "A1")}) == 5
    book.command("Undo")
    assert (book.formula("A1"), labels(book, copies)) == (first, [])
    book.command("Redo")
    assert labels(book, copies) == dice


def test_rolls_on_a_sheet_with_many_formulas(book):
    book.range("C1:C500").setFormulaArray([["=ROW()"]] * 500)
    book.type("A1", BIG)
    book.command("CalculateHard")
    book.type("A2", BIG)
    book.command("Copy")
    book.select("A3:A4")
    book.command("Paste")
    book.select("A4:A6")
    book.command("FillDown")
    assert len(set(labels(book, "A1:A6"))) == 6


def test_cut_and_paste_keeps_the_dice(book):
    book.add_sheet("Other")
    book.type("A1", BIG)
    rolled = book.value("A1")
    book.command("Cut")
    book.select("Other!C3")
    book.command("Paste")
    assert book.value("Other!C3") == rolled


def test_sorting_a_copied_sheet_keeps_its_dice(book):
    for row in (1, 2, 3):
        book.type(f"A{row}", BIG)
    book.uno.Sheets.copyByName("Sheet1", "Archive", 1)
    book.select("Archive!A1:A3")
    book.command("DataSort", ByRows=True, HasHeader=False, Col1=1, Ascending1=True)
    assert book.values("Archive!A1:A3") == sorted(book.values("A1:A3"))


def test_a_roll_and_its_explanation_stay_a_pair_when_filled(book):
    book.type("A1", BIG)
    book.type("B1", f'=EXPLAIN("1d1000000";"{labels(book, "A1")[0]}")')
    book.select("A1:B3")
    book.command("FillDown")
    assert len(set(labels(book, "A1:B3"))) == 3
    assert all(f"[{total:.0f}]" in story for total, story in book.values("A1:B3"))


@pytest.mark.parametrize("roll", ['"Borin"', "B1", '"round "&B1', "17"])
def test_a_roll_argument_of_the_gms_own_is_left_alone(book, roll):
    book.type("A1", f'=ROLL("d20";{roll})')
    assert book.formula("A1") == f'=HRXL.ROLL("d20";{roll})'


def test_a_blank_cell_is_no_total_for_a_table(book):
    book.add_sheet("Bonus", [["4dF", "Result"], ["-4 - -1", "Bad"], [0, "Even"], ["1-4", "Good"]])
    book.type("A1", '=ROLLTABLE("Bonus";B1)')
    assert book.formula("A1") == '=HRXL.ROLLTABLE("Bonus";B1&"")'
    for total, result in ((0, "Even"), (-2, "Bad")):
        book.type("B1", total)
        assert book.value("A1") == result


def test_a_plainly_typed_array_fills_its_cells_in_one_undo_step(book):
    book.type("B2", '=ODDS("1d3")')
    assert book.values("B2:C5") == [[1, 1 / 3], [2, 1 / 3], [3, 1 / 3], ["", ""]]
    book.command("Undo")
    assert book.values("B2:C2") == [["", ""]]


def test_an_array_with_no_room_overwrites_nothing_and_says_so(book):
    book.set("C4", "mine")
    book.type("B2", '=ODDS("1d3")')
    assert book.values("B2:C4") == [[1, ""], ["", ""], ["", "mine"]]
    assert "needs the cells B2:C4" in told(book)


def test_looking_up_words_in_an_answer(book):
    book.type("A1", '=VLOOKUP("attacker";ODDS("ENGAGE";"knights";"rabble");2;FALSE)')
    assert book.value("A1") == pytest.approx(11 / 20 * 10 / 20)  # 10 or more against 10 or less
    book.type("A2", '=HLOOKUP("none";COMPARE("CRIT";5);2;0)')
    assert book.value("A2") == 5
    book.type("A3", '=VLOOKUP("Read Magic";STARTINGSPELLS();1;0)')
    assert (book.value("A3"), len(set(labels(book, "A3")))) == ("Read Magic", 1)


def test_a_check_shows_true_or_false(book):
    book.type("A1", "=ABILITYCHECK(12;;12)")
    book.type("A2", "=ABILITYCHECK(12;;13)")
    assert (book.text("A1"), book.text("A2")) == ("TRUE", "FALSE")
