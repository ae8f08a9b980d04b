"""Working out an expression against a dice source, so that rolls and exact odds come from the same code."""

from collections.abc import Callable, Hashable, MutableMapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from hrxl.dice.expression import (
    POOL_CALLS,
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
    is_fixed,
    may_roll,
    within_a_cell,
)
from hrxl.dice.notation import term_with
from hrxl.dice.operations import JOINING, Value, face_test, truth, whole
from hrxl.dice.pools import TOTAL, Pool, PoolQuestion
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.names import quoted


class RolledRow(NamedTuple):
    """A table's result with its row. A cell that has been read is in `cells`, so that it is rolled once."""

    value: Value
    row: Hashable
    cells: tuple[tuple[str, Value], ...] = ()


#: What a name holds.
Held = Value | Pool | RolledRow
_STILL_OPEN = frozenset({Pool, RolledRow})


class Scope(NamedTuple):
    """Where an expression is worked out: its dice, what they are for, and its names by their keys."""

    dice: DiceSource
    purpose: str
    names: MutableMapping[str, Held]


class Context(Protocol):
    """What the language needs of a campaign. A dice source carries it."""

    def bracketed(self, text: str, scope: Scope, setting: str | None = None) -> Held:
        """What [[text]] gives. `setting` is the key of a name that is being set to it."""

    def call(self, call: Operation, scope: Scope) -> Value:
        """A cell function's answer."""

    def with_cell(self, rolled: RolledRow, heading: str, scope: Scope) -> tuple[Value, RolledRow]:
        """A cell of the row, and the row with that cell read."""

    def require_damage_type(self, words: str) -> None: ...


def evaluate(expression: Expression, scope: Scope) -> Value:
    if isinstance(expression, int):
        return expression
    return _EVALUATORS[type(expression)](expression, scope)


def to_hold(expression: Expression, scope: Scope, key: str | None, keeps_dice: bool) -> Held:
    """What the name with that key gets when it is set to the expression: a term `keeps_dice` if asked to."""
    if isinstance(expression, Bracketed):
        return _context(scope).bracketed(expression.text, scope, key)
    if keeps_dice and isinstance(expression, Term | ComputedTerm):
        return scope.dice.pool(_term(expression, scope), scope.purpose)
    return evaluate(expression, scope)


def value_of(held: Held, dice: DiceSource) -> Value:
    """The value of something that nothing more will be asked of."""
    if isinstance(held, Pool):
        return dice.ask(held, TOTAL)[0]
    return held.value if isinstance(held, RolledRow) else held


def fixed(expression: Expression, scope: Scope) -> Expression | None:
    """The expression as fixed dice with its names filled in; None if something else must be rolled first."""
    if is_fixed(expression):
        return expression
    if isinstance(expression, Tagged | Chain):
        operands = []
        for operand in expression.operands:
            if (plain := fixed(operand, scope)) is None:
                return None
            operands.append(plain)
        if isinstance(expression, Chain):
            return expression.with_operands(operands)
        _check_tag(expression, scope)
        return Tagged(operands[0], expression.words)
    if isinstance(expression, ComputedTerm):
        return None if any(map(may_roll, expression.numbers)) else _term(expression, scope)
    return None if may_roll(expression) else whole(evaluate(expression, scope))


def _context(scope: Scope) -> Context:
    context: Context | None = scope.dice.context
    if context is None:
        raise Refusal("These dice name something that only a campaign has; roll them with ROLL")
    return context


def _term(term: Term | ComputedTerm, scope: Scope) -> Term:
    if isinstance(term, Term):
        return term
    return term_with(term, tuple([whole(evaluate(number, scope)) for number in term.numbers]))


def _dice(term: Term | ComputedTerm, scope: Scope) -> Value:
    return scope.dice.total(_term(term, scope), scope.purpose)


def _chain(chain: Chain, scope: Scope) -> Value:
    if chain.may_roll and (plain := fixed(chain, scope)) is not None:
        return within_a_cell(scope.dice.total(plain, scope.purpose))
    return _joined(evaluate, chain, chain.signs, scope)


def _joined(
    work_out: Callable[[Expression, Scope], Value],
    node: Chain | Operation,
    signs: Sequence[str],
    scope: Scope,
) -> Value:
    """The operands' values, joined by their signs. If they are apart, equal outcomes merge on the way."""
    operands = node.operands
    if _are_apart(node, scope):
        parts = [partial(work_out, each, scope) for each in operands]
        return scope.dice.joined(parts, [JOINING[sign] for sign in signs])
    value = work_out(operands[0], scope)
    for at, sign in enumerate(signs, 1):
        value = JOINING[sign](value, work_out(operands[at], scope))
    return value


