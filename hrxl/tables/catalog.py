"""The bundled tables: each a CSV beside its JSON Schema, in a folder for its topic."""

import csv
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from hrxl.names import match_key
from hrxl.resources import TABLES
from hrxl.tables.cells import Cell
from hrxl.tables.grid import Grid

TOPICS = ("campaign", "combat", "wounds", "magic", "characters", "mass combat")
SETTINGS = "Settings"
PRESETS = "Presets"
MODULES = "Modules"
MY_RULES = "My rules"
GAME_RULES = "Game rules"
HOUSE_RULES = "House rules"
MONSTERS = "Monsters"
TABLES_BY_EDITION = ("Classes by edition", "Races")
WORKINGS = "Workings"  # the module that shows the tables which are otherwise tucked away
DEFAULT_PRESET = "mixed"
FROM_PRESET = "from preset"


@dataclass(frozen=True, eq=False)
class Column:
    """A column, or one setting. `type` is the schema's format, or else its JSON type with "text" for string.

    The types: text, integer, number, boolean (yes or no), fraction (3/4), range (9-12), levels (3, 6, 9),
    dice, formula (dice with `roll` and `max`), list (words and commas), strength (18/50), any.
    """

    heading: str
    schema: Mapping[str, Any]
    required: bool = False
    since: int = 1

    @cached_property
    def type(self) -> str:
        return str(self.schema.get("format") or self.schema.get("type", "any")).replace("string", "text")

    @property
    def choices(self) -> tuple[str, ...]:
        return ("yes", "no") if self.type == "boolean" else tuple(self.schema.get("enum", ()))

    @property
    def choices_from(self) -> str | None:
        """The table whose first column lists the values allowed here."""
        return self.schema.get("x-choices-from")

    @property
    def names_table(self) -> bool:
        """Whether its cells hold the name of a roll table."""
        return bool(self.schema.get("x-names-table"))

    @property
    def module(self) -> str | None:
        """The module that a setting or a column belongs to; None if every campaign has it."""
        return self.schema.get("x-module")

    @property
    def is_optional(self) -> bool:
        """Whether a table may do without the column."""
        return bool(self.schema.get("x-optional"))

    @property
    def is_only_words(self) -> bool:
        """Whether no rule reads it."""
        return bool(self.schema.get("x-only-words"))

    @property
    def adopts_namesake(self) -> bool:
        """Whether a GM's own column of this name, in an older workbook, is taken for it."""
        return self.is_only_words or bool(self.schema.get("x-adopts-namesake"))

    @property
    def is_kept_as_typed(self) -> bool:
        """Whether its cells must be formatted as text, though its type does not show that."""
        return bool(self.schema.get("x-as-typed"))

    @property
    def is_signed(self) -> bool:
        """Whether its numbers are bonuses, and so are printed as +2."""
        return bool(self.schema.get("x-signed"))

    @property
    def presets_may_set(self) -> bool:
        return not self.schema.get("x-never-from-preset")

    @property
    def help(self) -> str:
        return str(self.schema.get("description", ""))

    @cached_property
    def is_percent(self) -> bool:
        return "%" in self.heading or "percent" in self.help.lower()


@dataclass(frozen=True, eq=False)
class TableSpec:
    name: str
    topic: str
    kind: str  # roll, lookup, ledger, steps or settings
    since: int
    description: str
    columns: tuple[Column, ...]  # a roll table's first is its die, under the bundled heading
    schema: Mapping[str, Any]
    path: Path
    key: tuple[str, ...] = ()
    module: str | None = None  # None means every campaign's
    starter: bool = False  # written for hrxl, where a page cites a table that it does not print
    results: tuple[str, ...] = ()  # a roll table's results; none means every column, a GM's own included
    known_by: tuple[str, ...] = ()  # the headings that make a sheet this table, whatever the sheet is called
    starts_hidden: bool = False  # from players
    tucked_away: bool = False  # its sheet is hidden, and no secret, in a campaign without Workings
    released_rows: tuple[str, ...] = ()  # if only some rows are old enough for a GM's own to be like them
    order: int = field(default=0, repr=False)

    @property
    def is_of_variants(self) -> bool:
        """Whether a setting of its name chooses one of its rows."""
        return self.name in settings()

    def row_names(self) -> list[str]:
        return [str(row[0]) for row in self.grid().rows[1:]]

    def grid(self) -> Grid:
        with self.path.open(encoding="utf-8-sig", newline="") as file:
            headings, *rows = csv.reader(file)
        cells = [tuple(_cell(*pair) for pair in zip(row, self.columns, strict=True)) for row in rows]
        return Grid(self.name, [tuple(headings), *cells])


def _cell(text: str, column: Column) -> Cell:
    if column.type == "range":
        return text.replace(" to ", "-") or None  # the CSV says "1 to 4", as Excel opens 1-4 as a date
    if column.type in ("integer", "number", "fraction", "any") and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return text or None


@cache
def bundled() -> dict[str, TableSpec]:
    """By name, in the order of a workbook's sheets."""
    specs = [_read_spec(path) for path in TABLES.glob("*/*.schema.json")]
    return {
        spec.name: spec for spec in sorted(specs, key=lambda spec: (TOPICS.index(spec.topic), spec.order))
    }


@cache
def _by_key() -> dict[str, TableSpec]:
    return {match_key(name): spec for name, spec in bundled().items()}


def spec_for(name: str) -> TableSpec | None:
    return _by_key().get(match_key(name))


@cache
def settings() -> dict[str, Column]:
    return {
        name: Column(name, schema, not schema.get("x-may-be-blank"), schema.get("x-since", 1))
        for name, schema in bundled()[SETTINGS].schema["$defs"].items()
    }


@cache
def modules() -> list[str]:
    """The bundled modules' names, in the order of the players' booklet."""
    return bundled()[MODULES].row_names()


def _read_spec(path: Path) -> TableSpec:
    schema = _read_schema(path)
    about, row = schema["x-hrxl"], schema["items"]
    properties = row["properties"]
    if schema["title"] == PRESETS:  # most of its columns are settings
        known = _read_schema(path.with_name("settings.schema.json"))["$defs"]
        settable = known.keys() & list(properties)[1:]
        properties = properties | {heading: known[heading] | properties[heading] for heading in settable}
    columns = tuple(
        Column(heading, column, heading in row.get("required", ()), column.get("x-since", about["since"]))
        for heading, column in properties.items()
    )
    return TableSpec(
        name=schema["title"],
        topic=path.parent.name.replace("-", " "),
        description=schema["description"],
        columns=columns,
        schema=schema,
        path=path.with_name(path.name.replace(".schema.json", ".csv")),
        **{name: tuple(value) if isinstance(value, list) else value for name, value in about.items()},  # type: ignore[arg-type]
    )


@cache
def _read_schema(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
