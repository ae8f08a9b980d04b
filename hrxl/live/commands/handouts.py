"""The handouts. Each host saves them in its own way, since the core cannot write one."""

from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.live.context import Context, Handout
from hrxl.live.declare import Question, command
from hrxl.live.steps import Step

_BOOKLET, _SCREEN, _TRACKER, _CARDS = "House rules", "GM screen", "Spell points", "Cards"
_THIS_TABLE, _CHANGES = "The table on this sheet", "What changed"
#: Each handout's title, and what `hrxl handout --kind` calls it.
KINDS = {_BOOKLET: "booklet", _SCREEN: "screen", _TRACKER: "tracker", _CARDS: "cards", _THIS_TABLE: "tables"}
PAPERS = ("A4", "Letter")
_PAPER = Question("paper", "Paper", PAPERS[0], PAPERS, is_detail=True)
_OPENS = Question("opens", "Open it in the browser", True, is_detail=True)

# They have no form on which to choose, so each kind is a command.
_EXCEL = (Host.EXCEL_WINDOWS, Host.EXCEL_LITE)


@command(
    "Handout",
    group="Handouts",
    icon="FileSaveAsPdfOrXps",
    questions=[
        Question("title", "Make", _BOOKLET, tuple(KINDS), is_detail=True),
        _PAPER,
        Question("for_gm", "For the GM: keep what is GM only", False, is_detail=True),
        _OPENS,
    ],
    hint="It is one web page, which works offline. For a PDF, print it.",
    saves_as=_BOOKLET,
)
def handout(context: Context, title: str, paper: str, for_gm: bool, opens: bool) -> list[Step]:
    """Write the players' booklet of house rules. Secrets are left out."""
    return _save(context, title, paper, for_gm, opens)


@command(
    _CHANGES,
    group="Handouts",
    questions=[
        Question("earlier", "Last handout", f"{_BOOKLET}.html", is_file=True),
        _PAPER,
        Question("with_booklet", "Follow it with the whole booklet", False, is_detail=True),
        _OPENS,
    ],
    hint="Choose the booklet that the players have now. It may be of any format that hrxl wrote.",
    saves_as=_CHANGES,
)
def what_changed(context: Context, earlier: str, paper: str, with_booklet: bool, opens: bool) -> list[Step]:
    """Write a page of what has changed since the players' last handout."""
    name, kind = (_BOOKLET, "booklet") if with_booklet else (_CHANGES, "changes")
    return _write(context, Handout(name, {"kind": kind, "paper": paper}, opens, earlier))


@command("GM screen", group="Handouts", saves_as=_SCREEN, hosts=_EXCEL)
def screen(context: Context) -> list[Step]:
    """Write the tables that a GM needs in play, secrets included."""
    return _save(context, _SCREEN, for_gm=True)


@command("Spell-point tracker", group="Handouts", saves_as=_TRACKER, hosts=_EXCEL)
def tracker(context: Context) -> list[Step]:
    """Write a spell-point tracker for each caster."""
    return _save(context, _TRACKER)


@command("Cards", group="Handouts", saves_as=_CARDS, hosts=_EXCEL)
def cards(context: Context) -> list[Step]:
    """Write the campaign's cards, to be cut out."""
    return _save(context, _CARDS)


def _save(
    context: Context, title: str, paper: str = PAPERS[0], for_gm: bool = False, opens: bool = False
) -> list[Step]:
    name, options = title, {"kind": KINDS[title], "paper": paper, "gm": for_gm}
    if title == _THIS_TABLE:
        name, options["tables"] = context.sheet, [context.sheet]
    if for_gm:
        name += " (GM)"
    return _write(context, Handout(name, options, opens))


def _write(context: Context, wanted: Handout) -> list[Step]:
    try:
        steps = context.save_handout(context.book.campaign, wanted)
    except Refusal as refusal:
        raise Refusal(_without_flags(refusal.reason, context.for_gm_switch)) from None
    return [step._replace(words=_without_flags(step.words, context.for_gm_switch)) for step in steps]


def _without_flags(remark: str, switch: str) -> str:
    """Makes a remark that is worded for the command line name the host's own way instead."""
    return remark.replace("--gm keeps them", f"To keep them, use {switch}").replace(
        "add --gm", f"use {switch}"
    )
