"""Every cell function, gathered from whatever files `rules` holds, and which of them a call runs."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hrxl import rules
from hrxl.dice.automatic_labels import is_automatic_label
from hrxl.dice.notation import as_dice
from hrxl.functions.arguments import BLANK, Parameter
from hrxl.functions.declare import DECLARED, Function

__all__ = ["FUNCTIONS", "Function", "IsRule", "Parameter", "Target", "no_rules", "target_of"]

TOPICS = ("Dice and tables", "Combat", "Wounds", "Mass combat", "Characters", "Magic")
_SOURCES = [
    *(f"hrxl.functions.{each}_functions" for each in ("table", "rule", "odds", "name")),
    *(found.name for found in pkgutil.walk_packages(rules.__path__, "hrxl.rules.")),
]

for _source in _SOURCES:
    importlib.import_module(_source)


def _place(function: Function) -> tuple[int, int, int]:
    rule = function.rule
    return TOPICS.index(function.topic), _SOURCES.index(rule.__module__), rule.__code__.co_firstlineno


#: By name, in the manual's order.
FUNCTIONS: dict[str, Function] = {
    function.name: function for function in sorted(DECLARED.values(), key=_place)
}


class Target(NamedTuple):
    """The function that a call really runs, behind any EXPLAIN or ODDS, and where its arguments stand.

    `function` is None if the argument that names it is not known. That argument may then be a table.
    """

    function: Function | None
    first: int  # the position of its first argument
    table: int | None  # of the argument that names a table
    roll: int | None  # of the roll argument; odds have none


#: Says whether a name is that of a GM's rule, as `Campaign.is_rule` does.
IsRule = Callable[[str], bool]


def no_rules(name: str) -> bool:
    return False


def target_of(name: str, arguments: Iterable[object], is_rule: IsRule = no_rules) -> Target:
    """What a call runs. Only the leading `arguments` are looked at, and only text can name anything.

    A GM's rule has its roll after its inputs, where a table's follows its name. If the arguments could be
    either's, only `is_rule` can tell.
    """
    target = _OWN_TARGETS.get(name)
    if target:
        return target
    function, first, rolls = FUNCTIONS[name], 0, True
    names = iter(arguments)
    while function.name not in _OWN_TARGETS:
        rolls = rolls and function.explains
        rule = next(names, None)
        if not isinstance(rule, str):
            return Target(None, first, table=first, roll=None)
        if rule.strip() in FUNCTIONS:
            function, first = FUNCTIONS[rule.strip()], first + 1
        elif as_dice(rule) is not None:  # dice, a table or a GM's rule is itself the first argument
            function = FUNCTIONS["ROLL"]
        else:
            function = FUNCTIONS["ROLLRULE" if rolls and _has_inputs(rule, names, is_rule) else "ROLLTABLE"]
    return _target_at(function, first, rolls)


def _has_inputs(name: str, following: Iterator[object], is_rule: IsRule) -> bool:
    """Whether there is a place for a rule's inputs between this name and its roll."""
    if is_automatic_label(next(following, None)):  # it was labelled as a table, which a rule accepts
        return False
    return next(following, None) not in (None, BLANK, "", 0) or is_rule(name)  # a table takes nothing there


def _target_at(function: Function, first: int, rolls: bool) -> Target:
    positions = {parameter.kind: at for at, parameter in enumerate(function.parameters, first)}
    return Target(function, first, positions.get("table"), positions.get("roll") if rolls else None)


#: The functions that are given no rule to run, and so are their own targets.
_OWN_TARGETS = {
    name: _target_at(function, 0, rolls=True)
    for name, function in FUNCTIONS.items()
    if not any(parameter.kind == "rule" for parameter in function.parameters)
}
