"""An evening in real LibreOffice, from a clean campaign, typing no formula.

The tests share one open workbook, as the evening does, but each keeps to sheets of its own.
"""

import datetime
import shutil

import pytest

from hrxl.campaign import Campaign
from hrxl.tables.grid import address
from hrxl.workbook.build import battle, battle_map
from hrxl.workbook.build.castings import CASTERS, CASTINGS
from hrxl.workbook.build.log import LINES
from hrxl.workbook.read.any_format import read_book
from tests.libreoffice.office import Office
from tests.sheets.typing_in import Block, dropdown

PARTY = [  # name, player, class, level, STR to CHA, AC, hit points, initiative, weapon speed
    ("Borin", "Player 1", "Fighter", 3, 17, 10, 15, 9, 11, 8, 17, 28, 0, 7),
    ("Mira", "Player 2", "Wizard", 3, 8, 14, 12, 13, 12, 11, 12, 11, 2, 2),
    ("Ember", "Player 3", "Cleric", 3, 13, 9, 13, 10, 16, 14, 16, 21, 0, 6),
    ("Pip", "Player 4", "Rogue", 3, 10, 18, 10, 13, 9, 14, 15, 13, 2, 3),
    ("Zephyr", "Player 5", "Sorcerer", 3, 9, 13, 12, 11, 10, 16, 11, 10, 1, 4),
]


@pytest.fixture(scope="module")
def book(office, new_campaign):
    with office.open(new_campaign) as book:
        book.range("Party!A2:N6").setDataArray(PARTY)
        yield book


def cell_beside(book, sheet, name, column):
    row = next(number for number, row in enumerate(book.used(sheet), 1) if row[0] == name)
    return f"{sheet}!{column}{row}"


def test_start_and_functions_say_that_all_is_working(book):
    assert book.value("Start!A4") == "Functions are working"
    assert book.value("Functions!A2").startswith(" All ")


def test_play_takes_real_dice_and_steps_its_own(book):
    attack, crit = 3, 6
    dice = next(row for row in range(3, 99, 3) if book.value(f"Play!A{row}") == " Any dice")
    book.type(f"Play!G{attack}", "11 6")  # needs 11, for 1d8+2
    book.type(f"Play!G{crit}", "20 7 5")  # a second 20 makes it ×3
    assert (book.value(f"Play!I{attack - 1}"), book.value(f"Play!I{crit - 1}")) == (8, 21)

    for slip, reason in (("21", "21"), ("2o", "Real dice are numbers"), ("3-4", "Real dice are numbers")):
        book.type(f"Play!G{attack}", slip)
        assert book.value(f"Play!I{attack - 1}") == "⚠"
        assert reason in book.value(f"Play!J{attack - 1}")

    book.type(f"Play!B{dice}", "1d1000000")
    rolls = []
    for number in (1, 2, 1):
        book.type(f"Play!F{dice}", number)
        rolls.append(book.value(f"Play!I{dice - 1}"))
    assert rolls[0] == rolls[2] != rolls[1]


def test_two_days_of_casting(book):
    castings, casters = Block(book, "Castings", CASTINGS), Block(book, "Castings", CASTERS)
    assert casters.column("name") == ["Mira", "Ember", "Zephyr"]
    assert casters.read(1, "pool") == 600

    for line, (caster, level) in enumerate(
        [("Mira", 2), ("Ember", 0), ("Mira", 2), ("Mira", 2), ("Mira", 1)], 1
    ):
        castings.type(line, caster=caster, level=level)
    assert castings.column("cost") == [200, 25, 200, 100]
    assert [castings.read(line, "left") for line in (1, 3, 4, 5)] == [400, 200, "", 100]
    assert castings.read(4, "verdict").startswith("⚠ The cap is 2")
    assert casters.read(1, "left") == 100

    castings.type(6, day=2)
    assert casters.column("left") == casters.column("pool")
    castings.type(6, caster="Mira", level=2, metamagic="enlarge 42%")
    assert castings.read(6, "cost", "left", "verdict") == (284, 316, "Yes, with a 40% chance of a wild surge")
    assert (casters.read(1, "left"), castings.read(5, "left")) == (316, 100)

    castings.type(7, caster="Borin", level=1)
    assert castings.read(7, "verdict").startswith("⚠")


def test_castings_follows_the_party_and_the_costs(book):
    castings, cost = Block(book, "Castings", CASTINGS), cell_beside(book, "Spell costs", 1, "B")
    book.type("Party!C6", "cleric 3 / wizard 1")
    choices = dropdown(book, f"Castings!{CASTINGS.cell('caster', 20)}")
    assert choices == ["Mira", "Ember", "Zephyr (cleric)", "Zephyr (wizard)"]
    castings.type(20, caster="Zephyr (wizard)", level=1)
    castings.type(21, caster="Zephyr", level=1)
    assert castings.read(20, "cost") == 100
    assert "say which" in castings.read(21, "verdict")

    book.type(cost, 90)
    assert castings.read(20, "cost") == 90
    book.type(cost, "lots")
    assert book.value("Castings!B2").startswith(f"⚠ {cost}")
    book.type(cost, 100)
    book.type("Party!C6", "Sorcerer")


