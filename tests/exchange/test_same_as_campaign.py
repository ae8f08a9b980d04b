"""A sheet gives the same rows and odds in a campaign and through import."""

import random
from collections import Counter
from fractions import Fraction

import openpyxl
import pytest

from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.exchange.exporting import export_tables
from hrxl.exchange.opening import open_book
from hrxl.exchange.options import Destination
from hrxl.tables.grid import GridBook, address
from hrxl.tables.rulebook import Rulebook
from hrxl.workbook.read.any_format import read_book
from tests.campaigns import ask
from tests.tables.sheets import Formatted, Looks, percent

NUMBERS = [
    (Formatted(0.35, "0%"), "35%"),
    (Formatted(4200, '#,##0" sp"'), "4,200 sp"),
    (Formatted(4, "+0"), "+4"),
]


def save(path, rows, merged=()):
    book = openpyxl.Workbook()
    book.active.title = "Finds"
    for r, row in enumerate(rows, 1):
        for c, cell in enumerate(row, 1):
            if isinstance(cell, Formatted):
                book.active.cell(r, c, cell.number).number_format = cell.code
            elif cell is not None:
                book.active.cell(r, c, cell)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def both(path):
    """The sheet as a campaign reads it, and as import does."""
    return Campaign(GridBook([read_book(path).grid("Finds")])), Campaign(open_book(path))


