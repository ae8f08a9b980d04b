"""A document as the PDF template takes it, with each chart already fitted to the page."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from hrxl.handouts.document import Block, Cards, Chart, Document, Rule, Section
from hrxl.handouts.formats import layout
from hrxl.handouts.formats.links import Links
from hrxl.handouts.options import PAPERS

_MARGIN, _SCREEN_MARGIN, _SCREEN_GAP, _SCREEN_COLUMNS = 20, 10, 5, 3  # as the template has them, in mm
_PAIR_GAP = 2.5  # ems
_PAIRED_SQUEEZE = 1.15  # a chart that is this much too wide is still paired, and wraps a little
_WIDEST_WORD = 0.65  # of a line of prose
_MOST_PAIRED_ROWS, _MOST_ROWS_APART = 21, 9
_MOST_LINES_UNBROKEN = 18
_SCREEN_LINES_AN_EM = 1.6  # of a column's width; as many as surely fit its height
_MOST_FOLDED_LINES = 28


def page_data(document: Document, paper: str, size: float) -> dict[str, Any]:
    width, height = PAPERS[paper]
    room = width - 2 * _MARGIN
    if document.kind == "screen":
        room = (height - 2 * _SCREEN_MARGIN - (_SCREEN_COLUMNS - 1) * _SCREEN_GAP) / _SCREEN_COLUMNS
    ems = room * layout.POINTS_A_MM / size
    links = Links(document)

    def blocks_of(section: Section, placed: list[tuple[int, Block]]) -> list[dict[str, Any]]:
        """Each block with its place, by which a link finds it."""
        blocks = list(_blocks(section.blocks, ems, document.kind))
        singles = (each for block in blocks for each in block.get("tables", [block]))
        for data, (place, block) in zip(singles, placed, strict=True):
            data["id"] = place
            if isinstance(block, Rule):
                spans = links.spans(block.text, section)
                data["spans"] = [{"text": _breakable(text, ems), "link": target} for text, target in spans]
        return blocks

    return {
        "kind": document.kind,
        "title": document.title,
        "subtitle": document.subtitle,
        "paper": {"A4": "a4", "Letter": "us-letter"}[paper],
        "size": size,
        "has_cover": document.has_contents,
        "sections": [
            {
                "title": section.title,
                "new_page": section.new_page,
                "blocks": blocks_of(section, placed),
            }
            for section, placed in document.placed()
        ],
    }


def _blocks(blocks: Sequence[Block], room: float, place: str) -> Iterator[dict[str, Any]]:
    """The blocks, with small charts two abreast: a few figures over a whole line are hard to follow."""
    half = (room - _PAIR_GAP) / 2
    for is_small, run in groupby(blocks, lambda block: place != "screen" and _fits_half(block, half)):
        waiting = list(run)
        while waiting:
            first = waiting.pop(0)
            if is_small and waiting and _are_a_match(first, waiting[0]):
                yield {
                    "type": "pair",
                    "tables": [_block(each, half, "pair") for each in (first, waiting.pop(0))],
                }
            elif is_small and not _block(first, room, place)["folded"]:
                yield {"type": "pair", "tables": [_block(first, half, "pair")]}
            else:
                yield _block(first, room, place)


def _fits_half(block: Block, half: float) -> bool:
    if not isinstance(block, Chart) or block.form or block.tally or len(block.rows) > _MOST_PAIRED_ROWS:
        return False
    panels = layout.panels(block, half)
    return len(panels) == 1 and panels[0].natural <= half * _PAIRED_SQUEEZE


def _are_a_match(left: Block, right: Block) -> bool:
    assert isinstance(left, Chart) and isinstance(right, Chart)
    return abs(len(left.rows) - len(right.rows)) <= _MOST_ROWS_APART


def _block(block: Block, room: float, place: str) -> dict[str, Any]:
    if isinstance(block, Rule):
        return {"type": "rule", "name": block.name, "text": _breakable(block.text, room), "odds": block.odds}
    if isinstance(block, Cards):
        return {"type": "cards", "title": block.title, "uses": block.uses, "count": block.count}
    return _chart(block, room, place)


def _breakable(prose: str, room: float) -> str:
    return layout.breakable(prose, room * _WIDEST_WORD)


def _chart(chart: Chart, room: float, place: str) -> dict[str, Any]:
    """A chart's data. A short narrow one is folded here; a long one flows down the template's columns."""
    abreast, panels = layout.abreast(chart, room, most=1 if place == "pair" else 3)
    lines = max(sum(map(panel.lines, panel.rows)) for panel in panels) / abreast
    flows = abreast > 1 and lines > _MOST_FOLDED_LINES
    if flows and place == "screen":
        abreast, panels, flows = 1, layout.panels(chart, room), False
    unbroken = room * _SCREEN_LINES_AN_EM if place == "screen" else _MOST_LINES_UNBROKEN
    folds = abreast > 1 and not flows
    return {
        "type": "table",
        "title": chart.title,
        "caption": chart.caption,
        "footnote": chart.footnote,
        "rolled": chart.rolled,
        "form": chart.form,
        "columns": abreast,
        "folded": folds,
        "whole": folds or lines <= unbroken or chart.form,
        "panels": [_panel(panel) for panel in (layout.folded(panels[0], abreast) if folds else panels)],
    }


def _panel(panel: layout.Panel) -> dict[str, Any]:
    return {
        "headings": panel.breakable(panel.headings),
        "rows": [panel.breakable(row) for row in panel.rows],
        "shares": panel.shares,
        "centred": panel.centred,
        # Only a row that might not fit on a page of its own may run over a page's end.
        "tall": [at for at, row in enumerate(panel.rows) if panel.lines(row) > _MOST_FOLDED_LINES],
    }
