"""One call of a cell function: its arguments read, its dice chosen, its rule run."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from hrxl.dice import operations
from hrxl.dice.exact import odds_of_rule
from hrxl.dice.expression import Expression, Node, is_fixed
from hrxl.dice.odds import Odds
from hrxl.dice.rollers import FreshDice, LabelledDice, Roller, TypedDice
from hrxl.dice.source import DiceSource, T
from hrxl.dice.totals import odds_of
from hrxl.errors import Refusal
from hrxl.functions.arguments import Argument, Blank, Rows, filled_cells, tidy
from hrxl.functions.context import CallContext
from hrxl.functions.declare import Function
from hrxl.functions.outside_names import require_known
from hrxl.names import keyboard_form, quoted
from hrxl.tables.cells import Cell, ShownNumber, is_blank, text_of
from hrxl.tables.excel_limits import LONGEST_TEXT, excel_length
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted

Scalar = bool | int | float | str
Value = Scalar | list[list[Scalar]]

_TOO_DEEP = "Brackets, tables and rules are nested too deep here; use fewer within each other"
_NUMBERS = re.compile(r"[\s,;+]*-?\d[\d.]*([\s,;+]+-?\d[\d.]*)*[\s,;+]*")


class BoundCall:
    """A function with its arguments read, ready to be rolled or to give its odds."""

    def __init__(self, function: Function, arguments: Sequence[Argument]) -> None:
        self.function = function
        given = [tidy(argument) for argument in arguments]
        declared = function.parameters
        if declared and declared[-1].repeats:
            declared = declared[:-1]
            given, passed_on = given[: len(declared)], given[len(declared) :]
        else:
            passed_on = []
            if not all(map(_is_left_out, given[len(declared) :])):
                names = ", ".join(parameter.name for parameter in declared)
                raise Refusal(
                    f"{function.name} takes {counted(len(declared), 'argument')} ({names}); remove the rest"
                )
            given = given[: len(declared)]
        given += [None] * (len(declared) - len(given))
        self._roll = given.pop() if function.rolls else None
        self.values = [p.value(argument, function.name) for p, argument in zip(declared, given, strict=False)]
        self.values += passed_on

    def run(self, rules: Rulebook, story: list[str] | None = None) -> Any:
        """The rule's result. Every die rolled is told in `story`, and then a table's numbers are as shown."""
        try:
            return _settled(self._run(rules, story), in_words=story is not None)
        except RecursionError:
            raise Refusal(_TOO_DEEP) from None

    def _check_dice(self, rules: Rulebook) -> None:
        for value in self.values:
            if isinstance(value, Node):
                require_known(rules, value)

    def run_on(self, rules: Rulebook, dice: DiceSource) -> Any:
        """The rule's result on dice that another call is using."""
        if not _is_left_out(self._roll):
            raise Refusal(
                f"{self.function.name} shares the dice of the roll it is in; leave out its roll argument"
            )
        self._check_dice(rules)
        return self.function.rule(rules, *([dice] if self.function.rolls else []), *self.values)

    def _run(self, rules: Rulebook, story: list[str] | None) -> Any:
        if not self.function.rolls:
            return self.function.rule(rules, *self.values)
        self._check_dice(rules)
        if self._roll == 0 and not self.function.typed_totals:
            try:  # 0 is a left-out roll, unless it can be the whole roll, as on one Fudge die
                return self._roll_with(TypedDice([0]), rules, story)
            except Refusal:
                return self._roll_with(FreshDice(), rules, story)
        return self._roll_with(_dice_for(rules, self._roll, self.function), rules, story)

    def _roll_with(self, dice: Roller, rules: Rulebook, story: list[str] | None) -> Any:
        if story is not None:
            story.clear()
            dice.story = story
        result = self.function.rule(rules, in_campaign(dice, rules), *self.values)
        dice.finish()
        return result

    def refuse_a_roll(self) -> None:
        if not _is_left_out(self._roll):
            raise Refusal(f"Odds cover every roll at once; leave out {self.function.name}'s roll argument")

    def odds(self, rules: Rulebook) -> Odds[Any]:
        function = self.function
        if function.gives_array:
            raise Refusal(f"{function.name} gives a whole {function.gives}; ask for the odds of one value")
        if function.hands_on_its_roll:
            raise Refusal(f"{function.name} has no odds; ask for those of the rule, dice or table itself")
        self.refuse_a_roll()
        if not function.rolls:
            return Odds({self.run(rules): 1}, 1)
        self._check_dice(rules)
        return odds_in_campaign(rules, lambda dice: function.rule(rules, dice, *self.values)).map(_settled)


