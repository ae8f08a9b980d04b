"""Critical hits."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from hrxl.dice.expression import Chain, Expression, Name, bounds, leaves, plus, times
from hrxl.dice.notation import looks_like_dice
from hrxl.dice.operations import as_words
from hrxl.dice.source import DiceSource
from hrxl.dice.wording import spell
from hrxl.errors import Refusal
from hrxl.functions.arguments import Argument, text, traits
from hrxl.functions.declare import cell_function
from hrxl.functions.in_use import used_only_if
from hrxl.functions.outside_names import require_known
from hrxl.functions.results.filling import result_of
from hrxl.functions.results.references import TableReference, named_in, table_named_in
from hrxl.functions.results.table_rolls import Roll
from hrxl.functions.traits import GivenTraits, Traits
from hrxl.names import key, match_key, matching
from hrxl.rules.arithmetic import applied, maximum
from hrxl.rules.bracket_words import describe_named
from hrxl.rules.combat import TOPIC
from hrxl.rules.combat.hitting import COMMON_DAMAGE, DAMAGE_TO_COMPARE, TRAITS_TO_COMPARE, deal
from hrxl.rules.dice_words import damage_words, dice_words
from hrxl.rules.ignored_traits import note_ignored
from hrxl.rules.passages import Handout, TableButton, VisibleRow, passage
from hrxl.rules.sheet_inputs import OnCompare, OnLog, OnPlay, PlayInput, sheet_inputs
from hrxl.tables.roll_table import RollTable
from hrxl.tables.rulebook import Rulebook
from hrxl.tables.table import Row
from hrxl.tables.threat_range import threat_range
from hrxl.tables.values import read_dice
from hrxl.wording import number, sentences, series, span

CRIT_RULES = "Crit rules"
ARMOR = "Armor against crits"
MULTIPLES = {f"x{multiple}": multiple for multiple in range(2, 7)}
CRIT_WORDS = ("monster", "barely", "twice", "effect", *MULTIPLES)
_TRAITS_NEED = {
    "twice": "Damage with twice",
    "effect": "Effect table",
    **{word: "Weapon multiples" for word, multiple in MULTIPLES.items() if multiple > 2},
}

ROLL = Name("roll")


@dataclass(frozen=True)
class Critical:
    """The crit rule in force, for an attacker with these traits."""

    rules: Rulebook
    variant: Row
    traits: GivenTraits

    @classmethod
    def read(
        cls, rules: Rulebook, typed: Traits, words: Sequence[str] = (), values: Sequence[str] = ()
    ) -> "Critical":
        known = [*CRIT_WORDS, *words]
        try:
            chosen = typed.among(known, ("rules", *values))
        except Refusal:  # only then are the effect tables needed
            chosen = typed.among([*known, *_table_traits(rules)], ("rules", *values))
        rules = rules.with_variant(CRIT_RULES, chosen.values.get("rules"))
        return cls(rules, rules.variant(CRIT_RULES), chosen)

    def note_ignored_traits(self, dice: DiceSource) -> None:
        note_ignored(dice, self.traits, self.variant, _TRAITS_NEED)

    def is_allowed(self, barely: bool = False) -> bool:
        who = self.variant["Who may crit"]
        if who == "nobody" or (who == "players" and "monster" in self.traits):
            return False
        return bool(self.variant["Crit if barely"]) or not (barely or "barely" in self.traits)

    def formula(self, dice: DiceSource) -> Expression:
        """Rolls any follow-ups, and gives the damage in terms of roll and max."""
        if self._trades_damage_for_effect():
            return ROLL
        formula = self.variant["Damage with twice"] if "twice" in self.traits else None
        formula = _raised(self.variant["Damage"] if formula is None else formula, self._extra_multiples())
        attack_die = self.rules.setting("Attack die")

        def another_20() -> bool:
            return dice.read(attack_die, "follow-up", lambda face: face == maximum(attack_die))

        if self.variant["Follow-up"] == "once":
            stronger: Expression | None = self.variant["Follow-up damage"]
            if stronger is None:
                raise Refusal(
                    self.variant.problem("Follow-up damage", "this is blank; type damage such as 4*max")
                )
            return stronger if another_20() else formula
        if self.variant["Follow-up"] == "explode":
            twenties, _ = dice.repeat(
                (0, False),
                lambda run: (run[0] + 1, False) if another_20() else (run[0], True),
                until=lambda run: run[1],
            )
            return _raised(formula, twenties)
        return formula

    def _extra_multiples(self) -> int:
        multiple = self.traits.one_of(MULTIPLES) if self.variant["Weapon multiples"] else None
        return MULTIPLES[multiple] - 2 if multiple else 0

    def _trades_damage_for_effect(self) -> bool:
        return (
            "effect" in self.traits
            and self.variant["Effect table"]
            and self.variant["Effect is"] == "a choice"
        )

    def has_effect(self) -> bool:
        return bool(self.variant["Effect table"]) and (
            self.variant["Effect is"] == "extra" or "effect" in self.traits
        )

    def effect(self, dice: DiceSource) -> str:
        named = named_in(self.rules, self.variant, "Effect table")
        assert named is not None
        if isinstance(named, TableReference):
            column = self._column(named.table) or named.column or named.table.result_columns[0]
            named = _effect_roll(self.rules, named, column, self._armor(), self._extra_multiples())
        return as_words(result_of(named, dice))

    def _column(self, table: RollTable) -> str | None:
        named = {match_key(word) for word in self.traits.words}
        columns = list(
            dict.fromkeys(
                column for word, column in _column_traits(table).items() if match_key(word) in named
            )
        )
        return GivenTraits(columns).one_of(columns)

    def _armor(self) -> Row | None:
        if set(self.traits.words) <= set(CRIT_WORDS):
            return None
        armors = self.rules[ARMOR]
        armor = self.traits.one_of(armors.names())
        return armors.find(armor) if armor else None

    def verdict(self, dice: DiceSource) -> str:
        formula = self.formula(dice)
        if self.has_effect():
            effect = self.effect(dice)
            return effect if formula == ROLL else f"{_in_words(formula)}. {effect}"
        table = table_named_in(self.rules, self.variant, "Effect table") if self.traits.words else None
        if table and self._column(table):
            return f'{_in_words(formula)}, or add the trait "effect" to roll on {table.name}'
        return _in_words(formula)


def _effect_roll(
    rules: Rulebook, named: TableReference, column: str, armor: Row | None, extra_multiples: int
) -> TableReference:
    """The roll on a column of the effect table, with what the armor and the weapon add."""
    modifier = extra_multiples * rules.setting("Crit effect bonus") if extra_multiples else 0
    if armor and (headings := matching(column, (*armor.table.columns, *armor.table.headings))):
        modifier += armor.table.whole_number(armor, headings[0])
    return TableReference(named.table, column, plus(named.modifier, modifier) if named.modifier else modifier)


def _table_traits(rules: Rulebook) -> list[str]:
    """The headings of every variant's effect table, and the kinds of armor."""
    words: list[str] = []
    for variant in rules[CRIT_RULES].rows:
        try:
            table = table_named_in(rules, variant, "Effect table")
        except Refusal:
            if variant is rules.variant(CRIT_RULES):
                raise
            continue
        words += _column_traits(table) if table else ()
    return [*words, *rules[ARMOR].names()]


