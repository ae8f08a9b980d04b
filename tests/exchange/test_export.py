"""hrxl export: what each tool is given, and that importing it again changes no chance."""

import csv
import html
import json
import re
import string
from collections import Counter
from fractions import Fraction
from urllib.parse import unquote

import pytest

from hrxl.cli import run
from hrxl.exchange.exporting import export_tables
from hrxl.exchange.folder import write_files
from hrxl.exchange.naming import name_tables
from hrxl.exchange.options import Destination, ImportOptions
from hrxl.exchange.reading import read_tables
from hrxl.functions import checks
from hrxl.names import key
from hrxl.tables.catalog import bundled
from hrxl.tables.grid import Grid, GridBook
from hrxl.tables.results import InlineDice, Link, only_order, split_result
from hrxl.tables.rulebook import Rulebook

AWKWARD = [
    "=1+1",
    "-1 to hit -- or worse--much",
    '\'@home, "quoted"; a | b \\ c',
    "<script>alert(1)</script> &amp; <b>",
    "*stars* _bars_ `ticks` [a](b) #tag $5 ^up",
    "?{Ask} @{Sheet|hp} <%%91%%> @UUID[x]{y}",
    "½ −1 Гоблин 👻",
    "the 5$'s worth of `dice: loaded`",
    "700 (2d6 x 100) sp, d% and 4d6kh3",
]
TABLES = {
    "Bell": [["2d6", "Result"], ["2-6", "low"], [7, "seven"], ["8-12", "high"]],
    "Digits": [["d66", "Result"], ["11-16", "a"], ["21-56", "b"], ["61-66", "c"]],
    "Weighted": [["Result", "Weight"], ["a", 0.5], ["b", None], ["never", 0], ["c", 2]],
    "Sixty-six": [["Weight", "Result"], [60, "a"], [6, "b"]],
    "Open": [["d20", "Result"], ["2 or less", "a"], ["3, 5-9", "b"], [4, "c"], ["10+", "d"]],
    "Fate": [["4dF", "Result"], ["-4 - -1", "a"], [0, "b"], ["1+", "c"]],
    "Best": [["4d6kh3r1", "Result"], ["6-12", "a"], ["13-18", "b"]],
    "Bounds": [["d100", "Result"], [25, "a"], [30, "b"], [100, "c"]],
    "Wounds": [["d4", "Fire", "Cold", "Notes"], ["1-3", "burn", "chill", "note"], [4, "ash", "(roll again)"]],
    "Hoard": [["d4", "Result"], ["1-2", "[[Bell]] and [[Wounds[Fire]]]"], ["3-4", "[[1d4 x Клад & co]]"]],
    "Клад & co": [["Weight", "Result"], *([n, text] for n, text in enumerate(AWKWARD, 1))],
}


def rulebook_of(tables):
    return Rulebook(GridBook(Grid(name, rows) for name, rows in tables.items()))


def chances(rulebook, name, column=None):
    """Each whole text that can come up, by brute force. A cell that only says "roll again" does so."""
    table = rulebook.roll_table(name)
    columns = [column] if column else table.result_columns
    found = Counter()
    for entry in table.entries:
        cells = {heading: text for heading in columns if (text := entry.row.text(heading))}
        if all(order and order.times == 1 for order in map(only_order, cells.values())):
            continue
        texts = {"": table.chance(entry)}
        for number, (heading, text) in enumerate(cells.items()):
            texts = followed(texts, {"; " * bool(number): 1})
            if only_order(text) and only_order(text).times == 1:
                texts = followed(texts, chances(rulebook, name, heading))
                continue
            for part in split_result(text):
                texts = followed(texts, part_chances(rulebook, part))
        found.update(texts)
    total = sum(found.values())
    return {text: chance / total for text, chance in found.items()}


def part_chances(rulebook, part):
    if isinstance(part, Link):
        times = "" if part.times == 1 else f"{part.times.text} of "
        return followed({times: 1}, chances(rulebook, part.table, part.column))
    if isinstance(part, InlineDice):  # spelling may change
        text = part.text.replace(" ", "").replace("×", "*").replace("x", "*").replace("%", "100")
        return {re.sub(r"\b1d", "d", text): 1}
    return {part.text: 1}


def followed(firsts, seconds):
    return {a + b: p * q for a, p in firsts.items() for b, q in seconds.items()}


def there_and_back(rulebook, to, folder, names=()):
    done = export_tables(rulebook, to, names)
    assert done.broken == {}
    write_files(done.files, folder, overwrite=False)
    files = [read_tables(path, ImportOptions()).tables for path in sorted(folder.iterdir())]
    name_tables(files, as_sheets=True)
    again = Rulebook(GridBook(table.grid() for tables in files for table in tables))
    assert checks.problems(again) == []
    return again


