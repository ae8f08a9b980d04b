"""`hrxl demo`: a sample campaign in mid-session, and its handout."""

from pathlib import Path
from typing import Annotated

import typer

from hrxl.cli.new import HostOption, make_campaign, next_step, suffix_of
from hrxl.cli.options import RulesOption
from hrxl.cli.output import progress, say, say_notes
from hrxl.formula.host import Host

_NAME = "Sample campaign"
_SEED = "sample"  # so that everyone's demo tells the same story
_TASTES = (
    ('=CRIT("1d8+2",,"20 7 5")', "a natural 20, then real dice: another 20, a 7, and 5 for damage"),
    ('=SPELLPOINTS("wizard",3,13)', "a level 3 wizard's spell points"),
    ('=FUMBLE("melee",6)', "a natural 1, then a 6"),
)
_TASTES_OF_ANY_GAME = (
    ('=ATTACK(11,"1d8+2",,"14 5")', "it takes an 11, and the real dice are a 14, and 5 for damage"),
    ('=ROUND(MEANROLL("ATTACK",11,"1d8+2"),2)', "what that attack deals on average, under this game's rules"),
    ('=ROLLRULE("Balance","Pip dc=15",7)', "a rule from the sheet My rules, with Pip's DEX and a real 7"),
)


def command(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put them.")] = Path("hrxl-demo"),
    host: HostOption = None,
    rules: RulesOption = None,
) -> None:
    """Make a sample campaign and its players' handout, and say what to do next."""
    from hrxl.campaign import Campaign
    from hrxl.handouts import write_handout
    from hrxl.hosts.headless.evaluate import evaluate

    host = host or Host.LIBREOFFICE
    folder.mkdir(parents=True, exist_ok=True)
    book, handout = _unused_names(folder, suffix_of(host))
    with progress("Building the campaign") as step:
        package = make_campaign(host, rules, name=_NAME, seed=_SEED, sample=True)
        package.create(book)
        step("Writing the handout")
        campaign = Campaign(package.book())
        notes = write_handout(campaign, handout)
    say(f"Made {book}, a campaign for {host.label} with a party in mid-fight.")
    say(f"Made {handout}, its house rules for the players.")
    say_notes(notes)
    say("\nIn any of its cells:")
    for formula, meaning in _TASTES_OF_ANY_GAME if rules else _TASTES:
        say(f"  {formula}  ({meaning})\n      {evaluate(formula, campaign).value}")
    say(f"\n{next_step(host)}")
    if host is Host.LIBREOFFICE:
        say("For Excel instead: hrxl demo --for excel-windows, or --for excel-lite on a Mac or the web.")
    if not rules:
        say("For one game alone: hrxl demo --rules NAME. hrxl demo --help lists them.")
    say('For a campaign of your own: hrxl new "My campaign"')


def _unused_names(folder: Path, suffix: str) -> tuple[Path, Path]:
    """An earlier demo may have been played in since, so a second one goes beside it."""
    number, ending = 1, ""
    while True:
        paths = folder / f"campaign{ending}{suffix}", folder / f"house-rules{ending}.pdf"
        if not any(path.exists() for path in paths):
            return paths
        number += 1
        ending = f"-{number}"