def _column_traits(table: RollTable) -> dict[str, str]:
    """Gives the column that each trait picks: its heading, or any word that only its heading has."""
    words = [(word, heading) for heading in table.result_columns for word in re.findall(r"\w+", heading)]
    uses = Counter(match_key(word) for word, _ in words)
    by_word = {word: heading for word, heading in words if uses[match_key(word)] == 1}
    return by_word | {heading: heading for heading in table.result_columns}


def _factor(formula: Expression, word: str) -> int | None:
    """Gives n for a formula that is n times the word, and otherwise None."""
    if formula == Name(word):
        return 1
    if isinstance(formula, Chain) and len(formula.rest) == 1 and formula.rest[0][0] == "*":
        numbers = [part for part in (formula.first, formula.rest[0][1]) if isinstance(part, int)]
        if len(numbers) == 1 and Name(word) in (formula.first, formula.rest[0][1]):
            return numbers[0]
    return None


def _raised(formula: Expression, multiples: int) -> Expression:
    """Adds multiples to a formula: 2*roll becomes 3*roll, and one with no factor gains further rolls."""
    for word in ("roll", "max"):
        if (factor := _factor(formula, word)) is not None:
            return times(factor + multiples, Name(word))
    return plus(formula, *[ROLL] * multiples)


def _in_words(formula: Expression) -> str:
    if (factor := _factor(formula, "roll")) is not None:
        return f"×{factor} damage"
    if (factor := _factor(formula, "max")) is not None:
        return f"×{factor} maximum damage"
    rolls = list(leaves(formula))
    if set(rolls) == {ROLL} and not re.search("[-×/,]", spell(formula)):
        return f"×{len(rolls)} damage (roll it {'twice' if len(rolls) == 2 else f'{len(rolls)} times'})"
    return f"Damage: {spell(formula)}"


def _is_damage(argument: Argument) -> bool:
    if isinstance(argument, str):
        return looks_like_dice(argument)
    return isinstance(argument, int | float) and argument != 0


@cell_function(
    text(
        "damage",
        "The weapon's usual damage, as dice or a number. Left out: the verdict in words.",
        optional=True,
        takes_dice=True,
    ),
    traits(
        "Any of monster, barely, twice, x3, x4, effect, a column of the effect table, an armor, rules=NAME."
    ),
    topic=TOPIC,
    gives="value",
    example='"1d8+2",,"example"',
    variants=CRIT_RULES,
    gives_words=lambda _, arguments: not arguments or not _is_damage(arguments[0]),
)
def crit(rules: Rulebook, dice: DiceSource, damage: str | None, typed: Traits) -> int | str:
    """Resolves a natural 20: the damage dealt, or with no damage given, the verdict in words.

    Traits may also stand in place of the damage. Real dice go in this order: follow-up d20s where they
    can matter, then damage, or for a verdict the effect table.
    """
    if damage and not _is_damage(damage):
        damage, typed = None, Traits(f"{damage} {typed.text}")
    critical = Critical.read(rules, typed)
    critical.note_ignored_traits(dice)
    if damage is None:
        return critical.verdict(dice) if critical.is_allowed() else _in_words(ROLL)
    usual = read_dice(damage)
    require_known(rules, usual)
    return deal(
        rules, dice, applied(rules, critical.formula(dice), usual) if critical.is_allowed() else usual
    )


