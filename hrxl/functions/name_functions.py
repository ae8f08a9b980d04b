"""What a workbook has to roll, by name. The dropdowns and lines of Play and Log rest on these."""

from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.arguments import text
from hrxl.functions.declare import cell_function
from hrxl.functions.odds_functions import call_for
from hrxl.functions.table_functions import TOPIC
from hrxl.names import choose
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook

#: Stands among an answer's tables for the `RollableNames`. No sheet can have this name.
ROLLABLE_NAMES = "[names]"
BETWEEN_NAMES = "¦"  # unlike a comma, it is in no likely name

_KINDS = {"ROLL": "dice", "ROLLTABLE": "table", "ROLLRULE": "rule"}


class RollableNames(NamedTuple):
    tables: list[str]
    rules: list[str]


def rollable_names(rules: Rulebook) -> RollableNames:
    """Looks through every sheet, and leaves no record of it: most edits to them change no name."""
    outer = rules.reads.begin()
    try:
        return RollableNames(_table_names(rules), [])
    finally:
        rules.reads.end(outer)


def _table_names(rules: Rulebook) -> list[str]:
    tables = [table for table in rules.tables() if isinstance(table, RollTable)]
    own = [table.name for table in tables if not table.spec]
    bundled = [table.name for table in tables if table.spec and _is_in_play(rules, table.spec.module)]
    return [*sorted(own, key=str.casefold), *bundled]


def _is_in_play(rules: Rulebook, module: str | None) -> bool:
    try:
        return rules.includes(module)
    except Refusal:  # a slip on Settings, which has its own check cell, is no reason to empty a dropdown
        return True


@cell_function(text("kind", '"tables" or "rules".'), topic=TOPIC, gives="words", example='"tables"')
def roll_names(rules: Rulebook, kind: str) -> str:
    """Lists the tables that can be rolled on, or the rules of your own.

    Your own tables come first, and then the bundled ones of the campaign's modules. The sign ¦ parts them.
    """
    rules.reads.names.add(ROLLABLE_NAMES)
    names = rollable_names(rules)._asdict()
    return f" {BETWEEN_NAMES} ".join(names[choose(kind, names, "kind")])


@cell_function(text("name", "Dice, or any name."), topic=TOPIC, gives="words", example='"Melee fumbles"')
def what_is(rules: Rulebook, name: str) -> str:
    """Says whether a name stands for dice, a table or a rule of your own.

    It gives "dice", "table" or "rule". A rule's inputs follow, as in "rule: dc, mod=0".
    """
    function = call_for(rules, name, []).function.name
    if function not in _KINDS:
        raise Refusal(f"{function} is a function; name dice, a table or a rule of your own")
    return _KINDS[function]
