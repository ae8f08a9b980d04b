"""Running a rule: its rows, names, inputs, loops and limits."""

from fractions import Fraction
from math import comb

import pytest

from hrxl.functions.arguments import BLANK
from tests.my_rules.writing import HEADINGS, Rules, one_of
from tests.tables.sheets import grid_of, percent

GEMS = [["d2", "Gem", "Value"], [1, "amber", 100], [2, "opal", "1d4x100"]]
MOODS = [["2d6", "Result"], ["6 or less", "Cross"], ["7-12", "Calm"], ["13+", "Doting"]]
SUM = 'Sum ¦ first, max_hp=10, last=100 ¦ ¦ ¦ first&"/"&max_hp&"/"&last+0'
NERVE = """Nerve ¦ morale ¦ ¦ 2d6 <= morale ¦ Holds
           ¦ ¦ ¦ ¦ Flees"""


def with_people():
    book = Rules(SUM + "\n" + NERVE + "\nLift ¦ str ¦ ¦ ¦ str*10\nCoin ¦ ¦ ¦ ¦ d2")
    book.add_row("Party", {"Name": "Pip Quickfoot", "Max HP": 13, "STR": "18/50"})
    book.add_row("Party", {"Name": "Odo, the Elder", "Max HP": 4})
    headings = [*book.rows["Monsters"][0], "Morale", "First"]
    return book.add_sheet(
        "Monsters",
        headings,
        ["Bog imp", *[None] * 7, 6, "2-7"],
        ["Ooze", *[None] * 7, "n/a"],
        ["2-headed ogre", *[None] * 8, 4],
    )


@pytest.mark.parametrize(
    ("inputs", "faces", "expected"),
    [
        (0.0, None, "0/10/100"),
        ("1, 2", None, "1/2/100"),
        ("1;;-3", None, "1/10/-3"),
        ("1 2 −3", None, "1/2/-3"),
        ("LAST = 3 first=+1", None, "1/10/3"),
        ("1, last=2d6 + 1", "3 4", "1/10/8"),
        ('"a, b=c"', None, "a, b=c/10/100"),
        ([[1.0, None, 3.0]], None, "1/10/3"),
        ([[1.0], [2.0]], None, "1/2/100"),
        ([["last", 3.0], ["first", 1.0], ["max_hp", None]], None, "1/10/3"),
        ([["last", "first", "max_hp"], [3.0, 1.0, 2.0]], None, "1/2/3"),
        ([["last", "first"], [3.0, 1.0]], None, "1/10/3"),
        ("30%", None, "30/10/100"),
        ("2-headed ogre", None, "4/10/100"),
        ("Pip Quickfoot first=1", None, "1/13/100"),
        ("pip first=1 max_hp=2", None, "1/2/100"),
        ("Pip, 1, 3", None, "1/13/3"),
        ("Odo, the Elder, 1", None, "1/4/100"),
        ([["Pip Quickfoot", 1.0]], None, "1/13/100"),
        ("Bog imps", "5", "6/10/100"),
    ],
)
def test_inputs(inputs, faces, expected):
    assert with_people().roll("Sum", inputs, faces) == expected


@pytest.mark.parametrize(
    ("rule", "inputs", "says"),
    [
        ("Nerve", None, "needs its input morale"),
        ("Nerve", BLANK, "needs its input morale"),
        ("Nerve", "Pip", "fill in that column of Party"),
        ("Nerve", "1, 2", "takes 1 input (morale), not 2"),
        ("Nerve", "moral=7", 'did you mean "morale"'),
        ("Nerve", "morale=7 morale=8", "given twice"),
        ("Nerve", "7 morale=8", "given twice"),
        ("Nerve", "morale=high", 'cannot be "high"'),
        ("Nerve", 7.5, 'cannot be "7.5"'),
        ("Nerve", "Bog imb", 'did you mean "Bog imp"'),
        ("Nerve", "Bog imp 2", 'There is no "Bog imp 2"'),
        ("Nerve", "Ooze", 'Monsters!I3: Nerve\'s morale cannot be "n/a"'),
        ("Coin", "my label", "takes no inputs"),
        ("Nerv", 7, 'did you mean "Nerve"'),
        ("Melee fumbles", None, "use ROLLTABLE"),
    ],
)
def test_wrong_inputs_are_refused(rule, inputs, says):
    assert says in with_people().roll(rule, inputs)


