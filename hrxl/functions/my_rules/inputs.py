"""Reading what a rule is given: values in order, name=value pairs, and a row of Party or Monsters."""

import datetime
import re
from collections.abc import Iterator, Sequence

from hrxl.dice.expression import LARGEST_TOTAL, Constant, Expression, Name, Operation
from hrxl.dice.notation import looks_like_dice, parse
from hrxl.dice.parser import NAME, QUOTED
from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, filled_rows
from hrxl.functions.my_rules.rule import Input, OwnRule
from hrxl.names import hint, keyboard_form, match_key, quoted
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.cells import Cell, is_blank, number_of, text_of
from hrxl.tables.lookup_table import LookupTable
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.tables.values import Strength, read_dice
from hrxl.wording import counted

PARTY = "Party"
#: What each input is given, by its key. One that is left out takes its default.
Given = dict[str, Expression]

_LONGEST = 2_000  # characters
_PAIR_START = re.compile(rf"{QUOTED}|\([^()]*\)|(?<![^\s])(?P<name>{NAME})\s*=(?!=)")
_NUMBERS = re.compile(r"[-+]?\d+(?: [-+]?\d+)+")
_IN_QUOTES = re.compile(QUOTED)


def read_inputs(rules: Rulebook, rule: OwnRule, typed: Cell | Rows) -> Given:
    """ROLLRULE's second argument. A pair overrules the row, which overrules a default."""
    if not rule.inputs and typed == 0:  # which is how a blank cell arrives
        return {}
    in_order, pairs = _from_range(rule, typed) if isinstance(typed, list) else _from_cell(typed)
    given: Given = {}
    for name, cell in pairs:
        wanted = _input_named(rule, name)
        if wanted.key in given:
            raise Refusal(f"{name}= is given twice; keep one")
        given[wanted.key] = _value(rule, wanted, cell)
    row, in_order = _leading_row(rules, rule, in_order)
    from_row = dict(_cells_for(rule, row)) if row else {}
    open_inputs = [each for each in rule.inputs if each not in from_row or len(rule.inputs) == 1]
    while in_order and is_blank(in_order[-1]):
        in_order.pop()
    if len(in_order) > len(open_inputs):
        raise _too_many(rule, len(in_order), row)
    for wanted, cell in zip(open_inputs, in_order, strict=False):
        if not is_blank(cell):
            if wanted.key in given:
                raise Refusal(f"{rule.name}'s {wanted.name} is given twice; write each input as name=value")
            given[wanted.key] = _value(rule, wanted, cell)
    for wanted, heading in from_row.items():
        if row and wanted.key not in given:
            given[wanted.key] = _value_in(rule, wanted, row, heading)
    require_all(rule, given, row)
    return given


def match_arguments(rule: OwnRule, arguments: Sequence[Expression]) -> Given:
    """The inputs of a call such as [[Last gasp(1, fails=2)]]."""
    if len(arguments) > len(rule.inputs):
        raise _too_many(rule, len(arguments))
    given: Given = {}
    for wanted, argument in zip(rule.inputs, arguments, strict=False):
        match argument:
            case Operation("=", (Name(name), value)) if named := rule.input_named(name):
                wanted, argument = named, value
        if wanted.key in given:
            raise Refusal(f"{rule.name}'s {wanted.name} is given twice; keep one")
        if argument != Constant("") or rule.takes_words(wanted):
            given[wanted.key] = argument
    require_all(rule, given)
    return given


def require_all(rule: OwnRule, given: Given, row: Row | None = None) -> None:
    for wanted in rule.inputs:
        if wanted.key not in given and wanted.default is None:
            or_else = f", or fill in that column of {row.table.name}" if row else ""
            raise Refusal(f"{rule.name} needs its input {wanted.name}; give {wanted.name}=3{or_else}")


def _too_many(rule: OwnRule, count: int, row: Row | None = None) -> Refusal:
    if not rule.inputs:
        return Refusal(f"{rule.name} takes no inputs; leave them out (real dice or a label come after them)")
    if row:
        return Refusal(f"{rule.name} cannot tell which of {rule.usage()} you mean; write each as name=value")
    return Refusal(
        f"{rule.name} takes {counted(len(rule.inputs), 'input')} ({rule.usage()}), not {count}; give fewer"
    )


def _input_named(rule: OwnRule, name: str) -> Input:
    if wanted := rule.input_named(name):
        return wanted
    advice = hint(name, [each.name for each in rule.inputs]) if rule.inputs else "it takes none"
    raise Refusal(f"{rule.name} has no input {quoted(name)}; {advice}")


