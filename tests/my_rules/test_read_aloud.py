"""Results that are fit to read aloud, and tables with modifiers."""

import pytest

from hrxl.functions.results.narration import starts_with_a_vowel
from tests.my_rules.writing import Rules, one_of

TABLES = {
    "Folk": [["d2", "Name", "Job", "Age"], [1, "Ada", "archer", "2d6+20"], [2, "Bo", "baker", 50]],
    "Wares": one_of("rope", "salt", "oil"),
    "Purse": one_of("[[gp += 1d6]] gp"),
    "Vermin": one_of("rat[[s]]"),
    "Greeting": one_of("[[who]] waves"),
    "Moods": [["2d6", "Mood", "Why"], ["1 or less", "Wild", "moon"], ["2-6", "Cross", "rain"],
              ["7-12", "Calm", "tea"], ["13-14", "Doting", "love"]],
}  # fmt: skip


def saying(result, **tables):
    return Rules(Said=one_of(result), **TABLES | tables).setting("Dice in results", "number only")


@pytest.mark.parametrize(
    ("result", "faces", "expected"),
    [
        ("[[who = Folk[Name]]] is [[a]] [[who[Job]]]. [[Greeting]]", "1 1", "Ada is an archer. Ada waves"),
        ("[[who = Folk[Name]]]: [[who[Age]]], yes [[WHO[age]]]", "1 3 4", "Ada: 27, yes 27"),
        ("[[wares = Wares]] and [[wares = Wares]], [[wares]]", "1 2", "rope and salt, salt"),
        ("[[wares = Wares+1]] and [[wares = Wares+1]]", "2 1", "oil and salt"),
        ("[[folk = Folk[Name]]], [[folk = Folk[Name]]] [[folk[Job]]]", "1 2", "Ada, Bo baker"),
        ('[[6" nail|9" nail]]', "2", '9" nail'),
        ("[[2 x Purse]], less [[gp -= 1]]: [[gp]]", "1 3 1 4", "3 gp, 4 gp, less 1: 6"),
        ("[[gp]] so far", "", "0 so far"),
        ("[[gp += 5]] and [[Purse]]: [[gp]]", "", "5 and Purse: gp"),
        ("[[A]] [[Wares]] seller", "3", "An oil seller"),
        ("[[a]] [[1d20]]-foot drop", "18", "an 18-foot drop"),
        ("1d4 [[Vermin]]", "1 1", "1 rat"),
        ("1d4 +1 arrow[[s]]", "2", "2 +1 arrows"),
        ("[[1d4*10+1]] day[[s]]", "2", "21 days"),
        ("[[red|green | blue]] door", "2", "green door"),
        ("Cloak[[|, with 1d4 [[Vermin]]]]", "2 3 1", "Cloak, with 3 rats"),
        ("[[hue = red|blue]], [[hue]]", "2", "blue, blue"),
        ("[[3 x different Wares]]", "2 2 3 2 1", "salt, oil, rope"),
        ("[[1d2 x Wares]]", "2 1 1", "rope, rope"),
        ('Deals [["2d6"]]', "", "Deals 2d6"),
        ("[[Moods[Why]+2]] [[Moods-1[Mood]]]", "5 2", "tea Wild"),
        ('[[IF(d6>3,"hot","cold")]] [[3d6cs>=5]]', "4 5 6 1", "hot 2"),
        ("Two d8s, 4d6d1 and 2W4", "1 2 3 4 1 2", "Two d8s, 9 and 3"),
        ("Room W4: 2d6sp", "3 4", "Room W4: 7sp"),
        ("[[see [[Wares]] too]]", "1", "[[see rope too]]"),
        ("1d6", "4", 4),
    ],
)
def test_a_result_is_said(result, faces, expected):
    book = saying(result, Elsewhere=one_of("[[who = Wares]]"))
    assert (book.answer("ROLLTABLE", "Said", f"1 {faces}").value, book.problems()) == (expected, [])


