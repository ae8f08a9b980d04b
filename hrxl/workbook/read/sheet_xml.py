"""The cells of an .xlsx sheet as bytes. A tree of a million formatted rows would take gigabytes."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from hrxl.tables.addresses import column_index, position
from hrxl.tables.grid import Position, address

# The only errors that a cell can store; Excel itself stores newer ones, such as #SPILL!, as #VALUE!.
ERROR_CODES = frozenset({"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"})

# These patterns rely on `regular_chunks`: no namespace prefix, and `r` first in every row and cell.
# A cell's groups are its column, row, attributes and content; a row's, its number, attributes and any /.
CELL_ELEMENT = re.compile(rb'<c r="([A-Z]{1,3})([0-9]+)"([^>]*?)(?:/>|>(.*?)</c>)', re.DOTALL)
FILLED_CELL_ELEMENT = re.compile(rb'<c r="([A-Z]{1,3})([0-9]+)"([^>]*)(?<!/)>(.*?)</c>', re.DOTALL)
ROW_START = re.compile(rb'<row r="([0-9]+)"([^>]*?)(/?)>')
ROW_SPANS = re.compile(rb'\sspans="[^"]*"')  # a hint of which columns a row fills
FORMULA_START = re.compile(rb"<f[\s>/]")

_FORMULA = re.compile(rb"<f(\s[^>]*?)?(?:/>|>(.*?)</f>)", re.DOTALL)
_VALUE = re.compile(rb"<v(?:\s[^>]*?)?(?:/>|>(.*?)</v>)", re.DOTALL)
_ATTRIBUTE = re.compile(rb"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ROOT = re.compile(rb"<(\w+:)?worksheet[\s>]")
_IRREGULAR = re.compile(rb'<(?:c(?! r="[A-Z]+[0-9]+")|row(?! r="))[\s>/]')
_ROW_OR_CELL = re.compile(rb"<(c|row)(\s[^>]*?)?(/?)>")
_NEEDS_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CODE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_CHUNK = 1 << 20  # bytes
_LONGEST_ROW = 64 << 20  # bytes


@dataclass
class RawCell:
    """A <c> element. Attribute values and `value` are XML; `formula` is plain text."""

    attributes: dict[str, str] = field(default_factory=dict)
    formula: str | None = None
    formula_attributes: dict[str, str] = field(default_factory=dict)
    value: bytes = b""

    @classmethod
    def parse(cls, tag: bytes, content: bytes | None) -> "RawCell":
        cell = cls(attributes_of(tag), value=content or b"")
        if found := _FORMULA.search(cell.value):
            cell.formula = unescape(found[2] or b"")
            cell.formula_attributes = attributes_of(found[1] or b"")
            cell.value = cell.value[found.end() :]
        return cell

    @property
    def stored(self) -> str | None:
        """The text of the stored value. An empty one is a value only for a formula that gives text."""
        if found := _VALUE.search(self.value):
            return unescape(found[1] or b"") if found[1] or self.attributes.get("t") == "str" else None
        return "" if b"<is" in self.value else None

    def to_xml(self, at: Position) -> bytes:
        content = self.value
        if self.formula is not None:
            formula = f"<f{attributes_xml(self.formula_attributes)}>{escape(self.formula)}</f>"
            content = formula.encode() + content
        start = f'<c r="{address(*at)}"{attributes_xml(self.attributes)}'.encode()
        return start + (b">" + content + b"</c>" if content else b"/>")


def position_of(cell: re.Match[bytes]) -> Position:
    return int(cell[2]) - 1, column_index(cell[1].decode())


def cells_holding(marker: re.Pattern[bytes], xml: bytes) -> Iterator[tuple[Position, RawCell]]:
    """The cells in which `marker` occurs, found without looking at the others."""
    end = 0
    while hit := marker.search(xml, end):
        start = xml.rfind(b'<c r="', end, hit.start())
        cell = CELL_ELEMENT.match(xml, start) if start >= 0 else None
        if cell and cell.end() > hit.start():
            yield position_of(cell), RawCell.parse(cell[3], cell[4])
        end = max(hit.end(), cell.end() if cell else 0)


def attributes_of(tag: bytes) -> dict[str, str]:
    return {name.decode(): (double or single).decode() for name, double, single in _ATTRIBUTE.findall(tag)}


def attributes_xml(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes.items())


def escape(text: str) -> str:
    """Text for a cell, with Excel's _x000D_ codes for what XML cannot hold."""
    return html.escape(_NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", text), quote=False)


def unescape(xml: bytes) -> str:
    text = xml.decode()
    if "&" in text:  # mostly a formula's signs, which html.unescape is slow to read
        signs = text.replace("&lt;", "<").replace("&gt;", ">")
        has_others = signs.count("&") > signs.count("&amp;")
        text = html.unescape(text) if has_others else signs.replace("&amp;", "&")
    return _CODE.sub(lambda found: chr(int(found[1], 16)), text)


def regular_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """A sheet's XML in runs of whole rows, spelled as Excel spells it, whatever program wrote it."""
    pending = stream.read(_CHUNK)
    root = _ROOT.search(pending)
    if not root:
        raise ValueError("not a worksheet")
    prefix, addresses = root[1] or b"", _AddressFiller()
    while pending:
        more = stream.read(_CHUNK)
        cut = max(pending.rfind(b"<" + prefix + b"row"), 0) if more else len(pending)
        chunk, pending = pending[:cut], pending[cut:] + more
        if len(pending) > _LONGEST_ROW:
            raise ValueError("a row without end")
        if prefix:
            chunk = chunk.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
            chunk = chunk.replace(b"xmlns:" + prefix[:-1] + b"=", b"xmlns=")
        yield addresses.apply(chunk)


class _AddressFiller:
    """Gives rows and cells the addresses that the format lets a writer leave out."""

    def __init__(self) -> None:
        self.row = self.column = -1

    def apply(self, chunk: bytes) -> bytes:
        if _IRREGULAR.search(chunk):
            return _ROW_OR_CELL.sub(self._with_address, chunk)
        if last := ROW_START.match(chunk, max(chunk.rfind(b'<row r="'), 0)):
            self.row = int(last[1]) - 1
        return chunk

    def _with_address(self, tag: re.Match[bytes]) -> bytes:
        attributes = attributes_of(tag[2] or b"")
        given = attributes.pop("r", None)
        if tag[1] == b"row":
            self.row = int(given) - 1 if given else self.row + 1
            self.column = -1
            place = str(self.row + 1)
        else:
            self.row, self.column = position(given) if given else (self.row, self.column + 1)
            place = address(self.row, self.column)
        return b'<%s r="%s"%s%s>' % (tag[1], place.encode(), attributes_xml(attributes).encode(), tag[3])
