"""The roll language beyond plain dice, in ROLL and wherever else it stands."""

import pytest

from tests.my_rules.writing import Rules, one_of

BOOK = Rules("Sneak ¦ level ¦ ¦ ¦ ((level+1)/2)d6", Wounds=one_of("1d4", 7), Moods=one_of("glum", "merry"))


def roll(dice, faces=None):
    return BOOK.answer("ROLL", dice, faces).value


@pytest.mark.parametrize(
    ("dice", "faces", "expected"),
    [
        ("6d6cs>=5", "1 5 6 4 5 2", 3),
        ("3d6 cs <> 1", "1 2 3", 2),
        ("3d6cs6", "6 5 6", 2),
        ("2d6!cs>=5df1", "6 1 6 5", 2),
        ("4d6kh2cs>=3", "3 3 3 1", 2),
        ("d20 ADV + 5", "4 17", 22),
        ("d20+d4 with disadvantage", "4 17 3", 7),
        ("d20 adv - d20 dis", "4 17 9 2", 15),
        ("d6 adv x 10", "2 3", 30),
        ("d20 adv dis", "4", 4),
        ("2d6 adv", "1 6 4 4", 8),
        ("(1d4)d(1d2*4)", "2 2 8 7", 15),
        ("(1-3)d6+1", None, 1),
        ("1d(66)", "66", 66),
        ("(3)d10kh(1+1)", "1 9 5", 14),
        ("(2)d10!>=(3*3)", "9 1 2", 12),
        ("(2)d6cs>=(7)", "6 6", 0),
        ("min(1d4;3)+Abs(-2)", "4", 5),
        ("MAX(1,100)", None, 100),
        ("1,000+MAX(2,(1))", None, 1002),
        ("MOD(-7,3)+(-7)/2", None, -2),
        ("IF(d20>=11,2d6,d4)", "10 4", 4),
        ("IF(AND(d6>1,NOT(d6>1)),1,2)+IF(1>2,5)", "2 1", 1),
        ("(d20>=11)+(d20>=11)", "11 20", 2),
        ('IF(“Elf”="e"&"lf",1,0)', None, 1),
        ('HIGHEST(3d6)+COUNTIF(2d4,">2")', "1 5 2 3 4", 7),
        ("2W6+w4", "3 4 1", 8),
        ("4d6d1", "1 6 3 4", 13),
        ("1d8+2 Slashing", "5", 7),
        ("1d8[holy fire]+1d6 cold", "5 2", 7),
        ("1d6+[[Sneak(3)]]+[[Wounds]]", "1 2 3 1 4", 10),
        ('IF([[Moods]]="merry",1,0)', "2", 1),
        ('RULE("Troops","Knights","Rank")+CRIT("1d8")', "3 5", 17),
    ],
)
def test_total(dice, faces, expected):
    assert roll(dice, faces) == expected


@pytest.mark.parametrize(
    ("dice", "says"),
    [
        ("6d6>=5", ["6d6cs>=5", "IF(6d6>=5,1,0)"]),
        ("IF(d8!>=4,1,0)", ["(d8!)>=4"]),
        ("IF(d8,1,0)", ["true or false"]),
        ("IF(d8>1 and d6>2,1,0)", ["AND("]),
        ("IF(1<d6<4,1,0)", ["AND("]),
        ("1d8 advv", ['did you mean "adv"']),
        ("1d8 kinetic", ["[kinetic]", "Damage types"]),
        ("IF(1>2,1d8 goblins,1)", ["stray word"]),
        ("5 adv", ["no dice"]),
        ("4d6 d4", ["cannot be read"]),
        ("4d6df1", ["cs>=8df1"]),
        ("4d6!kh3cs>3", ["leave out one"]),
        ("MAX()", ["MAX(1d4-2,1)"]),
        ("MAXX(1,2)", ['did you mean "MAX"']),
        ("2d(0)", ["sides"]),
        ("(10001)d6", ["10,000 dice"]),
        ("MOD(1,0)", ["zero"]),
        ("[[Moods]]+1", ["is words"]),
        ('MEANROLL("d6")+1', ["3.5 is not a whole number"]),
        ('CRIT("1d8",,"label")', ["takes 2 arguments"]),
        ('DRAW("Moods",2)', ["gives a whole column"]),
        ('EXPLAIN("d6")', ["cannot stand inside"]),
        ("__import__(1)", ["no function"]),
    ],
)
def test_a_refusal_offers_the_fix(dice, says):
    refusal = roll(dice, "x")
    assert refusal.startswith("⚠") and all(words in refusal for words in says), refusal


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("d20+5 adv", "4 17", "d20 adv [(4), 17]+5 = 22"),
        ("2d6!cs>=5", "6 2 5", "2d6!cs>=5 [6!, 5, 2] = 2"),
        ("1d8[fire]+2 slashing", "5", "1d8 [5] [fire]+2 slashing = 7"),
        ("MAX(d8,d6)", "2 5", "d8 [2]; d6 [5]; MAX(d8,d6) = 5"),
    ],
)
def test_explain_shows_every_die_and_keeps_the_words(dice, faces, told):
    assert BOOK.answer("EXPLAIN", dice, faces).value == told


