"""What a new campaign costs to make and to open."""

import io

import openpyxl
import pytest

from hrxl.formula.calls import find_calls
from hrxl.formula.host import Host
from hrxl.hosts.attach import attach
from hrxl.workbook.build import build_campaign
from hrxl.workbook.edit.package import Package

MOST_FORMULAS, MOST_CALLS = 2000, 600


@pytest.fixture(scope="module")
def package():
    return build_campaign("libreoffice", "5e")


def test_it_has_few_formulas(package):
    assert sum(formula.place == "cell" for formula in package.formulas()) <= MOST_FORMULAS


def test_it_has_few_calls(package):
    assert sum(len(find_calls(formula.text)) for formula in package.formulas()) <= MOST_CALLS


def test_built_in_libreoffices_spelling_it_needs_no_attaching():
    package = Package(build_campaign("libreoffice", "5e", spelling=Host.LIBREOFFICE).to_bytes())
    assert attach(package, Host.LIBREOFFICE) == [] and not package.changed


def test_for_libreoffice_no_sheet_repeats_a_printed_row(package):
    workbook = openpyxl.load_workbook(io.BytesIO(package.to_bytes()))
    assert [sheet.title for sheet in workbook if sheet.print_title_rows] == []
