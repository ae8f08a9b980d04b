"""Bar charts in the campaign's style."""

from collections.abc import Sequence
from typing import Any

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import CharacterProperties, Font, Paragraph, ParagraphProperties
from openpyxl.worksheet.cell_range import CellRange

from hrxl.workbook.build import style
from hrxl.workbook.build.page import Page

PERCENT = "0%"
_SERIES_COLOURS = (style.BLUE, "E08A2E", style.NAVY)
_LEFT_MARGIN, _TOP_MARGIN = 90_000, 20_000  # in EMU, of which a pixel has 9,525


def add_bar_chart(
    page: Page,
    over: str,
    title: str,
    values: str,
    labels: str,
    *,
    number_format: str = "General",
    has_legend: bool = False,
    horizontal: bool = False,
    colours: Sequence[str] = _SERIES_COLOURS,
    skips_hidden_cells: bool = False,
    axis_end: float | None = None,
) -> None:
    """Draws a chart over the cells `over`. All ranges are the page's own, and may be hidden.

    `labels` is a column or a row, and each column or row of `values` that runs beside it is a series.
    With a legend, each series starts one cell earlier, at its name.
    """
    chart = _empty_chart(title, number_format)
    chart.visible_cells_only, chart.y_axis.scaling.max = skips_hidden_cells, axis_end
    in_rows = CellRange(labels).size["rows"] == 1
    chart.add_data(_reference(page, values), from_rows=in_rows, titles_from_data=has_legend)
    chart.set_categories(_reference(page, labels))
    for series, colour in zip(chart.series, colours, strict=False):
        series.graphicalProperties.solidFill = colour
        series.invertIfNegative = False
    if has_legend:
        chart.legend.position, chart.legend.txPr = "r", _small_text()
    else:
        chart.legend = None
    if horizontal:
        chart.type = "bar"
        chart.x_axis.scaling.orientation = "maxMin"  # the first label at the top
        chart.x_axis.tickLblSkip = 1
    cells = CellRange(over)
    top_left = AnchorMarker(cells.min_col - 1, _LEFT_MARGIN, cells.min_row - 1, _TOP_MARGIN)
    chart.anchor = TwoCellAnchor("twoCell", top_left, AnchorMarker(cells.max_col, 0, cells.max_row, 0))
    page.sheet.add_chart(chart)


def _reference(page: Page, cells: str) -> Any:
    return Reference(page.sheet, *CellRange(cells).bounds)


def _empty_chart(title: str, number_format: str) -> Any:
    chart = BarChart(gapWidth=40)
    chart.title = title
    chart.title.overlay = False
    chart.title.tx.rich.p[0].r[0].rPr = _letters(bold=True)
    chart.roundedCorners = False
    chart.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    chart.y_axis.number_format = number_format
    chart.y_axis.scaling.min = 0 if "%" in number_format else None
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=style.RULE))
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete, axis.txPr = False, _small_text()
    return chart


def _letters(bold: bool = False) -> Any:
    return CharacterProperties(sz=900 if bold else 800, b=bold, solidFill=style.INK, latin=Font(style.FONT))


def _small_text() -> Any:
    return RichText(p=[Paragraph(ParagraphProperties(defRPr=_letters()), endParaRPr=_letters())])
