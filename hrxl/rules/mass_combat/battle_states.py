"""How each kind of battle stands between two rounds, and what one more round makes of that."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from hrxl.dice.rollers import Roller
from hrxl.errors import Refusal
from hrxl.functions.arguments import whole_in
from hrxl.functions.traits import GivenTraits
from hrxl.rules.mass_combat.armies import Army
from hrxl.rules.mass_combat.battle_line import Line
from hrxl.rules.mass_combat.battlefield import Piece, is_decided, refuse_too_much
from hrxl.rules.mass_combat.battles import (
    SIDES,
    basic_verdict,
    points_after_round,
    showing_of,
    simple_battle,
    starting_points,
    victory,
)
from hrxl.rules.mass_combat.round_reports import engagements_in_words
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import capital

SIMPLE, BASIC, STRATEGIC = "Simple", "Basic", "Strategic"


class BattleState(Protocol):
    """A battle between rounds. It never changes, so a round that is refused leaves no trace."""

    @property
    def shown(self) -> str:
        """The state as a GM would type it."""

    @property
    def verdict(self) -> str:
        """One of BATTLE's results, or "" while the battle goes on."""

    @property
    def opening_words(self) -> str: ...

    def changed_to(self, typed: str) -> "BattleState": ...

    def after_round(self, dice: Roller, number: int) -> tuple["BattleState", str]:
        """Fights a round, and tells what happened in it."""


@dataclass(frozen=True)
class SimpleBattle:
    rules: Rulebook
    sides: tuple[GivenTraits, GivenTraits]
    verdict: str = ""
    opening_words = "One round decides it: each side rolls, and adds its bonuses."

    @classmethod
    def between(cls, rules: Rulebook, attacker: Army, defender: Army) -> "SimpleBattle":
        return cls(rules, (attacker.traits(rules), defender.traits(rules)))

    @property
    def shown(self) -> str:
        return self.verdict

    def changed_to(self, typed: str) -> "SimpleBattle":
        return self  # it has no state to change

    def after_round(self, dice: Roller, number: int) -> tuple["SimpleBattle", str]:
        dice.story = []
        verdict = simple_battle(self.rules, dice, *self.sides)
        return replace(self, verdict=verdict), capital("; ".join(dice.story))


@dataclass(frozen=True)
class BasicBattle:
    rules: Rulebook
    points: tuple[int, int]

    @classmethod
    def between(cls, rules: Rulebook, attacker: Army, defender: Army) -> "BasicBattle":
        return cls(rules, starting_points(rules, attacker.traits(rules), defender.traits(rules)))

    @property
    def shown(self) -> str:
        return "{} | {}".format(*self.points)

    @property
    def verdict(self) -> str:
        return basic_verdict(self.rules, self.points) if min(self.points) <= 0 else ""

    @property
    def opening_words(self) -> str:
        return f"Points at the start, attacker | defender:   {self.shown}"

    def changed_to(self, typed: str) -> "BasicBattle":
        if typed.count("|") != 1:
            raise Refusal("Write points like 4 | 3")
        attacker, defender = (whole_in(part.strip(), "A side's points", 0) for part in typed.split("|"))
        return replace(self, points=(attacker, defender))

    def after_round(self, dice: Roller, number: int) -> tuple["BasicBattle", str]:
        rolls = [dice.total(self.rules.setting("Battle die"), side) for side in SIDES]
        points = points_after_round(self.points, *(showing_of(self.rules, roll) for roll in rolls))
        losses = [
            f"the {side} loses a point"
            for side, before, after in zip(SIDES, self.points, points, strict=True)
            if after < before
        ]
        outcome = " and ".join(losses) or "both hold"
        return replace(self, points=points), f"Attacker {rolls[0]}, defender {rolls[1]}: {outcome}."


@dataclass(frozen=True)
class StrategicBattle:
    rules: Rulebook
    line: Line
    pieces: Sequence[Piece]
    fielded: tuple[int, int]  # the most units that each side has had

    @classmethod
    def between(cls, rules: Rulebook, attacker: Army, defender: Army) -> "StrategicBattle":
        line = Line.read(rules, "".join([*reversed(attacker.letters(rules)), "|", *defender.letters(rules)]))
        return cls(rules, line, line.fighting, _units_a_side(line.fighting))

    @property
    def shown(self) -> str:
        return self.line.spell(self.pieces)

    @property
    def verdict(self) -> str:
        if not all(self.fielded) or not is_decided(self.pieces):
            return ""
        if not self.pieces:
            return "tie"
        attacker_won = self.pieces[0].attacks
        fielded = self.fielded[0] if attacker_won else self.fielded[1]
        # The rules name no margin for a Strategic battle: here it is clear if half the winner's units stand.
        return victory(attacker_won, clear=2 * len(self.pieces) >= fielded)

    @property
    def opening_words(self) -> str:
        return f"The line at the start:   {self.shown}"

    def changed_to(self, typed: str) -> "StrategicBattle":
        """Rearranges the line. A side's units of one kind keep their rounds fought, from left to right."""
        line = Line.read(self.rules, typed)
        fought = defaultdict(list)
        for piece in self.pieces:
            fought[piece.attacks, piece.letters].append(piece.fought)
        pieces = []
        for piece in line.fighting:
            alike = fought[piece.attacks, piece.letters]
            pieces.append(piece._replace(fought=alike.pop(0) if alike else 0))
        attackers, defenders = map(max, self.fielded, _units_a_side(pieces))
        return StrategicBattle(self.rules, line, pieces, (attackers, defenders))

    def after_round(self, dice: Roller, number: int) -> tuple["StrategicBattle", str]:
        if not all(self.fielded):
            raise Refusal("Each side needs a unit; pick them, or type a line such as AuKm|SuRu as a change")
        refuse_too_much(self.pieces, rounds=1)
        dice.story = []
        pieces = self.line.fight_round(self.rules, dice, self.pieces, number)
        return replace(self, pieces=pieces), engagements_in_words(self.rules, dice.story)


def _units_a_side(pieces: Sequence[Piece]) -> tuple[int, int]:
    attackers = sum(piece.attacks for piece in pieces)
    return attackers, len(pieces) - attackers


#: For each kind, what gives a battle's state before its first round.
KINDS: dict[str, Callable[[Rulebook, Army, Army], BattleState]] = {
    SIMPLE: SimpleBattle.between,
    BASIC: BasicBattle.between,
    STRATEGIC: StrategicBattle.between,
}
