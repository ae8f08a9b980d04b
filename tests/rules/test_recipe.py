"""The manual's recipe for adding a rule works when it is followed to the letter, in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import openpyxl
import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = sorted((ROOT / "tests/fixtures").glob("format-*.xlsx"))
# Runs in the copy, with the fixtures as its arguments.
OBSERVE = """
import json, sys
import hrxl
from hrxl.campaign import Campaign
from hrxl.handouts import render_handout
from hrxl.workbook.build import build_campaign
from tests.campaigns import ask
from tests.rules.examples import EXAMPLES, holds

build_campaign().save("new.xlsx")
books = [hrxl.load(path) for path in ("new.xlsx", *sys.argv[1:])]
worked = [example for example in EXAMPLES if "STANDS" in example[1]]
print(json.dumps({
    "source": hrxl.__file__,
    "worked": [holds(value, ask(Campaign(rules=preset), formula)) for preset, formula, value in worked],
    "odds": Campaign().call("ODDS", "STANDS", 4),
    "booklet": render_handout(Campaign(), ".md")[0].decode(),
    "answers": [[book.call("STANDS", 9, dice) for dice in ("4 5", "5 5")] for book in books],
    "logged": [books[0].call("LOGLINE", "Morale", None, 9, None, None, dice) for dice in ("4 5", "5 5")],
    "problems": [str(problem) for book in books for problem in book.problems()],
}))
"""


def steps():
    """Each numbered step's file, its words before the fenced block, and that block."""
    recipe = (ROOT / "docs/development.md").read_text("utf-8").split("\n## Add a rule\n")[1].split("\n## ")[0]
    for step in re.split(r"\n\d\. ", recipe)[1:]:
        words, block = re.match(r"(?s)(.*?)```\w+\n(.*?) *```", step).groups()
        yield re.search(r"`(\w+/[\w/.]+)`", words)[1], words, textwrap.dedent(block)


def follow(path, words, block):
    """The file's text after a step."""
    if not path.exists():
        return block
    text = path.read_text("utf-8")
    if path.suffix == ".csv":
        return text + block
    if path.suffix == ".json":
        schema = json.loads(text)
        schema[re.search(r"end of `(.*?)`", words)[1]] |= json.loads(f"{{{block}}}")
        return json.dumps(schema)
    line = re.search(r"under `(.*?)`", words)[1] + "\n"
    return text.replace(line, line + block, 1)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("hrxl", "tables", "templates", "tests/rules"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "tests/campaigns.py", copy / "tests")
    for name, words, block in steps():
        (copy / name).write_text(follow(copy / name, words, block), "utf-8")
    return copy


@pytest.fixture(scope="module")
def observed(project):
    run = subprocess.run(
        [sys.executable, "-c", OBSERVE, *FIXTURES],
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(project)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    assert Path(found["source"]).is_relative_to(project)
    return found


def test_a_rule_touches_four_files():
    assert len(list(steps())) == 4


def test_it_gives_its_worked_values(observed):
    assert observed["worked"] == [True, True, True]


def test_it_has_exact_odds(observed):
    # 2d6 comes to 4 or less in 1 + 2 + 3 ways.
    assert dict(observed["odds"]) == {True: 6 / 36, False: 30 / 36}


def test_it_prints_in_the_booklet(observed):
    assert "A monster flees if 2d6 comes to more than its morale." in observed["booklet"]


def test_it_answers_from_a_new_workbook_and_from_every_saved_format(observed):
    assert "format-2.xlsx" in [path.name for path in FIXTURES]
    assert observed["answers"] == [[True, False]] * (1 + len(FIXTURES))
    assert observed["problems"] == []


def test_a_line_of_the_log_rolls_it(observed):
    assert observed["logged"] == ["Pass", "Fail"]


@pytest.mark.parametrize(
    ("sheet", "call"),
    [("Functions", 'STANDS(7,"example")'), ("Play", 'STANDS(B27&"",L27)'), ("Lists", "Morale")],
)
def test_it_is_on_the_sheets(observed, project, sheet, call):
    cells = (
        cell
        for row in openpyxl.load_workbook(project / "new.xlsx", read_only=True)[sheet].values
        for cell in row
    )
    assert any(call in str(cell).replace("$", "") for cell in cells)