def test_each_kind_of_battle(book):
    sides, rounds = Block(book, "Battle", battle.SIDES), Block(book, "Battle", battle.ROUNDS)
    sides.type(1, troops=1600, unit1="Knights, mounted", unit2="Soldiers")
    sides.type(2, troops=800, heroes="yes", defense="yes", unit1="Rabble", unit2="Polemen")

    book.type(f"Battle!{battle.KIND}", "Strategic")
    rounds.type(1, real_dice="12 3")  # the higher rank wins on 10 or more against 10 or less
    rounds.type(2, real_dice="9 2", change="KmSu|Pu")
    rounds.type(3, real_dice="10 10")
    assert rounds.column("after") == ["SuKm|Pu", "KmSu|Pu", "KmSu|"]
    assert book.value(f"Battle!{battle.HEADLINE}") == "A clear victory for the attacker"
    assert (sides.column("dead"), sides.column("left")) == ([240, 400], [1360, 400])

    book.type(f"Battle!{battle.KIND}", "Simple")  # 12+3 for size, against 3+6
    assert rounds.column("after") == ["attacker clear"]

    book.type(f"Battle!{battle.KIND}", "Basic")
    rounds.type(2, change=None)
    dice = ["15 6", "14 1", "6 15", "1 20", "7 20", "2 16", "3 18"]
    for line, faces in enumerate(dice, 1):
        rounds.type(line, real_dice=faces)
    assert rounds.column("after") == ["4 | 4", "4 | 4", "3 | 4", "2 | 4", "2 | 4", "1 | 4", "0 | 4"]
    assert Campaign().call("BATTLE", "basic", "size", "heroes defense", " ".join(dice)) == "defender clear"
    assert book.value(f"Battle!{battle.HEADLINE}") == "A clear victory for the defender"
    assert sides.column("dead") == [800, 120]

    book.set(f"Battle!{battle.ROUNDS.cell('real_dice', 7)}", "")
    book.type(f"Battle!{battle.ROUNDS_FOUGHT}", 7)
    assert rounds.read(7, "story").startswith("Attacker ")

    assert dropdown(book, f"Battle!{battle.ROUNDS_FOUGHT}") == ["8"]

    book.type(f"Battle!{battle.RULING}", "tie")
    assert (sides.column("has_size"), sides.column("dead")) == (["yes", "no"], [160, 80])


def test_battle_follows_its_tables(book):
    units = f"Battle!{battle.SIDES.cell('unit1', 1)}"
    assert dropdown(book, units)[:3] == ["Wall", "Knights", "Knights, mounted"]
    book.type(cell_beside(book, "Troops", "Siege", "A"), "Catapults")
    assert dropdown(book, units)[-2:] == ["Catapults", "Catapults, mounted"]

    points = cell_beside(book, "Settings", "Basic battle: points", "B")
    book.type(f"Battle!{battle.KIND}", "Basic")
    book.type(points, "many")
    assert book.value(f"Battle!{battle.BANNER}").startswith(f"⚠ {points}")
    book.type(points, 3)
    assert book.value(f"Battle!{battle.BANNER}").startswith("Points at the start")


def test_a_wargame(book):
    top = battle_map.TOP
    book.type(f"Battle map!A{top}", "a:Ku")
    book.type(f"Battle map!B{top}", "d:Ru")
    assert book.values(f"Battle map!L{top}:M{top}") == [["a:Ku", "d:Ru"]]
    book.type("Battle map!I2", "12 3")
    book.type(f"Battle map!{battle_map.ROUNDS_FOUGHT}", 1)
    assert book.values(f"Battle map!L{top}:M{top}") == [["a:Ku", ""]]
    assert book.value(f"Battle map!{battle_map.STORY}").startswith("Round 1: Ku against Ru [12] to [3]; ")
    assert dropdown(book, f"Battle map!A{top}")[:5] == ["D", "a:Ku", "a:Km", "d:Ku", "d:Km"]


def test_log_lines_have_their_own_dice_and_can_be_frozen(book):
    log = Block(book, "Log", LINES)
    for line in (1, 2):
        log.type(line, what="1d1000000")
    log.type(3, what="Attack", number=11, damage="1d8+3", real_dice="13 8")
    log.type(4, what="Ability check", number=12, real_dice=13)
    log.type(5, what="Starting spells[Offensive]", real_dice=6)
    for line in (6, 7):
        log.type(line, what="Fumble", real_dice=20)
    log.type(8, what="Mele fumbles")
    first, second, *others, fumble, _, mistyped = log.column("result")
    assert first != second and str(int(first)) in log.read(1, "explanation")
    assert others == [11, "Fail", "Magic Missile"]
    assert mistyped.startswith("⚠") and "Melee fumbles" in mistyped

    book.select(f"Log!{LINES.cell('result', 1)}:{LINES.cell('explanation', 6)}")
    book.dispatch("service:org.hrxl.Commands?keep_rolls")
    book.type(cell_beside(book, "Melee fumbles", "20", "B"), "Your trousers fall down.")
    assert log.read(6, "result") == fumble
    assert log.read(7, "result").startswith("Your trousers fall down.")

    log.type(10, line_number=9, what="d20")
    assert "Another line has this No." in log.read(10, "result")


