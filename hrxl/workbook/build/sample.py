"""The demo's evening: a party two rounds into a fight, with spells and a siege if the game has them."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl import Workbook

from hrxl.functions.in_use import is_used
from hrxl.functions.name_functions import rollable_names
from hrxl.live.encounter_sheet import PARTY_PLACES
from hrxl.live.starting_monsters import starting_monsters
from hrxl.registry import FUNCTIONS
from hrxl.rules.characters.classes import editions_own_classes
from hrxl.rules.mass_combat.battle_states import STRATEGIC
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.tables.catalog import spec_for
from hrxl.tables.cells import Cell
from hrxl.tables.rulebook import Rulebook
from hrxl.workbook.build import battle, battle_map, encounter
from hrxl.workbook.build.castings import CASTINGS
from hrxl.workbook.build.log import LINES
from hrxl.workbook.build.play import fill_in_strip

_TONIGHT = datetime.date(2026, 3, 14)

_PARTY_HEADINGS = ("Name", "Player", "Class", "Level", "STR", "DEX", "CON", "INT", "WIS", "CHA", "AC",
                   "Max HP", "Initiative", "Weapon speed", "Attack", "Damage", "XP")  # fmt: skip
_PARTY = (
    ("Borin the Bold", "Player 1", "Fighter", 3, 17, 10, 15, 9, 11, 8, 17, 28, 0, 7, 5, "1d8+3", 900),
    ("Mira the Grey", "Player 2", "Wizard", 3, 8, 14, 12, 13, 12, 11, 12, 11, 2, 2, 2, "1d4+2", 900),
    ("Sister Ember", "Player 3", "Cleric", 3, 13, 9, 13, 10, 16, 14, 16, 21, -1, 6, 3, "1d6+1", 900),
    (
        "Pip Quickfoot",
        "Player 4",
        "Rogue",
        3,
        10,
        18,
        10,
        13,
        9,
        14,
        15,
        13,
        4,
        3,
        6,
        "dagger 1d4+4 or bow 1d6+4 (ammo)",
        900,
    ),
    ("Zephyr", "Player 5", "Sorcerer", 3, 9, 13, 12, 11, 10, 16, 11, 10, 1, 4, 3, "1d8+1", 900),
)
BORIN, MIRA, EMBER, PIP, ZEPHYR = (row[0] for row in _PARTY)

_MONSTER_HEADINGS = ("Name", "AC", "HP", "Initiative", "Attack", "Damage", "Traits", "XP")
_MONSTERS = (
    ("Goblin", 13, 7, 1, 2, "1d6", None, 50),
    ("Wolf", 14, 13, 2, 3, "1d6+1", "natural", 100),
    ("Ogre", 16, 29, -1, 8, "2d6+3", None, 450),
)
_RULE_HEADINGS = ("Rule", "Inputs", "Let", "When", "Result", "For players")
_RULES = (
    ("Rout", "HP, fallen=0", "fear = 2d6 + fallen", "fear <= 6 + HP/5", "Fights on",
     "Foes may break as their friends fall. The bigger they are, the longer they stay."),
    (None, None, None, "fear < 12", "Runs for it", None),
    (None, None, None, None, "Begs for mercy", None),
    ("Balance", "DEX, dc=10", "total = d20 + (DEX-10)/2", "total >= dc", "Crosses safely",
     "To cross a beam or a ledge, roll d20 and your DEX bonus. Miss by 5 or more and you fall."),
    (None, None, None, "total > dc - 5", "Slips, and hangs on", None),
    (None, None, None, None, "Falls, for 1d6 damage", None),
    ("Foraging", "WIS, hours=4", None, None, "(hours)d6cs>=(IF(WIS>=13, 5, 6))",
     "Roll a d6 for each hour. Every 6 is a meal, and so is a 5 if your WIS is 13 or more."),
)  # fmt: skip

_CARDS: list[dict[str, Cell]] = [
    {"Date": _TONIGHT, "Player": "Player 2", "Earned": 2, "Notes": "Brought the pizza"},
    {"Date": _TONIGHT, "Player": "Player 4", "Earned": 1, "Notes": "Best line of the night"},
    {"Date": _TONIGHT, "Player": "Player 2", "Spent on": "bonus", "Count": 1},
]
# For an edition that lists its classes, and has these under another name or not at all.
_NEAREST_CLASS = {"Wizard": "Magic-user", "Rogue": "Thief", "Sorcerer": "Elf"}
_AC_AND_THAC0_FROM = 19  # where low is better, each is this less the usual figure

_FOES: list[dict[str, Cell]] = [
    {"foes": "3 Goblin"},
    {},
    {},
    {"foes": "Wolf", "conditions": "prone"},
    {"foes": "Ogre"},
]
_ATTACKS: list[dict[str, Cell]] = [
    {"who": PIP, "target": "Goblin 1", "to_hit": "17", "damage": "12"},
    {"who": "Wolf", "target": PIP},
    {"who": "Goblin 2", "target": MIRA},
    {"who": ZEPHYR, "target": "Wolf", "damage": "3"},
    {"who": BORIN, "target": "Ogre", "to_hit": "19", "damage": "11"},
    {"who": EMBER, "to_hit": "12", "damage": "5"},
    {"who": "Ogre", "target": ZEPHYR, "to_hit": "21", "damage": "12"},
    {"who": MIRA, "target": "Ogre, Wolf (half)", "damage": "2d4"},
    {"who": PIP, "target": "Ogre", "traits": "ammo adv"},
    {"who": "Goblin 3", "target": BORIN},
    {"who": "Ogre", "target": BORIN, "to_hit": "18", "damage": "10"},
    {"who": EMBER, "target": BORIN, "damage": "-6"},
]
_CASTINGS: list[dict[str, Cell]] = [
    {"day": 1, "caster": MIRA, "spell": "Web", "level": 2},
    {"caster": MIRA, "spell": "Invisibility", "level": 2},
    {"caster": EMBER, "spell": "Bless", "level": 1},
    {"day": 2, "caster": ZEPHYR, "spell": "Magic Missile", "level": 1},
    {"caster": MIRA, "spell": "Scorching Ray", "level": 2, "metamagic": "enlarge 42%"},
    {"caster": EMBER, "spell": "Cure Light Wounds", "level": 1},
]
_LOG = [
    {"date": _TONIGHT, "who": "GM", "what": "Surprise"},
    {"round": 1, "who": BORIN, "what": "Attack", "number": 11, "damage": "1d8+3", "real_dice": "13 8"},
    {"round": 1, "who": "Goblin 3", "what": "Fumble", "traits": "melee"},
    {"round": 2, "who": PIP, "what": "Critical hit", "damage": "1d6", "real_dice": "20 7 4"},
    {"round": 2, "who": MIRA, "what": "Wild surges"},
    {"round": 2, "who": EMBER, "what": "1d8+3"},
    {"round": 2, "who": "Goblin 2", "what": "Rout", "number": "fallen=1"},
    {"round": 2, "who": PIP, "what": "Balance", "number": "15"},
]
_SIDES: list[dict[str, Cell]] = [
    {"troops": 1200, "unit1": "Knights, mounted", "unit2": "Siege", "unit3": "Soldiers", "unit4": "Archers"},
    {"troops": 700, "unit1": "Wall", "unit2": "Rabble", "unit3": "Archers"},
]
_MAP = {"B2": "a:Km", "B4": "a:Su", "A4": "a:Au", "B6": "a:Ru", "F3": "d:Pu", "G3": "d:Au", "F5": "d:Su"}
_MAP |= {f"E{row}": "D" for row in range(2, 7)}


def sample_rows(game: Rulebook) -> dict[str, list[dict[str, Cell]]]:
    """Rows for the tables that start empty."""
    party = [dict[str, Cell](zip(_PARTY_HEADINGS, row, strict=True)) for row in _PARTY]
    for member in party:
        member["Class"] = _class_in(game, str(member["Class"]))
        if not is_used(game, "column", "Weapon speed", None):
            del member["Weapon speed"]
    monsters = [dict[str, Cell](zip(_MONSTER_HEADINGS, row, strict=True)) for row in _MONSTERS]
    return {
        "Party": _counted_for(game, party),
        "Monsters": starting_monsters(game) or _counted_for(game, monsters),
        "My rules": [dict(zip(_RULE_HEADINGS, row, strict=True)) for row in _RULES],
        "Card ledger": _CARDS if game.includes("Cards") else [],
    }


def _class_in(game: Rulebook, name: str) -> str:
    listed = editions_own_classes(game)
    return _NEAREST_CLASS[name] if listed and name not in listed else name


def _counted_for(game: Rulebook, entries: Sequence[Mapping[str, Any]]) -> list[dict[str, Cell]]:
    """The entries, with armor classes and attack bonuses as the game counts them."""
    turned = ("ac", "attack") if game.setting("Armor class") == "low is better" else ()
    return [
        {name: _AC_AND_THAC0_FROM - cell if name.lower() in turned else cell for name, cell in entry.items()}
        for entry in entries
    ]


def play_sample(workbook: Workbook, game: Rulebook) -> None:
    """Types the evening into the sheets that the game uses."""
    tables = rollable_names(game).tables
    fill_in_strip(
        workbook["Play"], "Any table", *(["Wild surges"] if "Wild surges" in tables else tables[:1])
    )
    fill_in_strip(workbook["Play"], "Your rule", "Balance", "Pip dc=15")
    encounter.ROSTER.fill_in(workbook["Encounter"], _FOES, first_line=PARTY_PLACES + 1)
    encounter.LINES.fill_in(workbook["Encounter"], _ATTACKS)
    for row in range(len(_ATTACKS)):  # LibreOffice fits a row to its text only after an edit
        workbook["Encounter"].row_dimensions[encounter.LINES.heading_row + 1 + row].height = 24  # points
    if is_used(game, "sheet", "Castings", None):
        unused = () if is_used(game, "column", "Metamagic", None) else ("metamagic",)
        castings = [{name: cell for name, cell in each.items() if name not in unused} for each in _CASTINGS]
        CASTINGS.fill_in(workbook["Castings"], castings)
    log = [line for line in _LOG if _can_be_rolled(game, str(line["what"]))]
    if game.variant("Crit rules")["Follow-up"] != "explode":  # as the crit's real dice suppose
        log = [line | {"real_dice": None} if line["what"] == "Critical hit" else line for line in log]
    LINES.fill_in(workbook["Log"], log)
    for number, line in enumerate(log, LINES.heading_row + 1):
        if line["what"] == "Fumble":
            workbook["Log"].row_dimensions[number].height = 50  # points
    if game.includes("Mass combat"):
        _lay_siege(workbook)


def _can_be_rolled(game: Rulebook, what: str) -> bool:
    """Whether a line of the Log is one of this game's. Dice and the sample's own rules are any game's."""
    modules = {each.title: each.module for each in declared_inputs(FUNCTIONS)}
    table = spec_for(what)
    return is_used(game, "strip", what, modules.get(what) or (table.module if table else None))


def _lay_siege(workbook: Workbook) -> None:
    battle.SIDES.fill_in(workbook["Battle"], _SIDES)
    workbook["Battle"][battle.KIND] = STRATEGIC
    workbook["Battle"][battle.ROUNDS_FOUGHT] = 6
    workbook["Battle"][battle.BATTLE_NUMBER] = 2
    for cell, piece in _MAP.items():
        workbook["Battle map"][f"{cell[0]}{int(cell[1:]) + battle_map.TOP - 1}"] = piece
    workbook["Battle map"][battle_map.ROUNDS_FOUGHT] = 3
