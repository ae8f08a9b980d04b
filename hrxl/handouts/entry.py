"""A rule on its way into a handout, and what the GM is to be told about those that do not get there."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hrxl.errors import Refusal
from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Rule
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.rules.passages import TableButton

OTHER_RULES = "Other rules"  # the topic of a rule that names none

Button = TableButton | RuleOdds


@dataclass(frozen=True)
class Entry:
    topic: str
    rule: Rule
    tables: Sequence[TableExcerpt] = ()  # to print with it
    buttons: Sequence[Button] = ()
    is_the_gms: bool = False  # written by the GM, and by no game or ruleset
    runs: bool = False  # it is on My rules or Game rules, and may have no words of its own


@dataclass
class Remarks:
    withheld: list[str] = field(default_factory=list)  # rules and tables that the audience may not see
    others: list[str] = field(default_factory=list)

    def left_out_for(self, refusal: Refusal, name: str) -> None:
        """Tells of a problem in something that the handout can do without."""
        self.others.append(f"{refusal}. Until then, {name} is left out.")
