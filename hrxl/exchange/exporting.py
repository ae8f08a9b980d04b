"""A workbook's tables as files for other tools, one file a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import hrxl.registry  # noqa: F401  # a result may call any function, and this declares them
from hrxl.errors import Problem
from hrxl.exchange.formats import foundry, obsidian, roll20
from hrxl.exchange.formats.delimited import write_csv
from hrxl.exchange.formats.portable import LinkTarget, PortableTable, portables
from hrxl.exchange.formats.portable_results import Nested
from hrxl.exchange.options import Destination
from hrxl.functions import checks
from hrxl.names import key
from hrxl.secrecy import BookBrackets, BookSecrets
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.table import Table

_SUFFIXES = {
    Destination.CSV: ".csv",
    Destination.FOUNDRY: ".json",
    Destination.ROLL20: ".txt",
    Destination.OBSIDIAN: ".md",
}
_WRITERS: dict[Destination, Callable[[PortableTable, LinkTarget], bytes]] = {
    Destination.FOUNDRY: foundry.write_foundry,
    Destination.ROLL20: roll20.write_roll20,
    Destination.OBSIDIAN: obsidian.write_obsidian,
}
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*#^\[\]`%\x00-\x1f]')  # Obsidian's links forbid the last few
_DEVICE = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_LONGEST_STEM = 60


@dataclass
class Export:
    """The files by their names, and what the GM should hear of them."""

    files: dict[str, bytes] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # what was said, and of which tables
    broken: dict[str, list[Problem]] = field(default_factory=dict)

    def remark(self, words: str, table: str) -> None:
        if table not in (tables := self.remarks.setdefault(words, [])):
            tables.append(table)


def export_tables(rulebook: Rulebook, to: Destination, names: Sequence[str] = ()) -> Export:
    """The named tables and those that they link to, or else every table. A broken one gives no file."""
    rulebook.refuse_newer_format()
    export = Export()
    brackets = BookBrackets(rulebook)
    tables = _sound(brackets, _chosen(rulebook, names, export), export)
    stems = _UniqueNames()
    roll_tables = []
    for table in tables:
        if to is Destination.CSV:
            export.files[stems.unused(_stem(table.name, to)) + _SUFFIXES[to]] = write_csv(table)
        elif isinstance(table, RollTable):
            roll_tables.append(table)
        elif to is Destination.OBSIDIAN:
            note = obsidian.write_obsidian_lookup(table)
            export.files[stems.unused(_stem(table.name, to)) + _SUFFIXES[to]] = note
            if isinstance(table, StepsTable):
                export.remark("it cannot run rules, so they are a plain table", table.name)
        else:
            export.remark("it holds only tables that are rolled on, so these are left out", table.name)
    _add_roll_tables(export, brackets, roll_tables, stems, to)
    return export


def _add_roll_tables(
    export: Export,
    brackets: BookBrackets,
    tables: Sequence[RollTable],
    stems: "_UniqueNames",
    to: Destination,
) -> None:
    """Adds a file for each table, and for each column or modifier with which one is rolled on."""
    secrets = BookSecrets(brackets.rulebook)
    found = [each for table in tables for each in portables(table, secrets, brackets)]
    parts = {Nested(each.table, each.column): each for each in found}
    for portable in found:  # grows as other columns and modifiers are met
        for nested in (each._replace(times=1) for each in portable.nested):
            if nested not in parts:
                parts[nested] = PortableTable(nested.table, secrets, brackets, nested.column, nested.modifier)
                found.append(parts[nested])
    _give_names(found, stems, to)
    for portable in found:
        data = _WRITERS[to](portable, lambda nested: parts[nested._replace(times=1)])
        export.files[portable.stem + _SUFFIXES[to]] = data
        for words in portable.remarks:
            export.remark(words, portable.table.name)


def _chosen(rulebook: Rulebook, names: Sequence[str], export: Export) -> list[Table]:
    """The named tables, or else all of the book's that have rows."""
    if names:
        return list(dict.fromkeys(map(rulebook.table, names)))
    tables = [table for table in rulebook.tables() if rulebook.is_campaign or not rulebook.is_stand_in(table)]
    listed = {table.name for table in tables}
    for problem in checks.problems(rulebook):
        if problem.sheet not in listed and rulebook.is_campaign:  # a sheet that is missing or too long
            export.broken.setdefault(problem.sheet, []).append(problem)
    for table in tables:
        if not table.rows and not (table.spec and table.spec.known_by):  # most campaigns leave those empty
            export.remark("a table with no rows is left out", table.name)
    return [table for table in tables if table.rows]


def _sound(brackets: BookBrackets, chosen: Sequence[Table], export: Export) -> list[Table]:
    """The chosen tables and those that they roll on, less any that is broken or rolls on a broken one."""
    tables, callers = list(chosen), {table: list[Table]() for table in chosen}
    broken = []
    for table in tables:  # grows as linked tables are met
        if problems := checks.problems_of(brackets.rulebook, table):
            export.broken[table.name] = problems
            broken.append(table)
            continue
        for inner in brackets.tables_used(table):
            if inner not in callers:
                tables.append(inner)
            callers.setdefault(inner, []).append(table)
    for table in broken:  # grows likewise
        for caller in callers[table]:
            if caller.name not in export.broken:
                export.broken[caller.name] = export.broken[table.name][:1]
                broken.append(caller)
    return [table for table in tables if table.name not in export.broken]


class _UniqueNames:
    """Names that differ even where letter case does not count."""

    def __init__(self) -> None:
        self._used = set[str]()

    def unused(self, wanted: str, joiner: str = " ") -> str:
        name, number = wanted, 1
        while name.casefold() in self._used:
            number += 1
            name = f"{wanted}{joiner}{number}"
        self._used.add(name.casefold())
        return name


def _give_names(parts: Sequence[PortableTable], stems: _UniqueNames, to: Destination) -> None:
    """Gives each table the names by which files and links will know it."""
    titles, slugs, block_ids = _UniqueNames(), _UniqueNames(), _UniqueNames()
    for number, portable in enumerate(parts, 1):
        name = portable.name
        portable.stem = stems.unused(_stem(name, to))
        portable.title = titles.unused(foundry.linkable(name))
        portable.slug = slugs.unused("-".join(re.findall(r"[^\W_]+", name)) or "Table", "-")
        block_id = obsidian.block_id_for(name)
        is_latin = key(block_id) == key(name)
        portable.block_id = block_ids.unused(block_id if is_latin else f"table-{number}", "-")


def _stem(name: str, to: Destination) -> str:
    """The name as a file can have it on any system."""
    if to is Destination.OBSIDIAN:  # a note is linked to by its file's name
        name = obsidian.linkable(name)
    stem = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split())[:_LONGEST_STEM].strip(". ") or "Table"
    return _DEVICE.sub(r"\1_", stem)
