"""`hrxl new` and `hrxl demo`."""

import io

import pytest

from hrxl.campaign import Campaign
from hrxl.cli import new, run
from hrxl.formula.host import Host
from hrxl.hosts.attach import host_of
from hrxl.tables.cells import CellError, Uncomputed
from hrxl.workbook.edit.package import Package
from hrxl.workbook.read.any_format import read_book


def cells(book, name):
    return [cell for row in book.grid(name).rows for cell in row]


def test_a_new_campaign_is_clean_and_reads_well_with_no_backend(new_campaign):
    book = read_book(new_campaign)
    campaign = Campaign(book)

    assert host_of(Package.open(new_campaign)) is Host.LIBREOFFICE
    assert campaign.problems() == []
    assert campaign.rulebook.setting("Campaign name") == "Salt Marches"
    assert campaign.rulebook.table("Party").rows == []
    for name in book.sheet_names():
        shown = cells(book, name)
        assert not [cell for cell in shown if isinstance(cell, CellError | Uncomputed)], name
        assert not [cell for cell in shown if str(cell).startswith("⚠")], name


def test_it_does_not_claim_that_functions_work_before_they_have_run(new_campaign):
    book = read_book(new_campaign)
    assert "Functions are not running yet" in cells(book, "Start")
    assert "✓" not in cells(book, "Functions")


def test_the_demo_is_in_mid_fight_and_has_its_handout(demo_campaign):
    assert demo_campaign.with_name("house-rules.pdf").read_bytes().startswith(b"%PDF")
    assert "Dying: Zephyr (-2 hp)" in cells(
        read_book(demo_campaign), "Encounter"
    )  # 12 damage on 10 hit points
    assert run(["check", str(demo_campaign)]) == 0


def test_it_never_overwrites(new_campaign, capsys):
    before = new_campaign.read_bytes()
    assert run(["new", str(new_campaign), "--for", "libreoffice"]) == 1
    assert "already there" in capsys.readouterr().err
    assert new_campaign.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["a.xlsx"], 2, "--for"),
        (["a.xlsx", "--for", "excel-windows"], 1, "a.xlsm"),
        (["a.xlsm", "--for", "libreoffice"], 1, "a.xlsx"),
        (["a.ods", "--for", "libreoffice"], 1, "a.xlsx"),
        (["a.xlsx", "--for", "libreoffice", "--rules", "ethsar"], 1, '"Ethshar"'),
        (["nowhere/a.xlsx", "--for", "libreoffice"], 1, "nowhere"),
    ],
)
def test_a_wrong_call_says_what_to_change(arguments, status, says, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert run(["new", *arguments]) == status
    assert says in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("name", "typed", "host", "made"),
    [
        ("Vol. 2", "what?\n3\n", Host.EXCEL_LITE, "Vol. 2.xlsx"),
        ("Marches", "2\n", Host.EXCEL_WINDOWS, "Marches.xlsm"),
        ("Marches.xlsm", "", Host.EXCEL_WINDOWS, "Marches.xlsm"),
    ],
)
def test_on_a_terminal_it_asks_for_the_host(name, typed, host, made, new_campaign, tmp_path, monkeypatch):
    hosts = []
    monkeypatch.setattr(
        new, "make_campaign", lambda host, *_, **__: hosts.append(host) or Package.open(new_campaign)
    )
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    assert run(["new", str(tmp_path / name)]) == 0
    assert (hosts, [path.name for path in tmp_path.iterdir()]) == ([host], [made])


@pytest.mark.parametrize(("typed", "game"), [("1\n", "5e"), ("0\nB/X\n", "bx"), ("9\n", "mixed")])
def test_on_a_terminal_it_asks_for_the_game(typed, game, new_campaign, tmp_path, monkeypatch):
    games, screen = [], Terminal()
    monkeypatch.setattr(
        new, "make_campaign", lambda _, rules, **__: games.append(rules) or Package.open(new_campaign)
    )
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    monkeypatch.setattr("sys.stdout", screen)
    assert run(["new", str(tmp_path / "a.xlsx"), "--for", "libreoffice"]) == 0
    assert games == [game] and "2  B/X          Basic and Expert" in screen.getvalue()


def test_the_demo_of_another_game_has_nothing_to_mend(tmp_path, capsys):
    assert (
        run(["demo", str(tmp_path), "--rules", "bx"]) == run(["check", str(tmp_path / "campaign.xlsx")]) == 0
    )
    said = capsys.readouterr()
    assert "⚠" not in said.out + said.err
