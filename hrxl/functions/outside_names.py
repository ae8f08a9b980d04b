"""What an expression names beyond the roll language: damage types, and cell functions."""

from hrxl.dice.expression import Expression, Operation, Tagged, is_fixed, nodes
from hrxl.dice.operations import FUNCTION_NAMES
from hrxl.errors import Refusal
from hrxl.functions.declare import DECLARED, Function
from hrxl.names import match_key, nearest, quoted
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted

DAMAGE_TYPES = "Damage types"
_ROUNDING = ("ROUND", "FLOOR", "CEIL", "INT", "TRUNC")


def is_damage_type(rules: Rulebook, words: str) -> bool:
    with rules.reads.glancing():
        return match_key(words) in map(match_key, rules.setting(DAMAGE_TYPES) or ())


def require_damage_type(rules: Rulebook, words: str) -> None:
    if is_damage_type(rules, words):
        return
    advice = f"remove it, write it as [{words}], or add it to {DAMAGE_TYPES} on Settings"
    if near := nearest(words, [*(rules.setting(DAMAGE_TYPES) or ()), "adv", "dis"]):
        advice = f'did you mean "{near}"?'
    raise Refusal(f"{quoted(words)} is a stray word among dice; {advice}")


def function_called(name: str) -> Function:
    """The cell function that an expression calls, which must give one value."""
    function = DECLARED.get(name)
    if function is None:
        if name.startswith(_ROUNDING):
            raise Refusal(
                f"A roll has no {name}, since / always rounds down; to round a half up, write (n+1)/2"
            )
        near = nearest(name, [*FUNCTION_NAMES, *DECLARED])
        advice = (
            f'did you mean "{near}"?'
            if near
            else f"use {', '.join(FUNCTION_NAMES)}, or for a rule of yours [[{name.title()}(…)]]"
        )
        raise Refusal(f"There is no function {quoted(name)}; {advice}")
    if function.gives_array:
        raise Refusal(f"{name} gives a whole {function.gives}; use a function that gives one value")
    if function.explains:
        raise Refusal(f"{name} cannot stand inside a roll; put it round the whole call, in its cell")
    if function.hands_on_its_roll:
        raise Refusal(f"{name} cannot stand inside a roll; name the rule, dice or table itself")
    return function


def require_known(rules: Rulebook, expression: Expression) -> None:
    """Refuses a stray word or a wrong call anywhere in the expression, even where no roll would reach it."""
    for node in () if is_fixed(expression) else nodes(expression):
        if isinstance(node, Tagged) and node.in_doubt:
            require_damage_type(rules, node.words)
        elif isinstance(node, Operation) and node.is_cell_function:
            _require_arguments(function_called(node.name), len(node.arguments))


def _require_arguments(function: Function, count: int) -> None:
    parameters = [each for each in function.parameters if each.kind != "roll"]
    if count > len(parameters) and not any(each.repeats for each in parameters):
        names = ", ".join(each.name for each in parameters)
        raise Refusal(
            f"Here {function.name} takes {counted(len(parameters), 'argument')} ({names}); remove the rest"
        )
    if missing := next((each for each in parameters[count:] if not each.optional), None):
        missing.value(None, function.name)  # which asks for it
