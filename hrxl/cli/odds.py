"""hrxl odds: exact odds as a chart."""

import re
import shutil
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hrxl.cli.bar_chart import bar, chance_text, chart_rows, cut
from hrxl.cli.options import (
    BookOption,
    FunctionArguments,
    JsonOption,
    RulesOption,
    WhatArgument,
    open_campaign,
)
from hrxl.cli.output import can_print, progress, say, say_json, say_table
from hrxl.dice.notation import is_a_roll, looks_like_dice

if TYPE_CHECKING:
    from hrxl.campaign import Campaign

# Widths, in characters.
_SHORTEST_BAR, _LONGEST_BAR = 10, 40
_SHORTEST_LABEL = 24
_GAP = 2
_CHANCE = len(">99.99%")
_FIGURES, _FIGURES_WITH_AT_LEAST = 12, 22  # all that stands between a label and its bar


def command(
    what: WhatArgument,
    arguments: FunctionArguments = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Show the rule under each variant of its topic, side by side.")
    ] = False,
    vary: Annotated[
        str | None,
        typer.Option(
            "--vary",
            metavar="INPUT=VALUES",
            help="Show a rule of yours for each value of one input: skill=1..4.",
        ),
    ] = None,
    every_result: Annotated[
        bool, typer.Option("--all", help="A row for every result, however many, with its words in full.")
    ] = False,
    book: BookOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Chart the exact odds of dice, a table or a rule.

    \b
    hrxl odds 4d6kh3
    hrxl odds "2d6+1>=8"
    hrxl odds CRIT 1d8+2 --compare
    hrxl odds Morale --vary morale=5..9 --book campaign.xlsx
    """
    from hrxl.cli.varying import varied_odds
    from hrxl.cli.what import as_call

    if compare and vary is not None:
        raise typer.BadParameter(
            "only one thing can be set side by side; leave out --compare", param_hint="--vary"
        )
    with progress("Working out the odds"):
        campaign = open_campaign(book, rules)
        given = as_call(campaign.rulebook, [what, *(arguments or [])], rolls=False)
        if vary is not None:
            rows = varied_odds(campaign.rulebook, given, vary)
        else:
            rows = campaign.call("COMPARE", *given) if compare else _odds(campaign, given)
    if as_json:
        say_json(rows)
    elif vary is not None:
        _say_comparison(rows, every_result, "Input")
    elif compare:
        _say_comparison(rows, every_result, "Variant")
        _say_variants(campaign, given, rows)
    else:
        _say_chart(rows, every_result)


def _odds(campaign: "Campaign", given: list[str]) -> Any:
    """Each result and its chance. A test such as 2d6>=8 has the results FALSE and TRUE."""
    whole = " ".join(given)
    if looks_like_dice(given[0]) and not is_a_roll(whole) and re.search("[<>=≤≥≠]", whole):
        chance: Any = campaign.call("CHANCE", whole)
        return [row for row in ([False, 1 - chance], [True, chance]) if row[1]]
    return campaign.call("ODDS", *given)


def _say_chart(rows: list[list[Any]], every_result: bool) -> None:
    lines = chart_rows([(result, [chance]) for result, chance in rows], every_result)
    chances = [line.chances[0] for line in lines]
    is_numeric = all(type(result) in (int, float) for result, _ in rows)
    at_least = [chance_text(chance) for chance in accumulate(reversed(chances))][::-1]
    room = shutil.get_terminal_size().columns - (_FIGURES_WITH_AT_LEAST if is_numeric else _FIGURES)
    labels = [
        line.label if every_result else cut(line.label, max(room - _SHORTEST_BAR - _GAP, _SHORTEST_LABEL))
        for line in lines
    ]
    width = max(min(room - max(map(len, labels), default=0), _LONGEST_BAR), _SHORTEST_BAR)
    tallest, smooth = max(chances), can_print("▍")
    table = [["Result", "Chance", "At least"] if is_numeric else ["Result", "Chance"]]
    for label, chance, tail in zip(labels, chances, at_least, strict=True):
        figures = [chance_text(chance), tail] if is_numeric else [chance_text(chance)]
        table.append([label, *figures, bar(chance / tallest, width, smooth)])
    say_table(table, right={0, 1, 2} if is_numeric else {1})
    if is_numeric:
        say(f"\nMean {_mean(sum(result * chance for result, chance in rows))}")


def _say_comparison(rows: list[list[Any]], every_result: bool, column_is: str) -> None:
    names, means, *results = rows
    answered = [column for column in range(1, len(names)) if results[0][column] != ""]
    lines = chart_rows([(row[0], [row[column] for column in answered]) for row in results], every_result)
    columns = shutil.get_terminal_size().columns
    room = max(columns - sum(max(len(names[column]), _CHANCE) + _GAP for column in answered), _SHORTEST_LABEL)
    table = [["Result", *(names[column] for column in answered)]]
    table += [
        [line.label if every_result else cut(line.label, room), *map(chance_text, line.chances)]
        for line in lines
    ]
    say_table(table, right=range(1, len(names)))
    averages = {names[column]: means[column] for column in answered if means[column] != ""}
    if averages:
        highest, smooth = max(map(abs, averages.values())) or 1, can_print("▍")
        say()
        bars = (
            [name, _mean(mean), bar(max(mean, 0) / highest, _LONGEST_BAR, smooth)]
            for name, mean in averages.items()
        )
        say_table([[column_is, "Mean"], *bars], right={1})


def _say_variants(campaign: "Campaign", given: list[str], rows: list[list[Any]]) -> None:
    """Says which variant is in force, and why any has no column."""
    from hrxl.errors import Refusal
    from hrxl.functions.odds_functions import call_for
    from hrxl.registry import FUNCTIONS

    rulebook, topic = campaign.rulebook, str(FUNCTIONS[given[0]].variants)
    say(f"\n{topic} in force: {rulebook.setting(topic)}")
    for name, chance in zip(rows[0][1:], rows[2][1:], strict=True):
        try:
            if chance == "":
                call_for(rulebook, given[0], given[1:]).odds(rulebook.with_variant(topic, name))
        except Refusal as refusal:
            say(f"{name} is left out: {refusal.reason}")


def _mean(mean: float) -> str:
    return f"{mean:,.2f}"
