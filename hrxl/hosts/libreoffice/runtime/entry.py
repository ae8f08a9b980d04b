"""What the add-in does for a formula that a GM has just typed, filled or pasted."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.util.NumberFormat import LOGICAL

from hrxl.dice.automatic_labels import new_label
from hrxl.errors import Refusal
from hrxl.formula.calls import Call, call_target, find_calls
from hrxl.formula.labels import add_labels, replace_labels
from hrxl.formula.references import one_cell
from hrxl.formula.tokens import Span, splice
from hrxl.hosts.libreoffice.runtime.answers import Answers
from hrxl.hosts.libreoffice.runtime.formulas import SEPARATOR, Formula, SheetFormulas, repaired
from hrxl.hosts.libreoffice.runtime.office import Uno, area_of, cell_at, range_at, undo_step, unpainted
from hrxl.registry import FUNCTIONS, IsRule
from hrxl.tables.grid import Area, Position, address

Cells = Mapping[Position, Formula]
Label = tuple[str, str]


def finish_entry(
    model: Uno,
    formulas: SheetFormulas,
    before: Cells,
    answers: Answers,
    used_elsewhere: Callable[[], set[Label]],
) -> None:
    """Labels new rolls, gives copies new dice, and shows a truth or an array as one.

    `before` is what the sheet held before the edit. A refusal is something to tell the GM.
    """
    after, is_rule = formulas.cells, answers.is_rule
    entered = sorted(
        at for at, formula in after.items() if at not in before or before[at].shape != formula.shape
    )
    is_typed = len(entered) == 1 and before.keys() <= after.keys()
    renamed = _new_labels_for_copies(before, after, entered, used_elsewhere)
    texts = {at: replace_labels(formulas.text(at), SEPARATOR, labels) for at, labels in renamed.items()}
    # Rolls that came in a file without labels stay as they are when they only move.
    unfinished = [at for at in entered if _is_unfinished(after[at], is_rule)]
    if unfinished and (is_typed or _count_unfinished(after, is_rule) > _count_unfinished(before, is_rule)):
        texts |= {at: finished(texts.get(at) or formulas.text(at), is_rule) for at in unfinished}
    function = after[entered[0]].whole_function if is_typed else None
    gives_truth = function is not None and function.gives == "truth"
    gives_array = function is not None and function.gives_array
    if not (texts or gives_truth or gives_array):
        return
    try:
        with undo_step(model), unpainted(model):
            for at, text in texts.items():
                formulas.write(at, text)
            if gives_truth:
                _show_as_truth(model, cell_at(formulas.sheet, entered[0]))
            elif gives_array:
                _spread(formulas, entered[0], answers)
    finally:
        formulas.scan()


def labels_in(formulas: Iterable[Formula]) -> Counter[Label]:
    return Counter(label for formula in formulas for label in formula.labels)


def _new_labels_for_copies(
    before: Cells, after: Cells, entered: list[Position], used_elsewhere: Callable[[], set[Label]]
) -> dict[Position, dict[str, str]]:
    """For each copy of a roll, its new labels by the old. One that was sorted or moved keeps its own."""
    if not any(after[at].labels for at in entered):
        return {}
    had = labels_in(before.values())
    copies = labels_in(after.values()) - had
    elsewhere = used_elsewhere() if copies.keys() - had.keys() else set()
    copies -= Counter(label for label in copies if label not in had and label not in elsewhere)
    by_cell = {}
    # A roll and its EXPLAIN share a label, and so does each pair of their copies.
    fresh: dict[tuple[str, int], str] = {}
    for at in reversed(entered):
        labels = after[at].labels
        renamed = {text: text for _, text in labels}
        for label in labels:
            if copies[label] > 0:
                renamed[label[1]] = fresh.setdefault((label[1], copies[label]), new_label())
                copies[label] -= 1
        if any(old != new for old, new in renamed.items()):
            by_cell[at] = renamed
    return by_cell


def _count_unfinished(cells: Cells, is_rule: IsRule) -> int:
    return sum(_is_unfinished(formula, is_rule) for formula in cells.values())


def _is_unfinished(formula: Formula, is_rule: IsRule) -> bool:
    return formula.is_unlabelled(is_rule) or formula.needs_repair or bool(_bare_cells(formula.calls, is_rule))


def finished(text: str, is_rule: IsRule) -> str:
    """The formula in Calc's spelling, with every roll labelled, and no blank cell taken for 0."""
    text = splice(text, [(end, '&""') for end in _bare_cells(find_calls(text, SEPARATOR), is_rule)])
    return repaired(add_labels(text, SEPARATOR, is_rule))


def _bare_cells(calls: list[Call], is_rule: IsRule) -> list[Span]:
    """The ends of references that give a table's total or a rule's input. Calc hands a blank over as 0."""
    ends = []
    for call in calls:
        target = call_target(call, is_rule)
        function, index = target.function, target.first + 1  # a total and inputs both follow the name
        takes_zero = function is not None and (function.typed_totals or function is FUNCTIONS["ROLLRULE"])
        if takes_zero and one_cell(call.argument(index), SEPARATOR):
            end = call.arguments[index].end
            ends.append(Span(end, end))
    return ends


def _show_as_truth(model: Uno, cell: Uno) -> None:
    """Formats a plain cell to show TRUE or FALSE, since an add-in can only give 1 and 0."""
    formats = model.getNumberFormats()
    if cell.NumberFormat == formats.getStandardIndex(formats.getByKey(cell.NumberFormat).Locale):
        cell.NumberFormat = formats.getStandardFormat(LOGICAL, Locale())


def _spread(formulas: SheetFormulas, at: Position, answers: Answers) -> None:
    """Enters a formula over as many cells as its answer needs, since Calc does not spill an array."""
    answers.last_array = ()
    formulas.recompute(at)
    if formulas.compute(at) or not answers.last_array:
        return
    rows, columns, has = len(answers.last_array), len(answers.last_array[0]), formulas.area(at)
    needs = Area(*at, max(has.bottom, at[0] + rows - 1), max(has.right, at[1] + columns - 1))
    if needs == has:
        return
    sheet, text = formulas.sheet, formulas.text(at)
    if not _is_free(sheet, needs, has):
        raise Refusal(
            f"{address(*at)} shows only part of its answer, which needs the cells {needs}; "
            "clear them and type it again, or type it where there is room"
        )
    range_at(sheet, has).clearContents(FORMULA)
    range_at(sheet, needs).setArrayFormula(text)


def _is_free(sheet: Uno, area: Area, but_for: Area) -> bool:
    whole = area_of(sheet.getRangeAddress())
    if area.bottom > whole.bottom or area.right > whole.right or sheet.isProtected():
        return False
    cells = range_at(sheet, area)
    filled = cells.queryContentCells(VALUE | DATETIME | STRING | FORMULA).getRangeAddresses()
    merged = sheet.createCursorByRange(cells)
    merged.collapseToMergedArea()
    is_merged = area_of(merged.getRangeAddress()) != area or cells.getIsMerged()
    return not is_merged and sum(area_of(each).size for each in filled) == but_for.size
