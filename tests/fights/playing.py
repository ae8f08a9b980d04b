"""A small campaign to fight in, and FIGHT's answer with names on its cells."""

from types import SimpleNamespace

from hrxl.campaign import Campaign
from hrxl.live.starting_monsters import starting_monsters
from hrxl.rules.fights.fight_table import LINE_COLUMNS, ROSTER_COLUMNS, STATE_OF_PLAY
from hrxl.rules.fights.line_reading import TypedLine
from hrxl.rules.fights.roster import RosterRow
from tests.campaigns import Sheets

PARTY_HEADINGS = ("Name", "AC", "Max HP", "CON", "Attack", "Damage")
PARTY = [
    ("Borin the Bold", 17, 28, 15, 5, "1d8+3"),
    ("Mira", 12, 11, 12, 2, "dagger 1d4 or bow 1d6+2 (ammo)"),
]
MONSTER_HEADINGS = ("Name", "AC", "HP", "Attack", "Damage", "Traits", "XP")
MONSTERS = [
    ("Goblin", 13, 7, 4, "1d6+2", None, 50),
    ("Wolf", 13, 11, 4, "2d4+2", "natural, keen nose", 50),
    ("Ogre", 11, 59, 6, "2d8+4", None, 450),
    ("Owlbear", 13, "7d10+21", "7, 5", "2 claws 1d8, bite 1d10", "natural", 700),
    ("Captain", 15, 65, 5, "3 swords 1d6", None, 450),
]


def campaign(preset="5e", party=PARTY, monsters=MONSTERS, **settings):
    sheets = Sheets(Preset=preset, **settings)
    for table, headings, rows in (("Party", PARTY_HEADINGS, party), ("Monsters", MONSTER_HEADINGS, monsters)):
        for row in rows:
            sheets.add_row(table, dict(zip(headings, row, strict=False)))
    return sheets


def with_starting_monsters(game, party=PARTY):
    sheets = campaign(game, party, monsters=[])
    sheets.rows["Monsters"][0].append("Morale")
    for monster in starting_monsters(Campaign(sheets).rulebook):
        sheets.add_row("Monsters", monster)
    return sheets


def line(who="", target="", **cells):
    return TypedLine(who=who, target=target, **cells)


def play(sheets, foes, *lines, party=(), number=1, initiative_roll=1):
    """`foes` is one entry, or the rows of the roster. A row is a RosterRow, or its entry alone."""
    rows = [foes] if isinstance(foes, str) else foes
    rows = [RosterRow(row) if isinstance(row, str) else row for row in rows]
    party = [list(row[1:]) for row in [*party, *[RosterRow()] * 8][:8]]
    foes = [list(row) for row in [*rows, *[RosterRow()] * 20][:20]]
    top, *rest = Campaign(sheets).call(
        "FIGHT", party, foes, [list(each) for each in (*lines, line(), line())], number, initiative_roll
    )
    cells = [SimpleNamespace(**dict(zip((*ROSTER_COLUMNS, *LINE_COLUMNS), row, strict=True))) for row in rest]
    assert "fault of its own" not in str([top, rest])
    return SimpleNamespace(
        **dict(zip(STATE_OF_PLAY, top, strict=False)),
        roster={row.name: row for row in cells if row.name},
        foes=[row.name for row in cells[8:] if row.name],
        rows=cells,
        outcomes=[row.outcome for row in cells[: len(lines)]],
        dice=[row.dice for row in cells[: len(lines)]],
    )
