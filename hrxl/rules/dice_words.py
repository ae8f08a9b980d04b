"""Dice notation for players, who should not need to know that 4d6kh3 keeps three."""

import re

from hrxl.dice.expression import Expression, FaceTest, Term, names_in
from hrxl.dice.wording import spell
from hrxl.wording import number, series

_MULTIPLES = {2: "double", 3: "triple", 4: "quadruple"}
_TESTS = {
    "=": "{}",
    "<>": "die but a {}",
    "<": "die under {}",
    "<=": "{} or less",
    ">": "die over {}",
    ">=": "{} or more",
}
_MOST_FACES_LISTED = 3


def dice_words(dice: Expression) -> str:
    if isinstance(dice, Term):
        return _term_words(dice)
    return spell(dice, _term_words).replace("-", "−")


def _term_words(term: Term) -> str:
    base = re.match(r"\d*[dW](\d+|%|[fF])", term.text)
    clauses = []
    if term.reroll:
        once = " once" if term.reroll_once else ""
        clauses.append(f"rerolling {_faces(term.reroll)}{once}")
    if term.explode:
        clauses.append(f"adding a die for {_faces(term.explode)}")
    if term.floor is not None:
        clauses.append(f"no die below {term.floor}")
    if term.cap is not None:
        clauses.append(f"no die above {term.cap}")
    if term.kept < term.count:
        clauses.append(f"keeping the {_kept_end(term)} {term.kept}")
    if term.successes:
        clauses.append(f"counting each {_test_words(term.successes)}")
    if term.failures:
        clauses.append(f"less one for each {_test_words(term.failures)}")
    if term.advantage:
        clauses.append(f"rolled twice for the {'higher' if term.advantage > 0 else 'lower'} total")
    return f"{base[0]} ({', '.join(clauses)})" if base and clauses else term.text


def _test_words(test: FaceTest) -> str:
    return _TESTS[test.sign].format(test.number)


def _kept_end(term: Term) -> str:
    if term.drop_lowest and term.drop_highest:
        return "middle"
    return "highest" if term.drop_lowest else "lowest"


def _faces(which: range) -> str:
    if len(which) > _MOST_FACES_LISTED:
        return f"{which[0]}s to {which[-1]}s"
    return series(f"{face}s" for face in which)


def multiple(times: int) -> str:
    return _MULTIPLES.get(times, f"×{number(times)}")


def formula_words(formula: Expression, roll: str, most: str) -> str:
    """Words a formula such as max+roll, given words for its two placeholders."""
    words = {
        "roll": roll,
        "max": most,
        "dice": f"{roll} without its bonus",
        "maxdice": f"{most} without its bonus",
        "+": " plus ",
        "-": " minus ",
        "×": " times ",
        "/": " divided by ",
    }
    text = dice_words(formula).replace("−", "-")
    if not names_in(formula):
        return text
    return re.sub(r"\b(roll|max|dice|maxdice)\b|[-+×/]", lambda found: words[found[0]], text)


def damage_words(formula: Expression) -> str:
    text = spell(formula)
    if text == "roll":
        return "normal damage"
    if found := re.fullmatch(r"(\d+)×roll|roll×(\d+)", text):
        return f"{multiple(int(found[1] or found[2]))} damage"
    if text == "roll+roll":
        return "two damage rolls added together"
    return formula_words(formula, "a damage roll", "maximum damage")


def rerolled(up_to: int, repeat: bool) -> str:
    return _faces(range(1, up_to + 1)) + (" until they are gone" if repeat else " once")
