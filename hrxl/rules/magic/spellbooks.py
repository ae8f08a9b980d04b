"""Spellbooks: what a new one holds, copying into one, and memorizing from it."""

from hrxl.dice.operations import Value
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Parameter, cells, filled_cells, whole, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.results.table_rolls import Roll, TableRoller
from hrxl.names import match_key
from hrxl.rules.dice_words import dice_words
from hrxl.rules.magic import TOPIC
from hrxl.rules.passages import Handout, TableButton, passage
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, number, ordinal, sentences

_EARLIER_EDITION = 1  # its mages roll another die than the table's own
_EARLIER_EDITION_DIE = f"Starting spells: {ordinal(_EARLIER_EDITION)} edition die"


@cell_function(
    whole("edition", "1 rolls a d10. 2, the default, rolls the table's own die.", 1, 2, default=2),
    topic=TOPIC,
    gives="column",
    example='2,"example"',
)
def starting_spells(rules: Rulebook, dice: DiceSource, edition: int) -> list[Value]:
    """Rolls a new mage's spells: the one that every book has, then one a column of Starting spells."""
    table, roller = rules.roll_table("Starting spells"), TableRoller(dice)
    die = rules.setting(_EARLIER_EDITION_DIE) if edition == _EARLIER_EDITION else None
    rolled = [roller.result(Roll.on(table, column, dice=die)) for column in table.result_columns]
    first = rules.setting("Spell in every book")
    return [first, *rolled] if first else rolled


@cell_function(cells("levels", "The level of each spell to copy."), topic=TOPIC, gives="row", example="{1;3}")
def spell_copy(rules: Rulebook, levels: list[Cell]) -> list[int]:
    """Gives the gold and the days that it takes to copy spells into a book."""
    total = sum(whole_in(level, "A spell's level", 0) for level in levels)
    return [
        len(levels) * rules.setting("Spell copy: gold"),
        total * rules.setting("Spell copy: days a level"),
    ]


@cell_function(
    Parameter(
        "spells",
        "The spells chosen, one to a cell.",
        filled_cells,
        optional=True,
        default=(),
        takes_range=True,
    ),
    topic=TOPIC,
    gives="words",
    example='{"Sleep";"Light"}',
)
def memorized(rules: Rulebook, spells: list[Cell]) -> str:
    """Says OK, or names a spell that is memorized twice."""
    seen = set()
    for spell in map(text_of, spells):
        if match_key(spell) in seen:
            raise Refusal(f"{spell} is memorized twice; swap one for another spell")
        seen.add(match_key(spell))
    return f"OK: {counted(len(seen), 'spell')}"


@passage(TOPIC, "A first spellbook", module="Spellbooks")
def describe_starting_spells(handout: Handout) -> str:
    spells = f"one roll on each column of {handout.cite_needed('Starting spells')}"
    if first := handout.words(handout.setting("Spell in every book") or ""):
        spells = f"{first}, and {spells}"
    table, other_die = handout.rules.roll_table("Starting spells"), handout.setting(_EARLIER_EDITION_DIE)
    earlier = f"{ordinal(_EARLIER_EDITION)} edition"
    for label, die in (("Roll a spellbook", None), (f"Roll for {earlier}", other_die)):
        rolls = [Roll.on(table, column, dice=die) for column in table.result_columns]
        handout.offer(TableButton(label, rolls, before=first))
    return sentences(f"A new mage has {spells}", f"A {earlier} mage rolls {dice_words(other_die)} instead")


@passage(TOPIC, "Copying a spell", module="Spellbooks")
def describe_copying(handout: Handout) -> str:
    return sentences(
        f"It takes {number(handout.setting('Spell copy: gold'))} gp in materials, and "
        f"{counted(handout.setting('Spell copy: days a level'), 'day')} for each level of the spell"
    )
