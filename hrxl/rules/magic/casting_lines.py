"""The party's castings over several days, a line each, as the Castings sheet lists them."""

from fractions import Fraction
from itertools import zip_longest
from typing import Any, NamedTuple

from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, as_given, filled_cells, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.fixed_tables import fixed_table, lines_of
from hrxl.functions.my_rules.rosters import PARTY
from hrxl.names import hint, key, match_key, quoted
from hrxl.rules.characters.classes import is_class, split_classes
from hrxl.rules.characters.party import Member, member_named
from hrxl.rules.magic import TOPIC
from hrxl.rules.magic.casters import Caster, casters_of, only_caster_in
from hrxl.rules.magic.castings import SHORT_REST, CastersDay
from hrxl.rules.magic.surges import surge_chance
from hrxl.tables.cells import Cell, is_blank, text_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import percent

_CELLS_A_LINE = 5
_NO_CASTERS = f"Nobody on the {PARTY} sheet has spells yet: give a caster a name, a class and a level."


class _Outcome(NamedTuple):
    """What came of one line."""

    cost: int | None = None
    left: int | None = None
    verdict: str = ""
    surge: Fraction | None = None


class _Pool(NamedTuple):
    """What one class of a party member has for the day."""

    caster: str = ""
    pool: int | None = None
    left_today: int | None = None


#: The answer's columns. The last two are filled on the first row only.
COLUMNS = (*_Outcome._fields, "day", *_Pool._fields, "summary", "problem")


@cell_function(
    as_given(
        "lines",
        "Rows of day, caster, spell, level and metamagic. A blank day is the one above; the caster is a name "
        'from Party, "Mira (cleric)" if she casts in two classes, or a class and level such as "wizard 3".',
        takes_range=True,
    ),
    topic=TOPIC,
    gives="table",
    example='{1,"wizard 3","Web",2;1,"wizard 3","Sleep",1}',
)
def castings(rules: Rulebook, lines: Cell | Rows) -> list[list[Any]]:
    """Judges a list of the party's castings, as the Castings sheet does, with a row for each line.

    The columns are the cost, what is left, whether it is allowed, the chance of a surge, and the day. The
    next three list the party's casters, their pools and what is left on the last day. The first row ends with
    that list in words, and any problem with the tables. A casting that is not allowed costs nothing.
    """
    ledger = _Ledger(rules)
    judged = [(*ledger.enter(line), ledger.today) for line in lines_of(lines, _CELLS_A_LINE)]
    pools, problem = ledger.pools()
    listed = pools[: len(judged)]
    rows: list[list[Any]] = [[*line, *pool] for line, pool in zip_longest(judged, listed, fillvalue=_Pool())]
    rows[0] += [_summary(pools) if pools or not problem else "", problem]
    return fixed_table(rows, len(judged), len(COLUMNS))


def _summary(pools: list[_Pool]) -> str:
    if not pools:
        return _NO_CASTERS
    return "Left today:  " + "   ·   ".join(f"{name} {left} of {pool}" for name, pool, left in pools)


class _Ledger:
    """Every caster's days, as far as the lines entered so far."""

    def __init__(self, rules: Rulebook) -> None:
        self.today = 1
        self._rules = rules
        self._days: dict[tuple[int, str, str], CastersDay] = {}  # by day, who casts, and class

    def enter(self, line: list[Cell]) -> _Outcome:
        day, *casting = line[:_CELLS_A_LINE]
        try:
            if not is_blank(day):
                self.today = whole_in(day, "The day", 1)
            if not filled_cells([casting]):
                return _Outcome()
            name, _, level, metamagic = map(text_of, casting)
            return self._cast(name, level, metamagic)
        except Refusal as refusal:
            return _Outcome(verdict=str(refusal))

    def _cast(self, name: str, level: str, metamagic: str) -> _Outcome:
        if not name:
            return _Outcome(verdict="Pick the caster")
        who, caster = self._caster_called(name)
        if not level:
            return _Outcome(verdict="Pick the spell's level")
        day = self._day_of(who, caster)
        if key(level) == SHORT_REST:
            day.rest()
            return _Outcome(left=day.left, verdict=_allowed(caster, day))
        before, surge = day.left, surge_chance(self._rules, metamagic, caster.level) if metamagic else None
        day.cast(level, metamagic)
        return _Outcome(before - day.left, day.left, _allowed(caster, day, surge), surge or None)

    def _caster_called(self, name: str) -> tuple[str, Caster]:
        """Finds a party member, or else takes the name for a class and level. Gives who that is, too."""
        if member := member_named(self._rules, name):
            return member.row["Name"], only_caster_in(self._rules, member)
        match split_classes(name):
            case [(class_name, int(level))] if is_class(self._rules, class_name):
                return name, Caster(self._rules, class_name, level, score=None)
        known = self._rules[PARTY].names()
        advice = hint(name, known) if known else f"add the casters to the {PARTY} sheet"
        raise Refusal(f"{quoted(name)} is not in the party; {advice}")

    def _day_of(self, who: str, caster: Caster) -> CastersDay:
        account = self.today, match_key(who), match_key(caster.class_name)
        return self._days.setdefault(account, CastersDay(caster))

    def pools(self) -> tuple[list[_Pool], str]:
        """Gives today's pools, and the first reason why any is missing."""
        try:
            rows = self._rules[PARTY].rows
        except Refusal as refusal:
            return [], str(refusal)
        pools, problem = [], ""
        for row in rows:
            try:
                pools += self._pools_of(Member.of(row))
            except Refusal as refusal:
                problem = problem or str(refusal)
        return pools, problem

    def _pools_of(self, member: Member) -> list[_Pool]:
        casters = [caster for caster in casters_of(self._rules, member) if caster.slots]
        return [
            _Pool(
                member.name_in(caster.class_name) if len(casters) > 1 else member.row["Name"],
                CastersDay(caster).left,
                self._day_of(member.row["Name"], caster).left,
            )
            for caster in casters
        ]


def _allowed(caster: Caster, day: CastersDay, surge: Fraction | None = None) -> str:
    words = "Yes"
    if surge:
        words += f", with a {percent(surge)} chance of a wild surge"
    if caster.spends_slots and caster.slots:
        words += f". Slots left, {day.left_in_words()}"
    return words
