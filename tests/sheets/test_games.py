"""What each game shows, and Choose rules on a file."""

import shutil
import subprocess
import sys

import pytest

from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.errors import Refusal
from hrxl.handouts import render_handout
from hrxl.live.game_choice import choose_game
from hrxl.rules.magic.casters import SPELL_LEVELS
from hrxl.tables import catalog
from hrxl.tables.grid import address
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.steps import carry_out
from hrxl.workbook.edit.upgrade import upgrade
from tests.built import copy_upgraded
from tests.campaigns import ask
from tests.rules.examples import EXAMPLES, holds
from tests.sheets.games import contents, in_sight, loaded, new_game, tabs, view
from tests.workbook.campaigns import FIXTURES

ANY_GAMES_STRIPS = ["Any table", "Any dice", "Your rule"]
ANY_GAMES_SETTINGS = ["Campaign name", "Seed", "Format version", "Preset", "Modules", "House rules from"]


def choose(package, *arguments, **options):
    """Gives what the command says."""
    steps = choose_game(package.book(), *arguments, **options)
    carry_out(package, steps)
    return " ".join(step.words for step in steps if step.action == "say")


def type_in(package, table, name, heading, value):
    found = Campaign(package.book()).rulebook[table]
    row = found.next_row if name is None else found.find(name).number
    package.set_cells(table, {address(row, found.positions[heading]): value})


def booklet(package):
    return render_handout(Campaign(package.book()), ".md")


@pytest.mark.parametrize(
    ("game", "most_tabs", "strips"),
    [
        ("blank", 12, "Attack"),
        (
            "5e",
            20,
            "Attack, Critical hit, Initiative, Check, Death saves, Concentration, Falling, Short rest",
        ),
        ("bx", 20, "Attack, Initiative, Surprise, Morale, Reaction, Wandering check, Usage die"),
        ("spelljammer", 40, "Attack, Critical hit, Initiative, Called shot, Wild surge"),
    ],
)
def test_a_game_shows_its_own_tabs_and_strips_and_start_links_to_just_those(game, most_tabs, strips):
    workbook = loaded(new_game(game))
    assert len(tabs(workbook)) <= most_tabs
    assert in_sight(workbook["Play"]) == [*strips.split(", "), *ANY_GAMES_STRIPS]
    start = in_sight(workbook["Start"])
    assert start[start.index("The sheets") + 1 :] == tabs(workbook)[1:]
    rulesets = set(in_sight(workbook["House rules"], "E"))
    assert rulesets == {game} - {"blank"}


@pytest.mark.parametrize("game", ["5e", "bx", "blank"])
def test_a_new_game_has_nothing_to_mend_and_keeps_nothing_from_its_booklet(game):
    package = new_game(game)
    campaign = Campaign(package.book())
    assert campaign.problems() == campaign.notes() == []
    page, notes = booklet(package)
    assert notes == []
    assert (b"Hit points" in page) == (game != "blank")  # from Hit point rules, which is out of sight


def test_settings_shows_the_games_own_under_their_headings():
    assert in_sight(loaded(new_game("blank"))["Settings"]) == [
        *ANY_GAMES_SETTINGS,
        *("Combat", "Armor class", "Attack die", "Least damage"),
        *("Wounds", "Dead at", "Healing starts"),
        *("Dice and results", "Dice in results", "Damage types"),
    ]
    realms = set(in_sight(loaded(new_game("realms"))["Settings"]))
    assert {"Rerolls repeat", "Spare ability rolls", "Cards", "Starting cards"} <= realms
    assert realms.isdisjoint({"Magic", "Initiative order", "Two weapons: modifiers", "Battle die"})


def test_5e_hides_the_columns_and_rows_of_other_games():
    workbook = loaded(new_game("5e"))
    assert workbook["Party"]["N1"].value == "Weapon speed" and workbook["Party"].column_dimensions["N"].hidden
    assert len(in_sight(workbook["Classes by edition"], "B")) == 12
    assert "Morale" not in in_sight(workbook["Game rules"])


@pytest.mark.parametrize(("first", "then"), [("5e", "bx"), ("blank", "spelljammer"), ("realms", "5e")])
def test_choosing_a_game_gives_the_campaign_that_was_made_as_it(first, then):
    package = new_game(first)
    choose(package, then)
    chosen, made = loaded(package), loaded(new_game(then))
    assert view(chosen) == view(made)
    assert contents(chosen) == contents(made)


