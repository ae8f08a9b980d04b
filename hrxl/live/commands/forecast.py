"""Forecast: playing the fight many times, and typing how it went on a sheet that has a chart."""

from collections.abc import Iterator, Sequence

from hrxl.errors import Refusal
from hrxl.live.context import Context
from hrxl.live.declare import NO, Question, command
from hrxl.live.encounter_sheet import sides_to_forecast
from hrxl.live.filled_sheets import FORECAST_TITLE_ROW
from hrxl.live.steps import Action, Step, say
from hrxl.names import key, quoted
from hrxl.rules.fights import forecast_report
from hrxl.rules.fights.forecast_report import CHANCES, FIGURES, TOPICS, USUAL_FIGHTS, Forecast
from hrxl.tables.cells import is_blank, whole_number_of
from hrxl.tables.grid import address
from hrxl.tables.play_sheets import ENCOUNTER, FIGHT_FORECAST

# The sheet's rows under its title, from 0.
HEADING_ROW, VARIANT_ROWS = 2, range(3, 23)
NOTE_ROWS = range(VARIANT_ROWS.stop + 1, VARIANT_ROWS.stop + 41)  # under the chart
HEADINGS = ("Rules", *FIGURES.values(), *(FIGURES[name] for name in CHANCES))

_MOST_FIGHTS = 20_000  # since a spreadsheet cannot be used, or told to stop, until it is done


@command(
    "Forecast",
    group="Fights",
    icon="ChartTypeColumnInsertGallery",
    questions=[
        Question("foes", "Foes", ENCOUNTER),
        Question("compare", "Compare", NO, (NO, *TOPICS)),
        Question("fights", "Fights", str(USUAL_FIGHTS)),
    ],
    hint=f"Name foes such as 4 Goblin, Ogre; or leave {ENCOUNTER}, for those on that sheet.",
    edits=True,
)
def forecast(context: Context, foes: str, compare: str, fights: str) -> list[Step]:
    """Play a fight many times under your rules, to see how often the party wins, drops or dies."""
    count = whole_number_of(fights)
    if count is None or count > _MOST_FIGHTS:
        raise Refusal(f"Fights cannot be {quoted(fights)}; give a number up to {_MOST_FIGHTS:,}")
    found = forecast_report.forecast(
        context.book.campaign.rulebook,
        *sides_to_forecast(context.book, None if key(foes) == key(ENCOUNTER) else foes),
        compare=None if compare == NO else compare,
        fights=count,
        show_progress=context.show_progress,
    )
    figures = zip(FIGURES.values(), found.in_words(found.in_force), strict=True)
    return [
        *_typing(context, found),
        Step("select", FIGHT_FORECAST, address(FORECAST_TITLE_ROW, 0)),
        say(" ".join(f"{name}: {figure}." for name, figure in figures)),
    ]


def _typing(context: Context, found: Forecast) -> Iterator[Step]:
    is_there = FIGHT_FORECAST in context.book.sheet_names()
    variants = list(found.by_variant)[: len(VARIANT_ROWS)]
    notes = [
        *(
            [f"Only the first {len(variants)} variants fit here."]
            if len(found.by_variant) > len(variants)
            else []
        ),
        *("It assumes", *(f"• {each}" for each in found.assumes)),
        *("It leaves out", *(f"• {each}" for each in found.leaves_out)),
    ]
    rows: dict[int, Sequence[str | int]] = {FORECAST_TITLE_ROW: [found.title], HEADING_ROW: HEADINGS}
    for row, name in zip(VARIANT_ROWS, variants, strict=False):
        chances = (round(100 * found.figures(name)[each]) for each in CHANCES)
        rows[row] = [found.label(name), *found.in_words(name), *chances]
    rows |= {row: [note] for row, note in zip(NOTE_ROWS, notes, strict=False)}
    if not is_there:
        yield Step("add", FIGHT_FORECAST)
    for row in range(FORECAST_TITLE_ROW, NOTE_ROWS.stop):
        cells = rows.get(row, ())
        for column in range(len(HEADINGS)):
            where = address(row, column)
            if column < len(cells):
                action: Action = "text" if isinstance(cells[column], str) else "formula"
                yield Step(action, FIGHT_FORECAST, where, str(cells[column]))
            elif is_there and not is_blank(context.book.shown(FIGHT_FORECAST, (row, column))):
                yield Step("formula", FIGHT_FORECAST, where)
    first_unused = VARIANT_ROWS.start + len(variants)
    yield Step("show", FIGHT_FORECAST, f"{VARIANT_ROWS.start + 1}:{first_unused}")
    if first_unused < VARIANT_ROWS.stop:  # which keeps them off the chart
        yield Step("hide", FIGHT_FORECAST, f"{first_unused + 1}:{VARIANT_ROWS.stop}")
