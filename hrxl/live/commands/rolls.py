"""Roll again and Keep rolls, on the selected cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from hrxl.dice.automatic_labels import new_label
from hrxl.errors import Refusal
from hrxl.formula.calls import find_calls, roll_index
from hrxl.formula.labels import automatic_labels, replace_labels, unlabelled_rolls
from hrxl.live.context import Context
from hrxl.live.declare import command
from hrxl.live.session import is_fault
from hrxl.live.steps import Place, Step, recalculations, say
from hrxl.live.strips import Strip, selected_strips
from hrxl.names import quoted
from hrxl.registry import FUNCTIONS
from hrxl.tables.cells import is_blank, text_of, whole_number_of
from hrxl.tables.grid import Area, Position, address
from hrxl.wording import counted

_SELECT_ROLLS = 'Select the cells that hold rolls, such as =ROLL("d20"), and choose this again'


@command("Roll again", group="Rolls", icon="Refresh", on_selection=True, edits=True)
def roll_again(context: Context) -> list[Step]:
    """Roll the selected cells again, or on Play the selected strips.

    A strip's roll number is stepped. A roll with an automatic label gets a new one, and a roll with no label
    is recalculated.
    """
    rolls = _selected_rolls(context)
    steps = _new_dice(context, rolls)
    # A GM's own roll may stand among a strip's cells, and be selected for itself.
    own = {Area(*at, *at) for at, formula in rolls.items() if _has_dice_of_its_own(context, formula)}
    rest = replace(context, selection=[area for area in context.selection if area not in own])
    steps += _next_rolls(context, selected_strips(rest))
    if steps:
        return steps
    if not rolls:
        raise Refusal(_SELECT_ROLLS)
    raise Refusal("These take their dice from your own label, roll number or real dice; change that instead")


def _next_rolls(context: Context, strips: Iterable[Strip]) -> list[Step]:
    """Steps each strip's roll number, and clears its real dice. It tells of whatever typing that loses."""
    steps, lost = [], []
    for strip in strips:
        typed = context.book.shown(context.sheet, strip.roll_number)
        number = whole_number_of(typed)
        if number is None and not is_blank(typed):
            lost.append(f"{strip.title}'s roll number was {quoted(text_of(typed))}, and is now 1.")
        steps.append(Step("formula", context.sheet, address(*strip.roll_number), str((number or 0) + 1)))
        real_dice = context.book.shown(context.sheet, strip.real_dice)
        if not is_blank(real_dice):
            lost.append(f"Cleared {strip.title}'s real dice, which were {text_of(real_dice)}.")
            steps.append(Step("formula", context.sheet, address(*strip.real_dice)))
    return [*steps, say(" ".join(lost))] if lost else steps


def _has_dice_of_its_own(context: Context, formula: str) -> bool:
    return bool(automatic_labels(formula, context.separator)) or _is_unlabelled(context, formula)


def _is_unlabelled(context: Context, formula: str) -> bool:
    return bool(unlabelled_rolls(formula, context.separator, context.book.campaign.is_rule))


def _new_dice(context: Context, rolls: Mapping[Position, str]) -> list[Step]:
    """Steps that roll these cells of the sheet in view again, if their labels are automatic or left out."""
    separator = context.separator
    selected = {(context.sheet, at): formula for at, formula in rolls.items()}
    is_any_labelled = any(automatic_labels(formula, separator) for formula in selected.values())
    formulas = _labelled_formulas(context) if is_any_labelled else {}
    new_labels: dict[Place, dict[str, str]] = defaultdict(dict)
    for label, cells in _cells_of_each_labelled_roll(formulas, separator):
        if not selected.keys().isdisjoint(cells):
            fresh = new_label()
            for place in cells:
                new_labels[place][label] = fresh

    steps = []
    for (sheet, at), changes in sorted(new_labels.items()):
        unchanged = {label: label for label in automatic_labels(formulas[sheet, at], separator)}
        relabelled = replace_labels(formulas[sheet, at], separator, unchanged | changes)
        steps.append(Step("formula", sheet, address(*at), relabelled))
    steps += recalculations(
        place
        for place, formula in selected.items()
        if place not in new_labels and _is_unlabelled(context, formula)
    )
    return steps


