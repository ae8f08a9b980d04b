"""Rolls and results as GMs write them."""

import datetime
from fractions import Fraction

import pytest

from hrxl.errors import Refusal
from hrxl.tables.catalog import bundled


def lines(heading, *rolls):
    return "\n".join([f"{heading},Result", *(f'"{roll}",{"abcdefgh"[n]}' for n, roll in enumerate(rolls))])


@pytest.mark.parametrize(
    ("heading", "rolls", "die", "ends"),
    [
        ("d20", ["01-05", "06 - 10", "11–15", "16 to 18", "19,20"], "d20", [5, 10, 15, 18, 20]),
        ("d100", ["01-95", "96-00"], "d100", [95, 100]),
        ("d100", ["01-99", "00"], "d100", [99, 100]),
        ("2d6", ["2 or less", "3-9", "10+"], "2d6", [2, 9, 12]),
        ("d20", ["1-11", "12 or more"], "d20", [11, 20]),
        ("4dF", ["-4 - -1", "0", "1-4"], "4dF", [-1, 0, 4]),
        ("1d3-2", ["-1", "0", "1"], "1d3-2", [-1, 0, 1]),
        ("Roll (d20)", ["1-10", "11-20"], "d20", [10, 20]),
        ("dice: 1d20", ["1-10", "11-20"], "1d20", [10, 20]),
        ("Roll 1D8 each day", ["1-2", "3-8"], "1d8", [2, 8]),
        ("d6/d12", ["1-6", "7-12"], "d12", [6, 12]),
        ("d100", ["25", "30", "40", "100"], "d100", [25, 30, 40, 100]),
        ("d6", ["1.0", "２", '=""3-4""', "(5-6)"], "d6", [1, 2, 4, 6]),
        ("Roll", ["25", "30", "40", "100"], "d100", [25, 30, 40, 100]),
        ("Roll", ["1-3", "4-8"], "d8", [3, 8]),
        ("Roll", ["2-6", "7", "8-12"], "2d6", [6, 7, 12]),
        ("Roll", ["3-8", "9-12", "13-18"], "3d6", [8, 12, 18]),
        ("Roll", ["6 or less", "7-9", "10+"], "2d6", [6, 9, 12]),
        ("Roll", ["11-16", "21-56", "61-66"], "d66", [16, 56, 66]),
        ("Roll", ["-4 - -1", "0", "1-4"], "4dF", [-1, 0, 4]),
        ("Roll", ["0-4", "5-9"], "d10-1", [4, 9]),
        ("d%", ["00-09", "10-99"], "d100-1", [9, 99]),
        ("Wurf", ["01-50", "51-00"], "d100", [50, 100]),
    ],
)
def test_rolls_and_dice(read, heading, rolls, die, ends):
    file = read(lines(heading, *rolls))
    found, *rows = file.rows()
    assert (found, [high for _, high, _ in rows], file.problems()) == (die, ends, [])


def test_two_dice_make_a_bell_curve(read):
    expected = {"a": Fraction(1, 36), "b": Fraction(14, 36), "c": Fraction(21, 36)}
    assert read(lines("2d6", "2", "3-6", "7-12")).chances() == expected


def test_d66_has_only_the_outcomes_that_exist(read):
    assert read(lines("d66", "11-16", "21-56", "61-66")).chances()["b"] == Fraction(24, 36)


@pytest.mark.parametrize("dates", [[(1, 4), (5, 8)], [(4, 1), (8, 5)]])
def test_a_date_is_the_range_that_fits(opened, workbook, dates):
    first, second = (datetime.date(2024, *date) for date in dates)
    file = opened(workbook({"Loot": [["d10", "Result"], [first, "a"], [second, "b"], ["9-10", "c"]]}))
    assert file.rows() == ["d10", (1, 4, "a"), (5, 8, "b"), (9, 10, "c")]
    assert [note.cell for note in file.table().notes] == ["A2", "A3"]


@pytest.mark.parametrize(
    "dates", [("4-Jan", "8-May"), ("01/04/2024", "05/08/2024"), ("2024-04-01", "08. Mai")]
)
def test_a_date_saved_as_text(read, dates):
    first, second = dates
    file = read(lines("d10", first, second.replace("Mai", "May"), "9-10"))
    assert file.rows() == ["d10", (1, 4, "a"), (5, 8, "b"), (9, 10, "c")]


def test_a_date_that_fits_nowhere_is_a_problem(opened, workbook):
    rows = [["d6", "Result"], [datetime.date(2024, 7, 9), "a"], ["5-6", "b"]]
    (problem,) = opened(workbook({"Loot": rows})).problems()
    assert problem.startswith("Loot!A2: a range has turned into a date")


