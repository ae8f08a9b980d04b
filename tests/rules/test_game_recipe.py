"""The manual's recipe for adding a game works, with no change to the code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import hrxl

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_new_row_of_presets_is_a_game(tmp_path):
    for folder in ("hrxl", "tables", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    recipe = (ROOT / "docs/development.md").read_text("utf-8").split("\n## Add a game\n")[1]
    with (tmp_path / "tables/campaign/presets.csv").open("a", encoding="utf-8") as presets:
        presets.write(re.search(r"(?s)```csv\n(.*?)```", recipe)[1])

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", "hrxl", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    assert "skirmish" in run("new", "--help")
    run("new", "game.xlsx", "--for", "libreoffice", "--rules", "skirmish")
    run("handout", "game.xlsx", "-o", "rules.md")

    assert hrxl.load(tmp_path / "game.xlsx").problems() == []
    book = openpyxl.load_workbook(tmp_path / "game.xlsx", read_only=True, data_only=True)
    assert (book["Surprise"].sheet_state, book["Crit rules"].sheet_state) == ("visible", "hidden")
    assert hrxl.load(tmp_path / "game.xlsx").call("SETTINGINFORCE", "Armor class") == "low is better"
    booklet = (tmp_path / "rules.md").read_text("utf-8")
    assert "As a fight begins" in booklet and "Critical hits" not in booklet
