"""Character classes: one that is "like" another takes from it whatever it does not say itself."""

import re
from typing import Any

from hrxl.errors import Refusal
from hrxl.functions.arguments import level, text
from hrxl.names import hint, key, keyboard_form, quoted
from hrxl.rules.characters import TOPIC
from hrxl.rules.passages import Handout, passage
from hrxl.rules.sheet_inputs import CompareInput
from hrxl.tables import catalog
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import bundled_lookup
from hrxl.tables.table import Row
from hrxl.wording import sentences

BY_EDITION = "Classes by edition"
CLASS = text("class", "A class from the table Classes, or a name from Party.")
CLASSES = text("classes", 'Classes with their levels, such as "cleric 6 / ranger 4", or a name from Party.')
CLASS_LEVEL = level(help="The class level. A party member's is known already.", optional=True)
CLASS_TO_COMPARE = CompareInput("Class", "Fighter", choices_from="Classes")


class CharacterClass:
    """A row of Classes, whose blank cells are filled from the classes that it is like.

    A class that only the campaign's edition has is its row of Classes by edition.
    """

    def __init__(self, rules: Rulebook, name: str) -> None:
        self._rules = rules
        only_here = None if rules["Classes"].has(name) else _in_this_edition(rules, name)
        self._lineage = [only_here] if only_here else rules.lineage(_find_class(rules, name))
        self.names: list[str] = [row["Class"] for row in self._lineage]
        self.name = self.names[0]

    def get(self, heading: str) -> Any:
        return _first(self._lineage, heading)

    def __getitem__(self, heading: str) -> Any:
        value, own = self.get(heading), self._lineage[0]
        if heading not in own.table.columns:
            raise Refusal(f"This call needs the {heading} of a {self.name}; add that class to Classes")
        return own.needed(heading) if value is None else value

    def in_edition(self, heading: str, needed: bool = False) -> Any:
        """The value in the campaign's edition, where that differs."""
        pairs = ((_in_this_edition(self._rules, own["Class"]), own) for own in self._lineage)
        value = _first([row for pair in pairs for row in pair if row], heading)
        return self[heading] if value is None and needed else value


def _first(rows: list[Row], heading: str) -> Any:
    values = (row[heading] for row in rows if heading in row.table.columns)
    return next((value for value in values if value is not None), None)


def _in_this_edition(rules: Rulebook, name: str) -> Row | None:
    return rules[BY_EDITION].get(rules.setting("Edition"), name)


def _find_class(rules: Rulebook, name: str) -> Row:
    """Its row on Classes. A slip is met with this edition's classes, if it lists them all."""
    if not rules["Classes"].has(name) and (listed := editions_own_classes(rules)):
        raise Refusal(f"There is no class {quoted(name)}; {hint(name, listed)}")
    return rules["Classes"].find(name)


def editions_own_classes(rules: Rulebook) -> list[str]:
    """Gives the edition's classes if it lists them all, and otherwise none."""
    edition = rules["Editions"].find(rules.setting("Edition"))
    rows = rules[BY_EDITION].rows_with("Edition", edition["Edition"]) if edition["Lists every class"] else []
    return [row["Class"] for row in rows]


def is_class(rules: Rulebook, name: str) -> bool:
    return rules["Classes"].has(name) or _in_this_edition(rules, name) is not None


def split_classes(typed: str) -> list[tuple[str, int | None]]:
    """Each class in "cleric 6 / ranger 4", with its level if it has one."""
    parts = [
        part.strip()
        for part in re.split(r"[/,;+&]|(?<=\d) (?=[^\W\d])", keyboard_form(typed))
        if part.strip()
    ]
    found = [re.fullmatch(r"(.*?)\s*(\d{1,3})?", part) for part in parts]
    return [(each[1], int(each[2]) if each[2] else None) for each in found if each]


@passage(TOPIC, "Classes", module="Classes")
def describe_classes(handout: Handout) -> str:
    name = handout.setting("Edition")
    edition = handout.row("Editions", name)
    said = f"Hit dice and starting gold follow {edition['Name']}"
    if handout.rules[BY_EDITION].has(name):
        said += f", as on {handout.cite(BY_EDITION, only=name)}"
    if edition["Classes apply"] or handout.rules.includes("Class options"):
        handout.require("Classes")
        classes = cite_classes(handout)
        if any(row.text("Like") for row in _rows_to_print(handout)):
            return sentences(said, f"On {classes}, a class that is like another shows only what differs")
        return sentences(said, f"{classes} has each class's figures")
    # The bundled classes have another edition's figures, which would only mislead here.
    bundled = {key(str(row[0])) for row in catalog.bundled()["Classes"].grid().rows}
    added = [row for row in handout.rules["Classes"].rows if key(row.text("Class")) not in bundled]
    return sentences(said, handout.cite_rows(added) and "The Classes table has this campaign's own")


def cite_classes(handout: Handout) -> str:
    """Cites the table Classes, less the rows that mean nothing in this campaign."""
    return "the Classes table" if handout.cite_rows(_rows_to_print(handout)) else handout.cite("Classes")


def _rows_to_print(handout: Handout) -> list[Row]:
    return [row for row in handout.rules["Classes"].rows if not _is_another_editions_name(handout, row)]


def _is_another_editions_name(handout: Handout, row: Row) -> bool:
    """Whether the row only lets a name such as Magic-user be typed, and nobody in the party has."""
    name, usual = row.text("Class"), bundled_lookup("Classes").get(row.text("Class"))
    if (
        usual is None
        or not row.text("Like")
        or any(row.text(each) != usual.text(each) for each in row.table.headings)
    ):
        return False
    party = handout.rules.find_table("Party")
    return not any(key(name) in key(member.text("Class")) for member in (party.rows if party else ()))
