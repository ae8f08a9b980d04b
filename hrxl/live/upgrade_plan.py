"""What an older campaign needs to become a current one. It deletes nothing.

The plan is data, and needs only the core, so that a file and a live spreadsheet get the same upgrade.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.live.names_in_text import Renaming
from hrxl.live.upgrade_renames import OldNames, SheetFormula
from hrxl.names import match_key, matching, quoted
from hrxl.tables import catalog, version
from hrxl.tables.addresses import SHEET_ROWS, position, sheet_name
from hrxl.tables.catalog import SETTINGS, Column, TableSpec
from hrxl.tables.cells import Cell
from hrxl.tables.grid import Area, Book, Position
from hrxl.tables.play_sheets import PLAY_SHEETS, replaced_name
from hrxl.tables.read import read_bundled, read_table, resembles
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import VALUE, former_source
from hrxl.tables.store import FORMAT_SETTING, TableStore
from hrxl.tables.table import Row, Table
from hrxl.wording import counted

# Until format 3, these settings were cells of Encounter.
_FORMERLY_ON_ENCOUNTER = {"Armor class": position("I2"), "Healing starts": position("M2")}
# From this format on, any setting's dropdown takes "from preset", and an edition's any row of Editions.
_WIDER_DROPDOWNS_SINCE = 3
_SPARE_ROWS = 500  # a column's dropdown goes on below the table, for the rows that a GM adds

#: How each line begins that lists what the GM must look at.
TO_CHECK = "Check "


class NewSheet(NamedTuple):
    name: str
    before: str | None


class NewColumns(NamedTuple):
    sheet: str
    at: int
    count: int  # type: ignore[assignment]  # it hides tuple.count


class CellEdit(NamedTuple):
    sheet: str
    row: int
    column: int
    value: Cell
    like: tuple[str, int, int] | None = None  # the template's cell whose format it takes


class Dropdown(NamedTuple):
    """The `cells` lose their validation, and take that of the template's cell, if it has one."""

    sheet: str
    cells: Area
    like: tuple[str, int, int]


@dataclass
class Plan:
    """What an upgrade is to do.

    The order is: `renaming` (its sheets, then formulas) and hidden, columns, sheets, cells, dropdowns.
    """

    renaming: Renaming = field(default_factory=Renaming)
    hidden: list[str] = field(default_factory=list)
    columns: list[NewColumns] = field(default_factory=list)
    sheets: list[NewSheet] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # the template's sheets as the workbook spells them
    numbered: dict[str, str] = field(default_factory=dict)  # those aliases that are new sheets' names
    cells: list[CellEdit] = field(default_factory=list)
    dropdowns: list[Dropdown] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    rewritten: list[tuple[str, Area]] = field(default_factory=list)  # a file's formulas, once it is applied

    def __bool__(self) -> bool:
        return bool(self.cells)

    @property
    def renaming_in_new_sheets(self) -> Renaming:
        """What the new sheets' links and check cells need, where a name is not the template's."""
        return Renaming(self.aliases, self.numbered)

    def inserts(self, sheet: str, column: int) -> bool:
        """Whether that column of the upgraded sheet is one of the new ones."""
        return any(new.sheet == sheet and 0 <= column - new.at < new.count for new in self.columns)


def plan_upgrade(
    book: Book, template: Book, formulas: Sequence[SheetFormula] = (), separator: str = ","
) -> Plan:
    """`template` is a new campaign of this release. The plan is empty if the workbook is up to date.

    A host that renames sheets gives the workbook's `formulas`, whose arguments `separator` parts.
    """
    old_format = format_of(book)
    if old_format == version.FORMAT_VERSION:
        return Plan()
    planner = _Planner(book, template, old_format)
    plan = planner.plan(formulas, separator)
    planner.raise_format()
    return plan


def plan_additions(book: Book, template: Book) -> Plan:
    """Plans only what an older campaign lacks of `template`. Its format stays, for a later full upgrade."""
    return _Planner(book, template, format_of(book)).plan((), ",")


