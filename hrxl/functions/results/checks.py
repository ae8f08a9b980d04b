"""Checking the [[brackets]] of a table's results, or of a rule's cells."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from hrxl.dice.evaluation import require_a_tag
from hrxl.dice.expression import Bracketed, Expression, Field, bounds, is_fixed, nodes
from hrxl.dice.notation import as_dice, as_sure_dice
from hrxl.errors import Problem, Refusal
from hrxl.functions.outside_names import require_damage_type, require_known
from hrxl.functions.results.brackets import (
    KnownNames,
    Meaning,
    Rolled,
    Setting,
    expressions_in,
    has_newer_form,
    meanings_within,
    table_of,
)
from hrxl.functions.results.endless import endless_problem
from hrxl.functions.results.names import CampaignNames, names_set_by, rolled_cells
from hrxl.functions.results.references import table_named, with_modifier
from hrxl.names import quoted
from hrxl.tables.results import links_in, table_rolls_in
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.wording import counted


class BracketChecker:
    """Checks the brackets of one table or rule in order, and remembers which tables its names are set to."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._tables_of: dict[str, set[RollTable | None]] = {}

    def check(self, text: str, names: KnownNames, setting: str | None = None) -> list[Meaning]:
        """Gives all that the bracket holds, or refuses it."""
        meanings = list(meanings_within(self._rules, text, names, setting))
        for meaning in meanings:
            if (reference := table_of(meaning)) and reference.column:
                reference.table.heading(reference.column)
            if reference and isinstance(meaning, Rolled) and meaning.is_different:
                _require_enough_rows(reference.table, meaning.times)
            for expression in expressions_in(meaning):
                self.check_expression(expression)
            if isinstance(meaning, Setting) and not meaning.sign:
                self.note_setting(meaning.name.key, meaning.to)
        return meanings

    def note_setting(self, key: str, to: Meaning | None) -> None:
        """`to` is None for a calculation."""
        reference = table_of(to) if to else None
        if reference or not to or not any(isinstance(each, Bracketed) for each in expressions_in(to)):
            self._tables_of.setdefault(key, set()).add(reference.table if reference else None)

    def check_expression(self, expression: Expression) -> None:
        require_known(self._rules, expression)
        for field in (node for node in nodes(expression) if isinstance(node, Field)):
            tables = self._tables_of.get(field.name.key, set())
            if len(tables) != 1:
                continue
            (table,) = tables
            if table:
                table.heading(field.heading)
            else:
                require_a_tag(field, partial(require_damage_type, self._rules))


def as_problem(refusal: Refusal, row: Row, heading: str) -> Problem:
    """The refusal at that cell, unless it has one. A first word that is no name loses its capital."""
    reason = re.sub(r"^(?:There|The|Nothing|Only|Here|A)(?= )", lambda word: word[0].lower(), refusal.reason)
    return refusal.problem or row.problem(heading, reason)


def _require_enough_rows(table: RollTable, count: Expression) -> None:
    if is_fixed(count) and bounds(count)[1] > len(table.rows):
        raise Refusal(
            f"{table.name} has only {counted(len(table.rows), 'row')}; ask for fewer different ones"
        )


def result_problems(rules: Rulebook, table: RollTable) -> Iterator[Problem]:
    """Each bracket that means nothing, and any roll that can never end."""
    checker, names = BracketChecker(rules), KnownNames(names_set_by(table), (CampaignNames(rules),))
    sound: set[str] = set()
    rows_that_roll = set()
    for row, heading, cell in rolled_cells(table):
        if not table_rolls_in(cell):
            continue
        rows_that_roll.add(row)
        for text in (link.text for link in links_in(cell) if link.text not in sound):
            try:
                checker.check(text, names)
                sound.add(text)
            except Refusal as refusal:
                yield as_problem(refusal, row, heading)
    may_be_endless = rows_that_roll and all(entry.row in rows_that_roll for entry in table.entries)
    if may_be_endless and (problem := endless_problem(rules, table)):
        yield problem


def result_notes(rules: Rulebook, table: RollTable) -> Iterator[Problem]:
    """Tells where a table's name wins over another way of reading it."""
    if other := _other_reading(rules, table.name):
        message = f"[[{table.name}]] rolls on this table, and is not {other}; to have that, rename the sheet"
        yield table.grid.problem(table.header_row, table.positions.get(table.roll_heading, 0), message)
    for row, heading, cell in rolled_cells(table):
        if links := links_in(cell):
            yield from clash_notes(rules, (link.text for link in links), row, heading)


def clash_notes(rules: Rulebook, brackets: Iterable[str], row: Row, heading: str) -> Iterator[Problem]:
    """Tells of each bracket that finds a table only because its punctuation is passed over."""
    for text in brackets:
        found = table_named(rules, text) if has_newer_form(text) or "-" in text else None
        if found and found.table.name != text and (has_newer_form(text) or with_modifier(rules, text)):
            message = (
                f"[[{text}]] rolls on the table {quoted(found.table.name)}; if it should not, rename that"
            )
            yield row.problem(heading, message)


def _other_reading(rules: Rulebook, name: str) -> str | None:
    if name.casefold() in ("a", "an", "s"):
        return "the letter that goes by the words around it"
    if as_sure_dice(name) is None and as_dice(name) is not None:
        return "dice"
    with suppress(Refusal):
        if (found := with_modifier(rules, name)) and isinstance(found.modifier, int):
            return f"{found.table.name} with a modifier"
    return None
