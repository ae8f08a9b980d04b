"""The function that runs a GM's own rule."""

from collections.abc import Sequence
from functools import partial

from hrxl.dice.operations import Value
from hrxl.dice.source import DiceSource
from hrxl.functions.arguments import Argument, Blank, Rows, as_given, tidy
from hrxl.functions.declare import cell_function
from hrxl.functions.my_rules.finding import rule_called, rule_in
from hrxl.functions.my_rules.inputs import read_inputs
from hrxl.functions.my_rules.rule import OwnRule
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.filling import outermost
from hrxl.functions.results.references import require_sound
from hrxl.functions.table_functions import TOPIC
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

_MORALE = (
    '{"Rule","Inputs","Let","When","Result";"Morale","score","","2d6<=score","Holds";"","","","","Flees"}'
)


def _gives_words(rules: Rulebook, arguments: Sequence[Argument]) -> bool:
    try:
        return rule_given(rules, tidy(arguments[0])).gives_words
    except Exception:  # whatever stopped the call may stop this too, and must not hide its refusal
        return False


def rule_given(rules: Rulebook, argument: Cell | Blank | Rows) -> OwnRule:
    """The rule that an argument names or holds."""
    if isinstance(argument, list):
        return rule_in(argument)
    return rule_called(rules, "" if isinstance(argument, Blank) else text_of(argument))


@cell_function(
    as_given(
        "rule",
        "The name of a rule on My rules, or a range that holds one with its headings.",
        takes_range=True,
    ),
    as_given(
        "inputs",
        'A number, a list such as "2, 1", pairs such as "dc=15 mod=2", or a range. A name from Party or '
        "Monsters may come first.",
        optional=True,
        zero_counts=True,
        blank_is_zero=False,
        takes_range=True,
    ),
    topic=TOPIC,
    gives="value",
    example=f'{_MORALE},7,"example"',
    gives_words=_gives_words,
)
def roll_rule(rules: Rulebook, dice: DiceSource, name: Cell | Rows, inputs: Cell | Rows) -> Value:
    """Runs one of your own rules, from the sheet My rules.

    A name from Party or Monsters fills each input from the column of that name. Real dice are faces, in the
    order that the rule rolls them.
    """
    rule = rule_given(rules, name)
    require_sound(rule)
    state: CallState = dice.context
    return dice.conclude_with(
        partial(state.run_rule, rule, read_inputs(rules, rule, inputs), outermost(dice))
    )
