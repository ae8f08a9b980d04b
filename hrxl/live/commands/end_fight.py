"""End fight: keeping a fight as it was played, and carrying its hit points and XP to the party."""

from collections.abc import Iterator, Sequence
from functools import partial

from hrxl.errors import Problem, Refusal
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.live.context import Context
from hrxl.live.declare import Question, command
from hrxl.live.encounter_sheet import LINE_HEADINGS, EncounterSheet
from hrxl.live.filled_sheets import PAST_HEADING_ROW, rows_of_past_fights
from hrxl.live.steps import Step, say
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.fight import Fight, TypedFight
from hrxl.rules.fights.fight_table import state_in_words
from hrxl.rules.fights.figures import DEAD, HP_NOW
from hrxl.rules.fights.line_playing import PROBLEM, WAITING
from hrxl.rules.fights.roster import STABLE
from hrxl.tables.cells import whole_number_of
from hrxl.tables.grid import Area, Book, address
from hrxl.tables.play_sheets import ENCOUNTER, PAST_FIGHTS
from hrxl.wording import counted, number, series

PAST_HEADINGS = ("Fight", *LINE_HEADINGS, "Outcome", "Dice")


@command(
    "End fight",
    group="Fights",
    icon="AcceptInvitation",
    questions=[Question("gives_xp", "Share out the XP of the beaten foes", True)],
    hint=f"The fight is kept on {PAST_FIGHTS}, hit points go to {PARTY}, and {ENCOUNTER} is cleared.",
    edits=True,
)
def end_fight(context: Context, gives_xp: bool) -> list[Step]:
    """Keep the fight as it was played, carry hit points and XP to the party, and clear Encounter."""
    name, sheet = _encounter_in(context)
    typed = sheet.typed()
    fight = Fight(context.book.campaign.rulebook, typed)
    _refuse_if_unfinished(name, sheet, fight)
    party = [each for each in fight.combatants if not each.is_foe]
    sharers = [each for each in party if each.health is not Health.DEAD]
    xp = sum(foe.figures.number("XP") or 0 for foe in fight.beaten) if gives_xp else 0
    share = xp // len(sharers) if sharers else 0
    summary = f"{counted(fight.turns.round, 'round')}, {counted(len(fight.beaten), 'foe')} beaten"
    if share:
        summary += f"; {number(share)} XP each for {series(each.name for each in sharers)}"
    carried = [_carry(context, each, HP_NOW, _hp_to_carry(each)) for each in party]
    carried += [
        _carry(context, each, "XP", (each.figures.number("XP") or 0) + share) for each in sharers if share
    ]
    next_number = (whole_number_of(typed.number) or 0) + 1
    return [
        *_record(context.book, _as_played(fight, typed, summary)),
        *(step for steps in carried for step in steps),
        *(Step("formula", name, address(*at)) for at in sheet.filled_cells()),
        Step("formula", name, address(*sheet.fight_number), str(next_number)),
        Step("formula", name, address(*sheet.initiative_roll), "1"),
        say(f"Fight {typed.number} is kept on {PAST_FIGHTS}: {summary}. {PARTY} has the hit points."),
        *(say(f"{each}, so those got nothing and gave no XP.") for each in fight.roster.left_out),
    ]


def _encounter_in(context: Context) -> tuple[str, EncounterSheet]:
    """The sheet in view if it is a copy of Encounter, and otherwise Encounter."""
    for name in (context.sheet, ENCOUNTER):
        if name in context.book.sheet_names() and (
            sheet := EncounterSheet.find(partial(context.book.shown, name))
        ):
            return name, sheet
    raise Refusal(
        f"This workbook has no {ENCOUNTER} sheet with its headings as they came; choose Upgrade, or undo"
    )


