"""A workbook's rules, ready to answer calls. Every host goes through `Campaign.answer`."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hrxl.dice.expression import is_fixed
from hrxl.dice.notation import parse
from hrxl.dice.rollers import FreshDice
from hrxl.errors import Problem, Refusal
from hrxl.functions import checks
from hrxl.functions.arguments import Argument, ErrorArgument
from hrxl.functions.calls import BoundCall, Value, for_cells
from hrxl.functions.odds_functions import call_for
from hrxl.names import choose
from hrxl.registry import FUNCTIONS, Function
from hrxl.tables.cells import CellError
from hrxl.tables.grid import Book, GridBook
from hrxl.tables.rulebook import Rulebook

_MOST_REMEMBERED = 256  # slow answers; a sheet asks for the same odds once a cell


class Answer(NamedTuple):
    """A cell shows `value`. If `is_error` it gets a real error, and the host shows the refusal."""

    value: Value
    refusal: str | None = None
    is_error: bool = False
    tables: Collection[str] = ()  # the names of those that it asked for, whether or not they exist


class Campaign:
    """Answers calls from a workbook's tables, or with no workbook from the bundled ones.

    `rules` replaces the preset, `seed` the seed, and `variants` the choice for some topics.
    """

    def __init__(
        self,
        book: Book | None = None,
        rules: str | None = None,
        seed: str | None = None,
        variants: Mapping[str, str] | None = None,
    ) -> None:
        overrides = {name: value for name, value in (("Preset", rules), ("Seed", seed)) if value is not None}
        self.rulebook = Rulebook(GridBook() if book is None else book, {**overrides, **(variants or {})})
        self._remembered: dict[str, Answer] = {}
        self._is_rule: dict[str, bool] = {}
        if rules is not None:
            self.rulebook.preset  # noqa: B018 - a mistyped preset is refused now, not by some later call

    def answer(self, name: str, arguments: Sequence[Argument]) -> Answer:
        """What a cell shows for a call. It never raises."""
        if name not in FUNCTIONS or not FUNCTIONS[name].is_slow:
            return self._answer(name, arguments)
        question = repr((name, arguments))
        if question not in self._remembered:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[question] = self._answer(name, arguments)
        return self._remembered[question]

    def _answer(self, name: str, arguments: Sequence[Argument]) -> Answer:
        reads = self.rulebook.reads
        outer = reads.begin()
        try:
            value = self.call(name, *arguments)
        except Exception as error:  # a host would show a traceback, or nothing
            refusal = _as_refusal(error)
            is_error = not _is_refused_in_words(self.rulebook, name, arguments, refusal)
            return Answer(str(refusal), str(refusal), is_error, reads.end(outer))
        return Answer(value, None, False, reads.end(outer))

    def call(self, name: str, *arguments: Argument) -> Value:
        """A call's value. Raises its refusal."""
        function = FUNCTIONS.get(name) or _function_like(name)
        self.rulebook.refuse_newer_format()
        return for_cells(BoundCall(function, arguments).run(self.rulebook), function)

    def roll(self, dice: str) -> int:
        """The total of a fresh roll."""
        notation = parse(dice)
        if is_fixed(notation):
            return FreshDice().total(notation, "")
        return int(BoundCall(FUNCTIONS["ROLL"], [dice]).run(self.rulebook))

    def is_rule(self, name: str) -> bool:
        """Whether EXPLAIN takes this name for a GM's rule, whose inputs come before its roll."""
        if name not in self._is_rule:
            try:
                with self.rulebook.reads.apart():
                    self._is_rule[name] = call_for(self.rulebook, name, []).function.name == "ROLLRULE"
            except Refusal:
                self._is_rule[name] = False
        return self._is_rule[name]

    def problems(self) -> list[Problem]:
        return checks.problems(self.rulebook)

    def notes(self) -> list[Problem]:
        return checks.notes(self.rulebook)

    def forget(self, sheet: str | None = None) -> None:
        """Drops what was read from an edited sheet. Pass None once a sheet is added, renamed or removed."""
        self._remembered.clear()
        self._is_rule.clear()
        self.rulebook.forget(sheet)


def _function_like(name: str) -> Function:
    """The function that a name in other letters means. Any other name is refused, with a hint."""
    return FUNCTIONS.get(name.upper()) or FUNCTIONS[choose(name, FUNCTIONS, "function")]


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal(f"hrxl has a fault of its own here ({type(error).__name__}: {error}); please report it")


def _is_refused_in_words(rules: Rulebook, name: str, arguments: Sequence[Argument], refusal: Refusal) -> bool:
    """Whether the cell shows the refusal as text. An argument that is an error is passed on as one."""
    if isinstance(refusal, ErrorArgument) and any(isinstance(each, CellError) for each in arguments):
        return False
    function = FUNCTIONS.get(name.upper())
    return function is not None and function.refuses_in_words(rules, arguments)
