"""IronCalc, which shares no code with `hrxl calc`, gets the values that the sheets' native formulas store."""

import math
import re

import ironcalc
import pytest
from lxml import etree

from hrxl.workbook.edit.package import Package
from tests.workbook.books import loaded, parts_of, zipped
from tests.workbook.excel_limits import M

HRXL_CALL = re.compile(r"HRXL\.[A-Z]+\(")  # as a LibreOffice campaign spells it
SHEETS_OF_PLAY = {"Play", "Encounter", "Log", "Castings", "Battle", "Battle map", "Compare"}


def is_left_out(formula):
    """hrxl's calls; and a range between two INDEXes, which IronCalc lacks and tests/sheets sees in Calc."""
    return HRXL_CALL.search(formula) or "):INDEX(" in formula


def frozen(data):
    """The workbook with hrxl's cells as plain values, and with no answer left in any other formula."""
    parts = parts_of(data)
    for name in filter(re.compile(r"xl/worksheets/\w+\.xml").fullmatch, parts):
        sheet = etree.fromstring(parts[name])
        for cell in list(sheet.iter(M + "c")):
            formula = cell.find(M + "f")
            if formula is not None and is_left_out(formula.text):
                cell.remove(formula)
            elif formula is not None:
                cell.set("t", "str")
                cell.find(M + "v").text = "not computed"
            elif not len(cell):  # IronCalc reads an empty cell that has a style as 0
                cell.getparent().remove(cell)
        parts[name] = etree.tostring(sheet)
    return zipped(parts)


def native_results(data, folder):
    """For each formula that calls nothing of hrxl's, by sheet and cell: the stored value, and IronCalc's."""
    (path := folder / "frozen.xlsx").write_bytes(frozen(data))
    model = ironcalc.load_from_xlsx(str(path))
    model.evaluate()
    results = {}
    for number, sheet in enumerate(loaded(data, data_only=True)):
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if model.get_cell_formula(number, cell.row, cell.column):
                stored = "" if cell.value is None else cell.value  # openpyxl's name for empty text
                results[sheet.title, cell.coordinate] = (
                    stored,
                    model.get_cell_value(number, cell.row, cell.column),
                )
    return results


def disagreements(results):
    def agree(ours, theirs):
        if isinstance(theirs, float) and type(ours) in (int, float):
            return math.isclose(ours, theirs, rel_tol=1e-14)  # a spreadsheet keeps 15 digits
        return type(ours) is type(theirs) and ours == theirs

    return {place: pair for place, pair in results.items() if not agree(*pair)}


@pytest.mark.parametrize(("campaign", "least_filled"), [("demo", 250), ("new", 150)])
def test_every_native_formula_gives_its_stored_value(campaign, least_filled, demo, new_campaigns, tmp_path):
    path = demo if campaign == "demo" else new_campaigns["libreoffice"]
    formulas = (each for each in Package.open(path).formulas() if each.place == "cell")
    native = {(each.sheet, each.cell) for each in formulas if not is_left_out(each.text)}

    results = native_results(path.read_bytes(), tmp_path)

    assert disagreements(results) == {}
    assert results.keys() == native and len(native) > 900
    filled = [sheet for (sheet, _), (stored, _) in results.items() if stored != ""]
    assert len(filled) > least_filled and set(filled) >= SHEETS_OF_PLAY


def test_a_planted_wrong_value_is_found(demo, tmp_path):
    package = Package.open(demo)
    cell = next(each.cell for each in package.formulas(["Encounter"]) if each.text.startswith("N("))
    package.store_values("Encounter", {cell: 99})  # the number of the next round

    assert list(disagreements(native_results(package.to_bytes(), tmp_path))) == [("Encounter", cell)]
