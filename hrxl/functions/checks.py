"""Every problem in a workbook's tables, and every note on how they were read."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from hrxl.dice.expression import Node, brackets_in
from hrxl.errors import Problem, Refusal
from hrxl.functions.in_use import hidden_modules
from hrxl.functions.my_rules import checks as my_rules
from hrxl.functions.outside_names import require_known
from hrxl.functions.results.brackets import KnownNames
from hrxl.functions.results.checks import BracketChecker, result_notes, result_problems
from hrxl.functions.results.references import named_in
from hrxl.names import key
from hrxl.tables import catalog, settings, version
from hrxl.tables.addresses import position
from hrxl.tables.catalog import HOUSE_RULES, PRESETS, SETTINGS, Column
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.steps_table import StepsTable
from hrxl.tables.store import FORMAT_SETTING
from hrxl.tables.table import Row, Table
from hrxl.tables.threat_range import CRIT_RULES, threat_range

#: For a bundled table whose cells only a rule can read, what gives the remarks on it.
NOTES_OF_RULES: dict[str, Callable[[Rulebook, Table], Iterator[Problem]]] = {}


def problems(rules: Rulebook) -> list[Problem]:
    try:
        rules.refuse_newer_format()
    except Refusal as refusal:
        return [_as_problem(refusal)]
    tables, refusals = rules.survey()
    found = [_as_problem(refusal) for refusal in refusals]
    for table in tables:
        if not rules.is_stand_in(table):
            found += problems_of(rules, table)
    return list(dict.fromkeys(found))


def problems_of(rules: Rulebook, table: Table) -> list[Problem]:
    """Its own problems, and those of its references to other tables and to rules."""
    found = [*table.problems, *map(_as_problem, _reference_refusals(rules, table, table.rows))]
    if isinstance(table, RollTable):
        found += result_problems(rules, table)
    elif isinstance(table, StepsTable):
        found += my_rules.problems_on(rules, table)
    return list(dict.fromkeys(found))


def problems_in_rows(rules: Rulebook, table: Table, rows: Sequence[Row]) -> list[Problem]:
    """The problems of a bundled look-up table that touch those rows: in them, or in its headings."""
    others = {row.number for row in table.rows} - {row.number for row in rows} if table.problems else set()
    own = [problem for problem in table.problems if position(problem.cell)[0] not in others]
    return list(dict.fromkeys([*own, *map(_as_problem, _reference_refusals(rules, table, rows))]))


def _reference_refusals(rules: Rulebook, table: Table, rows: Sequence[Row]) -> Iterator[Refusal]:
    for name in catalog.settings() if table.spec and table.spec.name == SETTINGS else ():
        try:
            rules.setting(name)
        except Refusal as refusal:
            yield refusal
    if table.spec and table.spec.name == PRESETS:
        yield from settings.preset_refusals(rules)
    if table.spec and table.spec.name == CRIT_RULES:
        try:
            threat_range(rules.variant(CRIT_RULES), rules.setting("Attack die"))
        except Refusal as refusal:
            if refusal.problem and refusal.problem.sheet == table.grid.sheet:  # not Settings' own fault
                yield refusal
    for row in rows if table.spec and table.spec.name == HOUSE_RULES else ():
        try:
            settings.check_change(rules, row)
        except Refusal as refusal:
            yield refusal
    for heading, column in table.columns.items():
        refers = column.choices_from or column.names_table or column.type in ("dice", "formula")
        for row in rows if refers and heading in table.positions else ():
            try:
                _check_reference(rules, row, column)
            except Refusal as refusal:
                yield row.blamed_for(refusal, heading)


def _check_reference(rules: Rulebook, row: Row, column: Column) -> None:
    heading = column.heading
    if column.names_table:
        named_in(rules, row, heading)
    elif column.choices_from:
        settings.require_choices(rules, column, row[heading], settings.Source(row, heading))
        if heading == "Like":
            rules.lineage(row)
    elif isinstance(dice := row[heading], Node):
        require_known(rules, dice)
        for text in brackets_in(dice):
            BracketChecker(rules).check(text, KnownNames())


def notes(rules: Rulebook) -> list[Problem]:
    """Remarks that need no mending: cells that took some interpreting, and bundled defaults in use."""
    tables = rules.tables()
    found = [note for table in tables if not rules.is_stand_in(table) for note in _notes_of(rules, table)]
    found += [*settings.preset_notes(rules), *_hidden_module_notes(rules)]
    if rules.format_version < version.FORMAT_VERSION:
        present = {key(row.text("Setting")) for row in rules[SETTINGS].rows}
        newer = {
            "tables": [table.name for table in tables if rules.is_stand_in(table)],
            "settings": [name for name in catalog.settings() if key(name) not in present],
        }
        row = rules[SETTINGS].find(FORMAT_SETTING)
        for kind, names in newer.items():
            if names:
                message = f"these newer {kind} take their bundled defaults: {', '.join(names)}"
                found.append(row.problem("Value", f"{message}; run hrxl upgrade to add them"))
    return found


def _notes_of(rules: Rulebook, table: Table) -> Iterator[Problem]:
    yield from table.notes
    with suppress(Refusal):  # it is among the problems
        if isinstance(table, RollTable):
            yield from result_notes(rules, table)
        elif isinstance(table, StepsTable):
            yield from my_rules.notes_on(rules, table)
        elif table.spec and table.spec.name in NOTES_OF_RULES:
            yield from NOTES_OF_RULES[table.spec.name](rules, table)


def _hidden_module_notes(rules: Rulebook) -> Iterator[Problem]:
    with suppress(Refusal):  # it is among the problems
        for module, tables in hidden_modules(rules).items():
            if rules.includes(module):
                message = (
                    f"the campaign has the module {module}, but its tables are hidden: "
                    f"{', '.join(table.name for table in tables)}; to show them, run Choose rules"
                )
                yield rules[SETTINGS].find("Preset").problem(settings.VALUE, message)


def _as_problem(refusal: Refusal) -> Problem:
    return refusal.problem or Problem(SETTINGS, "A1", refusal.reason)
