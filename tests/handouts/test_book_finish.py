"""What a published book has: links, signs, titles over split tables, and a cover only if it is long."""

import io
import re
import subprocess
import zipfile

import pytest

from tests.handouts.samples import Book, as_homebrewery_reads, long_table, pdf_pages, program, text_of


def test_a_pdf_rule_gives_the_page_of_a_table_that_is_on_another():
    pages = pdf_pages(Book().render(".pdf"))
    (number,) = re.findall(r"Wild\s+surges\s+table\s+\(p\.\s(\d+)\)", " ".join(pages))
    assert "hamsters" in pages[int(number) - 1]


def test_a_word_rule_links_to_its_tables_heading():
    markup = (
        zipfile.ZipFile(io.BytesIO(Book(Preset="realms").render(".docx"))).read("word/document.xml").decode()
    )
    (anchor,) = re.findall(
        r'w:anchor="(\w+)"><w:r><w:rPr><w:rStyle [^>]*/></w:rPr><w:t[^>]*>Ammo fumbles table<', markup
    )
    assert re.search(rf'<w:t>Ammo fumbles</w:t></w:r><w:bookmarkStart w:id="\d+" w:name="{anchor}"/>', markup)


def test_a_brews_rule_links_to_its_tables_page():
    pages = as_homebrewery_reads(Book().render(".md"))
    (number,) = re.findall(r'<a href="#p(\d+)">Wild surges table</a>', " ".join(pages))
    assert "<h4>Wild surges</h4>" in pages[int(number) - 1]


@pytest.mark.parametrize(
    ("words", "links"),
    [
        ("Then [[Mood]], or [[2 x Mood]].", ["Mood", "Mood"]),
        ("Roll on Mood, as the mood table says.", ["Mood", "mood table"]),
        ("It depends on mood. Moody folk sulk.", []),
    ],
)
def test_only_words_that_name_a_table_are_links(words, links):
    book = Book(Preset="blank").share("Mood", ["d2", "Result"], [1, "calm"], [2, "cross"])
    page = book.add_row("House rules", {"Topic": "Talk", "Rule": words}).render(".html").decode()
    assert re.findall(r'<a href="#part-\d+">([^<]*)</a>', page.partition("<main>")[2]) == links


def test_every_bonus_has_its_sign():
    races = Book(Preset="spelljammer").charts()["Races (3.5)"]
    elf = dict(zip(races.headings, next(row for row in races.rows if row[0] == "Elf"), strict=True))
    assert (elf["DEX"], elf["CON"]) == ("+2", "−2")
    assert ("Human", *["+1"] * 6) in Book(Preset="5e").charts()["Races (5e)"].rows


def test_classes_with_the_same_slots_share_a_table_until_one_is_edited():
    book = Book(Preset="5e")
    assert "Spell slots (Bard, Cleric, Druid, Sorcerer, Wizard)" in book.charts()
    book.set("Spell slots", ("Druid", 1), "1st", 3)
    assert {"Spell slots (Bard, Cleric, Sorcerer, Wizard)", "Spell slots (Druid)"} <= set(book.charts())


def test_another_editions_name_for_a_class_is_printed_only_if_the_party_uses_it():
    book = Book(Preset="spelljammer")
    assert [block for block in book.document().blocks() if "Mystic" in str(block)] == []
    book.add_row("Party", {"Name": "Odo", "Class": "Mystic", "Level": 1})
    assert "Mystic" in [row[0] for row in book.charts()["Classes"].rows]


@pytest.mark.parametrize(("preset", "has_a_cover"), [("bx", False), ("realms", False), ("mixed", True)])
def test_only_a_long_booklet_has_a_cover(preset, has_a_cover):
    book = Book(Preset=preset)
    firsts = pdf_pages(book.render(".pdf"))[0], as_homebrewery_reads(book.render(".md"))[0]
    assert ["Ability scores" not in page and "My campaign" in page for page in firsts] == [has_a_cover] * 2
    assert (text_of(book.render(".docx"), ".docx").count("Characters") > 1) == has_a_cover


def test_a_word_table_has_its_title_on_each_page(tmp_path):
    (tmp_path / "long.docx").write_bytes(long_table(Book(), 200).render(".docx", tables=["Long"]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "long.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    pages = pdf_pages((tmp_path / "long.pdf").read_bytes())
    assert len(pages) > 3 and all(page.splitlines().count("Long") == 1 for page in pages)


def test_a_table_that_runs_on_across_a_screens_columns_is_named_above_each():
    (page,) = pdf_pages(long_table(Book(), 100).render(".pdf", kind="screen", tables=["Long"]))
    assert page.count("Long, continued") == page.count("Chance") - 1 > 0


def test_the_fumbles_rule_reads_as_sentences():
    assert Book(Preset="realms").rules()["Fumbles"] == (
        "A natural 1 is a fumble, unless you have Weapon Focus. Roll on the Melee fumbles table. With a bow "
        "or sling, roll on the Ammo fumbles table instead. Ignore the row if it lists your kind of weapon "
        "under Spares. Whoever fumbles also loses all actions left this round, and acts last next round. "
        "Claws and teeth need no roll: their owner just acts last next round."
    )
    book = Book(Preset="realms").set("Fumble rules", "realms", "Every fumble", "Allies laugh.")
    assert " After any fumble: Allies laugh. " in book.rules()["Fumbles"]


def test_a_class_has_only_the_columns_that_the_game_uses():
    realms, spelljammer = (
        Book(Preset=each).charts()["Classes"].headings for each in ("realms", "spelljammer")
    )
    assert set(spelljammer) - set(realms) == {"Tradition", "Levels a magic point", "Weapon groups"}
    assert "Skill group" not in spelljammer
