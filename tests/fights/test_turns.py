"""The order of turns, rounds, and whose turn it is."""

import re

from hrxl.rules.fights.roster import RosterRow
from tests.fights.playing import campaign, line, play

PARTY = [RosterRow(initiative="15"), RosterRow(initiative="5")]
FOES = [RosterRow("Wolf", initiative="20"), RosterRow("Goblin", initiative="10")]
ROUND = [line(who) for who in ("Wolf", "Borin", "Goblin", "Mira")]


def fight(*lines, preset="realms", foes=FOES):
    return play(campaign(preset), foes, *lines, party=PARTY)


def order(played):
    return re.findall(r"(?:  |▶ )([A-Z]\w+)", played.order)


def test_the_turn_passes_down_the_order_and_into_the_next_round():
    assert [fight(*ROUND[:count]).up_next for count in range(5)] == [
        "Wolf", "Borin the Bold", "Goblin", "Mira", "Wolf"
    ]  # fmt: skip
    assert (fight(*ROUND).round, fight(*ROUND).order[:25]) == ("Round 1", "Next is round 2:  ▶ Wolf ")
    second = fight(*ROUND, line("Wolf"), line("Wolf"))
    assert (second.round, second.outcomes[4][:8], second.up_next) == ("Round 2", "Round 2.", "Borin the Bold")


def test_someone_who_was_passed_over_comes_at_the_end():
    assert [fight(*lines).up_next for lines in (ROUND[::2], [ROUND[0], *ROUND[2:]])] == [
        "Mira",
        "Borin the Bold",
    ]


def test_a_reaction_is_no_turn_and_a_typed_round_ends_the_counting():
    assert fight(*ROUND[:2], line("Wolf", "Borin", traits="reaction")).round == "Round 1"
    assert fight(line(round="1"), *ROUND, *ROUND).round == "Round 1"
    assert fight(*ROUND[:2], line(round="2")).up_next == "Wolf"


def test_a_fumbler_who_must_go_last_does_for_one_round():
    lines = [line("Wolf", "Mira", real_dice="1"), *ROUND[1:]]
    assert order(fight(*lines[:2])) == ["Wolf", "Borin", "Goblin", "Mira"]
    assert order(fight(*lines)) == ["Borin", "Goblin", "Mira", "Wolf"]
    third = fight(*lines, *ROUND[1:], ROUND[0], ROUND[0])  # last in one round, and first in the next
    assert (third.round, order(third)[0], third.up_next) == ("Round 3", "Wolf", "Borin the Bold")
    assert order(fight(*lines, preset="5e"))[0] == "Wolf"


def test_the_fallen_and_the_beaten_have_no_turn_but_the_dying_roll_in_theirs():
    felled = line("", "Wolf, Mira", damage="12")
    assert order(fight(felled)) == ["Borin", "Goblin"]
    assert order(fight(felled, preset="5e")) == ["Borin", "Goblin", "Mira"]
    assert "Goblin" not in order(fight(foes=[FOES[0], FOES[1]._replace(conditions="fled")]))


def test_damage_is_told_by_round():
    played = fight(line("", "Borin", damage="3"), line(damage="4"), line(round="3", damage="-5"))
    assert played.rows[0].by_round == "Borin the Bold: 7 in round 1, healed 5 in round 3"


def test_sides_share_a_roll_and_one_call_out_stands_for_its_side():
    ties = []
    for number in range(20):
        played = play(campaign("bx"), "3 Goblin", initiative_roll=number + 1)
        (party,), (foes,) = (
            {row.initiative for row in rows} for rows in (played.rows[:2], played.rows[8:11])
        )
        ties.append(party == foes)
    assert not all(ties)  # twenty running come once in 6 to the 20th
    played = play(campaign("bx"), "Goblin", party=[RosterRow(), RosterRow(initiative="9")])
    assert [row.initiative for row in played.rows[:2]] == [9, 9]


def test_low_goes_first_and_ties_go_to_dexterity_in_the_home_game():
    sheets = campaign("homegame").set("Party", "Mira", "DEX", 15)
    played = play(sheets, FOES, party=[RosterRow(initiative="4")] * 2)
    assert order(played) == ["Mira", "Borin", "Goblin", "Wolf"]
