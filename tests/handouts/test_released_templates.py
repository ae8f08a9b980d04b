"""A template that a GM started from the release still makes a handout, with today's script."""

from pathlib import Path

from tests.handouts.own_game import own_game
from tests.handouts.samples import Book, text_of

TEMPLATES = Path(__file__).parents[1] / "release" / "templates"


def test_the_pdf_template_prints_each_kind():
    for kind, words in (("booklet", "Flanking"), ("screen", "Nerve"), ("tracker", "Vex")):
        assert words in text_of(own_game().render(".pdf", kind=kind, template=TEMPLATES / "mine.typ"), ".pdf")


def test_the_web_template_still_rolls_searches_and_counts(opened):
    book, template = Book().add_wizard(), TEMPLATES / "mine.html"
    for kind in ("booklet", "screen"):
        page = opened(book, kind=kind, template=template, first_script="Math.random = () => 0.22;")
        page.fill("search input", "breaks")
        assert not page.is_visible("h3:text('Cures')")
        page.tap("[data-title='Ammo fumbles'] button")
        assert page.inner_text("#result span") == "The weapon breaks."
    page = opened(book, kind="tracker", template=template)
    page.tap("[data-level='1']")
    assert page.inner_text(".day output") == "500 of 600 points left"
