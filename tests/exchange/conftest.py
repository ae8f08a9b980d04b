from collections import Counter

import openpyxl
import pytest

from hrxl.campaign import Campaign
from hrxl.exchange.opening import open_book
from hrxl.functions import checks
from hrxl.tables.rulebook import Rulebook


class Opened:
    """A file as check, tables and --book see it."""

    def __init__(self, path):
        self.book = open_book(path)
        self.rulebook = Rulebook(self.book)
        self.names = list(self.book.sheet_names())

    def table(self, name=None):
        if name is None:
            (name,) = self.names
        return self.rulebook.table(name)

    def rows(self, name=None):
        """The die, then each entry's ends and results."""
        table = self.table(name)
        results = table.result_columns
        return [table.die, *((low, high, *map(row.text, results)) for low, high, row in table.entries)]

    def chances(self, name=None):
        table, chances = self.table(name), Counter()
        for entry in table.entries:
            chances["; ".join(filter(None, map(entry.row.text, table.result_columns)))] += table.chance(entry)
        return dict(chances)

    def problems(self):
        return [str(problem) for problem in checks.problems(self.rulebook)]

    def call(self, *args):
        return Campaign(self.book).call(*args)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def opened():
    return Opened


@pytest.fixture
def read(write):
    return lambda content, name="Loot.csv": Opened(write(name, content))


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets, merge=(), name="tables.xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        for area in merge:
            book.worksheets[0].merge_cells(area)
        book.save(tmp_path / name)
        return tmp_path / name

    return workbook
