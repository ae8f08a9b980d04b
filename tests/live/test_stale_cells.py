"""Which cells an edit recalculates, in a workbook that calls a function only when Excel would."""

import random

import pytest

from hrxl.campaign import Campaign
from hrxl.formula.labels import unlabelled_rolls
from hrxl.live import dependencies
from hrxl.live.session import Session
from hrxl.live.steps import Step
from hrxl.registry import FUNCTIONS
from hrxl.tables.addresses import area
from hrxl.tables.catalog import bundled
from hrxl.tables.grid import Grid
from tests.campaigns import Sheets, ask, parse_call

OWN_TABLES = {
    "Gems": [("d2", "Result"), (1, "Opal"), (2, "Jade")],
    "Loot": [("d1000", "Result"), ("1-999", "Coins"), (1000, "A purse with [[Gems]]")],
    "Purse": [("d2", "Result"), (1, "One [[Gems]]"), (2, "Two [[Gems]]")],
    "Weapons": [("Weapon", "Damage"), ("Axe", "1d8")],
}
RULE_HEADINGS = ("Rule", "Inputs", "Let", "When", "Result")
#: Each rare branch leads to something that no other does.
RULE_SHEETS = {
    "My rules": [
        RULE_HEADINGS,
        ("Nerve", "grit", None, "2d6 <= grit", "Stands"),
        (None, None, None, None, "Runs"),
        ("Search", "luck=0", "find = d1000+luck", "find >= 1000", "[[Relics+1]]"),
        (None, None, None, "find = 999", "[[Nerve(6)]]"),
        (None, None, None, "find = 998", 'RULE("Weapons","Axe")'),
        (None, None, None, None, "Dust"),
    ],
    "Monsters": [
        ("Name", "AC", "HP", "Initiative", "Attack", "Damage", "Traits", "XP", "Grit"),
        ("Kobold", 13, "1d4", 0, 1, "1d4", None, 5, 6),
    ],
    "Party": [
        (*(column.heading for column in bundled()["Party"].columns), "Grit"),
        ("Wren", *[None] * 14, 9),
    ],
    "Relics": [("d2", "Result"), (1, "A bell"), (2, "A key")],
    "Spoils": [("d2", "Result"), (1, "[[gp += 2d4]] coins"), (2, "[[gp += 1d6]] bits")],
    "Omens": [("d2", "Result"), (1, "1d4 crows"), (2, "2d4 owls")],
    "Vault": [
        ("d1000", "Result"),
        ("1-996", "Worth [[gp]]"),
        (997, "[[Spoils]], so [[gp]]"),
        (998, "[[it = Relics]] and [[it]]"),
        (999, "[[lint|[[2 x different Gems]]]]"),
        (1000, "[[Search(1000)]]"),
    ],
}


class Excel:
    """Pad holds the formulas, with their stored values. Only Excel can work out T(x), which is x."""

    def __init__(self, *formulas, sheets=OWN_TABLES):
        self.tables = Sheets()
        for name, rows in sheets.items():
            self.tables.add_sheet(name, *rows)
        self.pad = list(formulas)
        self.shown = self.right_answers()
        self.reopen()

    def reopen(self):
        self.session = Session(self)
        self._carry_out(self.session.opened())

    def sheets(self):
        return dict.fromkeys([*self.tables.rows, "Pad"], False)

    def grid(self, name, hidden, with_looks):
        rows = [[str(value)] for value in self.shown] if name == "Pad" else self.tables.rows[name]
        return Grid(name, [tuple(row) for row in rows])

    def formulas(self, sheet):
        return {(row, 0): f"={formula}" for row, formula in enumerate(self.pad) if sheet == "Pad"}

    def right_answers(self):
        campaign = Campaign(self.tables)
        return [ask(campaign, _worked_out(formula)) for formula in self.pad]

    def calculate(self, row):
        self.shown[row] = self.session.campaign.answer(*parse_call(_worked_out(self.pad[row]))).value

    def edited(self, *sheets):
        """The formulas that are recalculated once these sheets have been edited."""
        return self._carry_out(self.session.changed(sheets))

    def reword(self, sheet):
        self.tables.rows[sheet][1][1] += "!"
        return self.edited(sheet)

    def _carry_out(self, steps):
        runs = [run for step in steps for run in step.cells.split(",")]
        rows = sorted(row for run in runs for row, _ in area(run).positions())
        for row in rows:
            self.calculate(row)
        return [self.pad[row] for row in rows]


