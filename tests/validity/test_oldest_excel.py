"""The built sheets need Excel 2013 and no later one. The manual says so, and must change if this does."""

import pytest
from openpyxl.formula import Tokenizer
from openpyxl.utils import FORMULAE

from hrxl.registry import FUNCTIONS
from hrxl.workbook.edit.package import Package

OLDEST_EXCEL = 2013
# openpyxl lists the functions of Excel 2007. A later one needs a prefix in a file, or it shows #NAME?.
FIRST_EXCEL = dict.fromkeys(FORMULAE, 2007) | {"_xlfn.ISFORMULA": 2013}


def excel_needed(formulas):
    pieces = (token for text in formulas for token in Tokenizer(f"={text}").items)
    called = {
        token.value[:-1].lstrip(":") for token in pieces if (token.type, token.subtype) == ("FUNC", "OPEN")
    }
    native = called - FUNCTIONS.keys()
    assert native <= FIRST_EXCEL.keys(), (
        "give it the _xlfn. prefix, and list it with the Excel that brought it"
    )
    return max(FIRST_EXCEL[name] for name in native)


def test_cells_validations_conditional_formats_and_names(new_campaigns):
    formulas = list(Package.open(new_campaigns["excel-windows"]).formulas())
    assert {each.place for each in formulas} == {"cell", "validation", "format", "name"}
    assert excel_needed({each.text for each in formulas}) == OLDEST_EXCEL


@pytest.mark.parametrize("formula", ["ISFORMULA(A1)", "SUM(1,_xlfn.XLOOKUP(1,A:A,B:B))"])
def test_a_missing_prefix_or_a_later_function_is_found(formula):
    with pytest.raises(AssertionError, match="prefix"):
        excel_needed([formula])