@pytest.mark.parametrize(("heading", "first"), [("Weight", 3), ("d1", 1)])
def test_monsters_that_are_rolled_on_still_fill_inputs(heading, first):
    book = Rules(NERVE)
    book.add_sheet("Monsters", [heading, *book.rows["Monsters"][0], "Morale"], [first, "Imp", *[None] * 7, 6])
    assert (book('ROLLTABLE("Monsters[Name]",1)'), book.roll("Nerve", "Imp", "3 3")) == ("Imp", "Holds")


def test_a_strength_is_its_score():
    assert with_people().roll("Lift", "Pip") == 180


def test_dice_as_an_input_are_rolled_once():
    assert Rules("Twice ¦ n ¦ ¦ ¦ n-n").odds("Twice", "2d6") == {0: 1}


def test_a_refusal_is_text_only_where_words_are_expected():
    book = with_people()
    assert [book.answer("ROLLRULE", rule).is_error for rule in ("Nerve", "Lift", "Nothing")] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("result", "faces", "expected"),
    [
        ("gem", "1", "amber"),
        ("Gem", "1", "Gem"),
        ('"gem"', "1", "gem"),
        ("[[GEM]], and [[Gems[Gem]]]", "1 2", "amber, and opal"),
        ("gem[Value]+gem[Value]", "2 3", 600),
        ("[[gem[Value]]] gp", "1", "100 gp"),
        ("n+1", "1", 3),
        ("=n+1", "1", 3),
        (7.0, "1", 7),
        ("n > 1", "1", True),
        ("2d6 fire", "1 3 4", 7),
        ("2d6 goblins", "1 3 4", "2d6 [7] goblins"),
        (1.5, "1", 1.5),
        ("1d4+n[fire]", "1 3", 5),
        ("Attack (melee)", "1", "Attack (melee)"),
        ("1d6 x 100 XP", "1 3", "1d6 x 100 [300] XP"),
        ("2d6 xorns", "1 3 4", "2d6 [7] xorns"),
        ("Takes 1d6!", "1 3", "Takes 1d6 [3]!"),
        ("Half-success", "1", "Half-success"),
        ("Sword +1", "1", "Sword +1"),
        ("A 1d4-foot pit", "1 3", "A 1d4 [3]-foot pit"),
        ("Takes [[(n)d6+n]]", "1 3 4", "Takes 2d6+2 [9]"),
        ("Takes [[(n)d6+n]]", "1", "Takes 2d6+2"),
        ("[[Moods+n]]", "1 6 5", "Doting"),
        ("[[n x Gems[Gem]]]", "1 2 1", "opal, amber"),
        ("[[Toll]]", "1 1", 20),
        ("[[Double(n=n+1)]]+1", "1", 7),
        ("Pays [[Double(n)]]", "1", "Pays 4"),
        ("Roll again", "1", "Roll again"),
    ],
)
def test_results(result, faces, expected):
    rows = [["Find", "n=2", "gem = [[Gems[Gem]]]", None, result], ["Double", "n", None, None, "n*2"]]
    book = Rules(
        [*rows, ["Pay", "n", None, None, "[[Toll]]"]], Gems=GEMS, Moods=MOODS, Toll=one_of("[[n*10]]")
    )
    assert (book.roll("Find", None, faces), book.problems()) == (expected, [])


def test_a_name_may_be_set_to_the_table_of_its_own_name():
    book = Rules("Find ¦ ¦ gems = [[Gems]] ¦ ¦ gems[Gem]", Gems=GEMS)
    assert book.roll("Find", None, "1") == "amber"


