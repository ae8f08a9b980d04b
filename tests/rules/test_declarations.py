"""Passages and sheet inputs name real modules, and appear only in campaigns that include them."""

import openpyxl
import pytest

from hrxl.campaign import Campaign
from hrxl.handouts.passages import passages_in_force
from hrxl.registry import FUNCTIONS
from hrxl.rules.passages import DECLARED_PASSAGES
from hrxl.rules.sheet_inputs import declared_inputs
from hrxl.tables import catalog
from hrxl.workbook.build.play import add_play
from tests.campaigns import Sheets


def rules_with(modules):
    return Campaign(Sheets(Modules=modules)).rulebook


def play_with(modules):
    workbook = openpyxl.Workbook()
    add_play(workbook, rules_with(modules))
    return workbook["Play"]


def test_every_declared_module_is_a_row_of_modules():
    declared = {each.module for each in (*DECLARED_PASSAGES, *declared_inputs(FUNCTIONS))}
    assert declared - set(catalog.modules()) == set()


@pytest.mark.parametrize("declared", declared_inputs(FUNCTIONS), ids=lambda declared: declared.function)
def test_a_sheet_asks_only_for_what_the_function_takes(declared):
    function = FUNCTIONS[declared.function]
    play, log, compare = declared.play, declared.log, declared.compare
    assert function.rolls and (function.variants or not compare)
    for inputs in filter(None, (play and play.inputs, log and log.cells, compare and compare.inputs)):
        *given, _roll = function.parameters
        assert len(inputs) <= len(given) and all(each.optional for each in given[len(inputs) :])


def test_passages_follow_the_modules_in_the_order_of_their_table():
    names = [passage.name for passage in passages_in_force(rules_with("Rest, Classes, Dying"))]
    assert names == ["Races", "Classes", "Hit points", "Starting gold", "Dying", "Rest"]


def test_play_hides_the_strips_of_other_modules_and_moves_nothing():
    sheet = play_with("Fumbles, Surprise")
    shown = [row for row in range(2, sheet.max_row + 1) if not sheet.row_dimensions[row].hidden]
    titles = [sheet.cell(row, 1).value.strip() for row in shown[1::3]]
    assert titles == ["Fumble", "Surprise", "Any table", "Any dice", "Your rule"] and len(shown) == 15
    assert sheet.sheet_view.selection[0].activeCell == "F9"
    assert list(sheet.values) == list(play_with(", ".join(catalog.modules())).values)