@command("Keep rolls", group="Rolls", icon="PasteValues", on_selection=True, edits=True)
def keep_rolls(context: Context) -> list[Step]:
    """Replace the selected rolls with their results, so that nothing can change them.

    A cell that shows nothing, an error or a refusal has no result, and keeps its formula.
    """
    shown = {at: context.book.shown(context.sheet, at) for at in _selected_rolls(context)}
    if not shown:
        raise Refusal(_SELECT_ROLLS)
    finished = [at for at, value in shown.items() if not is_blank(value) and not is_fault(value)]
    if not finished:
        raise Refusal("None of the selected rolls has a result to keep")
    steps = [Step("keep", context.sheet, address(*at)) for at in finished]
    return [*steps, say(f"Kept {counted(len(finished), 'roll')}: no rule edit can change them now.")]


def _selected_rolls(context: Context) -> dict[Position, str]:
    """The selected formulas that roll or explain, in reading order."""
    formulas = context.book.formulas(context.sheet) if context.selection else {}
    return {
        _first_cell(context, context.sheet, at, formula): formula
        for at, formula in sorted(formulas.items())
        if any(area.holds(at) for area in context.selection) and _rolls(formula, context.separator)
    }


def _first_cell(context: Context, sheet: str, at: Position, formula: str) -> Position:
    """Where a formula starts, so that an array of many cells counts as one roll."""
    gives_array = any(FUNCTIONS[call.name].gives_array for call in find_calls(formula, context.separator))
    return context.array_start(sheet, at) if gives_array else at


def _rolls(formula: str, separator: str) -> bool:
    calls = find_calls(formula, separator)
    return any(FUNCTIONS[call.name].explains or roll_index(call) is not None for call in calls)


def _labelled_formulas(context: Context) -> dict[Place, str]:
    """The formulas of every sheet that may hold an automatic label, in reading order."""
    return {
        (sheet, _first_cell(context, sheet, at, formula)): formula
        for sheet in context.book.sheet_names()
        for at, formula in sorted(context.book.formulas(sheet).items())
        if '"#' in formula
    }


def _cells_of_each_labelled_roll(
    formulas: Mapping[Place, str], separator: str
) -> Iterator[tuple[str, list[Place]]]:
    """Each roll's automatic label, with its cell and the cells that EXPLAIN it: all must change together.

    Excel's copies of a roll share its label, so an EXPLAIN is taken to tell of the nearest of them.
    """
    rolling: dict[str, list[Place]] = defaultdict(list)
    explaining: dict[str, list[Place]] = defaultdict(list)
    for place, formula in formulas.items():
        rolled = _labels_outside_explain(formula, separator)
        for label in set(automatic_labels(formula, separator)):
            (rolling if label in rolled else explaining)[label].append(place)

    for label in rolling.keys() | explaining.keys():
        # An EXPLAIN with no roll to tell of is a roll itself.
        rolls = rolling[label] or explaining.pop(label)
        cells = {place: [place] for place in rolls}
        for place in explaining[label]:
            cells[_nearest(rolls, place)].append(place)
        yield from ((label, together) for together in cells.values())


def _labels_outside_explain(formula: str, separator: str) -> set[str | None]:
    calls = [call for call in find_calls(formula, separator) if not FUNCTIONS[call.name].explains]
    return {call.literal(index) for call in calls if (index := roll_index(call)) is not None}


def _nearest(places: Sequence[Place], to: Place) -> Place:
    """The cell on the same sheet, in the nearest row, in the nearest column. Of two, it is the earlier."""
    home, (home_row, home_column) = to

    def distance(place: Place) -> tuple[bool, int, int]:
        sheet, (row, column) = place
        return sheet != home, abs(row - home_row), abs(column - home_column)

    return min(places, key=distance)
