"""All that a roll may read, whichever way its dice fall. A stored value's dice are not known."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from hrxl.campaign import Campaign
from hrxl.dice.expression import Constant, Expression, Operation, brackets_in, nodes
from hrxl.dice.notation import parse
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import all_rules, find_rule
from hrxl.functions.results.brackets import KnownNames, expressions_in, meanings_within
from hrxl.functions.results.references import find_reference
from hrxl.names import match_key
from hrxl.registry import FUNCTIONS
from hrxl.tables.catalog import PRESETS, SETTINGS
from hrxl.tables.results import links_in, split_column
from hrxl.tables.sheet_reads import GLANCED, OWN_RULE, glanced

_ANY_ARGUMENT = 1  # for one that only a roll can settle; a function finds its tables before it weighs it


class Reach(NamedTuple):
    """Names as `Answer.tables` has them."""

    names: set[str]
    is_whole: bool  # not if it meets a rule or a function, whose inputs may lead elsewhere


class RollReach:
    """Follows the brackets of tables and rules. Make a new one after an edit."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._rules = campaign.rulebook
        self._next: dict[str, Reach] = {}
        self._is_whole = True

    def named_by(self, reference: str) -> set[str]:
        """What is read to find a table or a rule such as "Reaction+2", and to word its result."""
        found = self._recorded(partial(find_reference, self._rules, reference, on_any_sheet=False)).names
        return found | {split_column(reference)[0], glanced(SETTINGS), glanced(PRESETS)}

    def beyond(self, names: Iterable[str], arguments: Iterable[str]) -> Reach:
        """These tables and rules, with all that they and a call's texts can lead to."""
        reached, is_whole = self._recorded(partial(self._read_arguments, arguments))
        reached.update(names)
        waiting = list(reached)
        while waiting:
            step = self._one_step_from(waiting.pop())
            waiting += step.names - reached
            reached |= step.names
            is_whole &= step.is_whole
        return Reach(reached, is_whole)

    def _one_step_from(self, name: str) -> Reach:
        if name not in self._next:
            self._next[name] = self._recorded(partial(self._read, name))
        return self._next[name]

    def _recorded(self, read: Callable[[], object]) -> Reach:
        self._is_whole = True
        with self._rules.reads.apart() as names, suppress(Refusal):
            read()
        return Reach(names, self._is_whole)

    @cached_property
    def _rule_keys(self) -> set[str]:
        with self._rules.reads.apart():
            return {match_key(rule.name) for rule in all_rules(self._rules)}

    def _read(self, name: str) -> None:
        if name.startswith(OWN_RULE):
            self._read_rule(name.removeprefix(OWN_RULE))
        elif not name.startswith(GLANCED) and (table := self._rules.find_roll_table(name)):
            for row in table.rows:
                for heading in table.headings:  # a call can pick any column, even its notes
                    self._read_words(row.text(heading))

    def _read_rule(self, name: str) -> None:
        if match_key(name) not in self._rule_keys or not (rule := find_rule(self._rules, name)):
            return
        self._is_whole = False
        for each in rule.inputs:
            self._read_expression(each.default or 0)
        for step in rule.steps:
            own_names = frozenset(step.known) - {step.setting}
            self._read_expression(step.expression or 0, own_names)
            self._read_words(step.words or "", own_names)

    def _read_arguments(self, arguments: Iterable[str]) -> None:
        for text in arguments:
            self._read_words(text)
            with suppress(Refusal):  # most are no expression
                self._read_functions(parse(text, "any"))

    def _read_words(self, text: str, own_names: frozenset[str] = frozenset()) -> None:
        for link in links_in(text):
            self._read_bracket(link.text, own_names)

    def _read_expression(self, expression: Expression, own_names: frozenset[str] = frozenset()) -> None:
        self._read_functions(expression)
        for text in brackets_in(expression):
            self._read_bracket(text, own_names)

    def _read_bracket(self, text: str, own_names: frozenset[str]) -> None:
        with suppress(Refusal):
            for meaning in meanings_within(self._rules, text, KnownNames.and_any_other(own_names)):
                for expression in expressions_in(meaning):
                    self._read_functions(expression)

    def _read_functions(self, expression: Expression) -> None:
        for node in nodes(expression):
            if isinstance(node, Operation) and node.is_cell_function and node.name in FUNCTIONS:
                self._is_whole = False
                with suppress(Exception):  # only what it reads matters; its cell will tell of any fault
                    self._campaign.call(node.name, *map(_as_argument, node.arguments))


def _as_argument(expression: Expression) -> float | str:
    if isinstance(expression, Constant):
        return expression.value
    return expression if isinstance(expression, int) else _ANY_ARGUMENT
