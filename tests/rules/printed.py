"""What a campaign's handout says, to search for words."""

from hrxl.campaign import Campaign
from hrxl.handouts import render_handout
from tests.handouts.samples import source_of


def handout(sheets, kind="booklet", **options):
    return source_of(render_handout(Campaign(sheets), ".md", kind=kind, **options)[0], ".md")
