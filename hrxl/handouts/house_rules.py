"""The rows of House rules that are in force, as a handout's entries."""

from collections.abc import Iterator

from hrxl.errors import Refusal
from hrxl.functions.results.brackets import Rolled
from hrxl.functions.results.references import TableReference
from hrxl.functions.results.table_rolls import Roll
from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import TableExcerpt
from hrxl.handouts.document import Priority, Rule
from hrxl.handouts.entry import OTHER_RULES, Entry, Remarks
from hrxl.handouts.selection import Selection, is_about_fights
from hrxl.rules.house_rules import in_force, leading_title
from hrxl.rules.passages import TableButton
from hrxl.tables.catalog import HOUSE_RULES
from hrxl.tables.results import links_in
from hrxl.tables.settings import IN_FORCE
from hrxl.tables.table import Row
from hrxl.wording import capital, printable

_TOPIC, _TITLE, _WORDS = "Topic", "Title", "Rule"
_MOST_BUTTONS = 3  # a rule that names more tables is a list of them, and each has its own


def house_rule_entries(audience: Audience, selection: Selection, remarks: Remarks) -> list[Entry]:
    try:
        return list(_entries(audience, selection, remarks))
    except Refusal as refusal:
        if not selection.is_screen:
            raise
        remarks.left_out_for(refusal, HOUSE_RULES)
        return []


def _entries(audience: Audience, selection: Selection, remarks: Remarks) -> Iterator[Entry]:
    table = audience.rulebook[HOUSE_RULES]
    if not (audience.sees(table) and all(audience.sees_column(table, each) for each in (_TOPIC, _WORDS))):
        remarks.withheld.append(HOUSE_RULES)
        return
    audience.require_sound(table, rows=())
    for row in in_force(audience.rulebook):
        if not all(audience.sees_cell(row, heading) for heading in (_TOPIC, _WORDS)):
            continue
        if priority := selection.of_rule(row, _usual_priority(row)):
            entry = _entry(row, audience, priority)
            if entry.rule.text and not selection.leaves_out(entry.topic, entry.rule.name):
                yield entry


def _usual_priority(row: Row) -> Priority:
    """A screen has the rules of fights, and first those that the GM wrote or switched on."""
    if not is_about_fights(row.text(_TOPIC)):
        return Priority.OUT
    return Priority.IF_ROOM if row[IN_FORCE] == "yes" else Priority.ASIDE


def _entry(row: Row, audience: Audience, priority: Priority) -> Entry:
    visible = audience.guarded(row)
    title, words = visible[_TITLE] if audience.sees_cell(row, _TITLE) else "", visible[_WORDS] or ""
    if not title:
        title, rest = leading_title(words)
        words = capital(rest) if title else words
    return Entry(
        topic=visible[_TOPIC] or OTHER_RULES,
        rule=Rule(title, words, priority=priority),
        tables=[TableExcerpt(each) for each in audience.tables_in(row.text(_WORDS), row.table)],
        buttons=_buttons(row, audience),
        is_the_gms=row["Ruleset"] is None,
    )


def _buttons(row: Row, audience: Audience) -> list[TableButton]:
    """A button for each roll on a table that the rule's words call for."""
    rolls = []
    for link in links_in(row.text(_WORDS)):
        match audience.brackets.within(link.text, row.table):
            case [Rolled(TableReference() as named, int(times), _, False) as meaning, *_]:
                if times == 1 and not audience.hides(meaning, row.table):
                    rolls.append(Roll.on(named.table, named.column, named.modifier))
    buttons = [TableButton(f"Roll {_name_of(roll)}", [roll]) for roll in dict.fromkeys(rolls)]
    return buttons if len(buttons) <= _MOST_BUTTONS else []


def _name_of(roll: Roll) -> str:
    modifier = f" {roll.modifier:+}" if isinstance(roll.modifier, int) and roll.modifier else ""
    column = f", {roll.columns[0]}" if len(roll.columns) < len(roll.table.result_columns) else ""
    return printable(f"{roll.table.name}{column}{modifier}")
