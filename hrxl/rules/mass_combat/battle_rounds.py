"""A battle fought round by round, with the GM's dice and changes, as the Battle sheet shows it."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from hrxl.errors import MARK, Refusal
from hrxl.functions.arguments import Rows, as_given, filled_cells, text, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of
from hrxl.names import choose
from hrxl.rules.mass_combat import TOPIC
from hrxl.rules.mass_combat.armies import Army, read_armies
from hrxl.rules.mass_combat.battle_states import BASIC, KINDS, SIMPLE, BattleState
from hrxl.rules.mass_combat.battles import SIDES
from hrxl.rules.mass_combat.losses import RESULTS, casualties
from hrxl.rules.mass_combat.round_reports import real_or_labelled_dice
from hrxl.tables.cells import Cell, is_blank, text_of
from hrxl.tables.rulebook import Rulebook


class Summary(NamedTuple):
    """The answer's first row."""

    verdict: str = ""
    headline: str = "Undecided"
    opening: str = ""
    problem: str = ""


class Losses(NamedTuple):
    """The answer's row for a side."""

    has_size: str = ""
    dead: int | None = None
    left: int | None = None


class Round(NamedTuple):
    """The answer's row for a round."""

    ends: str = ""
    after: str = ""
    story: str = ""
    decided: str = ""


class _Orders(NamedTuple):
    """What the GM has typed for a round."""

    real_dice: Cell
    change: Cell


ROWS_ABOVE_ROUNDS = 1 + len(SIDES)


@cell_function(
    text("kind", "simple, basic or strategic. Left out: basic.", optional=True, default=BASIC),
    as_given(
        "sides",
        "The attacker's row and the defender's: troops; yes or no for heroes, organization and defense; then "
        'units, front first, such as "Knights, mounted" or "Wall".',
        takes_range=True,
    ),
    as_given(
        "real_dice",
        "A column with a cell for each round: its dice, or blank to have them rolled.",
        optional=True,
        takes_range=True,
    ),
    as_given(
        "changes",
        'A column of the points or the line before each round, such as "4 | 2"; blank for no change.',
        optional=True,
        takes_range=True,
    ),
    as_given("fought", "How many rounds to fight. Later ones are fought if they have dice.", optional=True),
    text("label", "Any words or number. The same label gives each round the same dice.", optional=True),
    text("verdict", 'Your own, such as "attacker clear", which overrules the rounds.', optional=True),
    topic=TOPIC,
    gives="table",
    example='"basic",{1600,"no";800,"yes"},{"15 6";""},,2,"example"',
)
def battle_rounds(
    rules: Rulebook,
    kind: str,
    sides: Cell | Rows,
    real_dice: Cell | Rows,
    changes: Cell | Rows,
    fought: Cell,
    label: str | None,
    ruling: str | None,
) -> list[list[Any]]:
    """Fights a battle round by round, as the Battle sheet does.

    The first row has the verdict, the same in words, how the battle began, and any problem. A row for each
    side says whether it has Size, and gives its dead and those left. Then each round has a row: when it
    ends, the state after it, what happened, and the verdict if it was the last. A round that is refused
    changes nothing.
    """
    columns = ([row[0] for row in lines_of(each)] for each in (real_dice, changes))
    orders = [_Orders(*cells) for cells in zip_longest(*columns)]
    summary, losses, rounds = Summary(), [Losses()] * len(SIDES), list[Round]()
    try:  # each step keeps what it has found if a later one is refused
        kind, armies = choose(kind, KINDS, "kind of battle"), read_armies(rules, sides)
        losses = _losses(rules, armies, verdict="")
        state = KINDS[kind](rules, *armies)
        summary = Summary(opening=state.opening_words)
        due = whole_in(fought or 0, "Rounds fought", 0)
        rounds = _fight(rules, kind, state, orders, due, label or "")
        verdict = choose(ruling, RESULTS, "verdict") if ruling else rounds[-1].decided
        summary = Summary(verdict, _headline(verdict), state.opening_words, _left_out(rounds))
        losses = _losses(rules, armies, verdict)
    except Refusal as refusal:
        summary = summary._replace(problem=str(refusal))
    return fixed_table([summary, *losses, *rounds], ROWS_ABOVE_ROUNDS + len(orders), len(Round._fields))


def _fight(
    rules: Rulebook, kind: str, state: BattleState, orders: Sequence[_Orders], due: int, label: str
) -> list[Round]:
    """Gives a row for each round, up to the one that decides the battle."""
    rounds: list[Round] = []
    first_unfought = None
    for number, (real_dice, change) in enumerate(orders[:1] if kind == SIMPLE else orders, 1):
        if number > due and is_blank(real_dice):
            first_unfought = first_unfought or number
            rounds.append(Round())
            continue
        try:
            if first_unfought:
                raise Refusal(f"Round {first_unfought} is not fought yet; fight it first")
            ends = _end_of_round(rules, kind, number)
            state, story = _one_round(rules, state, _Orders(real_dice, change), number, label)
        except Refusal as refusal:
            rounds.append(Round(story=str(refusal)))
            continue
        rounds.append(Round(ends, state.shown, story, state.verdict))
        if state.verdict:
            break
    return rounds


def _one_round(
    rules: Rulebook, state: BattleState, orders: _Orders, number: int, label: str
) -> tuple[BattleState, str]:
    if filled_cells(orders.change):
        state = state.changed_to(text_of(orders.change))
    if state.verdict:
        return state, "A side has nothing left to fight with."
    dice = real_or_labelled_dice(rules, orders.real_dice, f"{label} round {number}", "BATTLEROUNDS")
    outcome = state.after_round(dice, number)
    dice.finish()
    return outcome


def _end_of_round(rules: Rulebook, kind: str, number: int) -> str:
    if kind == SIMPLE:
        return ""
    days, rounds = divmod(number - 1, rules.setting(f"{kind} battle: rounds a day"))
    return f"Day {days + 1}, hour {(rounds + 1) * rules.setting('Battle: hours a round')}"


def _left_out(rounds: Sequence[Round]) -> str:
    """Warns of the first refused round, which may be out of sight, and on which the verdict depends."""
    for number, each in enumerate(rounds, 1):
        if each.story.startswith(MARK):
            return f"{MARK} Round {number} is left out of the battle; its line says what to change"
    return ""


def _headline(verdict: str) -> str:
    if not verdict:
        return Summary().headline
    if verdict == "tie":
        return "A tie"
    winner, margin = verdict.split()
    return f"A {margin} victory for the {winner}"


def _losses(rules: Rulebook, armies: Sequence[Army], verdict: str) -> list[Losses]:
    rows = []
    for side, army in zip(SIDES, armies, strict=True):
        has_size = "yes" if "size" in army.bonuses else "no"
        if verdict and army.troops:
            dead = casualties(rules, army.troops, verdict, side)
            rows.append(Losses(has_size, dead, army.troops - dead))
        else:
            rows.append(Losses(has_size))
    return rows
