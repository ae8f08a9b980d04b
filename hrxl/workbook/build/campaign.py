"""Which sheets a campaign has, and in what order."""

from collections.abc import Container, Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.workbook.properties import CalcProperties
from openpyxl.worksheet.formula import ArrayFormula

from hrxl.formula.calls import respell
from hrxl.formula.host import Host
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.live.game_choice import choose_game
from hrxl.live.left_out import sheets_to_leave_out
from hrxl.live.starting_monsters import spare_heading, starting_monsters
from hrxl.tables import catalog, version
from hrxl.tables.catalog import TableSpec
from hrxl.tables.cells import Cell
from hrxl.tables.games import bundled_games, game_called, new_seed
from hrxl.tables.grid import Grid, GridBook
from hrxl.tables.play_sheets import BLANK_TABLE, FIGHT_FORECAST, PAST_FIGHTS
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import FORMAT_SETTING, LEFT_OUT_SETTING
from hrxl.workbook.build import style
from hrxl.workbook.build.battle import add_battle
from hrxl.workbook.build.battle_map import add_battle_map
from hrxl.workbook.build.cards import LEDGER, add_balances
from hrxl.workbook.build.castings import add_castings
from hrxl.workbook.build.compare import add_compare
from hrxl.workbook.build.encounter import add_encounter
from hrxl.workbook.build.fight_records import add_fight_forecast, add_past_fights
from hrxl.workbook.build.functions import add_functions
from hrxl.workbook.build.house_rules import show_what_is_in_force
from hrxl.workbook.build.lists import CLASSES, add_lists
from hrxl.workbook.build.log import DICE, RULES, add_log
from hrxl.workbook.build.play import add_play
from hrxl.workbook.build.sample import play_sample, sample_rows
from hrxl.workbook.build.settings import add_settings
from hrxl.workbook.build.start import add_start
from hrxl.workbook.build.table_sheet import add_blank_table, add_bundled_table, add_own_table, is_current
from hrxl.workbook.edit.package import Package
from hrxl.workbook.edit.steps import carry_out
from hrxl.workbook.read.cached_book import CachedBook
from hrxl.workbook.read.openpyxl_book import OpenpyxlBook

# The sheets that come before the tables, and what Start says of each.
_GUIDE = {
    "Play": "Your screen: a strip for each roll of the game, for any table, and for your own rules.",
    "Encounter": "A fight: turn order, hit points, conditions, who is dying.",
    "Log": "Every roll of the night, a line each.",
    "Party": "The characters. The other sheets and your rules read it.",
    "Monsters": "Foes' figures, for Encounter and for your own rules.",
    "My rules": "Rules of your own, in cells. Roll them from Play and Log.",
    "House rules": "Your rules in words, for the players' handout, and any of the game's to switch on.",
    "Game rules": "The game's own rules, in cells that you can edit.",
    PAST_FIGHTS: "Each fight that you have ended, as it was played.",
    FIGHT_FORECAST: "How a fight is likely to go, from House Rules > Forecast.",
    "Castings": "Spells cast today, and what each caster has left.",
    "Card ledger": "Save Your Ass cards, earned and spent.",
    "Battle": "Mass combat round by round, with casualties.",
    "Battle map": "Mass combat as a Wargame, on a map.",
    "Compare": "What would this house rule do to my game? Exact odds.",
    "Settings": "The campaign's name, and a dropdown for each rule that has variants.",
    "Functions": "Every function with a live example, for formulas of your own.",
    BLANK_TABLE: "Copy it to make a table of your own.",
}
_PLAY_SHEETS = {
    "Encounter": add_encounter,
    PAST_FIGHTS: add_past_fights,
    FIGHT_FORECAST: add_fight_forecast,
    "Play": add_play,
    "Log": add_log,
    "Castings": add_castings,
    "Battle": add_battle,
    "Battle map": add_battle_map,
    "Compare": add_compare,
    "Functions": add_functions,
}
_EXCEL_365 = 191029  # given an older calculation engine, Excel would recalculate before any add-in runs


