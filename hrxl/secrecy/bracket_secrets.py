"""Which [[brackets]] would give a secret away, if only by naming it."""

from collections.abc import Callable
from contextlib import suppress

from hrxl.dice.expression import Expression, Field, Name, Operation, nodes
from hrxl.errors import Refusal
from hrxl.functions.my_rules.rule import RULE
from hrxl.functions.results.brackets import Meaning, Rolled, Setting, expressions_in
from hrxl.functions.results.references import Reference, RuleCall, TableReference
from hrxl.secrecy.brackets import BookBrackets, Setter, sheet_of
from hrxl.secrecy.secrets import TableSecrets
from hrxl.tables.results import first_arguments, links_in, split_column, tables_mentioned
from hrxl.tables.table import Table


class BracketSecrets:
    """Judges brackets by the secrets of the tables and rules that they lead to."""

    def __init__(self, brackets: BookBrackets, secrets_of: Callable[[Table], TableSecrets]) -> None:
        self._brackets = brackets
        self._secrets_of = secrets_of
        self._open_nodes: dict[tuple[Name | Field, Table | None], bool] = {}

    def hides(self, meaning: Meaning, table: Table | None) -> bool:
        """Whether a bracket of that table is secret in itself. Those inside it are judged one by one."""
        rolled = meaning.to if isinstance(meaning, Setting) else meaning
        if isinstance(rolled, Rolled) and self.hides_named(rolled.reference):
            return True
        return any(self._hides_node(node, table) for each in expressions_in(meaning) for node in nodes(each))

    def hides_named(self, named: Table | Reference | None, column: str | None = None) -> bool:
        """Whether a table, a column of one, or a rule is secret."""
        if named is None:
            return False
        secrets = self._secrets_of(sheet_of(named))
        if secrets.hides_table:
            return True
        if isinstance(named, RuleCall):
            return any(secrets.hides_cell(row, RULE) for row in named.rule.rows)
        if column := named.column if isinstance(named, TableReference) else column:
            with suppress(Refusal):  # a column that it lacks is no secret
                return secrets.hides_column(secrets.table.heading(column))
        return False

    def hides_name(self, text: str) -> bool:
        """Whether a text such as "Reaction+2" or "Morale(7)" names something secret."""
        return self.hides_named(self._brackets.named_by(text), split_column(text)[1])

    def is_called_in(self, text: str) -> bool:
        """Whether a function in the text is given a secret table or rule."""
        return any(map(self.hides_name, first_arguments(text)))

    def is_mentioned_in(self, text: str) -> bool:
        """Whether a text that will be printed as it was typed names something secret."""
        if self.is_called_in(text):
            return True
        if any(map(self.hides_name, tables_mentioned(text, self._is_named))):
            return True
        return any(
            self.hides_name(link.text) or self.hides_name(link.table) or self.is_mentioned_in(link.text)
            for link in links_in(text)
        )

    def _is_named(self, text: str) -> bool:
        return self._brackets.named_by(text) is not None

    def hides_setter(self, setter: Setter) -> bool:
        secrets, to = self._secrets_of(setter.row.table), setter.setting.to
        if secrets.hides_table or secrets.hides_cell(setter.row, setter.heading):
            return True
        return isinstance(to, Rolled) and self.hides_named(to.reference)

    def _hides_node(self, node: Expression, table: Table | None) -> bool:
        if isinstance(node, Operation):
            return node.is_cell_function  # there is no telling which tables it reads
        if not isinstance(node, Name | Field):
            return False
        if (node, table) not in self._open_nodes:
            self._open_nodes[node, table] = self._is_open(node, table)
        return not self._open_nodes[node, table]

    def _is_open(self, node: Name | Field, table: Table | None) -> bool:
        """Whether players can see the name being set, and the column of its row."""
        name = node.name if isinstance(node, Field) else node
        setters = [each for each in self._brackets.setters(name.key, table) if not self.hides_setter(each)]
        if isinstance(node, Name):
            return bool(setters)
        holding = {each for setter in setters for each in setter.tables if has_column(each, node.heading)}
        return bool(holding) and not any(self.hides_named(each, node.heading) for each in holding)


def has_column(table: Table, name: str) -> bool:
    try:
        table.heading(name)
    except Refusal:
        return False
    return True
