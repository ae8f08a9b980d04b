"""How English and stat blocks say how many: "3 wolves", "a dozen orcs", "Goblin (2d4)"."""

import re

from hrxl.dice.expression import Expression
from hrxl.tables.values import read_dice

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)} | {"twenty": 20}
_COUNTS = {"a dozen": 12, "a pair of": 2} | NUMBER_WORDS
_COUNTS |= dict.fromkeys(("a", "an", "the", "their", "its", "his", "her"), 1)

_AMOUNT = r"\d*d\d+(?: ?[-+] ?\d+)?|\d+-\d+|\d+"
_WITH_ITS_TOTAL = re.compile(r"\b\d*d[\d%](?:[-+*x/ \d!]|d\d|k[hl])*\[(\d+)\]", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(?:(?P<count>{_AMOUNT}) ?[x*]?|(?P<word>{'|'.join(_COUNTS)})) (?P<name>.+)", re.I
)
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: [x*] ?|: | ?[(\[][x*]?|(?<=s) )(?P<count>{_AMOUNT})[)\]]?", re.I)
_COUNT_ALONE = re.compile(rf"(?P<count>{_AMOUNT})(?: of them)?", re.IGNORECASE)
_UNITS = (
    r"feet|ft|yards?|yds?|met(?:er|re)s?|m|squares?|miles?|[cegps]p|gold|silver|copper|coins?|turns?|rounds?"
)
_MEASURE = re.compile(rf"(?:{_AMOUNT})(?:,\d{{3}})*(?:[%'’]|-foot\b| ?(?:{_UNITS})\b)", re.IGNORECASE)
_PLURALS = {"ves": ("f", "fe"), "ies": ("y",), "es": ("",), "men": ("man",), "mice": ("mouse",), "s": ("",)}
_PLAIN_PLURAL = re.compile(r"(?<=[^esu])s$")


def with_totals_only(text: str) -> str:
    """Makes "2d4 [5] goblins", as a table tells it, "5 goblins"."""
    return _WITH_ITS_TOTAL.sub(r"\1", text)


def name_and_count(phrase: str) -> tuple[str, Expression | None]:
    if found := _COUNT_FIRST.fullmatch(phrase):
        return found["name"], read_dice(found["count"]) if found["count"] else _COUNTS[found["word"].lower()]
    if found := _COUNT_LAST.fullmatch(phrase):
        return found["name"], read_dice(found["count"])
    return phrase, None


def count_alone(phrase: str) -> Expression | None:
    found = _COUNT_ALONE.fullmatch(phrase)
    return read_dice(found["count"]) if found else None


def without_measures(phrase: str) -> str:
    """Takes out such as "70 feet" and "30 gp", whose numbers count no creatures."""
    return " ".join(_MEASURE.sub("", phrase).split())


def singulars(name: str) -> list[str]:
    """What the name may be the plural of."""
    return [
        name[: -len(plural)] + ending
        for plural, endings in _PLURALS.items()
        if name.lower().endswith(plural)
        for ending in endings
    ]


def likely_singular(name: str) -> str:
    """For a name that no table can confirm. Where English is irregular, it stays as it is."""
    return _PLAIN_PLURAL.sub("", name)
