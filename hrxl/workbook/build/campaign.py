"""Which sheets a campaign has, and in what order."""

import secrets
from collections.abc import Iterable

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.workbook.properties import CalcProperties

from hrxl.names import choose
from hrxl.tables import catalog, version
from hrxl.tables.catalog import TableSpec
from hrxl.tables.grid import Grid, GridBook
from hrxl.tables.play_sheets import BLANK_TABLE, PLAY_SHEETS
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import FORMAT_SETTING
from hrxl.workbook.build import style
from hrxl.workbook.build.battle import add_battle
from hrxl.workbook.build.battle_map import add_battle_map
from hrxl.workbook.build.cards import LEDGER, add_balances
from hrxl.workbook.build.castings import add_castings
from hrxl.workbook.build.compare import add_compare
from hrxl.workbook.build.encounter import add_encounter
from hrxl.workbook.build.functions import add_functions
from hrxl.workbook.build.lists import add_lists
from hrxl.workbook.build.log import DICE, RULES, add_log
from hrxl.workbook.build.play import add_play
from hrxl.workbook.build.sample import SAMPLE_ROWS, play_sample
from hrxl.workbook.build.settings import add_settings
from hrxl.workbook.build.start import add_start
from hrxl.workbook.build.table_sheet import add_blank_table, add_bundled_table, add_own_table, is_current
from hrxl.workbook.edit.package import Package

# The sheets that come before the tables, and what Start says of each.
_GUIDE = {
    "Play": "Your screen: attack, crit, fumble, initiative, any table, your rules.",
    "Encounter": "A fight: turn order, hit points, conditions, who is dying.",
    "Log": "Every roll of the night, a line each.",
    "Party": "The characters. Fill it in first: Encounter and Castings read it.",
    "Monsters": "Foes' figures, which your own rules can read by name.",
    "My rules": "Rules of your own, in cells. Roll them from Play and Log.",
    "Castings": "Spell points spent and left today.",
    "Card ledger": "Save Your Ass cards, earned and spent.",
    "Battle": "Mass combat round by round, with casualties.",
    "Battle map": "Mass combat as a Wargame, on a map.",
    "Compare": "What would this house rule do to my game? Exact odds.",
    "Settings": "Pick a preset, then change any one rule from its dropdown.",
    "House rules": "Your rules in words, for the players' handout.",
    "Functions": "Every function with a live example, for formulas of your own.",
    BLANK_TABLE: "Copy it to make a table of your own.",
}
_EXCEL_365 = 191029  # given an older calculation engine, Excel would recalculate before any add-in runs


def build_campaign(
    host: str = "libreoffice",
    rules: str | None = None,
    name: str = "My campaign",
    seed: str | None = None,
    sample: bool = False,
) -> Package:
    """A campaign with plain formulas and no stored values. Without a `seed` it gets a random one.

    It shows the sheets of its preset's modules, and holds the others hidden.
    """
    preset = choose(rules or catalog.DEFAULT_PRESET, catalog.bundled()[catalog.PRESETS].row_names(), "preset")
    game = Rulebook(GridBook(), {"Preset": preset})
    specs = [spec for spec in catalog.bundled().values() if is_current(spec) and spec.kind != "settings"]
    specs.sort(key=lambda spec: not game.includes(spec.module))
    workbook = _empty_workbook()
    seed = f"dice-{secrets.token_hex(5)}" if seed is None else seed
    add_settings(
        workbook,
        game,
        {"Campaign name": name, "Seed": seed, FORMAT_SETTING: version.FORMAT_VERSION, "Preset": preset},
    )
    sample_rows = SAMPLE_ROWS if sample else {}
    for spec in specs:
        headings, *rows = spec.grid().rows
        entries = sample_rows.get(spec.name, ())
        rows += [[entry.get(str(heading)) for heading in headings] for entry in entries]
        page = add_bundled_table(workbook, spec, [headings, *rows])
        if spec.name == LEDGER:
            add_balances(page)
    add_blank_table(workbook)
    roll_tables = [spec.name for spec in specs if spec.kind == "roll" and game.includes(spec.module)]
    add_lists(workbook, RULES, roll_tables, DICE)
    add_encounter(workbook)
    add_play(workbook, game)
    for add in (add_log, add_castings, add_battle, add_battle_map, add_compare, add_functions):
        add(workbook)
    if sample:
        play_sample(workbook)
    _hide_other_modules(workbook, game)
    add_start(workbook, str(host), _GUIDE, _by_topic(spec for spec in specs if spec.name not in _GUIDE))
    _bring_forward(workbook, ["Start", *_GUIDE])
    return Package.from_openpyxl(workbook)


def table_sheets(grids: Iterable[Grid]) -> Package:
    """A sheet for each of a GM's own tables. Their names must be legal and distinct sheet names."""
    workbook = _empty_workbook()
    for grid in grids:
        add_own_table(workbook, grid)
    return Package.from_openpyxl(workbook)


def _hide_other_modules(workbook: Workbook, game: Rulebook) -> None:
    for sheet in workbook:
        about = PLAY_SHEETS.get(sheet.title) or catalog.bundled()[sheet.title]
        if not game.includes(about.module):
            sheet.sheet_state = "hidden"


def _by_topic(specs: Iterable[TableSpec]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {topic: [] for topic in catalog.TOPICS}
    for spec in specs:
        names[spec.topic].append(spec.name)
    return {topic: each for topic, each in names.items() if each}


def _empty_workbook() -> Workbook:
    workbook = Workbook()
    workbook.remove(workbook.active)
    # Column widths are counted in digits of the first font, which openpyxl has no setting for.
    # At this size a digit is 7 pixels in both Excel, which rounds it, and LibreOffice, which does not.
    font = Font(style.FONT, 9.5)
    workbook._fonts = IndexedList([font])
    workbook._named_styles["Normal"].font = font
    workbook.calculation = CalcProperties(calcId=_EXCEL_365, fullCalcOnLoad=None)
    workbook.properties.creator = "hrxl"
    workbook.views[0].tabRatio = 850
    return workbook


def _bring_forward(workbook: Workbook, names: list[str]) -> None:
    for place, name in enumerate(names):
        workbook.move_sheet(name, place - workbook.sheetnames.index(name))
    workbook.active = 0
