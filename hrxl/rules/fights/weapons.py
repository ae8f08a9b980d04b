"""Reading a Damage cell, such as "2 claws 1d3, bite 1d6" or "sword 1d8 or bow 1d6 (ammo)"."""

import re
from dataclasses import dataclass

from hrxl.dice.expression import Expression, Tagged, may_roll
from hrxl.dice.notation import MOST_CHARACTERS, looks_like_dice
from hrxl.errors import Refusal
from hrxl.functions.outside_names import is_damage_type, require_known
from hrxl.functions.traits import Traits
from hrxl.names import keyboard_form, quoted
from hrxl.rules.combat.attacks import read_attack_traits
from hrxl.rules.fights.counting_words import NUMBER_WORDS
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.values import read_dice

MOST_ATTACKS = 20  # in one round

_NAME = r"[^\W\d_](?:[^\W\d_]|[-'’ ])+?"
_COUNT = rf"(?P<count>\d{{1,3}}|(?i:{'|'.join(NUMBER_WORDS)}))(?P<times> ?[x*])? "
_NAMED = re.compile(rf"(?:{_COUNT})?(?P<name>{_NAME}):? (?P<dice>(?:[\d(\[]|d[\d%]).*)")
_TRAITS_AT_END = re.compile(r"(?P<attack>.+) \((?P<traits>[^()]+)\)")
_PLAIN_DICE = r"\d*d\d+(?: ?[-+] ?\d+)?"
_AFTER_ITS_AVERAGE = re.compile(rf"\d+ \((?P<dice>{_PLAIN_DICE})\)(?P<type> [a-z]+)?")  # 5 (1d6 + 2) slashing
_TIMES_DICE = re.compile(rf"\d+ ?[x*] ?{_PLAIN_DICE}|{_PLAIN_DICE} ?[x*] ?\d+", re.IGNORECASE)
_THREAT_RANGE = re.compile(r"/ ?(1\d-20|[x*] ?\d)")
_ONE_OF_SEVERAL = rf"(?:{_PLAIN_DICE}|\d+-\d+|1)"
_WITH_SLASHES = re.compile(rf"{_ONE_OF_SEVERAL}(?: ?/ ?{_ONE_OF_SEVERAL})+", re.I)  # as old books have it
_SHOOTS = re.compile(r"bows?\b|\bslings?\b", re.IGNORECASE)
_OR, _AND = (re.compile(rf",? {word} (?![^(\[]*[)\]])") for word in ("or", "(?:and|&)"))


@dataclass(frozen=True, eq=False)
class Weapon:
    """One way of attacking, which is used `count` times a round."""

    damage: Expression
    name: str = ""
    count: int = 1
    traits: str = ""
    skill: int | None = None  # the attack bonus, or the THAC0


#: The attacks that are made together in a round.
Routine = list[Weapon]


def read_routines(rules: Rulebook, text: str) -> list[Routine]:
    """Each choice of attacks in the text. The first is the usual one."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"Damage can have at most {MOST_CHARACTERS:,} characters; shorten it")
    if _THREAT_RANGE.search(keyboard_form(text)):
        raise Refusal(
            "Damage takes no threat range, which is on Crit rules; write it like 1d8+1, or 1d8 (x3)"
        )
    routines = [
        [weapon for attack in _attacks_in(choice) for weapon in _read_weapons(rules, attack)]
        for choice in _OR.split(keyboard_form(text))
    ]
    if any(not 1 <= len(each_attack(routine)) <= MOST_ATTACKS for routine in routines):
        raise Refusal(f"a round can have 1 to {MOST_ATTACKS} attacks; write them like 2 claws 1d3, bite 1d6")
    return routines


def each_attack(routine: Routine) -> list[Weapon]:
    return [weapon for weapon in routine for _ in range(weapon.count)]


def read_damage(rules: Rulebook, text: str) -> Expression:
    damage = read_dice(text)
    require_known(rules, damage)
    return damage


def read_figure_dice(rules: Rulebook, text: str) -> Expression:
    """Dice or a number. A sum with no dice in it, such as 3+1 or 1-4+1, is some book's way to write them."""
    dice = read_damage(rules, text)
    if not isinstance(dice, int) and not may_roll(dice) and not isinstance(dice, Tagged):
        raise Refusal(f"{quoted(text)} has no dice in it; write one number, or dice such as 3d8+1")
    return dice


def _attacks_in(choice: str) -> list[str]:
    return [each.strip() for each in split_outside(_AND.sub(",", choice), ",;") if each.strip()]


def _read_weapons(rules: Rulebook, text: str) -> list[Weapon]:
    """One weapon, or one for each of "claws 1d3/1d3"."""
    traits, name, count = "", "", 1
    if (found := _TRAITS_AT_END.fullmatch(text)) and not looks_like_dice(found["traits"]):
        text, traits = found["attack"], "" if is_damage_type(rules, found["traits"]) else found["traits"]
        read_attack_traits(rules, Traits(traits))  # so that a slip is laid at this cell
    if found := _NAMED.fullmatch(text):
        text, name, count = found["dice"], found["name"], _count_in(found)
        traits = traits or ("ammo" if _SHOOTS.search(name) else "")
    if found := _AFTER_ITS_AVERAGE.fullmatch(text):
        text = found["dice"] + (found["type"] or "")
    if _TIMES_DICE.fullmatch(text):
        raise Refusal(
            f"{quoted(text)} could be several attacks or one; write it like 2 claws 1d6, or (1d6)*2"
        )
    damages = text.split("/") if _WITH_SLASHES.fullmatch(text) else [text]
    return [Weapon(read_figure_dice(rules, each), name, count, traits) for each in damages]


def _count_in(named: re.Match[str]) -> int:
    """How many attacks there are. "2 handed sword" is not two."""
    typed, name = (named["count"] or "1").lower(), named["name"]
    count = NUMBER_WORDS.get(typed) or int(typed)
    if count > 1 and not named["times"] and not name.lower().endswith("s"):
        raise Refusal(
            f"{quoted(f'{typed} {name}')} may be a name or a count; "
            f"write {count} x {name}, or leave out the number"
        )
    return count
