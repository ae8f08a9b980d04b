"""What a line of a fight does. Real dice fix each roll, and the expected values follow from the rules."""

import random

import pytest

from hrxl.campaign import Campaign
from hrxl.rules.fights.line_reading import TypedLine
from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import campaign, line, play

FOES = "3 Goblin, Ogre, Wolf, Captain, Owlbear (HP 50)"


def outcome(preset, *cells, **named):
    return play(campaign(preset), FOES, line(*cells, **named)).outcomes[0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (line("", "Ogre", to_hit="11", damage="9"), "Hits Ogre for 9: 50 hp left"),
        (line("", "Ogre", to_hit="10", damage="9"), "Misses Ogre (needs 11)"),
        (line("", "Ogre", to_hit="17"), "Hits Ogre: type the damage"),
        (line("Borin", "Ogre", to_hit="17", real_dice="2"), "Hits Ogre for 5: 54 hp left"),
        (line("Borin", "Ogre", real_dice="6 8"), "Hits Ogre for 11: 48 hp left"),
        (line("Borin", "Ogre", real_dice="5"), "Misses Ogre (needs 6)"),
        (line("Borin", "Ogre", real_dice="1"), "Misses Ogre (needs 6)"),
        (line("Borin", "Ogre", real_dice="20 8 7"), "Critical hit on Ogre for 18: 41 hp left"),
        (line("Borin", "Ogre", to_hit="nat 20", real_dice="8 7"), "Critical hit on Ogre for 18: 41 hp left"),
        (line("Borin", "Ogre", traits="crit", damage="13"), "Critical hit on Ogre for 13: 46 hp left"),
        (line("Borin", "Ogre", traits="fumble"), "Misses Ogre"),
        (line("Borin", "Ogre", traits="adv", real_dice="2 6 1"), "Hits Ogre for 4: 55 hp left"),
        (line("Borin", "Ogre", traits="dis", real_dice="2 19"), "Misses Ogre (needs 6)"),
        (line("Borin", "Ogre", traits="bonus=-2", real_dice="7"), "Misses Ogre (needs 8)"),
        (line("Borin", "Ogre", traits="half", real_dice="6 8"), "Hits Ogre for 5: 54 hp left"),
        (line("Mira", "Ogre", real_dice="9 4"), "Hits Ogre for 4: 55 hp left"),
        (line("Mira", "Ogre", traits="ammo", real_dice="9 6"), "Hits Ogre for 8: 51 hp left"),
        (line("Mira", "Ogre", traits="bow", real_dice="9 6"), "Hits Ogre for 8: 51 hp left"),
        (line("Mira", "Ogre", to_hit="+7", damage="1d10", real_dice="4 10"), "Hits Ogre for 10: 49 hp left"),
        (line("Mira", "Ogre", to_hit="roll", damage="1d10", real_dice="8"), "Misses Ogre (needs 9)"),
        (line("", "Ogre", damage="3d6", real_dice="1 2 3"), "Hits Ogre for 6: 53 hp left"),
        (line("", "Ogre", damage="[[Falling(20)]]", real_dice="6 6"), "Hits Ogre for 12: 47 hp left"),
        (line("Owlbear", "Borin", traits="bite", real_dice="11"), "Misses Borin the Bold (needs 12)"),
        (line("Borin", "Ogre", damage="1d4", traits="dis", real_dice="19 2"), "Misses Ogre (needs 6)"),
        (line("", "Ogre", to_hit="17", damage="9", traits="bonus=-9"), "Misses Ogre (needs 20)"),
        (line("Borin"), "Takes a turn; pick a target to attack"),
    ],
)
def test_a_line_in_5e(typed, expected):
    assert play(campaign(), FOES, typed).outcomes == [expected]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        (line("Bornin", "Ogre"), 'Nobody here is called "Bornin"'),
        (line("Borin", "Goblin"), '"Goblin" could be Goblin 1, Goblin 2, Goblin 3; say which'),
        (line("Borin", "Goblin 1-4", damage="5"), 'Nobody here is called "Goblin 4"'),
        (line("Borin", "all trolls", damage="5"), 'There are no "trolls" here'),
        (line("Borin", "Ogre", to_hit="l7"), 'To hit cannot be "l7"'),
        (line("Borin", "Ogre", damage="1d"), "1d"),
        (line("Borin", "Ogre", traits="avd"), '"avd" is not a trait here'),
        (line("Borin", "Ogre", traits="ac=5"), "ac= comes from the roster"),
        (line("Borin", "Ogre", traits="crit fumble"), "cannot both apply"),
        (line("Borin", "Ogre", real_dice="2o"), "Real dice are numbers"),
        (line("Borin", "Ogre", real_dice="21"), "cannot show 21"),
        (line("Borin", "Ogre", real_dice="15 8 8"), "take out the last: 8"),
        (line("Borin", "Mira", to_hit="12", damage="-4"), "need no roll to hit"),
        (line("Borin", "Ogre", damage="4", traits="Falling 20"), "Falling takes no To hit or Damage"),
        (line("Borin", "Ogre", round="next"), 'Round cannot be "next"'),
    ],
)
def test_a_line_that_is_refused_changes_nothing(typed, says):
    fight, untouched = play(campaign(), FOES, typed), play(campaign(), FOES)
    assert fight.outcomes[0].startswith("⚠") and says in fight.outcomes[0]
    assert (fight.order, [row.hp for row in fight.rows]) == (
        untouched.order,
        [row.hp for row in untouched.rows],
    )


