"""What a campaign shows: the sheets, settings, strips and house rules of its own game.

The rest is only hidden, so that changing the game can lose nothing.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from hrxl.errors import Refusal
from hrxl.functions.in_use import is_table_used, is_used, used_only_if
from hrxl.functions.my_rules.finding import bundled_game_rules, is_in_the_game
from hrxl.functions.my_rules.reading import rules_on
from hrxl.live.filled_sheets import has_a_forecast, has_past_fights
from hrxl.live.steps import Step
from hrxl.names import matching
from hrxl.registry import FUNCTIONS
from hrxl.rules.house_rules import comes_with_game, in_force
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.tables import catalog
from hrxl.tables.addresses import column_runs
from hrxl.tables.catalog import GAME_RULES, HOUSE_RULES, PRESETS, SETTINGS, WORKINGS, TableSpec
from hrxl.tables.cells import is_blank, text_of
from hrxl.tables.grid import Grid, column_letters
from hrxl.tables.play_sheets import FIGHT_FORECAST, PAST_FIGHTS, PLAY_SHEETS, ROLL_NUMBER_CAPTION
from hrxl.tables.results import links_in
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import IN_FORCE, VALUE, says_from_preset
from hrxl.tables.store import LEFT_OUT_SETTING, bundled_lookup
from hrxl.tables.table import Row, Table

#: Whether each row of a sheet is to be in sight, by its number from 0. Any other is left as it is.
RowsShown = dict[int, bool]

_OPTIONAL_COLUMNS = {"Party": "Weapon speed", "Castings": "Metamagic"}
_HEADING_ROWS_SEARCHED = 5

used_only_if("sheet", PAST_FIGHTS, lambda rules: has_past_fights(rules.book))
used_only_if("sheet", FIGHT_FORECAST, lambda rules: has_a_forecast(rules.book))


def sheets_used(rules: Rulebook) -> dict[str, bool]:
    """Says of each of hrxl's sheets whether the game uses it."""
    used = {name: is_used(rules, "sheet", name, sheet.module) for name, sheet in PLAY_SHEETS.items()}
    del used["Lists"]  # which is always hidden
    linked = _linked_by_house_rules(rules)
    return used | {name: _shows_table(rules, spec, linked) for name, spec in catalog.bundled().items()}


def shows_table(rules: Rulebook, spec: TableSpec) -> bool:
    """Whether the game uses it and does not tuck it away."""
    return _shows_table(rules, spec, _linked_by_house_rules(rules) if spec.tucked_away else ())


def _shows_table(rules: Rulebook, spec: TableSpec, linked: Collection[str]) -> bool:
    """The same, given the tables that the house rules link to, which stay in sight."""
    if not is_table_used(rules, spec):
        return False
    return (
        not spec.tucked_away
        or is_used(rules, "sheet", WORKINGS, WORKINGS)
        or bool(matching(spec.name, linked))
    )


def _linked_by_house_rules(rules: Rulebook) -> list[str]:
    with suppress(Refusal):
        return [link.table for row in in_force(rules) for link in links_in(row.text("Rule"))]
    return []


def steps_within_sheets(rules: Rulebook, sheets_in_sight: Collection[str]) -> Iterator[Step]:
    """The steps that show the game's rows and columns, and hide the others. A lost sheet is passed over."""
    names = rules.book.sheet_names()
    if "Start" in names:
        yield from _row_steps("Start", _rows_of_start(rules.book.grid("Start"), sheets_in_sight))
    if "Play" in names:
        yield from _row_steps("Play", _rows_of_play(rules, rules.book.grid("Play")))
    tables = {
        SETTINGS: _rows_of_settings,
        HOUSE_RULES: _rows_of_house_rules,
        GAME_RULES: _rows_of_game_rules,
        **dict.fromkeys(catalog.TABLES_BY_EDITION, _rows_of_the_edition),
    }
    for name, rows_shown in tables.items():
        with suppress(Refusal):  # its check cell says what is wrong
            if not rules.is_stand_in(table := rules.table(name)):
                yield from _row_steps(table.name, rows_shown(rules, table))
    for sheet, heading in _OPTIONAL_COLUMNS.items():
        if sheet in names:
            yield from _column_steps(rules, rules.book.grid(sheet), heading)


