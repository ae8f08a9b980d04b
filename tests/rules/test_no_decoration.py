"""Every column of every bundled table, and every setting, changes what some function gives."""

from functools import cache
from unittest.mock import patch

import pytest

from hrxl.campaign import Campaign
from hrxl.names import key
from hrxl.tables import catalog
from hrxl.tables.cells import number_of, truth_of
from hrxl.tables.layout import is_notes
from tests.campaigns import Sheets, ask, parse_call
from tests.rules.examples import EXAMPLES

# No rule computes with these. They are words for the players, which handouts print and RULE looks up.
ONLY_WORDS = {
    "House rules": 'RULE("House rules","Combat Every class may use clubs, staves and light crossbows.","{}")',
    "Shields": 'RULE("Shields","large","{}")',
    ("Cards", "Effect"): 'RULE("Cards","bonus","{}")',
    ("Battle bonuses", "Earned by"): 'RULE("Battle bonuses","size","{}")',
    "Modules": 'RULE("Modules","Cards","{}")',
    "Editions": 'RULE("Editions","2e","{}")',
    ("Two-weapon rules", "Paired weapons"): 'RULE("Two-weapon rules","none","{}")',
    ("Presets", "Title"): 'RULE("Presets","mixed","{}")',
    ("Presets", "About"): 'RULE("Presets","mixed","{}")',
    "Party": 'RULE("Party","Sage","{}")',
    "Monsters": 'RULE("Monsters","Imp","{}")',
}
# These choose what the handouts print, which test_games_as_data.py and test_placement.py see to.
FOR_HANDOUTS = ("Modules", "House rules from", "Printed in")
ONLY_A_RECORD = {("Card ledger", "Date")}
TESTED_APART = ("My rules", "Game rules")  # in tests/my_rules and test_game_rules.py

_FUMBLER = 'FIGHT(,{"2 Rat (AC 9, HP 3, Damage 2 claws 1)"},{"","Rat 1","Rat 2","","","","1";"","Rat 2"},3)'
_MORE_CALLS = {
    "mixed": [
        'SPELLPOINTS("Sage")',
        'CARDS("Player 1")',
        'ROLL("d1000","x")',
        'ROLL("1d4 speed","x")',
        'ROLLTABLE({"d1","Result";1,"1d4 eels"},"x")',
        *(f'RULE("Settings","{name}")' for name in ("Campaign name", "Armor class", "Healing starts")),
        *(f"SPELLSKNOWN(20,{n})" for n in range(10)),
        *(f'THIEFSKILL("{column.heading}",5,10)' for column in catalog.bundled()["Thief skills"].columns[1:]),
        'MAGICRATING("monk 1 / fighter 2")',
        'SPELLCOST(1,"extend 46%",3)',
        'SURGECHANCE("extend 31%",3)',
        'EXPLAIN("BATTLE","basic",,,"x")',
        'BATTLELINE("SuSuSuSuSuSu|SuSuSuSuSuSu",40,"x")',
        'BATTLEMAP({"a:Ku","","","","","d:Su"},1,"x")',
        'ODDS("BATTLE","basic")',
        'ODDS("DYING",-5,10)',
        'ODDS("ENGAGE","knights","rabble")',
        'ODDS("CALLEDSHOT",4,12)',
        'ODDS("BATTLE","simple")',
        'ODDS("SURPRISE")',
        'ODDS("ATTACK",12,1,"snipe smash=9")',
        'ODDS("ABILITYCHECK",10)',
        'ODDS("SKILLCHECK",10,0,5)',
        'ODDS("UNARMED","punch",10,"proficient")',
        'ODDS("CALLEDSHOT","heart",12,"sneak")',
        "TWOWEAPON(10,18)",
        'ODDS("FUMBLE","ammo")',
        'ODDS("CURE","light",0)',
        'ODDS("ACTIONPOINTS")',
        "SMASH(10)",
        'BASESAVE("wizard 6","will")',
        "FAVOREDENVIRONMENTS(20)",
        'EXCHANGE(1,"cleric","gp","Nara")',
        'SPELLCOST(1,"heighten 2")',
    ],
    "ethshar": [
        'ODDS("FUMBLE","wooden")',
        'CHARACTER("wizard","elf","x")',
        'ODDS("HITPOINTS","fighter",3,-9)',
    ],
    "cyclopedia": [f'CHARACTER("cleric",,"{n}x")' for n in range(80)],
    "homegame": ['ODDS("FUMBLE","magical")', 'ODDS("CRIT","1d4","twice")'],
    "5e": ['SPELLPOINTS("wizard",20)', 'ROLLTABLE("Weapon mishaps",1)'],
    "bx": ['ODDS("Level 1 wanderers")', _FUMBLER],
    "realms": ['ABILITIES("x")', 'ODDS("ATTACK",12,1)', _FUMBLER],
    "spelljammer": [
        f'ODDS("CRIT","effect {kind} heavy x3")' for kind in ("slashing", "piercing", "bludgeoning")
    ],
}
CALLS = [(preset, formula) for preset, formula, _ in EXAMPLES]
CALLS += [(preset, formula) for preset, formulas in _MORE_CALLS.items() for formula in formulas]


