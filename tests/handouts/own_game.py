"""A 5e campaign with ten rules and tables of a GM's own, as one would type them."""

from hrxl.tables.layout import SHOWN
from tests.handouts.samples import Book

_HEADINGS = ("Rule", "Inputs", "Let", "When", "Result", "For players", "Topic")


def with_rules(book, *rows, shared=True):
    """Adds rows to My rules: each a dictionary, or the cells from Rule to Topic."""
    for row in rows:
        book.add_row("My rules", row if isinstance(row, dict) else dict(zip(_HEADINGS, row, strict=False)))
    if shared:
        book.beside("My rules", SHOWN)
    return book


def own_game():
    book = Book(Preset="5e", **{"Campaign name": "The Salt Marches"})
    book.add_row("Party", {"Name": "Mira", "Class": "Wizard", "Level": 5, "INT": 16})
    book.add_row("Party", {"Name": "Vex", "Class": "Warlock", "Level": 5, "CHA": 17})
    for topic, title, words in (
        ("Combat", "Flanking", "With an ally opposite you, add 2 to melee attacks."),
        ("Combat", "Potions", "Drinking one is a bonus action. Feeding one to a friend’s lips is an action."),
        ("Wounds", "Scars", "When you drop to 0 hit points and live, [[Scars]]."),
        ("Downtime", "Lodging", "Pay for each week as the Prices table says."),
    ):
        book.add_row("House rules", {"Topic": topic, "Title": title, "Rule": words})
    book.share(
        "Scars",
        ["d6", "Result", "Heals"],
        ["1-3", "A mark to boast of", "never"],
        ["4-5", "A limp: 5 feet slower", "in 1d4 weeks"],
        [6, "A lost finger", "by magic"],
    )
    book.share(
        "Revels",
        ["d4", "Result", "Notes"],
        [1, "You wake in a cell", "Bail is 10 gp."],
        [2, "You win 2d6 gp at dice", None],
        [3, "You make [[a]] [[enemy|friend]]", None],
        [4, "You hear a true rumour", None],
    )
    book.share("Prices", ["Lodging", "A week"], ["Barn", "1 sp"], ["Inn", "3 gp"], ["Suite", "20 gp"])
    nerve, carouse = "A hireling stands if 2d6 is no more than their grit.", "Roll 2d6 plus Charisma."
    return with_rules(
        book,
        ["Nerve", "grit", None, "2d6 <= grit", "Stands", nerve, "Combat"],
        [None, None, None, None, "Runs"],
        [
            "Carouse",
            "charm=0",
            "total = 2d6+charm",
            "total >= 10",
            "Gain [[total*10]] XP",
            carouse,
            "Downtime",
        ],
        [None, None, None, "total >= 7", "[[Revels]]"],
        [None, None, None, None, "Lose 3d6 gp"],
        ["Forage", None, None, None, "MAX(0, 1d6-2)", "A day's search finds 1d6−2 rations.", "Travel"],
    )
