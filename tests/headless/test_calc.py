import datetime
import re

import pytest

from hrxl.campaign import Campaign
from hrxl.hosts.headless.calc import compute
from tests.headless.books import package_of, places, read


def test_stores_values_and_leaves_each_spelling_as_it_was():
    formulas = {"A1": '=ROLL("d6",2)', "A2": '=HRXL.ROLL("d6",3)+A1', "A3": '=_xldudf_ROLL("d6",4)+A2'}
    package = package_of(Play={**formulas, "A4": ('=A3&"!"', "stale"), "A5": "=A3>8"})
    report = compute(package)
    assert read(package, "A1", "A2", "A3", "A4", "A5") == [2, 5, 9, "9!", True]
    assert read(package, *formulas, formulas=True) == list(formulas.values())
    assert (report.computed, report.labelled, report.kept, report.skipped) == (5, 0, 0, [])


def test_a_new_roll_is_labelled_and_then_stays_put():
    package = package_of(Play={"A1": '=ROLL("1d1000000")', "A2": ('=ROLL("1d1000000")', "#NAME?")})
    assert compute(package).labelled == 2
    labels = [
        re.fullmatch(r'=ROLL\("1d1000000","(#\w{8})"\)', f)[1]
        for f in read(package, "A1", "A2", formulas=True)
    ]
    rolled = read(package, "A1", "A2")
    assert rolled == [Campaign().call("ROLL", "1d1000000", label) for label in labels]
    assert compute(package, reroll=True).labelled == 0
    assert read(package, "A1", "A2") == rolled


def test_an_unlabelled_roll_keeps_its_stored_value_until_rerolled():
    cells = {"A1": ('=ROLL("d6")', 77), "A2": ('=ROLL("d6",Z1)', 88), "A3": "=A1+A2"}
    package = package_of(Play=cells)
    report = compute(package)
    assert (report.kept, report.labelled) == (2, 0)
    assert read(package, "A1", "A2", "A3") == [77, 88, 165]
    assert read(package, "A1", formulas=True) == ['=ROLL("d6")']

    report = compute(package, reroll=True)
    first, second, total = read(package, "A1", "A2", "A3")
    assert (report.kept, report.labelled) == (0, 1)
    assert {first, second} <= {1, 2, 3, 4, 5, 6} and total == first + second


def test_an_explained_rule_is_labelled_after_its_inputs_or_keeps_its_stored_roll():
    rule = dict(zip(("A1", "B1", "C1", "D1", "E1"), ("Rule", "Inputs", "Let", "When", "Result"), strict=True))
    rule |= {"A2": "Lots", "B2": "bonus=0", "E2": "1d1000000+bonus"}
    cells = {"A1": '=EXPLAIN("Lots")', "A2": '=EXPLAIN("Lots",2)', "A3": ('=EXPLAIN("Lots",2)', "As it fell")}
    package = package_of(Play=cells, Notes=rule)
    report = compute(package)
    assert (report.labelled, report.kept, report.refused) == (2, 1, [])
    formulas = [re.sub("#[0-9a-f]{8}", "L", each) for each in read(package, "A1", "A2", formulas=True)]
    assert formulas == ['=EXPLAIN("Lots",,"L")', '=EXPLAIN("Lots",2,"L")']
    assert read(package, "A3") == ["As it fell"]


def test_a_scripts_placeholder_zeros_are_not_kept_as_rolls_but_a_miss_is():
    package = package_of(Play={"A1": ('=ROLL("d1")', 0), "A2": ("=A1+1", 0)})
    compute(package)
    assert read(package, "A1", "A2") == [1, 2]
    assert compute(package_of(Play={"A1": ('=ATTACK(15,"1d8")', 0), "A2": ("=A1+1", 1)})).kept == 1


def test_a_spill_past_the_limit_is_reported_and_not_stored_as_an_error():
    package = package_of(Play={"A1": "~=_xlfn.SEQUENCE(100001)", "C1": "~=_xlfn.SEQUENCE(10000)"})
    assert places(compute(package).skipped) == ["Play!A1"]
    assert read(package, "A1", "C10000") == [None, 10000]


def test_a_tables_formulas_are_computed_before_the_functions_that_read_it():
    package = package_of(
        Play={"A1": '=ROLLTABLE("Loot",1)', "B1": 21},
        Loot={"A1": "d1", "B1": "Result", "A2": 1, "B2": ('="a bag of "&ROLLTABLE("Gems",1)', "stale")},
        Gems={"A1": "d1", "B1": "Result", "A2": 1, "B2": '=Play!B1*2&" rubies"'},
    )
    report = compute(package)
    assert read(package, "A1") == ["a bag of 42 rubies"]
    assert (report.refused, report.skipped) == ([], [])


def test_a_fresh_roll_in_a_table_is_the_one_that_its_readers_saw():
    loot = {"A1": "d1", "B1": "Result", "A2": 1, "B2": '=ROLL("1d1000000",Z9)&" coins"'}
    package = package_of(Play={"A1": '=ROLLTABLE("Loot",1)'}, Loot=loot)
    assert compute(package).skipped == []
    assert read(package, "A1") == read(package, "B2", sheet="Loot")


