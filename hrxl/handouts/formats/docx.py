"""A Word document made of real styles, so that a GM can restyle it, or supply the styles in a template."""

import datetime
import io
from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape

from docx.enum.section import WD_ORIENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm

from hrxl.handouts.document import Cards, Chart, Document, Rule
from hrxl.handouts.formats import layout
from hrxl.handouts.formats.docx_styles import (
    GOLD,
    MARGIN,
    STRIPE,
    TABLE_SIZE,
    open_template,
    shrink_for_screen,
)
from hrxl.handouts.formats.links import Links, Span
from hrxl.handouts.options import PAPERS, HandoutOptions
from hrxl.tables.excel_limits import LONGEST_TITLE, cut_to

_W = nsdecls("w")
_TWIPS_A_MM = 1440 / 25.4
_MARGINS = {"screen": 10, "cards": 6}
_SCREEN_COLUMNS, _SCREEN_GAP, _SCREEN_SIZE = 3, 5, 7.5
_CARD_WIDTH, _CARD_HEIGHT = 63, 86
_CARDS_ABREAST = 3
_MOST_LINES_UNBROKEN = 14
_NARROW = 0.6  # of a line; a few figures spread over a whole one are hard to follow
_FORM_ROW_HEIGHT, _CELL_PADDING, _CARD_PADDING = 420, 70, 260  # twips
_STRIPED = f'<w:shd w:val="clear" w:color="auto" w:fill="{STRIPE}"/>'
_GRID = ("top", "left", "bottom", "right", "insideH", "insideV")
# What the schema puts after a section's columns.
_AFTER_COLUMNS = (
    *("w:formProt", "w:vAlign", "w:noEndnote", "w:titlePg", "w:textDirection", "w:bidi", "w:rtlGutter"),
    *("w:docGrid", "w:printerSettings", "w:sectPrChange"),
)


def render(document: Document, options: HandoutOptions, notes: list[str]) -> bytes:
    writer = _Writer(document, options)
    if document.kind in ("booklet", "workbook", "tables", "changes"):
        writer.word.add_paragraph(document.title, "Title")
        writer.word.add_paragraph(document.subtitle, "Subtitle")
    if document.has_contents:
        writer.contents()
    links = Links(document)
    for number, (section, blocks) in enumerate(document.placed()):
        if section.title:
            heading = writer.heading(section.title, 1, f"topic{number}")
            heading.paragraph_format.page_break_before = section.new_page or (
                document.has_contents and number == 0
            )
        for place, block in blocks:
            bookmark = _bookmark_of(place)
            if isinstance(block, Rule):
                writer.rule(block, links.spans(block.text, section), bookmark)
            elif isinstance(block, Cards):
                writer.cards(block)
            else:
                writer.chart(block, bookmark)
    saved = io.BytesIO()
    writer.word.save(saved)
    return saved.getvalue()


def _may_run_on(panel: layout.Panel) -> bool:
    return sum(map(panel.lines, panel.rows)) > _MOST_LINES_UNBROKEN


def _bookmark_of(place: int) -> str:
    return f"part{place}"


def _link(text: str, bookmark: str, style: str = "") -> Any:
    return parse_xml(f'<w:hyperlink {_W} w:anchor="{bookmark}">{_run(text, style)}</w:hyperlink>')


def _run(text: str, style: str = "") -> str:
    lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in text.split("\n"))
    properties = f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' if style else ""
    return f"<w:r>{properties}{'<w:br/>'.join(lines)}</w:r>"


def _paragraph(runs: str, style: str, keep: bool = False, centred: bool = False) -> str:
    properties = f'<w:pStyle w:val="{style}"/>'
    if keep:
        properties += "<w:keepNext/>"
    if centred:
        properties += '<w:jc w:val="center"/>'
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def _borders(sides: Sequence[str], line: str, colour: str) -> str:
    lines = "".join(f'<w:{side} w:val="{line}" w:sz="4" w:color="{colour}"/>' for side in sides)
    return f"<w:tblBorders>{lines}</w:tblBorders>"


