"""Wargame mass combat: the Strategic rules on a map of cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, as_given, as_rows, filled_rows
from hrxl.functions.declare import cell_function
from hrxl.names import quoted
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
from hrxl.tables.cells import Cell, text_of
from hrxl.tables.rulebook import Rulebook

Place = tuple[int, int]
GRID = as_given(
    "grid", "Cells such as a:Km for an attacker, d:Su for a defender, and D for a wall.", takes_range=True
)


@dataclass
class Map:
    """The ground of a Wargame. Distance is counted along rows and columns.

    Walls are the defender's, and crossing one is free.
    """

    height: int
    width: int
    walls: set[Place]
    _crossings: dict[tuple[Place, Place], bool] = field(default_factory=dict)

    def distance(self, one: Piece, other: Piece) -> int:
        gap = _gap(one, other)
        return gap - 1 if self._is_walled(one.place, other.place) else gap

    def shelters(self, piece: Piece, enemy: Piece) -> bool:
        return not piece.attacks and self._is_walled(piece.place, enemy.place)

    def _is_walled(self, one: Place, other: Place) -> bool:
        """Whether both ways round, row first and column first, meet a wall."""
        if self.walls and (one, other) not in self._crossings:
            ways = (_way(one, other), _way(other, one))
            self._crossings[one, other] = all(not self.walls.isdisjoint(way) for way in ways)
        return self._crossings.get((one, other), False)

    def steps(self, piece: Piece, taken: set[Place]) -> Iterator[Piece]:
        """Where one step can go. Only an attacker climbs a wall, and only if there is room beyond."""
        for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            row, column = piece.row + down, piece.column + across
            while piece.attacks and (row, column) in self.walls:
                row, column = row + down, column + across
            if (
                0 <= row < self.height
                and 0 <= column < self.width
                and (row, column) not in taken | self.walls
            ):
                yield piece._replace(row=row, column=column)

    def fight_round(
        self, rules: Rulebook, dice: DiceSource, pieces: Sequence[Piece], number: int
    ) -> tuple[Piece, ...]:
        """Fights round `number`, and gives the units that are left, where they have moved to."""
        return _close_in(rules, self, fight_round(rules, dice, pieces, self, number))

    def spell(self, pieces: Sequence[Piece]) -> list[list[str]]:
        shown = dict.fromkeys(self.walls, WALL)
        for piece in pieces:
            shown[piece.place] = f"{'a' if piece.attacks else 'd'}:{piece.letters}"
        return [[shown.get((row, column), "") for column in range(self.width)] for row in range(self.height)]


def _way(start: Place, end: Place) -> list[Place]:
    """Lists the cells on the way from one place to another, going along the row and then the column."""
    (top, bottom), (left, right) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return [(start[0], column) for column in range(left, right + 1)] + [
        (row, end[1]) for row in range(top, bottom + 1)
    ]


def _close_in(rules: Rulebook, ground: Map, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """In reading order, each unit with no enemy in range moves toward the nearest."""
    moved = list(pieces)
    for at, piece in enumerate(pieces):
        enemies = [other for other in moved if other.attacks != piece.attacks]
        if not enemies or not rested(rules, [piece]):
            continue
        enemy = min(enemies, key=lambda other: ground.distance(moved[at], other))
        for _ in range(rules.setting("Mounted movement") if piece.mounted else piece.troop["Movement"]):
            apart = ground.distance(moved[at], enemy)
            steps = ground.steps(moved[at], {other.place for other in moved})
            nearer = next((step for step in steps if _gap(step, enemy) < _gap(moved[at], enemy)), None)
            if apart <= piece.troop["Range"] or nearer is None:
                break
            moved[at] = nearer
    return tuple(sorted(moved, key=lambda piece: piece.place))


def _gap(one: Piece, other: Piece) -> int:
    return abs(one.row - other.row) + abs(one.column - other.column)


def read_map(rules: Rulebook, cells: Rows) -> tuple[Map, tuple[Piece, ...]]:
    filled_rows(cells)  # passes on any cell's error
    walls, pieces = set(), []
    for row, line in enumerate(cells):
        for column, typed in enumerate(map(text_of, line)):
            if unit := re.fullmatch(r"([adAD])\s*:\s*(\S+)", typed):
                pieces.append(Piece(row, column, unit[1].lower() == "a", *read_letters(rules, unit[2])))
            elif typed == WALL:
                walls.add((row, column))
            elif typed not in ("", "."):
                where = f"row {row + 1}, column {column + 1}"
                raise Refusal(
                    f"The map has {quoted(typed)} in {where}; write a:Km, d:Su or D, or leave it blank"
                )
    return Map(len(cells), max(map(len, cells)), walls), tuple(pieces)


@cell_function(
    GRID,
    ROUNDS,
    topic=TOPIC,
    gives="table",
    example='{"a:Km","","D","d:Su";"a:Au","","D","d:Au"},3,"example"',
    gives_words=lambda _, arguments: True,
)
def battle_map(rules: Rulebook, dice: DiceSource, grid: Cell | Rows, rounds: int) -> list[list[str]]:
    """Fights Wargame rounds and gives the map that is left, in the same shape.

    Each unit engages the nearest enemy in range, then those with none in range close in. Real dice go by
    engagement in reading order, the attacker's first.
    """
    ground, pieces = read_map(rules, as_rows(grid))
    refuse_too_much(pieces, rounds)
    for number in range(1, rounds + 1):
        if not is_decided(pieces):
            pieces = ground.fight_round(rules, dice, pieces, number)
    return ground.spell(pieces)
