"""The booklet says what the cells say."""

import pytest

from hrxl.campaign import Campaign
from hrxl.handouts.audience import Audience
from hrxl.handouts.document import Rule
from hrxl.handouts.entry import Remarks
from hrxl.handouts.passages import passage_entries, passages_in_force
from hrxl.handouts.selection import Selection
from hrxl.tables import catalog
from tests.handouts.samples import Book

PRESETS = ("5e", "bx", "mixed", "ethshar", "cyclopedia", "spelljammer", "realms", "homegame")
VARIANT_TABLES = [
    name for name in catalog.bundled() if name.endswith(" rules") and name in catalog.settings()
]


def said(book):
    rulebook = Campaign(book).rulebook
    reading = Audience(rulebook, gm=False), Selection(rulebook), Remarks()
    return [entry.rule for entry in passage_entries(passages_in_force(rulebook), *reading)]


def another_value(column, value):
    if column.type == "boolean":
        return "no" if value == "yes" else "yes"
    if column.choices_from == "Modifiers":
        return "Skills" if value == "d20" else "d20"
    if column.heading == "Method":
        return "none"
    if column.choices:
        return next(choice for choice in reversed(column.choices) if choice not in (value, "once"))
    if column.type in ("integer", "number"):
        return int(value or 0) + (-1 if value == column.schema.get("maximum", "") else 1)
    if column.heading.endswith(" table"):
        return "Wild surges"
    lists = {"Ties": "speed"}
    others = {"dice": "3d12", "formula": "max+7", "range": "17-20", "levels": "2, 4", "fraction": "1/3"}
    return others.get(column.type) or lists.get(column.heading, "Zebra")


def every_rule_book():
    return Book(**{"Crit rules": "spelljammer", "Ability rules": "realms"})


NOT_WORDED = {
    *("Campaign name", "Seed", "Format version", "Left out"),
    "House rules from",  # it chooses among the GM's own words
    *("Armor class", "Healing starts"),  # they set up Encounter
    "Two weapons: modifiers",  # the sentence says "your Strength modifier", and names no scale
    *("Dice in results", "Damage types"),  # they say how a cell reads and tells dice, and are no rule of play
}


@pytest.mark.parametrize("name", [name for name in catalog.settings() if name not in NOT_WORDED])
def test_every_setting_changes_a_sentence(name):
    start = (lambda: Book(Preset="5e")) if name == "Castings spend" else every_rule_book
    book, column = start(), catalog.settings()[name]
    at = {heading: place for place, heading in enumerate(book.rows["Presets"][0])}
    if name in (*VARIANT_TABLES, "Preset", "Edition", "Modules"):
        others = {"Preset": "realms", "Edition": "2e", "Two-weapon rules": "none", "Modifier rules": "none"}
        value = (others | {"Modules": "Rest"}).get(name, "book")
    else:
        typed = book.row("Settings", name)[1]
        value = another_value(column, book.row("Presets", "mixed")[at[name]] if name in at else typed)
    assert said(book.setting(name, value)) != said(start())


@pytest.mark.parametrize(
    ("table", "column"),
    [
        pytest.param(table, column, id=f"{table}: {column.heading}")
        for table in VARIANT_TABLES
        for column in catalog.bundled()[table].columns
        if column.heading not in ("Name", "Notes")
    ],
)
def test_every_column_of_a_variant_changes_its_sentence(table, column):
    def changes(name):
        book = Book(**{table: name})
        before = said(book)
        value = book.row(table, name)[book.rows[table][0].index(column.heading)]
        new = 9 if column.heading == "Rolls" else another_value(column, value)
        book.set(table, name, column.heading, new)
        return not book.problems() and said(book) != before

    assert any(changes(row[0]) for row in Book().rows[table][1:])


@pytest.mark.parametrize(
    ("preset", "name", "phrases"),
    [
        (
            "ethshar",
            "Critical hits",
            ["natural 20 deals double damage", "each further 20", "a 19", "Monsters never"],
        ),
        ("homegame", "Critical hits", ["another 20 makes it 4 times maximum damage", "two damage rolls"]),
        ("cyclopedia", "Critical hits", ["There are none"]),
        (
            "spelljammer",
            "Critical hits",
            ["is a threat", "Or deal normal damage and roll on the Critical effects"],
        ),
        ("ethshar", "Fumbles", ["Metal holds on 7 or more", "wood on 10 or more"]),
        ("homegame", "Initiative", ["1d10 and subtract", "lowest result acts first", "lower weapon speed"]),
        ("realms", "Ability scores", ["4d6 (rerolling 1s, keeping the highest 3) 12 times", "best 6"]),
        ("cyclopedia", "Starting gold", ["(3d6+3)×10"]),
        ("spelljammer", "Starting gold", ["plus 50"]),
        ("ethshar", "Training", ["1,500 gp"]),
        ("cyclopedia", "Dying", ["at −10 you are dead"]),
    ],
)
def test_the_presets_read_as_their_rules(preset, name, phrases):
    sentence = Book(Preset=preset).rules()[name]
    assert [phrase for phrase in phrases if phrase not in sentence] == []


