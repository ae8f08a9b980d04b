"""How hrxl follows a workbook through Office.js, and how little it asks of Excel meanwhile."""

from collections import Counter

import pytest

from hrxl.formula.host import Host
from hrxl.hosts.attach import attach
from hrxl.hosts.lite.build import extension
from hrxl.hosts.lite.build.main_py import digest_in, main_py
from hrxl.hosts.lite.runtime.snapshot import FINGERPRINTS
from hrxl.hosts.lite.runtime.watcher import MOST_CELLS_AT_ONCE
from hrxl.registry import FUNCTIONS
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import Grid
from hrxl.workbook.edit.package import Package
from tests.built import clean_campaign
from tests.excel.books import OWN_TABLES, package_of, saved_for
from tests.lite.driver import DESKTOP, EDITIONS
from tests.workbook.books import written

USED_AFTER_SYNC = """
    const used = context.workbook.worksheets.getItem("Gems").getUsedRange(true).load("rowCount");
    await context.sync();
    used.load("values");
    await context.sync();
"""
TWO_AREAS = (
    'context.workbook.worksheets.getItem("Gems").getRanges("A1,B2").calculate(); await context.sync();'
)


def with_formulas(formulas, folder, tables=OWN_TABLES):
    """A workbook whose Pad has these formulas down column A, each with the stored value "stored"."""
    package = package_of(tables)
    cells = {f"A{row}": Uncomputed(formula) for row, formula in enumerate(formulas, 1)}
    package.set_cells("Pad", cells)
    package.store_values("Pad", dict.fromkeys(cells, "stored"))
    return saved_for(Host.EXCEL_LITE, package, folder)


@pytest.mark.parametrize("lite", [DESKTOP], indirect=True)
@pytest.mark.parametrize(
    ("statements", "code"),
    [
        (USED_AFTER_SYNC, "InvalidObjectPath"),
        ("context.workbook.worksheets.onNameChanged", "ApiNotFound"),
        (TWO_AREAS, "InvalidArgument"),
        (TWO_AREAS.replace(",", ";"), ""),
    ],
    ids=["range used after sync", "member too new", "commas", "semicolons"],
)
def test_office_js_rejects_what_excel_would(lite, book, statements, code):
    lite.open(book)
    assert lite.error_of(statements) == code


@pytest.mark.parametrize("lite", EDITIONS, indirect=True)
def test_scattered_cells_follow_an_edit(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)', 'ROLL("d6")', 'ROLLTABLE("Gems",1)'], tmp_path))
    lite.set("Gems!B2", "Ruby")
    assert (lite.value("Pad!A1:A3"), lite.said()) == ([["Ruby"], ["stored"], ["Ruby"]], "")


def test_opening_a_new_campaign_recalculates_only_its_self_tests_and_lists(lite, tmp_path):
    package = Package(clean_campaign(Host.EXCEL_LITE))
    package.save(path := tmp_path / "campaign.xlsx")
    calling = Counter(each.sheet for each in package.formulas() if "_xldudf_" in each.text)
    lite.open(path)
    assert lite.said() == ""
    due = calling["Start"] + calling["Functions"] + calling["Lists"]
    assert len(FUNCTIONS) <= sum(lite.bursts()) == due < calling.total() / 5


def test_a_workbook_with_no_record_is_recalculated_once_but_for_its_loose_rolls(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)', 'ROLL("d6")'], tmp_path))
    assert lite.value("Pad!A1:A2") == [["Opal"], ["stored"]]
    lite.reopen()
    assert lite.calls() == []


def test_edits_made_while_lite_was_not_running_show_once_it_is(lite, tmp_path):
    formulas = ['ROLLTABLE("Loot","1 1")', 'ROLLTABLE("Gems")', 'DRAW("Weather",1,1)']
    lite.open(with_formulas(formulas, tmp_path))
    lite.reopen({"Gems!B2": "Ruby"})
    assert lite.value("Pad!A1:A3") == [["A purse with Ruby"], ["stored"], ["Rain"]]
    assert lite.calls() == ["ROLLTABLE"]
    lite.set("Gems!B2", "Pearl")
    lite.reopen({"Gems!B2": "Ruby"})  # back to a state that it has seen before
    assert lite.value("Pad!A1") == "A purse with Ruby"


