"""Reading the rows of My rules as rules. A mistake in a cell becomes a problem of that rule alone."""

import datetime
import re
from collections.abc import Callable
from functools import lru_cache

from hrxl.dice.expression import (
    POOL_CALLS,
    Chain,
    ComputedTerm,
    Expression,
    Name,
    Operation,
    Term,
    nodes,
)
from hrxl.dice.notation import as_calculation, as_dice, parse
from hrxl.dice.operations import misuse_as_test
from hrxl.dice.parser import NAME
from hrxl.errors import Refusal
from hrxl.functions.my_rules.result_cells import read_result, require_known_names
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, RULE, WHEN, Input, OwnRule, Step
from hrxl.names import match_key, quoted
from hrxl.tables.results import SETTING, split_outside
from hrxl.tables.table import Row, Table

MOST_ROWS = 500  # of one rule
MOST_INPUTS = 30
_NOT_IN_A_NAME = re.compile(r"\[|\]|\|")
_OTHERWISE = ("else", "otherwise", "always")


@lru_cache(maxsize=8)
def rules_on(table: Table) -> dict[str, OwnRule]:
    """The table's rules, by the `match_key` of their names. Rows above the first name have the name ""."""
    rules: dict[str, OwnRule] = {}
    current = None
    for row in table.rows:
        name = row.text(RULE)
        if not name and not any(row.text(heading) for heading in (INPUTS, LET, WHEN, RESULT)):
            continue
        if current is None or (name and match_key(name) != match_key(current.name)):
            if earlier := rules.get(match_key(name)):
                message = f"{quoted(name)} is in row {earlier.rows[0].number + 1} too"
                earlier.problems.append(
                    row.problem(RULE, f"{message}; keep its rows together, or rename one")
                )
                current = OwnRule(name, [])
            else:
                current = rules[match_key(name)] = OwnRule(name, [])
        current.rows.append(row)
    for rule in rules.values():
        _RuleReader(rule).read()
    return rules


