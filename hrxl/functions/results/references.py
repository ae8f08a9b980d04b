"""What the name of something to roll means: "Gems[Rare]", "Reaction+2", "Morale" or "Falling(30)"."""

import re
from typing import NamedTuple

from hrxl.dice.expression import Expression, Operation, Tagged, names_in, nodes
from hrxl.dice.notation import MOST_CHARACTERS, as_calculation, looks_like_dice, parse
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import all_rules, find_rule
from hrxl.functions.my_rules.inputs import Given, match_arguments
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.names import nearest, quoted
from hrxl.tables.results import LONGEST_NAME, modifier_splits, split_column
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table

_COLUMN_AT_END = re.compile(r"(.*[\d)])\s*\[([^\[\]]+)\]")
_OPENING = re.compile(r"\(")


class TableReference(NamedTuple):
    table: RollTable
    column: str | None = None  # as it was typed
    modifier: Expression = 0


class RuleCall(NamedTuple):
    rule: OwnRule
    arguments: tuple[Expression, ...] = ()

    def given(self) -> Given:
        """Its inputs. Refuses if the rule is broken, or if they are too many or too few."""
        require_sound(self.rule)
        return match_arguments(self.rule, self.arguments)


Reference = TableReference | RuleCall


def require_sound(rule: OwnRule) -> None:
    if rule.problems:
        raise Refusal(rule.problems[0])


def is_in_use(rules: Rulebook, table: Table) -> bool:
    """Whether the table is the GM's own, or belongs to the campaign's game."""
    return table.spec is None or (rules.is_campaign and rules.includes(table.spec.module))


def table_named(rules: Rulebook, text: str) -> TableReference | None:
    """The table that has just that name, unless it is another game's and the GM has a rule of that name."""
    name, column = split_column(text)
    table = rules.find_roll_table(name)
    if table and table.spec and find_rule(rules, name, only_by_name=True) and not is_in_use(rules, table):
        return None
    return TableReference(table, column) if table else None


def find_reference(rules: Rulebook, text: str, on_any_sheet: bool) -> Reference | None:
    """The table or rule that the text names. Its modifier or inputs may hold names.

    To look for a rule `on_any_sheet` reads them all, so it is for when the text can be nothing else.
    """
    text = text.strip()
    if exact := table_named(rules, text):
        return exact
    if len(text) > MOST_CHARACTERS:
        return None
    rule = find_rule(rules, text, only_by_name=not on_any_sheet)
    # A name's punctuation is passed over, so "Level(2)" would find the rule "Level 2".
    if rule and (rule.name.endswith(")") or not text.endswith(")")):
        return RuleCall(rule)
    return with_modifier(rules, text) or _with_inputs(rules, text, on_any_sheet)


def with_modifier(rules: Rulebook, text: str) -> TableReference | None:
    """The table and modifier in "Reaction+2". A column may come before the modifier, or after a number."""
    for name, tail in modifier_splits(text):
        table = table_named(rules, name)
        if table is None:
            continue
        column = table.column
        if not column and (found := _COLUMN_AT_END.fullmatch(tail)):
            tail, column = found[1], found[2]
        if (modifier := as_calculation(tail)) is None:
            continue
        if not any(isinstance(node, Tagged) for node in nodes(modifier)):  # as in "Sword -1 curses"
            return TableReference(table.table, column, modifier)
    return None


def _with_inputs(rules: Rulebook, text: str, on_any_sheet: bool) -> RuleCall | None:
    if not text.endswith(")"):
        return None
    for opening in _OPENING.finditer(text[:LONGEST_NAME]):  # a name may have brackets of its own
        if rule := find_rule(rules, text[: opening.start()], only_by_name=not on_any_sheet):
            try:
                call = parse(f"rule{text[opening.start() :]}", "any")
            except Refusal as refusal:
                raise Refusal(refusal.reason.replace('"rule(', f'"{rule.name}(', 1)) from None
            if isinstance(call, Operation) and call.name == "RULE":
                return RuleCall(rule, call.arguments)
    return None


def expressions_of(reference: Reference) -> list[Expression]:
    """Its modifier, or what its inputs are given."""
    if isinstance(reference, TableReference):
        return [reference.modifier]
    return list(reference.given().values())


def read_reference(rules: Rulebook, text: str) -> Reference:
    """What an argument or a cell names. Refuses if that is nothing that can be rolled."""
    found = find_reference(rules, text, on_any_sheet=False)
    if found is None and not looks_like_dice(text):
        found = find_reference(rules, text, on_any_sheet=True)
    if isinstance(found, TableReference) and found.modifier != 0 and names_in(found.modifier):
        found = None  # such as "Reaction-table"
    return found or last_resort(rules, text)


def last_resort(rules: Rulebook, text: str) -> TableReference:
    """Reads the text as a table's name, for the sake of the refusal that says why it is none."""
    name, column = split_column(text)
    try:
        return TableReference(rules.roll_table(name), column)
    except Refusal as refusal:
        is_unknown = not refusal.problem and refusal.reason.startswith("There is no table")
        known = [rule.name for rule in all_rules(rules)] if is_unknown else []
        if near := nearest(name.partition("(")[0], known):
            raise Refusal(f'There is no table or rule {quoted(name)}; did you mean "{near}"?') from None
        raise


def named_in(rules: Rulebook, row: Row, heading: str) -> Reference | None:
    """The table or rule that a cell names, if it is not blank."""
    name = row[heading]
    try:
        found = read_reference(rules, name) if name else None
        if isinstance(found, RuleCall):
            found.given()
        return found
    except Refusal as refusal:
        raise row.blamed_for(refusal, heading) from None


def table_named_in(rules: Rulebook, row: Row, heading: str) -> RollTable | None:
    """The table that a cell names, if it is not blank and names no rule."""
    found = named_in(rules, row, heading)
    return found.table if isinstance(found, TableReference) else None
