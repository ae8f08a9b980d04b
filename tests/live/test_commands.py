"""The commands, which must do the same in every host."""

import re

import pytest

from hrxl.formula.host import Host
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import Grid
from hrxl.workbook.edit.package import Package
from tests.excel.books import OWN_TABLES, built_campaign, package_of, small_campaign
from tests.handouts.samples import text_of
from tests.libreoffice.office import wait_for
from tests.libreoffice.screen import focus, press, write
from tests.workbook.campaigns import FIXTURES

FORMAT_2 = FIXTURES / "format-2.xlsx"
DIE = "1d1000000"
OLD = "#00000001"
ROLL, EXPLAIN = f'=ROLL("{DIE}","{OLD}")', f'=EXPLAIN("{DIE}","{OLD}")'


def with_formulas(formulas):
    """They come in the file, since LibreOffice would give each a label of its own if it were typed."""
    return package_of(OWN_TABLES, formulas)


def label(program, cell):
    return re.search("#[0-9a-f]{8}", program.formula(f"Pad!{cell}"))[0]


def run_on(program, cells, command):
    program.select(f"Pad!{cells}")
    program.command(command)


def test_roll_again_changes_only_the_selected_rolls(open_sheets):
    own = f'=ROLL("{DIE}","mine")'
    book = open_sheets(with_formulas({"A1": ROLL, "A2": ROLL, "A3": own, "A4": ROLL}))
    book.type("Pad!B1", '=ROLL("10000d1000000")')
    before = book.value("Pad!B1")
    run_on(book, "A1:B3", "Roll again")
    assert len({OLD, label(book, "A1"), label(book, "A2")}) == 3
    assert book.value("Pad!B1") != before
    assert [book.formula("Pad!A3"), book.formula("Pad!A4")] == [own, ROLL]


def test_roll_again_rolls_what_came_with_no_label(open_sheets):
    book = open_sheets(with_formulas({"A1": '=ROLL("10000d1000000")'}))
    before = book.value("Pad!A1")
    run_on(book, "A1", "Roll again")
    assert book.value("Pad!A1") not in (before, None)


@pytest.mark.parametrize("selected", ["A2", "C2", "A2:C2"])
def test_a_roll_and_its_explain_change_together_and_their_copies_stay(open_sheets, selected):
    pairs = {f"{column}{row}": text for row in (1, 2, 3) for column, text in (("A", ROLL), ("C", EXPLAIN))}
    book = open_sheets(with_formulas(pairs))
    run_on(book, selected, "Roll again")
    assert label(book, "A2") == label(book, "C2") != OLD
    assert f"[{book.value('Pad!A2'):.0f}]" in book.value("Pad!C2")
    assert {label(book, cell) for cell in ("A1", "C1", "A3", "C3")} == {OLD}


def test_an_explain_on_another_sheet_follows_its_roll(open_sheets):
    book = open_sheets(with_formulas({"A1": ROLL}))
    book.type("Weapons!F9", EXPLAIN)
    run_on(book, "A1", "Roll again")
    assert label(book, "A1") != OLD
    assert f"[{book.value('Pad!A1'):.0f}]" in book.value("Weapons!F9")


def test_roll_again_says_why_there_is_nothing_to_roll(open_sheets):
    book = open_sheets(with_formulas({"A1": '=ROLL("d20","Borin")', "A2": '=RULE("Weapons","Axe")'}))
    run_on(book, "A1", "Roll again")
    assert "your own label" in book.said()
    run_on(book, "A2:B9", "Roll again")
    assert "Select the cells that hold rolls" in book.said()


def play_of(campaign):
    """A campaign's Play alone, which then rolls by the bundled rules."""
    for name in set(campaign.sheet_names()) - {"Play"}:
        campaign.remove_sheet(name)
    return campaign


def roll_numbers(book):
    return [book.value(f"Play!F{row}") for row in (3, 6, 9)]


@pytest.mark.parametrize("made", [built_campaign, lambda: Package.open(FORMAT_2)], ids=["now", "format 2"])
def test_roll_again_steps_the_strips_that_are_selected_on_play(open_sheets, made):
    book = open_sheets(play_of(made()))
    for row in (3, 6, 9):
        book.set(f"Play!F{row}", 1)
    steps = {"A3": [2, 1, 1], "C2": [3, 1, 1], "G6": [3, 2, 1], "K8": [3, 2, 2], "B4:B5": [4, 3, 2]}
    for cells, numbers in steps.items():
        book.select(f"Play!{cells}")
        book.command("Roll again")
        assert (roll_numbers(book), book.said()) == (numbers, "")
    book.select("Play!A1")
    book.command("Roll again")
    assert "Select the cells that hold rolls" in book.said()


