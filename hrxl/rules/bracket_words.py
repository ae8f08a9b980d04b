"""A [[bracket]] in words, for a reader who carries it out with dice in hand.

Each function takes `inner`, which words a text that has further brackets, and so can keep a secret in it.
"""

from collections.abc import Callable

from hrxl.dice.expression import Bracketed, Chain, Constant, Expression, Name, replace_leaves
from hrxl.functions.results.brackets import Calculation, Choice, Grammar, Meaning, Rolled, Setting
from hrxl.functions.results.references import RuleCall, TableReference, named_in
from hrxl.functions.results.table_rolls import Roll
from hrxl.rules.dice_words import dice_words, is_dice_alone
from hrxl.rules.passages import Handout, TableButton, VisibleRow
from hrxl.tables.layout import without_as_written
from hrxl.tables.results import bracketed
from hrxl.wording import series

InnerWords = Callable[[str], str]


def bracket_words(meaning: Meaning, inner: InnerWords) -> str:
    """What stands in a bracket's place: "[roll twice on Gems]", "a(n)", or only its dice or its text."""
    match meaning:
        case Grammar(letter):
            return f"({letter})" if letter in "sS" else f"{letter}(n)"
        case Calculation(Constant(str(words))):
            return words
        case Calculation(expression) if is_dice_alone(expression):
            return _calculation(expression, inner)
    return f"[{_order(meaning, inner)}]"


def _order(meaning: Rolled | Calculation | Choice | Setting, inner: InnerWords) -> str:
    match meaning:
        case Setting(name, sign, to):
            what = _order(to, inner)
            if not sign:
                return f"{name.text}: {what}"
            return f"{what}, {'added to' if sign == '+' else 'taken from'} {name.text}"
        case Choice(options):
            said = [inner(option) or "nothing" for option in options]
            has_commas = any("," in option for option in said)
            return f"at random: {'; or '.join(said) if has_commas else series(said, 'or')}"
        case Rolled():
            return _rolled(meaning, inner)
    return _calculation(meaning.expression, inner)


def _rolled(rolled: Rolled, inner: InnerWords) -> str:
    count, reference = _calculation(rolled.times, inner), rolled.reference
    times = {"1": "", "2": " twice"}.get(count, f" {count} times")
    if isinstance(reference, RuleCall):
        given = reference.given()
        inputs = [
            f"{each.name} {_calculation(given[each.key], inner)}"
            for each in reference.rule.inputs
            if each.key in given
        ]
        return f"follow the rule {reference.rule.name}{times}" + (
            f", with {series(inputs)}" if inputs else ""
        )
    clauses = [
        f"roll{times} on {reference.table.name}",
        reference.column and without_as_written(reference.column),
        modifier_words(reference.modifier, inner),
        rolled.is_different and "with no result twice",
    ]
    return ", ".join(clause for clause in clauses if isinstance(clause, str) and clause)


def modifier_words(modifier: Expression, inner: InnerWords = str) -> str:
    """Such as "adding 2"; nothing for 0."""
    match modifier:
        case 0:
            return ""
        case int() if modifier < 0:
            return f"subtracting {-modifier}"
        case Chain(0, (("-", amount),)):
            return f"subtracting {_calculation(amount, inner)}"
    return f"adding {_calculation(modifier, inner)}"


def _calculation(expression: Expression, inner: InnerWords) -> str:
    return dice_words(with_brackets_worded(expression, inner))


def with_brackets_worded(expression: Expression, inner: InnerWords) -> Expression:
    """The calculation with words standing, as a name would, in place of each bracket."""
    return replace_leaves(
        expression, lambda leaf: Name(inner(bracketed(leaf.text))) if isinstance(leaf, Bracketed) else leaf
    )


def describe_named(handout: Handout, variant: VisibleRow, heading: str) -> str:
    """Words a cell that names a table or a rule: "roll on the Mishaps table, adding 2". Cites the table."""
    typed = variant.needed(heading)
    named = named_in(handout.rules, variant.require(heading), heading)
    if not isinstance(named, TableReference):
        return handout.words(bracketed(typed))[1:-1]
    said = f"roll on {handout.cite(named.table.name)}"
    if named.column and handout.has_cited_column(column := named.table.heading(named.column)):
        said += f" ({handout.words(without_as_written(column))})"
    modifier = modifier_words(named.modifier, handout.words)
    return f"{said}, {modifier}" if modifier else said


def offer_named(handout: Handout, variant: VisibleRow, heading: str, label: str, after: str = "") -> None:
    """Gives the rule a button that rolls on the table which a cell names, with its column and modifier."""
    named = named_in(handout.rules, variant.require(heading), heading)
    if isinstance(named, TableReference):
        handout.offer(TableButton(label, [Roll.on(named.table, named.column, named.modifier)], after=after))
