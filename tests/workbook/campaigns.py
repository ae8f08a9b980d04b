"""Campaigns for the end-to-end tests."""

from functools import cache
from pathlib import Path

from hrxl.campaign import Campaign
from hrxl.hosts.headless.evaluate import Evaluator
from hrxl.registry import FUNCTIONS
from hrxl.workbook.build import build_campaign

FIXTURES = Path(__file__).parent.parent / "fixtures"


@cache
def new_campaign():
    return build_campaign(seed="files").to_bytes()


def answers(book, *formulas):
    """What every function's example, and these formulas, give in a campaign. None may be refused."""
    evaluator = Evaluator.over(Campaign(book), book)
    # An upgrade may rename a table, which ROLLNAMES would show.
    examples = [function.example for name, function in FUNCTIONS.items() if name != "ROLLNAMES"]
    found = {text: evaluator.evaluate(text) for text in (*examples, *formulas)}
    assert [(text, answer.refusal) for text, answer in found.items() if answer.refusal] == []
    return {text: answer.value for text, answer in found.items()}
