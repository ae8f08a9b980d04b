"""A page for each of the party's casters, to count the day's spells on."""

import math
from collections.abc import Sequence
from dataclasses import replace

from hrxl.errors import Refusal
from hrxl.handouts.audience import Audience, HiddenFromAudience
from hrxl.handouts.casters_day import day_data, metamagic_of
from hrxl.handouts.document import TICK_BOX, Block, Chart, Document, Rule, Section, Tally
from hrxl.handouts.entry import Remarks
from hrxl.handouts.left_out import left_out_notes
from hrxl.handouts.passages import passage_entries, passages_in_force
from hrxl.handouts.selection import Selection
from hrxl.names import choose
from hrxl.rules.characters.classes import CharacterClass
from hrxl.rules.characters.party import Member
from hrxl.rules.magic.casters import SPELL_LEVELS, Caster, casters_of
from hrxl.rules.magic.metamagic import level_cost
from hrxl.rules.magic.spell_tables import CASTINGS_SPEND, POINTS, SLOTS, spell_tables
from hrxl.tables import version
from hrxl.tables.table import Row
from hrxl.wording import number, sentences

_MOST_BOXES, _BOXES_A_LINE = 60, 20  # of one level
_LINES_ON_A_PAGE = 20
_HIDDEN_POOL = "A pool comes from cells that are hidden from players; share them, or add --gm"
_BORROWED = f"This game counts no spells, so the figures are those of the module {POINTS.module}"
_POOL_SETTINGS = ("Score needed to cast", "Bonus spells", "Capped spell levels", "Spell cap: slots times")

#: What a rested caster has to spend, and for each spell level its cost and the most castings.
_Allowance = tuple[int, dict[int, tuple[int, int | None]]]


def trackers(blank: Document, audience: Audience, names: Sequence[str]) -> tuple[Document, list[str]]:
    """The document with a page for each caster, or for those named, and remarks for the GM."""
    _refuse_a_game_with_no_spells(audience)
    casters, withheld = _casters_to_print(audience, names)
    metamagic = metamagic_of(audience)
    pages = [_page(audience, member, caster, bool(metamagic)) for member, caster in casters]
    days = [
        day_data(caster, f"{blank.title}/{page.title}", metamagic)
        for page, (_, caster) in zip(pages, casters, strict=True)
    ]
    notes = left_out_notes(audience, withheld)
    if not _counts_spells(audience):
        notes.append(f"{_BORROWED}. To make them the game's, add it or {SLOTS.module} with Choose rules.")
    sections = [replace(page, new_page=at > 0) for at, page in enumerate(pages)]
    return replace(blank, sections=sections, rolls={"days": days}), notes


def _counts_spells(audience: Audience) -> bool:
    return audience.rulebook.includes(spell_tables(audience.rulebook).module)


def _refuse_a_game_with_no_spells(audience: Audience) -> None:
    """A workbook that keeps the tables of spell points in sight, as older ones all do, may be using them."""
    rulebook = audience.rulebook
    if not _counts_spells(audience):
        costs = rulebook[POINTS.costs]
        if costs.hidden or (rulebook.is_stand_in(costs) and not rulebook.predates(version.FORMAT_VERSION)):
            modules = f"{SLOTS.module} or {POINTS.module}"
            raise Refusal(f"This game counts no spells; add the module {modules} with Choose rules")


def _casters_to_print(audience: Audience, names: Sequence[str]) -> tuple[list[tuple[Row, Caster]], list[str]]:
    """The casters, and the names of the party members whose page would give a secret away."""
    try:
        members = [each.require() for each in audience.rows("Party")]
    except HiddenFromAudience:
        raise Refusal(_HIDDEN_POOL) from None
    known = {member.text("Name"): member for member in members}
    casters, withheld = [], []
    for member in dict.fromkeys([known[choose(name, known, "party member")] for name in names] or members):
        try:
            own = _casters(audience, member)
        except HiddenFromAudience:
            withheld.append(member.text("Name"))
            continue
        if names and not own:
            raise Refusal(f"{member.text('Name')} has no spells; check the class, level and scores on Party")
        casters += [(member, caster) for caster in own]
    if withheld and (names or not casters):
        raise Refusal(_HIDDEN_POOL)
    if not casters:
        raise Refusal("Nobody on the Party sheet has spells; add a caster's name, class and level there")
    return casters, withheld


