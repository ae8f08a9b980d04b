"""Campaigns for the handouts' tests, and ways to read a handout back."""

import base64
import html
import io
import os
import re
import shutil
import subprocess
import zipfile
import zlib
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils import range_boundaries

from hrxl.campaign import Campaign
from hrxl.handouts import render_handout
from hrxl.handouts.compose import compose
from hrxl.handouts.document import Chart, Rule
from hrxl.handouts.options import HandoutOptions
from hrxl.tables.grid import Area, Grid
from hrxl.tables.layout import SHOWN
from tests.campaigns import Sheets

FORMATS = (".pdf", ".html", ".docx", ".md", ".xlsx")
HERE = Path(__file__).parent


class Book(Sheets):
    """Sheets that can also be shared, hidden and marked."""

    def __init__(self, **settings):
        self.hidden = set()
        self.merged = {}
        self.formats = {}
        super().__init__(**settings)

    def grid(self, name):
        return Grid(
            name, self.rows[name], name in self.hidden, self.merged.get(name, ()), self.formats.get(name, {})
        )

    def merge(self, name, *ranges):
        for left, top, right, bottom in map(range_boundaries, ranges):
            self.merged.setdefault(name, []).append(Area(top - 1, left - 1, bottom - 1, right - 1))
        return self

    def share(self, name, headings, *rows):
        return self.add_sheet(name, [*headings, None, SHOWN], *rows)

    def beside(self, name, cell):
        """Types a cell to the right of a table's headings."""
        self.rows[name][0] += [None, cell]
        return self

    def hide(self, name):
        self.hidden.add(name)
        return self

    def add_column(self, sheet, heading, cells):
        """`cells` maps a row's first cell to its value in the new column."""
        top, *rows = self.rows[sheet]
        top.append(heading)
        for row in rows:
            row.append(cells.get(row[0]))
        return self

    def add_wizard(self):
        return self.add_row("Party", {"Name": "Mira", "Class": "Wizard", "Level": 3, "INT": 13})

    def document(self, kind="booklet", **options):
        return compose(Campaign(self), HandoutOptions(kind=kind, **options), rolls=False)[0]

    def rules(self, **options):
        blocks = self.document(**options).blocks()
        return {block.name: block.text for block in blocks if isinstance(block, Rule) and block.name}

    def charts(self, **options):
        return {block.title: block for block in self.document(**options).blocks() if isinstance(block, Chart)}

    def notes(self, suffix=".md", **options):
        return render_handout(Campaign(self), suffix, **options)[1]

    def render(self, suffix, **options):
        return render_handout(Campaign(self), suffix, **options)[0]

    def save(self, path):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in self.rows.items():
            sheet = workbook.create_sheet(name)
            sheet.sheet_state = "hidden" if name in self.hidden else "visible"
            for row in rows:
                sheet.append(row)
            for area in self.merged.get(name, ()):
                sheet.merge_cells(str(area))
            for (row, column), code in self.formats.get(name, {}).items():
                sheet.cell(row + 1, column + 1).number_format = code
        workbook.save(path)
        return path


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])


def pdf_pages(data):
    command = [program("pdftotext"), "-raw", "-", "-"]
    return (
        subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode().split("\f")[:-1]
    )


def as_homebrewery_reads(data):
    """The HTML of each page, by Homebrewery's own table parser."""
    if not (HERE / "node_modules").is_dir():
        lacking("marked (npm install --prefix tests/handouts)")
    done = subprocess.run([program("node"), HERE / "brew.js"], input=data, capture_output=True, check=True)
    return done.stdout.decode().split("\f")


def text_of(data, suffix):
    """What a reader sees."""
    if suffix == ".pdf":
        return "\n".join(pdf_pages(data))
    if suffix == ".xlsx":
        sheets = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
        return "\n".join(
            str(cell) for sheet in sheets for row in sheet.values for cell in row if cell is not None
        )
    if suffix == ".docx":
        markup = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml").decode().replace("</w:p>", "\n")
    elif suffix == ".md":
        markup = "\n".join(as_homebrewery_reads(data))
    else:
        markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", data.decode()).replace("</td>", "\n")
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def source_of(data, suffix):
    """Everything in the file, seen or not, with its record of what it printed unpacked."""
    if suffix == ".pdf":
        source = text_of(data, suffix) + data.decode("latin-1")
    elif suffix in (".docx", ".xlsx"):
        package = zipfile.ZipFile(io.BytesIO(data))
        source = "\n".join(package.read(name).decode(errors="replace") for name in package.namelist())
    else:
        source = data.decode()
    return re.sub(
        r"hrxl-record-1:([\w+/=]+)",
        lambda found: zlib.decompress(base64.b64decode(found[1])).decode(),
        source,
    )


def long_table(book, rows=1000):
    """Rows of one line and of several, each with a mark at both ends."""
    filler = "a goblin with a grudge and a very long story to tell "
    results = (
        [face, f"Start{face:04} {filler * (face % 7 == 0) * (face % 5)}End{face:04}"]
        for face in range(1, rows + 1)
    )
    return book.share("Long", [f"d{rows}", "Result"], *results)


def wide_table(book):
    kinds = [
        "Fire",
        "Cold",
        "Acid",
        "Lightning",
        "Thunder",
        "Poison",
        "Radiant",
        "Necrotic",
        "Force",
        "Psychic",
        "Steel",
    ]
    rows = ([face, *(f"{kind}{face:02} leaves a lasting scar" for kind in kinds)] for face in range(1, 21))
    return book.share("Wide", ["d20", *kinds], *rows)
