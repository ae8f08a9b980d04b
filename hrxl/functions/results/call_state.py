"""What one call keeps while it rolls on tables and runs rules, however deep those go."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

from hrxl.dice.evaluation import Held, Scope
from hrxl.dice.expression import words_in_brackets
from hrxl.dice.operations import Value
from hrxl.errors import Refusal
from hrxl.functions.my_rules.inputs import Given
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.functions.results.brackets import Grammar, KnownNames, Meaning, read_bracket
from hrxl.functions.results.names import CampaignNames, Names
from hrxl.tables.rulebook import Rulebook

DEEPEST_CALL = 20  # rules and functions within each other


class CallState(ABC):
    """A dice source carries one as its `context`. Tables and rules reach each other through it."""

    table_depth = table_rolls = call_depth = rule_steps = 0
    #: Whether something was left as written for want of real dice, so that no total can be trusted.
    is_partial = False

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.names: dict[str, Held] = {}  # that results have set
        self.said: list[str] = []  # the pieces of results so far, for [[s]] to look back through

    @cached_property
    def campaign_names(self) -> CampaignNames:
        return CampaignNames(self.rules)

    @cached_property
    def totals(self) -> set[str]:
        """The keys of the names that results have added to."""
        return set()

    @cached_property
    def _meanings(self) -> dict[object, Meaning]:
        return {}

    def meaning(self, text: str, names: Names, setting: str | None = None) -> Meaning:
        """What [[text]] means where those names are set."""
        mentioned = frozenset([word for word in words_in_brackets(text) if word in names])
        set_here = mentioned.intersection(self.names) if names.in_table else mentioned
        asked = text, mentioned, set_here, setting
        if asked not in self._meanings:
            known = KnownNames(set_here, (mentioned, self.campaign_names))
            self._meanings[asked] = read_bracket(self.rules, text, known, setting)
        return self._meanings[asked]

    def one_deeper(self, call: Callable[[], Value]) -> Value:
        """Carries out the call of a rule or a function."""
        self.call_depth += 1
        try:
            if self.call_depth > DEEPEST_CALL:
                raise Refusal(
                    f"Rules call each other more than {DEEPEST_CALL} deep here; to go round again, make the "
                    "call the whole Result, and carry any total in an input"
                )
            return call()
        finally:
            self.call_depth -= 1

    @abstractmethod
    def run_rule(self, rule: OwnRule, given: Given, scope: Scope) -> Value:
        """The rule's result. What it is `given` is worked out in the caller's scope."""

    @abstractmethod
    def bracketed(self, text: str, scope: Scope, setting: str | None = None) -> Held:
        """The value of [[text]], for a calculation or as a whole result."""

    @abstractmethod
    def worded(self, text: str, scope: Scope) -> Value | Grammar:
        """What [[text]] says among words."""
