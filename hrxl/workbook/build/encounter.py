"""Encounter: a roster and a line for each action. One call of FIGHT works out all that is in grey."""

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from hrxl.live.encounter_sheet import (
    FIGHT_NUMBER,
    FOE_PLACES,
    INITIATIVE_ROLL,
    LINE_COUNT,
    LINE_HEADINGS,
    PARTY_PLACES,
    ROSTER_HEADINGS,
)
from hrxl.rules.fights.fight_table import LINE_COLUMNS, ROSTER_COLUMNS, STATE_OF_PLAY
from hrxl.rules.fights.line_playing import HELP, MISS, NOTABLE, PROBLEM, WAITING
from hrxl.rules.fights.line_reading import TypedLine
from hrxl.rules.fights.roster import ABSENT, BEATEN, CONDITIONS, STABLE, RosterRow
from hrxl.tables.catalog import MONSTERS
from hrxl.tables.play_sheets import ENCOUNTER
from hrxl.workbook.build import style
from hrxl.workbook.build.formulas import call, comparable, filled_part, if_answered, refused, row_names, text
from hrxl.workbook.build.lines import Field, HiddenAnswer, Lines
from hrxl.workbook.build.page import Entry, Page

_HEADING_ROW, _PLACES = 4, PARTY_PLACES + FOE_PLACES
_FIGHT_NUMBER, _INITIATIVE_ROLL = "B2", "G2"
_WORKINGS = 21  # the first column after those in sight
_ANSWER = HiddenAnswer((*ROSTER_COLUMNS, *LINE_COLUMNS), _HEADING_ROW, 1 + LINE_COUNT, _WORKINGS)
_STATE_OF_PLAY = {
    name: comparable(_ANSWER.cell(column))
    for name, column in zip(STATE_OF_PLAY, _ANSWER.columns, strict=False)
}
_NAMES = filled_part(f"{_ANSWER.cell('listed', 1)}:{_ANSWER.cell('listed', _PLACES)}")
_HEADINGS = dict(
    zip((*RosterRow._fields, *TypedLine._fields), (*ROSTER_HEADINGS, *LINE_HEADINGS), strict=True)
)
_TRAITS = ("adv", "dis", "crit", "fumble", "ammo", "half", "temp", "heal", STABLE, "opportunity")
_TINTS = {PROBLEM: style.BAD, NOTABLE: style.WARNING, HELP: style.GOOD}

# An edit to a wrapping cell makes the spreadsheet refit its row, and so make room for a long outcome.
_WORDS = style.TEXT_INPUT.but(size=9, wrap=True, shrink=False)
_NUMBER = style.NUMBER_INPUT.but(wrap=True, shrink=False)


_TIPS = {
    "foes": "Such as 4 Goblin, Ogre; or 2d4 wolves; or the name of an encounter table. They fill this row "
    "and those below. One that is not on Monsters needs Set AC and Set HP.",
    "ac": "In place of the AC on Party or Monsters. It also rejudges earlier attacks; for a passing bonus, "
    "give the attack a trait such as bonus=-2.",
    "hp": "A foe's hit points, or those that a character came into the fight with.",
    "initiative": "As it was called out at the table, modifier included. Leave it blank to have it rolled.",
    "conditions": f"Pick one or type several. {ABSENT} leaves a character out, {STABLE} ends dying, and "
    f"{' or '.join(BEATEN)} beats a foe. The others are only notes.",
    "round": "Leave it blank, and a new round starts when someone acts again. Or type it on each round's "
    "first line.",
    "who": "With only a Target, the sheet rolls this one's attacks. For the dying, Who alone rolls to live.",
    "target": "One or several: Goblin 1-3, Ogre (half); all goblins; party. Blank means the last target.",
    "to_hit": "The total that was called out; or roll, or a bonus such as +5, to have it rolled. With Damage "
    "alone, it always lands.",
    "damage": "A number or dice. With a minus in front, it heals.",
    "traits": "Any of these; a called shot such as head; a weapon's name; bonus=2. Or a table, or a rule of "
    "yours with its inputs: a number that it gives is damage to the Target.",
    "real_dice": "What fell on the table, such as 20 7. The sheet rolls any further dice.",
}


def _typed(key: str, width: int, look: style.Look, choices: str | tuple[str, ...] = ()) -> Field:
    return Field(key, _HEADINGS[key], width, look, entry=Entry(_TIPS[key], choices))


def _number(key: str, heading: str, width: int, column: str, bold: bool = False) -> Field:
    return Field(key, heading, width, style.NUMBER_RESULT.but(bold=bold), _ANSWER.beside(column))


def _words(key: str, heading: str, width: int, look: style.Look) -> Field:
    return Field(key, heading, width, look, comparable(_ANSWER.beside(key)))


ROSTER = Lines(
    [
        _words("name", "Party, then foes", 100, style.RESULT),
        _typed("foes", 84, _WORDS, row_names(MONSTERS)),
        _typed("ac", 28, _NUMBER),
        _typed("hp", 32, _NUMBER),
        _typed("initiative", 32, _NUMBER),
        _typed("conditions", 70, _WORDS, CONDITIONS),
        _number("armor", "AC", 26, "ac"),
        _number("rolled", "Init", 26, "initiative"),
        _number("hp_now", "HP", 30, "hp", bold=True),
        _words("state", "State", 64, style.RESULT),
    ],
    _HEADING_ROW,
    _PLACES,
)

