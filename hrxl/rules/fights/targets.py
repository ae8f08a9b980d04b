"""Who is meant by what is typed as Who or as Target."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hrxl.errors import Refusal
from hrxl.names import hint, key, keyboard_form, listing, match_key, quoted
from hrxl.rules.fights.combatant import Combatant
from hrxl.rules.fights.counting_words import singulars
from hrxl.rules.fights.foes import MOST_FOES
from hrxl.rules.fights.roster import Place
from hrxl.tables.results import split_outside

HALF = "half"

_RUN = re.compile(r"(?:(?P<kind>.+?) )?(?P<first>\d{1,3})(?: ?- ?(?P<last>\d{1,3}))?")
_HALVED = re.compile(rf"(?P<target>.+?) ?(?:\({HALF}\)| {HALF})", re.IGNORECASE)
_ALL = re.compile(r"(?:all |every )(?:the )?(?P<kind>.+)|(?:the )?(?P<side>foes|party)", re.IGNORECASE)


class Target(NamedTuple):
    who: Combatant
    takes_half: bool = False


def one_named(places: Sequence[Place], typed: str) -> Combatant:
    """A first name will do, and so will a kind of which there is only one."""
    place = _place_named(places, typed)
    if place.combatant:
        return place.combatant
    raise place.problem or Refusal(f"{place.name} is absent; clear that condition first")


def targets_in(places: Sequence[Place], typed: str) -> list[Target]:
    """Each target of "Goblin 1-3, Ogre (half)" or "all goblins".

    One who is named twice is hit twice, but "all" means all who are not named otherwise.
    """
    if _with_name(places, typed):
        return [Target(one_named(places, typed))]
    named: list[Target] = []
    among_all: dict[Combatant, Target] = {}
    kind = ""
    items = split_outside(keyboard_form(typed).replace(" and ", ","), ",;&")
    for item in filter(None, map(str.strip, items)):
        halved = _HALVED.fullmatch(item)
        name, takes_half = halved["target"] if halved else item, bool(halved)
        if found := _ALL.fullmatch(name):
            among_all |= {
                each: Target(each, takes_half) for each in _all_of(places, found["kind"] or found["side"])
            }
        elif (run := _RUN.fullmatch(name)) and (kind := run["kind"] or kind):
            first, last = sorted((int(run["first"]), int(run["last"] or run["first"])))
            named += [
                Target(_numbered(places, kind, number), takes_half) for number in range(first, last + 1)
            ]
        else:
            named.append(Target(one_named(places, name), takes_half))
        if len(named) > MOST_FOES:
            raise Refusal(f"A line can have {MOST_FOES} targets; give fewer")
    for target in named:
        among_all.pop(target.who, None)
    return [*among_all.values(), *named]


def _with_name(places: Sequence[Place], typed: str) -> Place | None:
    return next((place for place in places if place.name and match_key(place.name) == match_key(typed)), None)


def _place_named(places: Sequence[Place], typed: str) -> Place:
    if place := _with_name(places, typed):
        return place
    named = [place for place in places if place.name]
    alike = [place for place in named if match_key(place.name.split()[0]) == match_key(typed)]
    alike = alike or [place for place in named if _is_of_kind(place.combatant, typed)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        raise Refusal(f"{quoted(typed)} could be {listing(place.name for place in alike)}; say which")
    raise Refusal(f"Nobody here is called {quoted(typed)}; {hint(typed, [place.name for place in named])}")


def _numbered(places: Sequence[Place], kind: str, number: int) -> Combatant:
    names = [f"{each} {number}" for each in (kind, *singulars(kind))]
    return one_named(places, next((name for name in names if _with_name(places, name)), names[0]))


def _all_of(places: Sequence[Place], kind: str) -> list[Combatant]:
    everyone = [place.combatant for place in places if place.combatant]
    if key(kind) in (key("foes"), key("party")):
        meant = [each for each in everyone if each.is_foe == (key(kind) == key("foes"))]
    else:
        meant = [each for each in everyone if _is_of_kind(each, kind)]
    if not meant:
        kinds = [each.figures.name for each in everyone if each.is_foe]
        raise Refusal(f"There are no {quoted(kind)} here; {hint(kind, ['foes', 'party', *kinds])}")
    return [each for each in meant if not each.is_beyond_harm] or meant


def _is_of_kind(combatant: Combatant | None, kind: str) -> bool:
    return combatant is not None and match_key(combatant.figures.name) in map(
        match_key, (kind, *singulars(kind))
    )