def _worked_out(formula):
    return formula.replace('(T("', '("').replace(',T("', ',"').replace('")&""', '"')


def _hiding_its_first_text(formula):
    start, quote, rest = formula.partition('("')
    return start + '(T("' + rest.replace('"', '")&""', 1) if quote else formula


STEADY = [function.example[1:] for function in FUNCTIONS.values() if function.name != "BATTLEMAP"]
STEADY += [
    f'{name}("{table}")' for name in ("CHECKTABLE", "ODDS") for table in (*OWN_TABLES, "Melee fumbles")
]
STEADY += [f'CHECKTABLE("{table}")' for table in ("Settings", "Presets", "Fumble rules", "Classes")]
STEADY += ['ROLLTABLE("Loot",5)', 'ROLLTABLE("Loot","1000 1")', 'EXPLAIN("Purse","x")', 'ROLLTABLE("Gemz",1)']
STEADY += [
    'RULE("Settings","Armor class")',
    'RULE("Weapons","Axe")',
    'FUMBLE("ammo","x")',
    'EXPLAIN("FUMBLE","melee",3)',
]
OF_RULES = [
    *(f'ROLLRULE("Nerve",{inputs},"x")' for inputs in (7, '"Kobold"', '"Wren"', '"Nobody"')),
    *(f'EXPLAIN("Search",,"{dice}")' for dice in ("1000 1", "999 3 3", "998", "5")),
    *(f'ROLLTABLE("Vault","{dice}")' for dice in ("1", "997 1 2 2", "998 1", "999 2 1 2", "1000 5 1")),
    *(f'CHECKTABLE("{table}")' for table in RULE_SHEETS),
    'EXPLAIN("Nerve","Kobold",T("x")&"")',
    'ROLLTABLE("Vault",T("1000 5 1")&"")',
    'ROLLTABLE("Vault",T("999 2 1 2")&"")',
    'ROLLTABLE("Relics+1",T("1")&"")',
    'ROLLTABLE("Omens",T("x")&"")',
    'ODDS("Nerve","Wren")',
    'ROLL("[[Spoils]]+1d6 fire","x")',
    'ROLLRULE("Nerf",7,"x")',
]


