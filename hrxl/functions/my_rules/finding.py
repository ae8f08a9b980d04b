"""Finding a GM's rules in a workbook, on whichever sheets have the headings of My rules."""

from collections.abc import Sequence

from hrxl.errors import Refusal
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.names import hint, match_key, quoted
from hrxl.tables.catalog import MY_RULES
from hrxl.tables.cells import Cell
from hrxl.tables.grid import Grid
from hrxl.tables.read import read_table
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.sheet_reads import OWN_RULE, glanced
from hrxl.tables.steps_table import StepsTable

_HEADINGS = "the headings Rule, Inputs, Let, When and Result"


def all_rules(rules: Rulebook) -> list[OwnRule]:
    """Every rule, broken ones too, in the order of the sheets."""
    return [
        rule for table in rules.tables_headed_as(MY_RULES) for rule in rules_on(table).values() if rule.name
    ]


def find_rule(rules: Rulebook, name: str, only_by_name: bool = False) -> OwnRule | None:
    """The rule of that name. With `only_by_name`, only sheets that are called like My rules are read."""
    found = None
    with rules.reads.apart() as looked_at:
        for table in rules.tables_headed_as(MY_RULES, only_by_name):
            if name and (found := rules_on(table).get(match_key(name))):
                looked_at = {MY_RULES, table.name}  # the sheets passed over do not matter
                break
    rules.reads.names.add(OWN_RULE + name)
    # A look that finds nothing is made for every bundled table, whose rolls must not all rest on My rules.
    if found or not only_by_name:
        rules.reads.names.update(map(glanced, looked_at))
    return found


def rule_called(rules: Rulebook, name: str) -> OwnRule:
    """The rule of that name, or a refusal that suggests one."""
    if rule := find_rule(rules, name):
        return rule
    if rules.find_roll_table(name):
        advice = "that is a table, so use ROLLTABLE"
    elif known := [each.name for each in all_rules(rules)]:
        advice = hint(name, known)
    else:
        advice = f"write it on {MY_RULES}, under {_HEADINGS}"
    raise Refusal(f"There is no rule {quoted(name)}; {advice}")


def rule_in(cells: Sequence[Sequence[Cell]]) -> OwnRule:
    """The one rule that a range holds, under its headings."""
    table = read_table(Grid("Range", cells))
    found = list(rules_on(table).values()) if isinstance(table, StepsTable) else []
    if len(found) != 1:
        raise Refusal(
            f"That range does not hold just one rule under {_HEADINGS}; give the rule's name instead"
        )
    return found[0]