@pytest.mark.parametrize("to", Destination)
@pytest.mark.parametrize("name", [name for name, spec in bundled().items() if spec.kind == "roll"])
def test_every_bundled_roll_table_comes_back_with_the_same_chances(name, to, tmp_path):
    rulebook = rulebook_of({})
    again = there_and_back(rulebook, to, tmp_path, [name])
    assert not again.is_stand_in(again.table(name))
    assert chances(again, name) == chances(rulebook, name)


@pytest.mark.parametrize("to", Destination)
def test_every_kind_of_table_comes_back_with_the_same_chances(to, tmp_path):
    rulebook = rulebook_of(TABLES)
    again = there_and_back(rulebook, to, tmp_path)
    for name in TABLES:
        assert chances(again, name) == chances(rulebook, name), name
    assert chances(again, "Bell") == {
        "low": Fraction(15, 36),
        "seven": Fraction(6, 36),
        "high": Fraction(15, 36),
    }
    assert chances(again, "Wounds") == {"burn; chill": Fraction(3, 4), "ash; chill": Fraction(1, 4)}


def exported(to, *names):
    done = export_tables(rulebook_of(TABLES), Destination(to), names)
    return {key(name.rpartition(".")[0]): data.decode("utf-8-sig") for name, data in done.files.items()}


def test_foundry():
    files = {name: json.loads(text) for name, text in exported("foundry").items()}
    assert files["digit"]["formula"] == "1d6*10+1d6"
    assert files["bell"] | {"results": files["bell"]["results"][:1]} == {
        "name": "Bell",
        "formula": "2d6",
        "replacement": True,
        "displayRoll": True,
        "results": [
            {"type": "text", "name": "", "description": "low", "range": [2, 6], "weight": 5, "drawn": False}
        ],
        "_stats": {"coreVersion": "13.341"},
    }
    texts = [result["description"] for result in files["кладco"]["results"]]
    assert texts[3].startswith("&lt;script&gt;")
    assert "[[2d6*100]]" in texts[8]


def test_roll20():
    files = exported("roll20")
    assert files["bell"].splitlines() == [
        "!import-table --Bell --hide",
        "!import-table-item --Bell --low --15 --",
        "!import-table-item --Bell --seven --6 --",
        "!import-table-item --Bell --high --15 --",
    ]
    lines = files["кладco"].splitlines()
    assert (
        lines[2] == "!import-table-item --Клад-co ---1 to hit[TABLEEXPORT:ESCAPE] or worse<%%-%%>much --2 --"
    )
    assert "<%%91%%>a<%%93%%>" in lines[5]
    assert "?{" not in lines[6]


def test_obsidian():
    files = exported("obsidian")
    assert "| dice: 1d20 | Result |\n| --- | --- |\n| 1-2 | a |" in files["open"]
    assert "| 10-20 | d |\n\n^open\n\n" in files["open"]
    assert "dice: 1d66%" in files["digit"]
    assert (
        "| dice: 1d81 | Result |\n| --- | --- |\n| 1-31 | a |\n| 32-50 | b |\n| 51-81 | c |" in files["fate"]
    )
    assert "`dice: [[Bell#^bell]]` and `dice: [[Wounds - Fire#^wounds-fire]]`" in files["hoard"]
    assert "a \\| b" in files["кладco"]


# Names that a tool cannot link to as they are, and names that collide with a column's or once mended.
AWKWARD_NAMES = [
    *("Hoard (minor)", "Traps&notes", "Salt&amp;", "D&D", "A%20B", "Notes.md", "Cafe\u0301"),
    *("Room #3", "RandomEncounters", "Wounds - Fire", "(Wounds) - Cold"),
    *(f"sign {ord(sign)}{sign}x" for sign in string.punctuation if sign not in "[]"),
]
LINKED = {
    "Wounds": TABLES["Wounds"],
    **{name: [["d1", "Result"], [1, f"found {number}"]] for number, name in enumerate(AWKWARD_NAMES)},
    "Index": [["Weight", "Result"], *([1, f"[[{name}]]"] for name in (*AWKWARD_NAMES, "Wounds[Fire]"))],
}
FIRST_RESULTS = [*(f"found {number}" for number in range(len(AWKWARD_NAMES))), "burn"]


def test_the_dice_roller_finds_every_linked_note():
    """Version 11.4.2 decodes a link's entities, drops its brackets and decodes its percent signs."""
    files = export_tables(rulebook_of(LINKED), Destination.OBSIDIAN).files

    def first_result(link, block_id):
        path = unquote(re.sub(r"[][()]", "", html.unescape(link)))
        note = files[path.removesuffix(".md") + ".md"].decode()
        assert f"\n^{block_id}\n" in note and f"`dice: [[{link}#^{block_id}]]`" in note
        return note.partition("| --- |\n")[2].split("|")[2].strip()

    links = re.findall(r"\| `dice: \[\[([^#^|]+)#\^([a-z0-9-]+)\]\]` \|", files["Index.md"].decode())
    assert [first_result(*link) for link in links] == FIRST_RESULTS
    assert {"Hoard minor.md", "D&D.md", "Caf\u00e9.md"} <= files.keys()


