"""An expression as notation again, and a roll in words with every die shown."""

from collections.abc import Callable

from hrxl.dice.expression import (
    Bracketed,
    Chain,
    ComputedTerm,
    Constant,
    Expression,
    Field,
    Name,
    Operation,
    Tagged,
    Term,
)
from hrxl.dice.rolling import RolledDie, RolledTerm

_ADVANTAGE = {1: " adv", 0: "", -1: " dis"}


def term_text(term: Term) -> str:
    return term.text + _ADVANTAGE[term.advantage]


def spell(dice: Expression, spell_term: Callable[[Term], str] = term_text) -> str:
    """The expression as notation."""
    match dice:
        case Term():
            return spell_term(dice)
        case Chain():
            return _spell_chain(dice, spell_term)
        case Tagged(inner, words):
            return f"{_operand(inner, '*', spell_term)} {words}"
        case ComputedTerm(pieces, numbers, advantage):
            spelled = (f"({spell(number, spell_term)})" for number in numbers)
            return "".join(map("".join, zip(pieces, (*spelled, _ADVANTAGE[advantage]), strict=True)))
        case Operation(name, arguments) if _is_infix(dice):
            return name.join(_operand(each, name, spell_term) for each in arguments)
        case Operation(name, arguments):
            return f"{name}({','.join(spell(each, spell_term) for each in arguments)})"
        case Name(text):
            return text
        case Field(name, heading):
            return f"{name.text}[{heading}]"
        case Bracketed(text):
            return f"[[{text}]]"
        case Constant(str(words)):
            return '"' + words.replace('"', '""') + '"'
        case Constant(value):
            return str(value).upper()
    return str(dice)


def _is_infix(dice: Expression) -> bool:
    return isinstance(dice, Operation) and not dice.name[0].isalpha()


def _spell_chain(chain: Chain, spell_term: Callable[[Term], str]) -> str:
    leads_a_sum = chain.signs[0] in "+-" and isinstance(chain.first, Term)
    text = (
        spell(chain.first, spell_term) if leads_a_sum else _operand(chain.first, chain.signs[0], spell_term)
    )
    for sign, operand in chain.rest:
        has_own_sign = sign == "+" and isinstance(operand, int) and operand < 0
        if not has_own_sign:
            text += sign.replace("*", "×")
        text += _operand(operand, sign, spell_term)
    return text


def _operand(operand: Expression, sign: str, spell_term: Callable[[Term], str]) -> str:
    """The operand of a sign, in brackets if it would otherwise be read differently."""
    text = spell(operand, spell_term)
    if isinstance(operand, Chain):
        needs_brackets = sign in "*/" or (sign in "+-" and operand.signs[0] in "+-")
    else:
        has_advantage = isinstance(operand, Term | ComputedTerm) and operand.advantage != 0
        needs_brackets = has_advantage or _is_infix(operand) or (text.endswith("!") and sign[0] in "<=>")
    return f"({text})" if needs_brackets else text


def word_roll(dice: Expression, record: list[RolledTerm], total: int) -> str:
    """The roll as in `4d6kh3 [(1), 6, 3, 4] = 13`, with dropped dice in brackets."""
    rolled = iter(record)
    words = spell(dice, lambda term: f"{term_text(term)} [{_word_dice(next(rolled).dice)}]")
    is_plain = isinstance(dice, int) or (isinstance(dice, Term) and words.endswith(f"[{total}]"))
    return words if is_plain else f"{words} = {total}"


def _word_dice(dice: list[RolledDie]) -> str:
    return ", ".join(die.history if die.is_kept else f"({die.history})" for die in dice)
