"""The two sheets that commands type on: Past fights, and Fight forecast. Each is hidden until then."""

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.live.commands.end_fight import PAST_HEADINGS
from hrxl.live.commands.forecast import HEADING_ROW, HEADINGS, NOTE_ROWS, VARIANT_ROWS
from hrxl.live.filled_sheets import FORECAST_TITLE_ROW, PAST_HEADING_ROW
from hrxl.rules.fights.forecast_report import CHANCES
from hrxl.tables.grid import Area, address
from hrxl.tables.play_sheets import FIGHT_FORECAST, PAST_FIGHTS
from hrxl.workbook.build import style
from hrxl.workbook.build.charts import add_bar_chart
from hrxl.workbook.build.page import Page

_PERCENTAGE = '0"%"'  # of a whole number, which every host and language enters alike
_PAST_WIDTHS = (70, 50, 120, 130, 50, 70, 110, 60, 340, 250)


def add_past_fights(workbook: Workbook) -> None:
    page = Page(workbook, PAST_FIGHTS)
    page.widths(_PAST_WIDTHS)
    page.banner(
        "A1:C1",
        f"D1:{get_column_letter(len(PAST_HEADINGS))}1",
        "Each fight as it was played. House Rules > End fight adds the next. It is all plain text, so no "
        "later edit to a rule or to the party changes it.",
    )
    for column, heading in enumerate(PAST_HEADINGS):
        page.put(address(PAST_HEADING_ROW, column), heading, style.HEADING)
        look = style.PLAIN.but(size=9, wrap=True, down="top")
        look.apply(page.sheet.column_dimensions[get_column_letter(column + 1)])
    page.sheet.freeze_panes = address(PAST_HEADING_ROW + 1, 0)


def add_fight_forecast(workbook: Workbook) -> None:
    page = Page(workbook, FIGHT_FORECAST)
    last, first_charted = len(HEADINGS) - 1, len(HEADINGS) - len(CHANCES)
    page.widths([210, *[150] * (first_charted - 1), *[110] * len(CHANCES)])
    page.banner(
        "A1",
        str(Area(0, 1, 0, last)),
        "House Rules > Forecast fills this in; it does not follow later edits. After each ± is the 95% "
        "error: the true figure is that near, 19 times in 20. A smaller difference may be chance.",
    )
    page.put(address(FORECAST_TITLE_ROW, 0), look=style.SECTION)
    page.height(FORECAST_TITLE_ROW + 1, 26)
    for column, heading in enumerate(HEADINGS):
        look = style.HEADING if column < first_charted else style.CAPTION.but(colour=style.FAINT)
        page.put(address(HEADING_ROW, column), heading, look.centred if column else look)
    figure = style.PLAIN.but(size=8, colour=style.FAINT, number=_PERCENTAGE).centred
    looks = [style.RESULT, *[style.NUMBER_RESULT] * (first_charted - 1), *[figure] * len(CHANCES)]
    for row in VARIANT_ROWS:
        for column, look in enumerate(looks):
            page.put(address(row, column), look=look)
    page.height(VARIANT_ROWS.stop + 1, 210)
    add_bar_chart(
        page,
        over=str(Area(VARIANT_ROWS.stop, 0, VARIANT_ROWS.stop, last)),
        title="How the fight goes",
        values=str(Area(HEADING_ROW, first_charted, VARIANT_ROWS[-1], last)),
        labels=str(Area(VARIANT_ROWS.start, 0, VARIANT_ROWS[-1], 0)),
        number_format=_PERCENTAGE,
        has_legend=True,
        colours=(style.BLUE, "E08A2E", style.RED),
        skips_hidden_cells=True,
        axis_end=100,
    )
    for row in NOTE_ROWS:
        page.put(address(row, 0), look=style.PLAIN.but(size=9))