@pytest.mark.parametrize(
    ("target", "left"),
    [
        ("Goblin 1, Ogre", [1, 7, 7, 53]),
        ("Goblin 1-3", [1, 1, 1, 59]),
        ("goblins 1, 3 and ogre (half)", [1, 7, 1, 56]),
        ("Ogre, Ogre", [7, 7, 7, 47]),
        ("Goblin 1 (half), all goblins", [4, 1, 1, 59]),
        ("all goblins", [1, 1, 1, 59]),
        ("foes, Goblin 2 half", [1, 4, 1, 53]),
    ],
)
def test_several_targets_take_one_roll_of_damage(target, left):
    fight = play(campaign(), "3 Goblin, Ogre", line("Mira", target, damage="2d6", real_dice="2 4"))
    assert [fight.roster[name].hp for name in fight.foes] == left


def test_several_attacks_are_dealt_out_among_the_targets():
    told = outcome("5e", "Owlbear", "Borin, Mira", real_dice="10 8 5 3 11")
    assert told.split("\n") == [
        "Hits Borin the Bold for 8: 20 hp left",
        "Hits Mira for 3: 8 hp left",
        "Misses Borin the Bold (needs 12)",
    ]


def test_attacks_are_not_spent_on_a_foe_who_is_down():
    sheets = campaign().set("Party", "Borin the Bold", "Damage", "3 swords 1d8")
    fight = play(sheets, "2 Goblin", line("Borin", "Goblin 1", real_dice="15 7"), line("Mira", "Goblin 1"))
    assert fight.outcomes == ["Hits Goblin 1 for 7: down\n2 attacks are left", "Goblin 1 is already down"]


def test_a_blank_target_is_never_a_friend_to_harm():
    lines = (
        line("Ogre", "Borin", damage="3"),
        line("Mira", damage="-1"),
        line("Borin", to_hit="19", damage="9"),
    )
    assert play(campaign(), FOES, *lines).outcomes[1:] == ["Heals Borin the Bold to 26 hp", "Pick a target"]


def test_a_bow_shoots_ammo_and_each_named_attack_is_made():
    sheets = campaign().set("Party", "Mira", "Damage", "sword 1d8+3 or longbow 1d6")
    lines = (
        line("Mira", "Ogre", traits="ammo", real_dice="15 6"),
        line("Owlbear", "Ogre", traits="bite, claws"),
    )
    outcomes = play(sheets, FOES, *lines).outcomes
    assert outcomes[0] == "Hits Ogre for 6: 53 hp left" and len(outcomes[1].split("\n")) == 3


def test_a_weapon_wins_over_a_rule_of_its_name_and_the_rule_reaction_over_the_trait():
    sheets = campaign("bx").add_row("My rules", {"Rule": "Bite", "Result": "Chomp"})
    lines = line("Ogre", "Borin", traits="Reaction", real_dice="6 6"), line("Owlbear", "Mira", traits="bite")
    reaction, bite = play(sheets, FOES, *lines).outcomes
    assert reaction.startswith("Reaction: Friendly") and bite.startswith(("Hits", "Misses"))


def test_the_fallen_cannot_attack():
    fight = play(campaign(), "Goblin", line("", "Goblin", damage="7"), line("Goblin", "Mira"))
    assert fight.outcomes[1] == "⚠ Goblin is down, and cannot act; pick someone else"
    assert fight.news.startswith("The foes are beaten")


