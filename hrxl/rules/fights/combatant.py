"""One character or foe, as a fight goes on."""

from dataclasses import dataclass
from enum import Enum

from hrxl.rules.fights.figures import Figures


class Health(Enum):
    STANDING = "standing"
    DOWN = "down"  # a foe at 0 or below; whether it lives is the GM's affair
    OUT_COLD = "out cold"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


@dataclass(eq=False)
class Combatant:
    name: str
    figures: Figures
    is_foe: bool
    ac: int | None
    max_hp: int
    hp: int
    real_initiative: int | None = None  # as it was called out at the table
    health: Health = Health.STANDING
    temporary_hp: int = 0
    successes: int = 0  # of death saves
    failures: int = 0
    rounds_dying: int = 0
    has_dropped: bool = False
    initiative: int = 0
    place: tuple[float, ...] = ()  # in the order of turns, to sort by
    last_in_rounds: frozenset[int] = frozenset()  # after fumbles

    @property
    def is_standing(self) -> bool:
        return self.health is Health.STANDING

    @property
    def is_beyond_harm(self) -> bool:
        return self.health in (Health.DOWN, Health.DEAD)
