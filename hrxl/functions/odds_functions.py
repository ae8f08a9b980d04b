"""Functions about other functions: a roll in words, and exact odds."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from hrxl.dice.automatic_labels import is_automatic_label
from hrxl.dice.exact import shared_budget
from hrxl.dice.expression import COMPARISONS, TYPED_COMPARISONS, Chain, is_fixed
from hrxl.dice.notation import MOST_CHARACTERS, as_sure_dice, is_a_roll, looks_like_dice, parse
from hrxl.dice.odds import Odds
from hrxl.dice.totals import mean_of
from hrxl.errors import Refusal
from hrxl.functions.arguments import Argument, Rows, as_given, text
from hrxl.functions.calls import BoundCall, for_cells, odds_of_dice
from hrxl.functions.declare import DECLARED, Function, cell_function
from hrxl.functions.results.references import RuleCall, read_reference
from hrxl.functions.rule_functions import rule_given
from hrxl.functions.table_functions import TOPIC, dice_in
from hrxl.names import keyboard_form, nearest, quoted
from hrxl.tables.catalog import MY_RULES, bundled
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.grid import Grid
from hrxl.tables.read import known_by_headings
from hrxl.tables.rulebook import Rulebook

WHAT = as_given(
    "what",
    "Dice, a table, a rule of yours, or a function's name in capitals.",
    takes_range=True,
    kind="rule",
    takes_dice=True,
)
ARGS = as_given(
    "args",
    "That function's arguments in their usual places, or that rule's inputs.",
    optional=True,
    takes_range=True,
    repeats=True,
    takes_dice=True,
)

BEFORE_RESULT = " → "  # in an explanation. The arrow of a rerolled die, as in 1→4, has no spaces.
MOST_ODDS_ROWS = 100_000
_SHOWN_OF_A_TAIL = 10**12  # one part in this
_LIKE_A_FUNCTION = 0.85  # high, so that a mistyped table is not taken for a function
_MOST_TOLD = 30_000  # characters; a cell holds 32,767


def call_for(rules: Rulebook, what: Cell | Rows, arguments: Sequence[Argument]) -> BoundCall:
    """The call that `what` stands for: a function, or the one that rolls its dice, table or rule."""
    if isinstance(what, list):
        is_a_rule = known_by_headings(Grid("Range", what)) is bundled()[MY_RULES]
        return BoundCall(DECLARED["ROLLRULE" if is_a_rule else "ROLLTABLE"], [what, *arguments])
    name = text_of(what)
    if name in DECLARED:
        return BoundCall(DECLARED[name], arguments)
    if as_sure_dice(name) is None:
        try:
            found = read_reference(rules, name)
        except Refusal as refusal:
            if not refusal.problem and (function := nearest(name, DECLARED, likeness=_LIKE_A_FUNCTION)):
                raise Refusal(
                    f'There is no table {quoted(name)}; for the function, write "{function}"'
                ) from None
            if not looks_like_dice(name):
                raise
        else:
            if isinstance(found, RuleCall) and not found.arguments:
                if arguments and is_automatic_label(arguments[0]):  # given before the name was a rule's
                    arguments = [None, *arguments]
                return BoundCall(DECLARED["ROLLRULE"], [found.rule.name, *arguments])
            return BoundCall(DECLARED["ROLLTABLE"], [name, *arguments])
    return BoundCall(DECLARED["ROLL"], [name, *arguments])


@cell_function(WHAT, ARGS, topic=TOPIC, gives="words", example='"CRIT","1d8+2",,"example"', explains=True)
def explain(rules: Rulebook, what: Cell | Rows, *arguments: Argument) -> str:
    """Tells a roll in words, with every die shown.

    Give it a function's label, and it describes that very roll. It also gives the reason when a
    function shows an error.
    """
    call = call_for(rules, what, arguments)
    story: list[str] = []
    result = _in_words(call.run(rules, story), call.function)
    told = "; ".join(story)
    if len(told) + len(result) >= _MOST_TOLD:
        told = f"{told[: _MOST_TOLD // 2]}…"
    if told.endswith(f"= {result}") or (call.function.name == "ROLL" and told.endswith(f"[{result}]")):
        return told
    return f"{told}{BEFORE_RESULT}{result}" if story else result


def _in_words(result: Any, function: Function) -> str:
    value = for_cells(result, function)
    rows = value if isinstance(value, list) else [[value]]
    return "; ".join(", ".join(map(text_of, row)) for row in rows)


def word_order(rules: Rulebook, call: BoundCall) -> list[str]:
    """The Results of a GM's rule from the top, which is the order to list their odds in."""
    if call.function is not DECLARED["ROLLRULE"]:
        return []
    return [step.words for step in rule_given(rules, call.values[0]).steps if step.words]


def chances(odds: Odds[Any], first: Sequence[str] = ()) -> dict[Any, float]:
    """Each result's chance: numbers ascending, the `first` words, then the rest as the dice give them."""
    if len(odds.weights) > MOST_ODDS_ROWS:
        raise Refusal(f"This has more than {MOST_ODDS_ROWS:,} results; use MEANROLL or CHANCE")
    numbers = sorted(result for result in odds.weights if not isinstance(result, str))
    words = (result for result in odds.weights if isinstance(result, str))
    results = [*numbers, *dict.fromkeys([*(each for each in first if each in odds.weights), *words])]
    if len(results) == 1 and odds.chance(results[0]) == 1:
        return {results[0]: 1}
    # Dividing whole numbers rounds exactly, and is far quicker than putting long fractions in lowest terms.
    return {
        result: odds.weights[result] / odds.denominator
        for result in results
        if not odds.endless or odds.weights[result] * _SHOWN_OF_A_TAIL >= odds.denominator
    }


