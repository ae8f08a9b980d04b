"""The bundled tables as a GM edits, breaks and outgrows them."""

import csv
import datetime
import re

import pytest
from jsonschema import Draft202012Validator

import hrxl
from hrxl.campaign import Campaign
from hrxl.registry import FUNCTIONS
from hrxl.tables import catalog, version
from hrxl.tables.cells import CellError
from hrxl.tables.grid import Grid, GridBook
from tests.campaigns import Sheets, ask

POINTS = 'SPELLPOINTS("wizard",3,13)'


def test_the_bundled_tables_are_sound():
    assert Sheets().problems() == []


@pytest.mark.parametrize("spec", catalog.bundled().values(), ids=lambda spec: spec.name)
def test_a_bundled_table_fits_its_whole_schema_and_opens_cleanly_in_excel(spec):
    Draft202012Validator.check_schema(spec.schema)
    table = Campaign().rulebook.table(spec.name)
    rows = [
        {
            heading: row.text(heading)
            if column.schema.get("type") == "string"
            else table.plain_value(row, heading)
            for heading, column in zip(table.headings, spec.columns, strict=True)
            if row.text(heading)
        }
        for row in table.rows
    ]
    Draft202012Validator(spec.schema).validate(rows)
    assert spec.path.read_bytes().startswith(b"\xef\xbb\xbf")
    cells = [cell for row in csv.reader(spec.path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert not [cell for cell in cells if re.fullmatch(r"\d+[-/]\d+|[=+@].*|-\D.*", cell)]


BREAKAGES = {
    "gap": (
        lambda s: s.set("Melee fumbles", "5-8", "d20", "5-7"),
        'FUMBLE("melee",8)',
        "Melee fumbles!A4",
        "covers 8",
    ),
    "overlap": (
        lambda s: s.set("Melee fumbles", "5-8", "d20", "5-9"),
        "FUMBLE(,9)",
        "Melee fumbles!A4",
        "overlap at 9",
    ),
    "wrong type": (
        lambda s: s.set("Spells per day", ("wizard", 3), "1st", "two"),
        POINTS,
        "Spells per day!D4",
        "whole",
    ),
    "out of range": (lambda s: s.set("Spell costs", 1, "Cost", -5), POINTS, "Spell costs!B3", "from 0 up"),
    "error cell": (
        lambda s: s.set("Spell costs", 1, "Cost", CellError("#REF!")),
        POINTS,
        "Spell costs!B3",
        "#REF!",
    ),
    "blank": (lambda s: s.set("Spell costs", 1, "Cost", None), POINTS, "Spell costs!B3", "is blank"),
    "deleted column": (
        lambda s: s.delete_column("Spells per day", "2nd"),
        POINTS,
        "Spells per day!E1",
        '"2nd"',
    ),
    "deleted die": (
        lambda s: s.delete_column("Melee fumbles", "d20"),
        "FUMBLE()",
        "Melee fumbles!A1",
        "die column",
    ),
    "deleted row": (lambda s: s.rows["Spells per day"].pop(3), POINTS, "Spells per day!B4", "covers 3"),
    "broken level": (
        lambda s: s.set("Spells per day", ("wizard", 3), "Level", "III"),
        POINTS,
        "Spells per day!B4",
        "III",
    ),
    "deleted sheet": (lambda s: s.rows.pop("Spell costs"), POINTS, "Spell costs!A1", "missing"),
    "twice": (
        lambda s: s.add_row("Metamagic", {"Feat": "silent", "Priced by": "levels"}),
        'SPELLCOST(1,"silent")',
        "Metamagic!A11",
        "row 9",
    ),
    "bad choice": (
        lambda s: s.set("Crit rules", "ethshar", "Follow-up", "explodd"),
        "CRIT()",
        "Crit rules!E3",
        '"explode"',
    ),
    "bad dice": (
        lambda s: s.set("Crit rules", "ethshar", "Damage", "2*rol"),
        "CRIT()",
        "Crit rules!F3",
        "2*roll",
    ),
    "bad variant": (lambda s: s.setting("Crit rules", "homgame"), "CRIT()", "Settings!B9", '"homegame"'),
    "bad table": (
        lambda s: s.set("Fumble rules", "realms", "Melee table", "Nope"),
        "FUMBLE()",
        "Fumble rules!C4",
        "Nope",
    ),
    "bad setting": (lambda s: s.setting("Bonus spells", "maybe"), POINTS, "Settings!B", "yes or no"),
    "circle": (
        lambda s: s.set("Classes", "fighter", "Like", "cavalier"),
        'BASEATTACK("fighter 1")',
        "Classes!B6",
        "circle",
    ),
}


@pytest.mark.parametrize(("edit", "call", "cell", "says"), BREAKAGES.values(), ids=BREAKAGES)
def test_a_breakage_names_its_cell_and_stops_only_the_calls_that_need_it(edit, call, cell, says):
    sheets = Sheets()
    edit(sheets)
    refusal = sheets(call)
    assert refusal.startswith(f"⚠ {cell}") and says in refusal
    assert refusal.removeprefix("⚠ ") in sheets.problems()
    assert sheets('TROOPRANK("knights")') == 7


def test_the_other_rows_of_a_broken_table_still_answer():
    sheets = Sheets().set("Spells per day", ("wizard", 3), "1st", "two")
    assert sheets('SPELLPOINTS("wizard",1)') == 175
    assert sheets('CHECKTABLE("Spells per day")').startswith("⚠ Spells per day!D4")


def test_a_rearranged_campaign_gives_the_same_answers():
    def reordered(name, rows):
        return rows if name == "Game rules" else [rows[0], *rows[:0:-1]]  # a rule's rows run in order

    sheets = Sheets()
    sheets.rows = {
        name.upper(): [
            ["A title"],
            [],
            *([None, *row[::-1], None, "an aside"] for row in reordered(name, rows)),
        ]
        for name, rows in sheets.rows.items()
    }
    assert sheets.problems() == []
    assert [sheets(POINTS), sheets('CRIT(5,,"20 3")')] == [600, 15]
    for function in FUNCTIONS.values():
        if function.name not in (
            "COMPARE",
            "COMPARETABLE",
            "ROLLNAMES",
            "ROWSINFORCE",
            "UNITNAMES",
        ):  # they list things as the sheets have them
            assert sheets(function.example) == Sheets()(function.example)


def test_a_check_cell_that_shows_an_error_is_no_heading():
    sheets = Sheets()
    sheets.rows["Crit rules"][0] += [None, CellError("#NAME?")]
    assert sheets.problems() == []


def test_old_school_ranges_and_their_dates_are_dice():
    for typed, faces, dealt in [("2-7", "1", 2), ("2-8", "4 4", 8), (datetime.date(2026, 1, 3), "3", 3)]:
        sheets = Sheets().set("Unarmed", "punch", "Damage", typed)
        assert sheets(f'UNARMED("punch",10,,"10 {faces}")') == f"Hit for {dealt}"


def test_exceptional_strength_that_became_a_date():
    sheets = Sheets().add_row("Party", {"Name": "Brute", "STR": datetime.date(2026, 1, 18)})
    campaign = Campaign(sheets)
    assert str(campaign.rulebook["Party"].find("Brute")["STR"]) == "18/01"
    assert any(note.cell == "E2" for note in campaign.notes())


def test_an_edit_shows_once_the_sheet_is_forgotten():
    sheets = Sheets()
    campaign = Campaign(sheets)
    assert [ask(campaign, POINTS), ask(campaign, 'MEANROLL("SPELLCOST",1)')] == [600, 100]
    sheets.rows["Spell costs"] = [["Spell level", "Cost"], *([n, n * 10] for n in range(10))]
    campaign.forget("spell costs")
    assert [ask(campaign, POINTS), ask(campaign, 'MEANROLL("SPELLCOST",1)')] == [50, 10]


def test_a_plain_workbook_uses_the_bundled_tables_beside_its_own():
    party = Grid("Party", [["Guest", "Brings"], ["Player 1", "crisps"]])
    settings = Grid("Settings", [["Volume", 11]])
    fumbles = Grid("Melee fumbles", [["d2", "Effect"], [1, "Oops."], [2, "Ouch."]])
    campaign = Campaign(GridBook([party, settings, fumbles]))
    assert campaign.problems() == []
    assert [ask(campaign, POINTS), ask(campaign, 'RULE("Party","Player 1")')] == [600, "crisps"]
    assert ask(campaign, 'FUMBLE("melee",2)').startswith("Ouch.")


def test_a_campaign_without_its_settings_does_not_fall_back():
    sheets = Sheets()
    del sheets.rows["Settings"]
    assert sheets("CRIT()").startswith("⚠ Settings!A1")
    assert sheets('ROLL("d6",4)') == 4


def test_an_older_workbook_takes_bundled_defaults_for_what_it_lacks():
    sheets = Sheets(Preset="homegame").setting("Format version", 1)
    del sheets.rows["Initiative rules"]
    sheets.delete_column("Presets", "Initiative rules")
    sheets.rows["Settings"].remove(sheets.row("Settings", "Initiative rules"))
    assert [sheets("INITIATIVE(2,7)"), sheets.problems()] == [5, []]
    assert sum("Initiative rules" in note.message for note in Campaign(sheets).notes()) == 3
    sheets.setting("Format version", 2)
    assert sheets("INITIATIVE(2,7)").startswith("⚠ Initiative rules!A1")


def test_a_newer_workbook_is_refused():
    sheets = Sheets().setting("Format version", version.FORMAT_VERSION + 1)
    assert "install a newer hrxl" in sheets('ROLL("d6")')
    assert len(sheets.problems()) == 1


def test_the_python_api():
    campaign = hrxl.load(rules="homegame")
    assert campaign.call("CRIT", "1d8+2", None, 20) == 40
    assert campaign.call("SPELLCOPY", [1, 3]) == [[400, 4]]
    assert {campaign.roll("d2+1") for _ in range(200)} == {2, 3}
    assert campaign.problems() == []
    assert campaign.table("troops").to_frame().set_index("Type").loc["Knights", "Rank"] == 7
    with pytest.raises(hrxl.Refusal, match='did you mean "homegame"'):
        hrxl.load(rules="homgame")


@pytest.mark.parametrize(
    ("name", "is_table"),
    [
        *[(name, False) for name in ("Encounter", "Old Encounter", "Old Play 2", "Encounter (2)", "Log_2")],
        *[(name, True) for name in ("Encounters", "Old encounters", "Old Blank table", "Blank table (2)")],
    ],
)
def test_a_play_sheet_and_its_copies_are_no_tables_but_a_gms_table_of_a_like_name_is(name, is_table):
    sheets = Sheets().add_sheet(name, ("d4", "Result"), ("1-2", "Wolves"), (4, "Rain"))
    assert [problem.partition("!")[0] for problem in sheets.problems()] == ([name] if is_table else [])
