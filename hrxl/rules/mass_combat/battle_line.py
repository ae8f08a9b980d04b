"""Strategic mass combat: two armies in one line of letters, such as AmKm|DSuAu."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import text
from hrxl.functions.declare import cell_function
from hrxl.rules.mass_combat import TOPIC
from hrxl.rules.mass_combat.battlefield import (
    ROUNDS,
    WALL,
    Piece,
    fight_round,
    is_decided,
    read_letters,
    refuse_too_much,
    rested,
)
from hrxl.rules.mass_combat.engagements import Unit
from hrxl.tables.rulebook import Rulebook

LINE = text(
    "line", 'Attackers, then | and defenders, such as "AmKm|DSuAu". D is a wall; m is mounted and u is not.'
)


@dataclass(frozen=True)
class Line:
    """The ground of a Strategic battle. Columns count the places in the line as it was typed."""

    front: int
    walls: tuple[int, ...]
    fighting: Sequence[Piece]

    @classmethod
    def read(cls, rules: Rulebook, typed: str) -> "Line":
        tokens = re.findall(rf"[|{WALL}]|\S[a-z]?", typed)
        if tokens.count("|") > 1 or ("|" not in tokens and WALL not in tokens):
            raise Refusal('Put one | between the two sides, as in "AmKm|SuAu"')
        if "|" not in tokens:
            tokens.insert(tokens.index(WALL), "|")
        front = tokens.index("|")
        units = [(at, token) for at, token in enumerate(tokens) if token not in ("|", WALL)]
        pieces = tuple(Piece(0, at, at < front, *read_letters(rules, token)) for at, token in units)
        return cls(front, tuple(at for at, token in enumerate(tokens) if token == WALL), pieces)

    @cached_property
    def _places(self) -> dict[int, int]:
        """Each unit's place by its column. Ranks close up, so a wall or a resting unit takes no place."""
        return {piece.column: place for place, piece in enumerate(self.fighting)}

    def distance(self, one: Piece, other: Piece) -> int:
        return abs(self._places[one.column] - self._places[other.column])

    def shelters(self, piece: Piece, enemy: Piece | None = None) -> bool:
        return any(
            min(piece.column, self.front) < wall < max(piece.column, self.front) for wall in self.walls
        )

    def fight_round(
        self, rules: Rulebook, dice: DiceSource, pieces: Sequence[Piece], number: int
    ) -> tuple[Piece, ...]:
        """Fights round `number` between those of this line's units that still stand, and gives those left."""
        return fight_round(rules, dice, pieces, Line(self.front, self.walls, rested(rules, pieces)), number)

    def spell(self, pieces: Sequence[Piece]) -> str:
        places = {self.front: "|", **dict.fromkeys(self.walls, WALL), **{p.column: p.letters for p in pieces}}
        return "".join(places[at] for at in sorted(places))


@cell_function(LINE, topic=TOPIC, gives="table", example='"AmAuKmDSuAu"')
def units(rules: Rulebook, typed: str) -> list[list[Any]]:
    """Lists the units in a battle line: side, type, mounted, rank, range, and whether behind a wall.

    With no | the sides part at the first D.
    """
    line = Line.read(rules, typed)
    if not line.fighting:
        raise Refusal('That line has no units; write it like "AmKm|DSuAu"')
    return [
        [
            "attacker" if piece.attacks else "defender",
            piece.troop["Type"],
            piece.mounted,
            Unit(piece.troop).rank(rules),
            piece.troop["Range"],
            line.shelters(piece),
        ]
        for piece in line.fighting
    ]


@cell_function(LINE, ROUNDS, topic=TOPIC, gives="words", example='"AmAuKm|DSuAu",3,"example"')
def battle_line(rules: Rulebook, dice: DiceSource, typed: str, rounds: int) -> str:
    """Fights Strategic rounds and gives the line that is left.

    Real dice go by engagement from left to right, the attacker's first. Each call starts a fresh day; with
    one label, a call for more rounds goes on from the same dice.
    """
    line = Line.read(rules, typed)
    refuse_too_much(line.fighting, rounds)

    def one_round(state: tuple[int, tuple[Piece, ...]]) -> tuple[int, tuple[Piece, ...]]:
        number, pieces = state[0] + 1, state[1]
        return number, line.fight_round(rules, dice, pieces, number)

    start = 0, tuple(line.fighting)
    _, left = dice.repeat(start, one_round, until=lambda state: state[0] == rounds or is_decided(state[1]))
    return line.spell(left)
