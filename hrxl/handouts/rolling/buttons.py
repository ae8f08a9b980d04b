"""A web page's buttons: one for each table and rule that it can roll as a cell would."""

from typing import Any

from hrxl.errors import Refusal
from hrxl.functions.results.narration import SAID_WITH_A_VOWEL
from hrxl.functions.results.table_rolls import DEEPEST, MOST_ROLLS
from hrxl.handouts.contents import HandoutContents
from hrxl.handouts.rolling.cells import BeyondThePage, Needs, TextPacker
from hrxl.handouts.rolling.rule_spreads import PageWork, rule_button
from hrxl.handouts.rolling.tables import TablePacker
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.rules.passages import TableButton
from hrxl.tables.roll_table import RollTable
from hrxl.wording import printable


def roll_data(contents: HandoutContents) -> dict[str, Any]:
    """All that the script needs, in JSON's types. A rule's button that it cannot have is None."""
    tables, buttons = contents.whole_tables(), contents.buttons
    packer = TablePacker(contents.audience, contents.has_left_out)
    rollable = [
        printable(table.name)
        for table in tables
        if isinstance(table, RollTable)
        and packer.take(Needs(columns={(table, heading): None for heading in table.result_columns}))
    ]
    work = PageWork(sum(isinstance(each, RuleOdds) for each in buttons), contents.remarks)
    return {
        "buttons": rollable,
        "rules": [
            rule_button(each, packer, work) if isinstance(each, RuleOdds) else _table_button(each, packer)
            for each in buttons
        ],
        "tables": packer.needed,
        "odds": packer.odds.runs,
        "deepest": DEEPEST,
        "most": MOST_ROLLS,
        "vowel": SAID_WITH_A_VOWEL.pattern,
    }


def _table_button(button: TableButton, packer: TablePacker) -> dict[str, Any] | None:
    texts = TextPacker(packer.audience, packer.odds)
    try:
        rolls = [texts.roll(roll) for roll in button.rolls]
    except (BeyondThePage, Refusal):
        return None
    words = {"label": button.label, "before": button.before, "after": button.after}
    inputs = [{"label": name, "options": each, "start": 0} for name, each in (button.choices or {}).items()]
    return words | {"rolls": rolls, "inputs": inputs} if packer.take(texts.needs) else None
