"""A workbook's parts, with its list of sheets and its settings: what every kind of edit works on."""

import re
from pathlib import Path

from hrxl.errors import Refusal
from hrxl.files.archive import damage_refused, damaged, kind_of
from hrxl.names import hint, quoted
from hrxl.workbook.edit.parts import MAIN, RELATIONSHIP, SPREADSHEET_TYPE, Element, ZipParts, ordered_child
from hrxl.workbook.edit.worksheet import Worksheet

#: The attribute by which an element names a relationship.
LINK = f"{{{RELATIONSHIP}}}id"

WORKBOOK_ORDER = re.findall(
    r"\w+",
    """fileVersion fileSharing workbookPr AlternateContent revisionPtr workbookProtection bookViews sheets
    functionGroups externalReferences definedNames calcPr oleSize customWorkbookViews pivotCaches smartTagPr
    smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst""",
)
_PLAIN_TYPE = SPREADSHEET_TYPE + "sheet.main+xml"
_MACRO_TYPE = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"


class WorkbookParts(ZipParts):
    """The parts of an .xlsx or .xlsm. Any other file is refused."""

    def __init__(self, data: bytes, name: str) -> None:
        if (kind := kind_of(data, name)) != "xlsx":
            raise Refusal(
                f"hrxl reads .{kind} files but edits only .xlsx and .xlsm; open {name}, "
                f"use File > Save As to save it as {Path(name).stem}.xlsx, and run the command on that"
            )
        super().__init__(data, name)
        self._worksheets: dict[str, Worksheet] = {}
        if not (main := self.related("", "/officeDocument")):
            raise damaged(name)
        self.workbook_part = main[0]
        if self.workbook.tag != MAIN + "workbook":
            raise Refusal(f"{name} is a Strict Open XML file; save it as an ordinary Excel Workbook (.xlsx)")

    @property
    def workbook(self) -> Element:
        return self.xml(self.workbook_part)

    def workbook_child(self, name: str) -> Element:
        return ordered_child(self.workbook, name, WORKBOOK_ORDER)

    @property
    def from_1904(self) -> bool:
        """Whether its days are counted from 1904, as on old Macs."""
        return self._has_flag("workbookPr", "date1904")

    @property
    def asks_to_be_recalculated(self) -> bool:
        return self._has_flag("calcPr", "fullCalcOnLoad")

    @property
    def rounds_as_shown(self) -> bool:
        """Whether "precision as displayed" is on."""
        return self._has_flag("calcPr", "fullPrecision", ("0", "false"))

    def _has_flag(self, element: str, flag: str, values: tuple[str, str] = ("1", "true")) -> bool:
        return any(each.get(flag) in values for each in self.workbook.iterfind(f"{{*}}{element}"))

    @property
    def has_macros(self) -> bool:
        return bool(self.related(self.workbook_part, "/vbaProject"))

    @property
    def macro_enabled(self) -> bool:
        return self.content_type(self.workbook_part) == _MACRO_TYPE

    @macro_enabled.setter
    def macro_enabled(self, enabled: bool) -> None:
        self.set_content_type(self.workbook_part, _MACRO_TYPE if enabled else _PLAIN_TYPE)

    def defined_names(self) -> list[str]:
        return [each.get("name") for each in self.workbook.iter(MAIN + "definedName")]

    def names_of_no_sheet(self) -> set[str]:
        """The defined names that cannot be taken for a sheet's, in folded case."""
        return set(map(str.casefold, self.defined_names())) - set(map(str.casefold, self.sheet_names()))

    def sheet_elements(self) -> list[Element]:
        """The <sheet> of every tab, chart sheets too: names and views count tabs by this list."""
        return [
            each
            for sheets in self.workbook.iterchildren(MAIN + "sheets")
            for each in sheets.iter(MAIN + "sheet")
        ]

    def sheet_element(self, name: str) -> Element:
        wanted = name.casefold()
        for element in self.sheet_elements():
            if element.get("name").casefold() == wanted:
                return element
        raise Refusal(f"{self.name} has no sheet {quoted(name)}; {hint(name, self.sheet_names())}")

    def sheet_names(self) -> list[str]:
        ids = {link.id for link in self.relationships(self.workbook_part) if link.type.endswith("/worksheet")}
        return [each.get("name") for each in self.sheet_elements() if each.get(LINK) in ids]

    def sheet_part(self, name: str) -> str:
        link = self.sheet_element(name).get(LINK)
        return self.target(self.workbook_part, link)

    def worksheet(self, name: str) -> Worksheet:
        with damage_refused(self.name):
            part = self.sheet_part(name)
            if part not in self._worksheets:
                self._worksheets[part] = Worksheet(self.read(part))
        return self._worksheets[part]

    def excel_tables(self, sheet: str) -> list[Element]:
        """The root of each Excel table on a sheet."""
        return [self.xml(part) for part in self.related(self.sheet_part(sheet), "/table")]

    def tab_names(self) -> list[str]:
        """The name of every tab, chart sheets too, in the order that `localSheetId` counts."""
        return [each.get("name") for each in self.sheet_elements()]

    def is_hidden(self, name: str) -> bool:
        return bool(self.sheet_element(name).get("state", "visible") != "visible")

    def drop_calculation_chain(self) -> None:
        """Drops the order in which cells were computed, which Excel then rebuilds.

        It calls a file corrupt if the chain lists a cell with no formula.
        """
        for part in self.related(self.workbook_part, f"{RELATIONSHIP}/calcChain"):
            self.remove(part)

    def xml(self, name: str) -> Element:
        if name in self._worksheets:  # one view of a sheet at a time, or edits to the other would be lost
            self.write(name, self.read(name))
        return super().xml(name)

    def _edited(self, name: str) -> bytes | None:
        if name in self._worksheets and self._worksheets[name].changed:
            return self._worksheets[name].to_bytes()
        return super()._edited(name)

    def _forget(self, name: str) -> None:
        self._worksheets.pop(name, None)
        super()._forget(name)
