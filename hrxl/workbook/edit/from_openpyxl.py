"""Saves an openpyxl workbook as Excel wants it, with no timestamps and no use of a disk that may be full."""

import io
import re
import zipfile
from typing import Any

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import Element

from hrxl.tables.excel_limits import refuse_long_text
from hrxl.workbook.edit.openpyxl_rows import has_only_plain_cells, rows_xml
from hrxl.workbook.edit.sheet_sizes import with_sizes_capped

_TIMESTAMP = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", re.DOTALL)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_A_CODE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as an A
_FONT = re.compile(rb"(?<=<font>).*?(?=</font>)")
_FONT_PART = re.compile(rb"(<(\w+)[^>]*/>)")
_FONT_ORDER = b"b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"


def put_text(cell: Any, text: str) -> None:
    """Puts text in a cell, as text and whole. A character that no file can hold becomes a space."""
    refuse_long_text(text, cell.parent.title, cell.coordinate)
    # openpyxl's own setter would cut it short, counting the codes.
    cell._value, cell.data_type = _LIKE_A_CODE.sub("_x005F_", _NOT_IN_XML.sub(" ", text)), "s"


def bytes_of(workbook: Any, compressed: bool = False) -> bytes:
    stream = io.BytesIO()
    compression = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    _MemoryWriter(workbook, _MendingZip(stream, "w", compression)).save()
    return stream.getvalue()


class _MendingZip(zipfile.ZipFile):
    """A zip that takes the timestamps out of what openpyxl writes, and puts its fonts in order."""

    def writestr(self, name: Any, data: Any, *_: Any) -> None:
        if name == "docProps/core.xml":
            data = _TIMESTAMP.sub(b"", data)
        elif name == "xl/styles.xml":
            data = _FONT.sub(_in_schema_order, data)
        super().writestr(name, data)


def _in_schema_order(font: re.Match[bytes]) -> bytes:
    """Sorts a font's children, which openpyxl writes in an order that Microsoft's validator rejects."""
    order = _FONT_ORDER.split()
    parts = sorted(_FONT_PART.findall(font[0]), key=lambda part: order.index(part[1]))
    return b"".join(xml for xml, _ in parts)


class _SheetWriter(WorksheetWriter):  # type: ignore[misc]
    """Writes plain cells the quick way, and leaves the rest of the sheet to openpyxl."""

    _rows = b""

    def write_rows(self) -> None:
        if has_only_plain_cells(self.ws):
            self._rows = rows_xml(self.ws, dict(self.rows()))
            self.xf.send(Element("sheetData"))
        else:
            super().write_rows()

    def write_formatting(self) -> None:
        """Writes the conditional formats. A style that many share is looked up once, as that is slow."""
        styles = self.ws.parent._differential_styles
        for formatting in self.ws.conditional_formatting:
            for rule in formatting.rules:
                if rule.dxf:
                    known = (at for at, each in enumerate(styles.styles) if each is rule.dxf)
                    rule.dxfId = next(known, None)
                    if rule.dxfId is None:
                        rule.dxfId = styles.add(rule.dxf)
            self.xf.send(formatting.to_tree())

    def read(self) -> bytes:
        xml: bytes = super().read()
        return xml.replace(b"<sheetData/>", b"<sheetData>%s</sheetData>" % self._rows, 1)


class _MemoryWriter(ExcelWriter):  # type: ignore[misc]
    def write_worksheet(self, sheet: Any) -> None:
        """Writes a sheet from memory, where openpyxl's own goes through a temporary file."""
        sheet._drawing = SpreadsheetDrawing()
        sheet._drawing.charts, sheet._drawing.images = sheet._charts, sheet._images
        writer = _SheetWriter(sheet, io.BytesIO())
        writer.write()
        sheet._rels = writer._rels
        self._archive.writestr(sheet.path[1:], with_sizes_capped(writer.read()))
        self.manifest.append(sheet)
