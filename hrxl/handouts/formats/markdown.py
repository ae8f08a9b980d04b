"""Markdown for Homebrewery V3, which never breaks a page itself: what overflows one is lost."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hrxl.handouts.document import Cards, Chart, Document, Rule, Section
from hrxl.handouts.formats import jinja, layout
from hrxl.handouts.formats.brew_pages import Pages, Piece
from hrxl.handouts.formats.links import Links
from hrxl.handouts.options import PAPERS, HandoutOptions

# The 5ePHB theme's measures, in CSS pixels.
_PIXELS_A_MM = 96 / 25.4
_SIDE_MARGINS, _END_MARGINS, _COLUMN_GAP = 144, 118, 34
_LINE, _GAP, _TEXT_SIZE, _TABLE_SIZE = 16.2, 13, 12.85, 12
_HEADING_SIZES = {1: 34, 2: 29, 4: 18}
_SAFE_SHARE = 0.96
_TALLEST_ROW = 36  # lines
_LONGEST_PARAGRAPH = 1200
_TALLEST_NARROW_ROW = 5  # lines; a chart with a taller one goes across both columns
_HEADING_ROOM = 0.85  # of a column, as headings are in a wider face
_LETTERS_AN_EM = 1.5  # at the least

# Entities survive every pass that Homebrewery makes: variables, blocks, icons, tables and links.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>&|~^${}#\x22]|:(?=\S)|(?<=:):|(?<=www)\.|@|(?<=-)-|(?<=\.)\."
    r"|[!:]$|^[-+=:(]|^(\d+)([.)])(?= |$)"
)


class RawMarkdown(str):
    """Text that is already Markdown."""


def escape(text: object) -> str:
    if isinstance(text, RawMarkdown):
        return text
    return _escape_keeping_spaces("\n".join(line.strip() for line in str(text).split("\n")))


def _escape_keeping_spaces(text: str) -> str:
    def entity(found: re.Match[str]) -> str:
        return f"{found[1] or ''}&#{ord(found[2] or found[0])};"

    return "<br>".join(_MARKUP.sub(entity, line) for line in text.split("\n")).replace("\u200b", "<wbr>")


def render(document: Document, options: HandoutOptions, notes: list[str]) -> bytes:
    width, height = PAPERS[options.paper]
    values = {
        "doc": document,
        "pages": [RawMarkdown(page) for page in _Paginator(document, options.paper).pages()],
        "metadata_title": RawMarkdown(_yaml_text(f"{document.title}: {document.subtitle}")),
        "page_width": width,
        "page_height": round(height - 0.2, 1),  # at full height, printing adds a blank page after each
    }
    return jinja.fill(options.template or jinja.FOLDER / "handout.md", values, escape).encode()


def _yaml_text(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[`<>{}]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


class _Paginator:
    def __init__(self, document: Document, paper: str) -> None:
        self._document, self._links = document, Links(document)
        self._pages_of_blocks: list[int] = []  # for links, once they are known
        width, height = (side * _PIXELS_A_MM for side in PAPERS[paper])
        self.wide = width - _SIDE_MARGINS
        self.narrow = (self.wide - _COLUMN_GAP) / 2
        self.height = (height - _END_MARGINS) * _SAFE_SHARE

    def pages(self) -> list[str]:
        """Lays the text out twice, since a link needs its target's page. That changes no height."""
        document = self._document
        _, starts = self._body()
        skip = len(self._front(starts, 0)) if document.has_contents else 0
        self._pages_of_blocks = [page + skip for page in starts]
        return (self._front(starts, skip) if skip else []) + self._body()[0]

    def _body(self) -> tuple[list[str], list[int]]:
        """The pages after any cover, and the one on which each block starts."""
        document, body, starts = self._document, Pages(self.height), []
        if not document.has_contents and document.kind not in ("tracker", "cards"):
            body.add(self._title(document))
        for section in document.sections:
            if section.new_page:
                body.turn()
            if section.title:
                body.hold(self._heading(2, section.title))
            for block in section.blocks:
                if isinstance(block, Chart):
                    starts.append(self._add_chart(body, block))
                else:
                    pieces = self._rule(block, section) if isinstance(block, Rule) else self._cards(block)
                    starts.append(min(body.add(piece) for piece in pieces))
        return body.finish(), starts

    def _contents(self, starts: Sequence[int]) -> Iterator[tuple[bool, str, int]]:
        """Whether each entry is a topic, then its title and its page."""
        pages = iter(starts)
        for section in self._document.sections:
            for number, (block, page) in enumerate(zip(section.blocks, pages, strict=False)):
                if number == 0:
                    yield True, section.title, page
                if isinstance(block, Chart):
                    yield False, block.title, page

    def _front(self, starts: Sequence[int], skip: int) -> list[str]:
        front = Pages(self.height)
        front.add(self._title(self._document))
        for is_topic, title, page in self._contents(starts):
            link = f"[{escape(title)}](#p{page + skip}) · {page + skip}"
            height = self._height(
                f"{title} · 000", self.narrow, _HEADING_SIZES[4] if is_topic else _TEXT_SIZE
            )
            if is_topic:
                front.add(Piece(f"#### {link}", height + _GAP))
            else:
                front.add(Piece(link, height + _GAP / 2))
        return front.finish()

    def _height(self, text: str, room: float, size: float) -> float:
        return layout.line_count(text, room / size) * max(size, _LINE)

    def _title(self, document: Document) -> Piece:
        text = f"# {escape(document.title)}\n\n##### {escape(document.subtitle)}"
        return Piece(text, self._height(document.title, self.wide, _HEADING_SIZES[1]) + 3 * _LINE, wide=True)

    def _heading(self, level: int, title: str) -> Piece:
        height = self._height(title, self.narrow * _HEADING_ROOM, _HEADING_SIZES[level])
        return Piece(f"{'#' * level} {escape(title)}", height + _GAP)

    def _aside(self, text: str) -> Piece:
        return Piece(f"*{escape(text)}*", self._height(text, self.narrow, _TEXT_SIZE) + _GAP)

    def _rule(self, rule: Rule, section: Section) -> Iterator[Piece]:
        name = rule.name
        for part in _cut(rule.text, _LONGEST_PARAGRAPH, _TALLEST_ROW // 2):
            text = (f"***{escape(name)}.*** " if name else "") + self._linked(part, section)
            yield Piece(text, self._height(f"{name}. {part}", self.narrow, _TEXT_SIZE) + _GAP / 2)
            name = ""
        if rule.odds:
            yield self._aside(rule.odds)

    def _linked(self, text: str, section: Section) -> str:
        pieces = []
        for words, target in self._links.spans(text, section):
            if target is not None and self._pages_of_blocks:
                pieces.append(f"[{escape(words)}](#p{self._pages_of_blocks[target]})")
            else:
                pieces.append(_escape_keeping_spaces(words))
        return "".join(pieces).strip()

    def _cards(self, cards: Cards) -> Iterator[Piece]:
        uses = "\n\n".join(f"**{escape(cost)}** {escape(use)}" for cost, use in cards.uses)
        height = sum(self._height(" ".join(use), self.narrow, _TABLE_SIZE) + _GAP / 2 for use in cards.uses)
        card = Piece(f"{{{{descriptive\n\n##### {escape(cards.title)}\n\n{uses}\n\n}}}}", height + 4 * _LINE)
        yield from [card] * cards.count

    def _add_chart(self, pages: Pages, chart: Chart) -> int:
        """Adds the chart, in as many runs as it takes, and gives the page on which it starts."""
        panels = layout.panels(chart, self.narrow / _TABLE_SIZE)
        wide = (
            len(panels) > 1
            or any(panels[0].lines(row) > _TALLEST_NARROW_ROW for row in panels[0].rows)
            or chart.form
        )
        if wide:
            panels = layout.panels(chart, self.wide / _TABLE_SIZE)
        pages.hold(self._heading(4, chart.title))
        if chart.caption:
            pages.hold(self._aside(chart.caption))
        starts = []
        for number, panel in enumerate(panels):
            if number:
                pages.hold(self._heading(4, f"{chart.title}, further columns"))
            panel = replace(panel, rows=[part for row in panel.rows for part in _short_rows(row, panel)])
            rows = [Piece(_row(panel.breakable(row)), panel.lines(row) * _LINE) for row in panel.rows]
            rule = "|" + "|".join(":-:" if centred else ":--" for centred in panel.centred) + "|"
            head = Piece(
                f"{_row(panel.breakable(panel.headings))}\n{rule}",
                (panel.lines(panel.headings) + 2) * _LINE,
                wide,
            )
            starts.append(pages.add_table(head, rows, self._heading(4, f"{chart.title}, continued")))
        if chart.footnote:
            pages.add(self._aside(chart.footnote))
        return starts[0]


def _row(cells: Sequence[str]) -> str:
    # An empty cell would make ||, which merges two columns.
    return "| " + " | ".join(escape(cell) or "&nbsp;" for cell in cells) + " |"


def _short_rows(row: Sequence[str], panel: layout.Panel) -> list[Sequence[str]]:
    """A row too tall for any page, as several."""
    if panel.lines(row) <= _TALLEST_ROW:
        return [row]
    half = _TALLEST_ROW // 2
    cells = [
        _cut(text, int(width * half * _LETTERS_AN_EM), half)
        for text, width in zip(row, panel.widths, strict=True)
    ]
    return [[parts[at] if at < len(parts) else "" for parts in cells] for at in range(max(map(len, cells)))]


def _cut(text: str, most_letters: int, most_lines: int) -> list[str]:
    lines = text.split("\n")
    runs = ["\n".join(lines[at : at + most_lines]) for at in range(0, len(lines), most_lines)]
    parts = [
        part
        for run in runs
        for part in textwrap.wrap(run, most_letters, replace_whitespace=False, break_on_hyphens=False)
    ]
    return parts or [""]
