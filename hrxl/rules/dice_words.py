"""Dice notation for players, who should not need to know that 4d6kh3 keeps three."""

import re

from hrxl.dice.expression import (
    Chain,
    ComputedTerm,
    Constant,
    Expression,
    FaceTest,
    Field,
    Name,
    Operation,
    Tagged,
    Term,
    is_comparison,
    names_in,
    nodes,
)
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
_PHRASES = {
    "=": "{} is {}",
    "<>": "{} is not {}",
    "<": "{} is under {}",
    "<=": "{} is {} or less",
    ">": "{} is over {}",
    ">=": "{} is {} or more",
    "ABS": "{} without its sign",
    "MOD": "the remainder of {} ÷ {}",
    "NOT": "it is not so that {}",
    "HIGHEST": "the highest die of {}",
    "LOWEST": "the lowest die of {}",
    "COUNTIF": "how many dice of {} are {}",
}
_FORMULA_PART = re.compile(r"\[[^\]]*\]|\b(?:roll|max|dice|maxdice)\b|[-+×/]")  # square brackets hold words
_MOST_FACES_LISTED = 3


def is_dice_alone(expression: Expression) -> bool:
    """Whether it is only dice and numbers, with or without a type of damage."""
    return all(isinstance(node, int | Term | Chain | Tagged) for node in nodes(expression))


def dice_words(expression: Expression) -> str:
    """Dice or any calculation, with its functions and tests in words. Its [[brackets]] stay as they are."""
    match expression:
        case Term():
            return _term_words(expression)
        case Constant(str(words)):
            return f"“{words}”"
        case Name(text):
            return text
        case Field(name, heading):
            return f"{name.text}'s {heading}"
        case Tagged(inner, words):
            return f"{dice_words(inner)} {words.strip('[]')}"
        case Operation(name, arguments):
            return _call_words(name, [_operand_words(each) for each in arguments])
    # Words stand in for what is not plain notation, so that only the notation's own hyphens become minuses.
    worded: list[str] = []

    def stand_in(part: Expression) -> Expression:
        if isinstance(part, int | Term):
            return part
        if isinstance(part, Chain | ComputedTerm):
            return part.with_operands([stand_in(each) for each in part.operands])
        worded.append(f"({dice_words(part)})" if isinstance(part, Operation) else dice_words(part))
        return Name("{}")

    if not isinstance(expression, int | Chain | ComputedTerm):
        return spell(expression)
    return spell(stand_in(expression), _term_words).replace("-", "−").format(*worded)


def _operand_words(operand: Expression) -> str:
    """An argument in words, in round brackets where its own words could run into those around it."""
    words = dice_words(operand)
    return f"({words})" if isinstance(operand, Operation) and not is_comparison(operand) else words


def _call_words(name: str, arguments: list[str]) -> str:
    if name in _PHRASES:
        return _PHRASES[name].format(*arguments)
    if name == "IF":
        test, chosen, *other = arguments
        return f"{chosen} if {test}" + "".join(f", otherwise {each}" for each in other)
    if name in ("MIN", "MAX"):
        return f"the {'least' if name == 'MIN' else 'greatest'} of {series(arguments)}"
    if joint := {"AND": " and ", "OR": " or ", "&": ", then "}.get(name):
        return joint.join(arguments)
    return f"{name}({', '.join(arguments)})"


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
    """Words a formula such as max+roll, given words for roll and max."""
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
    return _FORMULA_PART.sub(lambda found: words.get(found[0], found[0]), text)


def damage_words(formula: Expression) -> str:
    text = spell(formula)
    if text == "roll":
        return "normal damage"
    if found := re.fullmatch(r"(\d+)×roll|roll×(\d+)", text):
        return f"{multiple(int(found[1] or found[2]))} damage"
    if text == "roll+roll":
        return "two damage rolls added together"
    if text in ("roll+dice", "dice+roll"):
        return "damage with its dice rolled twice, and its bonus added once"
    if text in ("roll+maxdice", "maxdice+roll"):
        return "a damage roll plus the most that its dice can show"
    return formula_words(formula, "a damage roll", "maximum damage")


def rerolled(up_to: int, repeat: bool) -> str:
    return _faces(range(1, up_to + 1)) + (" until they are gone" if repeat else " once")
