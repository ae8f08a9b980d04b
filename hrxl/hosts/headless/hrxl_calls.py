"""The calls of hrxl's own functions that one formula makes."""

from collections.abc import Sequence
from typing import Any

from hrxl.campaign import Campaign
from hrxl.functions.arguments import BLANK
from hrxl.hosts.headless.jobs import is_refusal
from hrxl.hosts.headless.operands import (
    LARGEST_ARRAY,
    LEFT_OUT,
    PASSED_BLANK,
    WRONG_TYPE,
    Array,
    Block,
    Operand,
    Uncomputable,
    as_result,
)
from hrxl.hosts.headless.sheets import LACKS_A_VALUE
from hrxl.registry import FUNCTIONS, target_of
from hrxl.tables.cells import Uncomputed, fault_of
from hrxl.tables.grid import Area

# The Start sheet asks with this label whether a spreadsheet is running hrxl. A stored yes would be untrue.
_RUNNING_PROBE = "hrxl is running"
_NO_STORED_VALUE = str(fault_of(Uncomputed()))


class HrxlCalls:
    """Answers one formula's calls, and notes what they did.

    With a `label`, rolls that have none fall the same way each time that the formula is worked out.
    """

    def __init__(self, campaign: Campaign, label: str | None, is_for_storing: bool) -> None:
        self.count = 0
        self.rolled_afresh = False
        self.refusals: list[str] = []
        self._campaign = campaign
        self._label = label
        self._is_for_storing = is_for_storing

    def answer(self, function: str, operands: Sequence[Operand]) -> Operand:
        self.count += 1
        arguments = [_argument(given) for given in operands]
        if self._is_for_storing and _RUNNING_PROBE in arguments:
            return WRONG_TYPE
        self._label_roll(function, arguments)
        answer = self._campaign.answer(function, arguments)
        if isinstance(answer.value, str) and _NO_STORED_VALUE in answer.value:
            raise Uncomputable(LACKS_A_VALUE)  # a spreadsheet would have computed the table's cell
        refusal = answer.refusal or (answer.value if is_refusal(answer.value) else None)
        # A refusal that is only passed on belongs to the cell that it came from.
        if refusal and not any(given == WRONG_TYPE or is_refusal(given) for given in arguments):
            self.refusals.append(str(refusal))
        return WRONG_TYPE if answer.is_error else _operand(answer.value)

    def _label_roll(self, function: str, arguments: list[Any]) -> None:
        """Notes a roll that has no label, and gives it this formula's."""
        roll = target_of(function, arguments, self._campaign.is_rule).roll
        if roll is None:
            return
        arguments += [None] * (roll + 1 - len(arguments))
        is_blank = arguments[roll] in (None, BLANK, "")
        self.rolled_afresh |= is_blank or (arguments[roll] == 0 and not FUNCTIONS[function].typed_totals)
        if is_blank and self._label:
            arguments[roll] = f"{self._label}-{self.count}"


def _argument(given: Operand) -> Any:
    """An argument as a host would hand it over. A whole column ends with its sheet's last row."""
    if given is LEFT_OUT:
        return None
    if isinstance(given, Block) and given.size > LARGEST_ARRAY:
        height = max(len(given.contents().values) // given.width, 1)
        given = given.part(Area(0, 0, height - 1, given.width - 1))
    if isinstance(given, Block):
        if given.size > 1:
            return given.rows()
        given = given.first()
    return BLANK if given is None or given is PASSED_BLANK else given


def _operand(value: Any) -> Operand:
    if isinstance(value, list | tuple):
        return Array([[_operand(cell) for cell in row] for row in value])  # type: ignore[misc]
    return as_result(value) if isinstance(value, float) else value