def test_a_held_rows_other_cells_are_numbers_to_reckon_with():
    rows = [
        ["d2", "Name", "Odds", "Bonus", "Pay"],
        [1, "a", percent(30), None, "[[n*10]]"],
        [2, "b", "60%", 2, 0],
    ]
    text = """Find ¦ n=2 ¦ it = [[Jobs[Name]]] ¦ d100 <= it[Odds] ¦ it[Pay]+it[Bonus]
              ¦ ¦ ¦ it[Bonus] = 0 ¦ Only [[it[Odds]]]
              ¦ ¦ ¦ ¦ No"""
    book = Rules(text, Jobs=rows)
    book.grid = lambda name: grid_of(name, book.rows[name])
    expected = {20: 30, 2: 60, "Only 30%": 70, "No": 40}
    assert book.odds("Find") == {result: Fraction(share, 200) for result, share in expected.items()}


@pytest.mark.parametrize(
    "call", ["CRIT(1d8+n)", "CRIT(arm[Damage])", 'CRIT(IF(n>0,(n)d8+n,"1"))', 'CRIT("1d8+"&n)']
)
def test_a_function_is_given_dice_unrolled(call):
    book = Rules(
        f"Hit ¦ n=1 ¦ arm = [[Arms[Name]]] ¦ ¦ {call}", Arms=[["d1", "Name", "Damage"], [1, "axe", "1d8+1"]]
    )
    book.add_row("Crit rules", {"Name": "mine", "Damage": "roll+dice"}).setting("Crit rules", "mine")
    assert book('MEANROLL("Hit")') == 10


def test_a_rule_stands_where_dice_do():
    book = Rules("Coin ¦ ¦ ¦ ¦ d2*10")
    assert [book('ROLL("Coin",2)'), book('CHANCE("Coin > 10")')] == [20, 0.5]


def test_odds_do_not_show_a_name_that_words_have_set_again():
    assert list(Rules("Pay ¦ gp=5 ¦ ¦ ¦ [[gp += d2]] makes [[gp]]").odds("Pay")) == ["gp += d2 makes gp"]


def test_in_odds_names_are_filled_in_and_the_rest_stays_as_written():
    book = Rules("Hit ¦ ¦ n = d2 ¦ ¦ [[n]] wound[[s]], 1d4 teeth and [[Gems]]", Gems=GEMS)
    assert list(book.odds("Hit")) == ["1 wound, 1d4 teeth and Gems", "2 wounds, 1d4 teeth and Gems"]


def test_odds_refuse_to_reckon_with_what_they_leave_unrolled():
    text = 'Loot ¦ ¦ found = [[Purse]] ¦ ¦ [[gp]]\nLook ¦ ¦ ¦ ¦ [[Purse]] = "3 gp"'
    book = Rules(text, Purse=one_of("[[gp += d6]] gp"))
    assert book.roll("Loot", None, "1 3") == 3
    assert "set among words" in book('ODDS("Loot")') and "has a roll in it" in book('ODDS("Look")')


def test_odds_list_words_in_the_order_of_the_rows():
    book = Rules("Try ¦ ¦ die = d4 ¦ die = 4 ¦ Best\n¦ ¦ ¦ die > 1 ¦ Fair\n¦ ¦ ¦ ¦ Worst")
    assert book('ODDS("Try")') == [["Best", 0.25], ["Fair", 0.5], ["Worst", 0.25]]