def _row_steps(sheet: str, rows: Mapping[int, bool]) -> Iterator[Step]:
    """A step for each run of rows."""
    for is_shown in (True, False):
        for run in column_runs({(number, 0) for number in rows if rows[number] == is_shown}):
            yield Step("show" if is_shown else "hide", sheet, f"{run.top + 1}:{run.bottom + 1}")


def _column_steps(rules: Rulebook, grid: Grid, heading: str) -> Iterator[Step]:
    """A column that the GM has typed in stays in sight."""
    for number, cells in enumerate(grid.rows[:_HEADING_ROWS_SEARCHED]):
        if heading in cells:
            at = cells.index(heading)
            is_empty = all(is_blank(grid.cell(row, at)) for row in range(number + 1, len(grid.rows)))
            is_shown = not is_empty or is_used(rules, "column", heading, None)
            yield Step(
                "show" if is_shown else "hide", grid.name, f"{column_letters(at)}:{column_letters(at)}"
            )


def _first_cells(grid: Grid) -> Iterator[tuple[int, str]]:
    return ((number, text_of(grid.cell(number, 0)).strip()) for number in range(len(grid.rows)))


def _rows_of_start(grid: Grid, sheets_in_sight: Collection[str]) -> RowsShown:
    """Each row that links to a sheet."""
    linked = {*PLAY_SHEETS, *catalog.bundled()}
    return {number: name in sheets_in_sight for number, name in _first_cells(grid) if name in linked}


def _rows_of_play(rules: Rulebook, grid: Grid) -> RowsShown:
    """Each strip is its title's row, the captions above, and the room below."""
    used = {
        each.title: is_used(rules, "strip", each.title, each.module) for each in declared_inputs(FUNCTIONS)
    }
    used |= {rule.name: is_in_the_game(rules, rule) for rule in bundled_game_rules()}
    return {
        row: used[title]
        for number, title in _first_cells(grid)
        if title in used and number and ROLL_NUMBER_CAPTION in grid.rows[number - 1]
        for row in (number - 1, number, number + 1)
    }


def _rows_of_settings(rules: Rulebook, table: Table) -> RowsShown:
    """The settings that the game uses, and each heading that has one of them under it."""
    headings = {row.text("Setting") for row in bundled_lookup(SETTINGS).rows} - catalog.settings().keys()
    shown: RowsShown = {}
    heading_row = None
    for row in table.rows:
        if row.text("Setting") in headings:
            heading_row = row.number
            shown[heading_row] = False
            continue
        named = matching(row.text("Setting"), catalog.settings())
        shown[row.number] = not named or _shows_setting(rules, named[0], row)
        if heading_row is not None:
            shown[heading_row] |= shown[row.number]
    return shown


def _shows_setting(rules: Rulebook, name: str, row: Row) -> bool:
    """One that overrules the preset stays in sight, since a function of any module may be called."""
    if name == LEFT_OUT_SETTING:
        return False
    is_the_presets = name in bundled_lookup(PRESETS).columns
    overrules = is_the_presets and row.is_typed(VALUE) and not says_from_preset(row)
    return overrules or is_used(rules, "setting", name, catalog.settings()[name].module)


def _rows_of_house_rules(rules: Rulebook, table: Table) -> RowsShown:
    """The game's, be they on or off, and any that the GM has switched on."""
    return {row.number: row[IN_FORCE] == "yes" or comes_with_game(rules, row) for row in table.rows}


def _rows_of_game_rules(rules: Rulebook, table: Table) -> RowsShown:
    return {row.number: is_in_the_game(rules, rule) for rule in rules_on(table).values() for row in rule.rows}


def _rows_of_the_edition(rules: Rulebook, table: Table) -> RowsShown:
    own, shows_all = table.rows_with("Edition", rules.setting("Edition")), rules.includes(WORKINGS)
    return {row.number: shows_all or row in own for row in table.rows}