def test_a_table_that_feeds_itself_is_reported():
    package = package_of(Loot={"A1": "d1", "B1": "Result", "A2": 1, "B2": ('="x"&ROLLTABLE("Loot",1)', "x")})
    assert places(compute(package).skipped) == ["Loot!B2"]
    assert read(package, "B2", sheet="Loot") == [None]


def test_array_formulas_fill_their_ranges_before_their_readers_run():
    package = package_of(
        Play={
            "A1": "=SUM(B2:C4)",
            "A2": "=F3",
            "B2:C4": '{=ODDS("2d2")}',
            "E1": '~=ODDS("2d2")',
            "H1:H3": "{={1;2}}",
        }
    )
    compute(package)
    assert read(package, "A1", "A2", "B4", "C3", "E3", "H2", "H3") == [10, 0.25, 4, 0.5, 4, 2, "#N/A"]


def test_a_plain_formula_never_spills():
    package = package_of(Play={"A1": '=ODDS("2d2")', "D1": "=COUNT(A1:B3)"})
    compute(package)
    assert read(package, "A1", "B1", "A2", "D1") == [2, None, None, 1]


def test_a_blocked_spill_overwrites_nothing():
    package = package_of(Play={"A1": '~=ODDS("2d2")', "A3": "mine"})
    assert places(compute(package).skipped) == ["Play!A1"]
    assert read(package, "A1", "A3") == [None, "mine"]


def test_a_refused_number_is_an_error_and_its_reason_is_reported_once():
    cells = {
        "A1": '=ROLL("d20",21)',
        "A2": "=IFERROR(A1,-1)",
        "A3": '=IFERROR(ROLL("4d",1),0)',
        "A4": "=CRIT(A1,,1)",
    }
    package = package_of(Play={**cells, "A5": '=ROLLTABLE("Nothing",1)'})
    report = compute(package)
    assert read(package, "A1", "A2", "A3") == ["#VALUE!", -1, 0]
    assert read(package, "A5")[0].startswith("⚠")
    assert places(report.refused) == ["Play!A1", "Play!A5"]
    assert "21" in report.refused[0].message


@pytest.mark.parametrize(
    "formula",
    [
        "=IFERROR(MYMACRO(1),0)",
        "=SUBTOTAL(109,C1:C2)",
        "=[1]Other!A1",
        "=C1:C2*2",
        "=A1+1",
        '=INDIRECT("Play!R1C3",FALSE)',
        "=SUM(C1:C2 C2:D2)",
    ],
)
def test_what_cannot_be_computed_keeps_its_value_for_its_readers_and_is_reported(formula):
    package = package_of(Play={"A1": (formula, 40), "C1": 1, "C2": 2}, Z={"A1": ("=Play!A1+2", 7)})
    assert places(compute(package, everything=True).skipped) == ["Play!A1"]
    assert read(package, "A1") + read(package, "A1", sheet="Z") == [40, 42]


def test_nothing_is_stored_for_what_needs_a_value_that_nobody_has():
    package = package_of(Play={"A1": "=MYMACRO(1)", "A2": "=IFERROR(A1,0)", "A3": '=ROLL("d6",A1)'})
    assert places(compute(package).skipped) == ["Play!A1", "Play!A2", "Play!A3"]
    assert read(package, "A1", "A2", "A3") == [None, None, None]


def test_names_times_and_row_counters():
    names = {"Bonus": "=Play!$C$1", "Other!Bonus": "=100"}
    play = {
        "A1": "=Bonus+1",
        "A2": "=ROWS(A$1:A2)*COLUMN(A2)",
        "A3": "=SUM(C2:C3)*24",
        "C1": 4,
        "C2": datetime.time(6),
    }
    package = package_of(names, Play=play, Other={"A1": "=bonus+1"})
    compute(package)
    assert read(package, "A1", "A2", "A3") + read(package, "A1", sheet="Other") == [5, 2, 6, 101]


def test_filled_down_formulas_each_keep_their_own_numbers():
    play = {f"A{n}": f"=\"{{{n}}} 𝟎𝟎𝟎𝟏 \"&LOG10(100)*'Day {n}'!A1*Level1+ROW(A{n})+{n}.5" for n in (1, 2)}
    package = package_of({"Level1": "=10"}, Play=play, **{"Day 1": {"A1": 3}, "Day 2": {"A1": 4}})
    compute(package)
    assert read(package, "A1", "A2") == ["{1} 𝟎𝟎𝟎𝟏 62.5", "{2} 𝟎𝟎𝟎𝟏 84.5"]


def test_the_start_sheets_probe_is_stored_as_not_running():
    package = package_of(Play={"A1": '=IFERROR(ROLL("1d1","hrxl is running"),"not running")'})
    assert compute(package).refused == []
    assert read(package, "A1") == ["not running"]