def _dice_for(rules: Rulebook, roll: Cell | Blank | Rows, function: Function) -> Roller:
    """The dice that a roll argument asks for: fresh ones, a label's, or those that were typed."""
    if isinstance(roll, Blank):
        return FreshDice()
    typed = " ".join(map(text_of, filled_cells(roll))) if isinstance(roll, list) else text_of(roll)
    if not typed:
        return FreshDice()
    if isinstance(roll, str) and not _NUMBERS.fullmatch(keyboard_form(typed)):
        return labelled_dice(rules, roll, function.name)
    return TypedDice(real_dice_in(typed), function.typed_totals)


def labelled_dice(rules: Rulebook, label: str, function: str) -> Roller:
    """The dice that a label gives a function, under the campaign's Seed."""
    return LabelledDice(rules.setting("Seed") or "", label, function)


def real_dice_in(typed: str) -> list[int]:
    """The faces in a cell that is meant for real dice. A slip such as "2o" is refused."""
    if typed and not _NUMBERS.fullmatch(keyboard_form(typed)):
        raise Refusal("Real dice are numbers, such as 20 7")
    return [_face(word) for word in re.findall(r"[^\s,;+]+", keyboard_form(typed))]


def in_campaign(dice: DiceSource, rules: Rulebook) -> DiceSource:
    """The source, able from now on to roll what names the campaign's tables, rules and functions."""
    if dice.context is None:
        dice.context = CallContext(rules, _inner_call)
    return dice


def odds_of_dice(rules: Rulebook, dice: Expression) -> Odds[int]:
    """The exact odds of the total of any roll, be it fixed dice or a calculation."""
    return odds_of(dice) if is_fixed(dice) else odds_in_campaign(rules, lambda source: source.total(dice, ""))


def odds_in_campaign(rules: Rulebook, rule: Callable[[DiceSource], T]) -> Odds[T]:
    """The exact odds of a rule that may name the campaign's tables, rules and functions."""
    try:
        return odds_of_rule(lambda dice: rule(in_campaign(dice, rules)))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None


def _inner_call(
    rules: Rulebook, function: Function, arguments: Sequence[operations.Value], dice: DiceSource
) -> operations.Value:
    return _scalar(BoundCall(function, arguments).run_on(rules, dice))


def _settled(result: Any, in_words: bool = False) -> Any:
    """The result with each of a table's numbers as a plain number, or in words as its format shows it."""
    if isinstance(result, list):
        return [_settled(each, in_words) for each in result]
    if not isinstance(result, ShownNumber):
        return str(result) if isinstance(result, str) else result  # plain, even if it was left unrolled
    return str(result) if in_words and str(result) != text_of(result.number) else result.number


def _is_left_out(argument: Cell | Blank | Rows) -> bool:
    return not isinstance(argument, list) and (
        isinstance(argument, Blank) or is_blank(argument) or argument == 0
    )


def _face(word: str) -> int:
    if not re.fullmatch(r"-?\d{1,15}(\.0*)?", word):
        raise Refusal(f"No die shows {quoted(word)}; type whole numbers with spaces between, or one label")
    return 100 if word == "00" else int(word.partition(".")[0])


def for_cells(result: Any, function: Function) -> Value:
    """A rule's result as a cell, or rows of cells, can hold it."""
    if not isinstance(result, list):
        return _scalar(result)
    rows = {"row": [result], "column": [[value] for value in result]}.get(function.gives, result)
    return [[_scalar(value) for value in row] for row in rows]


def _scalar(value: Any) -> Scalar:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, str) and excel_length(value) > LONGEST_TEXT:
        raise Refusal("This answer is longer than a cell can hold; ask for less at a time")
    return "" if value is None else value
