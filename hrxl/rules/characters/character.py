"""Making a whole character at once, race included."""

from hrxl.dice.expression import die
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import text
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import used_only_if
from hrxl.functions.traits import Traits
from hrxl.names import match_key
from hrxl.rules.characters import TOPIC
from hrxl.rules.characters.abilities import ABILITY_RULES, abilities, ability_mod
from hrxl.rules.characters.classes import CLASS, CharacterClass, split_classes
from hrxl.rules.characters.hit_points import hit_points
from hrxl.rules.characters.party import party_member
from hrxl.rules.characters.starting_gold import starting_gold
from hrxl.rules.magic.spellbooks import starting_spells
from hrxl.rules.passages import Handout, passage
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.store import bundled_lookup
from hrxl.tables.values import Strength
from hrxl.wording import sentences


@cell_function(
    CLASS,
    text("race", "A race from the table Races. Left out: no racial changes.", optional=True),
    topic=TOPIC,
    gives="table",
    example='"wizard","elf","example"',
)
def character(rules: Rulebook, dice: DiceSource, typed_class: str, race: str | None) -> list[list[int | str]]:
    """Rolls a whole new character: scores, level, hit points, gold and any starting spells.

    Scores are given out in the order rolled. Real dice: the scores, any percentile Strength, hit points,
    gold, then spells.
    """
    if member := party_member(rules, typed_class):
        typed_class = member.first_class
    if len(split_classes(typed_class)) > 1:
        raise Refusal("A new character is rolled for one class; give the first, and add the others by hand")
    found, variant = CharacterClass(rules, typed_class), rules.variant(ABILITY_RULES)
    changes = rules["Races"].find(rules.setting("Edition"), race) if race else None
    scores = dict(zip((name.upper() for name in variant["Scores"]), abilities(rules, dice), strict=True))
    for name in scores:
        if changes and name in changes.table.columns:
            scores[name] += changes[name]
        if limits := variant["Held to"]:
            scores[name] = int(min(max(scores[name], limits.low), limits.high))
    shown: dict[str, int | str] = dict(scores)
    if scores.get("STR") == 18 and match_key(found.name) in map(
        match_key, variant["Percentile Strength"] or ()
    ):
        shown["STR"] = str(Strength(18, dice.total(die(100), "percentile strength")))

    first_level = variant["Starting level"]
    con_mod = ability_mod(rules, scores["CON"]) if "CON" in scores else 0
    sheet: list[list[int | str]] = [
        ["Class", found.name],
        *([["Race", changes["Race"]]] if changes else []),
        *([name, score] for name, score in shown.items()),
        ["Level", first_level],
        ["Hit points", hit_points(rules, dice, found.name, first_level, con_mod, Traits(""))],
        ["Gold", starting_gold(rules, dice, found.name)],
    ]
    has_spells = (
        found.get("Spellbook") and rules["Editions"].find(rules.setting("Edition"))["Starting spells"]
    )
    spells = starting_spells(rules, dice, 2) if has_spells else []
    return sheet + [["Spell", str(spell)] for spell in spells]


def _races_change_scores(rules: Rulebook) -> bool:
    races = rules["Races"] if rules.find_table("Races") else bundled_lookup("Races")  # it may be deleted
    changes = [heading for heading in races.headings if heading not in races.key]
    rows = races.rows_with("Edition", rules.setting("Edition"))
    return any(row.is_typed(heading) for row in rows for heading in changes)


used_only_if("sheet", "Races", _races_change_scores)


@passage(TOPIC, "Races", module="Classes")
def describe_races(handout: Handout) -> str:
    if not _races_change_scores(handout.rules):
        return ""
    return sentences(
        f"Your race changes your scores as {handout.cite_needed('Races', handout.setting('Edition'))} says"
    )
