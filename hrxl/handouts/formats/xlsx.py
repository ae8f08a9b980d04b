"""A workbook of values alone. It is built afresh, so nothing of the campaign's file travels with it."""

import datetime
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.hyperlink import Hyperlink

from hrxl.formula.references import quote_sheet
from hrxl.handouts.document import Cards, Chart, Document, Rule
from hrxl.handouts.formats import layout
from hrxl.handouts.options import WORKBOOK_MARK, HandoutOptions
from hrxl.tables.addresses import sheet_name
from hrxl.tables.cells import CellError, Uncomputed, is_number
from hrxl.tables.excel_limits import LONGEST_TITLE, cut_to
from hrxl.tables.grid import Grid
from hrxl.wording import printable
from hrxl.workbook.edit.from_openpyxl import bytes_of, put_text

_font = partial(Font, name="Calibri", size=11)
_ACCENT = "6E1A12"
_HEADING_FONT, _HEADING_FILL = _font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor=_ACCENT)
_STRIPE = PatternFill("solid", fgColor="F5EFE1")
_RULED = Border(*[Side("thin", color="B08A3C")] * 4)
_ASIDE = _font(italic=True, color="675C52")
_ALIGNED = {
    centred: Alignment(horizontal="center" if centred else "left", vertical="top", wrap_text=True)
    for centred in (True, False)
}
_WIDEST = 22.0  # ems; about a phone's width
_LETTERS_AN_EM, _LINE_POINTS = 2.15, 15
_ROW_PADDING = 3  # points
_NARROWEST_LETTERS, _DATE_LETTERS, _WIDEST_LETTERS = 8, 11, 40  # of a column of another sheet
_NUMBER = re.compile(r"(0|-?[1-9]\d{0,13})|-?(0|[1-9]\d{0,7})\.\d{0,5}[1-9]")


def render(document: Document, options: HandoutOptions, notes: list[str]) -> bytes:
    book = Workbook()
    book.properties.title = cut_to(f"{document.title}: {document.subtitle}", LONGEST_TITLE)
    book.properties.creator = ""
    book.properties.keywords = WORKBOOK_MARK
    front = book.active
    front.title = "Contents"
    links = []
    for topic, chart in _charts(document):
        sheet = book.create_sheet(sheet_name(chart.title, book.sheetnames))
        _write_chart(sheet, chart)
        links.append((topic, chart.title, sheet.title))
    for grid in document.sheets:
        sheet = book.create_sheet(sheet_name(printable(grid.name), book.sheetnames))
        _write_grid(sheet, grid)
        links.append(("Other sheets", printable(grid.name), sheet.title))
    _write_contents(front, document, links)
    for sheet in book:
        sheet.oddHeader.center.text, sheet.oddFooter.center.text = "&A", "&P"  # its name, and the page
        sheet.page_setup.paperSize = {"A4": 9, "Letter": 1}[options.paper]
        sheet.page_setup.fitToHeight, sheet.sheet_properties.pageSetUpPr.fitToPage = 0, True
    return bytes_of(book, compressed=True)


def _charts(document: Document) -> list[tuple[str, Chart]]:
    """Each sheet's topic and chart. All the rules in words share the first."""
    rules, charts = [], list[tuple[str, Chart]]()
    for section in document.sections:
        for block in section.blocks:
            if isinstance(block, Rule):
                words = "\n".join(filter(None, [block.text, block.odds]))
                rules.append([section.title, f"{block.name}. {words}" if block.name else words])
            elif isinstance(block, Cards):
                charts.append((section.title, Chart(block.title, ["Cost", "Use"], block.uses)))
            else:
                charts.append((section.title, block))
    if rules:
        charts.insert(0, ("", Chart("Rules", ["Topic", "Rule"], rules)))
    return charts


def _put(sheet: Any, row: int, column: int, value: object) -> Any:
    cell = sheet.cell(row, column)
    if isinstance(value, str) and value:
        put_text(cell, value)
        cell.quotePrefix = value[0] in "=+-@"
    elif value != "":
        cell.value = value
    return cell


def _as_number(text: str) -> str | int | float:
    """A number again, if it would show exactly as the text does."""
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    return int(text) if number[1] else float(text)


def _write_chart(sheet: Any, chart: Chart) -> None:
    (panel,) = layout.panels(chart, float("inf"))
    widths = [min(width, _WIDEST) for width in panel.widths]
    panel = layout.Panel(panel.headings, panel.rows, widths, panel.centred, sum(widths))
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width * _LETTERS_AN_EM + 1
    for number, row in enumerate([chart.headings, *chart.rows], 1):
        # Phone viewers do not fit a row to its text.
        sheet.row_dimensions[number].height = panel.lines(row) * _LINE_POINTS + _ROW_PADDING
        for column, text in enumerate(row):
            cell = _put(sheet, number, column + 1, _as_number(text))
            cell.alignment = _ALIGNED[panel.centred[column]]
            if number == 1:
                cell.font, cell.fill = _HEADING_FONT, _HEADING_FILL
            elif chart.form:
                cell.border = _RULED
            elif number % 2:
                cell.fill = _STRIPE
    for number, text in enumerate(filter(None, [chart.caption, chart.footnote]), len(chart.rows) + 3):
        cell = _put(sheet, number, 1, text)
        cell.font, cell.alignment = _ASIDE, _ALIGNED[False]
        if len(widths) > 1:
            sheet.merge_cells(start_row=number, end_row=number, start_column=1, end_column=len(widths))
        sheet.row_dimensions[number].height = (
            layout.line_count(text, sum(widths)) * _LINE_POINTS + _ROW_PADDING
        )
    sheet.freeze_panes = "B2" if len(widths) > 3 and widths[0] < _WIDEST / 2 else "A2"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape" if sum(widths) > 3 * _WIDEST else "portrait"


def _write_grid(sheet: Any, grid: Grid) -> None:
    widths: dict[int, int] = {}
    for number, row in enumerate(grid.rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or isinstance(value, Uncomputed):
                continue
            shown = value.code if isinstance(value, CellError) else value
            cell = _put(sheet, number, column, printable(shown) if isinstance(shown, str) else shown)
            if is_number(value):
                cell.number_format = printable(grid.formats.get((number - 1, column - 1), "")) or "General"
            letters = (
                _DATE_LETTERS if isinstance(shown, datetime.date) else len(grid.shown(number - 1, column - 1))
            )
            widths[column] = max(widths.get(column, _NARROWEST_LETTERS), letters)
    for column, letters in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(letters + 2, _WIDEST_LETTERS)


def _write_contents(sheet: Any, document: Document, links: Sequence[tuple[str, str, str]]) -> None:
    _put(sheet, 1, 1, document.title).font = _font(size=18, color=_ACCENT)
    _put(sheet, 2, 1, document.subtitle).font = _ASIDE
    last_topic = ""
    for number, (topic, title, name) in enumerate(links, 4):
        if topic != last_topic:
            _put(sheet, number, 1, topic).font = _font(bold=True, color=_ACCENT)
        cell, last_topic = _put(sheet, number, 2, title), topic
        cell.hyperlink = Hyperlink(cell.coordinate, location=f"{quote_sheet(name)}!A1")
        cell.font = _font(underline="single")
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 32
    sheet.sheet_view.showGridLines = False
