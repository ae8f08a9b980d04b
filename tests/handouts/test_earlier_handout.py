"""--since, given an earlier handout."""

import base64
import io
import subprocess
import zlib

import docx
import pytest

from hrxl.cli import run
from hrxl.errors import Refusal
from hrxl.handouts import earlier_handout
from hrxl.handouts.document import Chart, Rule
from tests.handouts.own_game import with_rules
from tests.handouts.samples import FORMATS, Book, pdf_pages, program, source_of, text_of
from tests.handouts.test_secrets import SECRET, secretive

NOTHING = [Rule("", "Nothing in these pages has changed.")]


def game(flanking="With an ally opposite you, add 2. It does not stack.", title="Flanking", cost=100):
    book = Book(Preset="spelljammer").set("Spell costs", 1, "Cost", cost)
    return book.add_row("House rules", {"Topic": "Combat", "Title": title, "Rule": flanking})


@pytest.fixture
def since(tmp_path):
    def changes(new, old, suffix=".md", old_options=(), **options):
        path = tmp_path / f"earlier{suffix}"
        path.write_bytes(old.render(suffix, **dict(old_options)))
        return list(
            new.document(**{"kind": "changes", **options}, since=earlier_handout(path)).sections[0].blocks
        )

    return changes


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_knows_what_it_printed(since, suffix):
    assert since(game(), game(), suffix) == NOTHING
    assert since(game(), game(), suffix, kind="booklet") == NOTHING
    (cells,) = since(game(cost=90), game(), suffix)
    assert cells == Chart("Changes to Spell costs", ["Spell level", "Was", "Now"], [["1", "100", "90"]])


@pytest.mark.parametrize(
    ("old_title", "new_title", "label", "more"),
    [
        ("Flanking", "Flanking", "Flanking", ""),
        (None, None, "Combat", ""),
        ("Flanking", "Pincers", "Pincers", "\nIt was called Flanking."),
    ],
)
def test_an_edited_rule_is_changed_and_not_new_plus_dropped(since, old_title, new_title, label, more):
    words = "With an ally opposite you, add 1. It does not stack."
    assert since(game(words, new_title), game(title=old_title)) == [
        Rule(label, f"Now: {words}\nWas: With an ally opposite you, add 2.{more}")
    ]


@pytest.mark.parametrize(
    ("was", "now", "more"),
    [("d2", "d8", "\nOld odds if n is 0: 1 (50%) · 2 (50%)"), ("IF(n > 9, 1, 2)", "IF(n > 8, 1, 2)", "")],
)
def test_a_rule_whose_rows_change_under_the_same_words_is_listed(since, was, now, more):
    old, new = (
        with_rules(Book(Preset="blank"), ["Luck", "n=0", None, None, each, "Roll."]) for each in (was, now)
    )
    (rule,) = since(new, old)
    assert rule.text == f"Its words are the same, but what it rolls has changed.{more}"


def test_a_page_of_changes_leaves_out_and_adds_what_its_booklet_did(since, tmp_path):
    book = game().add_wizard().share("Next week", ["d2", "Result"], [1, "zqplans"], [2, "x"])
    assert (
        since(
            book,
            book,
            old_options={"kind": "booklet", "leave_out": ["next week", "Magic"], "tables": ["Party"]},
        )
        == NOTHING
    )
    page = book.render(".md", kind="changes", since=earlier_handout(tmp_path / "earlier.md"))
    assert [word for word in ("zqplans", "ext week") if word in source_of(page, ".md")] == []


def test_chosen_tables_are_compared_with_those_alone(since):
    chosen = {"kind": "tables", "tables": ["Spell costs"]}
    edited = game("Other words.", cost=90)
    assert [each.title for each in since(edited, game(), **chosen)] == ["Changes to Spell costs"]
    assert [each.title for each in since(edited, game(), old_options=chosen)] == ["Changes to Spell costs"]


def test_the_gm_can_see_what_has_changed_for_the_players(since):
    assert since(secretive(), secretive(), gm=True) == NOTHING


def test_the_gms_copy_is_never_the_start_of_a_players_page(since):
    with pytest.raises(Refusal, match="is the GM's copy"):
        since(game(), game(), old_options={"gm": True})


def test_a_page_of_changes_holds_no_secret(tmp_path):
    (tmp_path / "old.md").write_bytes(Book().render(".md"))
    page = secretive().render(".html", kind="changes", since=earlier_handout(tmp_path / "old.md"))
    assert SECRET.findall(source_of(page, ".html")) == []


def test_the_record_leaves_a_pdf_sound_and_survives_a_word_file_being_edited(tmp_path):
    checked = subprocess.run(
        [program("pdftotext"), "-", "-"], input=game().render(".pdf"), capture_output=True
    )
    assert (checked.returncode, b"xref" in checked.stderr) == (0, False)
    word = docx.Document(io.BytesIO(game().render(".docx")))
    word.add_paragraph("A note")
    word.save(tmp_path / "edited.docx")
    assert earlier_handout(tmp_path / "edited.docx").kind == "booklet"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game().save(tmp_path / "campaign.xlsx")
    return tmp_path


def handout(*arguments):
    return run(["handout", "campaign.xlsx", *arguments])


def test_one_page_of_changes_and_the_next_from_that(folder):
    assert handout("-o", "rules.pdf") == 0
    game(cost=90).save(folder / "campaign.xlsx")
    assert handout("-o", "news.pdf", "--since", "rules.pdf", "--kind", "changes") == 0
    (page,) = pdf_pages((folder / "news.pdf").read_bytes())
    assert "Changes to Spell costs" in page and "Ability scores" not in page
    assert handout("-o", "news.html", "--since", "news.pdf", "--kind", "changes") == 0
    assert "Nothing in these pages has changed" in text_of((folder / "news.html").read_bytes(), ".html")


def test_a_booklet_may_replace_the_one_that_it_is_compared_with(folder):
    assert handout("-o", "rules.html") == 0
    game(cost=90).save(folder / "campaign.xlsx")
    assert handout("-o", "rules.html", "--since", "rules.html", "--kind", "changes") == 1
    assert handout("-o", "rules.html", "--since", "rules.html") == 0
    assert "Changes to Spell costs" in text_of((folder / "rules.html").read_bytes(), ".html")


def packed(text):
    return b"hrxl-record-1:" + base64.b64encode(zlib.compress(text.encode()))


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("old.pdf", b"%PDF-1.7", "does not say what it printed"),
        ("old.docx", b"PK\x03\x04", "does not say what it printed"),
        ("old.html", b"hrxl-record-1:AAAA", "is damaged"),
        (
            "old.html",
            packed('{"kind": "booklet", "gm": false, "sections": [["A", [{"text": 3}]]]}'),
            "is damaged",
        ),
        ("old.html", packed("[]"), "is damaged"),
        ("old.html", None, "cannot be read"),
    ],
)
def test_a_file_with_no_sound_record_gets_one_line(folder, capsys, name, data, words):
    if data:
        (folder / name).write_bytes(data)
    assert handout("-o", "new.html", "--since", name) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line and words in line
