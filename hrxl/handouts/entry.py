"""A rule on its way into a handout, and what the GM is to be told about those that do not get there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Rule
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.handouts.selection import Priority
from hrxl.rules.passages import TableButton

OTHER_RULES = "Other rules"  # the topic of a rule that names none

Button = TableButton | RuleOdds


@dataclass(frozen=True)
class Entry:
    topic: str
    rule: Rule
    priority: Priority
    tables: Sequence[TableExcerpt] = ()  # to print with it
    buttons: Sequence[Button] = ()
    is_the_gms: bool = False  # written by the GM, and by no game or ruleset
    spelled_out: str = ""  # the rows of a rule that runs, to print if it has no other words


@dataclass
class Remarks:
    withheld: list[str] = field(default_factory=list)  # rules and tables that the audience may not see
    others: list[str] = field(default_factory=list)