def test_big_pools_have_exact_odds():
    book = Rules(
        """Job ¦ n ¦ pool = (n)d6 ¦ COUNTIF(pool,6) >= 2 ¦ Flawless
           ¦ ¦ ¦ HIGHEST(pool) >= 4 ¦ Done
           ¦ ¦ ¦ ¦ Caught
           Storm ¦ ¦ pool = 20d10 ¦ LOWEST(pool) = 1 ¦ -1
           ¦ ¦ target = d2+7 ¦ ¦ COUNTIF(pool,">="&target)
           Tops ¦ ¦ pool = 20d10 ¦ ¦ COUNTIF(pool,HIGHEST(pool))"""
    )
    job, storm, tops = book.odds("Job", 30), book.odds("Storm"), book.odds("Tops")
    assert job["Caught"] == Fraction(1, 2**30) and job["Flawless"] == 1 - Fraction(5**30 + 30 * 5**29, 6**30)
    assert storm[5] == Fraction(comb(20, 5) * (3**5 * 6**15 + 2**5 * 7**15), 2 * 10**20)
    assert tops[3] == Fraction(sum(comb(20, 3) * below**17 for below in range(10)), 10**20)


def test_a_pools_explosions_are_further_dice_where_they_are_counted():
    book = Rules("Edge ¦ ¦ pool = 2d6!cs>=5 ¦ ¦ pool*10+COUNTIF(pool,1)")
    assert book.roll("Edge", None, "6 1 6 1") == 22
    assert book('MEANROLL("Edge")') == pytest.approx(2 * 6 / 5 * (10 / 3 + 1 / 6))


def test_no_dice_make_0():
    assert Rules("Bare ¦ n ¦ p = (n)d6 ¦ ¦ p&HIGHEST(p)&LOWEST(p)&COUNTIF(p,0)").odds("Bare", 0) == {
        "0000": 1
    }


def test_names_are_forgotten_so_that_a_long_trial_has_odds():
    steps = "\n".join(f"¦ ¦ die{n} = d20, wins += die{n} > 10 ¦ ¦" for n in range(12))
    odds = Rules(f"Trial ¦ ¦ ¦ ¦\n{steps}\n¦ ¦ ¦ ¦ wins").odds("Trial")
    assert odds == {wins: Fraction(comb(12, wins), 2**12) for wins in range(13)}


def test_loops_have_exact_odds():
    book = Rules(
        """Bet ¦ coins ¦ ¦ OR(coins = 0, coins = 5) ¦ coins
           ¦ ¦ ¦ ¦ [[Bet(coins+IF(d2=1,1,-1))]]
           Serve ¦ ¦ ¦ d3 = 1 ¦ Server
           ¦ ¦ ¦ ¦ [[Return]]
           Return ¦ ¦ ¦ d3 = 1 ¦ Receiver
           ¦ ¦ ¦ ¦ [[Serve]]
           Heap ¦ n ¦ ¦ ¦ IF(n = 0, 0, d6+[[Heap(n-1)]])"""
    )
    assert float(book.odds("Bet", 2)[5]) == pytest.approx(2 / 5, abs=1e-15)
    assert float(book.odds("Serve")["Server"]) == pytest.approx(3 / 5, abs=1e-15)
    assert book('MEANROLL("Heap",15)') == 52.5


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Spin ¦ n=0 ¦ ¦ n = 9 ¦ Done\n¦ ¦ ¦ ¦ [[Spin(MOD(n+d2,3))]]", "never end|not ended"),
        ("Spin ¦ n=0 ¦ ¦ n < 0 ¦ Done\n¦ ¦ ¦ ¦ [[Spin(n+1)]]", "10,000 steps|not ended"),
        ("Spin ¦ n=2 ¦ ¦ n < 0 ¦ Done\n¦ ¦ ¦ ¦ [[Spin(n*n)]]", "15 digits"),
        ('Spin ¦ n="a" ¦ ¦ n = "" ¦ Done\n¦ ¦ ¦ ¦ [[Spin(n&n)]]', "longer than a cell"),
        ("Spin ¦ ¦ ¦ ¦ 1+[[Spin]]", "20 deep"),
        ('Spin ¦ ¦ ¦ ¦ ROLLRULE("Spin")', "20 deep"),
        ('Spin ¦ ¦ ¦ ¦ MEANROLL("Spin")', "too deep"),
        ("Spin ¦ ¦ ¦ d2 > 2 ¦ Never", "no row of Spin gave a Result"),
        ("Spin ¦ n=1 ¦ ¦ n ¦ Yes", "true or false"),
        ("Spin ¦ ¦ ¦ ¦ 1\n" + "¦ ¦ ¦ 1 > 2 ¦ 1\n" * 500, "at most 500 rows"),
    ],
)
def test_a_rule_that_cannot_finish_is_refused_with_its_cell(text, says):
    book = Rules(text)
    for refusal in (book.roll("Spin", None, "x"), book('ODDS("Spin")')):
        assert refusal.startswith("⚠ My rules!") and any(words in refusal for words in says.split("|")), (
            refusal
        )