def campaign_sheets():
    sheets = Sheets().add_row("Party", {"Name": "Sage", "Class": "wizard", "Level": 3, "INT": 13})
    sheets.add_row("Monsters", {"Name": "Imp"})
    return sheets.add_row("Card ledger", {"Player": "Player 1", "Earned": 9, "Spent on": "bonus", "Count": 1})


def answers(sheets, calls):
    campaigns = {}
    for preset, formula in calls:
        if preset not in campaigns:
            campaigns[preset] = Campaign(sheets, rules=None if preset == "mixed" else preset)
        yield ask(campaigns[preset], formula)


@cache
def unedited(call, dexterity_table):
    return next(answers(campaign_sheets().setting("Dexterity table", dexterity_table), [call]))


def changes_an_answer(sheets, calls, dexterity_table="1e"):
    """A refusal does not count: a mere check of the cell would give one."""
    pairs = zip((unedited(call, dexterity_table) for call in calls), answers(sheets, calls), strict=True)
    return any(before != after and not str(after).startswith("⚠") for before, after in pairs)


def other_values(column, cell):
    """Sound values for the cell, other than its own."""
    if column.type == "boolean":
        return ["no" if truth_of(cell) else "yes"]
    if column.choices or column.choices_from:
        choices = column.choices or Campaign().rulebook[column.choices_from].names()
        return [choice for choice in choices if choice != cell][:6]
    if column.type in ("integer", "number", "fraction"):
        number = float(number_of(cell) or 0)
        return [number + 1, number - 1, number + 7, number / 2]
    samples = {
        "range": ["12-20", "5-9"],
        "dice": ["1d3+11", "1d12"],
        "formula": ["7*roll"],
        "list": ["speed", "cleric"],
        "levels": ["2, 4"],
        "strength": [17],
    }
    return samples.get(column.type, ["Wild surges", "cleric"])


def edits(spec, column):
    """The campaign with that whole column edited, in each of a few ways."""
    at = spec.columns.index(column)
    for attempt in range(6):
        sheets = campaign_sheets()
        for row in sheets.rows[spec.name][1:]:
            values = other_values(column, row[at])
            row[at] = values[attempt % len(values)]
        if column.heading == "Letter":
            for row, letter in zip(sheets.rows[spec.name][1:], "RSPKAME", strict=True):
                row[at] = letter
        if column.heading == "Like":
            sheets = campaign_sheets().set(spec.name, "mage", "Like", "sorcerer")
        yield sheets


@cache
def read_by(call):
    """The keys of the tables and settings that it asks for. No other edit could change its answer."""
    preset, formula = call
    campaign = unedited_campaign(preset)
    campaign.forget("Party")  # with the settings that earlier calls have read
    with patch.object(campaign.rulebook, "setting", wraps=campaign.rulebook.setting) as setting:
        tables = campaign.answer(*parse_call(formula)).tables
    settings = [asked.args[0] for asked in setting.call_args_list]
    return set(map(key, [*tables, *settings]))


@cache
def unedited_campaign(preset):
    return Campaign(campaign_sheets(), rules=None if preset == "mixed" else preset)


COLUMNS = [
    pytest.param(spec, column, id=f"{spec.name}[{column.heading}]")
    for spec in catalog.bundled().values()
    for column in spec.columns[spec.kind == "roll" :]
    if spec.name not in TESTED_APART
    and spec.kind != "settings"
    and column.heading not in spec.key
    and not is_notes(column.heading)
    if (spec.name, column.heading) not in ONLY_A_RECORD and column.heading not in FOR_HANDOUTS
]


@pytest.mark.parametrize(("spec", "column"), COLUMNS)
def test_a_column_changes_an_answer(spec, column):
    look_up = ONLY_WORDS.get(spec.name) or ONLY_WORDS.get((spec.name, column.heading))
    calls = (
        [("mixed", look_up.format(column.heading))]
        if look_up
        else [c for c in CALLS if key(spec.name) in read_by(c)]
    )
    edition = "2e" if column.heading == "2e" else "1e"  # that column is read only when Settings picks it
    edited = (sheets.setting("Dexterity table", edition) for sheets in edits(spec, column))
    assert any(changes_an_answer(sheets, calls, edition) for sheets in edited)


@pytest.mark.parametrize(
    "name", [name for name in catalog.settings() if name not in ("Format version", "Left out", *FOR_HANDOUTS)]
)
def test_a_setting_changes_an_answer(name):
    values = other_values(catalog.settings()[name], Sheets().row("Settings", name)[1])
    calls = [call for call in CALLS if key(name) in read_by(call) or f'"Settings","{name}"' in call[1]]
    assert any(changes_an_answer(campaign_sheets().setting(name, value), calls) for value in values)
