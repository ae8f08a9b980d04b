"""hrxl roll: dice, a table or a rule, with every die shown."""

from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.cli.options import (
    BookOption,
    FunctionArguments,
    RulesOption,
    SeedOption,
    WhatArgument,
    open_campaign,
)
from hrxl.cli.output import say, say_value
from hrxl.dice.expression import Expression
from hrxl.dice.notation import as_dice
from hrxl.dice.rollers import FreshDice
from hrxl.errors import Refusal

if TYPE_CHECKING:
    from hrxl.campaign import Campaign


def command(
    what: WhatArgument,
    arguments: FunctionArguments = None,
    roll: Annotated[
        str | None,
        typer.Option(
            "--roll", metavar="ROLL", help='A label, for the same dice every time, or real dice: "20 7".'
        ),
    ] = None,
    times: Annotated[int, typer.Option("--times", "-n", min=1, max=10_000, help="Roll this many times.")] = 1,
    book: BookOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
) -> None:
    """Roll dice, a table or a rule, and show every die.

    \b
    hrxl roll 4d6kh3 -n 6
    hrxl roll "Melee fumbles"
    hrxl roll CRIT 1d8+2 --rules mixed
    """
    if roll is not None and times > 1:
        raise typer.BadParameter(
            "--roll fixes the dice, so every time would be the same", param_hint="--times"
        )
    words = [what, *(arguments or [])]
    dice = as_dice(" ".join(words))
    if dice is not None and (roll, book, rules) == (None, None, None):  # no table or rule need be loaded
        for _ in range(times):
            _roll_dice(dice)
        return
    campaign = open_campaign(book, rules, seed)
    for _ in range(times):
        _roll_rule(campaign, words, roll)


def _roll_dice(dice: Expression) -> None:
    source = FreshDice()
    source.story = []
    total = source.total(dice, "")
    say("; ".join(source.story) or total)


def _roll_rule(campaign: "Campaign", words: list[str], roll: str | None) -> None:
    from hrxl.cli.what import as_call
    from hrxl.functions.calls import for_cells
    from hrxl.functions.odds_functions import call_for
    from hrxl.registry import target_of

    given = as_call(campaign.rulebook, words)
    if roll is not None:
        position = target_of("EXPLAIN", given, campaign.is_rule).roll
        if position is None:
            raise Refusal(f"{given[0]} rolls no dice; leave out --roll")
        given = [*given, *[""] * (position - len(given)), roll]
    call = call_for(campaign.rulebook, given[0], given[1:])
    if not call.function.gives_array:
        say(campaign.call("EXPLAIN", *given))
        return
    story: list[str] = []
    result = for_cells(call.run(campaign.rulebook, story), call.function)
    for line in story:
        say(line)
    if story:
        say()
    say_value(result)