def _edit_at_random(tables, chance, often):
    """Changes a cell, deletes a row, or renames or removes a sheet. Gives the sheets that were typed on."""
    sheet = chance.choice([name for name in tables.rows if name in often or chance.random() < 0.1])
    rows, kind = tables.rows[sheet], chance.random()
    if kind < 0.15:
        del tables.rows[sheet]
        if kind < 0.1:
            free_names = [name for name in ("Gemz", f"Old {sheet}") if name not in tables.rows]
            tables.rows[chance.choice(free_names)] = rows
        return []
    if kind < 0.3:
        del rows[chance.randrange(len(rows)) :]
        rows.append([None])
    else:
        column = chance.randrange(len(rows[0]))
        cells = [row for row in rows if column < len(row)]
        values = [row[column] for row in cells] + [None, 7, "[[Gems]]", "[[Loot]]", "Nerf", "[[Nerve(3)]]"]
        for row in chance.sample(cells, chance.choice([1, len(cells) // 2 + 1])):
            row[column] = chance.choice(values)
    return [sheet]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "formulas, sheets, edits",
    [(STEADY, OWN_TABLES, 10), (OF_RULES, OWN_TABLES | RULE_SHEETS, 20)],
    ids=["tables", "rules"],
)
def test_after_any_edit_every_cell_shows_what_a_fresh_calculation_would(formulas, sheets, edits, seed):
    chance = random.Random(seed)
    pad = [_hiding_its_first_text(each) if chance.random() < 0.3 else each for each in formulas]
    excel = Excel(*pad, sheets=sheets)
    assert not any(unlabelled_rolls(each, is_rule=excel.session.campaign.is_rule) for each in formulas)
    often = ["Settings", "Presets", "Melee fumbles", *sheets]
    changes = 0
    for _ in range(edits):
        if chance.random() < 0.3:
            excel.reopen()
        excel.calculate(chance.randrange(len(formulas)))
        before = list(excel.shown)
        excel.edited(*_edit_at_random(excel.tables, chance, often))
        assert dict(zip(excel.pad, excel.shown, strict=True)) == dict(
            zip(excel.pad, excel.right_answers(), strict=True)
        )
        changes += excel.shown != before
    assert changes > 1


def test_a_cell_that_has_not_been_called_is_recalculated_only_for_its_own_tables():
    excel = Excel('FUMBLE("melee",6)', 'DRAW("Ammo fumbles",1,6)', 'ROLLTABLE("Purse","x")', 'ROLL("d6")')
    assert excel.reword("Weapons") == []
    assert excel.reword("Melee fumbles") == ['FUMBLE("melee",6)']
    assert excel.reword("Gems") == ['ROLLTABLE("Purse","x")']


def test_a_call_that_only_excel_can_work_out_is_recalculated_once_unless_that_would_roll_it_again():
    labelled, unlabelled = 'FUMBLE(T("melee")&"",6)', 'FUMBLE(T("melee")&"")'
    excel = Excel(labelled, unlabelled)
    assert excel.reword("Gems") == [labelled]
    assert excel.reword("Gems") == []
    assert excel.reword("Melee fumbles") == [labelled]


def test_a_stored_roll_follows_every_table_that_its_dice_may_have_led_to():
    assert Excel('ROLLTABLE("Loot")', 'ROLLTABLE("Ammo fumbles")').reword("Gems") == ['ROLLTABLE("Loot")']


def test_a_roll_follows_a_linked_table_only_once_its_dice_have_led_there():
    excel = Excel('ROLLTABLE("Loot",5)')
    assert excel.reword("Gems") == []
    excel.session.campaign.answer("ROLLTABLE", ["Loot", "1000 1"])
    assert excel.reword("Gems") == excel.pad


def test_a_roll_stops_following_a_table_that_is_no_longer_linked():
    excel = Excel('ROLLTABLE("Purse")')
    excel.calculate(0)
    assert excel.reword("Gems") == excel.pad
    excel.tables.add_sheet("Purse", ("d2", "Result"), (1, "Lint"), (2, "Moths"))
    assert excel.edited("Purse") == excel.pad
    assert excel.reword("Gems") == []


def test_a_new_seed_leaves_the_unlabelled_twin_of_a_labelled_roll():
    excel = Excel('ROLL("d6","x")', 'ROLL("d6")', 'EXPLAIN("Gems")', 'EXPLAIN("Gems","x")')
    for row in range(4):
        excel.calculate(row)
    excel.tables.setting("Seed", "another")
    assert excel.edited("Settings") == ['ROLL("d6","x")', 'EXPLAIN("Gems","x")']


def test_remembered_odds_still_say_what_they_read():
    campaign = Campaign()
    first, again = (campaign.answer("ODDS", ["FUMBLE", "melee"]) for _ in range(2))
    assert {"Settings", "Fumble rules", "Melee fumbles"} <= set(first.tables) == set(again.tables)


def test_past_the_limit_on_questions_no_edit_is_missed(monkeypatch):
    monkeypatch.setattr(dependencies, "MOST_QUESTIONS", 1)
    excel = Excel(
        'RULE("Weapons","Axe")', 'ROLLTABLE("Gems",1)', 'ROLLTABLE("Loot",1)', 'ROLLTABLE("Purse","1 1")'
    )
    for row in range(4):
        excel.calculate(row)
    assert excel.reword("Gems") == excel.pad[1:]
    assert excel.shown[3] == "One Opal!"


def test_an_entry_on_a_play_sheet_recalculates_only_the_calls_that_name_it():
    excel = Excel('RULE("Log","Rope")', 'FUMBLE(T("melee")&"",6)')
    excel.tables.add_sheet("Log", ("Item", "Cost"), ("Rope", "cheap"))
    excel.shown = excel.right_answers()
    excel.reopen()
    assert excel.reword("Log") == ['RULE("Log","Rope")']


def test_an_entry_on_a_play_sheet_leaves_the_rolls_on_a_table_with_a_like_name():
    excel = Excel('ROLLTABLE("Gems")')
    excel.tables.add_sheet("Encounter", ("Name", "Hit points"), ("Orc", "few"))
    excel.tables.add_sheet("Encounters", ("d2", "Result"), (1, "Orcs"), (2, "Wolves"))
    excel.pad = ['ROLLTABLE("Encounters")']
    excel.reopen()
    excel.calculate(0)
    assert excel.reword("Encounter") == []
    assert excel.reword("Encounters") == excel.pad


def test_outside_a_campaign_a_table_may_have_a_play_sheets_name():
    excel = Excel('ROLLTABLE("Travel","1 1")')
    excel.tables.rows.clear()
    excel.tables.add_sheet("Travel", ("d2", "Result"), (1, "[[Encounter]]"), (2, "Calm"))
    excel.tables.add_sheet("Encounter", ("d2", "Result"), (1, "Orcs"), (2, "Wolves"))
    excel.shown = ["Orcs"]
    excel.reopen()
    excel.reword("Encounter")
    assert excel.shown == ["Orcs!"]


def test_a_setting_that_only_excel_can_name_follows_the_preset():
    excel = Excel('RULE("Settings",T("Armor class")&"")')
    assert excel.reword("Presets") == excel.pad


def test_a_call_that_picks_a_notes_column_follows_its_links():
    excel = Excel('ROLLTABLE("Gems",1)')
    excel.tables.add_sheet(
        "Chest", ("d2", "Result", "Notes"), (1, "Oak", "[[Gems]]"), (2, "Iron", "[[Gems]]")
    )
    excel.pad = ['ROLLTABLE("Chest[Notes]",T("x")&"")']
    excel.reopen()
    assert excel.reword("Gems") == excel.pad


def test_a_call_follows_its_table_after_a_row_is_inserted_above_the_cell_that_names_it():
    excel = Excel('ROLLTABLE("Gems",1)')
    excel.tables.add_sheet("My choice", ("Gems",))
    excel.pad = ["ROLLTABLE('My choice'!A1,1)"]
    excel.reopen()
    excel.session.changed(["Weapons"])
    excel.session.formulas("Pad")
    excel.tables.rows["My choice"].insert(0, [None])
    excel.pad = ["ROLLTABLE('My choice'!A2,1)"]
    excel.session.changed(["My choice"])
    excel.tables.rows["Gems"][1][1] = "Ruby"
    assert [step.cells for step in excel.session.changed(["Gems"])] == ["A1"]


def test_a_stored_roll_follows_the_table_that_another_cell_names():
    excel = Excel('ROLLTABLE("Gems")')
    excel.tables.add_sheet("Choice", ("Purse", "Loot"))
    excel.pad = ["ROLLTABLE(Choice!A1)", 'ROLLTABLE(Choice!$B$1&"")']
    excel.shown = ["One Opal", "Coins"]
    excel.reopen()
    excel.tables.rows["Purse"][1][1] = "Lint"
    assert [step.cells for step in excel.session.changed(["Purse"])] == ["A1"]


def _with_rules(*formulas, called=False):
    excel = Excel(*formulas, sheets=OWN_TABLES | RULE_SHEETS)
    for row in range(len(formulas) if called else 0):
        excel.calculate(row)
    return excel


@pytest.mark.parametrize("formula", ['ROLLRULE("Search")', 'EXPLAIN("Search",0)', 'ROLLTABLE("Vault")'])
@pytest.mark.parametrize("sheet", ["Relics", "Weapons"])
def test_a_stored_roll_follows_what_any_row_of_a_rule_may_have_led_to(formula, sheet):
    assert _with_rules(formula).reword(sheet) == [formula]


def test_a_stored_roll_follows_the_tables_within_choices_and_calculations():
    formulas = ['ROLLTABLE("Vault")', 'ROLL("IF(d1000=1,[[Gems]],0)")']
    assert _with_rules(*formulas, 'ROLLRULE("Search")').reword("Gems") == formulas


@pytest.mark.parametrize("called", [True, False])
def test_an_unlabelled_roll_follows_its_own_rule_and_no_other(called):
    excel = _with_rules('ROLLRULE("Nerve",7)', 'EXPLAIN("Nerve",7)', 'ROLLTABLE("Gems")', called=called)
    rules = excel.tables.rows["My rules"]
    rules[-1][4] = "Cobwebs"
    rules.insert(1, ["Dash", None, None, None, "3d6"])
    assert excel.edited("My rules") == []
    excel.tables.rows["Our rules"] = excel.tables.rows.pop("My rules")
    assert excel.edited() == []
    rules[2][4] = "Holds"
    assert excel.edited("Our rules") == excel.pad[:2]


@pytest.mark.parametrize("called", [True, False])
def test_no_unlabelled_roll_is_lost_to_a_sheet_that_was_only_looked_through(called):
    rolls = ['ROLLRULE("Nerve","Kobold")', 'EXPLAIN("Nerve",7)', 'ROLLTABLE("Vault")', 'ROLLTABLE("Omens")']
    excel = _with_rules(*rolls, 'ROLL("1d6 fire")')
    for name in ("My rules", "Monsters"):
        excel.tables.rows[f"Our {name}"] = excel.tables.rows.pop(name)
    excel.reopen()
    for row in range(5 if called else 0):
        excel.calculate(row)
    assert excel.reword("Loot") == excel.reword("Purse") == excel.edited("Pad") == []
    excel.tables.setting("Campaign name", "Another")
    assert excel.edited("Settings") == []
    excel.tables.rows["Our Monsters"][1][-1] = 12
    assert excel.edited("Our Monsters") == rolls[:1]


@pytest.mark.parametrize("called", [True, False])
def test_a_call_follows_a_rule_that_is_written_later_and_then_removed(called):
    excel = _with_rules('EXPLAIN("Dash",4)', 'EXPLAIN("Dash",4,"x")', 'ROLLRULE("Dash",4)', called=called)
    excel.tables.rows["My rules"].append(["Dash", "pace", None, None, "pace*2"])
    excel.edited("My rules")
    assert [str(value)[-1] for value in excel.shown] == ["8"] * 3
    excel.tables.rows["My rules"].pop()
    excel.edited("My rules")
    assert all("There is no" in value for value in excel.shown)


def test_a_roll_that_a_cell_names_is_not_lost_to_a_setting():
    excel = _with_rules('ROLLTABLE("Omens")')
    excel.tables.add_sheet("Choice", ("Omens",))
    excel.pad = ["EXPLAIN(Choice!A1)"]
    excel.reopen()
    excel.session.campaign.answer("EXPLAIN", ["Omens"])
    excel.tables.setting("Campaign name", "Another")
    assert excel.session.changed(["Settings"]) == []


TABLE_NAMES = 'ROLLNAMES("tables")'


@pytest.mark.parametrize("has_been_called", [True, False])
def test_a_list_of_tables_follows_a_sheet_that_goes(has_been_called):
    excel = Excel(TABLE_NAMES, 'ROLLTABLE("Gems")')
    if has_been_called:
        excel.calculate(0)
    del excel.tables.rows["Purse"]
    assert excel.edited() == [TABLE_NAMES]
    assert excel.shown[0].startswith("Gems ¦ Loot ¦ Critical effects")


def test_a_list_of_tables_is_recalculated_only_when_a_name_comes_or_goes():
    excel = Excel(TABLE_NAMES)
    excel.calculate(0)
    assert excel.reword("Gems") == excel.reword("Melee fumbles") == excel.reword("Weapons") == []
    excel.tables.add_sheet("Omens", ("Ideas",))
    assert excel.edited("Omens") == []
    excel.tables.add_sheet("Omens", ("d2", "Result"), (1, "Crows"), (2, "A comet"))
    assert excel.edited("Omens") == [TABLE_NAMES]
    assert excel.shown[0].startswith("Gems ¦ Loot ¦ Omens ¦ Purse")


def test_an_entry_on_a_play_sheet_does_not_look_for_tables(monkeypatch):
    excel = Excel(TABLE_NAMES)
    excel.tables.add_sheet("Log", ("Item", "Cost"), ("Rope", "cheap"))
    excel.reopen()
    excel.calculate(0)
    monkeypatch.delattr(dependencies, "rollable_names")
    assert excel.reword("Log") == []


def test_opening_brings_the_dropdowns_up_to_date_with_an_import():
    excel = Excel(TABLE_NAMES)
    excel.tables.add_sheet("Lists", ("Gems",))
    excel.formulas = lambda sheet: {(0, 0): f"={TABLE_NAMES}"} if sheet == "Lists" else {}
    assert Session(excel).opened() == [Step("recalculate", "Lists", "A1")]


def test_a_line_of_the_log_follows_an_edit_though_it_was_never_called():
    lines = ('LOGLINE(T("Gems")&"",,,,,"1",,"line 1")', 'LOGLINE(T("Nerve")&"",,7,,,"1 1",,"line 2")')
    excel = Excel(*lines, sheets=OWN_TABLES | RULE_SHEETS)
    excel.reword("Gems")
    excel.tables.rows["My rules"][1][4] = "Holds"
    excel.edited("My rules")
    assert excel.shown == ["Opal!", "Holds"]
