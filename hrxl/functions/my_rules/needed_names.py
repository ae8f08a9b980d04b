"""Which of a rule's names its later cells still need, so that exact odds can forget the others."""

from contextlib import suppress

from hrxl.dice.expression import words_in_brackets
from hrxl.errors import Refusal
from hrxl.functions.my_rules.rule import OwnRule, Step
from hrxl.functions.results.brackets import KnownNames, meanings_within, table_of
from hrxl.tables.results import links_in
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook


def needed_names(rules: Rulebook, rule: OwnRule) -> list[set[str]]:
    """For each step, the keys of the names that it or a later one may use before setting them."""
    for_tables = names_for_tables(rules, rule)
    needed: list[set[str]] = [set()]
    for step in reversed(rule.steps):
        later = needed[-1] - {step.setting}
        needed.append(later | step.names_used | (for_tables if step.may_read_a_table else set()))
    return needed[::-1]


def names_for_tables(rules: Rulebook, rule: OwnRule) -> set[str]:
    """The keys of the rule's names that the tables which it rolls on may use."""
    used = {word for step in rule.steps for word in _used_by_tables(rules, step)}
    return used.intersection(rule.steps[-1].known) if used else used


def _used_by_tables(rules: Rulebook, step: Step) -> set[str]:
    """The words in the brackets of each table that the step can lead to, since those see the rule's names."""
    waiting = [(text, KnownNames.and_any_other(step.known), step.setting) for text in step.brackets]
    tables: set[RollTable] = set()
    words: set[str] = set()
    while waiting:
        with suppress(Refusal):  # it is refused if a roll reaches it
            for reference in filter(None, map(table_of, meanings_within(rules, *waiting.pop()))):
                if (table := reference.table) not in tables:
                    tables.add(table)
                    cells = (cell for row in table.rows for cell in row.cells if isinstance(cell, str))
                    texts = {link.text for cell in cells for link in links_in(cell)}
                    words.update(*map(words_in_brackets, texts))
                    waiting += [(text, KnownNames.and_any_other(), None) for text in texts]
    return words