def _casters(audience: Audience, member: Row) -> list[Caster]:
    audience.guarded(member).require("Name", "Class", "Level")
    casters = [caster for caster in casters_of(audience.rulebook, Member.of(member)) if caster.slots]
    for caster in casters:
        _require_open(audience, member, caster)
    return casters


def _require_open(audience: Audience, member: Row, caster: Caster) -> None:
    """Raises HiddenFromAudience if the pool would give a secret away."""
    rulebook = audience.rulebook
    is_listed = rulebook["Classes"].has(caster.class_name)
    names = CharacterClass(rulebook, caster.class_name).names if is_listed else [caster.class_name]
    rows = [rulebook["Classes"].get(name) for name in names]
    rows += [rulebook[caster.tables.slots].get(name, caster.level) for name in names]
    rows += [rulebook[caster.tables.costs].get(level) for level in caster.spell_levels]
    if caster.score and caster.tables is POINTS and audience.setting("Bonus spells"):
        rows.append(rulebook["Bonus spells"].get(caster.score))
    for row in filter(None, rows):
        audience.guarded(row).require(
            *{*SPELL_LEVELS, "Cost", "Most a day", "Casts with"} & set(row.table.columns)
        )
    for setting in (CASTINGS_SPEND, *_POOL_SETTINGS):
        audience.setting(setting)
    if ability := _ability_that_counts(caster):
        audience.guarded(member).require(ability)


def _ability_that_counts(caster: Caster) -> str | None:
    if caster.tables is not POINTS or not caster.rules["Classes"].has(caster.class_name):
        return None
    ability: str | None = CharacterClass(caster.rules, caster.class_name).get("Casts with")
    return ability


def _page(audience: Audience, member: Row, caster: Caster, has_metamagic: bool) -> Section:
    pool, limits = _slots(caster) if caster.spends_slots else _points(caster)
    unit = "slots" if caster.spends_slots else "points"
    rows = [
        [SPELL_LEVELS[level], number(cost), "any" if most is None else number(most), _boxes(most)]
        for level, (cost, most) in limits.items()
    ]
    ability = _ability_that_counts(caster)
    score = f", {ability} {caster.score}" if ability and caster.score else ""
    who = f"{audience.words(caster.class_name)} {caster.level}{score}"
    headings = ["Spell, and its target", "Level", "Metamagic", "Cost", f"{unit.capitalize()} left"]
    if not has_metamagic:
        headings.remove("Metamagic")
    blank = [""] * len(headings)
    taken = sum(math.ceil(row[-1].count(TICK_BOX) / _BOXES_A_LINE) or 1 for row in rows)
    lines = [["Rested", *blank[2:], number(pool)], *[blank] * (_LINES_ON_A_PAGE - taken - 1)]
    period = "between rests" if caster.refills_on_a_short_rest else "a day"
    tally = Tally(pool, [cost for cost, _ in limits.values()])
    blocks: list[Block] = [
        Rule(
            f"{number(pool)} spell {unit} {period}",
            sentences(who, not _counts_spells(audience) and _BORROWED),
        ),
        Chart("Spell levels", ["Level", "Cost", f"Most {period}", "Cast today"], rows, tally=tally),
        Chart("Today's castings", headings, lines, form=True),
        *(_reminders(audience) if has_metamagic else ()),
    ]
    return Section(audience.text(member, "Name"), blocks)


def _boxes(most: int | None) -> str:
    if most is None:
        return "At will"
    return " ".join(TICK_BOX * most) if most <= _MOST_BOXES else "Too many to tick: count the points."


def _points(caster: Caster) -> _Allowance:
    levels = caster.spell_levels
    return caster.pool, {each: (level_cost(caster.rules, each), caster.most_a_day(each)) for each in levels}


def _slots(caster: Caster) -> _Allowance:
    return sum(caster.slots.values()), {level: (1, count) for level, count in caster.slots.items()}


def _reminders(audience: Audience) -> list[Rule]:
    """The rules that change a cost."""
    wanted = [
        each for each in passages_in_force(audience.rulebook) if each.name in ("Metamagic", "Wild surges")
    ]
    return [
        entry.rule for entry in passage_entries(wanted, audience, Selection(audience.rulebook), Remarks())
    ]