def test_a_log_line_grows_to_hold_a_long_result(book):
    row = book.sheet("Log").Rows.getByIndex(LINES.heading_row + 19)
    before = row.Height
    Block(book, "Log", LINES).type(20, real_dice=18, what="Fumble")
    assert row.Height > before


def test_the_log_takes_more_lines_by_copying_a_row(book):
    log, last = Block(book, "Log", LINES), LINES.heading_row + LINES.count
    book.select(f"Log!A{last}:Z{last}")
    book.command("Copy")
    book.select(f"Log!A{last + 1}")
    book.command("Paste")
    log.type(LINES.count + 1, line_number=LINES.count + 1, what="2d6", real_dice="3 4")
    assert log.read(LINES.count + 1, "result") == 7


def test_cards_in_hand(book):
    book.range("Card ledger!B2:D3").setDataArray([("Player 2", 2, ""), ("Player 4", "", "reroll")])
    hands = book.value("Card ledger!J1").split("  |  ")[1:]
    assert hands == ["Player 1: 1", "Player 2: 3", "Player 3: 1", "Player 4: ⚠ overspent", "Player 5: 1"]


def test_a_variant_of_the_gms_own_reaches_compare_and_the_settings_dropdown(book):
    row = len([row for row in book.used("Crit rules") if row[0]]) + 1
    book.range(f"Crit rules!A{row}:J{row}").setDataArray(
        [("brutal", "20", "no", "everyone", "none", "max+roll", "", "", "no", "yes")]
    )
    means = dict(zip(*book.values("Compare!B13:K14"), strict=True))  # of a d8
    assert means["brutal"] == 8 + 4.5
    assert means["ethshar"] == pytest.approx(4.5 * 39 / 19)

    choices = dropdown(book, cell_beside(book, "Settings", "Crit rules", "B"))
    assert (choices[0], choices[-1]) == ("from preset", "brutal")
    assert dropdown(book, "Presets!B2") == choices[1:]

    book.type(cell_beside(book, "Settings", "Crit rules", "B"), "brutal")
    assert book.value("Compare!A12") == "In force: brutal"
    assert book.values("Compare!M14:N14") == [["brutal", "book"]]  # the chart's two series
    book.type(cell_beside(book, "Settings", "Crit rules", "B"), "from preset")

    book.type("Compare!B2", "Ability score")
    assert dict(zip(*book.values("Compare!B13:K14"), strict=True))["book"] == 10.5
    book.type("Compare!B2", "Attack")
    book.type("Compare!B3", "1d")
    assert book.value("Compare!A12").startswith("⚠")


def test_no_cell_shows_an_error_after_all_that(book):
    sheets = book.uno.Sheets.ElementNames
    assert [name for name in sheets if any(None in row for row in book.used(name))] == []


def test_libreoffice_works_out_the_demo_as_the_headless_engine_stored_it(office, demo_campaign):
    stored = read_book(demo_campaign)
    with office.open(demo_campaign) as demo:
        demo.command("CalculateHard")
        for name in (
            "Play",
            "Encounter",
            "Log",
            "Castings",
            "Card ledger",
            "Battle",
            "Battle map",
            "Compare",
        ):
            grid = stored.grid(name)
            for row, values in enumerate(demo.used(name)):
                for column, value in enumerate(values):
                    expected = "" if grid.cell(row, column) is None else grid.cell(row, column)
                    if not isinstance(expected, datetime.date):
                        same = expected if isinstance(expected, str) else pytest.approx(float(expected))
                        assert value == same, f"{name}!{address(row, column)}"


def test_without_the_add_in_the_sheets_of_one_call_say_so(new_campaign, tmp_path):
    banners = ("Castings!B2", f"Battle!{battle.BANNER}", f"Battle map!{battle_map.STORY}", "Compare!A12")
    unlocked = shutil.copy(new_campaign, tmp_path)
    with Office(extensions=()) as office, office.open(unlocked) as book:
        book.command("CalculateHard")
        assert set(map(book.value, banners)) == {"⚠ The functions are not running: see Start"}


def test_a_copy_of_the_blank_table_checks_itself(book):
    sheets = book.uno.Sheets
    sheets.copyByName("Blank table", "Weather", sheets.Count)
    book.type("Weather!A1", "d8")
    assert book.value("Weather!D1").startswith("⚠")
    book.type("Weather!A8", "7-8")
    book.type("Weather!B8", "Hail")
    assert book.value("Weather!D1").startswith("OK: d8")
    assert book.value("Blank table!D1").startswith("OK: d6")
