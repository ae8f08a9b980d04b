"""The look of a Word handout: its styles, from a GM's template or our own."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.exceptions import PackageNotFoundError
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt, RGBColor
from docx.styles import BabelFish

from hrxl.errors import Refusal
from hrxl.resources import TEMPLATES

GOLD, STRIPE = "B08A3C", "F5EFE1"
TABLE_SIZE = 9.5  # points
MARGIN = 20  # millimetres


def open_template(template: Path | None) -> Any:
    """An empty document that has every style a handout uses. A template's own styles win."""
    try:
        word: Any = docx.Document(str(template) if template else None)
    except (PackageNotFoundError, zipfile.BadZipFile, KeyError, ValueError):
        raise Refusal(f"The template {template} is not a Word document; save it as .docx") from None
    body = word.element.body
    for element in list(body):
        if element is not body.sectPr:
            body.remove(element)
    for style in word.styles:  # LibreOffice writes "Heading 1", and python-docx finds only Word's "heading 1"
        if style.name:
            style.name = BabelFish.ui2internal(style.name)
    looks = json.loads((TEMPLATES / "handouts" / "handout.docx.json").read_text(encoding="utf-8"))
    for name, look in looks.items():
        if name not in word.styles:
            kind = WD_STYLE_TYPE.CHARACTER if look.get("inline") else WD_STYLE_TYPE.PARAGRAPH
            style = word.styles.add_style(name, kind, builtin=not name.startswith("Handout"))
            if kind == WD_STYLE_TYPE.PARAGRAPH and name != "Normal":
                style.base_style = word.styles["Normal"]
            _apply(look, style)
        elif not template:
            _apply(look, word.styles[name])
    return word


def starter_document() -> bytes:
    """A document that shows each style, for a GM to restyle."""
    word = open_template(None)
    page = word.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN)
    for name in ("Title", "Subtitle", "Heading 1", "Heading 2"):
        word.add_paragraph(name, name)
    for style in word.styles:
        if style.name.startswith("Handout") and style.type == WD_STYLE_TYPE.PARAGRAPH:
            word.add_paragraph(style.name, style)
    for name in ("Handout Name", "Handout Link", "Handout Odds"):
        word.add_paragraph().add_run(name, name)
    word.add_paragraph("Change these styles, the margins, the header or the footer. This text is not used.")
    saved = io.BytesIO()
    word.save(saved)
    return saved.getvalue()


def _apply(look: dict[str, Any], style: Any) -> None:
    for old in style.element.xpath("w:rPr | w:pPr"):
        style.element.remove(old)
    font = style.font
    font.name, font.bold, font.italic = look.get("font"), look.get("bold"), look.get("italic")
    font.small_caps = look.get("small_caps")
    font.size = Pt(look["size"]) if "size" in look else None
    if "colour" in look:
        font.color.rgb = RGBColor.from_string(look["colour"])
    if look.get("inline"):
        return
    properties = style.element.get_or_add_pPr()
    if "underline" in look:
        line = f'<w:bottom w:val="single" w:sz="6" w:space="2" w:color="{look["underline"]}"/>'
        properties.append(parse_xml(f"<w:pBdr {nsdecls('w')}>{line}</w:pBdr>"))
    shape = style.paragraph_format
    shape.space_before, shape.space_after = (Pt(points) for points in look.get("space", (0, 0)))
    shape.line_spacing = 1.0
    shape.alignment = WD_ALIGN_PARAGRAPH.CENTER if look.get("centred") else None
    if "hang" in look:
        shape.left_indent, shape.first_line_indent = Mm(look["hang"]), Mm(-look["hang"])
    if "level" in look:
        properties.append(parse_xml(f'<w:outlineLvl {nsdecls("w")} w:val="{look["level"] - 1}"/>'))


def shrink_for_screen(word: Any, size: float) -> None:
    for name in ("Handout Rule", "Handout Cell", "Handout Column", "Handout Aside", "Heading 1", "Heading 2"):
        style = word.styles[name]
        style.font.size = Pt(size + {"Heading 1": 4, "Heading 2": 1.5}.get(name, 0))
        shape = style.paragraph_format
        shape.space_before = Pt(5 if name.startswith("Heading") else 0.5)
        shape.space_after = Pt(0.5 if name in ("Handout Cell", "Handout Column") else 2)
