"""One HTML file that needs no network, and no script to be read."""

from typing import Any

from hrxl.handouts.document import TICK_BOX, Block, Cards, Chart, Document, Rule, Section
from hrxl.handouts.formats import jinja, layout
from hrxl.handouts.formats.links import Links, Span
from hrxl.handouts.options import HandoutOptions
from hrxl.handouts.selection import is_about_fights

_PAGE, _SCREEN_COLUMN = 50, 33  # ems, on paper


def render(document: Document, options: HandoutOptions, notes: list[str]) -> bytes:
    links = Links(document)
    room = _SCREEN_COLUMN if document.kind == "screen" else _PAGE

    def block_data(place: int, block: Block, section: Section) -> dict[str, Any]:
        data = (
            _rule(block, links.spans(block.text, section)) if isinstance(block, Rule) else _block(block, room)
        )
        return data | {"id": _id_of(place)}

    sections = [
        {
            "id": f"topic-{number}",
            "title": section.title,
            "new_page": section.new_page,
            "is_about_fights": is_about_fights(section.title),
            "blocks": [block_data(*placed, section) for placed in blocks],
        }
        for number, (section, blocks) in enumerate(document.placed())
    ]
    doc = {"kind": document.kind, "title": document.title, "subtitle": document.subtitle}
    values = {
        "doc": doc | {"paper": options.paper, "sections": sections},
        "rolls": document.rolls,
        "tick_box": TICK_BOX,
    }
    return jinja.fill(options.template or jinja.FOLDER / "handout.html", values).encode()


def _id_of(place: int) -> str:
    return f"part-{place}"


def _rule(rule: Rule, spans: list[Span]) -> dict[str, Any]:
    words = [{"text": text, "link": None if target is None else _id_of(target)} for text, target in spans]
    return {"type": "rule", **vars(rule), "spans": words}


def _block(block: Chart | Cards, room: float) -> dict[str, Any]:
    if isinstance(block, Cards):
        return {"type": "cards", **vars(block)}
    panels = layout.panels(block, room)
    return {
        "type": "table",
        **vars(block),
        "centred": layout.centred_columns(block),
        "wordy": layout.wordy_columns(block),
        "narrow": panels[0].natural < _PAGE / 2 and len(panels) == 1 and not (block.form or block.tally),
        # Paper cannot scroll sideways, so a wide table is there twice.
        "panels": panels if len(panels) > 1 else [],
    }
