"""Rolling against an ability score."""

from hrxl.dice.source import DiceSource
from hrxl.functions.arguments import whole
from hrxl.functions.declare import cell_function
from hrxl.rules.advantage import WithAdvantage, best_of_two, or_with_advantage
from hrxl.rules.characters import SKILLS
from hrxl.rules.characters.abilities import SCORE
from hrxl.rules.combat import TOPIC
from hrxl.rules.dice_words import dice_words
from hrxl.rules.passages import Handout, passage
from hrxl.rules.sheet_inputs import OnLog, OnPlay, PlayInput, sheet_inputs
from hrxl.tables.rulebook import Rulebook
from hrxl.wording import sentences


@cell_function(
    SCORE,
    or_with_advantage(whole("modifier", "Added to the score.", default=0)),
    topic=TOPIC,
    gives="truth",
    example='12,,"example"',
)
def ability_check(rules: Rulebook, dice: DiceSource, score: int, modifier: WithAdvantage) -> bool:
    """Rolls at or under a score: for Charisma, staying in the saddle, or breaking a flyer's grip.

    Low is good here, so advantage keeps the lower die.
    """
    check = best_of_two(rules.setting("Ability check die"), -modifier.advantage)
    return dice.read(check, "check", lambda face: face <= score + modifier.number)


@passage(SKILLS, "Ability checks", module="Ability checks")
def describe_ability_checks(handout: Handout) -> str:
    return sentences(
        f"Roll {dice_words(handout.setting('Ability check die'))} at or under the score, with any modifier"
    )


sheet_inputs(
    "ABILITYCHECK",
    "Ability check",
    module="Ability checks",
    play=OnPlay(
        [PlayInput("Score", "12", range(3, 19)), PlayInput("Modifier", None, (*range(-4, 5), "adv", "dis"))],
        real_dice="the d20",
        place=6,
    ),
    log=OnLog(["number", "traits"], number_is="the score", place=6),
)