class _Writer:
    """Fills a Word document. Tables go in as XML: python-docx takes time in the square of their rows."""

    def __init__(self, document: Document, options: HandoutOptions) -> None:
        self.document = document
        self.word = open_template(options.template)
        self.size = _SCREEN_SIZE if document.kind == "screen" else TABLE_SIZE
        self.bookmarks = 0
        self.room = self._set_up_page(options)
        about = self.word.core_properties
        about.title = cut_to(f"{document.title}: {document.subtitle}", LONGEST_TITLE)
        about.author = about.last_modified_by = about.comments = ""
        about.created = about.modified = datetime.datetime.now(datetime.timezone.utc)

    def _set_up_page(self, options: HandoutOptions) -> float:
        """Sets the paper, margins, footer and columns, and gives the width of a line in millimetres."""
        page, kind = self.word.sections[-1], self.document.kind
        width, height = PAPERS[options.paper]
        if kind == "screen":
            width, height = height, width
        page.page_width, page.page_height = Mm(width), Mm(height)
        page.orientation = WD_ORIENT.LANDSCAPE if kind == "screen" else WD_ORIENT.PORTRAIT
        if kind in _MARGINS or not options.template:
            margin = Mm(_MARGINS.get(kind, MARGIN))
            page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = margin
            page.header_distance = page.footer_distance = margin // 2
        room: float = width - page.left_margin.mm - page.right_margin.mm
        if kind != "cards" and not any(each.text for each in page.footer.paragraphs):
            footer = page.footer.paragraphs[0]
            footer.add_run(f"{self.document.title} · {self.document.subtitle} · ")
            footer._p.append(parse_xml(f'<w:fldSimple {_W} w:instr="PAGE">{_run("1")}</w:fldSimple>'))
        if kind != "screen":
            return room
        shrink_for_screen(self.word, self.size)
        columns = page._sectPr.find(qn("w:cols"))
        if columns is None:
            columns = parse_xml(f"<w:cols {_W}/>")
            page._sectPr.insert_element_before(columns, *_AFTER_COLUMNS)
        columns.set(qn("w:num"), str(_SCREEN_COLUMNS))
        columns.set(qn("w:space"), str(round(_SCREEN_GAP * _TWIPS_A_MM)))
        return (room - _SCREEN_GAP * (_SCREEN_COLUMNS - 1)) / _SCREEN_COLUMNS

    def _id(self, style: str) -> str:
        return escape(self.word.styles[style].style_id)

    def contents(self) -> None:
        """Adds links to the sections, without page numbers, which only a word processor could work out."""
        for number, (section, blocks) in enumerate(self.document.placed()):
            paragraph = self.word.add_paragraph(style="Handout Contents")
            paragraph._p.append(_link(section.title, f"topic{number}", self._id("Handout Name")))
            charts = [(place, block.title) for place, block in blocks if isinstance(block, Chart)]
            for at, (place, title) in enumerate(charts):
                paragraph.add_run(" · " if at else "\t")
                paragraph._p.append(_link(title, _bookmark_of(place)))

    def heading(self, title: str, level: int, bookmark: str) -> Any:
        paragraph = self.word.add_paragraph(title, f"Heading {level}")
        paragraph.paragraph_format.keep_with_next = True
        self._mark(paragraph, bookmark)
        return paragraph

    def _mark(self, paragraph: Any, bookmark: str) -> None:
        self.bookmarks += 1
        mark = f'{_W} w:id="{self.bookmarks}"'
        paragraph._p.append(parse_xml(f'<w:bookmarkStart {mark} w:name="{bookmark}"/>'))
        paragraph._p.append(parse_xml(f"<w:bookmarkEnd {mark}/>"))

    def rule(self, rule: Rule, spans: Sequence[Span], bookmark: str) -> None:
        paragraph = self.word.add_paragraph(style="Handout Rule")
        self._mark(paragraph, bookmark)
        if rule.name:
            paragraph.add_run(f"{rule.name}. ", "Handout Name")
        for text, target in spans:
            if target is None:
                paragraph.add_run(text)
            else:
                paragraph._p.append(_link(text, _bookmark_of(target), self._id("Handout Link")))
        if rule.odds:
            paragraph.add_run(f"\n{rule.odds}", "Handout Odds")

    def _aside(self, text: str, keep: bool) -> Any:
        paragraph = self.word.add_paragraph(text, "Handout Aside")
        paragraph.paragraph_format.keep_with_next = keep
        return paragraph

    def chart(self, chart: Chart, bookmark: str) -> None:
        titles = [self.heading(chart.title, 2, bookmark)]
        if chart.caption:
            titles.append(self._aside(chart.caption, keep=True))
        ems = self.room * layout.POINTS_A_MM / self.size
        panels, room = layout.panels(chart, ems), self.room
        is_narrow = len(panels) == 1 and panels[0].natural < ems * _NARROW and not (chart.form or chart.tally)
        if is_narrow and self.document.kind != "screen":
            panels, room = layout.panels(chart, ems * _NARROW), room * _NARROW
        for number, panel in enumerate(panels):
            if number:
                titles = [self._aside(f"{chart.title}, further columns", keep=True)]
            table = self._panel(panel, room, chart.form)
            if _may_run_on(panel) and not chart.form:
                self._repeat_on_each_page(titles, table)
        if chart.footnote:
            self._aside(chart.footnote, keep=False)

    def _repeat_on_each_page(self, titles: Sequence[Any], table: Any) -> None:
        """Moves a table's titles into a row of its head, which is all that Word repeats."""
        span = f'<w:tcPr><w:gridSpan w:val="{len(table.tblGrid)}"/></w:tcPr>'
        row = parse_xml(f"<w:tr {_W}><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr><w:tc>{span}</w:tc></w:tr>")
        row[-1].extend(title._p for title in titles)
        table.tblGrid.addnext(row)
        # With no paragraph between them, Word would join it to a table before it.
        table.addprevious(
            parse_xml(
                f'<w:p {_W}><w:pPr><w:spacing w:after="0" w:line="20" w:lineRule="exact"/></w:pPr></w:p>'
            )
        )

    def _panel(self, panel: layout.Panel, room: float, form: bool) -> Any:
        heading_style, cell_style = self._id("Handout Column"), self._id("Handout Cell")
        lines = [panel.lines(row) for row in panel.rows]
        # The heading row stays with the first rows, and a short table stays in one piece.
        kept = min(2, len(lines)) if _may_run_on(panel) else len(lines)
        rows = []
        for at, row in enumerate([panel.headings, *panel.rows]):
            shade = _STRIPED if at % 2 == 1 and not form else ""
            cells = [
                (shade, _paragraph(_run(text), cell_style if at else heading_style, at < kept, centred))
                for text, centred in zip(row, panel.centred, strict=True)
            ]
            may_split = at and lines[at - 1] > 2 * _MOST_LINES_UNBROKEN
            properties = "" if may_split else "<w:cantSplit/>"
            if form:
                properties += f'<w:trHeight w:val="{_FORM_ROW_HEIGHT}"/>'
            if at == 0:
                properties += "<w:tblHeader/>"
            rows.append((properties, cells))
        look = _borders(_GRID if form else ["bottom"], "single", GOLD)
        return self._table([share * room for share in panel.shares], rows, look, _CELL_PADDING)

    def cards(self, cards: Cards) -> None:
        name, line = self._id("Handout Name"), self._id("Handout Card")
        card = _paragraph(_run(cards.title), self._id("Handout Card Title"))
        card += "".join(_paragraph(_run(cost, name) + _run(f" {use}"), line) for cost, use in cards.uses)
        card += _paragraph(_run(self.document.title), self._id("Handout Aside"), centred=True)
        properties = f'<w:cantSplit/><w:trHeight w:val="{round(_CARD_HEIGHT * _TWIPS_A_MM)}"/>'
        row = (properties, [('<w:vAlign w:val="center"/>', card)] * _CARDS_ABREAST)
        look = '<w:jc w:val="center"/>' + _borders(_GRID, "dashed", "999999")
        self._table(
            [_CARD_WIDTH] * _CARDS_ABREAST, [row] * (cards.count // _CARDS_ABREAST), look, _CARD_PADDING
        )
        self.word.add_paragraph(style="Handout Cell").paragraph_format.line_spacing = Mm(1)

    def _table(
        self, widths: list[float], rows: list[tuple[str, list[tuple[str, str]]]], look: str, padding: int
    ) -> Any:
        """Adds a table. Each row is its properties and cells; each cell is its properties and paragraphs."""
        twips = [round(width * _TWIPS_A_MM) for width in widths]
        sides = "".join(f'<w:{side} w:w="{padding}" w:type="dxa"/>' for side in ("left", "right"))
        xml = [
            f'<w:tbl {_W}><w:tblPr><w:tblW w:w="{sum(twips)}" w:type="dxa"/>{look}',
            f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{sides}</w:tblCellMar></w:tblPr><w:tblGrid>',
            *(f'<w:gridCol w:w="{width}"/>' for width in twips),
            "</w:tblGrid>",
        ]
        for row_properties, cells in rows:
            xml.append(f"<w:tr><w:trPr>{row_properties}</w:trPr>")
            for width, (properties, text) in zip(twips, cells, strict=True):
                xml.append(
                    f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{properties}</w:tcPr>{text}</w:tc>'
                )
            xml.append("</w:tr>")
        table = parse_xml("".join(xml) + "</w:tbl>")
        self.word.element.body.sectPr.addprevious(table)
        return table
