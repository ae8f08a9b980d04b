"""The rules on My rules and Game rules, as a handout's entries."""

from collections.abc import Iterable, Iterator

from hrxl.dice.exact import shared_budget
from hrxl.errors import MARK
from hrxl.functions.my_rules.checks import rule_problems
from hrxl.functions.my_rules.finding import find_rule
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, RULE, WHEN, OwnRule
from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Priority, Rule, digest_of
from hrxl.handouts.entry import OTHER_RULES, Entry, Remarks
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.handouts.selection import Selection
from hrxl.tables.catalog import GAME_RULES, MY_RULES
from hrxl.tables.results import bracketed
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table
from hrxl.wording import printable

_TOPIC, _WORDS = "Topic", "For players"
_MOST_WORK = 48_000_000  # steps of exact odds for all the lines together: about four seconds


def my_rules(rulebook: Rulebook) -> list[OwnRule]:
    """The rules that the GM wrote. Of two with one name, it is the one that rolls."""
    written = [rule for table in rulebook.tables_headed_as(MY_RULES) for rule in rules_on(table).values()]
    return [rule for rule in written if find_rule(rulebook, rule.name) is rule]


def own_rule_entries(
    rules: Iterable[OwnRule], audience: Audience, selection: Selection, remarks: Remarks
) -> Iterator[Entry]:
    """An entry for each rule that the audience sees."""
    work = 0.0
    for rule in rules:
        first, sheet = rule.rows[0], rule.rows[0].table
        if not audience.sees(sheet):
            remarks.withheld.append(sheet.name)
        if not (rule.name and audience.sees(sheet) and audience.sees_cell(first, RULE)):
            continue
        is_the_games = bool(sheet.spec and sheet.spec.name == GAME_RULES)
        priority = selection.of_rule(first, Priority.IN if is_the_games else Priority.IF_ROOM)
        topic = next(iter(_texts(rule, _TOPIC, audience)), OTHER_RULES)
        if not priority or selection.leaves_out(topic, rule.name, sheet.name):
            continue
        with shared_budget() as budget:
            odds = _odds_of(rule, audience, remarks, is_affordable=work < _MOST_WORK)
            line = odds.in_a_line() if odds else ""
            work += budget.spent
        words = "\n".join(_texts(rule, _WORDS, audience))
        yield Entry(
            topic=topic,
            rule=Rule(
                printable(rule.name), words, odds=line, priority=priority, workings=_workings(rule, audience)
            ),
            tables=[TableExcerpt(table) for table in _tables_used(rule, audience)],
            buttons=[odds] if odds else [],
            is_the_gms=not is_the_games,
            runs=True,
        )


def _odds_of(rule: OwnRule, audience: Audience, remarks: Remarks, is_affordable: bool) -> RuleOdds | None:
    if problem := next(rule_problems(audience.rulebook, rule), None):
        remarks.others.append(f"{MARK} {problem}. Until then, {rule.name} has no odds and no button.")
    elif not is_affordable:
        remarks.others.append("Some rules' odds took so long that those after them have none, and no button.")
    else:
        return RuleOdds(rule, audience)
    return None


def _workings(rule: OwnRule, audience: Audience) -> str:
    """A digest of the cells that run, by which a later handout can tell that they have changed."""
    cells = (
        "".join(audience.text(row, heading).split())
        for row in rule.rows
        for heading in (INPUTS, LET, WHEN, RESULT)
        if row.text(heading)
    )
    return digest_of("|".join(cells))


def _seen(rule: OwnRule, heading: str, audience: Audience) -> list[Row]:
    return [row for row in rule.rows if row.text(heading) and audience.sees_cell(row, heading)]


def _texts(rule: OwnRule, heading: str, audience: Audience) -> list[str]:
    """The different things that a column says in the rule's rows."""
    rows = _seen(rule, heading, audience)
    return list(dict.fromkeys(audience.words(row.text(heading), row.table) for row in rows))


def _tables_used(rule: OwnRule, audience: Audience) -> Iterator[Table]:
    """The tables that its words send the reader to, and those that it rolls on."""
    for row in _seen(rule, _WORDS, audience):
        yield from audience.tables_in(row.text(_WORDS), row.table)
    for step in rule.steps:
        for text in step.brackets if audience.sees_cell(step.row, step.heading) else ():
            if text.casefold() not in step.known:
                yield from audience.tables_in(bracketed(text), step.row.table)
