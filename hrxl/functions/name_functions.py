"""What a workbook has to roll, by name. The dropdowns and lines of Play and Log rest on these."""

from typing import NamedTuple

from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.arguments import as_given, text
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import is_table_used
from hrxl.functions.my_rules.finding import all_rules, rule_called
from hrxl.functions.my_rules.rosters import (
    PARTY,
    columns_for,
    everyone,
    name_on,
    row_by_first_name,
    row_named,
)
from hrxl.functions.my_rules.rule import Input
from hrxl.functions.odds_functions import call_for
from hrxl.functions.table_functions import TOPIC
from hrxl.names import choose, nearest, quoted
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.cells import Cell, text_of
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
    with rules.reads.apart():
        return RollableNames(_table_names(rules), _rule_names(rules))


def _table_names(rules: Rulebook) -> list[str]:
    tables = rules.roll_tables()
    own = [table.name for table in tables if not table.spec]
    bundled = [table.name for table in tables if table.spec and is_table_used(rules, table.spec)]
    return [*sorted(own, key=str.casefold), *bundled]


def _rule_names(rules: Rulebook) -> list[str]:
    return list(dict.fromkeys(rule.name for rule in all_rules(rules)))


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
    call = call_for(rules, name, [])
    function = call.function.name
    if function not in _KINDS:
        raise Refusal(f"{function} is a function; name dice, a table or a rule of your own")
    if function == "ROLLRULE" and (inputs := rule_called(rules, call.values[0]).inputs):
        return f"{_KINDS[function]}: {', '.join(map(_as_declared, inputs))}"
    return _KINDS[function]


def _as_declared(wanted: Input) -> str:
    return wanted.name if wanted.default is None else f"{wanted.name}={spell(wanted.default)}"


@cell_function(
    text("rule", "A rule of your own."),
    text("who", 'Whoever rolls it, such as "Pip", "Goblin 3" or "GM".', optional=True),
    as_given("inputs", 'Any other inputs, such as 15 or "dc=15".', optional=True, zero_counts=True),
    topic=TOPIC,
    gives="words",
    example='"Morale",,7',
)
def inputs_for(rules: Rulebook, rule: str, who: str | None, inputs: Cell) -> str:
    """Gives ROLLRULE's inputs for whoever rolls, who need not be in Party or Monsters.

    It puts the name first if its row fills an input. A first name will do, and Goblin 3 is a Goblin.
    """
    typed = text_of(inputs)
    if who is None:
        return typed
    wanted = rule_called(rules, rule)
    row = (
        row_named(rules, who) or row_named(rules, who.rstrip("0123456789# ")) or row_by_first_name(rules, who)
    )
    if row and columns_for(wanted, row):
        return f"{name_on(row)}, {typed}" if typed else name_on(row)
    if row is None and not typed:  # a mistyped name would quietly take the defaults
        useful = [name for name, each in everyone(rules).items() if columns_for(wanted, each)]
        if near := nearest(who, useful):
            raise Refusal(f"There is no {quoted(who)} in {PARTY} or {MONSTERS}; did you mean {quoted(near)}?")
    return typed
