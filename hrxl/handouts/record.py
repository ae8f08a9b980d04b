"""Putting the record of what a handout printed into its file, and taking it out again.

It is one line of text, out of sight: a comment in a web page, Markdown or a PDF, and a part of its own in an
Office file. It holds only what the handout's reader could see, and needs no library to be read back.
"""

import base64
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from hrxl.errors import Refusal
from hrxl.handouts.document import Block, Chart, Record, Rule, Section
from hrxl.handouts.options import KINDS

_MARK = b"hrxl-record-1:"
_LINE = re.compile(_MARK + rb"([\w+/=]+)")
_PART = "customXml/hrxl.xml"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/customXml"
_CHART_FIELDS = ("title", "headings", "rows", "keys", "rolled")
_MOST_BYTES = 200_000_000  # packed or not


def with_record(data: bytes, suffix: str, record: Record) -> bytes:
    line = _MARK + base64.b64encode(zlib.compress(json.dumps(_as_json(record)).encode()))
    if suffix == ".pdf":  # here, after all that the file points to, a comment moves nothing
        end = data.rindex(b"startxref")
        return b"%s%%%s\n%s" % (data[:end], line, data[end:])
    if suffix in (".html", ".md"):
        return b"%s\n<!-- What this handout printed, for hrxl to tell what changes: %s -->\n" % (data, line)
    from hrxl.workbook.edit.parts import ZipParts

    parts = ZipParts(data, "The handout")
    parts.write(_PART, b'<record xmlns="urn:hrxl:handout">%s</record>' % line, "application/xml")
    parts.relate(parts.related("", "/officeDocument")[0], _RELATIONSHIP, _PART)
    return parts.to_bytes()


def record_in(path: Path) -> Record | None:
    """The record in an earlier handout, or None if the file has none."""
    try:
        found = _LINE.findall(_text_to_search(path))
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}); check its name and folder") from None
    if not found:
        return None
    try:  # the last is hrxl's own, whatever a cell may have said
        return _from_json(
            json.loads(zlib.decompressobj().decompress(base64.b64decode(found[-1]), _MOST_BYTES))
        )
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise Refusal(f"{path.name} is damaged; give the handout as hrxl wrote it") from None


def earlier_handout(path: Path) -> Record:
    """The record in a file that must be an earlier handout."""
    if record := record_in(path):
        return record
    raise no_record(path)


def no_record(path: Path) -> Refusal:
    return Refusal(
        f"{path.name} does not say what it printed; give a booklet, a page of changes or a set of tables "
        "just as this hrxl wrote it, not printed or saved again by another program"
    )


def _text_to_search(path: Path) -> bytes:
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    try:
        with zipfile.ZipFile(path) as package:  # Office renames the part when it saves the file
            names = [name for name in package.namelist() if name.startswith("customXml/")]
            return b" ".join(package.open(name).read(_MOST_BYTES // len(names)) for name in names)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        return b""


def _as_json(record: Record) -> dict[str, Any]:
    sections = [[each.title, list(map(_block_as_json, each.blocks))] for each in record.sections]
    return {**vars(record), "sections": sections}


def _block_as_json(block: Block) -> dict[str, Any]:
    fields = ("name", "text", "odds", "computed", "workings") if isinstance(block, Rule) else _CHART_FIELDS
    return {name: getattr(block, name) for name in fields}


def _from_json(data: Any) -> Record:
    sections = [
        Section(_text(title), list(map(_block_from_json, blocks))) for title, blocks in data["sections"]
    ]
    tables, left_out = (list(map(_text, data[name])) for name in ("tables", "left_out"))
    return Record(KINDS[KINDS.index(data["kind"])], bool(data["gm"]), sections, tables, left_out)


def _block_from_json(data: Any) -> Block:
    if "text" in data:
        return Rule(
            _text(data["name"]),
            _text(data["text"]),
            bool(data["computed"]),
            _text(data["odds"]),
            workings=_text(data["workings"]),
        )
    headings, rows = list(map(_text, data["headings"])), [list(map(_text, row)) for row in data["rows"]]
    if any(len(row) != len(headings) for row in rows):
        raise ValueError("a ragged table")
    return Chart(_text(data["title"]), headings, rows, keys=int(data["keys"]), rolled=bool(data["rolled"]))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value