def test_a_gms_own_variant_is_put_into_words_and_brings_its_table():
    book = Book(**{"Crit rules": "ours"}).share(
        "Elements", ["d2", "Fire", "Cold"], [1, "Singed", "Numb"], [2, "Ash", "Ice"]
    )
    cells = {"Name": "ours", "Threat range": "19-20", "Confirm": "no", "Damage": "max+roll"}
    book.add_row("Crit rules", cells | {"Effect table": "Elements", "Effect is": "extra"})
    assert book.rules()["Critical hits"].startswith(
        "A hit with a natural 19–20 deals maximum damage plus a damage roll. Also roll on the Elements table."
    )
    combat = next(section for section in book.document().sections if section.title == "Combat")
    assert "Elements" in [getattr(block, "title", None) for block in combat.blocks]


def test_an_edition_of_the_gms_own_is_named_and_brings_the_classes_if_it_says_so():
    book = Book(Preset="ethshar", Edition="ours")
    book.add_row("Editions", {"Edition": "ours", "Name": "the Red Book", "Classes apply": "no"})
    assert book.rules()["Classes"] == "Hit dice and starting gold follow the Red Book."
    assert "Classes" not in book.charts()
    assert "Classes" in book.set("Editions", "ours", "Classes apply", "yes").charts()


def test_a_rule_with_no_scale_of_modifiers_says_so_and_adds_nothing():
    book = Book().setting("Thief skills: modifiers", None)
    assert "a scale where every score gives +0" in book.rules()["Thief skills"]
    assert book('THIEFSKILL("open locks",5,18)') == Book()('THIEFSKILL("open locks",5,10)')


def test_only_the_rules_and_tables_in_force_are_printed():
    realms, ethshar = Book(Preset="realms"), Book(Preset="ethshar")
    assert "Melee fumbles" in realms.charts()
    assert "Melee fumbles" not in ethshar.charts()
    assert "Melee fumbles" in ethshar.setting("Fumble rules", "realms").charts()
    assert "Spell points" not in realms.rules()
    assert "Spell points" in Book().rules()


@pytest.mark.parametrize(
    ("in_force", "ruleset", "preset", "is_printed"),
    [
        ("yes", "realms", "ethshar", True),
        ("no", "realms", "realms", False),
        ("with preset", "realms", "realms", True),
        ("with preset", "realms", "mixed", True),
        ("with preset", "realms", "ethshar", False),
    ],
)
def test_a_house_rule_is_printed_when_it_is_in_force(in_force, ruleset, preset, is_printed):
    book = Book(Preset=preset)
    book.add_row(
        "House rules", {"Topic": "Snacks", "Rule": "Bring some.", "Ruleset": ruleset, "In force": in_force}
    )
    snacks = [list(section.blocks) for section in book.document().sections if section.title == "Snacks"]
    assert snacks == [[Rule("", "Bring some.")]] * is_printed


def test_every_bundled_table_of_rules_is_printed_under_some_preset():
    printed = {title.split(" (")[0] for preset in PRESETS for title in Book(Preset=preset).charts()}
    campaign_sheets = {name for name, spec in catalog.bundled().items() if spec.topic == "campaign"}
    switched_off, for_the_gm = ("Weapon mishaps", "Lasting injuries"), ("Level 1 wanderers", "Editions")
    assert set(catalog.bundled()) - printed == {*VARIANT_TABLES, *campaign_sheets, *switched_off, *for_the_gm}


def test_leave_out_takes_a_topic_a_rule_or_a_table():
    document = Book().document(leave_out=["mass combat", "Sniping", "Thief skills"])
    text = " ".join(text for _, text in document.texts())
    assert [word for word in ("Mass combat", "Knights", "snipes", "Open locks") if word in text] == []
    assert "Melee fumbles" in text