def test_roll_again_on_play_tells_of_the_real_dice_that_it_clears(open_sheets):
    book = open_sheets(play_of(built_campaign()))
    book.set("Play!G3", "'11 6")
    book.set("Play!G6", "'20 7 5")
    book.set("Play!F3", "boss")
    book.select("Play!B3")
    book.command("Roll again")
    said = book.said()
    assert "Cleared Attack's real dice, which were 11 6." in said and 'was "boss"' in said
    assert (book.value("Play!F3"), book.formula("Play!G3")) == (1, "")
    assert (book.value("Play!F6"), book.value("Play!G6")) == (1, "20 7 5")


def test_a_gms_own_roll_within_a_strip_is_rolled_again_alone(open_sheets):
    package = play_of(built_campaign())
    package.set_cells("Play", {"D12": Uncomputed(ROLL[1:])})
    book = open_sheets(package)
    book.select("Play!D12")
    book.command("Roll again")
    assert OLD not in book.formula("Play!D12") and book.value("Play!F12") == 1


def test_the_list_of_tables_follows_the_sheets(open_sheets):
    book = open_sheets(package_of(OWN_TABLES[:1]))
    book.type("Pad!A1", '=ROLLNAMES("tables")')
    book.type("Pad!A2", '=ROLL("10000d1000000")')
    roll = book.value("Pad!A2")

    def own_tables():
        return book.value("Pad!A1").partition(" ¦ Critical effects")[0]

    assert own_tables() == "Gems"
    book.command("New table", "Ale", "d2")
    assert own_tables() == "Ale ¦ Gems"
    book.rename("Ale", "Wine")
    assert own_tables() == "Gems ¦ Wine"
    book.set("Gems!A1", "Stone")  # with no die, it is only to look things up in
    assert own_tables() == "Wine"
    assert book.value("Pad!A2") == roll


def test_the_list_of_rules_follows_what_is_typed(campaign):
    campaign.type("Pad!A1", '=ROLLNAMES("rules")')
    for row, name in ((2, "Luck"), (3, "Weather eye")):
        campaign.set(f"My rules!A{row}", name)
        campaign.set(f"My rules!E{row}", "d6")
    assert campaign.value("Pad!A1") == "Luck ¦ Weather eye"
    campaign.rename("My rules", "Homebrew")
    campaign.set("Homebrew!A2", "Fate")
    assert campaign.value("Pad!A1") == "Fate ¦ Weather eye"


def test_keep_rolls_keeps_only_finished_rolls(campaign):
    campaign.set("Gems!B2", "'1-4")
    rolls = [f'=ROLL("{DIE}")', f'=ROLL("{DIE}")', '=ROLLTABLE("Loot",2)', '=ROLLTABLE("Gems",1)']
    others = ['=ROLLTABLE("Nowhere",1)', '=SPELLPOINTS("wizard",3,13)', '=IF(F1="","",ROLL("d6",F1))']
    for row, formula in enumerate([*rolls, *others, "=ABILITIES()"], 1):
        campaign.type(f"Pad!A{row}", formula)
    shown = campaign.value("Pad!A1:F8")
    run_on(campaign, "A1:A9", "Keep rolls")
    assert "Kept 5 rolls" in campaign.said()
    assert campaign.value("Pad!A1:F8") == shown
    assert [row[0] for row in shown[2:4]] == ["=1+1", "1-4"]
    formulas = [campaign.formula(f"Pad!A{row}") for row in range(1, 9)]
    assert formulas[4:7] == others
    assert not any("(" in each for each in [*formulas[:4], formulas[7]])
    run_on(campaign, "A5", "Keep rolls")
    assert "None of the selected rolls has a result" in campaign.said()


def test_a_protected_sheet_is_refused_and_left_as_it_is(open_sheets):
    book = open_sheets(package_of([]))
    book.type("Pad!A1", ROLL)
    book.select("Pad!A1")
    book.protect_sheet("Pad")
    for command in ("Roll again", "Keep rolls"):
        book.command(command)
        assert 'The sheet "Pad" is protected' in book.said()
        assert book.formula("Pad!A1") == ROLL


def test_check_tables_goes_from_problem_to_problem(open_sheets):
    rows = [("d4", "Result"), (1, "Sun"), (2, None), (3, "Fog"), (4, "Snow"), (4, "Frogs")]
    package = package_of([Grid("Weather", rows)])
    package.hide_sheet("Weather")
    book = open_sheets(package)
    for number, cell in ((1, "B3"), (2, "A6"), (1, "B3")):
        book.command("Check tables")
        assert f"Problem {number} of 2 (check again for the next). Weather!{cell}: " in book.said()
        assert book.selected() == f"Weather!{cell}"
    book.set("Weather!B3", "Rain")
    book.set("Weather!A1", "d5")
    book.set("Weather!A6", 5)
    book.command("Check tables")
    assert "No problems in 1 table." in book.said()


