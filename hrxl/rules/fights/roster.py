"""Who is in a fight: the party from its sheet, the foes as they were typed, and what was set beside each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.names import match_key, quoted
from hrxl.rules.fights.combatant import Combatant, Health
from hrxl.rules.fights.figures import DEAD, Figures, hit_points_in, whole_figure
from hrxl.rules.fights.foes import MOST_FOES, Band, FoeReader, how_many
from hrxl.rules.fights.harm import Harm
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted

ABSENT, STABLE = "absent", "stable"
BEATEN = ("fled", "surrendered")
CONDITIONS = (ABSENT, STABLE, *BEATEN, "blinded", "charmed", "entangled", "frightened", "grappled", "held",
              "poisoned", "prone", "sleeping", "stunned", "surprised")  # fmt: skip

_LONGEST_TOLD = 120  # characters of a table's result

#: Gives the dice for one purpose, such as "Goblin 2 hit points".
DiceOf = Callable[[str], DiceSource]


class NoFoes(Refusal):
    """An entry that comes to nobody, as a table's "All is quiet" does."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what}, which names nobody on Monsters; type the foes, or step Fight no.")
        self.what = what


class RosterRow(NamedTuple):
    """What the GM has typed in one row."""

    foes: str = ""
    ac: str = ""
    hp: str = ""
    initiative: str = ""
    conditions: str = ""

    def has_condition(self, *conditions: str) -> bool:
        """Whether one is listed. Among other words, as in "has not fled", it is only a note."""
        for listed in re.split(r"[,;/&]| and ", self.conditions.lower()) if self.conditions else ():
            words = set(listed.strip(" .!").split())
            if words <= set(CONDITIONS) and not words.isdisjoint(conditions):
                return True
        return False


@dataclass
class Place:
    """One row of the roster. It has a `problem` in place of a combatant if something must be mended."""

    typed: RosterRow
    name: str = ""
    combatant: Combatant | None = None
    problem: Refusal | None = None


class Roster(NamedTuple):
    party: list[Place]
    foes: list[Place]
    rolled: list[str]  # what each encounter table gave
    left_out: list[str]  # warnings of those who did not fit

    @property
    def places(self) -> list[Place]:
        return [*self.party, *self.foes]

    @property
    def combatants(self) -> list[Combatant]:
        return [place.combatant for place in self.places if place.combatant]


