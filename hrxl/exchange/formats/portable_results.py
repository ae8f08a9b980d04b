"""A result as another tool can hold it: words, dice and nested tables. All else is put into words."""

from collections.abc import Callable
from typing import NamedTuple

from hrxl.dice.expression import Constant, Expression, Field, Name, Tagged, terms
from hrxl.errors import Refusal
from hrxl.functions.results.brackets import Calculation, Choice, Grammar, Meaning, Rolled, Setting
from hrxl.functions.results.references import RuleCall, TableReference
from hrxl.functions.results.table_rolls import Roll
from hrxl.rules.bracket_words import bracket_words
from hrxl.rules.dice_words import dice_words, is_dice_alone
from hrxl.secrecy import BookBrackets
from hrxl.tables.results import Again, InlineDice, Link, Words, bracketed, split_result
from hrxl.tables.roll_table import RollTable

_NAMES = "it keeps no names or totals, so they stay as words; keep track of them by hand"


class Nested(NamedTuple):
    """A roll on another table, or on one `column` of it. With a modifier it is exported apart."""

    table: RollTable
    column: str | None = None
    modifier: Expression = 0
    times: Expression = 1


PortablePart = Words | InlineDice | Again | Nested
Parts = tuple[PortablePart, ...]


class ResultConverter:
    """Converts the results of one table, and makes a `remark` on each thing that is lost."""

    def __init__(self, table: RollTable, brackets: BookBrackets, remark: Callable[[str], None]) -> None:
        self._table = table
        self._brackets = brackets
        self._remark = remark
        self.brackets_met: set[str] = set()

    def parts(self, text: str, heading: str) -> Parts:
        if heading in self._table.as_written:
            return (Words(text),)
        converted = (
            self._bracket(each.text) if isinstance(each, Link) else (each,) for each in split_result(text)
        )
        return tuple(part for parts in converted for part in parts)

    def _bracket(self, text: str) -> Parts:
        self.brackets_met.add(text)
        if meanings := self._brackets.within(text, self._table):
            return self._convert(meanings[0])
        self._remark("a bracket that cannot be rolled stays as words")  # in a column that is not checked
        return (Words(text),)

    def _convert(self, meaning: Meaning) -> Parts:
        match meaning:
            case Calculation(Constant(str(words))):
                return (Words(words),)
            case Calculation(dice, text) if is_dice_alone(dice):
                return (InlineDice(text, _untagged(dice)),)
            case Setting(name, sign, to):
                self._remark(_NAMES)
                what = {"": "call this", "+": "add this to", "-": "take this from"}[sign]
                return (*self._convert(to), Words(f" [{what} {name.text}]"))
            case Rolled(TableReference() as reference) if nested := _nested(reference, meaning.times):
                if reference.modifier != 0:
                    self._remark("a roll with a modifier is a table of its own there, with the same chances")
                if not meaning.is_different:
                    return (nested,)
                self._remark('"different" stays as words; roll again by hand if a result comes twice')
                return nested, Words(" [no result twice]")
        self._remark(_why_words(meaning))
        return (Words(bracket_words(meaning, self._words)),)

    def _words(self, text: str) -> str:
        return "".join(
            self._link_words(each) if isinstance(each, Link) else each.text for each in split_result(text)
        )

    def _link_words(self, link: Link) -> str:
        meanings = self._brackets.within(link.text, self._table)
        return bracket_words(meanings[0], self._words) if meanings else bracketed(link.text)


def _nested(reference: TableReference, times: Expression) -> Nested | None:
    """The roll, unless its count or modifier must be worked out, or its chances cannot be."""
    table, modifier = reference.table, reference.modifier
    if not (is_dice_alone(times) and is_dice_alone(modifier)) or table.problems:
        return None
    try:
        if modifier != 0:
            Roll.on(table, modifier=modifier).chances()
    except Refusal:  # such as d66+1, which can come to 17
        return None
    column = table.heading(reference.column) if reference.column else None
    return Nested(table, None if [column] == table.result_columns else column, modifier, _untagged(times))


def _untagged(dice: Expression) -> Expression:
    if isinstance(dice, Tagged):
        return _untagged(dice.inner)
    return dice if isinstance(dice, int) else dice.with_operands([_untagged(each) for each in dice.operands])


def _why_words(meaning: Meaning) -> str:
    match meaning:
        case Grammar():
            return "[[a]] and [[s]] are written a(n) and (s)"
        case Choice():
            return "a choice stays as words; pick one by hand"
        case Rolled(RuleCall()):
            return "it cannot run a rule, so that stays as words"
        case Rolled():
            return "a roll whose count or modifier has to be worked out stays as words"
        case Calculation(Name() | Field()):
            return _NAMES
    return "a calculation stays as words; work it out by hand"


def unrolled_words(dice: InlineDice) -> str:
    """Dice that stay as words. A tool's own notation could read cs or adv another way, so those are said."""
    is_ambiguous = any(term.successes or term.advantage for term in terms(dice.dice))
    return dice_words(dice.dice) if is_ambiguous else dice.text
