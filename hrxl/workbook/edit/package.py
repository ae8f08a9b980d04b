"""An .xlsx or .xlsm workbook in memory, edited part by part so that what hrxl does not own survives."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from hrxl.errors import Refusal
from hrxl.files import save
from hrxl.files.archive import read_file
from hrxl.tables.cells import Cell
from hrxl.workbook.edit import cell_values, columns, copying, sheet_list
from hrxl.workbook.edit.formula_rewriting import FormulaChange, list_formulas, rewrite_formulas
from hrxl.workbook.edit.workbook_parts import WorkbookParts
from hrxl.workbook.read.any_format import FileBook, read_bytes
from hrxl.workbook.read.saved_formula import SavedFormula


class Package(WorkbookParts):
    """Opens, edits and saves a workbook. Each kind of edit is carried out by a module of this folder."""

    def __init__(self, data: bytes, name: str = "The workbook") -> None:
        super().__init__(data, name)
        self._origin: tuple[Path, bytes] | None = None  # the file that was opened, and what it held

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Package":
        data = read_file(Path(path))
        package = cls(data, Path(path).name)
        package._origin = Path(path).resolve(), data
        return package

    @classmethod
    def from_openpyxl(cls, workbook: Any) -> "Package":
        from hrxl.workbook.edit.from_openpyxl import bytes_of

        return cls(bytes_of(workbook))

    def book(self) -> FileBook:
        """The cells as they are now."""
        return read_bytes(self.to_bytes(compressed=False), self.name)

    def save(self, path: str | PathLike[str]) -> Path | None:
        """Saves safely, and returns the backup of the file that was there."""
        target = Path(path)
        self._fit_suffix(target)
        if self._origin is None or self._origin[0] != target.resolve():
            return save.replace(target, self.to_bytes())
        if not self.changed and read_file(target) == self._origin[1]:
            return None
        data = self.to_bytes()
        backup = save.replace(target, data, expecting=self._origin[1])
        self._origin = self._origin[0], data
        return backup

    def create(self, path: str | PathLike[str]) -> None:
        """Saves under a name that no file has."""
        self._fit_suffix(Path(path))
        save.create(path, self.to_bytes())

    def _fit_suffix(self, path: Path) -> None:
        """Makes the content type agree with the suffix, or Excel would not open the workbook."""
        suffix = path.suffix.lower()
        if suffix not in (".xlsx", ".xlsm"):
            raise Refusal(f"hrxl writes .xlsx and .xlsm workbooks; name it {path.stem}.xlsx")
        if suffix == ".xlsx" and self.has_macros:
            raise Refusal(f"This workbook has macros, which an .xlsx cannot hold; name it {path.stem}.xlsm")
        self.macro_enabled = suffix == ".xlsm"

    def add_sheet(self, name: str, hidden: bool = False, before: str | None = None) -> None:
        sheet_list.add(self, name, before)
        sheet_list.hide(self, name, hidden)

    def remove_sheet(self, name: str) -> None:
        sheet_list.remove(self, name)

    def rename_sheet(self, name: str, new_name: str) -> None:
        """Renames a sheet. Formulas, names, links and charts follow."""
        sheet_list.rename(self, name, new_name)

    def hide_sheet(self, name: str, hidden: bool = True) -> None:
        sheet_list.hide(self, name, hidden)

    def insert_columns(self, sheet: str, at: int, count: int) -> None:
        """Inserts empty columns before column `at`. References, rules, comments and drawings move along."""
        columns.insert(self, sheet, at, count)

    def copy_sheets(
        self,
        source: "Package",
        names: Iterable[str] | None = None,
        rename: Mapping[str, str] | None = None,
        before: str | None = None,
    ) -> None:
        """Copies sheets in with all that they use. A name that is taken is refused."""
        chosen = source.sheet_names() if names is None else list(names)
        copying.copy_sheets(self, source, chosen, rename or {}, before)

    def formulas(self, sheets: Iterable[str] | None = None) -> Iterator[SavedFormula]:
        """The formulas of those sheets, or of all, and then of every defined name."""
        return list_formulas(self, self.sheet_names() if sheets is None else list(sheets))

    def rewrite_formulas(self, change: FormulaChange) -> int:
        """Replaces each formula with what `change` gives for it, unless None. Returns how many changed."""
        return rewrite_formulas(self, change)

    def store_values(self, sheet: str, results: Mapping[str, cell_values.FormulaResult]) -> None:
        """Stores what formula cells compute to. Rows fill an array formula's range."""
        cell_values.store_values(self, sheet, results)

    def set_cells(self, sheet: str, cells: Mapping[str, Cell], like: Mapping[str, str] | None = None) -> None:
        """Types values in. Text stays text, and `Uncomputed` is a formula. `like` lends a cell its style."""
        cell_values.set_cells(self, sheet, cells, like or {})