def test_a_missing_real_die_is_asked_for_by_name():
    assert Rules(NERVE).roll("Nerve", 7, "3") == "⚠ Roll a d6 (Nerve) too, and type it after 3"


def test_labelled_dice_survive_rewording_and_new_rows():
    before = Rules("Try ¦ ¦ big = d1000000 ¦ ¦ [[big]] and 1d1000000")
    after = Rules("Try ¦ n=1 ¦ other = d1000000 ¦ n > 5 ¦ No\n¦ ¦ big = d1000000 ¦ ¦ [[big]] or 1d1000000")
    said = before.roll("Try", None, "x")
    assert said.replace(" and ", " or ") == after.roll("try", None, "x") != after.roll("Try", None, "y")
    assert before.answer("EXPLAIN", "Try", None, "x").value.endswith(f"→ {said}")


def test_a_rule_stands_where_a_table_does():
    book = Rules(
        "Mishap ¦ bad=0 ¦ ¦ d4+bad > 3 ¦ Ouch\n¦ ¦ ¦ ¦ Phew", Moods=MOODS, Camp=one_of("[[Mishap(3)]]!")
    )
    book.add_row(
        "Fumble rules",
        {"Name": "mine", "Method": "table", "Melee table": "Mishap(1)", "Ammo table": "Moods+2"},
    )
    book.add_row("Crit rules", {"Name": "mine", "Damage": "2*roll", "Effect table": "Mishap"})
    book.setting("Fumble rules", "mine").setting("Crit rules", "mine")
    assert book.problems() == []
    assert [book('FUMBLE("melee",3)'), book('FUMBLE("ammo","6 5")')] == ["Ouch", "Doting"]
    assert [book("CRIT(,,3)"), book('ROLLTABLE("Mishap",4)')] == ["×2 damage. Phew", "Ouch"]
    assert book('ROLLTABLE("Camp","1 1")') == "Ouch!"
    assert book('ODDS("Mishap(1)")') == [["Phew", 0.5], ["Ouch", 0.5]]


def test_rules_are_known_by_their_headings():
    book = Rules().add_sheet("My rules", ["d2", "Result"], [1, "Be kind"], [2, "Bring snacks"])
    book.add_sheet(
        "Moves", ["A title"], [], HEADINGS[::-1], ["A long sentence that ends the sheet.", *[None] * 3, "Go"]
    )
    assert book.roll("Go") == "A long sentence that ends the sheet."
    assert book('ODDS("Go")') == [["A long sentence that ends the sheet.", 1]]
    assert (book('ROLLTABLE("My rules",2)'), book.problems()) == ("Bring snacks", [])


def test_a_rule_wins_over_the_table_of_a_game_that_is_not_played():
    book = Rules("Wild surges ¦ ¦ ¦ ¦ Sparks").setting("Modules", "Attacks")
    assert (book('ODDS("Wild surges")'), book.problems()) == ([["Sparks", 1]], [])


def test_an_answer_rests_only_on_the_sheets_that_it_needs():
    book = Rules(NERVE, Gems=GEMS, Other=one_of("[[red|blue]] [[a]] [[Gems+1]] [[MAX(1,2)]]"))
    assert not any("Other" in name for name in book.answer("ROLLRULE", "Nerve", 7, "3 4").tables)
    for table in ("Other", "Melee fumbles"):
        assert not any("My rules" in name for name in book.answer("ROLLTABLE", table, "x").tables)