def test_going_to_another_game_and_back_loses_no_edit():
    package = new_game("realms")
    type_in(package, "Cards", "bonus", "Cost", 7)
    type_in(package, "Settings", "Crit rules", "Value", "homegame")
    package.set_cells("House rules", {"A71": "Combat", "C71": "No cheese."})
    package.add_sheet("Plots")
    choose(package)  # for the house rule that goes with those crits
    before = loaded(package)

    said = choose(package, "B/X")

    between = loaded(package)
    assert "The game is B/X" in said and "Settings keeps your own Crit rules (homegame)" in said
    assert "Cards" not in tabs(between) and "Plots" in tabs(between)
    assert "Crit rules" in in_sight(between["Settings"]) and "No cheese." in in_sight(
        between["House rules"], "C"
    )
    choose(package, "realms")
    assert view(loaded(package)) == view(before)
    assert contents(loaded(package)) == contents(before)


def test_modules_that_were_added_or_removed_stay_so_under_another_game():
    package = new_game("5e")
    assert "Now in sight: Card ledger and Cards." in choose(package, add=["cards"], remove=["Initiative"])
    choose(package, "bx")
    rules = Campaign(package.book()).rulebook
    wanted = {"Cards": True, "Morale": True, "Initiative": False, "Death saves": False}
    assert {name: rules.includes(name) for name in wanted} == wanted
    choose(package, add=["Initiative"], remove=["Cards"])
    assert Campaign(package.book()).rulebook["Settings"].find("Modules")["Value"] == "from preset"


def test_one_way_of_casting_takes_the_place_of_the_other():
    package = new_game("5e")
    choose(package, add=["Spell points"])
    assert Campaign(package.book()).call("SPELLCOST", 3) == 300 and package.is_hidden("Point costs")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"name": "5th"}, 'There is no game "5th"; use one of: 5e, B/X, Blank'),
        ({"add": ["Moral"]}, 'did you mean "Morale"'),
        ({"add": ["Morale"], "remove": ["morale"]}, "both added and removed"),
        ({"remove": ["Attacks"]}, "would leave no module"),
    ],
)
def test_a_wrong_choice_is_refused(options, words):
    with pytest.raises(Refusal, match=words):
        choose_game(new_game("blank").book(), **options)


def test_a_mistyped_preset_is_mended_by_choosing_one():
    package = new_game("blank")
    type_in(package, "Settings", "Preset", "Value", "fifth")
    choose(package, "5e")
    assert view(loaded(package)) == view(loaded(new_game("5e")))


def test_with_no_change_it_catches_up_with_what_was_typed():
    package = new_game("5e")
    package.set_cells("House rules", {"D3": "yes"})
    assert b"You slip" in booklet(package)[0]
    assert "Now in sight: Weapon mishaps." in choose(package)
    assert "Fumble" in in_sight(loaded(package)["Play"])
    package.set_cells("House rules", {"D3": "no"})
    type_in(package, "Settings", "Preset", "Value", "spelljammer")
    choose(package)
    assert view(loaded(package)) == view(loaded(new_game("spelljammer")))


def test_a_table_that_the_gm_hid_stays_a_secret():
    package = new_game("spelljammer")
    type_in(package, "Called shots", "Arm", "Penalty", -99)
    for sheet in ("Wild surges", "Called shots", "House rules"):
        package.hide_sheet(sheet)
    choose(package, add=["Cards"])
    assert all(map(package.is_hidden, ("Wild surges", "Called shots", "House rules")))


def test_an_edited_table_of_the_workings_is_not_hidden_and_if_the_gm_hides_it_is_a_secret():
    package = new_game("5e")
    choose(package, add=["Workings"])
    type_in(package, "Ability rules", "4d6 drop lowest", "Dice", "7d6kh3")
    choose(package, remove=["Workings"])
    assert package.is_hidden("Gold rules") and not package.is_hidden("Ability rules")
    assert b"7d6" in booklet(package)[0]
    package.hide_sheet("Ability rules")
    choose(package, add=["Workings"])
    assert package.is_hidden("Ability rules") and b"7d6" not in booklet(package)[0]


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("game", ["5e", "bx"])
def test_an_upgraded_campaign_gains_a_new_games_rows_and_keeps_its_own(number, game, tmp_path):
    _, path = copy_upgraded(number, tmp_path)
    package = Package.open(path)
    type_in(package, "Settings", "Crit rules", "Value", "from preset")
    before = loaded(package)

    said = choose(package, game)

    campaign, after = Campaign(package.book()), loaded(package)
    assert campaign.problems() == [] and "keeps your own" not in said
    examples = [(formula, expected) for preset, formula, expected in EXAMPLES if preset == game]
    assert [formula for formula, expected in examples if not holds(expected, ask(campaign, formula))] == []
    assert booklet(package)[0].count({"5e": b"Long rests", "bx": b"Healing by rest"}[game]) == 1
    changed = {place for place, _ in contents(before).items() - contents(after).items()}
    names = {before[sheet][f"A{cell[1:]}"].value for sheet, cell in changed}
    assert {"Preset"} <= names <= {"Preset", "Dead at", "Least damage"}


