"""The labels that keep a formula's rolls as they fell: finding, adding and replacing them."""

from collections.abc import Iterator

from hrxl.dice.automatic_labels import is_automatic_label, new_label
from hrxl.formula.calls import Call, find_calls, roll_index
from hrxl.formula.tokens import EXCEL, Span, splice, text_literal
from hrxl.registry import IsRule, no_rules


def unlabelled_rolls(formula: str, separator: str = EXCEL, is_rule: IsRule = no_rules) -> list[Call]:
    """The calls that roll afresh each time they are computed."""
    return [call for call, index in _rolls(formula, separator, is_rule) if not call.argument(index)]


def automatic_labels(formula: str, separator: str = EXCEL) -> list[str]:
    labels = [call.literal(index) for call, index in _rolls(formula, separator)]
    return [label for label in labels if label and is_automatic_label(label)]


def add_labels(formula: str, separator: str = EXCEL, is_rule: IsRule = no_rules) -> str:
    """Give every unlabelled roll a label of its own."""
    edits = []
    for call, index in _rolls(formula, separator, is_rule):
        if call.argument(index):
            continue
        label = text_literal(new_label())
        if index < len(call.arguments):
            edits.append((call.arguments[index], label))
        else:
            skipped = separator * (index + 1 - max(len(call.arguments), 1))
            edits.append((Span(call.end - 1, call.end - 1), skipped + label))
    return splice(formula, edits)


def replace_labels(formula: str, separator: str = EXCEL, renamed: dict[str, str] | None = None) -> str:
    """Roll again: new automatic labels for old. A GM's own labels and typed-in dice stay.

    Calls that shared a label go on sharing one, so that an EXPLAIN still tells of its roll.
    Pass one `renamed` to extend that over several cells.
    """
    renamed = {} if renamed is None else renamed
    edits = []
    for call, index in _rolls(formula, separator):
        old = call.literal(index)
        if old and is_automatic_label(old):
            edits.append((call.arguments[index], text_literal(renamed.setdefault(old, new_label()))))
    return splice(formula, edits)


def _rolls(formula: str, separator: str, is_rule: IsRule = no_rules) -> Iterator[tuple[Call, int]]:
    for call in find_calls(formula, separator):
        index = roll_index(call, is_rule)
        if index is not None:
            yield call, index
