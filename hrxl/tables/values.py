"""A cell as its column's type, checked against the column's JSON Schema."""

import datetime
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from hrxl.dice.expression import Expression, is_fixed
from hrxl.dice.notation import parse
from hrxl.errors import Refusal
from hrxl.names import hint, keyboard_form, match_key, quoted
from hrxl.tables.catalog import Column
from hrxl.tables.cells import Cell, fault_of, is_blank, number_of, text_of, truth_of, whole_number_of
from hrxl.tables.simple_schemas import surely_passes
from hrxl.tables.spans import Span, read_span, readings_of_date

_PLAIN_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_ODD_DICE = (2, 3, 5, 30)  # old books roll these too, one at a time


class Reading(NamedTuple):
    """A cell's value, or its problem. A note tells of a value that took some interpreting."""

    value: Any = None
    problem: str | None = None
    note: str | None = None


class Strength(NamedTuple):
    """A Strength score, with the percentile of an exceptional one: 18/50."""

    score: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.score}/{self.percentile % 100:02}" if self.percentile else str(self.score)


@lru_cache(maxsize=20_000, typed=True)  # each distinct value of a column is checked once
def read_value(cell: Cell, column: Column) -> Reading:
    if fault := fault_of(cell):
        return Reading(problem=fault)
    is_dash = column.type == "integer" and not column.required and keyboard_form(str(cell)) == "-"
    if is_blank(cell) or is_dash:
        if column.required:
            return Reading(problem=f"{column.heading} is blank; type {_wanted(column)}")
        if "default" not in column.schema:
            return Reading()
        cell = column.schema["default"]
    note = None
    try:
        if isinstance(cell, datetime.date) and column.type not in ("text", "any"):
            cell = _before_it_became_a_date(cell, column)
            note = f"a date was read as {cell}; format the column as text and type it again"
        value = _READERS[column.type](cell)
    except Refusal as refusal:
        return Reading(problem=refusal.reason[0].lower() + refusal.reason[1:])
    if value is None:
        return Reading(problem=f"{column.heading} cannot be {quoted(text_of(cell))}; type {_wanted(column)}")
    if column.type == "dice" and not is_fixed(value) and not column.schema.get("x-any-roll"):
        return Reading(
            problem=f"{column.heading} cannot be {quoted(text_of(cell))}; type plain dice, such as 1d6"
        )
    if column.type == "text":
        value = next((choice for choice in column.choices if match_key(choice) == match_key(value)), value)
    return Reading(value, _schema_problem(value, cell, column), note)


def _schema_problem(value: Any, cell: Cell, column: Column) -> str | None:
    instance = text_of(cell) if column.schema.get("type") == "string" and column.type != "text" else value
    instance = float(instance) if isinstance(instance, Fraction) else instance
    if surely_passes(instance, column.schema):
        return None
    for error in _validator(column).iter_errors(instance):
        shown = f"{column.heading} cannot be {quoted(text_of(cell))}"
        if error.validator == "enum":
            return f"{shown}; {hint(str(value), column.choices)}"
        return f"{shown}; type {_wanted(column)}"
    return None


@lru_cache(maxsize=1024)
def _validator(column: Column) -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(column.schema)


def _wanted(column: Column) -> str:
    """What to type in the column, for a message."""
    if column.type == "text" and column.choices:
        return "one of: " + ", ".join(column.choices)
    if "examples" in column.schema:
        return str(column.schema["examples"][0])
    least, most = column.schema.get("minimum"), column.schema.get("maximum")
    if "exclusiveMinimum" in column.schema:
        return f"{_EXAMPLES[column.type]} above {column.schema['exclusiveMinimum']}"
    if least is not None:
        return f"{_EXAMPLES[column.type]} from {least}" + (" up" if most is None else f" to {most}")
    return _EXAMPLES[column.type] + ("" if most is None else f" up to {most}")


