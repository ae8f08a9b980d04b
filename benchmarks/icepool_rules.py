"""Two of a GM's rules as a programmer would write them for icepool."""

import icepool
from icepool import d

_AWAKE = (9, 0)


def last_gasp(saves: int, fails: int) -> dict[str, float]:
    def save(state: tuple[int, int], die: int) -> tuple[int, int]:
        saves, fails = state
        if saves >= 3 or fails >= 3:
            return state
        if die == 20:
            return _AWAKE
        return (saves + 1, fails) if die >= 10 else (saves, fails + (2 if die == 1 else 1))

    def verdict(state: tuple[int, int]) -> str:
        if state == _AWAKE:
            return "Wakes"
        return "Dies" if state[1] >= 3 else "Stable"

    return _chances(icepool.map(save, (saves, fails), d(20), repeat="inf").map(verdict))


def heist(skill: int) -> dict[str, float]:
    def verdict(second: int, highest: int) -> str:
        if highest == 6:
            return "Flawless" if second == 6 else "Clean"
        return "Messy" if highest >= 4 else "Caught"

    return _chances(d(6).pool(skill).highest(2).expand().map(verdict, star=True))


def _chances(die: icepool.Die[str]) -> dict[str, float]:
    return dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))
