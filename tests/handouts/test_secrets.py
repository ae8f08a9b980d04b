"""Nothing that is hidden from players reaches their handouts. Every secret here has "zq" in it."""

import re

import pytest

from hrxl.campaign import Campaign
from hrxl.errors import Refusal
from hrxl.handouts import render_handout
from hrxl.tables.layout import HIDDEN
from tests.handouts.samples import FORMATS, Book, source_of

SECRET = re.compile(r"(?i)zqsecret[a-z]+")


def secretive():
    book = Book(Seed="zqsecretseed").add_wizard()
    book.add_sheet("zqsecretname", ["d2", "Result"], [1, "zqsecretunshared"], [2, "x"])
    book.share("Behind", ["d2", "Result"], [1, "zqsecrethiddensheet"], [2, "x"]).hide("Behind")
    book.share(
        "Gems", ["d2", "Look", "zqsecretheading (GM only)"], [1, "Jet", "zqsecretcolumn"], [2, "Opal", "x"]
    )
    book.share(
        "Loot",
        ["d6", "Result", "GM only", "GM notes"],
        [1, "Coins", "no", "zqsecretnote"],
        [2, "zqsecretrow", "yes", None],
        [3, "A map to [[zqsecretname]]", None, None],
        [4, "[[2 x Behind]]", None, None],
        [5, "[[Gems[zqsecretheading]]]", None, None],
        [6, "[[Gems]]", None, None],
    )
    rule = {"Topic": "zqsecrettopic", "Rule": "zqsecretrule", "In force": "yes", "GM only": "yes"}
    book.add_row("House rules", rule)
    book.add_row("House rules", {"Topic": "Loot", "Rule": "See [[zqsecretname]].", "In force": "yes"})
    book.add_row("Fumble rules", {"Name": "zqsecretvariant", "Method": "table", "Melee table": "Loot"})
    book.set("Fumble rules", "zqsecretvariant", "Every fumble", "zqsecretsentence")
    book.add_column("Fumble rules", "GM only", {"zqsecretvariant": "yes"})
    book.setting("Fumble rules", "zqsecretvariant")
    book.set("Crit rules", "ethshar", "Effect table", "zqsecretname").set(
        "Crit rules", "ethshar", "Effect is", "extra"
    )
    book.add_row("Party", {"Name": "zqsecretspy", "Class": "Wizard", "Level": 9})
    book.add_column("Party", "GM only", {"zqsecretspy": "yes"})
    book.add_row("Cards", {"Use": "x", "Cost": 1, "Effect": "zqsecretcard"})
    return book.add_column("Cards", "GM only", {"x": "yes"})


def secrets_in(book, suffix, **options):
    return {found.lower() for found in SECRET.findall(source_of(book.render(suffix, **options), suffix))}


@pytest.mark.parametrize("suffix", FORMATS)
def test_players_get_no_secret_in_any_format(suffix):
    assert secrets_in(secretive(), suffix) == set()


@pytest.mark.parametrize(
    "options", [{"kind": "screen"}, {"kind": "tracker"}, {"kind": "cards"}, {"tables": ["Loot"]}]
)
def test_players_get_no_secret_in_any_kind(options):
    assert secrets_in(secretive(), ".html", **options) == set()


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_gm_gets_them_all(suffix):
    kept = "seed name unshared hiddensheet heading column note row topic rule sentence card"
    assert secrets_in(secretive(), suffix, gm=True) >= {f"zqsecret{word}" for word in kept.split()}


def test_what_is_left_of_a_table_stays_true():
    loot = secretive().charts(kind="tables", tables=["Loot"])["Loot"]
    assert loot.rows == [
        ["1", "Coins", "16.7%"],
        ["3", "A map to [ask the GM]", "16.7%"],
        ["4", "[ask the GM]", "16.7%"],
        ["5", "[ask the GM]", "16.7%"],
        ["6", "[roll on Gems]", "16.7%"],
    ]
    assert loot.footnote == "On any other roll, ask the GM."


def test_the_gm_is_told_what_was_left_out():
    _, notes = render_handout(Campaign(secretive()), ".html")
    assert notes[0] == "Left out as hidden from players: zqsecretname, Fumbles, Behind. --gm keeps them."
    assert '  Loot!C1: "GM only" hides row 3.' in notes


def test_a_sentence_that_rests_on_a_secret_is_dropped_whole():
    assert "Training" not in Book().add_column("Settings", "GM only", {"Training: XP kept": "yes"}).rules()
    assert "Critical hits" not in Book().hide("Crit rules").rules()
    book = Book()
    book.rows["Crit rules"][0][book.rows["Crit rules"][0].index("Damage")] = "Damage (GM only)"
    assert "Critical hits" not in book.rules()
    assert "double damage" in book.rules(gm=True)["Critical hits"]


def test_a_bundled_table_can_be_hidden_and_its_rule_still_stands():
    book = Book()
    book.rows["Melee fumbles"][0] += [None, HIDDEN]
    assert "Melee fumbles" not in book.charts()
    assert book.rules()["Fumbles"].startswith(
        "A natural 1 is a fumble, unless you have Weapon Focus. Roll on the GM's table. With"
    )


def test_a_hidden_table_cannot_be_chosen_for_players():
    with pytest.raises(Refusal, match=r"Behind is hidden from players; .*--gm"):
        secretive().render(".html", tables=["Behind"])


def test_a_pool_does_not_give_away_a_secret_score():
    book = Book().add_wizard()
    book.rows["Party"][0][book.rows["Party"][0].index("INT")] = "INT (GM only)"
    with pytest.raises(Refusal, match="hidden from players"):
        book.document("tracker")


def public_before():
    """The same words as `secretive`, from when the GM had not yet hidden them."""
    book = Book()
    book.share("zqsecretname", ["d2", "Result"], [1, "zqsecretunshared"], [2, "x"])
    book.share("Gems", ["d2", "Look", "zqsecretheading"], [1, "Jet, zqsecretcolumn", "y"], [2, "Opal", "x"])
    book.share("Loot", ["d6", "Result"], [1, "zqsecretnote"], [2, "zqsecretrow"], ["3-6", "[[zqsecretname]]"])
    book.add_row(
        "House rules", {"Topic": "zqsecrettopic", "Rule": "zqsecretrule, at first", "In force": "yes"}
    )
    return book.set("Fumble rules", "realms", "Every fumble", "zqsecretsentence")


@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
def test_what_has_changed_tells_nothing_that_is_secret_now(suffix):
    assert secrets_in(secretive(), suffix, since=Campaign(public_before())) == set()


def test_what_has_changed_tells_nothing_that_was_secret_then():
    assert (
        secrets_in(
            Book().share("Loot", ["d2", "Result"], [1, "a"], [2, "b"]), ".html", since=Campaign(secretive())
        )
        == set()
    )
