"""What the declarations promise, with no host."""

import pytest

from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.handouts import options
from hrxl.live.commands import handouts
from hrxl.live.commands.upgrade import abridged
from hrxl.live.context import Context
from hrxl.live.declare import Question, declare_for_hosts
from hrxl.live.menu import COMMANDS, commands_for
from hrxl.live.session import Session
from hrxl.tables.grid import Grid


class OneSheet:
    def sheets(self):
        return {"Blank table": False}

    def grid(self, name, hidden, with_looks):
        return Grid(name, [])


def context(protected=(), save_handout=None):
    return Context(Session(OneSheet()), "Blank table", [], protected.__contains__, save_handout)


def test_the_handouts_on_offer_are_those_that_can_be_made():
    assert set(handouts.KINDS.values()) == set(options.KINDS) - {"workbook", "changes"}  # which has a command
    assert tuple(options.PAPERS) == handouts.PAPERS


@pytest.mark.parametrize(
    ("name", "answers", "wanted"),
    [
        ("handout", [], {"kind": "booklet", "gm": False}),
        ("handout", ["GM screen", "Letter"], {"kind": "screen", "gm": False, "paper": "Letter"}),
        ("handout", ["The table on this sheet", "", "yes"], {"tables": ["Blank table"], "gm": True}),
        ("screen", [], {"kind": "screen", "gm": True}),
        ("tracker", [], {"kind": "tracker", "gm": False}),
        ("cards", [], {"kind": "cards", "gm": False}),
    ],
)
def test_a_handout_keeps_secrets_unless_it_is_for_the_gm_and_named_so(name, answers, wanted):
    saved = []

    def save_handout(campaign, handout):
        saved.append(handout)
        return []

    COMMANDS[name].run(context(save_handout=save_handout), answers)
    [asked] = saved
    assert wanted.items() <= asked.options.items()
    assert asked.name.endswith("(GM)") == wanted["gm"]


def test_a_d100_table_has_twenty_rows_of_five():
    steps = COMMANDS["new_table"].run(context(), ["Omens", "d100"])
    rolls = [step.words for step in steps if step.action == "text" and step.cells.startswith("A")]
    assert rolls == ["d100", *(f"{low}-{low + 4}" for low in range(1, 100, 5))]


@pytest.mark.parametrize("die", ["banana", "d6!", "12"])
def test_new_table_refuses_what_cannot_head_a_table(die):
    with pytest.raises(Refusal, match="give dice such as d20"):
        COMMANDS["new_table"].run(context(), ["Omens", die])


def test_a_copy_of_a_protected_sheet_could_not_be_filled_in():
    with pytest.raises(Refusal, match='"Blank table" is protected'):
        COMMANDS["new_table"].run(context(protected=["Blank table"]))


def test_a_typed_answer_is_read_or_refused():
    tick, paper = Question("a", "Tick", True), Question("b", "Paper", "A4", ("A4", "Letter"))
    assert [tick.read("No"), tick.read(" "), paper.read("letter")] == [False, True, "Letter"]
    assert paper.prompt == "Paper (A4, Letter)"
    with pytest.raises(Refusal, match="maybe"):
        tick.read("maybe")


def test_a_mistaken_declaration_is_refused():
    with pytest.raises(ValueError, match="Two commands"):
        declare_for_hosts("upgrade", "Upgrade", "", group="Workbook")
    questions = [Question("a", "A", "", is_detail=True), Question("b", "B", "")]
    with pytest.raises(ValueError, match="details last"):
        declare_for_hosts("other", "Other", "", group="Workbook", questions=questions)


def test_each_item_of_libreoffices_menu_has_a_key_of_its_own():
    keys = [each.access_key or each.label[0].lower() for each in commands_for(Host.LIBREOFFICE)]
    assert len(set(keys)) == len(keys)


def test_a_long_report_is_cut_between_lines():
    assert abridged(["one", "two"], 20) == "one\ntwo"
    assert abridged(["a b c d e f g h", "second one", "third"], 20) == "a b c d …\n…"