def build_campaign(
    host: str = "libreoffice",
    rules: str | None = None,
    name: str = "My campaign",
    seed: str | None = None,
    sample: bool = False,
    spelling: Host | None = None,
    whole: bool = True,
) -> Package:
    """A campaign with plain formulas and no stored values. Without a `seed` it gets a random one.

    A `whole` one has every game's sheets, and hides those that it does not use; any other leaves some out.
    With a `spelling`, the cells' calls are written as that host stores them.
    """
    preset = game_called(rules or catalog.DEFAULT_PRESET, bundled_games()).preset
    specs = [spec for spec in catalog.bundled().values() if is_current(spec) and spec.kind != "settings"]
    workbook = _empty_workbook()
    seed = new_seed() if seed is None else seed
    game = Rulebook(GridBook(), {"Preset": preset})
    left_out = [] if whole else sheets_to_leave_out(game)
    own = {
        "Campaign name": name,
        "Seed": seed,
        "Preset": preset,
        LEFT_OUT_SETTING: ", ".join(left_out) or None,
    }
    add_settings(workbook, own | {FORMAT_SETTING: version.FORMAT_VERSION})
    entries = {catalog.MONSTERS: starting_monsters(game)} | (sample_rows(game) if sample else {})
    for spec in specs:
        if spec.name not in left_out:
            _add_table(workbook, spec, entries.get(spec.name, ()))
    add_blank_table(workbook)
    add_lists(workbook, RULES, [spec.name for spec in specs if spec.kind == "roll"], DICE)
    for sheet, add in _PLAY_SHEETS.items():
        if sheet not in left_out:
            add(workbook)
    if sample:
        play_sample(workbook, game)
    others = {spec.name: spec.description for spec in specs if spec.name not in _GUIDE}
    add_start(workbook, str(host), _GUIDE | others)
    _bring_forward(workbook, [name for name in ("Start", *_GUIDE) if name not in left_out])
    if host == Host.LIBREOFFICE:
        _print_headings_once(workbook)
    if spelling:
        _respell(workbook, spelling)
    package = Package.from_openpyxl(workbook)
    carry_out(package, choose_game(CachedBook(OpenpyxlBook(workbook))))
    return package


def _add_table(workbook: Workbook, spec: TableSpec, entries: Sequence[Mapping[str, Cell]]) -> None:
    headings, *rows = spec.grid().rows
    if spec.name == catalog.MONSTERS:
        headings = [*headings, spare_heading(entries)]
    rows += [[entry.get(str(heading)) for heading in headings] for entry in entries]
    suggestions = {"Class": CLASSES} if spec.name == PARTY else {}
    has_sample_rules = spec.name == catalog.MY_RULES and bool(entries)  # which the demo's handout shows off
    page = add_bundled_table(workbook, spec, [headings, *rows], suggestions, is_shown=has_sample_rules)
    if spec.name == LEDGER:
        add_balances(page)
    elif spec.name == catalog.HOUSE_RULES:
        show_what_is_in_force(page, spec)


def table_sheets(grids: Iterable[Grid], shown: Container[str] = ()) -> Package:
    """A sheet for each of a GM's own tables, hidden from players unless it is among those `shown`.

    Their names must be legal and distinct sheet names.
    """
    workbook = _empty_workbook()
    for grid in grids:
        add_own_table(workbook, grid, grid.name in shown)
    return Package.from_openpyxl(workbook)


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


def _print_headings_once(workbook: Workbook) -> None:
    """Repeats no row on a sheet's later pages.

    For each sheet that does, Calc paginates a million rows of every sheet, which trebles the time to open.
    """
    for sheet in workbook:
        sheet._print_rows = None  # openpyxl's own setter ignores None


def _respell(workbook: Workbook, host: Host) -> None:
    for cell in (cell for sheet in workbook for cell in sheet._cells.values() if cell.data_type == "f"):
        if isinstance(cell.value, ArrayFormula):
            cell.value.text = respell(cell.value.text, host)
        else:
            cell.value = respell(cell.value, host)


def _bring_forward(workbook: Workbook, names: list[str]) -> None:
    for place, name in enumerate(names):
        workbook.move_sheet(name, place - workbook.sheetnames.index(name))
    workbook.active = 0
