"""Reading a Damage cell, such as "2 claws 1d3, bite 1d6" or "sword 1d8 or bow 1d6 (ammo)"."""

import re
from dataclasses import dataclass

from hrxl.dice.expression import Expression
from hrxl.dice.notation import MOST_CHARACTERS, looks_like_dice
from hrxl.errors import Refusal
from hrxl.functions.outside_names import require_known
from hrxl.names import keyboard_form, quoted
from hrxl.tables.results import split_outside
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.values import read_dice

MOST_ATTACKS = 20  # in one round

_NAME = r"[^\W\d_](?:[^\W\d_]|[-'’ ])+?"
_NAMED = re.compile(rf"(?:(?P<count>\d{{1,3}}) ?[x*]? )?(?P<name>{_NAME}):? (?P<dice>(?:[\d(\[]|d[\d%]).*)")
_TRAITS_AT_END = re.compile(r"(?P<attack>.+) \((?P<traits>[^()]+)\)")
_TIMES_DICE = re.compile(r"(?P<count>\d{1,3}) ?[x*] ?(?P<dice>\d*d\d.*)", re.IGNORECASE)
_PLAIN_DICE = r"(?:\d*d\d+(?: ?[-+] ?\d+)?|\d+-\d+)"
_WITH_SLASHES = re.compile(rf"{_PLAIN_DICE}(?: ?/ ?{_PLAIN_DICE})+", re.IGNORECASE)  # as old books have it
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
    routines = [
        [_read_weapon(rules, attack) for attack in _attacks_in(choice)]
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


def _attacks_in(choice: str) -> list[str]:
    if _WITH_SLASHES.fullmatch(choice):
        return [each.strip() for each in choice.split("/")]
    return [each.strip() for each in split_outside(_AND.sub(",", choice), ",;") if each.strip()]


def _read_weapon(rules: Rulebook, text: str) -> Weapon:
    traits = ""
    if (found := _TRAITS_AT_END.fullmatch(text)) and not looks_like_dice(found["traits"]):
        text, traits = found["attack"], found["traits"]
    if found := _TIMES_DICE.fullmatch(text):
        count, dice = found["count"], found["dice"]
        raise Refusal(
            f"{quoted(text)} could be several attacks or one; "
            f"write {count} attacks {dice}, or ({dice})*{count}"
        )
    if found := _NAMED.fullmatch(text):
        return Weapon(read_damage(rules, found["dice"]), found["name"], int(found["count"] or 1), traits)
    return Weapon(read_damage(rules, text), traits=traits)
