"""What a new campaign costs a spreadsheet to open."""

import io

import openpyxl
import pytest

from hrxl.formula.calls import find_calls
from hrxl.workbook.build import build_campaign

MOST_FORMULAS, MOST_CALLS = 2000, 600


@pytest.fixture(scope="module")
def package():
    return build_campaign("libreoffice", "5e")


def test_it_has_few_formulas(package):
    assert sum(formula.place == "cell" for formula in package.formulas()) <= MOST_FORMULAS


def test_it_has_few_calls(package):
    assert sum(len(find_calls(formula.text)) for formula in package.formulas()) <= MOST_CALLS


def test_for_libreoffice_no_sheet_repeats_a_printed_row(package):
    workbook = openpyxl.load_workbook(io.BytesIO(package.to_bytes()))
    assert [sheet.title for sheet in workbook if sheet.print_title_rows] == []