def _refuse_if_unfinished(name: str, sheet: EncounterSheet, fight: Fight) -> None:
    """Nothing is cleared while something that was typed has not counted."""
    for row, place in enumerate(fight.roster.places, sheet.party.top):
        if place.problem:
            raise Refusal(
                place.problem.problem or Problem(name, address(row, sheet.foes.left), place.problem.reason)
            )
    for row, line in enumerate(fight.lines, sheet.lines.top):
        if line.tone in (PROBLEM, WAITING):
            reason = f"mend or clear this line first: {Refusal(line.outcome).reason}"
            raise Refusal(Problem(name, address(row, sheet.lines.left), reason))
    if not any(line.outcome for line in fight.lines) and not any(each.is_foe for each in fight.combatants):
        raise Refusal(f"There is no fight on {name} to end; type the foes and their attacks first")
    if dying := [each.name for each in fight.combatants if each.health is Health.DYING]:
        raise Refusal(
            f"Still dying: {series(dying)}. Play it out, heal them, or give them the condition {STABLE}"
        )


def _hp_to_carry(character: Combatant) -> int | str:
    if character.health is Health.DEAD:
        return DEAD
    return "" if character.hp == character.figures.number("Max HP") else character.hp


def _carry(context: Context, character: Combatant, heading: str, value: int | str) -> list[Step]:
    """Types a value in the character's row. Where that would lose a formula, it tells the GM instead."""
    row = character.figures.row
    assert row is not None
    if row.text(heading) == str(value):
        return []
    if heading not in row.table.positions:
        return [say(f"{PARTY} has no column {heading}; {character.name}'s would be {value}.")]
    sheet, at = row.table.name, row.source(heading)
    if context.book.has_formula(sheet, at):
        return [say(f"{sheet}!{address(*at)} is a formula, and is left; it would be {value or 'blank'}.")]
    return [Step("text" if value == DEAD else "formula", sheet, address(*at), str(value))]


def _as_played(fight: Fight, typed: TypedFight, summary: str) -> Iterator[dict[str, str]]:
    """The rows for Past fights: a title, each line, and then how each combatant ended."""
    yield {"Fight": f"Fight {typed.number}", "Outcome": summary}
    yield from ({"Outcome": rolled} for rolled in fight.roster.rolled)
    for line, played in zip(typed.lines, fight.lines, strict=True):
        if played.outcome:
            entered = dict(zip(LINE_HEADINGS, line._replace(round=str(played.round)), strict=True))
            yield entered | {"Outcome": played.outcome, "Dice": played.dice}
    for place in fight.roster.places:
        if each := place.combatant:
            states = dict.fromkeys((state_in_words(fight, each).lower(), place.typed.conditions))
            state = ", ".join(filter(None, states))
            figures = f"initiative {each.initiative}" + ("" if each.ac is None else f", AC {each.ac}")
            yield {
                "Round": "End",
                "Who": each.name,
                "Outcome": f"{each.hp} of {each.max_hp} hp, {state}",
                "Dice": figures,
            }


def _record(book: Book, rows: Iterator[dict[str, str]]) -> Iterator[Step]:
    """Types the rows under the earlier fights, as text, so that nothing can change them."""
    top = max(rows_of_past_fights(book), PAST_HEADING_ROW + 1)
    if PAST_FIGHTS not in book.sheet_names():
        yield Step("add", PAST_FIGHTS)
        yield from _typing(PAST_HEADING_ROW, PAST_HEADINGS)
    top += top > PAST_HEADING_ROW + 1  # a blank row between fights
    for row, cells in enumerate(rows, top):
        yield from _typing(row, [cells.get(heading, "") for heading in PAST_HEADINGS])
    yield Step("bold", PAST_FIGHTS, str(Area(top, 0, top, len(PAST_HEADINGS) - 1)))
    yield Step("show", PAST_FIGHTS)


def _typing(row: int, cells: Sequence[str]) -> Iterator[Step]:
    return (Step("text", PAST_FIGHTS, address(row, at), words) for at, words in enumerate(cells) if words)