def test_exceptional_strength_that_became_a_date(opened, workbook):
    (headings,) = bundled()["Party"].grid().rows
    brute = [{"Name": "Brute", "STR": datetime.date(2024, 1, 18)}.get(heading) for heading in headings]
    party = opened(workbook({"Party": [headings, brute], "Settings": [["Format version", 2]]})).table("Party")
    assert str(party.find("Brute")["STR"]) == "18/01"


def test_weights_and_a_blank_weight(read):
    assert read("Result,Weight\na,3\nb,\nc,4\n").chances() == {"a": 3 / 8, "b": 1 / 8, "c": 1 / 2}


@pytest.mark.parametrize("text", ["Result,Chance\na,75%\nb,25%", "Result;Chance\na;0,75\nb;0,25", "3,a\n1,b"])
def test_weights_by_other_names(read, text):
    assert read(text).chances() == {"a": 3 / 4, "b": 1 / 4}


@pytest.mark.parametrize("count", [3, 66])
def test_no_numbers_is_a_face_for_each_row(read, count):
    file = read("Name,Look\n" + "".join(f"{'n' * n}ame,tall\n" for n in range(1, count + 1)))
    assert list(file.chances().values()) == [Fraction(1, count)] * count


def test_a_column_for_each_damage_type(read):
    file = read("d4,Fire,Cold\n1-2,Singed,Chilled\n3-4,Ablaze,Frozen\n")
    assert file.call("ROLLTABLE", "Loot[Cold]", 3) == "Frozen"


@pytest.mark.parametrize(
    ("result", "totals"),
    [
        ("700 (2d6 x 100) sp", range(200, 1201, 100)),
        ("[[/r d8]] rats", range(1, 9)),
        ("[[1d6]] rats", range(1, 7)),
        ("`dice: 1d6` rats", range(1, 7)),
    ],
)
@pytest.mark.parametrize("name", ["Loot.csv", "Loot.md"])
def test_dice_in_a_result_are_rolled(read, result, totals, name):
    file = read(
        f"d2|Result\n1-2|{result}\n" if name == "Loot.csv" else f"d2|Result\n-|-\n1-2|{result}\n", name
    )
    rolled = {file.call("ROLLTABLE", "Loot", f"roll {n}").split("[")[1].split("]")[0] for n in range(30)}
    assert len(rolled) > 2
    assert set(map(int, rolled)) <= set(totals)


def test_two_nested_tables_are_rolled_independently(read):
    file = read("Pair\nd2,Result\n1-2,[[Coin]] [[Coin]]\n\nCoin\nd2,Result\n1,H\n2,T\n")
    assert {file.call("ROLLTABLE", "Pair", f"toss {n}") for n in range(60)} == {"H H", "H T", "T H", "T T"}


@pytest.mark.parametrize(
    ("text", "problem", "roll"),
    [
        ("d6,Result\n1-2,a\n4-6,b", "Loot!A3: no row covers 3", 1),
        ("d6,Result\n1-3,a\n3-6,b", "Loot!A3: this row and A2 overlap at 3", 1),
        ("d20,Result\n1-20,a\n25,b", "Loot!A3: d20 cannot roll 25", 20),
        ("d6,Result\n1-3,a\n4-6,", "Loot!B3: the row for 4-6 has no result", 2),
        ("Treasure\n\n#,Result,d6\n1,a,1-2\n\n2,b,4-6", "Loot!C6: no row covers 3", 2),
        ("d6,1-2,3-4,4-6\nResult,a,b,c", "Loot!D1: this row and C1 overlap at 4", 2),
        ("1,a\n2,b\n2,c\n3,d\n4,e\n5-6,f", "Loot!A3: this row and A2 overlap at 2", 1),
        ("2,a\n3,a\n4,a\n5,a\n6,a", "Loot!A1: no row covers 1", 2),
    ],
)
def test_a_fault_names_its_cell_in_the_file_and_sound_rows_answer(read, text, problem, roll):
    file = read(text)
    (found,) = file.problems()
    assert found.startswith(problem)
    assert file.call("ROLLTABLE", "Loot", roll) == "a"


def test_a_circle_is_named_but_rolling_twice_is_fine(read):
    file = read("A\nd2,Result\n1-2,[[B]]\n\nB\nd2,Result\n1-2,[[A]]\n\nC\nd4,Result\n1-3,x\n4,Roll twice\n")
    assert ["A > B > A" in problem or "B > A > B" in problem for problem in file.problems()] == [True, True]
    with pytest.raises(Refusal, match=r"A > B > A|B > A > B"):
        file.call("ROLLTABLE", "A", "label")