class _RuleReader:
    def __init__(self, rule: OwnRule) -> None:
        self._rule = rule
        self._names: dict[str, str] = {}  # as they were first spelled, by key
        self._lets: dict[str, Expression] = {}  # what each name was last set to

    def read(self) -> None:
        rule = self._rule
        if len(rule.rows) > MOST_ROWS:
            message = (
                f"a rule can have at most {MOST_ROWS} rows; move some to a table, or to a rule that it calls"
            )
            rule.problems.append(rule.rows[MOST_ROWS].problem(RULE, message))
            return
        self._cell(rule.rows[0], RULE, self._name, even_if_blank=True)
        for row in rule.rows:
            self._cell(row, INPUTS, self._inputs)
            # A merged Let is done once.
            if LET not in row.table.positions or row.source(LET)[0] == row.number:
                self._cell(row, LET, self._let_cell)
            self._cell(row, WHEN, self._when)
            self._cell(row, RESULT, self._result)
        if not any(row.text(RESULT) for row in rule.rows):
            rule.problems.append(rule.rows[-1].problem(RESULT, f"{rule.name} has no Result; type one"))

    def _cell(
        self, row: Row, heading: str, read: Callable[[Row, str], None], even_if_blank: bool = False
    ) -> None:
        try:
            text = row[heading] or ""
            if isinstance(row.cell(heading), datetime.date):
                raise Refusal("this has turned into a date; format the column as text and type it again")
            if text or even_if_blank:
                read(row, text.removeprefix("=").strip() if heading != RESULT else text)
        except Refusal as refusal:
            self._rule.problems.append(refusal.problem or row.problem(heading, refusal.reason))

    def _name(self, row: Row, name: str) -> None:
        if not name:
            raise Refusal("this rule has no name; type one")
        if as_dice(name) is not None or _NOT_IN_A_NAME.search(name):
            raise Refusal(f"a rule cannot be called {quoted(name)}; name it in words")

    def _inputs(self, row: Row, text: str) -> None:
        first = self._rule.rows[0]
        if row is not first:
            if text != first.text(INPUTS):
                raise Refusal(f"inputs belong in a rule's first row; move them to row {first.number + 1}")
            return
        items = list(filter(None, map(str.strip, split_outside(text, ",;\n"))))
        if len(items) > MOST_INPUTS:
            raise Refusal(f"a rule can have at most {MOST_INPUTS} inputs; split it in two")
        try:
            for item in items:
                name, has_default, default = map(str.strip, item.partition("="))
                if name.casefold() in self._names:
                    raise Refusal(f"there are two inputs called {quoted(name)}; rename one")
                self._rule.inputs.append(Input(name, self._calculation(default) if has_default else None))
                self._add_name(name)
        except Refusal:
            self._take_as_named(text)
            raise

    def _take_as_named(self, broken: str) -> None:
        """Counts a broken cell's words as names, so that each later use of one is not a problem too."""
        self._names = {word.casefold(): word for word in re.findall(NAME, broken)} | self._names

    def _add_name(self, name: str) -> None:
        if not re.fullmatch(NAME, name):
            one_word = "_".join(re.findall(r"[^\W\d]+", name)) or "level"
            raise Refusal(
                f"{quoted(name)} cannot be a name; write one word, such as {one_word}, and commas between"
            )
        if not isinstance(as_calculation(name), Name):
            raise Refusal(f"{quoted(name)} would be read as dice or a value; choose another name")
        self._names.setdefault(name.casefold(), name)

    def _let_cell(self, row: Row, text: str) -> None:
        items: list[str] = []
        for item in split_outside(text, ",;\n"):
            if items and not SETTING.fullmatch(item.strip()):  # as in 1,000
                items[-1] += f",{item}"
            else:
                items.append(item)
        try:
            for item in items:
                self._let(row, item.strip(" ,"))
        except Refusal:
            self._take_as_named(" ".join(item.partition("=")[0] for item in items))
            raise

    def _let(self, row: Row, text: str) -> None:
        if not (found := SETTING.fullmatch(text)):
            if "=" in text[1:]:
                # If it is the name that is wrong, this says so.
                self._add_name(text.partition("=")[0].strip())
            raise Refusal(f"{quoted(text)} sets no name; write it like die = d20")
        name, known = Name(found[1]), dict(self._names)
        expression = self._calculation(found[3])
        if found[2]:
            start = name if name.key in known else 0
            expression = Chain(start, (("+" if found[2] == "+" else "-", expression),))
        self._add_name(name.text)
        self._lets[name.key] = expression
        self._rule.steps.append(Step(row, "Let", known, expression, name))

    def _when(self, row: Row, text: str) -> None:
        if text.casefold() in _OTHERWISE and text.casefold() not in self._names:
            return
        test = self._calculation(text)
        if misuse := misuse_as_test(test):
            raise Refusal(f"{quoted(text)} {misuse}")
        if (
            isinstance(test, Name)
            and test.key in self._lets
            and (misuse := misuse_as_test(self._lets[test.key]))
        ):
            raise Refusal(f"{test.text} {misuse}")
        self._rule.steps.append(Step(row, "When", dict(self._names), test))
        if not row.text(RESULT):
            raise Refusal(
                row.problem(RESULT, "this row's When leads to no Result; type one, or use IF in its Let")
            )

    def _result(self, row: Row, text: str) -> None:
        result = read_result(text, self._names)
        if result.expression is not None:
            self._check_pools(result.expression)
        if result.note:
            self._rule.notes.append(row.problem(RESULT, result.note))
        self._rule.steps.append(Step(row, "Result", dict(self._names), result.expression, words=result.words))

    def _calculation(self, text: str) -> Expression:
        expression = parse(text, "any")
        require_known_names(expression, self._names)
        self._check_pools(expression)
        return expression

    def _check_pools(self, expression: Expression) -> None:
        for call in nodes(expression):
            if isinstance(call, Operation) and call.name in POOL_CALLS:
                pool = call.arguments[0]
                if isinstance(pool, Name) and not isinstance(
                    self._lets.get(pool.key), Term | ComputedTerm | None
                ):
                    raise Refusal(
                        f"{call.name} needs dice, and {pool.text} is only a value; "
                        f"set it to one term with nothing added, as in {pool.text} = 4d6"
                    )