def _mean(odds: Odds[Any]) -> Fraction | None:
    if any(isinstance(result, str) for result in odds.weights):
        return None
    total = sum(
        weight * (result if isinstance(result, int) else Fraction(result))
        for result, weight in odds.weights.items()
    )
    return Fraction(total, odds.denominator)


@cell_function(WHAT, ARGS, topic=TOPIC, gives="table", example='"2d4"', is_slow=True)
def odds(rules: Rulebook, what: Cell | Rows, *arguments: Argument) -> list[list[Any]]:
    """Lists every result with its exact chance.

    Dice that only colour a result's words stay as notation. An endless tail is cut below 1e-12.
    """
    call = call_for(rules, what, arguments)
    return [list(pair) for pair in chances(call.odds(rules), word_order(rules, call)).items()]


@cell_function(WHAT, ARGS, topic=TOPIC, gives="number", example='"CRIT","1d8+2"', is_slow=True)
def mean_roll(rules: Rulebook, what: Cell | Rows, *arguments: Argument) -> Fraction:
    """Gives the exact average. TRUE counts as 1, so a check's average is its chance."""
    call = call_for(rules, what, arguments)
    if call.function.name == "ROLL" and is_fixed(dice := dice_in(rules, call.values[0])):
        call.refuse_a_roll()
        return mean_of(dice)
    mean = _mean(call.odds(rules))
    if mean is None:
        raise Refusal("This gives words, which have no average; use ODDS, or give it damage to work on")
    return mean


# The longer signs come first, so that >= is not read as >.
@cell_function(
    text("test", 'Dice and a comparison, such as "2d6+1>=8" or "d20>d20+2".'),
    topic=TOPIC,
    gives="number",
    example='"2d6+1>=8"',
    is_slow=True,
)
def chance(rules: Rulebook, test: str) -> Fraction:
    """Gives the exact chance that a comparison of dice is true."""
    typed = keyboard_form(test.replace("≠", "<>"))
    if len(typed) > MOST_CHARACTERS:
        parse(typed)  # which refuses it for its length
    signs = list(re.finditer("|".join(TYPED_COMPARISONS), typed))
    # Dice such as 2d6ro<=2 have comparisons of their own: the right one leaves dice on both sides.
    sound = [s for s in signs if is_a_roll(typed[: s.start()]) and is_a_roll(typed[s.end() :])]
    if not signs:
        raise Refusal(f"{quoted(test)} compares nothing; write it like 2d6+1>=8")
    if not sound and is_a_roll(typed):
        raise Refusal(f"{quoted(test)} is only a roll; compare it with something, as in {typed} >= 1")
    sign = (sound or signs)[-1]
    difference = Chain(dice_in(rules, typed[: sign.start()]), (("-", dice_in(rules, typed[sign.end() :])),))
    holds = COMPARISONS[TYPED_COMPARISONS[sign[0]]]
    return odds_of_dice(rules, difference).map(lambda by: holds(by, 0)).chance(True)


@cell_function(
    text("what", "The name, in capitals, of a function that has variants, such as CRIT.", kind="rule"),
    ARGS,
    topic=TOPIC,
    gives="table",
    example='"CRIT",5',
    is_slow=True,
)
def compare(rules: Rulebook, what: str, *arguments: Argument) -> list[list[Any]]:
    """Sets a rule's exact odds side by side under each variant of its topic.

    The first row names the variants, the second has their means, and each further row is one result. A
    variant that cannot answer has a blank column.
    """
    call = call_for(rules, what, arguments)
    topic = call.function.variants
    if topic is None:
        known = ", ".join(name for name, function in DECLARED.items() if function.variants and function.rolls)
        raise Refusal(f"{quoted(what)} has no variants to compare; use one of: {known}")
    names = rules[topic].names()
    answers: dict[str, Odds[Any]] = {}
    refusals = []
    with shared_budget() as budget:
        for name in names:
            try:
                answers[name] = call.odds(rules.with_variant(topic, name))
            except Refusal as refusal:
                if budget.is_spent:  # which is no fault of this variant's
                    raise
                refusals.append(refusal)
    if not answers:
        raise refusals[0] if refusals else Refusal(f"{topic} has no rows; add one")
    return side_by_side(names, answers)


def side_by_side(
    names: Sequence[str], answers: Mapping[str, Odds[Any]], first: Sequence[str] = ()
) -> list[list[Any]]:
    """A column of odds for each name, under its mean. A name with no answer has a blank one."""
    columns = {name: chances(each) for name, each in answers.items()}
    results = chances(Odds({result: 1 for column in columns.values() for result in column}, 1), first)
    return [
        ["Result", *names],
        ["Mean", *(_mean(answers[name]) if name in answers else None for name in names)],
        *(
            [result, *(columns[n].get(result, 0) if n in columns else None for n in names)]
            for result in results
        ),
    ]
