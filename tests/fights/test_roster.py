"""Who is in a fight: foes as a GM types them, and figures as a GM writes them."""

import csv

import pytest

from hrxl.campaign import Campaign
from hrxl.live.starting_monsters import starting_monsters
from hrxl.resources import TABLES
from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import campaign, line, play, with_starting_monsters

GOBLINS = ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("2 Goblin", GOBLINS),
        ("2 goblins", GOBLINS),
        ("two goblins.", GOBLINS),
        ("2x Goblin", GOBLINS),
        ("Goblin x2", GOBLINS),
        ("Goblin ×2", GOBLINS),
        ("goblins (2)", GOBLINS),
        ("2d1 goblins", GOBLINS),
        ("2d4 [2] goblins, 70 feet away", GOBLINS),
        ("2 goblins arguing over a boot", GOBLINS),
        ("2 wolves", ["Wolf 1", "Wolf 2"]),
        ("2 Goblin, Ogre", [*GOBLINS, "Ogre"]),
        ("2 goblins and an ogre", [*GOBLINS, "Ogre"]),
        ("an ogre sleeping in the road", ["Ogre"]),
        ("Goblin (2d4 [2])", GOBLINS),
        ("Goblins x 2d1", GOBLINS),
        ("Goblins! 2d6 [2] of them", GOBLINS),
        ("Goblin; 1d4 + 1 [2]", GOBLINS),
        ("1d4 + 1 [2] goblins", GOBLINS),
        ("Goblins 2", GOBLINS),
        ("Goblins: 2", GOBLINS),
        ("Goblin (x2)", GOBLINS),
        ("Goblin [2]", GOBLINS),
        ("a pair of goblins", GOBLINS),
        ("2 goblins with 30 gp", GOBLINS),
        ("You see 2 goblins and their ogre", [*GOBLINS, "Ogre"]),
        ("Ambush: 2 goblins with an ogre", [*GOBLINS, "Ogre"]),
        ("A pack of 2d1 wolves", ["Wolf 1", "Wolf 2"]),
        ("1 ogre with a club", ["Ogre"]),
        ("Goblin 3", ["Goblin 3"]),
        ("Goblin, 2 Goblin", ["Goblin", "Goblin 2", "Goblin 3"]),
    ],
)
def test_foes_as_they_are_typed(typed, names):
    fight = play(campaign(), typed)
    assert fight.foes == names
    assert {fight.roster[name].state for name in names} == {"Unhurt"}


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("2 Gobiln", 'Monsters has no "Gobiln"; did you mean "Goblin"?'),
        ("a goblin shaman", 'Monsters has no "Goblin shaman"; did you mean "Goblin"?'),
        ("Wolf (dire)", "Monsters has no"),
        ("Ogre Youngling", "Monsters has no"),
        ("Angry ogre and 2 goblins", 'Monsters has no "Angry ogre"'),
        ("4 foot soldiers, Ogre", "Foot soldier has no hit points"),
        ("4 goblins riding wolves", "Monsters has no"),
        ("2 goblins 1 ogre", "It is not clear who"),
        ("2 goblins or 1 ogre", "It is not clear who"),
        ("2 Goblin (in plate, AC 25)", "It is not clear who"),
        ("Ogre, 3, 4", "It is not clear who"),
        ("2 Goblin (AC 18, HP)", "HP has no figure after it"),
        ("Dragon", "Dragon has no hit points; add it to Monsters, or type them in Set HP"),
        ("25 Goblin", "5 foes did not fit"),
        ("1000000 Goblin", "too many"),
        ("Mira (HP 5)", "Two are called Mira"),
    ],
)
def test_foes_that_cannot_be_read_are_told_of(typed, says):
    fight = play(campaign(), typed)
    assert fight.news.startswith("⚠") and says in fight.news


def test_an_entry_fills_the_free_rows_below_it_and_keeps_its_names_as_more_come():
    fight = play(campaign(), ["3 Goblin", "Ogre", "", "", "", "Goblin"])
    assert [row.name for row in fight.rows[8:14]] == [
        "Goblin 1",
        "Ogre",
        "Goblin 2",
        "Goblin 3",
        "",
        "Goblin 4",
    ]
    assert [row.listed for row in fight.rows[:4]] == ["Borin the Bold", "Mira", "Goblin 1", "Ogre"]


def test_figures_that_are_set_beside_a_foe():
    foes = [RosterRow("2 Bandit", "12", "9"), RosterRow(hp="4"), RosterRow("2 Goblin", hp="20")]
    fight = play(campaign(), foes)
    assert [(fight.roster[name].ac, fight.roster[name].hp) for name in fight.foes] == [
        (12, 9), (12, 4), (13, 20), (13, 20)
    ]  # fmt: skip


