"""The odds of a GM's rule for several values of one input, side by side."""

import re
from typing import Any

from hrxl.dice.exact import shared_budget
from hrxl.errors import Refusal
from hrxl.functions.calls import BoundCall, for_cells
from hrxl.functions.odds_functions import side_by_side, word_order
from hrxl.names import keyboard_form, quoted
from hrxl.registry import FUNCTIONS
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook

MOST_VALUES = 30
_RUN = re.compile(r"(-?\d{1,15}) ?(?:\.\.|-|to) ?(-?\d{1,15})")


def varied_odds(rulebook: Rulebook, given: list[str], varied: str) -> Any:
    """Rows as COMPARE gives them. `given` is a call of ROLLRULE, and `varied` is such as "skill=1..4"."""
    if given[0] != "ROLLRULE" or len(given) < 2:
        raise Refusal(
            f"--vary is for the inputs of a rule of your own, and {quoted(given[0])} is none; leave it out"
        )
    name, _, values = map(str.strip, varied.partition("="))
    if not name or not values:
        raise Refusal(f"--vary cannot be {quoted(varied)}; write it like skill=1..4 or dc=10,15,20")
    rule, inputs = given[1], " ".join(given[2:])
    pairs = (f"{name}={value}" for value in _values(values))
    calls = {pair: BoundCall(FUNCTIONS["ROLLRULE"], [rule, f"{inputs} {pair}".strip()]) for pair in pairs}
    with shared_budget():
        columns = {pair: call.odds(rulebook) for pair, call in calls.items()}
    order = word_order(rulebook, next(iter(calls.values())))
    return for_cells(side_by_side(list(columns), columns, order), FUNCTIONS["COMPARE"])


def _values(text: str) -> list[str]:
    values: list[str] = []
    for item in filter(None, map(keyboard_form, split_outside(text, ","))):
        if run := _RUN.fullmatch(item):
            low, high = sorted((int(run[1]), int(run[2])))
            values += map(str, range(low, high + 1)[: MOST_VALUES + 1])
        else:
            values.append(item)
    if not 0 < len(values) <= MOST_VALUES:
        raise Refusal(f"--vary takes 1 to {MOST_VALUES} values; give that many")
    return values
