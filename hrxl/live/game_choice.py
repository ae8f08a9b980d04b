"""Choosing a campaign's game and modules: two cells of Settings, and then what is in sight."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hrxl.errors import Refusal
from hrxl.functions.my_rules.rosters import everyone
from hrxl.live.game_rows import Entries, rows_for_game
from hrxl.live.game_tabs import TabChanges
from hrxl.live.game_view import steps_within_sheets
from hrxl.live.starting_monsters import swap_starting_monsters
from hrxl.live.steps import Step, say
from hrxl.live.upgrade_plan import format_of
from hrxl.names import choose, listing, matching
from hrxl.rules.fights.figures import low_ac_is_better
from hrxl.tables import catalog, version
from hrxl.tables.catalog import FROM_PRESET, MODULES, PRESETS, SETTINGS
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.games import Game, bundled_games, game_called, games_in
from hrxl.tables.grid import Book, Grid, address
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import VALUE, changing_rule, says_from_preset
from hrxl.tables.store import LEFT_OUT_SETTING, TableStore
from hrxl.wording import series


class _EditedBook:
    """A workbook as it will be once some cells are typed."""

    def __init__(self, book: Book, entries: Entries) -> None:
        self._book, self._entries = book, entries

    def sheet_names(self) -> Sequence[str]:
        return self._book.sheet_names()

    def grid(self, name: str) -> Grid:
        return self._book.grid(name).with_cells(self._entries.get(name, {}).items())


def choose_game(
    book: Book, name: str = "", add: Sequence[str] = (), remove: Sequence[str] = ()
) -> list[Step]:
    """The steps that change the game, add modules and remove others, and then show what the game uses.

    With no `name` the game stays. Modules that the GM added or removed earlier stay so under a new game.
    """
    if not TableStore(book).is_campaign:
        raise Refusal("This workbook is not a campaign, so it has no game to choose; make a new campaign")
    if format_of(book) < version.FORMAT_VERSION:
        raise Refusal("This campaign is from an older hrxl; upgrade it first, which keeps every edit")
    before = Rulebook(book)
    game = game_called(name or before.preset, games_on_offer(before))
    entries = rows_for_game(before, game.preset)
    _type_setting(before, entries, "Preset", game.preset)
    if name:
        for setting in _fixed_by_an_older_format(before):
            _type_setting(before, entries, setting, FROM_PRESET)
    modules = _modules_after(before, Rulebook(_EditedBook(book, entries)), add, remove)
    _type_setting(before, entries, MODULES, modules)
    of_monsters = swap_starting_monsters(before, Rulebook(_EditedBook(book, entries)), entries)
    after = Rulebook(_EditedBook(book, entries))
    sheets = TabChanges(before, after)
    if any(step.action == "put back" for step in sheets.steps):
        _type_setting(before, entries, LEFT_OUT_SETTING, ", ".join(sheets.left_out) or None)
    return [
        *_typing(entries),
        *sheets.steps,
        *steps_within_sheets(after, sheets.in_sight),
        say(f"The game is {game.title}, with {series(after.setting(MODULES))}."),
        *map(say, _turned_figures(before, after, entries)),
        *map(say, (*sheets.report(), *of_monsters)),
        *map(say, _overruled(after, game) if name else ()),
    ]


def games_on_offer(rules: Rulebook) -> list[Game]:
    """The campaign's presets, and then any bundled ones that it lacks."""
    presets = rules[PRESETS]
    return [*games_in(presets), *(game for game in bundled_games() if not presets.has(game.preset))]


def _type_setting(rules: Rulebook, entries: Entries, name: str, value: Cell) -> None:
    row = rules[SETTINGS].find(name)
    if row.cell(VALUE) != value:
        entries[row.table.name][row.source(VALUE)] = value


def _fixed_by_an_older_format(rules: Rulebook) -> Iterator[str]:
    """The settings that no preset could set when the campaign was made, and that the GM has left alone."""
    for column in catalog.bundled()[PRESETS].columns:
        setting, row = catalog.settings().get(column.heading), rules[SETTINGS].get(column.heading)
        if (
            setting
            and row
            and setting.since < column.since
            and row.text(VALUE) == str(column.schema.get("default"))
        ):
            yield column.heading


def _typing(entries: Entries) -> Iterator[Step]:
    for sheet, cells in entries.items():
        for at, cell in cells.items():
            yield Step("text" if isinstance(cell, str) else "formula", sheet, address(*at), text_of(cell))


def _modules_after(before: Rulebook, with_game: Rulebook, add: Sequence[str], remove: Sequence[str]) -> str:
    """What Settings is to say for Modules."""
    table = before[MODULES]

    def named(names: Sequence[str]) -> set[str]:
        return {table.find(name)["Module"] for name in names}

    def presets_modules(rules: Rulebook) -> set[str]:
        return named(rules[PRESETS].find(rules.preset)[MODULES])

    added, removed = ([choose(name, table.names(), "module") for name in names] for names in (add, remove))
    if both := set(added) & set(removed):
        raise Refusal(f"{listing(sorted(both))} cannot be both added and removed; say which")
    usual = presets_modules(with_game)
    modules = named(with_game.setting(MODULES))  # the GM's own list, if Settings has one
    with suppress(Refusal):  # beside a mistyped Preset, that list stays as it is
        now, usual_before = named(before.setting(MODULES)), presets_modules(before)
        modules, added = usual - (usual_before - now), [*sorted(now - usual_before), *added]
    for name in added:
        modules = modules - set(matching(table.find(name)["Instead of"] or "", modules)) | {name}
    modules -= set(removed)
    if not modules:
        raise Refusal("That would leave no module; keep at least one, such as Attacks")
    return FROM_PRESET if modules == usual else ", ".join(each for each in table.names() if each in modules)


def _turned_figures(before: Rulebook, after: Rulebook, entries: Entries) -> Iterator[str]:
    """Warns if the GM's own armor classes and attack figures now mean the opposite."""
    with suppress(Refusal):  # its check cell says what is wrong
        if low_ac_is_better(before) == low_ac_is_better(after):
            return
        retyped = {(sheet, row) for sheet, cells in entries.items() for row, _ in cells}
        own = [
            name
            for name, row in everyone(before).items()
            if row.is_typed("AC") and (row.table.name, row.number) not in retyped
        ]
        if own:
            meaning = "a THAC0" if low_ac_is_better(after) else "a bonus"
            now = f"Now {after.setting('Armor class')} for AC, and Attack is {meaning}"
            yield f"{now}: retype those of {listing(own)}."


def _overruled(rules: Rulebook, game: Game) -> Iterator[str]:
    """Tells of the settings in which the GM's own value stands in place of the game's."""
    settings, preset = rules[SETTINGS], rules[PRESETS].find(game.preset)
    typed = [
        f"{name} ({row.text(VALUE)})"
        for name in catalog.settings()
        if name in preset.table.columns and name not in ("Preset", MODULES) and (row := settings.get(name))
        if row.is_typed(VALUE) and not says_from_preset(row) and row.text(VALUE) != preset.text(name)
    ]
    if typed:
        yield f'Settings keeps your own {series(typed)}; for the game\'s, pick "{FROM_PRESET}" there.'
    for name, setting in catalog.settings().items():
        with suppress(Refusal):  # its check cell says what is wrong
            if row := changing_rule(rules, setting):
                yield f"Row {row.number + 1} of {row.table.name} is switched on, and still changes {name}."