def _are_apart(node: Chain | Operation, scope: Scope) -> bool:
    """Whether its operands roll, each on its own. What one learns of a pool or a row, the next must know."""
    return node.may_roll and _STILL_OPEN.isdisjoint(map(type, scope.names.values()))


def _check_tag(tagged: Tagged, scope: Scope) -> None:
    if tagged.in_doubt:
        _context(scope).require_damage_type(tagged.words)


def _tagged(tagged: Tagged, scope: Scope) -> Value:
    if tagged.may_roll and (plain := fixed(tagged, scope)) is not None:
        return scope.dice.total(plain, scope.purpose)
    _check_tag(tagged, scope)
    return evaluate(tagged.inner, scope)


def _held(name: Name, scope: Scope) -> Held:
    try:
        return scope.names[name.key]
    except KeyError:
        raise Refusal(f"Nothing is called {quoted(name.text)} here; set that name first") from None


def _name(name: Name, scope: Scope) -> Value:
    held = _held(name, scope)
    if not isinstance(held, tuple):
        return held
    return held.value if isinstance(held, RolledRow) else _ask(name, held, TOTAL, scope)


def _field(field: Field, scope: Scope) -> Value:
    held = _held(field.name, scope)
    if not isinstance(held, RolledRow):
        require_a_tag(field, _context(scope).require_damage_type)
        return _name(field.name, scope)
    value, scope.names[field.name.key] = _context(scope).with_cell(held, field.heading, scope)
    return value


def require_a_tag(field: Field, require_damage_type: Callable[[str], None]) -> None:
    """Refuses a column of a name that holds no row, unless it is a damage type, as in 1d8+bonus[fire]."""
    try:
        require_damage_type(field.heading)
    except Refusal:
        name = field.name.text
        raise Refusal(
            f"{name} holds no table's row, so it has no {field.heading}; set it like {name} = [[Gems]]"
        ) from None


def _ask(source: Expression, pool: Pool, question: PoolQuestion, scope: Scope) -> int:
    answer, asked = scope.dice.ask(pool, question)
    if isinstance(source, Name):
        scope.names[source.key] = asked
    return answer


def _of_pool(call: Operation, scope: Scope) -> Value:
    source = call.arguments[0]
    pool = None if isinstance(source, Name) else to_hold(source, scope, None, keeps_dice=True)
    if call.name == "COUNTIF":
        question = PoolQuestion("count", face_test(evaluate(call.arguments[1], scope)))
    else:
        question = PoolQuestion("highest" if call.name == "HIGHEST" else "lowest")
    if isinstance(source, Name):  # only now, since COUNTIF's test may itself have asked about it
        pool = _held(source, scope)
    if not isinstance(pool, Pool):
        raise Refusal(f"{call.name} needs dice; set its name to one term, as in pool = 4d6")
    return _ask(source, pool, question, scope)


def _test(test: Expression, scope: Scope) -> bool:
    return truth(evaluate(test, scope), test)


def branch_taken(call: Operation, scope: Scope) -> Expression:
    """Works out an IF's test, and gives the branch that follows. A missing one is FALSE."""
    test, chosen, *other = call.arguments
    if _test(test, scope):
        return chosen
    return other[0] if other else Constant(False)


def _operation(call: Operation, scope: Scope) -> Value:
    name = call.name
    if special := _SPECIAL_CALLS.get(name):
        return special(call, scope)
    if name not in JOINING:
        return _context(scope).call(call, scope)
    work_out = _test if name in ("AND", "OR") else evaluate
    return _joined(work_out, call, [name] * (len(call.arguments) - 1), scope)


_SPECIAL_CALLS: dict[str, Callable[[Operation, Scope], Value]] = {
    "IF": lambda call, scope: evaluate(branch_taken(call, scope), scope),
    "NOT": lambda call, scope: not _test(call.arguments[0], scope),
    "ABS": lambda call, scope: abs(whole(evaluate(call.arguments[0], scope))),
    **dict.fromkeys(POOL_CALLS, _of_pool),
}
_EVALUATORS: dict[type, Callable[[Any, Scope], Value]] = {
    Term: _dice,
    ComputedTerm: _dice,
    Chain: _chain,
    Tagged: _tagged,
    Name: _name,
    Field: _field,
    Constant: lambda constant, scope: constant.value,
    Operation: _operation,
    Bracketed: lambda node, scope: value_of(_context(scope).bracketed(node.text, scope), scope.dice),
}
