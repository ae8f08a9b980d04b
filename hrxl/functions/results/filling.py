"""Filling in one [[bracket]]: as a value to reckon with, or as what it says among words."""

from functools import partial

from hrxl.dice.evaluation import Held, Scope, evaluate, fixed, to_hold, value_of
from hrxl.dice.expression import (
    Bracketed,
    ComputedTerm,
    Expression,
    Operation,
    Term,
    die,
    has_terms,
    names_in,
    nodes,
)
from hrxl.dice.operations import JOINING, Unrolled, Value, whole
from hrxl.dice.source import DiceSource
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.outside_names import function_called
from hrxl.functions.results.brackets import (
    Calculation,
    Choice,
    Grammar,
    Meaning,
    Rolled,
    Setting,
    expressions_in,
)
from hrxl.functions.results.call_state import CallState
from hrxl.functions.results.names import Names
from hrxl.functions.results.narration import joined, say, shows_dice, value_of_result, with_its_dice
from hrxl.functions.results.references import Reference, RuleCall, TableReference
from hrxl.functions.results.table_rolls import MOST_ROLLS, TOO_MANY, Roll, TableRoller, TooManyRolls
from hrxl.names import quoted

#: What a name holds once its setting has been left as written.
_NOT_ROLLED = Unrolled("not rolled")


def roll_for(reference: TableReference, scope: Scope) -> Roll:
    """The roll on a table, with its modifier worked out as far as fixed dice."""
    modifier = fixed(reference.modifier, scope)
    if modifier is None:
        modifier = whole(evaluate(reference.modifier, scope))
    return Roll.on(reference.table, reference.column, modifier)


def outermost(dice: DiceSource) -> Scope:
    """The scope of a table or rule that a function is given by name."""
    return Scope(dice, "modifier", {})


def result_of(reference: Reference, dice: DiceSource) -> Value:
    """One result of a table or a rule that a function is given by name."""
    if isinstance(reference, RuleCall):
        state: CallState = dice.context
        return state.run_rule(reference.rule, reference.given(), outermost(dice))
    return TableRoller(dice).result(roll_for(reference, outermost(dice)))