class Muster:
    """Makes a roster, as often as wanted: a forecast musters afresh for each fight."""

    def __init__(self, rules: Rulebook, harm: Harm) -> None:
        self._rules, self._harm = rules, harm
        self._foes = FoeReader(rules)
        self._members = [
            Figures(rules, row.text("Name"), row) for row in rules[PARTY].rows if row.text("Name")
        ]

    def roster(
        self, party: Sequence[RosterRow], foes: Sequence[RosterRow], dice_of: DiceOf, may_grow: bool = False
    ) -> Roster:
        """With `may_grow`, those who have no row are given one."""
        if may_grow:
            party = [*party, *[RosterRow()] * (len(self._members) - len(party))]
        roster = Roster([Place(row) for row in party], [Place(row) for row in foes], [], [])
        for place, member in zip(roster.party, self._members, strict=False):
            place.name = member.name
            try:
                place.combatant = self._character(member, place.typed)
            except Refusal as refusal:
                place.problem = refusal
        if len(self._members) > len(party):
            roster.left_out.append(f"Only the first {len(party)} of the {PARTY} sheet fit here")
        self._place_foes(roster, dice_of, may_grow)
        names: set[str] = set()
        for place in (each for each in roster.places if each.combatant):
            if match_key(place.name) in names:
                place.combatant, place.problem = None, Refusal(f"Two are called {place.name}; rename one")
            names.add(match_key(place.name))
        return roster

    def _character(self, figures: Figures, typed: RosterRow) -> Combatant | None:
        if typed.has_condition(ABSENT):
            return None
        hp = whole_figure(f"{figures.name}'s HP", typed.hp) if typed.hp else figures.hp_now
        max_hp = figures.number("Max HP") or (hp if isinstance(hp, int) and hp > 0 else None)
        if max_hp is None:
            raise figures.lacks("Max HP", "hit points", "type them in Set HP")
        character = _combatant(figures.name, figures, typed, max_hp, is_foe=False)
        if isinstance(hp, int):
            character.hp, character.health = hp, self._harm.health_at_start(hp)
        elif hp == DEAD:
            character.hp, character.health = 0, Health.DEAD
        return character

    def _place_foes(self, roster: Roster, dice_of: DiceOf, may_grow: bool) -> None:
        """An entry starts in its own row, and goes on in the next rows that have no entry."""
        places, counts, left_out = roster.foes, Counter[str](), 0
        for number, first in [(at, place) for at, place in enumerate(places) if place.typed.foes]:
            try:
                foes = self._foes_in(first.typed.foes, dice_of(f"foes {number + 1}"), roster, counts)
            except Refusal as refusal:
                first.name, first.problem = first.typed.foes, refusal
                continue
            free = [first, *(each for each in places[number:] if not (each.name or each.typed.foes))]
            if may_grow:
                added = [Place(RosterRow()) for _ in foes[len(free) :]]
                places += added
                free += added
            left_out += len(foes[len(free) :])
            for (band, name), place in zip(foes, free, strict=False):
                # What is set beside "3 Goblin" is set for all three.
                self._fill(
                    place, name, band.figures, first.typed if band is foes[0][0] else RosterRow(), dice_of
                )
        if left_out:
            roster.left_out.append(f"{counted(left_out, 'foe')} did not fit; there are {len(places)} rows")

    def _foes_in(
        self, typed: str, dice: DiceSource, roster: Roster, counts: Counter[str]
    ) -> list[tuple[Band, str]]:
        """Each foe with its name. Later ones of a kind are numbered on, so that no name ever changes."""
        entry, foes = self._foes.read(dice, typed), []
        if entry.rolled:
            roster.rolled.append(f"{typed} gave: {entry.rolled}")
        if not entry.bands:
            raise NoFoes(
                f"{typed} gave {quoted(entry.rolled, _LONGEST_TOLD)}" if entry.rolled else quoted(typed)
            )
        for band in entry.bands:
            kind, count = band.figures.name, how_many(dice, band)
            if counts.total() + count > MOST_FOES:
                raise Refusal(f"{quoted(typed)} is too many; a fight takes {MOST_FOES} foes")
            for _ in range(count):
                counts[kind] += 1
                is_the_only_one = counts[kind] == count == 1
                foes.append((band, band.own_name or (kind if is_the_only_one else f"{kind} {counts[kind]}")))
        return foes

    def _fill(self, place: Place, name: str, figures: Figures, shared: RosterRow, dice_of: DiceOf) -> None:
        place.name = name
        typed = place.typed._replace(ac=place.typed.ac or shared.ac, hp=place.typed.hp or shared.hp)
        if typed.has_condition(ABSENT):
            return
        try:
            hp = hit_points_in(self._rules, typed.hp) if typed.hp else figures.hit_points
            if hp is None:
                raise self._lacks_hit_points(figures)
            if not isinstance(hp, int):
                hp = max(1, dice_of(f"{name} hit points").total(hp, "hit points"))
            place.combatant = _combatant(name, figures, typed, hp, is_foe=True)
            if hp <= 0:
                place.combatant.health = Health.DOWN
        except Refusal as refusal:
            place.problem = refusal

    def _lacks_hit_points(self, figures: Figures) -> Refusal:
        if figures.row is None and (near := self._foes.nearest_monster(figures.name)):
            return Refusal(
                f'Monsters has no {quoted(figures.name)}; did you mean "{near}"? If not, type its Set HP'
            )
        return figures.lacks("HP", "hit points", "type them in Set HP")


def _combatant(name: str, figures: Figures, typed: RosterRow, max_hp: int, is_foe: bool) -> Combatant:
    ac = whole_figure(f"{name}'s AC", typed.ac) if typed.ac else figures.number("AC")
    called_out = whole_figure(f"{name}'s initiative", typed.initiative) if typed.initiative else None
    for heading in ("Initiative", "DEX", "Weapon speed"):
        figures.number(heading)  # so that a slip there is this row's problem, and not the whole fight's
    return Combatant(name, figures, is_foe, ac, max_hp, max_hp, called_out)
