"""Cutting ROLLRULE's inputs, be they one text or a range, into values in order and name=value pairs."""

import re
from typing import NamedTuple

from hrxl.dice.parser import NAME, QUOTED
from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, filled_rows
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.names import keyboard_form, quoted
from hrxl.tables.cells import Cell, is_blank, text_of
from hrxl.tables.results import split_outside

_LONGEST = 2_000  # characters
_PAIR_START = re.compile(rf"{QUOTED}|\([^()]*\)|(?<![^\s])(?P<name>{NAME})\s*=(?!=)")
_NUMBERS = re.compile(r"[-+]?\d+(?: [-+]?\d+)+")


class TypedInputs(NamedTuple):
    in_order: list[Cell]  # a blank one is left out
    pairs: list[tuple[str, Cell]]


def cut_inputs(rule: OwnRule, typed: Cell | Rows) -> TypedInputs:
    if isinstance(typed, list):
        found = _from_range(rule, typed)
    else:
        found = _from_text(typed) if isinstance(typed, str) else TypedInputs([typed], [])
    while found.in_order and is_blank(found.in_order[-1]):
        found.in_order.pop()
    return found


def _from_text(typed: str) -> TypedInputs:
    if len(typed) > _LONGEST:
        raise Refusal(f"A rule's inputs can have at most {_LONGEST:,} characters; shorten them")
    in_order, pairs = found = TypedInputs([], [])
    for item in split_outside(typed, ",;\n"):
        starts = [start for start in _PAIR_START.finditer(item) if start["name"]]
        ends = [*(start.start() for start in starts), len(item)]
        first = item[: ends[0]].strip()
        if first and pairs:
            raise Refusal(f"{quoted(first)} follows a name=value pair; give it its name too")
        if _NUMBERS.fullmatch(keyboard_form(first)):
            in_order += keyboard_form(first).split()
        elif first or not (starts or pairs):
            in_order.append(first)
        pairs += [
            (start["name"], item[start.end() : end]) for start, end in zip(starts, ends[1:], strict=True)
        ]
    return found


def _from_range(rule: OwnRule, rows: Rows) -> TypedInputs:
    """A range is values in order, or the inputs' names with their values beside or under them."""
    filled_rows(rows)  # which passes on an error in it

    def names_in(pairs: list[tuple[str, Cell]]) -> int:
        return sum(rule.input_named(name) is not None for name, _ in pairs)

    readings = (
        [(text_of(line[0]), line[1]) for line in lines if len(line) == 2 and not is_blank(line[0])]
        for lines in (rows, zip(*rows, strict=False))
    )
    pairs = max(readings, key=names_in)
    if names_in(pairs):
        return TypedInputs([], [(name, cell) for name, cell in pairs if not is_blank(cell)])
    if len(rows) > 1 and max(map(len, rows)) > 1:
        raise Refusal(
            f"{rule.name}'s inputs are one row or column, or names beside values; use: {rule.usage()}"
        )
    return TypedInputs([cell for row in rows for cell in row], [])