def _before_it_became_a_date(date: datetime.date, column: Column) -> str:
    """What was typed in a cell that a spreadsheet has turned into a date. Refuses if that is in doubt."""
    if column.type == "strength" and date.day == 18:
        return f"18/{date.month:02}"
    # With no neighbours to go by, a first of the month is a day and month only if the other reading is odd.
    readings = readings_of_date(date)
    if column.type == "dice":
        readings = [span for span in readings if _dice_for(span)]
    if column.type in ("dice", "range") and len(readings) == 1:
        return str(readings[0])
    raise Refusal(f"{column.heading} has turned into a date; format the column as text and type it again")


def read_dice(cell: Cell) -> Expression:
    """Dice, or a range as old books print them: 1-3 is d3, 2-7 is d6+1, 2-8 is 2d4."""
    text = keyboard_form(text_of(cell))
    if not (ends := re.fullmatch(r"(\d{1,6}) ?- ?(\d{1,6})", text)):
        return parse(text)
    span = Span(int(ends[1]), int(ends[2]))
    if dice := _dice_for(span):
        return parse(dice)
    raise Refusal(f"No usual dice give {text}; write the dice, as in 2d6+1")


def _dice_for(span: Span) -> str | None:
    """The likeliest dice whose totals run from one end of the span to the other."""
    low, high = int(span.low), int(span.high)
    if low == 1 and high in (*_ODD_DICE, *_USUAL_DICE):
        return f"1d{high}"
    for count in (low, 1, 2, 3, 4):
        for sides in (*_USUAL_DICE, 3, 2):
            if count and count * (sides - 1) == high - low and (count in (1, low) or sides > 3):
                return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")
    return None


def read_strength(cell: Cell) -> Strength | None:
    if found := re.fullmatch(r"18 ?[/(] ?(\d\d|100|[1-9])\)?%?", keyboard_form(text_of(cell))):
        return Strength(18, int(found[1]) or 100)
    score = whole_number_of(cell) if "/" not in text_of(cell) else None
    return Strength(score) if score is not None and score > 0 else None


def _read_whole(cell: Cell) -> int | None:
    return whole_number_of(cell.strip().removesuffix("%") if isinstance(cell, str) else cell)


def _read_range(cell: Cell) -> Span | None:
    spans = read_span(cell)
    return spans[0] if spans and len(spans) == 1 else None


def read_list(cell: Cell) -> tuple[str, ...]:
    return tuple(word.strip() for word in re.split(r"[,;/]| or | and ", text_of(cell)) if word.strip())


def _read_levels(cell: Cell) -> tuple[int, ...] | None:
    levels = [whole_number_of(word) for word in re.findall(r"[^\s,;]+", text_of(cell))]
    return tuple(level for level in levels if level) if all(levels) else None


def _read_anything(cell: Cell) -> Any:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, str) and _PLAIN_WHOLE_NUMBER.fullmatch(cell):  # as text, IF("5">=15, …) would say yes
        return int(cell)
    return cell if isinstance(cell, bool | int | float) else text_of(cell)


_READERS: dict[str, Callable[[Cell], Any]] = {
    "text": text_of,
    "integer": _read_whole,
    "number": number_of,
    "fraction": number_of,
    "boolean": truth_of,
    "range": _read_range,
    "levels": _read_levels,
    "dice": read_dice,
    "formula": lambda cell: parse(text_of(cell), "formula"),
    "list": read_list,
    "strength": read_strength,
    "any": _read_anything,
}
_EXAMPLES = {
    "text": "some text",
    "integer": "a whole number",
    "number": "a number",
    "fraction": "a number or a fraction",
    "boolean": "yes or no",
    "range": "a number or a range, such as 9-12 or 18+",
    "levels": "levels, such as 3, 6, 9",
    "dice": "dice, such as 1d6",
    "formula": "a sum of roll, max and dice, such as max+roll",
    "list": "names with commas between",
    "strength": "a score, such as 16 or 18/50",
    "any": "a value",
}
