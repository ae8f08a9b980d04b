"""A document's answers as Calc takes them, each remembered until a table that it rests on changes."""

from collections.abc import Callable, Collection
from typing import Any

from hrxl.errors import Refusal
from hrxl.live.dependencies import Edit, RecordingCampaign, question_of
from hrxl.registry import FUNCTIONS, IsRule, target_of
from hrxl.tables.grid import Book

Arguments = tuple[Any, ...]

_MOST_REMEMBERED = 100_000  # for one function


class Answers:
    """Works out a document's answers, and calls `on_work` after each. Look in `remembered` first."""

    def __init__(self, book: Book, on_work: Callable[[], None] = lambda: None) -> None:
        self._campaign = RecordingCampaign(book)
        self._on_work = on_work
        self.is_rule: IsRule = self._campaign.is_rule
        #: By function, and then by the arguments as Calc hands them over.
        self.remembered: dict[str, dict[Arguments, Any]] = {name: {} for name in FUNCTIONS}
        self.last_error: str | None = None
        self.last_array: tuple[tuple[object, ...], ...] = ()

    def work_out(self, name: str, arguments: Arguments) -> Any:
        """The value for a cell. Raises the refusal where the cell must show an error."""
        flat = _flattened(name, arguments)
        answer = self._campaign.answer(name, flat)
        if answer.is_error:
            self.last_error = answer.refusal
        self._on_work()
        if answer.is_error:
            raise Refusal(answer.refusal)
        if FUNCTIONS[name].gives_array:
            rows = answer.value if isinstance(answer.value, list) else [[answer.value]]
            value: Any = tuple(tuple(map(_for_calc, row)) for row in rows)
        else:
            value = _for_calc(answer.value)
        if _is_repeatable(name, flat, self.is_rule):
            if len(self.remembered[name]) >= _MOST_REMEMBERED:
                self.remembered[name].clear()
            self.remembered[name][arguments] = value
        return value

    def forget(
        self, sheets: Collection[str], came_or_went: Collection[str] = (), rules: Collection[str] = ()
    ) -> Edit:
        """Drops the answers that may rest on sheets that changed, or were added, renamed or removed.

        `rules` are the keys of the GM's rules that changed with them.
        """
        for sheet in sheets:
            self._campaign.forget(sheet)
        if came_or_went:
            self._campaign.forget(None)
        edit = self._campaign.edit_of(sheets, came_or_went, rules)
        for name in filter(edit.concerns, FUNCTIONS):
            self.remembered[name] = {
                arguments: value
                for arguments, value in self.remembered[name].items()
                if not edit.may_change(question_of(name, _flattened(name, arguments), self.is_rule))
            }
        return edit


def _flattened(name: str, arguments: Arguments) -> Arguments:
    """The arguments one by one. Calc hands over those of a repeating parameter as one sequence."""
    if FUNCTIONS[name].parameters[-1].repeats:
        return (*arguments[:-1], *arguments[-1])
    return arguments


def _for_calc(value: object) -> float | str:
    """A value as Calc takes it. It misreads a Python bool, and an int past 32 bits."""
    return float(value) if isinstance(value, int | float) else str(value)


def _is_repeatable(name: str, arguments: Arguments, is_rule: IsRule) -> bool:
    """Whether the call rolls nothing, or has a label."""
    target = target_of(name, arguments, is_rule)
    if target.roll is None:
        return target.function is not None or not FUNCTIONS[name].explains
    roll = arguments[target.roll] if target.roll < len(arguments) else None
    return isinstance(roll, str) and (roll.startswith("#") or any(map(str.isalpha, roll)))
