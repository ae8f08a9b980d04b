"""What a caster has left after the day's castings, in points or in slots."""

import re
from collections import Counter

from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, as_given, filled_rows, whole_in
from hrxl.functions.declare import cell_function
from hrxl.names import key
from hrxl.rules.characters.classes import CLASS_LEVEL
from hrxl.rules.magic import TOPIC
from hrxl.rules.magic.casters import SPELL_LEVELS, Caster, find_caster
from hrxl.rules.magic.metamagic import Metamagic, casting_cost, level_cast_at
from hrxl.rules.magic.spell_points import CASTER, SCORE
from hrxl.tables.cells import Cell, number_of, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted

SHORT_REST = "rest"  # typed in place of a spell's level
_PARAMETERS = (
    CASTER,
    CLASS_LEVEL,
    SCORE,
    as_given(
        "castings",
        'Rows of spell level and any metamagic, or one text such as "2; 1 silent". '
        f'The level "{SHORT_REST}" is a short rest.',
        optional=True,
        zero_counts=True,
        takes_range=True,
    ),
)


@cell_function(*_PARAMETERS, topic=TOPIC, gives="number", example='"wizard",3,13,{2;1;0}')
def spells_left(
    rules: Rulebook, name: str, class_level: int | None, score: int | None, castings: Cell | Rows
) -> int:
    """Gives the points left after the day's castings, or refuses the first that is not allowed.

    For a caster who spends slots, as the setting Castings spend may say, it counts the slots left.
    """
    return _day_after(find_caster(rules, name, class_level, score), castings).left


@cell_function(*_PARAMETERS, topic=TOPIC, gives="words", example='"wizard",3,13,{2;1;0}')
def slots_left(
    rules: Rulebook, name: str, class_level: int | None, score: int | None, castings: Cell | Rows
) -> str:
    """Says in words what is left after the day's castings: the slots of each level, or the points."""
    return _day_after(find_caster(rules, name, class_level, score), castings).left_in_words()


class CastersDay:
    """One caster's day so far. A casting that is refused leaves it as it was."""

    def __init__(self, caster: Caster) -> None:
        self._caster = caster
        self._cast = Counter[int]()  # by the level that each casting counted as
        self._points_spent = 0

    @property
    def left(self) -> int:
        if self._caster.spends_slots:
            return sum(self._caster.slots.values()) - self._cast.total()
        return self._caster.pool - self._points_spent

    def left_in_words(self) -> str:
        if not self._caster.spends_slots:
            return counted(self.left, "point")
        slots = self._caster.slots.items()
        said = [f"{SPELL_LEVELS[level]}: {count - self._cast[level]}" for level, count in slots]
        return ", ".join(said) or "No slots"

    def rest(self) -> None:
        if self._caster.refills_on_a_short_rest:
            self._cast.clear()

    def cast(self, typed_level: str, metamagic: str) -> None:
        spell_level = whole_in(typed_level, "The spell level", 0)
        feats = Metamagic.read(self._caster.rules, metamagic)
        caster, levels = self._caster, self._caster.spell_levels
        feats.refuse_past_the_limit(caster.rules, caster.level)
        counts_as = level_cast_at(caster.rules, spell_level, feats)
        if not levels:
            raise Refusal("This character has no spells yet; check the class, level and score")
        if spell_level not in levels or counts_as not in levels:
            has = f"this caster has levels {levels[0]} to {levels[-1]}"
            raise Refusal(f"It counts as level {counts_as}, and {has}; cast one of those")
        if caster.spends_slots:
            self._spend_a_slot(counts_as)
        else:
            self._spend_points(counts_as, casting_cost(caster.rules, spell_level, feats))

    def _spend_a_slot(self, counts_as: int) -> None:
        if (slot := self._caster.slot_for(counts_as)) is None:
            return
        if self._cast[slot] >= self._caster.slots[slot]:
            advice = "give the level of a slot that is, or rest" if self.left else "rest first"
            raise Refusal(f"No slot of level {slot} is left ({self.left_in_words()}); {advice}")
        self._cast[slot] += 1

    def _spend_points(self, counts_as: int, cost: int) -> None:
        if (cap := self._caster.cap(counts_as)) is not None and self._cast[counts_as] >= cap:
            raise Refusal(f"The cap is {counted(cap, f'level {counts_as} spell')} a day; cast a lower one")
        if cost > self.left:
            raise Refusal(
                f"It costs {cost} and only {counted(self.left, 'point')} remain; cast a cheaper one, or rest"
            )
        self._cast[counts_as] += 1
        self._points_spent += cost


def _day_after(caster: Caster, castings: Cell | Rows) -> CastersDay:
    day = CastersDay(caster)
    for number, (spell_level, feats) in enumerate(_castings(castings), 1):
        try:
            if key(spell_level) == SHORT_REST:
                day.rest()
            else:
                day.cast(spell_level, feats)
        except Refusal as refusal:
            raise Refusal(f"Casting {number}: {refusal.reason}") from None
    return day


def _castings(castings: Cell | Rows) -> list[tuple[str, str]]:
    rows = filled_rows(castings)
    if len(rows) == 1 and any(number_of(cell) is not None for cell in rows[0][1:]):  # levels across a row
        rows = [[cell] for cell in rows[0] if text_of(cell)]
    texts = [" ".join(filter(None, map(text_of, row[:2]))) for row in rows]
    each = [
        part.strip()
        for joined in texts
        for part in re.split(rf"(?i)[;,](?=\s*(?:\d|$|{SHORT_REST}\b))", joined)
        if part.strip(" ;")
    ]
    return [(level, feats) for level, _, feats in (casting.strip("; ").partition(" ") for casting in each)]