def test_odds_follow_tables_rules_and_functions():
    assert BOOK('MEANROLL("[[Sneak(3)]]+[[Wounds]]")') == 7 + (2.5 + 7) / 2
    assert BOOK('MEANROLL("IF(d4=1,(d2)d6,0)")') == 1.5 * 3.5 / 4
    assert BOOK('CHANCE("MAX(d6,d6)>=6")') == 11 / 36
    assert BOOK('CHANCE("2d6cs>=5>=1")') == 5 / 9
    assert BOOK('CHANCE("6d6>=5")') == 1
    assert "6d6cs>=5 >= 1" in BOOK('CHANCE("6d6cs>=5")')


def test_the_damage_types_are_the_campaigns():
    book = Rules().setting("Damage types", "cold iron, sonic")
    assert book('ROLL("1d4 cold iron",3)') == 3
    assert "stray word" in book('ATTACK(20,"1d4 fire",,2)')  # even on a miss


@pytest.mark.parametrize(
    ("formula", "damage", "faces", "expected"),
    [
        ("roll+dice", "1d8+3", "5 6", 14),
        ("maxdice+roll", "1d8+3", "5", 16),
        ("max+roll", "1d8+3", "5", 19),
        ("roll+dice", "2+1d8 slashing+1d6[fire]-1", "5 1 6 2", 15),
        ("roll+dice", "(1d4+1)*2", "1 4", 12),
        ("roll+dice", "5", None, 5),
        ("max+dice", "MAX(1d4-2,1)", "3", 5),
        ("maxdice", "1d4+[[Wounds]]+9", None, 11),
        ("MAX(roll,roll)*2", "1d8", "2 7", 14),
    ],
)
def test_a_crits_damage(formula, damage, faces, expected):
    book = Rules(Wounds=one_of("1d4", 7))
    book.add_row("Crit rules", {"Name": "mine", "Damage": formula}).setting("Crit rules", "mine")
    assert (book.problems(), book.answer("CRIT", damage, None, faces).value) == ([], expected)


def test_a_damage_cell_takes_the_language_and_a_die_does_not():
    book = Rules().set("Unarmed", "kick", "Damage", "MAX(1d4-2,1) bludgeoning")
    assert (book.problems(), book('UNARMED("kick",2,,"19 1")')[:9]) == ([], "Hit for 1")
    (problem,) = book.set("Unarmed", "kick", "Damage", "1d4 toes").problems()
    assert problem.startswith("Unarmed!") and "stray word" in problem
    assert "plain dice" in Rules().setting("Attack die", "MAX(d20,5)").problems()[0]


def test_advantage_touches_the_attack_roll_alone():
    confirmed = Rules().add_row("Crit rules", {"Name": "mine", "Damage": "2*roll", "Confirm": "yes"})
    confirmed.setting("Crit rules", "mine")
    assert confirmed('ATTACK(11,"1d8","adv","3 20 11 4")') == 8
    assert BOOK('ATTACK(2,"1d8","adv","1 2 4")') == 4  # the 1 is not the die that counts
    assert BOOK('ABILITYCHECK(10,"adv dis",10)') is True
    assert BOOK('SKILLCHECK(10,0,"adv")').startswith("⚠ SKILLCHECK's dc cannot be")


@pytest.mark.parametrize(("heading", "rolls"), [("W6", True), ("2W6", True), ("W2", True), ("W1", False)])
def test_a_german_die_heads_a_table(heading, rolls):
    book = Rules(Wetter=[[heading, "Ergebnis"], ["1+", "Regen"]])
    assert (book('ROLLTABLE("Wetter","x")') == "Regen") is rolls


def test_a_look_up_tables_weeks_are_no_dice():
    book = Rules(Rota=[["Name", "W4", "W6"], ["Cook", 3, 4]])
    assert (book('RULE("Rota","Cook")'), book.problems()) == (3, [])
