"""An openpyxl sheet's rows as XML. openpyxl's own writer takes three times as long over each cell."""

import html
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl.compat import safe_string
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from hrxl.workbook.read.sheet_xml import attributes_xml

_PLAIN_VALUES = {
    "n": (int, float, type(None)),
    "s": (str,),
    "f": (str, ArrayFormula),
    "b": (bool,),
}


def has_only_plain_cells(sheet: Any) -> bool:
    """Whether `rows_xml` can write it: it has only numbers, truths, texts and formulas, and no comment."""
    return all(
        type(cell._value) in _PLAIN_VALUES.get(cell.data_type, ()) and cell._comment is None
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
                if cell._hyperlink:
                    sheet._hyperlinks.append(cell._hyperlink)
                yield f'<c r="{get_column_letter(cell.column)}{number}"{style}{_type_and_content(cell)}</c>'
        yield "</row>"


def _type_and_content(cell: Any) -> str:
    """The end of a cell's opening tag, and what follows it."""
    kind, value = cell.data_type, cell._value
    if kind == "f":
        if isinstance(value, ArrayFormula):
            return f"><f{attributes_xml(dict(value))}>{_escaped(value.text[1:])}</f><v></v>"
        return f"><f>{_escaped(value[1:])}</f><v></v>"
    if kind == "s":
        space = ' xml:space="preserve"' if value != value.strip() else ""
        return f' t="inlineStr"><is><t{space}>{_escaped(value)}</t></is>' if value else ' t="inlineStr">'
    return f' t="{kind}">' if value is None else f' t="{kind}"><v>{safe_string(value)}</v>'


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\r", "&#13;")