def test_healing_and_temporary_hit_points():
    fight = play(
        campaign(),
        "Goblin",
        line("", "Borin", damage="5", traits="temp"),
        line(damage="3", traits="temp"),
        line(damage="3"),
        line(damage="12"),
        line(damage="-1d8+3", real_dice="2"),
        line(damage="40", traits="heal"),
    )
    assert [each.replace("Borin the Bold", "B") for each in fight.outcomes] == [
        "B has 5 temporary hit points",
        "B has 5 temporary hit points",
        "Hits B for 3: 28 hp left, and 2 temporary",
        "Hits B for 12: 18 hp left",
        "Heals B to 23 hp",
        "Heals B to 28 hp",
    ]


def test_where_a_low_ac_is_better_an_attack_needs_the_thac0_less_the_ac():
    sheets = campaign("bx", [("Borin", 4, 8, 10, 19, "1d8-3")], [("Orc", 6, 5, None, "1d6")])
    lines = [
        line("Borin", "Orc", to_hit="12", damage="1"),
        line("Borin", "Orc", to_hit="+2", real_dice="11 1"),
        line("Orc", "Borin", real_dice="15"),
        line("", "Orc", to_hit="19", damage="1"),
    ]
    assert play(sheets, "Orc", *lines).outcomes == [
        "Misses Orc (needs 13)",
        "Hits Orc for 1: 4 hp left",  # the least damage
        "Misses Borin (needs 16)",
        "⚠ Pick who attacks, for the THAC0",
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"real_dice": "14 1"}, "Hits Ogre's head for 4: 55 hp left"),
        ({"real_dice": "13 50 1"}, "Hits Ogre, but not the head, for 4: 55 hp left"),
        ({"real_dice": "13 51"}, "Misses Ogre (needs 14)"),
        ({"to_hit": "19", "damage": "2"}, "Hits Ogre's head for 2: 57 hp left"),
        ({"to_hit": "10", "damage": "2"}, "Misses Ogre (needs 19)"),
    ],
)
def test_a_called_shot(cells, expected):
    assert outcome("spelljammer", "Borin", "Ogre", traits="head", **cells) == expected


def test_crits_follow_the_campaigns_rule():
    assert outcome("ethshar", "Borin", "Ogre", real_dice="20 20 3 4").startswith(
        "Critical hit on Ogre for 21"
    )
    assert outcome("ethshar", "Ogre", "Borin", real_dice="20 1 1").startswith("Hits Borin the Bold for 6")
    assert outcome("realms", "Borin", "Ogre", real_dice="20 5 4").startswith(
        "Hits Ogre for 7"
    )  # not confirmed
    assert outcome("realms", "Borin", "Ogre", to_hit="nat 20", real_dice="5 4").startswith("Hits Ogre for 7")
    assert outcome("blank", "Borin", "Ogre", traits="crit", real_dice="4").startswith("Hits Ogre for 7")
    sheets = campaign("spelljammer").set("Crit rules", "spelljammer", "Effect is", "extra")
    sheets.set("Crit rules", "spelljammer", "Effect table", "Scars")
    sheets.add_sheet("Scars", ("d2", "Result"), (1, "An ear is lost."), (2, "A tooth is lost."))
    fight = play(sheets, "Ogre", line("Borin", "Ogre", real_dice="20 15 1 1 2"))
    assert fight.outcomes == ["Critical hit on Ogre for 8: 51 hp left. A tooth is lost."]


@pytest.mark.parametrize(
    ("preset", "who", "traits", "dice", "follows"),
    [
        ("realms", "Wolf", "", "1", "Acts last next round."),
        (
            "realms",
            "Mira",
            "ammo",
            "1 17",
            "The shot dribbles off the weapon and lands at your feet. Loses all",
        ),
        ("realms", "Mira", "", "1 20", "Painful slapstick"),
        ("realms", "Mira", "ammo magical", "1 5", "No effect on the weapon"),
        ("realms", "Mira", "fumble", "20", "Painful slapstick"),
        ("ethshar", "Mira", "", "1 6", "Breaks."),
        ("ethshar", "Wolf", "", "1", "It has no weapon to break."),
    ],
)
def test_a_fumble_says_what_follows(preset, who, traits, dice, follows):
    assert outcome(preset, who, "Ogre", traits=traits, real_dice=dice).startswith(
        f"Fumbles against Ogre. {follows}"
    )


def test_weapon_focus_never_fumbles():
    assert outcome("realms", "Borin", "Ogre", traits="focus", real_dice="1") == "Misses Ogre (needs 6)"


