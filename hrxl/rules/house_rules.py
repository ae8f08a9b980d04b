"""Which house rules are in force, what they are called, and what they make of each setting."""

import re

from hrxl.dice.expression import Node
from hrxl.dice.wording import spell
from hrxl.functions.arguments import text
from hrxl.functions.declare import cell_function
from hrxl.functions.table_functions import TOPIC
from hrxl.names import choose, match_key, matching
from hrxl.tables.catalog import HOUSE_RULES, settings
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.settings import IN_FORCE
from hrxl.tables.table import Row

_BEFORE_A_COLON = re.compile(r"([^:.!?,;()\[\]\"]{2,40}?)(?::| [-–—]) +(?=\S)")
_NOT_A_TITLE = re.compile(
    r"(?:for )?example|(?:please )?note|contents|.*\b(?:is|are|you|we|i)\b.*", re.IGNORECASE
)
_MOST_WORDS_BEFORE_A_COLON = 5


def leading_title(words: str) -> tuple[str, str]:
    """The title that a rule's words start with, as in "Flanking: …", and the rest. It may have none."""
    found = _BEFORE_A_COLON.match(words)
    if found and len(found[1].split()) <= _MOST_WORDS_BEFORE_A_COLON and not _NOT_A_TITLE.fullmatch(found[1]):
        return found[1], words[found.end() :]
    return "", words


def in_force(rules: Rulebook) -> list[Row]:
    """The rows of House rules that apply to this campaign."""
    return [row for row in rules[HOUSE_RULES].rows if _applies(rules, row)]


@cell_function(text("setting", "A row of Settings."), topic=TOPIC, gives="value", example='"Crit rules"')
def setting_in_force(rules: Rulebook, name: str) -> object:
    """Gives a setting's value, whether it comes from Settings, a house rule or the preset."""
    value = rules.setting(choose(name, settings(), "setting"))
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return spell(value) if isinstance(value, Node) else value


@cell_function(
    text("topic", "A topic on House rules. Left out: all of them.", optional=True),
    topic=TOPIC,
    gives="words",
    example='"Combat"',
)
def rows_in_force(rules: Rulebook, topic: str | None) -> str:
    """Lists the rows of the sheet House rules that are in force, by their numbers."""
    rows = [row for row in in_force(rules) if topic is None or matching(topic, [row.text("Topic")])]
    return ", ".join(str(row.number + 1) for row in rows) or "none"


def _applies(rules: Rulebook, row: Row) -> bool:
    return comes_with_game(rules, row) if row[IN_FORCE] == "with preset" else bool(row[IN_FORCE] == "yes")


def comes_with_game(rules: Rulebook, row: Row) -> bool:
    """Whether a house rule belongs to this campaign's game, be it switched on or off."""
    if row["Module"] and not rules.includes(row["Module"]):
        return False
    if row["Ruleset"] is None:
        return True
    ruleset = match_key(row["Ruleset"])
    if row["Goes with"] not in (None, "Preset"):
        return ruleset == match_key(rules.setting(row["Goes with"]))
    if ruleset == match_key(rules.preset):
        return True
    if row["Goes with"] == "Preset":  # it would clash with any other ruleset's
        return _rulesets_taken(rules) == {ruleset}
    # An option that is off is offered only with its own ruleset, since its module may be any game's.
    return bool(row["Module"] and row[IN_FORCE] != "no") or ruleset in _rulesets_taken(rules)


def _rulesets_taken(rules: Rulebook) -> set[str]:
    return set(map(match_key, rules.setting("House rules from") or ()))
