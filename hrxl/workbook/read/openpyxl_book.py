"""An openpyxl workbook's cells as a book, so that one under construction can be read without saving it."""

from collections.abc import Sequence
from typing import Any

from hrxl.tables.addresses import area
from hrxl.tables.cells import Uncomputed
from hrxl.tables.grid import Grid, sheet_grid
from hrxl.workbook.read.file_book import SheetRows, as_cell


class OpenpyxlBook:
    """It gives no number formats, and every formula as uncomputed."""

    def __init__(self, workbook: Any) -> None:
        self._sheets = {sheet.title: sheet for sheet in workbook}

    def sheet_names(self) -> Sequence[str]:
        return list(self._sheets)

    def grid(self, name: str) -> Grid:
        sheet, rows = self._sheets[name], SheetRows(name, "the workbook")
        for (row, column), cell in sheet._cells.items():
            if (value := cell.value) is not None:
                rows.put(row - 1, column - 1, Uncomputed() if cell.data_type == "f" else as_cell(value))
        merged = [area(cells.coord) for cells in sheet.merged_cells.ranges]
        return sheet_grid(name, rows.rows, sheet.sheet_state != "visible", merged, {})