class BracketFiller:
    """Fills in the brackets of one scope."""

    def __init__(self, scope: Scope) -> None:
        self._dice = scope.dice
        self._state: CallState = scope.dice.context
        self._names = Names.of(scope, self._state.names)
        self._scope = Scope(scope.dice, scope.purpose, self._names)

    def value(self, text: str, setting: str | None) -> Held:
        """Its value, which is rolled even for exact odds, or if real dice have run out."""
        meaning = self._state.meaning(text, self._names, setting)
        if isinstance(meaning, Setting | Grammar) or _is_several(meaning):
            said = self._words(meaning, text)
            return said.letter if isinstance(said, Grammar) else said
        if unknown := self._unknown_name(meaning):
            raise Refusal(
                f"{quoted(unknown)} is set among words, which odds and missing real dice leave unrolled; "
                "to reckon with it, set it in a rule's Let"
            )
        return self._held(meaning)

    def words(self, text: str) -> Value | Grammar:
        """What it says. Where details are not rolled, one that would roll says its own text."""
        return self._words(self._state.meaning(text, self._names), text)

    def _words(self, meaning: Meaning, text: str) -> Value | Grammar:
        if isinstance(meaning, Grammar):
            return meaning
        # Exact odds run a rule many times over, so nothing may be kept from one run for the next.
        cannot_keep = isinstance(meaning, Setting) and not self._dice.rolls
        cannot_roll = not self._dice.rolls_details() and _needs_dice(meaning)
        if self._unknown_name(meaning) or cannot_keep or cannot_roll:
            return self._as_written(meaning, text)
        if isinstance(meaning, Setting):
            return self._set(meaning)
        if isinstance(meaning, Choice):
            return say(self._chosen(meaning), self._scope)
        if isinstance(meaning, Rolled):
            return self._results(meaning)
        return self._told(meaning, evaluate(meaning.expression, self._scope))

    def _as_written(self, meaning: Meaning, text: str) -> Unrolled:
        if isinstance(meaning, Setting) and not self._names.in_table and meaning.name.key in self._names.own:
            self._names.own[meaning.name.key] = _NOT_ROLLED
        if not self._dice.rolls:
            return Unrolled(text)
        self._state.is_partial = True
        match meaning:
            case Setting(name):
                self._state.names[name.key] = _NOT_ROLLED
            case Calculation() if not self._unknown_name(meaning):
                text = self._notation(meaning)
            case Rolled(RuleCall(rule, arguments), 1) if arguments and not self._unknown_name(meaning):
                inputs = (self._notation(Calculation(each, spell(each))) for each in arguments)
                text = f"{rule.name}({', '.join(inputs)})"
        return Unrolled(text)

    def _unknown_name(self, meaning: Meaning) -> str | None:
        """A name that it needs, whose value is not known because a result was left as written."""
        state = self._state
        for name in (name for expression in expressions_in(meaning) for name in names_in(expression)):
            if name.key in self._names:
                is_in_doubt = state.is_partial and name.key in state.totals
                if is_in_doubt or self._names[name.key] is _NOT_ROLLED:
                    return name.text
            elif state.is_partial or not self._dice.rolls:
                return name.text
            elif state.campaign_names.is_total(name.key):
                state.names[name.key] = 0
                state.totals.add(name.key)
            else:
                raise Refusal(
                    f"{quoted(name.text)} has no value yet; set it earlier, as in [[{name.text} = 2d6]]"
                )
        return None

    def _held(self, meaning: Rolled | Calculation | Choice, key: str | None = None) -> Held:
        """Its value. For the name with that `key`, a term keeps its dice."""
        if isinstance(meaning, Calculation):
            return to_hold(meaning.expression, self._scope, key, keeps_dice=key is not None)
        if isinstance(meaning, Choice):
            return value_of_result(self._chosen(meaning), self._scope)
        if _is_several(meaning) or isinstance(meaning.reference, RuleCall):
            return self._results(meaning)
        roller, roll = TableRoller(self._dice, self._names.own), roll_for(meaning.reference, self._scope)
        return roller.nested(roll.table, partial(roller.held, roll))

    def _chosen(self, choice: Choice) -> str:
        return choice.options[self._dice.total(die(len(choice.options)), self._scope.purpose) - 1]

    def _set(self, setting: Setting) -> Value:
        """Sets the name, or adds to it. Gives what it was set to, or the amount."""
        key, names = setting.name.key, self._names
        held = self._held(setting.to, key)
        value = value_of(held, self._dice)
        if setting.sign:
            before = value_of(names.get(key, 0), self._dice)
            held = before if before is _NOT_ROLLED else JOINING[setting.sign](before, value)
            self._state.totals.add(key)
        self._state.names[key] = held
        if not names.in_table and key in names.own:
            names.own[key] = held
        return self._told(setting.to, value) if isinstance(setting.to, Calculation) else value

    def _told(self, calculation: Calculation, value: Value) -> Value:
        """A calculation's value, with its dice if it is a number that dice gave."""
        if not has_terms(calculation.expression) or isinstance(value, str | bool):
            return value
        return with_its_dice(self._notation(calculation), value, self._state)

    def _notation(self, calculation: Calculation) -> str:
        """The calculation as plain dice, with its names filled in; or else as it was written."""
        try:
            plain = fixed(calculation.expression, self._scope) if names_in(calculation.expression) else None
        except Refusal:  # it gives words
            plain = None
        return calculation.text if plain is None else spell(plain)

    def _results(self, rolled: Rolled) -> Value:
        """The results of its rolls, after any dice that said how many."""
        reference = rolled.reference
        if isinstance(reference, RuleCall) and not _is_several(rolled):
            return self._state.run_rule(reference.rule, reference.given(), self._scope)
        count = whole(evaluate(rolled.times, self._scope))
        if count > MOST_ROLLS:
            raise TooManyRolls(TOO_MANY)
        if isinstance(reference, RuleCall):
            results = [self._results(Rolled(reference)) for _ in range(count)]
        else:
            results = self._table_results(reference, count, rolled.is_different)
        listed = joined(results, ", ") or "none"
        is_told = (
            not isinstance(rolled.times, int) and not names_in(rolled.times) and shows_dice(self._state.rules)
        )
        return joined([f"{rolled.times_text} [{count}]: ", listed], "") if is_told else listed

    def _table_results(self, reference: TableReference, count: int, is_different: bool) -> list[Value]:
        roller, roll = TableRoller(self._dice, self._names.own), roll_for(reference, self._scope)
        if is_different:
            return roller.nested(roll.table, partial(roller.different, roll, count))
        once = partial(roller.nested, roll.table, partial(roller.result, roll))
        return [once() if self._dice.rolls_details() else self._left(roll) for _ in range(count)]

    def _left(self, roll: Roll) -> Unrolled:
        self._state.is_partial = True
        return Unrolled(roll.table.name)


def _is_several(meaning: Meaning) -> bool:
    return isinstance(meaning, Rolled) and (meaning.times != 1 or meaning.is_different)


def _needs_dice(meaning: Meaning) -> bool:
    match meaning:
        case Setting(to=to):
            return _needs_dice(to)
        case Rolled(RuleCall(rule)):
            own = [*(step.expression for step in rule.steps), *(each.default for each in rule.inputs)]
            return any(map(_has_dice, [*expressions_in(meaning), *filter(None, own)]))
        case Calculation(expression):
            return _has_dice(expression)
    return True


def _has_dice(expression: Expression) -> bool:
    """Whether it may roll dice of its own. To ask about a name's dice is not to."""
    return any(
        isinstance(node, Term | ComputedTerm | Bracketed)
        or (isinstance(node, Operation) and node.is_cell_function and function_called(node.name).rolls)
        for node in nodes(expression)
    )