@pytest.mark.parametrize(
    ("preset", "who", "dice", "attacks"),
    [
        ("realms", "Captain", "2 1 20", 2),
        ("realms", "Owlbear", "1 2 2", 3),
        ("homegame", "Captain", "1 9", 1),
        ("homegame", "Captain", "2 1 9 2", 3),
        ("ethshar", "Captain", "1 9 2 2", 3),
    ],
)
def test_a_fumble_costs_the_attacks_that_the_rule_says(preset, who, dice, attacks):
    sheets = campaign(preset, **{"Armor class": "high is better"})
    assert len(play(sheets, FOES, line(who, "Borin", real_dice=dice)).outcomes[0].split("\n")) == attacks


def test_a_rule_or_a_table_of_the_gms_own():
    sheets = campaign().add_row(
        "My rules", {"Rule": "Shove", "Inputs": "CON, dc=10", "Result": "d20+CON >= dc"}
    )
    sheets.add_row("My rules", {"Rule": "Second wind", "Inputs": "CON", "Result": "1d10 + CON"})
    fight = play(
        sheets,
        "Ogre",
        line("Borin", traits="Shove dc=20", real_dice="5"),
        line("Mira", traits="shove 20", real_dice="5"),
        line("", "Borin", traits="Falling 30", real_dice="6 6 6"),
        line("Borin", "Borin", traits="heal Second wind", real_dice="1"),
        line(traits="Weapon mishaps", real_dice="9"),
    )
    assert fight.outcomes == [
        "Shove: Yes",
        "Shove: No",
        "Falling: 18\nHits Borin the Bold for 18: 10 hp left",
        "Second wind: 16\nHeals Borin the Bold to 26 hp",
        "Weapon mishaps: You slip and fall prone.",
    ]


def test_a_line_keeps_its_dice_whatever_is_typed_on_the_others():
    last = line("Ogre", "Borin", damage="1d1000000", traits="temp")
    rolls = [play(campaign(), FOES, first, last).dice[1] for first in (line(), line("Captain", "Mira"))]
    assert rolls[0] == rolls[1] != play(campaign(), FOES, last).dice[0]
    assert rolls[0] != play(campaign(Seed="other"), FOES, line(), last).dice[1]


@pytest.mark.parametrize("preset", ["5e", "ethshar", "realms", "homegame", "spelljammer", "blank"])
def test_a_line_deals_what_attack_does_with_the_same_dice(preset):
    sheets = campaign(preset, **{"Armor class": "high is better"})
    for number in range(1, 60):
        fight = play(sheets, "Ogre (HP 1000)", line("Borin", "Ogre"), number=number)
        faces = " ".join(part.partition("]")[0] for part in fight.dice[0].split("[")[1:]).replace(",", "")
        if "Fumbles" not in fight.outcomes[0]:
            assert 1000 - fight.roster["Ogre"].hp == Campaign(sheets).call("ATTACK", 6, "1d8+3", None, faces)


@pytest.mark.parametrize("preset", ["5e", "bx", "mixed", "realms"])
def test_whatever_is_typed_the_table_keeps_its_size_and_hit_points_add_up(preset):
    chance = random.Random(preset)
    names = [
        "Borin",
        "Mira",
        "Goblin 2",
        "Ogre",
        "Wolf",
        "Owlbear",
        "foes",
        "party",
        "x",
        "",
        "",
        "1-3",
        "(half)",
    ]
    choices = TypedLine(
        ["", "", "", "", "2", "-1"], names, names, ["", "", "", "15", "+3", "nat 1", "-", "1e9"],
        ["", "", "5", "-5", "2d6", "0", "-", "1d6-9", "[[x]]", "99"],
        ["", "", "", "adv", "crit", "fumble", "temp", "stable", "half", "heal", "head", "Falling 20", "="],
        ["", "", "", "", "20", "1", "0"],
    )  # fmt: skip
    for _ in range(25):
        lines = [TypedLine(*map(chance.choice, choices)) for _ in range(40)]
        fight = play(campaign(preset), FOES, *lines, party=[RosterRow(hp=chance.choice(["", "3", "-4"]))])
        assert len(fight.rows) == 42 and fight.order
        assert all(fight.roster[name].hp <= most for name, most in (("Mira", 11), ("Ogre", 59)))
        assert (fight.roster["Ogre"].hp == 0) == (fight.roster["Ogre"].state == "Down")