def test_a_nested_table_deleted_while_lite_was_not_running_is_missed(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Loot","1 1")'], tmp_path))
    lite.reopen(without="Gems")
    assert lite.value("Pad!A1").startswith("⚠")


def test_opening_keeps_a_loose_roll_on_a_sheet_called_start(lite, tmp_path):
    lite.open(with_formulas(['ROLL("d6")', 'ROLL("d6",4)'], tmp_path))
    lite.rename("Pad", "Start")
    lite.calls()
    lite.reopen()
    assert (lite.value("Start!A1:A2"), lite.calls()) == ([["stored"], [4]], ["ROLL"])


def test_a_recalculation_that_fails_is_tried_again(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'], tmp_path))
    lite.fail_to_calculate(2)
    lite.set("Gems!B2", "Ruby")
    assert (lite.value("Pad!A1"), lite.said()) == ("Ruby", "")


def test_cells_that_were_given_up_on_are_found_at_the_next_opening(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)', 'ROLLTABLE("Weather",1)'], tmp_path))
    lite.fail_to_calculate(3)
    lite.set("Gems!B2", "Ruby")
    assert "run Check tables" in lite.said()
    lite.set("Weather!B2", "Hail")
    assert lite.value("Pad!A1:A2") == [["Opal"], ["Hail"]]
    lite.reopen()
    assert lite.value("Pad!A1") == "Ruby"


def test_a_row_inserted_during_a_refresh_loses_no_cell_and_rerolls_none(lite, tmp_path):
    following = ['ROLLTABLE("Gems",1)'] * MOST_CELLS_AT_ONCE
    lite.open(with_formulas([*following, 'ROLL("d6")', *following[:2]], tmp_path))
    lite.set_and_insert_a_row_meanwhile("Gems!B2", "Ruby", "Pad")
    shown = lite.value(f"Pad!A2:A{MOST_CELLS_AT_ONCE + 4}")
    assert shown == [*[["Ruby"]] * MOST_CELLS_AT_ONCE, ["stored"], ["Ruby"], ["Ruby"]]


def test_typing_outside_the_tables_writes_nothing(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'], tmp_path))
    before = lite.saved()[0][FINGERPRINTS]
    lite.type("Pad!C1", '=ROLL("d6")')
    assert lite.saved()[0][FINGERPRINTS] == before


def test_typing_does_not_ask_for_merges_which_may_clear_the_undo_list(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'], tmp_path))
    before = lite.merge_requests()
    lite.set("Gems!B2", "Ruby")
    lite.select("Gems!A1")
    assert (lite.value("Pad!A1"), lite.merge_requests()) == ("Ruby", before)


def test_a_merge_shows_at_once_and_moves_with_an_inserted_row(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",2)'], tmp_path))
    lite.merge("Gems!B2:B3")
    assert lite.value("Pad!A1") == "Opal"
    lite.insert_a_row("Gems")
    lite.set("Gems!B3", "Ruby")
    assert lite.value("Pad!A1") == "Ruby"


@pytest.mark.parametrize(
    ("edit", "shown"),
    [({"merged": ["B2:B3"]}, "Opal"), ({"cells": {"B3": {"value": 5, "format": "000"}}}, "005")],
    ids=["merge", "format"],
)
def test_looks_changed_while_lite_was_not_running_show_once_it_is(lite, tmp_path, edit, shown):
    tables = [Grid("Gems", [("d2", "Result"), (1, "Opal"), (2, 5)]), *OWN_TABLES[1:]]
    lite.open(with_formulas(['ROLLTABLE("Loot","1 2")'], tmp_path, tables))
    settings, sheets = lite.saved()
    gems = next(sheet for sheet in sheets if sheet["name"] == "Gems")
    gems |= edit | {"cells": gems["cells"] | edit.get("cells", {})}
    lite.ask("open", settings, sheets, lite.edition)
    assert lite.value("Pad!A1") == f"A purse with {shown}"


def test_more_merges_than_excel_gives_at_once(lite, tmp_path):
    def fill(workbook):
        workbook.add_worksheet("Pad")
        sheet = workbook.add_worksheet("Pairs")
        sheet.write_column("A1", ["d1200", *range(1, 1201)])
        sheet.write("B1", "Result")
        for pair in range(1, 601):
            sheet.merge_range(2 * pair - 1, 1, 2 * pair, 1, f"Pair {pair}")

    lite.open(saved_for(Host.EXCEL_LITE, Package(written(fill)), tmp_path))
    lite.type("Pad!A1", '=DRAW("Pairs",1,1200)')
    lite.type("Pad!A2", '=CHECKTABLE("Pairs")')
    assert (lite.value("Pad!A1"), lite.value("Pad!A2")[:2], lite.said()) == ("Pair 600", "OK", "")


def test_an_excel_that_gives_no_merges_is_reported_and_still_answers(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'], tmp_path))
    lite.hide_merges()
    lite.merge("Gems!B2:B3")
    lite.set("Gems!B2", "Ruby")
    assert "which cells are merged" in lite.said()
    assert lite.value("Pad!A1") == "Ruby"


def test_the_record_does_not_outlive_a_change_of_host():
    package = package_of(OWN_TABLES)
    attach(package, Host.EXCEL_LITE)
    extension.record_fingerprints(package)
    attach(package, Host.LIBREOFFICE)
    assert not any("webextension" in name for name in package.part_names())


def test_a_large_refresh_comes_in_portions_and_reads_its_sheet_once(lite, tmp_path):
    count = 2 * MOST_CELLS_AT_ONCE + 10
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'] * count, tmp_path))
    lite.bursts(), lite.reads()
    lite.set("Gems!B2", "Ruby")
    assert lite.value(f"Pad!A1:A{count}") == [["Ruby"]] * count
    assert lite.bursts() == [MOST_CELLS_AT_ONCE, MOST_CELLS_AT_ONCE, 10]
    assert lite.reads() == ["Gems", "Pad"]


def test_a_table_larger_than_one_response_is_read_whole(lite, tmp_path):
    rows = [(face, f"Result {face}") for face in range(1, 1001)]
    lite.edition = lite.edition | {"mostBytes": 20_000}
    formulas = [f'ROLLTABLE("Long",{face})' for face in (1, 500, 501, 1000)]
    lite.open(with_formulas(formulas, tmp_path, [Grid("Long", [(), ("d1000", "Result"), *rows])]))
    assert lite.value("Pad!A1:A4") == [[f"Result {face}"] for face in (1, 500, 501, 1000)]
    assert lite.reads().count("Long") > 4


def test_a_deleted_table_is_missed(lite, tmp_path):
    lite.open(with_formulas(['ROLLTABLE("Gems",1)'], tmp_path))
    lite.delete("Gems")
    assert lite.value("Pad!A1").startswith('⚠ There is no table "Gems"')


def test_an_edit_is_not_lost_while_the_gm_types_in_the_next_cell(lite, book):
    lite.open(book)
    lite.type("Pad!A1", '=ROLLTABLE("Gems",1)')
    lite.said()
    lite.set_and_keep_typing("Gems!B2", "Ruby")
    assert (lite.value("Pad!A1"), lite.said()) == ("Ruby", "")


def test_loading_main_py_again_keeps_one_watcher_and_a_new_release_takes_over(lite, book):
    lite.open(book)
    lite.load(main_py())
    assert lite.registrations().count("Changed") == 1
    lite.load(main_py().replace(digest_in(main_py()), "newer"))
    lite.type("Pad!A1", '=ROLLTABLE("Gems",1)')
    lite.calls()
    lite.set("Gems!B2", "Ruby")
    assert (lite.value("Pad!A1"), lite.calls()) == ("Ruby", ["ROLLTABLE"])


def test_formulas_are_read_again_when_the_cells_that_they_refer_to_move(lite, tmp_path):
    lite.open(with_formulas(["ROLLTABLE(Weapons!A2,1)"], tmp_path))

    def is_pad_read_after(edit, *details):
        lite.reads()
        edit(*details)
        return "Pad" in lite.reads()

    assert not is_pad_read_after(lite.set, "Weapons!F9", "a note")
    assert is_pad_read_after(lite.rename, "Weapons", "Arms")