class Sheet:
    """A random table of two result columns, laid out as GMs do, with the chances that it is meant to give."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.rows, self.merged, self.chances = [], [], Counter()
        shares = [self.random.randint(1, 6) for _ in range(self.random.randint(4, 8))]
        self.is_weighted = self.random.random() < 0.5
        self.in_percent = self.is_weighted and self.random.random() < 0.5
        self.add_headings("Weight" if self.is_weighted else f"d{sum(shares)}")
        self.add_rows(shares)
        self.add_foot(sum(shares))

    def maybe(self):
        return self.random.random() < 0.3

    def merge(self, left, right, height=1):
        """Of the last rows."""
        last = len(self.rows) - 1
        self.merged.append(f"{address(last - height + 1, left)}:{address(last, right)}")

    def add_headings(self, lead):
        if self.maybe():
            self.rows.append(["Along the road"])
            self.merge(0, 2)
        if self.maybe():
            self.rows.append([lead, "Met"])
            self.merge(1, 2)
            self.rows.append([None, "Who", "With"])
            self.merge(0, 0, height=2)
        else:
            self.rows.append([lead, "Who", "With"])

    def lead(self, share, before):
        if self.in_percent:
            return self.random.choice([percent(share), f"{share}%"])
        return share if self.is_weighted else f"{before + 1}-{before + share}"

    def add_rows(self, shares):
        above = None  # a cell that the next row may be merged with
        for number, share in enumerate(shares):
            if number > 1 and self.maybe():
                self.rows.append(["Further on"])
                self.merge(0, 2)
                above = None
            lead, who = self.lead(share, sum(shares[:number])), f"folk {number}"
            thing, shown = self.random.choice(NUMBERS) if self.maybe() else (f"thing {number}",) * 2
            if above and self.maybe():
                self.rows.append([lead, None, thing])
                self.merge(1, 1, height=2)
                said, above = f"{above}; {shown}", None
            elif number and self.maybe():
                self.rows.append([lead, who])
                self.merge(1, 2)
                said, above = who, None
            elif not self.is_weighted and self.maybe():
                self.rows += [[lead, who, thing], [None, "and kin"]]
                self.merge(0, 0, height=2)
                said, above = f"{who} and kin; {shown}", None
            else:
                self.rows.append([lead, who, thing])
                said, above = f"{who}; {shown}", who
            self.chances[said] += Fraction(share, sum(shares))

    def add_foot(self, total):
        if self.is_weighted and self.random.random() < 0.6:
            total = percent(total) if self.in_percent else total
            self.rows.append(self.random.choice([[total, "Total"], ["Total", total]]))
        remarks = [
            [["Roll once a day"]],
            [[], [None, "Roll once for each day."]],
            [[None, "Note: not at sea"]],
        ]
        self.rows += self.random.choice([[], *remarks])


@pytest.mark.parametrize("seed", range(80))
def test_a_random_table(tmp_path, seed):
    sheet = Sheet(seed)
    readings = []
    for campaign in both(save(tmp_path / "finds.xlsx", sheet.rows, sheet.merged)):
        assert campaign.problems() == []
        odds = dict(map(tuple, ask(campaign, 'ODDS("Finds")')))
        assert odds == {said: float(chance) for said, chance in sheet.chances.items()}
        table = campaign.rulebook.table("Finds")
        readings.append([table.die, *([*map(row.text, table.headings)] for row in table.rows)])
    assert readings[0] == readings[1]


@pytest.mark.parametrize("seed", range(12))
def test_the_sheet_that_import_writes(tmp_path, workbook, seed):
    sheet, into = Sheet(seed), workbook({"Diary": [["Day"]]})
    assert (
        run(["import", str(save(tmp_path / "finds.xlsx", sheet.rows, sheet.merged)), f"--into={into}"]) == 0
    )
    odds = dict(map(tuple, ask(Campaign(read_book(into)), 'ODDS("Finds")')))
    assert odds == {said: float(chance) for said, chance in sheet.chances.items()}


def test_a_csv_keeps_the_numbers_that_rules_read():
    sheets = Looks().add_row("Markets", {"Place": "Ford", "Trades": "yes", "Fee %": percent(10)})
    sheets.add_row("Markets", {"Place": "Port", "Trades": "yes", "Fee %": Formatted(5, '0" a hundred"')})
    (data,) = export_tables(Rulebook(sheets), Destination.CSV, ["Markets"]).files.values()
    *_, ford, port = (line.split(",") for line in data.decode().splitlines())
    assert "10%" in ford and "5" in port


def test_a_look_up_table(tmp_path):
    rows = [
        ["Item", "Cost"],
        [None, "Buy", "Sell"],
        ["Mace +1", NUMBERS[1][0], 900],
        ["Mace -1", None, 2],
        ["Dry goods"],
        ["Salt", 5],
        [],
        ["Prices double in the winter."],
    ]
    for campaign in both(save(tmp_path / "finds.xlsx", rows, ["A1:A2", "B1:C1", "B3:B4", "A5:C5", "B6:C6"])):
        table = campaign.rulebook.table("Finds")
        assert [table.headings, *([*map(row.text, table.headings)] for row in table.rows)] == [
            ["Item", "Buy", "Sell"],
            ["Mace +1", "4,200 sp", "900"],
            ["Mace -1", "4,200 sp", "2"],
            ["Salt", "5", "5"],
        ]
        assert ask(campaign, 'RULE("Finds","mace -1","Buy")') == 4200


@pytest.mark.parametrize(("last", "chance"), [("2", 0.2), ("8", 0.5), ("2,Ring\n10", None)])
def test_a_last_row_called_total(read, last, chance):
    file = read(f"Weight,Eclipse\n5,None\n3,Partial\n{last},Total\n")
    assert dict(map(tuple, file.call("ODDS", "Loot"))).get("Total") == chance


def test_a_lists_last_line_is_never_a_remark(read):
    assert len(read("Rope\nBoot\nA key that fits no lock.\n", "Loot.txt").table().rows) == 3


def test_tables_whose_names_differ_by_a_sign(read):
    text = "d2 Mace +1\n1 [[Mace −1]]\n2 b\n\nd2 Mace -1\n1 cursed\n2 d\n"
    file = read(text, "Loot.txt")
    assert (file.names, file.call("ROLLTABLE", "Mace +1", "1 1")) == (["Mace +1", "Mace -1"], "cursed")


@pytest.mark.parametrize("to", Destination)
def test_an_export_has_what_is_shown(tmp_path, to):
    rows = [["Weight", "Find"], [Formatted(0.125, "0%"), NUMBERS[1][0]], [Formatted(0.875, "0%"), "Boot"]]
    book = GridBook([read_book(save(tmp_path / "finds.xlsx", rows)).grid("Finds")])
    ((name, data),) = export_tables(Rulebook(book), to, ["Finds"]).files.items()
    (tmp_path / name).write_bytes(data)
    assert ask(Campaign(open_book(tmp_path / name)), 'ODDS("Finds")') == [
        ["4,200 sp", 0.125],
        ["Boot", 0.875],
    ]