def test_the_command_lists_edits_with_a_backup_and_refuses_an_older_format(tmp_path, capsys):
    path = tmp_path / "game.xlsx"
    new_game("blank").save(path)
    untouched = path.read_bytes()
    assert run(["rules", str(path), "--list"]) == run(["rules", str(path)]) == 0
    said = capsys.readouterr().out
    assert "* blank " in said and "  Morale " in said and "Nothing changed" in said
    assert path.read_bytes() == untouched

    assert run(["rules", str(path), "5e", "--add", "Morale, Reactions"]) == 0

    assert capsys.readouterr().err == ""
    book = Package.open(path).book()
    assert Campaign(book).call("ROLLRULE", "Morale", 8, "4 4") == "Holds"
    assert book.grid("Start").cell(0, 4).startswith("Your game: 5e")  # its stored value
    assert untouched in [each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()]
    old = shutil.copy(FIXTURES / "format-2.xlsx", tmp_path / "old.xlsx")
    assert run(["rules", str(old), "5e"]) == 1 and "upgrade it first" in capsys.readouterr().err


def test_every_sheet_that_a_game_hides_is_one_that_another_shows():
    hidden_by_all = set(catalog.bundled())
    for game in ("mixed", "5e", "bx"):
        package = new_game(game)
        choose(package, add=["Workings"])
        hidden_by_all -= set(tabs(loaded(package)))
    assert hidden_by_all == set()


@pytest.mark.parametrize("cost", [99, 3])  # 3 is another level's cost, so only the row tells of the edit
def test_a_secret_is_kept_through_another_game_and_back(cost):
    package = new_game("5e")
    type_in(package, "Point costs", 1, "Cost", cost)
    package.hide_sheet("Point costs")
    package.hide_sheet("Spell slots")
    choose(package)
    assert package.is_hidden("Point costs")
    choose(package, "blank")
    choose(package, "5e")
    assert Campaign(package.book()).call("SPELLCOST", 1) == cost
    assert b"Point costs" not in booklet(package)[0]


def test_a_mistyped_preset_costs_no_list_of_modules():
    package = new_game("blank")
    package.set_cells("Settings", {"B5": "5ee", "B6": "Attacks, Morale"})
    choose(package, "5e")
    assert Campaign(package.book()).rulebook.setting("Modules") == ("Attacks", "Morale")


def test_it_tells_of_a_house_rule_that_goes_on_changing_the_new_game():
    package = new_game("5e")
    package.set_cells("House rules", {"D2": "yes"})
    assert "Row 2 of House rules is switched on, and still changes Crit rules." in choose(package, "bx")


def test_the_players_workbook_leaves_other_games_tables_out_in_silence():
    data, notes = render_handout(Campaign(new_game("5e").book()), ".xlsx", kind="workbook")
    names = Package(data).sheet_names()
    assert notes == [] and "Point costs" in names and {"Presets", "Troops", "Game rules"}.isdisjoint(names)


def test_format_2s_own_sheets_and_columns_are_not_taken_for_the_new_ones():
    package = Package.open(FIXTURES / "format-2.xlsx")
    own = {
        "Weapon mishaps": {"A1": "d2", "B1": "Result", "A2": 1, "B2": "Oops", "A3": 2, "B3": "Ouch"},
        "Spell slots": dict(
            zip((f"{c}1" for c in "ABCDEFGHIJK"), ["Class", "Level", *SPELL_LEVELS[1:]], strict=True)
        ),
    }
    for name, cells in own.items():
        package.add_sheet(name)
        package.set_cells(name, cells)
    package.set_cells("Weapon mishaps", {"D1": "Shown to players"})
    package.insert_columns("Presets", 10, 1)
    package.set_cells("Presets", {"K1": "Surprised on", "K7": 3})

    def seen():
        campaign = Campaign(package.book())
        rolls = [campaign.call("ROLLTABLE", "Weapon mishaps", f"roll {number}") for number in range(12)]
        return (
            rolls,
            campaign.call("SURPRISE", None, None, "5 4"),
            campaign.problems(),
            b"Ouch" in booklet(package)[0],
        )

    before = seen()
    assert before[1:] == ("Party wins initiative in round 1", [], True)
    upgrade(package, new_game("mixed"))
    choose(package)
    assert seen() == before and not package.is_hidden("Weapon mishaps")
    assert "My Spell slots" in package.sheet_names()


def test_the_command_alone_leaves_the_empty_sheets_of_commands_hidden(tmp_path):
    new_game("5e").create(tmp_path / "campaign.xlsx")
    command = [sys.executable, "-m", "hrxl", "rules", tmp_path / "campaign.xlsx"]
    assert "Nothing changed" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