def test_check_tables_goes_on_past_a_table_that_was_deleted(open_sheets):
    package = small_campaign()
    package.remove_sheet("Ammo fumbles")
    book = open_sheets(package)
    book.set("Cures!C2", "lots")
    book.set("Cures!C3", "more")
    for cell in ("C2", "C3", "C2"):
        book.command("Check tables")
        assert "Also Ammo fumbles!A1: this sheet is missing" in book.said()
        assert book.selected() == f"Cures!{cell}"


def test_new_table_has_a_row_for_each_total(open_sheets):
    book = open_sheets(with_formulas({"A1": '=ROLLTABLE("Tavern",8)'}))
    book.command("New table", "Tavern", "2d4")
    assert '=ROLLTABLE("Tavern")' in book.said()
    assert book.selected() == "Tavern!B2"
    assert book.value("Tavern!A1:A9") == [["2d4"], *([total] for total in "2345678"), [None]]
    assert book.value("Tavern!D1").startswith("OK")
    book.set("Tavern!B8", "A brawl")
    assert book.value("Pad!A1") == "A brawl"


def test_new_table_takes_no_name_that_means_something_else(open_sheets):
    book = open_sheets(package_of(OWN_TABLES))
    names = {"gem": "gem 2", "What/now?": "What now", "Crit rules": "Crit rules 2", "Log": "Log 2"}
    for wanted, given in names.items():
        book.command("New table", wanted, "d2")
        assert f'It is called "{given}"' in book.said()
    assert book.sheet_names()[-4:] == list(names.values())


def test_new_table_copies_the_blank_one_without_its_rows(open_sheets):
    rows = [("d3", "Result", None, "A note"), (1, "First"), (2, "Second"), (3, "Third")]
    package = package_of([Grid("Blank table", rows)])
    package.hide_sheet("Blank table")
    book = open_sheets(package)
    book.command("New table", "Omens", "d2")
    assert book.sheet_names() == ["Pad", "Blank table", "Omens"]
    assert book.value("Omens!A1:B3") == [["d2", "Result"], ["1", "Result 1"], ["2", "Result 2"]]
    assert [book.value("Omens!A4"), book.value("Omens!B4")] == [None, None]
    assert (book.value("Omens!D1"), book.value("Blank table!B2")) == ("A note", "First")


def test_handout_is_made_from_the_live_sheets_and_has_no_secrets(campaign, host, tmp_path):
    campaign.set("Melee fumbles!B3", "You hit the <b>ard.")
    path = tmp_path / "rules.html"
    if host is Host.EXCEL_LITE:
        campaign.command("Handout")
        assert "Download House rules.html" in (said := campaign.said())
        page = campaign.download("House rules.html")
    else:
        save_handout(campaign, host, path)
        assert f"Wrote {path}" in (said := wait_for(campaign.said))
        page = path.read_text("utf-8")
    assert "You hit the &lt;b&gt;ard." in page and "Opal" not in page
    way = 'the box "For the GM"' if host is Host.LIBREOFFICE else "the command hrxl handout --gm"
    assert f"To keep them, use {way}." in said


def test_what_changed_is_told_from_the_last_handout(campaign, host, tmp_path):
    earlier, path = tmp_path / "rules.html", tmp_path / "news.html"
    if host is Host.EXCEL_LITE:
        campaign.command("What changed", "lost.html")
        assert "Lite has no file lost.html; import it" in campaign.said()
        campaign.command("Handout")
    else:
        save_handout(campaign, host, earlier)
    wait_for(campaign.said)
    campaign.set("Melee fumbles!B3", "You hit the bard.")
    if host is Host.EXCEL_LITE:
        campaign.command("What changed", "House rules.html")
        page = campaign.download("What changed.html")
    elif host is Host.EXCEL_WINDOWS:
        campaign.command("What changed", str(earlier), str(path))
        page = path.read_text("utf-8")
    else:
        campaign.open_form("What changed")
        write(campaign.office, str(earlier))
        press(campaign.office, "Tab", "Tab", "Tab", "Tab", "space", "Return")  # and not in the browser
        save_as(campaign.office, path)
        assert f"Wrote {path}" in wait_for(campaign.said)
        page = path.read_text("utf-8")
    shown = text_of(page.encode(), ".html")
    assert "Changes to Melee fumbles" in shown and "You hit the bard." in shown
    assert "Ammo fumbles" not in shown


def save_handout(program, host, path):
    if host is Host.EXCEL_WINDOWS:
        program.command("Handout", str(path))
        return
    program.open_form("Handout")
    press(program.office, "Tab", "Tab", "Tab", "space", "Return")  # and not in the browser
    save_as(program.office, path)


def save_as(office, path):
    focus(office, "^Save the handout$")
    press(office, "ctrl+a")
    write(office, str(path))
    press(office, "Return")
