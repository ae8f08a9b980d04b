"""What the tracker's script needs to judge a caster's castings as the Castings sheet does."""

from typing import Any

from hrxl.handouts.audience import Audience, HiddenFromAudience
from hrxl.handouts.document import Priority
from hrxl.handouts.selection import Selection
from hrxl.rules.magic.casters import SPELL_LEVELS, Caster
from hrxl.rules.magic.metamagic import HIGHEST_SPELL_LEVEL, level_cost
from hrxl.rules.magic.spell_tables import POINTS, spell_tables


def metamagic_of(audience: Audience) -> dict[str, Any] | None:
    """The game's feats and how they are priced. None if it has none, or if the audience may not know."""
    rulebook = audience.rulebook
    if spell_tables(rulebook) is not POINTS or not rulebook.includes(POINTS.module):
        return None
    if not Selection(rulebook).of_table(rulebook["Metamagic"], Priority.IN):
        return None
    try:
        feats = [
            {"name": row["Feat"], "byPercent": row["Priced by"] == "percent", "levels": row["Levels"]}
            for row in audience.rows("Metamagic")
        ]
        for row in rulebook[POINTS.costs].rows:
            audience.guarded(row).require("Cost")
        pricing = {
            "costs": [level_cost(rulebook, level) for level in range(HIGHEST_SPELL_LEVEL + 2)],
            "percentALevel": audience.setting("Metamagic limit %"),
            "safeALevel": audience.setting("Metamagic safe %"),
            "levelsFirst": audience.setting("Flat metamagic first"),
        }
    except HiddenFromAudience:
        return None
    return {"feats": feats, **pricing} if feats else None


def day_data(caster: Caster, owner: str, metamagic: dict[str, Any] | None) -> dict[str, Any]:
    """One caster's day in JSON's types. `owner` names the campaign and the character."""
    is_in_slots = caster.spends_slots
    return {
        "key": f"hrxl/{owner}/{caster.class_name}",
        "casterLevel": caster.level,
        "unit": "slot" if is_in_slots else "point",
        "pool": sum(caster.slots.values()) if is_in_slots else caster.pool,
        "shortRests": caster.refills_on_a_short_rest,
        "levels": {level: _level_data(caster, level) for level in caster.spell_levels},
        "metamagic": metamagic,
    }


def _level_data(caster: Caster, level: int) -> dict[str, Any]:
    """What a casting that counts as that level costs, the level whose cap it falls under, and that cap."""
    if not caster.spends_slots:
        cost, under, cap = level_cost(caster.rules, level), level, caster.cap(level)
    elif (slot := caster.slot_for(level)) is None:
        cost, under, cap = 0, level, None
    else:
        cost, under, cap = 1, slot, caster.slots[slot]
    return {"name": SPELL_LEVELS[level], "cost": cost, "under": under, "cap": cap}