def format_of(book: Book) -> int:
    """The format of a campaign that this release can work on."""
    store = TableStore(book)
    if not store.is_campaign:
        raise Refusal("This workbook is not a campaign, so it has nothing to upgrade; hrxl new makes one")
    Rulebook(book).refuse_newer_format()
    if store.stated_format is None:
        row = store.lookup(SETTINGS).get(FORMAT_SETTING)
        if row is None:
            raise Refusal(f'{SETTINGS} has lost its "{FORMAT_SETTING}" row; put it back from a backup')
        raise Refusal(row.problem("Value", "the format version cannot be read; type the number it had"))
    return store.stated_format


class _Planner:
    def __init__(self, book: Book, template: Book, old_format: int) -> None:
        self._book, self._template, self._format = book, template, old_format
        self._store = TableStore(book)
        self._sheets = [name for name in template.sheet_names() if name not in self._store.left_out]
        self._plan = Plan(Renaming(sheet_for=self._store.sheet_for))
        self._renames = self._plan.renaming.sheets
        self._retired: list[str] = []
        self._kept: dict[str, str] = {}  # the workbook's sheet for each of the template's that it has

    def plan(self, formulas: Sequence[SheetFormula], separator: str) -> Plan:
        for name in self._sheets:
            self._settle(name)
        self._add_sheets()
        for name, sheet in self._kept.items():
            if spec := catalog.bundled().get(name):
                self._update_columns(spec, sheet)
        if self._renames:
            self._follow_renames(formulas, separator)
        self._add_settings()
        return self._plan

    def _settle(self, name: str) -> None:
        """Decides whether the workbook's sheet of this name stays, or steps aside for the template's."""
        spec = catalog.bundled().get(name)
        is_new = (spec or PLAY_SHEETS[name]).since > self._format
        if spec is None:
            found = [each for each in self._book.sheet_names() if each.casefold() == name.casefold()]
        else:
            found = [each for each in self._book.sheet_names() if match_key(each) == match_key(name)]
        if spec and spec.known_by:
            self._settle_by_headings(spec, namesakes=found)
        elif not found:
            if not is_new and not self._is_outdated(name):
                self._plan.lines.append(f"Put back the sheet {quoted(name)}, which was missing.")
        elif self._is_outdated(name):
            self._retire(found[0], name)
        elif not is_new:
            self._kept[name] = self._store.sheet_for(name) or found[0]
        elif spec and len(found) == 1 and resembles(self._book.grid(found[0]), spec):
            self._keep_own(name, found[0])
        else:
            for sheet in found:
                self._step_aside(sheet)

    def _settle_by_headings(self, spec: TableSpec, namesakes: list[str]) -> None:
        """Such a table works under any name. So a GM's other sheet keeps its name, and with it its dice."""
        if not self._store.is_stand_in(spec):
            self._keep_own(spec.name, self._store.rule_table(spec.name).name)
        elif namesakes:
            self._plan.numbered[spec.name] = new_name = self._free_name(spec.name)
            line = f"Your {quoted(namesakes[0])} stays as it is, so the new {spec.name}"
            self._plan.lines.append(f"{line} is called {quoted(new_name)}.")

    def _keep_own(self, name: str, sheet: str) -> None:
        self._kept[name] = sheet
        self._plan.lines.append(f"Kept your own {quoted(sheet)}, which the rules already read.")

    def _free_name(self, wanted: str) -> str:
        return sheet_name(
            wanted, [*self._book.sheet_names(), *self._template.sheet_names(), *self._renames.values()]
        )

    def _rename(self, sheet: str, wanted: str) -> str:
        self._renames[sheet] = self._free_name(wanted)
        return self._renames[sheet]

    def _is_outdated(self, name: str) -> bool:
        """Whether it is a play sheet that the workbook's format has, and a later one has changed."""
        return name in PLAY_SHEETS and PLAY_SHEETS[name].since <= self._format < PLAY_SHEETS[name].changed

    def _retire(self, sheet: str, name: str) -> None:
        """Keeps the old sheet under another name, since the GM may have written on it."""
        self._retired.append(sheet)
        new_name, stays_in_sight = self._rename(sheet, replaced_name(name)), PLAY_SHEETS[name].holds_play
        if not stays_in_sight:
            self._plan.hidden.append(new_name)
        if not self._book.grid(sheet).hidden:
            kept = "kept" if stays_in_sight else "kept, hidden,"
            self._plan.lines.append(f"{name} is new; the one you had is {kept} as {quoted(new_name)}.")

    def _step_aside(self, sheet: str) -> None:
        new_name = self._rename(sheet, f"My {sheet}")
        line = f"Renamed your sheet {quoted(sheet)} to {quoted(new_name)}, since a new sheet has its name."
        if read_table(self._book.grid(sheet), named=True):
            self._plan.renaming.tables[sheet] = new_name
        if read_table(self._book.grid(sheet)):
            line += " Formulas and [[links]] follow it; pick it again in dropdowns."
            line += " A label rolls new dice on a renamed table."
        self._plan.lines.append(line)

    def _add_sheets(self) -> None:
        staying = {name: self._kept.get(name) or self._old_copy(name) for name in self._sheets}
        for place, name in enumerate(self._sheets):
            if name not in self._kept:
                before = next(filter(None, (staying[later] for later in self._sheets[place:])), None)
                self._plan.sheets.append(NewSheet(name, before))
        numbered = self._plan.numbered
        new_names = [numbered.get(name, name) for name, _ in self._plan.sheets]
        for sheet in self._book.sheet_names():
            # [[Encounter]] meant a GM's Encounters until a sheet came that has that very name.
            if sheet not in self._renames and match_key(sheet) in map(match_key, new_names):
                self._plan.renaming.tables[sheet] = sheet
        self._plan.aliases = {name: sheet for name, sheet in self._kept.items() if name != sheet} | numbered
        added = [name for name in new_names if not self._is_outdated(name)]
        if added:
            self._plan.lines.append(f"Added {counted(len(added), 'sheet')}: {', '.join(added)}.")

    def _old_copy(self, name: str) -> str | None:
        retired = (new for old, new in self._renames.items() if old.casefold() == name.casefold())
        return next(retired, None) if self._is_outdated(name) else None

    def _follow_renames(self, formulas: Sequence[SheetFormula], separator: str) -> None:
        plan = self._plan
        old_names = OldNames(
            self._book,
            self._store,
            formulas,
            separator,
            plan.renaming,
            self._retired,
            plan.hidden,
            self._new_place,
        )
        for (sheet, at), text in old_names.mended_cells.items():
            self._edit(sheet, *at, text)
        plan.lines += [TO_CHECK + doubt for doubt in old_names.doubts()]

    def _new_place(self, sheet: str, at: Position) -> tuple[str, Position]:
        """Where a cell is after the upgrade."""
        row, column = at
        column += sum(new.count for new in self._plan.columns if new.sheet == sheet and new.at <= column)
        return self._renames.get(sheet, sheet), (row, column)

    def _update_columns(self, spec: TableSpec, sheet: str) -> None:
        """Adds the newer columns, and gives dropdowns to them and to those that now allow more."""
        newer = [c.heading for c in spec.columns if max(self._format, spec.since) < c.since]
        widened = [c.heading for c in spec.columns if _is_edition(c) and self._needs_dropdown(c)]
        if not newer and not widened:
            return
        table, model = self._store.rule_table(spec.name), self._model(spec)
        for cell, heading in self._store.namesake_headings(self._book.grid(sheet), spec).items():
            self._edit(sheet, *cell, heading)
            self._plan.lines.append(
                f"Headed your column on {sheet} {quoted(heading)}, since a new one has its name."
            )
        missing = [name for name in newer if name in model.positions and name not in table.positions]
        if adopted := [
            name for name in newer if name in table.positions and table.columns[name].adopts_namesake
        ]:
            self._plan.lines.append(
                f"Your columns on {sheet} now serve as the new ones: {', '.join(adopted)}."
            )
        columns = table.positions | (self._add_columns(sheet, table, model, missing) if missing else {})
        top, bottom = table.header_row, min(table.next_row + _SPARE_ROWS, SHEET_ROWS - 1)
        for heading, at in model.positions.items():
            if heading in columns and heading in (*newer, *widened):
                column = columns[heading]
                self._plan.dropdowns += [
                    Dropdown(sheet, Area(top, column, top, column), (spec.name, model.header_row, at)),
                    Dropdown(
                        sheet, Area(top + 1, column, bottom, column), (spec.name, model.header_row + 1, at)
                    ),
                ]

    def _add_columns(self, sheet: str, table: Table, model: Table, missing: list[str]) -> dict[str, int]:
        """Puts them straight after the table's last, pushing the check and any notes to the right."""
        if not table.positions:
            raise Refusal(table.problems[0])
        first = max(table.positions.values()) + 1
        self._plan.columns.append(NewColumns(sheet, first, len(missing)))
        added = {heading: column for column, heading in enumerate(missing, first)}
        for heading, column in added.items():
            at = model.positions[heading]
            self._edit(sheet, table.header_row, column, heading, (model.name, model.header_row, at))
            for row in table.rows:
                bundled = table.bundled_model(row, heading)
                value = bundled.cell(heading) if bundled else None
                self._edit(sheet, row.number, column, value, (model.name, model.header_row + 1, at))
        self._plan.lines.append(f"Added {counted(len(missing), 'column')} to {sheet}: {', '.join(missing)}.")
        return added

    def _add_settings(self) -> None:
        table = self._store.lookup(SETTINGS)
        model = self._model(catalog.bundled()[SETTINGS])
        newer = {name for name, setting in catalog.settings().items() if setting.since > self._format}
        missing = [
            row for row in model.rows if (name := row.text("Setting")) in newer and not table.get(name)
        ]
        for number, row in enumerate(missing, table.next_row):
            for heading, at in model.positions.items():
                if heading in table.positions:
                    like = SETTINGS, row.number, at
                    value = self._first_value(row) if heading == VALUE else row.cell(heading)
                    self._edit(table.name, number, table.positions[heading], value, like)
        if missing:
            where = f"from row {table.next_row + 1} of {table.name}"
            self._plan.lines.append(f"Added {counted(len(missing), 'setting')}, {where}.")
        added = list(enumerate(missing, table.next_row))
        self._give_settings_dropdowns(table, model, [*((row.number, row) for row in table.rows), *added])

    def _give_settings_dropdowns(self, table: Table, model: Table, rows: list[tuple[int, Row]]) -> None:
        """`rows` are the settings, each with its row number after the upgrade."""
        column, models = table.positions[VALUE], {row.text("Setting"): row for row in model.rows}
        for number, row in rows:
            for name in matching(row.text("Setting"), models):
                if self._needs_dropdown(catalog.settings()[name]):
                    like = SETTINGS, *models[name].source(VALUE)
                    self._plan.dropdowns.append(
                        Dropdown(table.name, Area(number, column, number, column), like)
                    )

    def raise_format(self) -> None:
        table = self._store.lookup(SETTINGS)
        stated = table.find(FORMAT_SETTING)
        self._edit(table.name, stated.number, table.positions[VALUE], version.FORMAT_VERSION)
        self._plan.lines.append(
            f"The workbook was format {self._format}, and is now format {version.FORMAT_VERSION}."
        )

    def _first_value(self, model: Row) -> Cell:
        """A new setting's value: what the workbook had for it elsewhere, or else the template's."""
        name, rules = model.text("Setting"), Rulebook(self._book)
        setting = catalog.settings()[name]
        with suppress(Refusal):  # a broken table has no value to keep
            if former := former_source(rules, setting):
                return former.row.cell(former.heading)
            if name in _FORMERLY_ON_ENCOUNTER and "Encounter" in self._book.sheet_names():
                chosen = self._book.grid("Encounter").cell(*_FORMERLY_ON_ENCOUNTER[name])
                if chosen in setting.choices and chosen != rules.setting(name):
                    return chosen
        return model.cell(VALUE)

    def _needs_dropdown(self, column: Column) -> bool:
        """Whether a setting or column lacks its dropdown, or has one that refuses what is now allowed.

        A newer one lacks it even if it is there already, since `plan_additions` is for a host that sets none.
        """
        if column.since > self._format:
            return True
        return self._format < _WIDER_DROPDOWNS_SINCE and bool(column.choices or _is_edition(column))

    def _model(self, spec: TableSpec) -> Table:
        return read_bundled(self._template.grid(spec.name), spec)

    def _edit(
        self, sheet: str, row: int, column: int, value: Cell, like: tuple[str, int, int] | None = None
    ) -> None:
        self._plan.cells.append(CellEdit(sheet, row, column, value, like))


def _is_edition(column: Column) -> bool:
    return column.choices_from == "Editions"
