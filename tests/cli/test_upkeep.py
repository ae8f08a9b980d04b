"""check, tables, calc and doctor."""

import json
import zipfile

import openpyxl
import pytest

from hrxl.tables.cells import Uncomputed
from hrxl.workbook.edit.package import Package

LOOT = [["d6", "Result"], ["1-2", "copper"], ["3-6", "gold"]]
GAPPED = [["d6", "Result"], ["1-2", "copper"], ["4-6", "gold"]]


def edit(path, sheet, cells):
    package = Package.open(path)
    package.set_cells(sheet, cells)
    package.save(path)


def problems(hrxl, book):
    ran = hrxl("check", book, "--json")
    found = json.loads(ran.out)
    assert ran.status == (1 if found else 0)
    return {f"{each['sheet']}!{each['cell']}": each["message"] for each in found}


def test_a_new_campaign_has_no_problems_and_check_writes_nothing(hrxl, campaign):
    before = campaign.read_bytes()
    ran = hrxl("check", campaign)
    assert ran.status == 0 and ran.out.startswith("No problems")
    assert campaign.read_bytes() == before and list(campaign.parent.iterdir()) == [campaign]


def test_a_broken_table_is_one_problem_however_many_cells_depend_on_it(hrxl, campaign):
    edit(campaign, "Melee fumbles", {"B2": None})
    assert list(problems(hrxl, campaign)) == ["Melee fumbles!B2"]
    assert hrxl("calc", campaign).status == 0
    assert hrxl("check", campaign).out.startswith("Melee fumbles!B2: ")
    assert list(problems(hrxl, campaign)) == ["Melee fumbles!B2"]


@pytest.mark.parametrize("computed", [False, True])
def test_a_refused_call_on_a_campaigns_sheet_is_a_problem(hrxl, campaign, computed):
    edit(campaign, "Play", {"A200": Uncomputed('HRXL.ROLL("d20",21)')})
    if computed:
        hrxl("calc", campaign)
    assert "21" in problems(hrxl, campaign).pop("Play!A200")


def test_a_refusal_is_reported_where_it_starts_and_not_where_it_is_handled(hrxl, workbook):
    rows = [["=20+1", '=ROLL("d20",A1)', '=ROLL("d6",B1)', '=IFERROR(ROLL("4d"),0)', '=ROLLTABLE("Lute")']]
    found = problems(hrxl, workbook(Notes=rows, Loot=LOOT))
    assert list(found) == ["Notes!B1", "Notes!E1"]
    assert "21" in found["Notes!B1"] and "Lute" in found["Notes!E1"]


def test_the_reason_for_an_error_in_an_ods_file(hrxl, tmp_path):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    cells = (
        '<table:table-cell office:value-type="float" office:value="21"/>'
        '<table:table-cell table:formula="of:=HRXL.ROLL(&quot;d20&quot;;[.A1])"/>'
    )
    sheet = f'<table:table table:name="Notes"><table:table-row>{cells}</table:table-row></table:table>'
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("content.xml", f"<office:document-content {spaces}>{sheet}</office:document-content>")
    assert "21" in problems(hrxl, "book.ods")["Notes!B1"]


def test_any_file_of_tables_is_checked_and_listed(hrxl, tmp_path):
    (tmp_path / "Loot.csv").write_text("\n".join(map(",".join, GAPPED)))
    [(place, message)] = problems(hrxl, "Loot.csv").items()
    assert place.startswith("Loot!A") and "3" in message
    assert json.loads(hrxl("tables", "Loot.csv", "--json").out) == [{"name": "Loot", "die": "d6", "rows": 2}]
    assert "1 problem" in hrxl("tables", "Loot.csv").out


@pytest.mark.parametrize("command", ["check", "tables"])
def test_a_guess_is_said(hrxl, tmp_path, command):
    (tmp_path / "Loot.txt").write_text("1-2 copper\n3-6 gold\n")
    assert "Guess: Loot" in hrxl(command, "Loot.txt").out


def test_tables_lists_a_campaigns_as_it_does_the_bundled_ones(hrxl, campaign):
    listed = json.loads(hrxl("tables", campaign, "--json").out)
    empty = [{"name": name, "die": None, "rows": 0} for name in ("Monsters", "My rules")]
    assert listed == json.loads(hrxl("tables", "--json").out) + empty
    dice = {table["name"]: table["die"] for table in listed}
    assert (dice["Melee fumbles"], dice["Troops"]) == ("d20", None)


def test_calc_to_another_file_leaves_the_book_and_tells_what_it_did(hrxl, workbook):
    book = workbook(Notes=[['=ROLLTABLE("Loot",3)', '=ROLL("d1")', '=ROLL("d6",7)', "=MACRO()"]], Loot=LOOT)
    before = book.read_bytes()
    ran = hrxl("calc", book, "-o", "out.xlsx")
    assert book.read_bytes() == before
    values = next(openpyxl.load_workbook("out.xlsx", data_only=True)["Notes"].values)
    assert values == ("gold", 1, "#VALUE!", None)
    assert ran.status == 0 and "Computed 3 formulas" in ran.out and "Labelled 1 roll." in ran.out
    assert [line.split(":")[0] for line in ran.err.splitlines()] == ["⚠ Notes!C1", "⚠ Notes!D1"]


def test_calc_counts_the_rolls_that_it_keeps(hrxl, workbook):
    book = workbook(Notes=[['=ROLL("d1")']])
    package = Package.open(book)
    package.store_values("Notes", {"A1": 9})
    package.save(book)
    assert "Kept 1 unlabelled roll" in hrxl("calc", book).out
    assert hrxl("eval", "--book", book, "=A1").out == "9\n"
    assert "Kept" not in hrxl("calc", book, "--reroll").out
    assert hrxl("eval", "--book", book, "=A1").out == "1\n"


def test_doctor_looks_at_every_host(hrxl):
    ran = hrxl("doctor")
    headings = [line for line in ran.out.splitlines() if not line.startswith(" ")]
    assert (ran.status, headings) == (
        0,
        ["hrxl", "Excel for Windows", "Excel with xlwings Lite", "LibreOffice Calc"],
    )


def test_doctors_fix_is_a_command_that_cures_the_fault(hrxl, workbook):
    workbook(Notes=[['=ROLL("d6")']])
    ran = hrxl("doctor", "book.xlsx")
    assert ran.status == 1 and "hrxl attach book.xlsx --for HOST" in ran.out
    hrxl("attach", "book.xlsx", "--for", "excel-lite")
    assert hrxl("doctor", "book.xlsx").status == 0

    openpyxl.load_workbook("book.xlsx").save("book.xlsx")  # which drops the add-in's code
    ran = hrxl("doctor", "book.xlsx")
    assert ran.status == 1 and "hrxl attach book.xlsx --for excel-lite" in ran.out
