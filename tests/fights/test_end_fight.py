"""What End fight refuses and carries, from its steps alone. tests/live carries them out in each host."""

import pytest

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.live.context import Context
from hrxl.live.encounter_sheet import FIGHT_NUMBER, INITIATIVE_ROLL, LINE_HEADINGS, ROSTER_HEADINGS
from hrxl.live.menu import COMMANDS
from hrxl.tables.grid import GridBook
from tests.fights.playing import campaign, line


class OpenBook(GridBook):
    @property
    def campaign(self):
        return Campaign(self)

    def shown(self, sheet, at):
        return self.grid(sheet).cell(*at)

    def has_formula(self, sheet, at):
        return False


def end(*lines, foes="2 Goblin", sheets=None, answer="yes"):
    """What it types, by sheet and cell, and what it says."""
    rows = [[FIGHT_NUMBER, 1, INITIATIVE_ROLL, 1], [*ROSTER_HEADINGS, *LINE_HEADINGS]]
    rows += [*([*[None] * 5, *each] for each in lines), *[[]] * (8 - len(lines)), [foes]]
    sheets = (sheets or campaign()).add_sheet("Encounter", *rows)
    context = Context(OpenBook(map(sheets.grid, sheets.rows)), "Party", [], lambda _: False, None)
    steps = COMMANDS["end_fight"].run(context, [answer])
    typed = {f"{step.sheet}!{step.cells}": step.words for step in steps if step.action in ("text", "formula")}
    return typed, " ".join(step.words for step in steps if step.action == "say")


def on_party(typed):
    return {
        where.removeprefix("Party!"): words for where, words in typed.items() if where.startswith("Party!")
    }


def test_the_dead_get_no_xp_and_only_beaten_foes_give_any():
    lines = line("", "Mira", damage="22"), line("", "Goblin 1", damage="7")
    assert on_party(end(*lines)[0]) == {"Q3": "dead", "R2": "50"}
    assert on_party(end(*lines, answer="no")[0]) == {"Q3": "dead"}


def test_someone_who_is_healed_in_full_has_hp_now_cleared():
    typed, _ = end(line("", "Mira", damage="-20"), sheets=campaign().set("Party", "Mira", "HP now", 2))
    assert on_party(typed) == {"Q3": ""}


def test_a_party_without_the_columns_is_told_the_figures():
    _, said = end(line("", "Mira, Goblin 1", damage="7"), sheets=campaign().delete_column("Party", "HP now"))
    assert "Party has no column HP now; Mira's would be 4." in said


def test_foes_who_did_not_fit_are_told_of():
    assert "5 foes did not fit" in end(line("", "Goblin 1", damage="7"), foes="25 Goblin")[1]


def test_a_second_fight_goes_under_the_first():
    sheets = campaign().add_sheet("Past fights", ["Past fights"], ["Fight"], ["Fight 0"], [None, "End"])
    typed, _ = end(line("", "Mira", damage="1"), sheets=sheets)
    assert typed["Past fights!A6"] == "Fight 1" and "Past fights!A3" not in typed


@pytest.mark.parametrize(
    ("lines", "options", "says"),
    [
        (
            [line(), line("Bornin")],
            {},
            'Encounter!F4: mend or clear this line first: Nobody here is called "Bornin"',
        ),
        ([line("", "Mira", damage="12")], {}, "Still dying: Mira"),
        (
            [line("", "Goblin 1", to_hit="19")],
            {},
            "Encounter!F3: mend or clear this line first: Hits Goblin 1: type",
        ),
        ([], {"foes": "Dragon"}, "Encounter!A11: Dragon has no hit points"),
        ([], {"foes": None}, "There is no fight on Encounter"),
        (
            [line("", "Goblin 1", damage="7")],
            {"sheets": campaign().set("Party", "Mira", "XP", "lots")},
            'Party!R3: XP cannot be "lots"',
        ),
    ],
)
def test_nothing_is_cleared_while_the_fight_is_unfinished(lines, options, says):
    with pytest.raises(Refusal) as refusal:
        end(*lines, **options)
    assert says in str(refusal.value)
