"""Collecting what a handout prints: rules under their topics, and the tables that go with them."""

from collections.abc import Iterable
from dataclasses import replace

from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience
from hrxl.handouts.charts import TableExcerpt, chart_of, with_nested
from hrxl.handouts.document import UNTITLED, Block, Priority, Rule, Section
from hrxl.handouts.entry import Button, Entry, Remarks
from hrxl.handouts.selection import Selection
from hrxl.names import listing, match_key
from hrxl.tables.layout import SHOWN
from hrxl.tables.table import Table
from hrxl.wording import capital

OWN_TABLES = "Campaign tables"
_CHAPTERS = (  # in the booklet's order; any other topic follows them
    "Characters",
    "Advancement",
    "Skills",
    "Combat",
    "Wounds",
    "Magic",
    "Travel",
    "Mass combat",
    "Cards",
)
_LAST = "Credits"
_NOT_AT_THE_TABLE = ("Spells per day", "Spell slots", "Bonus spells")  # a screen has no room for them


class HandoutContents:
    """The rules and tables that a handout has so far."""

    def __init__(self, audience: Audience, selection: Selection) -> None:
        self.audience = audience
        self.selection = selection
        self.remarks = Remarks()
        self.buttons: list[Button] = []
        self._titles = {match_key(topic): topic for topic in _CHAPTERS}
        self._rules: list[Entry] = []
        self._excerpts: dict[TableExcerpt, tuple[str, Priority]] = {}
        self._has_own_topic = False

    def _section_title(self, title: str) -> str:
        """A topic as it was first spelled. A new one gets a section after the others."""
        return self._titles.setdefault(match_key(title), title)

    def add_rules(self, entries: Iterable[Entry], with_tables: bool = True) -> None:
        for entry in entries:
            if entry.is_the_gms:
                self._keep_sheets_order(entry.topic)
            places = range(len(self.buttons), len(self.buttons) + len(entry.buttons))
            self.buttons += entry.buttons
            rule = replace(entry.rule, buttons=places)
            topic = self._add_rule(replace(entry, topic=self._section_title(entry.topic), rule=rule))
            for excerpt in entry.tables if with_tables else ():
                table = excerpt.table
                if table.spec or entry.rule.computed or not self.selection.leaves_out(OWN_TABLES):
                    usual = Priority.OUT if table.name in _NOT_AT_THE_TABLE else rule.priority
                    self._add_excerpt(excerpt, topic, self.selection.of_table(table, usual))

    def _keep_sheets_order(self, topic: str) -> None:
        """Lets a chapter that has only the GM's rules follow their own topics, as it does on the sheet."""
        title = self._section_title(topic)
        self._has_own_topic = self._has_own_topic or title not in (*_CHAPTERS, _LAST)
        if self._has_own_topic and all(each.topic != title for each in self._rules):
            del self._titles[match_key(topic)]

    def _add_rule(self, entry: Entry) -> str:
        """Adds a rule, or joins it to the one that it is part of. Gives the topic that it is then under."""
        at = self._place_of_first_part(entry)
        if at is None:
            self._rules.append(entry)
            return entry.topic
        first, rule = self._rules[at].rule, entry.rule
        text = "\n\n".join(filter(None, [first.text, rule.text]))
        buttons, priority = [*first.buttons, *rule.buttons], max(first.priority, rule.priority)
        joined = replace(
            first, text=text, odds=rule.odds, buttons=buttons, priority=priority, workings=rule.workings
        )
        self._rules[at] = replace(self._rules[at], rule=joined, runs=entry.runs)
        return self._rules[at].topic

    def _place_of_first_part(self, entry: Entry) -> int | None:
        """Where the rule of the same title is that it goes on with, if there is one.

        That is the row above it, a rule that hrxl words, or for a rule that runs any house rule.
        """
        name = match_key(entry.rule.name)
        namesakes = [
            (at, other)
            for at, other in enumerate(self._rules)
            if entry.rule.name and not other.runs and match_key(other.rule.name) == name
        ]
        for at, other in namesakes:
            if other.topic == entry.topic and (
                entry.runs or other.rule.computed or at == len(self._rules) - 1
            ):
                return at
        return next((at for at, other in namesakes if entry.runs and not other.rule.computed), None)

    def add_tables(self, tables: Iterable[Table], usual: Priority) -> None:
        """Adds tables that no rule calls for, each under its own topic."""
        for table in tables:
            self._add_excerpt(TableExcerpt(table), _topic_of(table), self.selection.of_table(table, usual))

    def add_chosen_tables(self, tables: Iterable[Table], topic: str | None = None) -> None:
        """Adds tables that were asked for by name, whatever their cells say."""
        for table in tables:
            if not self.audience.sees(table):
                raise Refusal(
                    f"{table.name} is hidden from players; {self._how_to_share(table)}, or add --gm"
                )
            if not self.selection.leaves_out(table.name):
                self._add_excerpt(
                    TableExcerpt(table), _topic_of(table) if topic is None else topic, Priority.IN
                )

    def _how_to_share(self, table: Table) -> str:
        if table.hidden:
            return "show its sheet"
        if self.audience.secrets[table].reasons:
            return "run hrxl check to see why"
        return f'set it to "{SHOWN}"'

    def _add_excerpt(self, excerpt: TableExcerpt, topic: str, priority: Priority) -> None:
        table = excerpt.table
        if not priority or self.selection.leaves_out(topic):
            return
        if not self.audience.sees(table):
            if not (table.spec and table.spec.starts_hidden):  # that players lack the monsters is no news
                self.remarks.withheld.append(table.name)
        elif priority is Priority.IN or self.is_sound(table):
            topic, before = self._excerpts.get(excerpt) or (self._section_title(topic), priority)
            self._excerpts[excerpt] = topic, max(priority, before)

    def is_sound(self, table: Table) -> bool:
        """Whether a table that the handout can do without has no problem. If it has, the GM is told."""
        try:
            self.audience.require_sound(table)
        except Refusal as refusal:
            self.remarks.left_out_for(refusal, table.name)
            return False
        return True

    def add_nested_tables(self) -> None:
        """Adds the tables that the gathered ones send the audience to, each beside the one that does."""
        for excerpt, (topic, priority) in list(self._excerpts.items()):
            for table in with_nested([excerpt.table], self.audience)[1:]:
                self._add_excerpt(TableExcerpt(table), topic, self.selection.of_table(table, priority))

    def has_any_of(self, table: Table) -> bool:
        return any(excerpt.table is table for excerpt in self._excerpts)

    def has_left_out(self, table: Table) -> bool:
        """Whether the GM has kept a table out of this handout."""
        return not (self.selection.of_table(table, Priority.IN) or self.has_any_of(table))

    def whole_tables(self) -> list[Table]:
        return [excerpt.table for excerpt in self._excerpts if excerpt.rows is None]

    def notes(self) -> list[str]:
        """What the GM could mend to make the handout better."""
        wordless = [entry.rule.name for entry in self._rules if not entry.rule.text]
        untitled = [
            topic
            for topic, rules in self._rules_by_topic().items()
            for each in rules
            if each.name == UNTITLED
        ]
        lists = [
            ('Printed with no words, for want of any under "For players": {}.', wordless),
            (f'Printed as "{UNTITLED}", for want of a Title on House rules: a rule under {{}}.', untitled),
        ]
        advice = [words.format(listing(dict.fromkeys(names))) for words, names in lists if names]
        return list(dict.fromkeys([*self.remarks.others, *advice]))

    def _rules_by_topic(self) -> dict[str, list[Rule]]:
        rules: dict[str, list[Rule]] = {title: [] for title in self._titles.values()}
        for entry in self._rules:
            rules[entry.topic].append(
                replace(entry.rule, text=entry.rule.text or _stand_in_for_words(entry.rule))
            )
        return {topic: _titled(topic, each) for topic, each in rules.items()}

    def sections(self, typeset: bool = True) -> list[Section]:
        blocks = {topic: list[Block](rules) for topic, rules in self._rules_by_topic().items()}
        for excerpt, (topic, priority) in self._excerpts.items():
            chart = chart_of(excerpt, self.audience, typeset)
            if chart.rows or excerpt.rows is None:
                blocks[topic].append(replace(chart, priority=priority))
        sections = [Section(title, each) for title, each in blocks.items() if each]
        return sorted(sections, key=lambda section: section.title == _LAST)


def _stand_in_for_words(rule: Rule) -> str:
    return "Ask the GM how it is rolled." if rule.odds else "Ask the GM how it works."


def _titled(topic: str, rules: list[Rule]) -> list[Rule]:
    """A topic's rules, named so that none reads as a part of the one before."""
    if rules and match_key(rules[0].name) == match_key(topic) and not (rules[0].computed or rules[0].buttons):
        first, rest = [replace(rules[0], name="")], rules[1:]  # the section's title says it
    else:
        first, rest = [], rules
    if not any(rule.name for rule in rules):
        return rules
    return [*first, *(replace(rule, name=rule.name or UNTITLED) for rule in rest)]


def _topic_of(table: Table) -> str:
    return capital(table.spec.topic) if table.spec else OWN_TABLES