LINES = Lines(
    [
        Field("gap", width=6),
        _typed("round", 44, _NUMBER),
        _typed("who", 88, _WORDS, _NAMES),
        _typed("target", 88, _WORDS, _NAMES),
        _typed("to_hit", 34, _WORDS.centred),
        _typed("damage", 56, _WORDS.centred),
        _typed("traits", 66, _WORDS, _TRAITS),
        _typed("real_dice", 38, _WORDS.centred),
        _words("outcome", "Outcome", 222, style.WORDS_RESULT),
        _words("dice", "Dice", 140, style.WORDS_RESULT.but(size=8, colour=style.GREY)),
    ],
    _HEADING_ROW,
    LINE_COUNT,
    ROSTER.next_column,
)

_LAST = LINES.letter("dice")


def add_encounter(workbook: Workbook) -> None:
    page = Page(workbook, ENCOUNTER)
    page.banner(
        "A1:B1",
        f"C1:{_LAST}1",
        'Type the foes under the party: "4 Goblin". Then a line for each action: pick Who and Target, and '
        'the sheet rolls; or type what the player calls out: "17 to hit, 9 damage". Select a heading for a '
        "tip. When it is over, choose House Rules > End fight.",
    )
    _options(page)
    ROSTER.write(page, height=None)
    LINES.write(page, height=None)
    page.height(_HEADING_ROW, 30)
    above_the_foes = f"{ROSTER.cell('foes', 1)}:{ROSTER.cell('foes', PARTY_PLACES)}"
    page.put(above_the_foes, "The party comes from the Party sheet. Foes go below.", style.NOTE.but(size=8))
    _ANSWER.write(page, _fight())
    _state_of_play(page)
    _damage_by_round(page)
    _tints(page)
    page.sheet.freeze_panes = ROSTER.cell("name", 1)
    page.sheet.print_area = f"A1:{LINES.cell('dice', LINE_COUNT)}"


def _fight() -> str:
    party = f"{ROSTER.cell('ac', 1)}:{ROSTER.cell('conditions', PARTY_PLACES)}"
    foes = f"{ROSTER.cell('foes', PARTY_PLACES + 1)}:{ROSTER.cell('conditions', _PLACES)}"
    return call("FIGHT", party, foes, LINES.span("round", "real_dice"), _FIGHT_NUMBER, _INITIATIVE_ROLL)


def _options(page: Page) -> None:
    workings = get_column_letter(_WORKINGS)
    page.height(2, 24)
    page.put("A2", f"{FIGHT_NUMBER} ", style.LABEL)
    page.stepper(_FIGHT_NUMBER, f"{workings}1", "Each fight has dice of its own. End fight steps it.")
    page.put("F2", f"{INITIATIVE_ROLL} ", style.LABEL)
    page.stepper(
        f"{_INITIATIVE_ROLL}:H2", f"{workings}2", "Step it to roll initiative again, each round if you like."
    )


def _state_of_play(page: Page) -> None:
    """Row 3 stays in view however far down the lines go."""
    page.height(3, 38)
    page.result("A3", _STATE_OF_PLAY["round"], style.RESULT.but(size=13, bold=True).centred)
    page.result(f"B3:{LINES.letter('real_dice')}3", _STATE_OF_PLAY["order"], style.WORDS_RESULT)
    news, where = _STATE_OF_PLAY["news"], f"{LINES.letter('outcome')}2:{_LAST}3"
    page.result(where, if_answered(news, news), style.WORDS_RESULT.but(bold=True))
    for tone, tint in _TINTS.items():
        page.tint(where, f"{_STATE_OF_PLAY['news_tone']}={text(tone)}", tint)


def _damage_by_round(page: Page) -> None:
    top, last = _HEADING_ROW + _PLACES + 2, ROSTER.letter("state")
    page.put(f"A{top}:{last}{top}", "Damage taken, round by round", style.SECTION)
    for place in range(1, _PLACES + 1):
        page.formula(f"A{top + place}", _ANSWER.cell("by_round", place), style.PLAIN.but(size=9))
    page.guard(f"A{top + 1}:A{top + _PLACES}")


def _tints(page: Page) -> None:
    state = ("hp_now", "state")
    ROSTER.tint(page, state, f'OR({{state}}="Dying",{{state}}="Dead",{refused("{state}")})', style.BAD)
    ROSTER.tint(page, state, 'OR(LEFT({state},5)="Badly",{state}="Out cold",{state}="Stable")', style.WARNING)
    is_out = 'OR({state}="Down",{state}="Beaten",{state}="Absent")'
    ROSTER.tint(page, state, is_out, style.FADED)
    ROSTER.tint(page, ("name", "name"), is_out, style.FADED)
    is_up = f'AND({{name}}<>"",{{name}}={_STATE_OF_PLAY["up_next"]})'
    ROSTER.tint(page, ("name", "name"), is_up, (style.WHITE, style.BLUE))
    tone = comparable(_ANSWER.beside("tone")).format(row=_HEADING_ROW + 1)
    for name, tint in (_TINTS | {MISS: (style.GREY, None), WAITING: (style.BLUE, None)}).items():
        page.tint(LINES.span("outcome"), f"{tone}={text(name)}", tint)