def test_figures_in_brackets_make_a_foe_that_attacks():
    foes = "2 bandits (AC 12, HP 9, Attack +3, Damage 2 knives 1d4), Ogre (HP 5)"
    fight = play(campaign(), foes, line("Bandit 1", "Mira", real_dice="9 4 8"))
    assert fight.outcomes == ["Hits Mira for 4: 7 hp left\nMisses Mira (needs 9)"]
    assert (fight.roster["Ogre"].ac, fight.roster["Ogre"].hp) == (11, 5)


def test_hit_point_dice_are_rolled_for_each_and_hold_still():
    def hit_points(*lines, number=1):
        fight = play(campaign(), "20 Owlbear", *lines, number=number)
        return [fight.roster[name].hp for name in fight.foes]

    assert hit_points() == hit_points(line("Borin")) != hit_points(number=2)
    assert len(set(hit_points())) > 5 and all(28 <= hp <= 91 for hp in hit_points())


def test_an_encounter_table_is_rolled_and_its_result_told():
    sheets = campaign().add_sheet("Road", ("d2", "Result"), ("1-2", "1d1+2 wolves, hungry, and a goblin"))
    fight = play(sheets, "road")
    assert fight.foes == ["Wolf 1", "Wolf 2", "Wolf 3", "Goblin"]
    assert fight.news == "road gave: 1d1+2 [3] wolves, hungry, and a goblin"


def test_a_creature_in_a_result_that_monsters_lacks_is_not_dropped():
    sheets = campaign().add_sheet("Road", ("d2", "Result"), ("1-2", "2 goblins and 3 giant bats"))
    fight = play(sheets, "Road")
    assert len(fight.foes) == 5 and "Giant bat has no hit points" in fight.news


@pytest.mark.parametrize(
    ("damage", "dice", "dealt"),
    [
        ("1d3/1d3/1d6", "15 3 15 2 15 6", 11),
        ("1-3/1-6", "15 3 15 6", 9),
        ("2 × claw (1d3), 1 × bite (1d6)", "15 3 15 2 15 6", 11),
        ("2 daggers 1d4 and bite d6", "15 4 15 4 15 1", 9),
        ("1d6+2 slashing", "15 6", 8),
        ("1d6/2", "15 6", 3),
        (4, "15", 4),
        ("2-8", "15 4 3", 7),
        ("claws 1d3/1d3, bite 1d6", "15 3 15 2 15 6", 11),
        ("1/1/1d4", "15 15 15 4", 6),
        ("two claws 1d6", "15 3 15 2", 5),
        ("5 (1d6 + 2) slashing", "15 6", 8),
        ("1d6 (fire)", "15 6", 6),
    ],
)
def test_damage_as_books_print_it(damage, dice, dealt):
    sheets = campaign(monsters=[("Bear", "13 (hide)", "30 (4d10+8)", "+3", damage)])
    fight = play(sheets, "Bear", line("Bear", "Borin", real_dice=dice))
    assert fight.roster["Borin the Bold"].hp == 28 - dealt
    assert (fight.roster["Bear"].ac, fight.roster["Bear"].hp) == (13, 30)


@pytest.mark.parametrize(
    ("heading", "cell", "says"),
    [
        ("Damage", "2 x 1d6", 'Monsters!F2: "2 * 1d6" could be several attacks or one'),
        ("Damage", "claws 1d4 x2", "could be several attacks or one"),
        ("Damage", "1d8+1/19-20", "Monsters!F2: Damage takes no threat range"),
        ("Damage", "longsword (1d8+1/×3)", "Monsters!F2: Damage takes no threat range"),
        ("Damage", "2 handed sword 2d6", "may be a name or a count"),
        ("Damage", "1-4+1", "has no dice in it"),
        ("Damage", "1d6 (nasty)", "Monsters!F2: "),
        ("Damage", "1d6 nasty", "Monsters!F2: "),
        ("Damage", "99 claws 1d4", "Monsters!F2: a round can have 1 to 20 attacks"),
        ("Damage", None, "Monsters!F2: Goblin has no Damage"),
        ("Attack", "4, 5", "Monsters!E2: Attack has 2 numbers, and Damage 1 attack"),
        ("Attack", "good", 'Monsters!E2: Attack cannot be "good"'),
        (
            "Traits",
            "naturl",
            'Monsters!G2: "naturl" is not a trait that attacks know; did you mean "natural"?',
        ),
    ],
)
def test_a_slip_in_a_monsters_attack_names_its_cell_and_stops_only_that_attack(heading, cell, says):
    sheets = campaign().set("Monsters", "Goblin", heading, cell)
    fight = play(sheets, "Goblin", line("Goblin", "Mira"), line("Borin", "Goblin", damage="3"))
    assert says.replace("*", "x") in fight.outcomes[0].replace("*", "x")
    assert fight.outcomes[1] == "Hits Goblin for 3: 4 hp left"