def test_dice_are_shown_unless_the_campaign_says_otherwise():
    book = saying("1d4 eels, [[gp += 2d6x10]] gp, [[1d2 x Wares]]", Greeting=one_of("Hi"))
    faces = '"1 3 3 4 1 2"'
    assert "1d4 [3]" in book(f'EXPLAIN("Said",{faces})')
    book.setting("Dice in results", "shown")
    assert book(f'ROLLTABLE("Said",{faces})') == "1d4 [3] eels, 2d6x10 [70] gp, 1d2 [1]: salt"


def test_a_column_as_written_rolls_nothing():
    book = Rules(
        Blades=[["d2", "Effect (as written)", "Worth"], [1, "2d6 [[x]]", "1d4 gp"], [2, "Roll again", 1]]
    )
    assert book('ROLLTABLE("Blades","1 3")') == "2d6 [[x]]; 1d4 [3] gp"
    assert (book('ROLLTABLE("Blades[Effect]",2)'), book.problems()) == ("Roll again", [])


def test_different_rows_never_repeat():
    book = saying("[[3 x different Wares]]")
    assert all(
        sorted(book(f'ROLLTABLE("Said","a{n}")').split(", ")) == ["oil", "rope", "salt"] for n in range(20)
    )
    assert "only 3 different" in saying("[[4 x different Wares]]")('ROLLTABLE("Said","x")')


@pytest.mark.parametrize(
    ("result", "says"),
    [
        ("[[who]]", "no value yet"),
        ("[[Moods+charm]]", 'called "charm"'),
        ("[[x = Folk]] [[x[Wage]]]", 'no column "Wage"'),
        ("[[Wares+1d6+]]", "no table"),
        ("[[gp += Wares]]", "is words"),
    ],
)
def test_a_broken_bracket_names_its_cell(result, says):
    refusal = saying(result, Elsewhere=one_of("[[who = Wares]]"))('ROLLTABLE("Said","x")')
    assert refusal.startswith("⚠ Said!B2: ") and says in refusal, refusal


@pytest.mark.parametrize(
    ("name", "bracket"),
    [("A", "a"), ("Wares+1", "Wares+1"), ("Wares 2", "Wares-2"), ("W20", "W20"), ("Red green", "red|green")],
)
def test_a_table_wins_over_a_newer_form_and_is_noted(name, bracket):
    book = Rules(Said=one_of(f"[[{bracket}]]"), Wares=TABLES["Wares"], **{name: one_of("the table")})
    assert book('ROLLTABLE("Said","x")') == "the table"
    assert book.problems() == [] and len(book.notes()) == 1


def test_a_modifier_works_wherever_a_table_is_named():
    book = Rules(Moods=TABLES["Moods"])
    assert [book('ROLLTABLE("Moods[Mood]+2",5)'), book('ROLLTABLE("Moods - 20",7)')] == ["Calm", "Wild; moon"]
    assert book('ROLLTABLE("Moods[Mood]+1d4","12 1")') == book('RULE("Moods+2",11)') == "Doting"
    assert book('ODDS("Moods[Mood]+2")') == [["Cross", 6 / 36], ["Calm", 27 / 36], ["Doting", 3 / 36]]
    assert sorted(book('DRAW("Moods[Mood]+5",2,"x")')) == [["Calm"], ["Doting"]]
    assert book('CHECKTABLE("Moods+2")').startswith("OK")
    assert book.problems() == [] and [note[:9] for note in book.notes()] == ["Moods!A2:", "Moods!A5:"]


def test_a_modifier_keeps_a_labels_dice():
    book = Rules(Ladder=one_of(*range(1, 1001)))
    assert book('ROLLTABLE("Ladder-1","x")') == book('ROLLTABLE("Ladder","x")') - 1


def test_a_or_an():
    with_an = [
        "elf",
        "Ogre",
        "hour",
        "heirloom",
        "8-foot",
        "11",
        "18,000",
        "80",
        "umber hulk",
        "unarmed",
        "Élan",
        "X",
    ]
    with_a = ["hat", "unicorn", "one-eyed", "ewe", "used", "1", "110", "180", "1d8", "yeti", ""]
    assert [words for words in [*with_an, *with_a] if starts_with_a_vowel(words)] == with_an
