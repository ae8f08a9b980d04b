"""The rules on My rules and Game rules, as a handout's entries."""

from collections.abc import Iterable, Iterator

from hrxl.errors import MARK
from hrxl.functions.my_rules.checks import rule_problems
from hrxl.functions.my_rules.finding import find_rule
from hrxl.functions.my_rules.reading import rules_on
from hrxl.functions.my_rules.rule import INPUTS, LET, RESULT, RULE, WHEN, OwnRule
from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Rule
from hrxl.handouts.entry import OTHER_RULES, Entry, Remarks
from hrxl.handouts.rule_odds import RuleOdds
from hrxl.handouts.selection import Priority, Selection
from hrxl.tables.catalog import GAME_RULES, MY_RULES
from hrxl.tables.results import bracketed
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row, Table
from hrxl.wording import printable, sentences

_TOPIC, _WORDS = "Topic", "For players"


def my_rules(rulebook: Rulebook) -> list[OwnRule]:
    """The rules that the GM wrote. Of two with one name, it is the one that rolls."""
    written = [rule for table in rulebook.tables_headed_as(MY_RULES) for rule in rules_on(table).values()]
    return [rule for rule in written if find_rule(rulebook, rule.name) is rule]


def own_rule_entries(
    rules: Iterable[OwnRule], audience: Audience, selection: Selection, remarks: Remarks
) -> Iterator[Entry]:
    """An entry for each rule that the audience sees. One with no words for players has no text yet."""
    for rule in rules:
        first, sheet = rule.rows[0], rule.rows[0].table
        is_the_games = bool(sheet.spec and sheet.spec.name == GAME_RULES)
        priority = selection.of_rule(first, Priority.IN if is_the_games else Priority.IF_ROOM)
        if priority and not audience.sees(sheet):
            remarks.withheld.append(sheet.name)
        if not (priority and rule.name and audience.sees(sheet) and audience.sees_cell(first, RULE)):
            continue
        topic = next(iter(_texts(rule, _TOPIC, audience)), OTHER_RULES)
        if selection.leaves_out(topic, rule.name, sheet.name):
            continue
        problem = next(rule_problems(audience.rulebook, rule), None)
        if problem:
            remarks.others.append(f"{MARK} {problem}. Until then, {rule.name} has no odds and no button.")
        odds = None if problem else RuleOdds(rule, audience)
        yield Entry(
            topic=topic,
            rule=Rule(printable(rule.name), "\n".join(_texts(rule, _WORDS, audience)), odds=_line(odds)),
            priority=priority,
            tables=[TableExcerpt(table) for table in _tables_used(rule, audience)],
            buttons=[odds] if odds else [],
            is_the_gms=not is_the_games,
            spelled_out=_spelled_out(rule, audience),
        )


def _line(odds: RuleOdds | None) -> str:
    return odds.in_a_line() if odds else ""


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


def _spelled_out(rule: OwnRule, audience: Audience) -> str:
    """The rule's rows as sentences, a line to each."""
    lines: list[str] = []
    for row in rule.rows:
        inputs, let, when, result = (
            audience.text(row, heading) if row.text(heading) else ""
            for heading in (INPUTS, LET, WHEN, RESULT)
        )
        is_tested = any(step.row is row and step.heading == WHEN for step in rule.steps)
        lead = f"If {when}" if is_tested else "Otherwise" if lines else "The result"
        said = sentences(
            row is rule.rows[0] and inputs and f"It goes by {inputs}",
            let and f"Let {let}",
            result and f"{lead}: {result}",
        )
        lines += filter(None, [said])
    return "\n".join(lines)
