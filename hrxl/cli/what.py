"""Reading the WHAT of `hrxl roll` and `hrxl odds` as it is typed in a terminal."""

import re

from hrxl.dice.notation import parse
from hrxl.errors import Refusal
from hrxl.functions.my_rules.finding import find_rule
from hrxl.functions.outside_names import require_known
from hrxl.functions.results.references import RuleCall, read_reference
from hrxl.registry import FUNCTIONS
from hrxl.tables.rulebook import Rulebook

_SIGNED_NUMBER = re.compile(r"[-+]\d+")


def as_call(rulebook: Rulebook, words: list[str], rolls: bool = True) -> list[str]:
    """The arguments of EXPLAIN or ODDS. Dice, a name and a rule's inputs need no quotes.

    If it `rolls`, a number after a table's name is the total that fell, and not a modifier.
    """
    whole = " ".join(words)
    if words[0] in FUNCTIONS:
        return words
    ends_with_a_total = rolls and bool(words[1:]) and _SIGNED_NUMBER.fullmatch(words[-1])
    if _is_table(rulebook, whole) and not (ends_with_a_total and _is_table(rulebook, " ".join(words[:-1]))):
        return [whole]
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        if (rule := find_rule(rulebook, name)) and len(rule.name.split()) == len(name.split()):
            return ["ROLLRULE", rule.name, " ".join(words[length:])]
    if words[0].upper() in FUNCTIONS and not _is_table(rulebook, words[0]):
        return [words[0].upper(), *words[1:]]
    return [whole] if _is_dice(rulebook, whole) else words


def _is_dice(rulebook: Rulebook, text: str) -> bool:
    """Whether all of it is one roll, and not dice with a label after them."""
    try:
        require_known(rulebook, parse(text))
    except Refusal:
        return False
    return True


def _is_table(rulebook: Rulebook, reference: str) -> bool:
    """Whether it names a roll table, even one that is broken."""
    try:
        found = read_reference(rulebook, reference)
    except Refusal as refusal:
        return refusal.problem is not None
    return not isinstance(found, RuleCall) or bool(found.arguments)