def test_foundry_finds_every_linked_table():
    """Version 13 ends a link's target at # or ], and takes 16 letters or digits for an id."""
    done = export_tables(rulebook_of(LINKED), Destination.FOUNDRY)
    results = {table["name"]: table["results"] for table in map(json.loads, done.files.values())}
    targets = [
        re.match(r"@RollTable\[([^]#]+)", html.unescape(each["description"]))[1] for each in results["Index"]
    ]

    assert [results[target][0]["description"] for target in targets] == FIRST_RESULTS
    assert not any(len(target) == 16 and target.isalnum() for target in targets)
    assert "Hoard (minor)" in targets
    assert done.remarks["it is called Room 3 there, so that a link can find it"] == ["Room #3"]


@pytest.mark.parametrize("to", [Destination.OBSIDIAN, Destination.FOUNDRY])
def test_links_to_awkward_names_come_back(to, tmp_path):
    rulebook = rulebook_of(LINKED)
    again = there_and_back(rulebook, to, tmp_path)
    assert chances(again, "Index") == chances(rulebook, "Index")
    assert again.table("Hoard (minor)").name == "Hoard (minor)"


@pytest.mark.parametrize(
    ("result", "written"),
    [
        ("dF", "`dice: 1dF`"),
        ("[[d4 x Bell]] and [[2*d6]]", "`dice: 1d4[[Bell#^bell]]` and `dice: 2*1d6`"),
        ("[[1d4*-1]]", r"1d4\*-1"),
        ("5$'s", r"5\$\'s"),
        ("`dice: loaded`", r"\`dice\: loaded\`"),
    ],
)
def test_results_that_the_dice_roller_would_misread(result, written):
    tables = {"Bell": TABLES["Bell"], "Odd": [["d1", "Result"], [1, result]]}
    note = export_tables(rulebook_of(tables), Destination.OBSIDIAN).files["Odd.md"].decode()
    assert f"| 1 | {written} |" in note


def test_csv_runs_nothing_and_makes_no_dates():
    files = exported("csv")
    assert [row[1] for row in csv.reader(files["кладco"].splitlines())][1:3] == [
        f"'{text}" for text in AWKWARD[:2]
    ]
    assert files["bell"].splitlines()[1] == "2–6,low"


def test_naming_a_table_brings_those_it_rolls_on():
    assert set(exported("csv", "Hoard")) == {"hoard", "bell", "wound", "кладco"}


def test_what_a_format_cannot_hold_is_said(workbook, tmp_path, capsys):
    book = workbook(
        {
            **TABLES,
            "Клад & co": TABLES["Bell"],
            "Odd": [["d2", "Result"], ["1-2", "1d4 rats"]],
            "Prices": [["Item", "Cost"], ["Rope", 1]],
        }
    )
    assert run(["export", str(book), "--to", "roll20", "-o", str(tmp_path / "out")]) == 0
    said = capsys.readouterr().out
    for words in (
        "left out (Prices)",
        "not Notes",
        "columns are joined",
        "nested table",
        "roll again",
        "dice in a",
    ):
        assert words in said


def test_a_broken_table_and_those_that_roll_on_it_are_not_exported(workbook, tmp_path, capsys):
    book = workbook({**TABLES, "Bell": [["2d6", "Result"], ["2-6", "low"], ["8-12", "high"]]})
    assert run(["export", str(book), "--to", "foundry", "-o", str(tmp_path / "out")]) == 1
    assert capsys.readouterr().err.count("Bell!A3: no row covers 7") == 2
    written = {path.stem for path in (tmp_path / "out").iterdir()}
    assert "Fate" in written
    assert not written & {"Bell", "Hoard"}


def test_file_names_are_safe():
    names = ["CON", "../up", 'a<b>"c"', "a b c ", ".hidden."]
    done = export_tables(rulebook_of(dict.fromkeys(names, TABLES["Bell"])), Destination.CSV)
    assert sorted(done.files) == ["CON_.csv", "a b c 2.csv", "a b c.csv", "hidden.csv", "up.csv"]


def test_no_other_file_is_overwritten_unasked(workbook, write, tmp_path, capsys):
    export = [
        "export",
        str(workbook({"Bell": TABLES["Bell"], "Fate": TABLES["Fate"]})),
        "--to",
        "obsidian",
        "-o",
        str(tmp_path),
    ]
    note = write("Bell.md", "The bell tolls at dusk.")
    assert run(export) == 1
    assert "Bell.md" in capsys.readouterr().err
    assert (note.read_text(), list(tmp_path.glob("*.md"))) == ("The bell tolls at dusk.", [note])
    assert run([*export, "--overwrite"]) == 0
    assert "dice: 2d6" in note.read_text()
    assert run(export) == 0
