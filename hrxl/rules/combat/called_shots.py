"""Attacks on one part of a target."""

from typing import NamedTuple

from hrxl.dice.expression import die
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import Rows, rows, text, traits, whole, whole_in
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import Traits
from hrxl.names import match_key
from hrxl.rules.advantage import ADVANTAGE_WORDS
from hrxl.rules.arithmetic import round_half_up
from hrxl.rules.combat import TOPIC
from hrxl.rules.combat.hitting import NEEDS, attack_roll, hit_test
from hrxl.rules.passages import Handout, passage
from hrxl.rules.sheet_inputs import OnPlay, PlayInput, RowsOf, sheet_inputs
from hrxl.tables.cells import is_blank, text_of, whole_number_of
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import sentences, share_of

CALLED_SHOTS = "Called shots"


class Aim(NamedTuple):
    """What it costs to aim at a part, and the percent chance that a near miss is a normal hit."""

    penalty: int
    normal_hit: int

    @classmethod
    def at(cls, rules: Rulebook, name: str, is_sneak_attack: bool) -> "Aim":
        if (own_penalty := whole_number_of(name)) is not None:
            return cls(abs(own_penalty), rules.setting("Called shot: normal hit %"))
        part = rules[CALLED_SHOTS].find(name)
        penalty = -part["Penalty"]
        if is_sneak_attack and part["Organ"]:
            penalty = round_half_up(penalty * rules.setting("Sneak: share of penalty"))
        return cls(penalty, part["Normal hit %"])

    def hits_elsewhere(self, dice: DiceSource) -> bool:
        """Rolls for a shot that only the penalty made miss."""
        return dice.read(die(100), "normal hit", lambda face: face <= self.normal_hit)


@cell_function(
    text("part", "A part from the table Called shots, or a penalty of your own."),
    NEEDS,
    traits("Any of adv, dis, and sneak for a sneak attack."),
    topic=TOPIC,
    gives="words",
    example='"arm",12,,"example"',
)
def called_shot(rules: Rulebook, dice: DiceSource, name: str, needs: int, typed: Traits) -> str:
    """Rolls an attack on one part of a target: Hit, Normal hit or Miss.

    Real dice: the d20 (two with adv or dis), then a d100 if only the penalty made it miss.
    """
    chosen = typed.among(("sneak", *ADVANTAGE_WORDS))
    aim = Aim.at(rules, name, "sneak" in chosen)
    on_the_part, anywhere = hit_test(rules, needs + aim.penalty), hit_test(rules, needs)
    hit, near = dice.read(
        attack_roll(rules, chosen), "attack", lambda face: (on_the_part(face), anywhere(face))
    )
    if hit:
        return "Hit"
    return "Normal hit" if near and aim.hits_elsewhere(dice) else "Miss"


@cell_function(
    rows("parts", "Rows of a part's name, the roll that hits it and, if it has its own, its hit points."),
    whole("attack", "The attack roll."),
    topic=TOPIC,
    gives="words",
    example='{"head",14;"body",16},15,"example"',
)
def hit_location(rules: Rulebook, dice: DiceSource, parts: Rows, attack: int) -> str:
    """Picks the part of a creature that an attack meets, and says Hit or Miss.

    Each name with a part still standing is one face of the die. Where a name repeats, the top row is struck.
    """
    left: dict[str, tuple[str, int]] = {}
    for name, needs, hit_points, *_ in ([*row, None, None] for row in parts):
        words = text_of(name)
        if not words:
            raise Refusal("A part has no name; give each row a name and the roll that hits it")
        needed = whole_in(needs, f"The roll that hits the {words}")
        if not is_blank(hit_points):
            if (remaining := whole_in(hit_points, f"The hit points of the {words}")) <= 0:
                continue
            words += f" ({remaining} hp)"
        left.setdefault(match_key(text_of(name)), (words, needed))
    if not left:
        raise Refusal("No part is left to hit; list at least one with hit points above 0")
    part, needed = list(left.values())[dice.total(die(len(left)), "part") - 1]
    return f"{'Hit' if attack >= needed else 'Miss'}: {part}"


@passage(TOPIC, "Called shots", module="Called shots", on_screen=True)
def describe_called_shots(handout: Handout) -> str:
    return sentences(
        f"Take the penalty on {handout.cite_needed('Called shots')}",
        "If only the penalty makes you miss, roll d100: at or under the part's figure it is a normal hit "
        f"({handout.setting('Called shot: normal hit %')} for a target that is not listed)",
        f"A sneak attack on an organ pays {share_of(handout.setting('Sneak: share of penalty'))} the penalty",
    )


sheet_inputs(
    "CALLEDSHOT",
    "Called shot",
    module="Called shots",
    play=OnPlay(
        [
            PlayInput("Part", "Arm", RowsOf("Called shots")),
            PlayInput("Roll needed", "11", range(2, 21)),
            PlayInput("Traits", None, ("sneak", "adv", "dis")),
        ],
        real_dice="the d20, a d100",
        place=7,
    ),
)
