"""Fighting without a weapon."""

from hrxl.dice.expression import plus
from hrxl.dice.source import DiceSource
from hrxl.errors import Refusal
from hrxl.functions.arguments import text, traits
from hrxl.functions.declare import cell_function
from hrxl.functions.traits import Traits
from hrxl.rules.advantage import ADVANTAGE_WORDS
from hrxl.rules.combat import TOPIC
from hrxl.rules.combat.hitting import NEEDS, attack_roll, hit_test
from hrxl.rules.passages import Handout, passage
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import sentences, signed


@cell_function(
    text("move", "A move from the table Unarmed."),
    NEEDS,
    traits("Any of adv, dis, proficient, str=N, dex=N, held, nonhumanoid, barbarian."),
    topic=TOPIC,
    gives="words",
    example='"kick",10,"str=1","example"',
)
def unarmed(rules: Rulebook, dice: DiceSource, name: str, needs: int, typed: Traits) -> str:
    """Rolls an attack without a weapon: Hit, with its damage and effect, or Miss.

    str= and dex= are bonuses, not scores. Real dice: the d20 (two with adv or dis), then damage.
    """
    move = rules["Unarmed"].find(name)
    chosen = typed.among(("proficient", "held", "nonhumanoid", "barbarian", *ADVANTAGE_WORDS), ("str", "dex"))
    if move["Only if held"] and "held" not in chosen:
        raise Refusal(f'{move["Move"]} is only for someone who is being held; add the trait "held" if so')
    if "nonhumanoid" in chosen and "barbarian" not in chosen:
        raise Refusal('Only a barbarian can fight a nonhumanoid unarmed; add the trait "barbarian" if so')
    to_damage = chosen.number("str") or 0
    to_hit = move["To hit"] + to_damage + (chosen.number("dex") or 0)
    if "proficient" in chosen:
        to_hit += rules.setting("Unarmed proficiency: to hit")
        to_damage += rules.setting("Unarmed proficiency: damage")
    if not dice.read(attack_roll(rules, chosen), "attack", hit_test(rules, needs - to_hit)):
        return "Miss"
    effect = f". {move['Effect']}" if move["Effect"] else ""
    if move["Damage"] is None:
        return f"Hit{effect}"
    least = rules.setting("Least damage")
    return dice.conclude(
        plus(move["Damage"], to_damage), "damage", lambda total: f"Hit for {max(total, least)}{effect}"
    )


@passage(TOPIC, "Unarmed combat", module="Unarmed combat", on_screen=True)
def describe_unarmed(handout: Handout) -> str:
    return sentences(
        f"Pick a move from {handout.cite_needed('Unarmed')}",
        "Strength and Dexterity bonuses add to hit, and Strength to damage",
        f"Proficiency gives {signed(handout.setting('Unarmed proficiency: to hit'))} to hit and "
        f"{signed(handout.setting('Unarmed proficiency: damage'))} damage",
    )
