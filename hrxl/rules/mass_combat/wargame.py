"""A Wargame as the Battle map sheet shows it: the map some rounds on, and the last of those in words."""

from typing import Any

from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, as_given, text
from hrxl.functions.declare import cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of
from hrxl.rules.mass_combat import TOPIC
from hrxl.rules.mass_combat.battle_map import GRID, read_map
from hrxl.rules.mass_combat.battlefield import ROUNDS, is_decided, refuse_too_much
from hrxl.rules.mass_combat.round_reports import engagements_in_words, real_or_labelled_dice
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

_NOT_BEGUN = "No round is fought yet."


@cell_function(
    GRID,
    as_given("fought", "How many rounds to fight. Left out: none.", optional=True),
    text("real_dice", "Those of every round, as for BATTLEMAP. Left out: the label's.", optional=True),
    text("label", "Any words. They give the dice that they give BATTLEMAP.", optional=True),
    topic=TOPIC,
    gives="table",
    example='{"a:Km","D","d:Su";"a:Au","D","d:Au"},2,,"example"',
)
def wargame(
    rules: Rulebook, grid: Cell | Rows, fought: Cell, real_dice: str | None, label: str | None
) -> list[list[Any]]:
    """Gives the map that BATTLEMAP gives, and below it a row that tells of the last round.

    If the battle is refused, that row says why, and the map is as it was set out.
    """
    cells = lines_of(grid)
    try:
        shown, story = _fight(rules, cells, fought, real_dice, label or "")
    except Refusal as refusal:
        shown, story = [list(map(text_of, row)) for row in cells], str(refusal)
    return fixed_table([*shown, [story]], len(cells) + 1, max(map(len, cells)))


def _fight(
    rules: Rulebook, cells: Rows, fought: Cell, real_dice: str | None, label: str
) -> tuple[list[list[str]], str]:
    ground, pieces = read_map(rules, cells)
    if not fought:
        return ground.spell(pieces), _NOT_BEGUN
    rounds = ROUNDS.value(fought, "WARGAME")
    refuse_too_much(pieces, rounds)
    if is_decided(pieces):
        raise Refusal("Each side needs a unit; set out some such as a:Km and d:Su")
    dice = real_or_labelled_dice(rules, real_dice, label, "BATTLEMAP")
    for number in range(1, rounds + 1):
        dice.story = []
        pieces = ground.fight_round(rules, dice, pieces, number)
        if is_decided(pieces):
            break
    dice.finish()
    story = f"Round {number}: {engagements_in_words(rules, dice.story or [])}"
    return ground.spell(pieces), f"{story}. The battle is over." if is_decided(pieces) else story
