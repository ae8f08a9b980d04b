"""A web page's buttons: one for each table and rule that it can roll as a cell would."""

from collections.abc import Sequence
from typing import Any

from hrxl.errors import Refusal
from hrxl.functions.results.narration import SAID_WITH_A_VOWEL
from hrxl.functions.results.table_rolls import DEEPEST, MOST_ROLLS
from hrxl.handouts.audience import Audience
from hrxl.handouts.entry import Button
from hrxl.handouts.rolling.cells import BeyondThePage, Needs, TextPacker
from hrxl.handouts.rolling.own_rules import rule_button, share_of_work
from hrxl.handouts.rolling.tables import TablePacker
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.rules.passages import TableButton
from hrxl.tables.roll_table import RollTable
from hrxl.tables.table import Table
from hrxl.wording import printable


def roll_data(tables: Sequence[Table], buttons: Sequence[Button], audience: Audience) -> dict[str, Any]:
    """All that the script needs, in JSON's types. A rule's button that it cannot have is None."""
    packer = TablePacker(audience)
    rollable = [
        printable(table.name)
        for table in tables
        if isinstance(table, RollTable)
        and packer.take(Needs(columns={(table, heading): None for heading in table.result_columns}))
    ]
    work = share_of_work(sum(isinstance(each, RuleOdds) for each in buttons))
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
    return words | {"rolls": rolls} if packer.take(texts.needs) else None
