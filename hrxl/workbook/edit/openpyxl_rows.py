"""An openpyxl sheet's rows as XML. openpyxl's own writer takes three times as long over each cell."""

import html
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl.cell._writer import _set_attributes
from openpyxl.compat import safe_string
from openpyxl.worksheet.formula import ArrayFormula

from hrxl.workbook.read.sheet_xml import attributes_xml


def has_only_plain_cells(sheet: Any) -> bool:
    """Whether `rows_xml` can write it: it has no comment, rich text or what-if table."""
    return all(
        cell._comment is None
        and (cell.data_type not in "sf" or isinstance(cell._value, str | ArrayFormula | None))
        for cell in sheet._cells.values()
    )


def rows_xml(sheet: Any, rows: Mapping[int, list[Any]]) -> bytes:
    """The content of <sheetData>. `rows` has each row's cells, in order, by its number."""
    return "".join(_pieces(sheet, rows)).encode()


def _pieces(sheet: Any, rows: Mapping[int, list[Any]]) -> Iterator[str]:
    style_ids: dict[bytes, int] = {}  # openpyxl is slow to look one up
    for number, cells in rows.items():
        yield f'<row r="{number}"{attributes_xml(dict(sheet.row_dimensions.get(number, {})))}>'
        for cell in cells:
            style = ""
            if cell.has_style:
                if (look := bytes(cell._style)) not in style_ids:
                    style_ids[look] = cell.style_id
                style = f' s="{style_ids[look]}"'
            if style or cell._value is not None:
                value, attributes = _set_attributes(cell)
                kind = f' t="{attributes["t"]}"' if "t" in attributes else ""
                yield f'<c r="{attributes["r"]}"{style}{kind}>{_content(cell.data_type, value)}</c>'
        yield "</row>"


def _content(data_type: str, value: Any) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, ArrayFormula):
        return f"<f{attributes_xml(dict(value))}>{_escaped(value.text[1:])}</f><v></v>"
    if data_type == "f":
        return f"<f>{_escaped(value[1:])}</f><v></v>"
    if data_type == "s":
        space = ' xml:space="preserve"' if value != value.strip() else ""
        return f"<is><t{space}>{_escaped(value)}</t></is>"
    return f"<v>{_escaped(safe_string(value))}</v>"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\r", "&#13;")
