"""Asking for a forecast, under the rules in force or each variant of a topic, and saying what it assumes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from hrxl.errors import Refusal
from hrxl.names import hint, key, listing, quoted
from hrxl.rules.combat.crits import CRIT_RULES
from hrxl.rules.combat.fumbles import FUMBLE_RULES
from hrxl.rules.combat.initiative import INITIATIVE_RULES
from hrxl.rules.fights.figures import HP_NOW, Figures, low_ac_is_better
from hrxl.rules.fights.forecast import MOST_ROUNDS, Outlook, Simulation
from hrxl.rules.fights.harm import harm_in
from hrxl.rules.fights.roster import RosterRow
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import counted, series

USUAL_FIGHTS, FEWEST_FIGHTS, MOST_FIGHTS = 2_000, 10, 1_000_000
TOPICS = (CRIT_RULES, FUMBLE_RULES, INITIATIVE_RULES)
#: The figures, by their names in JSON and pandas.
FIGURES = {
    "party_wins": "Party wins",
    "character_drops": "A character drops",
    "character_dies": "A character dies",
    "rounds": "Rounds",
}
CHANCES = tuple(FIGURES)[:-1]
AS_IN_FORCE = "as in force"

_OTHER_NAMES = {"Critical hits": CRIT_RULES, "Criticals": CRIT_RULES}
_TELLINGS = 20  # of progress


@dataclass(frozen=True)
class Forecast:
    foes: str
    fights: int
    topic: str | None
    in_force: str
    by_variant: dict[str, Outlook]
    assumes: list[str]
    leaves_out: list[str]

    @property
    def title(self) -> str:
        under = f"each of {self.topic}" if self.topic else "the rules in force"
        return f"The party against {self.foes}: {counted(self.fights, 'fight')} under {under}."

    def figures(self, variant: str) -> dict[str, Any]:
        """A variant's figures, each followed by its error."""
        outlook, figures = self.by_variant[variant], {}
        for name in FIGURES:
            figures[name], figures[f"{name}_error"] = getattr(outlook, name)
        return figures | {"undecided": outlook.undecided}

    def in_words(self, variant: str) -> list[str]:
        """Each of a variant's `FIGURES`, with its error."""
        *chances, rounds = (getattr(self.by_variant[variant], name) for name in FIGURES)
        worded = [f"{chance.value:.1%} ± {max(chance.error, 0.001):.1%}" for chance in chances]
        return [*worded, f"{rounds.value:.2f} ± {max(rounds.error, 0.01):.2f}"]

    def label(self, variant: str) -> str:
        return f"{variant} (in force)" if self.topic and variant == self.in_force else variant


def forecast(
    rules: Rulebook,
    party: Sequence[RosterRow],
    foes: Sequence[RosterRow],
    compare: str | None = None,
    fights: int = USUAL_FIGHTS,
    show_progress: Callable[[str], None] = lambda words: None,
) -> Forecast:
    """Plays the fight many times. The campaign's Seed decides the dice, and every variant starts from it."""
    rules.refuse_newer_format()
    if not FEWEST_FIGHTS <= fights <= MOST_FIGHTS:
        raise Refusal(f"A forecast plays {FEWEST_FIGHTS} to {MOST_FIGHTS:,} fights; give a number between")
    named = ", ".join(row.foes for row in foes if row.foes)
    if not named:
        raise Refusal('There are no foes; name some, such as "4 Goblin, Ogre", or type them on Encounter')
    topic, seed = _topic_called(compare) if compare else None, rules.setting("Seed") or ""
    in_force = rules.variant(topic).text("Name") if topic else AS_IN_FORCE
    variants = (
        {name: rules.with_variant(topic, name) for name in rules[topic].names()}
        if topic
        else {in_force: rules}
    )
    played, total = count(1), fights * len(variants)

    def on_fight() -> None:
        if (number := next(played)) % max(1, total // _TELLINGS) == 0:
            show_progress(f"Fight {number:,} of {total:,}")

    by_variant, seen, quiet, failed = {}, dict[str, Figures](), set[str](), []
    for name in sorted(variants, key=lambda name: name != in_force):
        simulation = Simulation(variants[name], party, foes, f"forecast {seed}")
        try:
            by_variant[name] = simulation.outlook(fights, on_fight)
        except Refusal as refusal:
            if name == in_force:
                raise
            failed.append(f"The variant {name}: {refusal.reason}.")
        seen |= simulation.seen
        quiet |= simulation.without_foes
    assumes, leaves_out = _assumptions(rules, by_variant, seen), [*_omissions(seen, quiet), *failed]
    return Forecast(named, fights, topic, in_force, by_variant, assumes, leaves_out)


def _topic_called(typed: str) -> str:
    """Crit, crits, CRIT and Crit rules are all one."""
    names = _OTHER_NAMES | {name: topic for topic in TOPICS for name in (topic, topic.split()[0])}
    if topic := next((topic for name, topic in names.items() if key(name) == key(typed)), None):
        return topic
    raise Refusal(f"A forecast has no topic {quoted(typed)} to compare; {hint(typed, TOPICS)}")


def _assumptions(rules: Rulebook, by_variant: dict[str, Outlook], seen: dict[str, Figures]) -> list[str]:
    is_by_thac0 = low_ac_is_better(rules)
    dying = "Nobody attacks or helps the fallen, even once the party has lost."
    if harm_in(rules).rolls_for_the_dying:
        dying += " The dying roll until they are stable, awake or dead."
    assumes = [
        "Everyone makes their usual attacks each round, and can reach any enemy, until one side is down.",
        "The party all attack the foe with the fewest hit points. Each attack of a foe picks at random.",
        f"Characters start with their {HP_NOW}, or else unhurt. Dice in foes' figures are rolled anew.",
        "Initiative is rolled once a fight, and a coin settles any tie that the rules leave.",
        dying,
        "A low AC is better, and Attack is a THAC0."
        if is_by_thac0
        else "A high AC is better, and Attack is a bonus.",
    ]
    if unskilled := [name for name, each in seen.items() if each.routines and each.skill is None]:
        assumes.append(
            f"With no Attack given, it is {'20' if is_by_thac0 else '+0'} for {series(unskilled)}."
        )
    if undecided := max(outlook.undecided for outlook in by_variant.values()):
        assumes.append(
            f"A fight that lasts {MOST_ROUNDS} rounds is stopped and not won, as {undecided:,} were."
        )
    return assumes


def _omissions(seen: dict[str, Figures], quiet: set[str]) -> list[str]:
    omissions = [
        "Spells, healing, morale, surprise, range, cover, conditions and fleeing.",
        "A crit's or a fumble's words, such as a dropped weapon. Acting last and lost attacks do count.",
    ]
    traits = [
        f"{trait} ({name})"
        for name, each in seen.items()
        for trait, known in each.traits.items()
        if not known
    ]
    if traits:
        omissions.append(f"Traits that attacks do not know: {series(traits)}.")
    if harmless := [name for name, each in seen.items() if not each.routines]:
        omissions.append(f"The attacks of {series(harmless)}, as Monsters gives no Damage.")
    if quiet:
        omissions.append(
            f"Results that name nobody on Monsters, which are rolled again: {listing(sorted(quiet))}."
        )
    return omissions
