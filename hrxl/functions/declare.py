"""Declaring a rule as a cell function. Every host, the Functions sheet and the manual are made from this."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from hrxl.functions.arguments import Argument, Parameter, as_given
from hrxl.tables.rulebook import Rulebook

Gives = Literal["words", "number", "truth", "value", "row", "column", "table"]
Rule = TypeVar("Rule", bound=Callable[..., Any])

ROLL = as_given(
    "roll",
    'Left out: a fresh roll. A label: the same dice every time. Numbers such as "20 7": your real dice.',
    optional=True,
    takes_range=True,
    kind="roll",
)


@dataclass(frozen=True)
class Function:
    """A rule as the hosts know it. `cell_function` makes one."""

    name: str
    topic: str
    summary: str
    details: str
    parameters: tuple[Parameter, ...]
    example: str
    gives: Gives
    rolls: bool
    rule: Callable[..., Any]
    variants: str | None = None  # the table whose rows are this rule's variants
    typed_totals: bool = False  # a typed number is a table roll's total, not a face
    explains: bool = False  # it tells of one roll of the rule that it is given, and so takes that rule's roll
    is_slow: bool = False  # it rolls nothing, and its answers are worth remembering
    gives_words: Callable[[Rulebook, Sequence[Argument]], bool] | None = None  # if that depends on the call

    @property
    def gives_array(self) -> bool:
        """Whether its answer fills several cells."""
        return self.gives in ("row", "column", "table")

    @property
    def hands_on_its_roll(self) -> bool:
        """Whether it has a roll argument only to give it to another call, and so can share no dice."""
        return not self.rolls and any(parameter.kind == "roll" for parameter in self.parameters)

    def refuses_in_words(self, rules: Rulebook, arguments: Sequence[Argument]) -> bool:
        """Whether a cell may show this call's refusal as text.

        Where a number is expected it must be a real error, because IF(text>=15, …) would say yes.
        """
        if self.gives_words:
            return self.gives_words(rules, arguments)
        return self.gives in ("words", "column")


DECLARED: dict[str, Function] = {}


def cell_function(
    *parameters: Parameter, topic: str, gives: Gives, example: str, **options: Any
) -> Callable[[Rule], Rule]:
    """Declares a rule as a cell function, named after it in capitals, with its docstring as the help.

    The rule takes `rules`, then `dice` if it rolls, then the parameters. `options` are fields of `Function`.
    """

    def declare(rule: Rule) -> Rule:
        name = rule.__name__.replace("_", "").upper()
        rolls = rule.__code__.co_argcount > 1 and rule.__code__.co_varnames[1] == "dice"
        summary, _, details = inspect.cleandoc(rule.__doc__ or "").partition("\n\n")
        DECLARED[name] = Function(
            name=name,
            topic=topic,
            summary=" ".join(summary.split()),
            details=" ".join(details.split()),
            parameters=(*parameters, ROLL) if rolls else parameters,
            example=f"={name}({example})",
            gives=gives,
            rolls=rolls,
            rule=rule,
            **options,
        )
        return rule

    return declare