@pytest.mark.parametrize(
    ("preset", "row", "figures", "needs"),
    [
        ("5e", ("Orc", "6 [13]", "2 (9hp)", "19 [+4]", "1d6"), (13, 9), 13),
        ("bx", ("Orc", "6 [13]", "1d8+1 (5 hp)", "19 [0]", "1d6"), (6, 5), 2),
        ("5e", ("Orc", 13, "15 hp", "+5 to hit", "1d6"), (13, 15), 12),
    ],
)
def test_figures_as_stat_blocks_print_them(preset, row, figures, needs):
    fight = play(campaign(preset, monsters=[row]), "Orc", line("Orc", "Borin", real_dice="1"))
    assert (fight.roster["Orc"].ac, fight.roster["Orc"].hp) == figures
    assert fight.outcomes[0].endswith(f"(needs {needs})")


def test_where_a_low_ac_is_better_a_bonus_is_refused_and_a_thac0_column_is_read():
    sheets = campaign("bx", monsters=[("Orc", 6, 5, "+1", "1d6")])
    assert "this game goes by THAC0" in play(sheets, "Orc", line("Orc", "Mira")).outcomes[0]
    sheets.rows["Monsters"][0][4] = "THAC0"
    sheets.set("Monsters", "Orc", "THAC0", 18)
    assert play(sheets, "Orc", line("Orc", "Mira", real_dice="1")).outcomes == ["Misses Mira (needs 6)"]


def test_a_name_with_a_comma_and_figures_that_are_set_for_only_one_kind():
    sheets = campaign().add_row("Monsters", {"Name": "Wolf, winter", "AC": 15, "HP": 40})
    fight = play(sheets, [RosterRow("Ogre, 2 Wolf, winter, Goblin (3 hp)", hp="80")])
    assert [(name, fight.roster[name].hp) for name in fight.foes] == [
        ("Ogre", 80),
        ("Wolf, winter 1", 40),
        ("Wolf, winter 2", 40),
        ("Goblin", 3),
    ]


def test_a_result_that_names_no_monster_is_told_of():
    fight = play(campaign().add_sheet("Road", ("d2", "Result"), ("1-2", "Dragon")), "Road")
    assert fight.news.startswith('⚠ Road gave "Dragon", which names nobody on Monsters')


@pytest.mark.parametrize(
    ("conditions", "state"),
    [("fled", "Beaten"), ("prone surrendered", "Beaten"), ("has not fled", "Unhurt"), ("absent", "Absent")],
)
def test_only_a_listed_condition_counts(conditions, state):
    assert play(campaign(), [RosterRow("Ogre", conditions=conditions)]).roster["Ogre"].state == state


def test_figures_that_a_fight_could_not_read_are_notes_of_the_check():
    sheets = campaign(monsters=[("Orc", "x", "3+1", 4, "1d6")]).set("Party", "Mira", "Damage", "1d")
    notes = [f"{note.sheet}!{note.cell}" for note in Campaign(sheets).notes() if "fight" in note.message]
    assert sorted(notes) == ["Monsters!B2", "Monsters!C2", "Party!P3"] and sheets.problems() == []


def test_the_party_starts_as_the_last_fight_left_it():
    sheets = campaign().set("Party", "Mira", "HP now", 4)
    sheets.add_row("Party", {"Name": "Pip", "Max HP": 9, "HP now": "Dead"})
    sheets.add_row("Party", {"Name": "Ember", "Max HP": 9, "HP now": 0}).add_row("Party", {"Name": "Zed"})
    fight = play(sheets, "Goblin", party=[RosterRow(conditions="Absent")])
    assert [(row.hp, row.state) for row in fight.rows[:4]] == [
        ("", "Absent"), (4, "Badly hurt"), (0, "Dead"), (0, "Stable")
    ]  # fmt: skip
    assert "Party!L6: Zed has no hit points" in fight.news


def test_a_broken_table_is_told_in_a_table_of_the_usual_size():
    fight = play(campaign().set("Initiative rules", "book", "Dice", "lots"), "Goblin")
    assert fight.news.startswith("⚠ Initiative rules!B2") and len(fight.rows) == 28


@pytest.mark.parametrize("game", ["5e", "bx"])
def test_every_starting_monster_can_fight(game):
    sheets = with_starting_monsters(game)
    monsters = starting_monsters(Campaign(sheets).rulebook)
    assert len(monsters) >= 30 and sheets.problems() == []
    for monster in monsters:
        name = monster["Name"]
        fight = play(sheets, name, line(name, "Borin"), line("Mira", name, to_hit="30", damage="0"))
        assert fight.roster[name].state == "Unhurt" and "⚠" not in fight.news
        assert fight.outcomes[0].startswith(("Hits", "Misses", "Critical") if "Damage" in monster else "⚠")


def test_every_wanderer_is_a_monster_that_bx_starts_with():
    sheets = with_starting_monsters("bx")
    with (TABLES / "combat" / "level-1-wanderers.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            fight = play(sheets, row["Result"])
            assert fight.foes and fight.news == "Nobody is dying", row