def _from_cell(typed: Cell) -> tuple[list[Cell], list[tuple[str, Cell]]]:
    """The values that come in order, and the pairs."""
    if not isinstance(typed, str):
        return [typed], []
    if len(typed) > _LONGEST:
        raise Refusal(f"A rule's inputs can have at most {_LONGEST:,} characters; shorten them")
    in_order: list[Cell] = []
    pairs: list[tuple[str, Cell]] = []
    for item in split_outside(typed, ",;\n"):
        starts = [found for found in _PAIR_START.finditer(item) if found["name"]]
        ends = [*(found.start() for found in starts), len(item)]
        first = item[: ends[0]].strip()
        if first and pairs:
            raise Refusal(f"{quoted(first)} follows a name=value pair; give it its name too")
        if _NUMBERS.fullmatch(keyboard_form(first)):
            in_order += keyboard_form(first).split()
        elif first or not (starts or pairs):
            in_order.append(first)
        pairs += [
            (found["name"], item[found.end() : end]) for found, end in zip(starts, ends[1:], strict=True)
        ]
    return in_order, pairs


def _from_range(rule: OwnRule, rows: Rows) -> tuple[list[Cell], list[tuple[str, Cell]]]:
    """A range is values in order, or the inputs' names with their values beside or under them."""
    filled_rows(rows)  # which passes on an error in it
    for lines in (rows, list(zip(*rows, strict=False))):
        pairs = [(text_of(line[0]), line[1]) for line in lines if len(line) == 2 and not is_blank(line[0])]
        if any(rule.input_named(name) for name, _ in pairs):
            return [], [(name, cell) for name, cell in pairs if not is_blank(cell)]
    if len(rows) > 1 and max(map(len, rows)) > 1:
        raise Refusal(
            f"{rule.name}'s inputs are one row or column, or names beside values; use: {rule.usage()}"
        )
    return [cell for row in rows for cell in row], []


def _leading_row(rules: Rulebook, rule: OwnRule, in_order: list[Cell]) -> tuple[Row | None, list[Cell]]:
    """The row of Party or Monsters that the first value names, and the values after that."""
    name = in_order[0].strip() if in_order and isinstance(in_order[0], str) else ""
    if not name or _is_a_value(name):
        return None, in_order
    may_be_words = bool(rule.inputs) and rule.takes_words(rule.inputs[0])
    known: list[str] = []
    for table in _rosters(rules):
        for count in range(len(in_order), 0, -1):  # a name may have commas in it
            if row := table.get(", ".join(map(text_of, in_order[:count]))):
                is_of_use = any(_cells_for(rule, row)) or not may_be_words
                return (row, in_order[count:]) if is_of_use else (None, in_order)
        known += [row.text(table.key[0]) for row in table.rows]
    if may_be_words:
        return None, in_order
    short_for = {each for each in known if each and match_key(each.split()[0]) == match_key(name)}
    if len(short_for) == 1:
        return _leading_row(rules, rule, [short_for.pop(), *in_order[1:]])
    if not rule.inputs:
        raise _too_many(rule, len(in_order))
    example = f"{rule.inputs[0].name}=3"
    advice = f"{hint(name, known)} Or give" if known else "give"
    raise Refusal(
        f"There is no {quoted(name)} in {PARTY} or {MONSTERS}; {advice} the inputs, as in {example}"
    )


def _is_a_value(text: str) -> bool:
    is_truth = text.upper() in ("TRUE", "FALSE")
    return (
        is_truth or number_of(text) is not None or looks_like_dice(text) or bool(_IN_QUOTES.fullmatch(text))
    )


def _rosters(rules: Rulebook) -> Iterator[LookupTable]:
    """Party, then the monsters. A GM's own table of either name will do."""
    for name in (PARTY, MONSTERS):
        try:
            table = rules.table(name)
        except Refusal:
            continue  # a lost sheet is among the problems, and the name may be in the other
        if isinstance(table, LookupTable):
            yield table
    yield from (table for table in rules.tables_headed_as(MONSTERS) if isinstance(table, LookupTable))


def _cells_for(rule: OwnRule, row: Row) -> Iterator[tuple[Input, str]]:
    """The inputs that the row fills, each with its heading."""
    for wanted in rule.inputs:
        try:
            heading = row.table.heading(wanted.name)
        except Refusal:
            continue
        if row.is_typed(heading) and keyboard_form(row.text(heading)) != "-":
            yield wanted, heading


def _value_in(rule: OwnRule, wanted: Input, row: Row, heading: str) -> Expression:
    try:
        value = row[heading]
        if isinstance(value, Strength):
            return value.score
        cell = row.text(heading).removesuffix("%") if row.text(heading).endswith("%") else row.cell(heading)
        return _value(rule, wanted, cell)
    except Refusal as refusal:
        raise row.blamed_for(refusal, heading) from None


def _value(rule: OwnRule, wanted: Input, cell: Cell) -> Expression:
    """A number, dice, a truth or words."""
    text = text_of(cell)
    if text.upper() in ("TRUE", "FALSE"):
        return Constant(text.upper() == "TRUE")
    number = number_of(cell)
    if number is not None and number.denominator == 1 and abs(number) < LARGEST_TOTAL:
        return int(number)
    if _IN_QUOTES.fullmatch(text):
        return parse(text)
    if number is None and text and not isinstance(cell, datetime.date):
        if looks_like_dice(text):
            return read_dice(text)
        if rule.takes_words(wanted):
            return Constant(text)
    raise Refusal(
        f"{rule.name}'s {wanted.name} cannot be {quoted(text)}; give a whole number, dice, or words in quotes"
    )
