"""hrxl forecast: how a fight is likely to go."""

import shutil
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from hrxl.cli.bar_chart import bar
from hrxl.cli.options import BookArgument, JsonOption, RulesOption, SeedOption, open_campaign
from hrxl.cli.output import can_print, progress, say, say_json, say_table

if TYPE_CHECKING:
    from hrxl.rules.fights.forecast_report import Forecast

_BAR = 40  # characters for 100%


def command(
    book: BookArgument,
    foes: Annotated[
        str | None,
        typer.Option(
            "--foes", metavar="FOES", help='Such as "4 Goblin, Ogre". Left out: those on Encounter.'
        ),
    ] = None,
    compare: Annotated[
        str | None,
        typer.Option("--compare", metavar="TOPIC", help="Each variant of crits, fumbles or initiative."),
    ] = None,
    fights: Annotated[
        int | None, typer.Option("--fights", metavar="N", help="How many to play. Left out: 2,000.")
    ] = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a fight many times under the campaign's own rules, and say how it tends to go.

    \b
    hrxl forecast campaign.xlsx --foes "4 Goblin, Ogre"
    hrxl forecast campaign.xlsx --compare crits --fights 500
    """
    from hrxl.live.encounter_sheet import sides_to_forecast
    from hrxl.rules.fights.forecast_report import USUAL_FIGHTS, forecast

    with progress("Reading the campaign") as show_progress:
        rulebook = open_campaign(book, rules, seed).rulebook
        count = USUAL_FIGHTS if fights is None else fights
        found = forecast(rulebook, *sides_to_forecast(rulebook.book, foes), compare, count, show_progress)
    if as_json:
        say_json(_as_json(found))
    else:
        _say_forecast(found)


def _as_json(found: "Forecast") -> dict[str, object]:
    """The figures are those of the rules in force."""
    variants = {name: found.figures(name) for name in found.by_variant}
    compared = {"topic": found.topic, "in_force": found.in_force, "variants": variants} if found.topic else {}
    asked = {
        "foes": found.foes,
        "fights": found.fights,
        "assumes": found.assumes,
        "leaves_out": found.leaves_out,
    }
    return variants[found.in_force] | compared | asked


def _say_forecast(found: "Forecast") -> None:
    from hrxl.rules.fights.forecast_report import CHANCES, FIGURES

    say(f"{found.title} After each ± is the 95% error.\n")
    if found.topic:
        rows = ([found.label(name), *found.in_words(name)] for name in found.by_variant)
        say_table([[found.topic, *FIGURES.values()], *rows], right=range(1, len(FIGURES) + 1))
        for figure in CHANCES:
            say(f"\n{FIGURES[figure]}")
            chances = {name: found.figures(name)[figure] for name in found.by_variant}
            bars = (
                [f"  {name}", f"{chance:.1%}", bar(chance, _BAR, can_print("▍"))]
                for name, chance in chances.items()
            )
            say_table(bars, right={1})
    else:
        say_table(zip(FIGURES.values(), found.in_words(found.in_force), strict=True), right={1})
    width = shutil.get_terminal_size().columns
    for heading, lines in (("It assumes", found.assumes), ("It leaves out", found.leaves_out)):
        say(f"\n{heading}")
        for line in lines:
            say(textwrap.fill(line, width, initial_indent="- ", subsequent_indent="  "))
