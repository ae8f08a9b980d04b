"""A campaign whose rules a test writes as a GM would, a line for each row."""

from fractions import Fraction

from hrxl.campaign import Campaign
from hrxl.functions.calls import BoundCall
from hrxl.registry import FUNCTIONS
from tests.campaigns import Sheets

HEADINGS = ["Rule", "Inputs", "Let", "When", "Result"]


def rows_of(text):
    """Cells are parted by ¦, so that a choice can have its |."""
    lines = (line for line in text.splitlines() if line.strip())
    return [[cell.strip() or None for cell in line.split("¦")] for line in lines]


class Rules(Sheets):
    def __init__(self, text="", **tables):
        super().__init__()
        self.add_sheet("My rules", HEADINGS, *(rows_of(text) if isinstance(text, str) else text))
        for name, rows in tables.items():
            self.add_sheet(name, *rows)

    def answer(self, name, *arguments):
        answer = Campaign(self).answer(name, arguments)
        assert "fault of its own" not in str(answer.refusal), answer.refusal
        return answer

    def roll(self, rule, inputs=None, dice=None):
        return self.answer("ROLLRULE", rule, inputs, dice).value

    def odds(self, rule, inputs=None):
        odds = BoundCall(FUNCTIONS["ROLLRULE"], [rule, inputs]).odds(Campaign(self).rulebook)
        return {result: Fraction(weight, odds.denominator) for result, weight in odds.weights.items()}

    def notes(self):
        return [str(note) for note in Campaign(self).notes()]


def one_of(*results):
    """A table with a row for each result."""
    return [[f"d{len(results)}", "Result"], *([face, result] for face, result in enumerate(results, 1))]