@passage(TOPIC, "Critical hits", module="Critical hits", on_screen=True)
def describe_critical_hits(handout: Handout) -> str:
    variant, die = handout.variant(CRIT_RULES), dice_words(handout.setting("Attack die"))
    lowest, top = bounds(handout.setting("Attack die"))
    if variant["Who may crit"] == "nobody":
        return f"There are none: a natural {top} is an ordinary hit."
    threats = threat_range(variant.require("Threat range"), handout.setting("Attack die"))
    low, high = int(max(threats.low, lowest)), int(min(threats.high, top))
    natural = f"A hit with a natural {span(low, max(low, high))}"
    damage = damage_words(variant["Damage"])
    return sentences(
        f"{natural} is a threat: attack again, and if that hits too you deal {damage}"
        if variant["Confirm"]
        else f"{natural} deals {damage}",
        variant["Damage with twice"] is not None
        and f"A player may choose {damage_words(variant['Damage with twice'])} instead",
        variant["Follow-up"] == "explode"
        and f"Then roll {die} again: each further {top} in a row adds a multiple",
        variant["Follow-up"] == "once"
        and f"Then roll {die} once more: another {top} makes it "
        f"{damage_words(variant.needed('Follow-up damage'))}",
        variant["Weapon multiples"] and "A ×3 weapon adds one multiple, and a ×4 weapon two",
        variant["Effect table"] and _describe_crit_effect(handout, variant),
        not variant["Crit if barely"] and f"There is no critical hit if a {top - 1} would have missed",
        variant["Who may crit"] == "players" and "Monsters never score one",
    )


def _describe_crit_effect(handout: Handout, variant: VisibleRow) -> str:
    said = describe_named(handout, variant, "Effect table")
    table = table_named_in(handout.rules, variant.require("Effect table"), "Effect table")
    columns = set(map(key, table.result_columns)) if table else set()
    modifiers = []
    if any(key(heading) in columns for heading in handout.rules[ARMOR].headings):
        modifiers.append(f"the target's figure on {handout.cite(ARMOR)}")
    if table and variant["Weapon multiples"]:
        modifiers.append(f"{number(handout.setting('Crit effect bonus'))} for each multiple above ×2")
    _offer_crit_effect(handout, variant)
    lead = "Also" if variant["Effect is"] == "extra" else "Or deal normal damage and"
    return f"{lead} {said}" + (f", adding {series(modifiers)}" if modifiers else "")


def _offer_crit_effect(handout: Handout, variant: VisibleRow) -> None:
    """Gives the rule a button, which asks for the column, the armor and the weapon if those matter."""
    named = named_in(handout.rules, variant.require("Effect table"), "Effect table")
    if not isinstance(named, TableReference):
        return
    columns = [named.table.heading(named.column)] if named.column else named.table.result_columns
    armor_matters = any(matching(column, handout.rules[ARMOR].headings) for column in columns)
    armors: Sequence[Row | None] = handout.open_rows(ARMOR) if armor_matters else [None]
    extras = range(3 if variant["Weapon multiples"] else 1)
    effects = (_effect_roll(handout.rules, named, *each) for each in product(columns, armors, extras))
    choices = {
        "Kind": [handout.words(column) for column in columns],
        "Armor": [handout.words(row.text("Armor")) for row in armors if row],
        "Weapon": [f"×{2 + extra}" for extra in extras],
    }
    if rolls := [Roll.on(each.table, each.column, each.modifier) for each in effects]:
        asked = {label: options for label, options in choices.items() if len(options) > 1}
        handout.offer(TableButton("Roll the effect", rolls, choices=asked))


_COMMON_EFFECTS = ("effect slashing", "effect piercing", "effect bludgeoning")

used_only_if("strip", "Critical hit", lambda rules: rules.variant(CRIT_RULES)["Who may crit"] != "nobody")
sheet_inputs(
    "CRIT",
    "Critical hit",
    module="Critical hits",
    play=OnPlay(
        [
            PlayInput("Damage dice, or none", "1d8+2", COMMON_DAMAGE, width=2),
            PlayInput("Traits", None, ("monster", "barely", "twice", "x3", "x4", *_COMMON_EFFECTS)),
        ],
        real_dice="more d20s, damage",
        has_verdict=True,
        place=2,
    ),
    log=OnLog(["damage", "traits"], place=2),
    compare=OnCompare([DAMAGE_TO_COMPARE, TRAITS_TO_COMPARE], place=1),
)
