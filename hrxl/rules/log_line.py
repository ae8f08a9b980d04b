"""A line of the sheet Log: which call its cells stand for, and what the line shows of it."""

from collections.abc import Mapping
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.arguments import Argument, Rows, as_given, text
from hrxl.functions.calls import BoundCall, real_dice_in
from hrxl.functions.declare import DECLARED, ROLL, Function, cell_function
from hrxl.functions.name_functions import inputs_for, what_is
from hrxl.functions.odds_functions import BEFORE_RESULT, explain
from hrxl.functions.table_functions import TOPIC
from hrxl.names import choose
from hrxl.rules.sheet_inputs import OnLog, declared_inputs, up_to_the_roll
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

RESULT, HOW_IT_WENT = "result", "how"

_CELL_NAMES = {"number": "number", "damage": "damage dice", "traits": "traits"}  # as a refusal has them


class LoggedRule(NamedTuple):
    """A function that Log's dropdown offers under a title."""

    title: str
    function: Function
    takes: OnLog


def logged_rules() -> list[LoggedRule]:
    """Gives them in the dropdown's order."""
    declared = declared_inputs(DECLARED)
    rules = [LoggedRule(each.title, DECLARED[each.function], each.log) for each in declared if each.log]
    return sorted(rules, key=lambda rule: rule.takes.place)


@cell_function(
    text("what", "A rule from Log's dropdown, such as Attack; or dice, a table or a rule of your own."),
    text("who", "Whoever rolls. A name from Party or Monsters fills your own rule's inputs.", optional=True),
    as_given(
        "number",
        "The roll needed, a modifier, a score, or your rule's inputs.",
        optional=True,
        zero_counts=True,
    ),
    text("damage", "Damage dice, for an attack or a critical hit.", optional=True),
    text("traits", "Traits such as adv, or a fumble's weapon.", optional=True),
    text("faces", 'Real dice, such as "20 7". They take the place of the roll argument.', optional=True),
    text("part", f'"{RESULT}", or "{HOW_IT_WENT}" for its dice. Left out: the result.', optional=True),
    ROLL,
    topic=TOPIC,
    gives="value",
    example=f'"Attack",,11,"1d8+2",,,"{HOW_IT_WENT}","example"',
    gives_words=lambda rules, arguments: True,  # Log shows every refusal on its line
)
def log_line(
    rules: Rulebook,
    what: str,
    who: str | None,
    number: Cell,
    damage: str | None,
    traits: str | None,
    faces: str | None,
    part: str | None,
    roll: Cell | Rows,
) -> Cell:
    """Rolls a line of the sheet Log, and gives its result or how it went.

    A label gives the dice that it gives the rule, dice or table itself. A check says Pass or Fail, and a rule
    of your own Yes or No. Whatever the roll would ignore is refused.
    """
    cells = {"number": text_of(number), "damage": damage or "", "traits": traits or ""}
    function, arguments = _call_of(rules, what, who, cells)
    if faces and real_dice_in(faces):
        roll = faces
    arguments = [*arguments, roll]
    if choose(part or RESULT, (RESULT, HOW_IT_WENT), "part") == HOW_IT_WENT:
        return explain(rules, function.name, *arguments).partition(BEFORE_RESULT)[0]
    result: Cell = BoundCall(function, arguments).run(rules)
    if not isinstance(result, bool):
        return result
    if function.gives == "truth":
        return "Pass" if result else "Fail"
    return "Yes" if result else "No"


def _call_of(
    rules: Rulebook, what: str, who: str | None, cells: Mapping[str, str]
) -> tuple[Function, list[Argument]]:
    """The function that a line runs, and its arguments up to the roll."""
    for title, function, takes in logged_rules():
        if title.casefold() == what.casefold():
            _refuse_all_but(what, cells, *takes.cells)
            return function, [*up_to_the_roll(function, [cells[cell] for cell in takes.cells])]
    kind, number = what_is(rules, what), cells["number"]
    if kind == "dice":
        _refuse_all_but(what, cells, "number", "traits")
        return DECLARED["ROLL"], [_modified_dice(what, number, cells["traits"])]
    _refuse_all_but(what, cells, "number")
    if kind == "table":  # in brackets, since a table may be called Loot+1
        return DECLARED["ROLLTABLE"], [f"{what}+({number})" if number else what]
    return DECLARED["ROLLRULE"], [what, inputs_for(rules, what, who, number)]


def _refuse_all_but(what: str, cells: Mapping[str, str], *used: str) -> None:
    for cell, typed in cells.items():
        if typed and cell not in used:
            raise Refusal(f"{what} takes no {_CELL_NAMES[cell]}; clear that cell")


def _modified_dice(dice: str, modifier: str, traits: str) -> str:
    """Dice with what was typed beside them, such as 2, -1, 1d4, adv or 2 dis."""
    if modifier:  # a plus may come before another sign, but not before a word
        dice += f" {modifier}" if modifier.lower().startswith(("adv", "dis")) else f"+{modifier}"
    return f"{dice} {traits}".rstrip()
