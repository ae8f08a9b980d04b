"""Spell points: the daily pool, its caps, and what is left of it."""

import re
from collections import Counter

from hrxl.errors import Refusal
from hrxl.functions.arguments import BLANK, Rows, as_given, filled_rows, level, text, whole, whole_in
from hrxl.functions.declare import cell_function
from hrxl.rules.magic import TOPIC
from hrxl.rules.magic.casters import SPELL_LEVELS, Caster, casters_of, find_caster
from hrxl.rules.magic.metamagic import SPELL_LEVEL, Metamagic, casting_cost, level_cast_at
from hrxl.rules.passages import Handout, passage
from hrxl.tables.cells import Cell, number_of, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, sentences, times_over

_CLASS_HELP = "A casting class, or a name from the Party sheet."
LEVEL = level(help="The class level. A party member's is known already.", optional=True)
SCORE = whole("score", "The casting score. Left out: no bonus spells, and no level barred.", 1, optional=True)


@cell_function(
    text("class", _CLASS_HELP, optional=True),
    LEVEL,
    SCORE,
    topic=TOPIC,
    gives="value",
    example='"wizard",3,13',
    gives_words=lambda _, arguments: all(argument in (None, "", 0, BLANK) for argument in arguments),
)
def spell_points(rules: Rulebook, name: str | None, class_level: int | None, score: int | None) -> int | str:
    """Gives a caster's spell points for a day. With no arguments, it lists the party's casters and theirs."""
    if name:
        return find_caster(rules, name, class_level, score).pool
    if class_level or score:
        raise Refusal('SPELLPOINTS needs a class before the level, such as "wizard"')
    pools = []
    for member in rules["Party"].rows:
        casters = [caster for caster in casters_of(rules, member) if caster.slots]
        pools += [f"{member['Name']} ({each.class_name} {each.level}): {each.pool}" for each in casters]
    return (
        "; ".join(pools) or 'No casters on the Party sheet yet. Add some, or try SPELLPOINTS("wizard",3,13).'
    )


@cell_function(
    text("class", _CLASS_HELP),
    LEVEL,
    SCORE,
    SPELL_LEVEL,
    topic=TOPIC,
    gives="number",
    example='"wizard",3,13,2',
)
def spell_cap(
    rules: Rulebook, name: str, class_level: int | None, score: int | None, spell_level: int
) -> int:
    """Gives the most spells of one level that a caster can cast in a day."""
    caster = find_caster(rules, name, class_level, score)
    if spell_level > max(caster.slots, default=-1) or spell_level < min(caster.slots):
        return 0
    most = caster.most_a_day(spell_level)
    if most is None:
        raise Refusal(
            f"Level {spell_level} spells cost nothing, so they have no cap; give them a cost to set one"
        )
    return most


@cell_function(
    text("class", _CLASS_HELP),
    LEVEL,
    SCORE,
    as_given(
        "castings",
        'Rows of spell level and any metamagic, or one text such as "2; 1 silent".',
        optional=True,
        zero_counts=True,
        takes_range=True,
    ),
    topic=TOPIC,
    gives="number",
    example='"wizard",3,13,{2;1;0}',
)
def spells_left(
    rules: Rulebook, name: str, class_level: int | None, score: int | None, castings: Cell | Rows
) -> int:
    """Gives the points left after the day's castings, or refuses the first that is not allowed."""
    caster = find_caster(rules, name, class_level, score)
    left, cast = caster.pool, Counter[int]()
    for number, (spell_level, typed) in enumerate(_castings(castings), 1):
        try:
            left -= _cast(
                caster, whole_in(spell_level, "The spell level", 0), Metamagic.read(rules, typed), left, cast
            )
        except Refusal as refusal:
            raise Refusal(f"Casting {number}: {refusal.reason}") from None
    return left


def _cast(caster: Caster, spell_level: int, feats: Metamagic, left: int, cast: Counter[int]) -> int:
    """Counts one casting and gives its cost."""
    rules = caster.rules
    feats.refuse_past_the_limit(rules, caster.level)
    counts_as, cost = level_cast_at(rules, spell_level, feats), casting_cost(rules, spell_level, feats)
    if not caster.slots:
        raise Refusal("This character has no spells yet; check the class, level and score")
    if not min(caster.slots) <= spell_level <= counts_as <= max(caster.slots):
        levels = f"{min(caster.slots)} to {max(caster.slots)}"
        raise Refusal(
            f"It counts as level {counts_as}, and this caster has levels {levels}; cast one of those"
        )
    cast[counts_as] += 1
    if (cap := caster.cap(counts_as)) is not None and cast[counts_as] > cap:
        raise Refusal(f"The cap is {counted(cap, f'level {counts_as} spell')} a day; cast a lower one")
    if cost > left:
        raise Refusal(
            f"It costs {cost} and only {counted(left, 'point')} remain; cast a cheaper one, or rest"
        )
    return cost


def _castings(castings: Cell | Rows) -> list[tuple[Cell, str]]:
    rows = filled_rows(castings)
    if len(rows) == 1 and any(number_of(cell) is not None for cell in rows[0][1:]):  # levels across a row
        rows = [[cell] for cell in rows[0] if text_of(cell)]
    texts = [" ".join(filter(None, map(text_of, row[:2]))) for row in rows]
    each = [
        part.strip()
        for joined in texts
        for part in re.split(r"[;,](?=\s*\d|\s*$)", joined)
        if part.strip(" ;")
    ]
    return [(level, feats) for level, _, feats in (casting.strip("; ").partition(" ") for casting in each)]


@cell_function(level(help="The sorcerer's level."), SPELL_LEVEL, topic=TOPIC, gives="number", example="4,2")
def spells_known(rules: Rulebook, sorcerer_level: int, spell_level: int) -> int:
    """Gives the spells of one level that a sorcerer can know."""
    by_the_book = rules["Spells known"].find(sorcerer_level)[SPELL_LEVELS[spell_level]] or 0
    return int(by_the_book * rules.setting("Spells known: times"))


@passage(TOPIC, "Sorcerers", module="Spell points")
def describe_sorcerers(handout: Handout) -> str:
    table = handout.cite_needed("Spells known")
    return sentences(
        f"A sorcerer knows {times_over(handout.setting('Spells known: times'))} the spells on {table}"
    )
