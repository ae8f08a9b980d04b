"""FIGHT: a fight's roster and lines in, and a table of how it stands out."""

from collections.abc import Callable
from itertools import zip_longest
from typing import TypeVar

from hrxl.errors import MARK, Refusal
from hrxl.functions.arguments import Rows, as_given, text
from hrxl.functions.declare import cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of
from hrxl.rules.combat import TOPIC
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.fight import Fight, TypedFight
from hrxl.rules.fights.line_playing import HELP, NOTABLE, PROBLEM
from hrxl.rules.fights.line_reading import TypedLine
from hrxl.rules.fights.roster import Place, RosterRow
from hrxl.rules.fights.turns import in_turn_order
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import capital, series

#: The answer's first row, and then the two halves of each further row.
STATE_OF_PLAY = ("round", "order", "news", "news_tone", "up_next")
ROSTER_COLUMNS = ("name", "ac", "initiative", "hp", "state", "by_round", "listed")
LINE_COLUMNS = ("outcome", "dice", "tone")
MOST_ROWS = 1_000

_WIDTH = len(ROSTER_COLUMNS) + len(LINE_COLUMNS)

Typed = TypeVar("Typed")
Shown = list[str | int]


@cell_function(
    as_given(
        "party",
        "A row for each place of Party: any AC, hit points, initiative and conditions to set. "
        "Left out: the table grows to hold everyone.",
        optional=True,
        takes_range=True,
    ),
    as_given(
        "foes",
        'Rows of foes such as "4 Goblin", each with any AC, hit points, initiative and conditions to set.',
        optional=True,
        takes_range=True,
    ),
    as_given(
        "lines",
        "Rows of round, who, target, to hit, damage, traits or a rule, and real dice.",
        optional=True,
        takes_range=True,
    ),
    text("number", "The fight's number, or any label: the same one always gives the same dice.", True),
    text("initiative_no", "Another number rolls initiative again.", optional=True),
    topic=TOPIC,
    gives="table",
    example=',{"Rat",12,3},{1,"","Rat","",2}',
)
def fight(
    rules: Rulebook,
    party: Cell | Rows,
    foes: Cell | Rows,
    lines: Cell | Rows,
    number: str | None,
    initiative_no: str | None,
) -> list[Shown]:
    """Plays a fight line by line under the campaign's rules, as the sheet Encounter shows it.

    Its first row has the round, the turn order, any news, the news's tone, and whose turn it is. Each further
    row has one place of the roster (name, AC, initiative, hit points, state), then damage by round and names
    with no gaps between, and then one line (outcome, dice, tone).
    """
    typed = typed_fight(party, foes, lines, number, initiative_no)
    height = max(len(typed.party) + len(typed.foes), len(typed.lines))
    try:
        return _table(Fight(rules, typed, may_grow=party is None))
    except Refusal as refusal:  # the sheet's range must still be filled
        return fixed_table([["", "", str(refusal), PROBLEM]], 1 + height, _WIDTH)


def typed_fight(
    party: Cell | Rows, foes: Cell | Rows, lines: Cell | Rows, number: Cell, initiative_no: Cell
) -> TypedFight:
    return TypedFight(
        _typed_rows(party, "party", lambda *cells: RosterRow("", *cells), len(RosterRow._fields) - 1),
        _typed_rows(foes, "foes", RosterRow, len(RosterRow._fields)),
        _typed_rows(lines, "lines", TypedLine, len(TypedLine._fields)),
        *(text_of(each or 1) for each in (number, initiative_no)),
    )


def _typed_rows(cells: Cell | Rows, name: str, row_of: Callable[..., Typed], width: int) -> list[Typed]:
    rows = [] if cells is None else lines_of(cells)
    if len(rows) > MOST_ROWS or any(len(row) > width for row in rows):
        raise Refusal(f"FIGHT's {name} can have {MOST_ROWS:,} rows of {width} cells; give it a smaller range")
    return [row_of(*map(text_of, row)) for row in rows]


def _table(played: Fight) -> list[Shown]:
    places = played.roster.places
    closed_up = [[_damage_by_round(played, each), each.name] for each in played.combatants]
    closed_up += [["", ""]] * (len(places) - len(closed_up))
    roster = [[*_place_shown(played, place), *rest] for place, rest in zip(places, closed_up, strict=True)]
    lines = [(line.outcome, line.dice, line.tone) for line in played.lines]
    rows = [
        [*(place or [""] * len(ROSTER_COLUMNS)), *(line or ())] for place, line in zip_longest(roster, lines)
    ]
    return fixed_table([_state_of_play(played), *rows], 1 + len(rows), _WIDTH)


def _place_shown(played: Fight, place: Place) -> Shown:
    if each := place.combatant:
        ac = "" if each.ac is None else each.ac
        return [each.name, ac, each.initiative, each.hp, state_in_words(played, each)]
    state = f"{MARK} See top" if place.problem else "Absent"
    return [place.name, "", "", "", state if place.name else ""]


def _damage_by_round(played: Fight, each: Combatant) -> str:
    rounds = [
        f"{lost if lost > 0 else f'healed {-lost}'} in round {number}"
        for number, lost in played.lost[each].items()
        if lost
    ]
    return f"{each.name}: {', '.join(rounds) or 'none'}"


def state_in_words(played: Fight, each: Combatant) -> str:
    if not each.is_standing:
        return capital(each.health.value)
    if each in played.beaten:
        return "Beaten"
    state = "Unhurt" if each.hp >= each.max_hp else "Hurt" if each.hp * 2 > each.max_hp else "Badly hurt"
    return f"{state}, +{each.temporary_hp}" if each.temporary_hp else state


def _state_of_play(played: Fight) -> Shown:
    if not played.combatants:
        return [
            "Round 1",
            "Nobody is fighting yet: fill in the Party sheet, and type the foes.",
            *_news(played),
        ]
    able = played.taking_turns()
    up_next, its_round = played.turns.up_next(able)
    order = "  ›  ".join(
        f"{'▶ ' if each is up_next else ''}{each.name} ({each.hp})" for each in in_turn_order(able, its_round)
    )
    lead = "Turn order (hp)" if its_round == played.turns.round else f"Next is round {its_round}"
    return [
        f"Round {played.turns.round}",
        f"{lead}:  {order}",
        *_news(played),
        up_next.name if up_next else "",
    ]


def _news(played: Fight) -> tuple[str, str]:
    """What most needs saying, and its tone."""
    roster = played.roster
    problems = [
        *(str(place.problem) for place in roster.places if place.problem),
        *(f"{MARK} {each}" for each in roster.left_out),
    ]
    plights = {
        each.name: played.harm.plight_of(each) for each in played.combatants if each.health is Health.DYING
    }
    dying = [f"{name} ({plight})" if plight else name for name, plight in plights.items()]
    said = [*problems[:1], *([f"Dying: {series(dying)}"] if dying else [])]
    if said:
        return ". ".join(said), PROBLEM if problems else NOTABLE
    foes = [each for each in played.combatants if each.is_foe]
    if foes and len(played.beaten) == len(foes):
        return "The foes are beaten. Choose House Rules > End fight.", HELP
    return ". ".join(roster.rolled) or "Nobody is dying", ""
