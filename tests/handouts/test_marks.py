"""What counts as a secrecy mark, and how far each reaches. Secrets start with zq, and open words with op."""

import re

import pytest

from hrxl.campaign import Campaign
from hrxl.cli import run
from hrxl.errors import Refusal
from hrxl.handouts import render_handout
from hrxl.secrecy import BookSecrets, notes_on
from hrxl.tables import catalog
from hrxl.tables.layout import HIDDEN, SHOWN
from tests.handouts.samples import FORMATS, Book, source_of

MARKS = [
    *("GM only", "DM only", "gm-only", "G.M. ONLY", "GMs only", "GM_only", "GM\nonly", "Referee only"),
    *("GM", "DM", "Referee", "Keeper", "Game Master", "Dungeon Master only", "Judge only", "For the GM"),
    *("GM eyes only", "GM’s eyes only", "For the DM's eyes only", "Only for the GM", "Warden only"),
    *(
        "Secret",
        "SECRET!",
        "Secrets",
        "Top secret",
        "Spoiler",
        "Spoilers",
        "Private",
        "Hidden",
        "Confidential",
    ),
    *("Not for players", "Do not show", "Don’t show", "Don't tell the players", "Hide from players"),
    *("Keep secret", "Do not reveal", "Do not print", "Keep from the players", "Players must not see"),
    *("ST only", "For me only", "PCs must not know", "Leave out of handout", "Not revealed yet"),
]
ORDINARY = [
    *("a secret door", "A hidden pit", "ask the GM", "the GM rolls", "Secret door", "Hidden pit (10 feet)"),
    *("A gem (GM's choice)", "Gold (ask the GM)", "The GM only rolls once", "The keeper only sells ale"),
    *("A private room", "He has a secret", "Armor or hide", "Do not show fear", "DM +2", "Cover (DM –2)"),
    *("Hidden, the thief waits", "A dark, secret, damp place", "An orc hidden from the party", "Bob (judge)"),
    *("Not for player characters", "The players do not get a save", "Spoiled meat", "The GM's table"),
    *(
        "Private",
        "Keeper",
        "Secret",
        "Don't let players reroll",
        "The secret is out",
        "Hidden until it moves",
        "Left for the GM to decide",
        "1st only",
        "50% or 100%",
    ),
]


def sheet(*rows, merged=(), name="Inn"):
    return Book().add_sheet(name, *rows).merge(name, *merged)


def printed(book, name="Inn"):
    """The zq and op words anywhere in the players' page for one table."""
    try:
        page = source_of(book.render(".html", tables=[name]), ".html")
    except Refusal as refusal:
        assert "hidden from players" in refusal.reason
        return ""
    return " ".join(sorted(set(re.findall(r"\bzq[a-z]*|\bop[a-z]\b", page, re.IGNORECASE))))


def notes(book):
    rulebook = Campaign(book).rulebook
    return notes_on(map(BookSecrets(rulebook).__getitem__, rulebook.tables()))


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_hides_a_column_a_row_or_what_is_below_it(mark):
    top = ["d2", "Result", None, SHOWN]
    sheets = [
        [["d2", "Result", mark, None, SHOWN], [1, "opa", "no"], [2, "zq", "yes"]],
        [[*top, None, mark], [1, "opa"], [2, "zq", None, None, None, "x"]],
        [top, [1, "opa"], [2, "zq", None, mark]],
        [top, [1, "opa"], [mark], [2, "zq"]],
        [["Name", "Job", None, SHOWN], ["Al", "opa"], [], [mark], ["Zed", "zq"]],
        [["d2", "Result", "Who", None, SHOWN], [1, "opa"], [2, "zq", mark]],
    ]
    for form in ("{} ({})", "[{1}] {0}", "{1}: {0}", "{} - {}", "{} ({}):", "{}—{}"):
        sheets.append([["d2", "Result", form.format("zq", mark), None, SHOWN], [1, "opa", "zq"], [2, "x"]])
        sheets.append([top, [1, "opa"], [2, form.format("a zq", mark)]])
    book = Book()
    for number, rows in enumerate(sheets):
        book.add_sheet(f"Inn {number}", *rows)
    charts = book.charts(kind="tables", tables=[f"Inn {number}" for number in range(len(sheets))])
    for rows, chart in zip(sheets, charts.values(), strict=True):
        assert re.findall("zq|opa", str(chart)) == ["opa"], rows


@pytest.mark.parametrize(
    "heading",
    [
        *("GM’s notes", "Keeper's information", "Notes for the GM", "Secret identity", "Hidden agenda"),
        *("Secret", "🔒", "Truth 🔒", "ST only", "For me only", "Notes to self", "Truth (gm)", "Length (DM)"),
    ],
)
def test_a_column_of_secrets_leaves_its_rows_open(heading):
    book = sheet(
        ["Name", "Job", heading, None, SHOWN], ["Al", "opa", "zqa is a spy"], ["Bo", "opb", "zqb lies"]
    )
    assert printed(book) == "opa opb"


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_words_are_results(text):
    book = sheet(["d2", "Result", None, SHOWN], [1, text], [2, "opa"])
    assert [row[1] for row in book.charts(kind="tables", tables=["Inn"])["Inn"].rows] == [text, "opa"]
    assert notes(book) == []


@pytest.mark.parametrize(
    "label", ["Secret doors", "Hide", "Innkeeper", "Ask the GM", "GM rolls", "ST", "Known"]
)
def test_ordinary_words_are_headings_and_names(label):
    book = sheet(["Name", label, None, SHOWN], ["Al", "opa of all"], name=label)
    assert printed(book, label) == "opa"


ROLL, LOOK = ["d3", "Result", None, SHOWN], ["Name", "Job", None, SHOWN]
THREE = ["Name", "Job", "Aim", None, SHOWN]
WIDE = ["Name", "Job", "Aim", "Fear", None, SHOWN]
REACHES = {
    "a second table": ([LOOK, ["Al", "opa"], [], ["Foe", "zqa", None, HIDDEN], ["Zed", "zq"]], [], "opa"),
    "a second table's title": (
        [LOOK, ["Al", "opa"], [], ["zq"], [], ["Foe", "Plan (GM only)"], ["Zed", "zq"]], [], "opa",
    ),
    "a second table that touches": ([LOOK, ["Al", "opa"], ["Foe", "Plan (GM)"], ["Zed", "zq"]], [], "opa"),
    "a second table's flags": (
        [LOOK, ["Al", "opa"], [], ["Foe", "Aim", "DM only"], ["Z", "zq", "x"]], [], "opa",
    ),
    "a second roll table": (
        [LOOK, ["Al", "opa"], [], ["d2", "Secret plan"], [1, "zq"], [2, "zq"]], [], "opa",
    ),
    "a stray sharing cell": ([ROLL, [1, "zq"], [2, "zq", None, HIDDEN], [3, "zq"]], [], ""),
    "a remark under the table": ([ROLL, ["1-3", "zq"], [], ["Do not show the players"]], [], ""),
    "a footnote": ([ROLL, ["1-2", "zq*"], ["* GM only"], [3, "zq"]], [], ""),
    "a remark on other rows": ([ROLL, [1, "zq", None, "Rows 2 and 3 are secret"], ["2-3", "zq"]], [], ""),
    "a note under the table": ([LOOK, ["Al", "opa"], ["GM notes:"], ["zq"]], [], "opa"),
    "a margin that points down": (
        [ROLL, [1, "opa"], [2, "zq", None, "GM only from here"], [3, "zq"]], [], "opa",
    ),
    "a title": ([["Rumours (GM only)"], ROLL, ["1-3", "zq"]], [], ""),
    "a merged title": ([[None, "Secret plots"], WIDE, ["zq", "zq", "zq", "zq"]], ["B1:D1"], ""),
    "a remark beside the headings": ([[*ROLL, "Careful: not for players"], ["1-3", "zq"]], [], ""),
    "a merged banner": ([[None, None, "GM only"], WIDE, ["Al", "opa", "zq", "zq"]], ["C1:D1"], "opa"),
    "two banners": ([["Players", None, "DM"], WIDE, ["Al", "opa", "zq", "zq"]], [], "opa"),
    "a banner that could be a title": ([[None, None, "GM only"], WIDE, ["zq", "zq", "zq", "zq"]], [], ""),
    "a merged banner across": ([ROLL, [1, "opa"], ["~ SPOILERS ~"], ["2-3", "zq"]], ["A3:B3"], "opa"),
    "a merged heading": (
        [["Name", "Job", "DM notes", None, None, SHOWN], ["Al", "opa", "zq", "zq"]], ["C1:D1"], "opa",
    ),
    "an odd spelling": ([["Name", "G M only", None, SHOWN], ["opa"], ["zq", "yes"]], [], "opa"),
    "a merged yes": (
        [["d3", "Result", "GM only", None, SHOWN], [1, "zq", "yes"], [2, "zq"], [3, "opa"]], ["C2:C3"], "opa",
    ),
    "a merged margin": ([ROLL, [1, "zq", None, "Secret"], [2, "zq"], [3, "opa"]], ["D2:D3"], "opa"),
    "a heading that has slipped": (
        [ROLL, [1, "zq", None, "GM only"], [2, "opa"], [3, "zq", None, "x"]], [], "opa",
    ),
    "ditto": ([LOOK, ["Zed (secret)", "zq"], [None, "zq"], ["Al", "opa"]], [], "opa"),
    "ticks to show": ([["Name", "Job", "Public?", None, SHOWN], ["Al", "opa", "x"], ["Z", "zq"]], [], "opa"),
    "noes under the sharing cell": ([ROLL, ["1-2", "opa"], [3, "zq", None, "no"]], [], "opa"),
    "ticks to hide": ([["Name", "Job", "Hide", None, SHOWN], ["Al", "opa"], ["Z", "zq", True]], [], "opa"),
    "a merge with a secret row": (
        [["Name", "Job", "Aim", "GM only", None, SHOWN], ["Z", "zq", "zq", "yes"], ["Al", None, "opa"]],
        ["B2:B3"], "opa",
    ),
    "a merge with a secret column": (
        [["d2", "Secret aim", "Result", None, SHOWN], [1, "zq"], [2, "zq", "opa"]], ["B2:C2"], "opa",
    ),
    "a merged roll": ([ROLL, ["1-2", "zq"], [None, "zq", None, "GM only"], [3, "opa"]], ["A2:A3"], "opa"),
    "repeated headings": (
        [["Name", "Aim (GM)", None, SHOWN], ["opa", "zq"], [], ["Name", "Aim (GM)"], ["opb", "zq"]],
        [], "opa opb",
    ),
    "notes that speak of secrets": (
        [["Name", "GM notes", None, SHOWN], ["opa", "Secret: zq"], ["opb", "zq"]], [], "opa opb",
    ),
    "notes beside the table": ([[*LOOK, None, "GM notes"], ["Al", "opa", None, None, None, "zq"]], [], "opa"),
    "rows with no rolls": ([ROLL, [None, "A dark secret"], [None, "zq (secret)"], [None, "opa"]], [], "opa"),
    "who reads each column": ([THREE, ["Players", "Players", "GM only"], ["Al", "opa", "zq"]], [], "opa"),
    "who reads, first": ([THREE, ["public", "public", "secret"], ["Al", "opa", "zq"]], [], "opa"),
    "who reads, last": ([THREE, ["Al", "opa", "zq"], ["public", "public", "secret"]], [], "opa"),
    "who reads two columns": ([THREE, ["opa", "zq", "zq"], ["Visible to", "GM", "GM"]], [], "opa"),
    "a row of flags": ([THREE, ["Al", "opa", "zq"], ["GM only", "no", "yes"]], [], "opa"),
    "one row's status": ([THREE, ["zq", "public", "secret"], ["Al", "opa", "opb"]], [], "opa opb"),
    "a banner with words": ([LOOK, ["Al", "opa"], ["GM only", "villains"], ["Zed", "zq"]], [], "opa"),
    "a word with words": ([LOOK, ["Al", "opa"], ["Spoilers", "villains"], ["Zed", "zq"]], [], "opa"),
    "a row called Hidden": ([LOOK, ["Hidden", "Foes must guess"], ["Prone", "opa"]], [], "opa"),
    "stop reading": ([LOOK, ["Al", "opa"], ["Players stop reading here"], ["Zed", "zq"]], [], "opa"),
    "the secret told": ([ROLL, ["1-2", "opa"], [3, "Chest. The secret: zq"]], [], "opa"),
    "an HTML comment": ([ROLL, ["1-2", "opa"], [3, "Chest <!-- zq -->"]], [], "opa"),
    "an Obsidian comment": ([ROLL, ["1-2", "opa"], [3, "Chest %%zq%%"]], [], "opa"),
    "a note on its own row": (
        [["Name", "GM notes", None, SHOWN], ["opa", "Don't tell the players that he lies"],
         ["zq", "players must not see this one"]], [], "opa",
    ),
    "secret yeses": (
        [["Name", "Traitor (GM only)", None, SHOWN], ["opa", "yes"], ["opb", "no"]], [], "opa opb",
    ),
    "notes that run on": (
        [["d2", "Result", "GM notes", None, None, SHOWN], [1, "opa", "zq", "zq"], [2, "opb", "zq", "zq"]],
        [], "opa opb",
    ),
    "a dice modifier": ([ROLL, ["1-3", "opa"], [], ["DM +1 if Soc 9+"], ["Edu 8+: -1 DM"]], [], "opa"),
    "units": ([["Item", "Length (dm)", "Mass (gm)", None, SHOWN], ["Rod", "opa", "opb"]], [], "opa opb"),
}  # fmt: skip

FLAG_HEADINGS = [
    *("Hidden (GM only)", "GM/DM only", "Secret (DM only)", "Secret / hidden", "GM only (x = hide)"),
    *("GM only? (tick)", "Hidden in handout", "Secret NPC?", "Hide (y/n)"),
]
SHOW_HEADINGS = [
    *("Public (y/n)", "Is public", "Show players?", "Show to PCs", "Visible to party", "Players"),
    *("Player known", "Known", "Discovered", "Print", "Handout", "Shown? Y/N"),
]
ROW_NOTES = [
    *("Secret until revealed", "hidden until they reach the keep", "not revealed yet", "still secret"),
    *("secret result", "hidden entry", "major spoiler", "hide", "PCs must not know", "leave out of handout"),
    "GM use",
]


def with_column(heading, open_cell, secret_cell):
    return sheet(["Name", "Job", heading, None, SHOWN], ["Al", "opa", open_cell], ["Zed", "zq", secret_cell])


@pytest.mark.parametrize(
    "column",
    [
        *((heading, *cells) for heading in FLAG_HEADINGS for cells in (("no", "yes"), (None, "x"))),
        *((heading, "y", "n") for heading in SHOW_HEADINGS),
        *(("Notes", "Hidden behind a secret door", note) for note in ROW_NOTES),
        *(("Hidden", None, "maybe"), ("Secret?", None, "for now"), ("Spoiler", None, "major")),
    ],
)
def test_a_column_says_which_rows_are_secret(column):
    assert printed(with_column(*column)) == "opa"


@pytest.mark.parametrize(
    "column",
    [("Known", 1, 4), ("Players", "Ann", "Bo"), ("Handout", "A", "B"), ("Notes", "Thick hide", "GM decides")],
)
def test_a_column_of_data_hides_nothing(column):
    assert notes(with_column(*column)) == []


@pytest.mark.parametrize("case", REACHES)
def test_a_mark_reaches_all_that_it_could_mean(case):
    rows, merged, left = REACHES[case]
    assert printed(sheet(*rows, merged=merged)) == left


@pytest.mark.parametrize("name", ["Inn (GM)", "GM loot", "Secrets", "Inn - spoilers", "DM only inn", "InnGM"])
def test_a_mark_in_a_sheets_name_hides_it(name):
    book = sheet(ROLL, ["1-3", "zq"], name=name)
    assert printed(book, name) == ""
    assert "in its name hides the whole table" in notes(book)[1]


def traveller():
    return sheet(["d2", "Range", "DM", None, SHOWN], [1, "opa", 1], [2, "opb", -2])


def test_the_gm_is_told_the_cell_the_words_and_how_to_overrule_them():
    assert notes(traveller()) == [
        "Kept from players:",
        '  Inn!C1: "DM" hides the column "DM".',
        'If a mark means no secret, type "Not secret:" and its words to the right of its table, '
        'as in "Not secret: DM" in Inn!F1.',
    ]


def test_an_overruled_mark_hides_nothing_and_others_still_do():
    book = traveller()
    book.rows["Inn"][0].append("Not secret: dm, Private")
    book.rows["Inn"][1][1] = "opa (private)"
    assert book.charts()["Inn"].headings == ["d2", "Range", "DM", "Chance"]
    assert notes(book) == []
    book.rows["Inn"][2][1] = "zq (DM only)"
    assert printed(book) == "opa"


@pytest.mark.parametrize(("heading", "cell"), [("Truth (DM)", "zq"), ("DM truth", "zq"), ("Job", "zq (DM)")])
def test_an_overruled_heading_leaves_the_same_word_in_force_elsewhere(heading, cell):
    book = sheet(["Range", "DM", heading, None, SHOWN, "Not secret: DM"], ["Far", "opa"], ["Near", 1, cell])
    assert printed(book) == "opa"


@pytest.mark.parametrize("heading", ["Survival DM", "Range (DM)", "Trap (hidden)"])
def test_a_whole_heading_is_overruled(heading):
    book = sheet(["Career", heading, None, SHOWN], ["Navy", "opa of all"])
    assert f'"Not secret: {heading}"' in notes(book)[-1]
    book.rows["Inn"][0].append(f"Not secret: {heading}")
    assert (printed(book), notes(book)) == ("opa", [])


def test_an_overrule_that_matches_nothing_is_reported():
    book = traveller()
    book.rows["Inn"][0].append("Not secret: DM, Survivl")
    assert [line.split(";")[0] for line in notes(book)] == ['Inn!F1: "Not secret: Survivl" overrules nothing']


def test_an_unclear_reach_is_said_to_be_so():
    book = sheet(ROLL, [1, "zq"], [2, "zq", None, HIDDEN], [3, "zq"])
    assert (
        notes(book)[1] == '  Inn!D3: "Hidden from players" hides the whole table, as it could mean any part.'
    )


def test_many_marks_make_one_short_line():
    rows = [[face, "Gem (secret)" if face % 2 else "Gem"] for face in range(1, 101)]
    line = notes(sheet(["d100", "Result", None, SHOWN], *rows))[1]
    assert line == '  Inn!B2: "secret" hides rows 2, 4, 6, 8, 10, 12, … (50 in all).'


def as_made():
    """With the sharing cell that hrxl puts on each bundled sheet."""
    book = Book()
    for name in catalog.bundled().keys() - {"Settings"}:
        book.rows[name][0] += [None, SHOWN]
    return book


def test_a_table_that_takes_a_bundled_name_starts_out_hidden():
    book = as_made().add_sheet("Wild surges", ["d2", "Result"], [1, "zq"], [2, "calm"])
    assert printed(book, "Wild surges") == ""
    assert "the GM's table" in book.rules()["Wild surges"]
    assert notes(book)[1].startswith(
        '  Wild surges: the lack of "Shown to players" hides the whole table; type'
    )
    book.rows["Wild surges"][0] += [None, SHOWN]
    assert printed(book, "Wild surges") == "zq"


def secret_class():
    book = Book().add_wizard().add_row("Classes", {"Class": "Zqdancer", "Like": "Wizard"})
    book.add_column("Classes", "Secret", {"Zqdancer": "yes"})
    book.add_row("Party", {"Name": "opa", "Class": "Fighter 2 / zqdancer 3", "INT": 15})
    book.add_row("Spells per day", {"Class": "Zqdancer", "Level": 3, "1st": 7})
    book.add_row("House rules", {"Topic": "Magic", "Rule": "Zqdancers cast in silence.", "In force": "yes"})
    book.share("Zqdancer tricks", ["d2", "Result"], ["1-2", "zq"])
    return book.share("Inn", ["d2", "Result", "Zqdancer's price"], [1, "A zqdancer", 1], [2, "opb", 2])


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_secret_rows_name_is_hidden_wherever_it_stands(suffix):
    source = source_of(secret_class().render(suffix), suffix)
    assert "zqdancer" not in source.lower()
    assert "opb" in source


def test_a_secret_name_is_found_however_it_is_spaced_but_only_as_whole_words():
    book = sheet(ROLL, [1, "Two zq-dancers"], [2, "A knight (zq)"], [3, "opa, a knight of Zedland"])
    foes = [["Zqdancer", "x"], ["Knight (zq)", "x"], ["Knight"], ["Zed", "x"]]
    assert printed(book.share("Foes", ["Name", "GM only"], *foes)) == "opa"


def test_a_name_of_one_word_needs_its_capital_in_a_sentence():
    results = ["It will rain, opa", "A guard asks opb", "Will is zq", "zq GUARDS", "zq, the red duke", "will"]
    book = sheet(["d6", "Result", None, SHOWN], *map(list, enumerate(results, 1)))
    book.share("Foes", ["Name", "GM only"], ["Will", "x"], ["Guard", "x"], ["Red Duke", "x"], ["Al"])
    shown = [row[1] for row in book.charts(kind="tables", tables=["Inn"])["Inn"].rows]
    assert [text for text in shown if "ask the GM" not in text] == results[:2]


def test_a_secret_class_costs_only_its_own_tracker():
    page, said = render_handout(Campaign(secret_class()), ".html", kind="tracker")
    assert b"Mira" in page and b"zqdancer" not in page.lower()
    assert said[0] == "Left out as hidden from players: opa. --gm keeps them."


def test_a_secret_bundled_row_is_hidden_where_it_is_chosen_but_not_as_a_word():
    book = Book().add_wizard().add_column("Classes", "GM only", {"Wizard": "yes"})
    charts = book.share("Inn", ["d2", "Result"], ["1-2", "A wizard"]).charts(kind="workbook")
    assert charts["Party"].rows[0][:3] == ("Mira", "", "[ask the GM]")
    assert charts["Inn"].rows[0][1] == "A wizard"


def test_what_has_changed_does_not_quote_what_moved_beside_the_table():
    old = sheet(ROLL, ["1-2", "opa"], [3, "zq lurks"])
    new = sheet([*ROLL, "GM notes"], ["1-2", "opa"], [3, "opb", None, None, "zq lurks"])
    assert "zq" not in source_of(new.render(".html", since=Campaign(old)), ".html")


def test_a_handout_names_every_sheet_that_it_leaves_out():
    book = Book().add_sheet("Prices", ["Item", "Cost"], ["Axe", 10]).add_sheet("Plot", ["It was the mayor."])
    for number in range(40):
        book.add_sheet(f"Roll {number}", ["d2", "Result"], ["1-2", "x"])
    hidden, unshared = render_handout(Campaign(book), ".html")[1]
    assert re.findall(r"Roll (\d+)", hidden) == list(map(str, range(40)))
    assert unshared.endswith(": Prices, Plot.")


def test_a_handout_names_what_it_leaves_out_of_a_shared_sheet():
    book = sheet(ROLL, ["1-2", "Ale"], [3, "Stew", None, None, "Prices double in winter"])
    assert render_handout(Campaign(book), ".html")[1] == [
        "Left out as beside or under a table, starting at: Inn!E3."
    ]


@pytest.mark.parametrize("preset", [row[0] for row in catalog.bundled()["Presets"].grid().rows[1:]])
def test_no_bundled_text_is_a_mark(preset):
    assert render_handout(Campaign(Book(Preset=preset)), ".xlsx")[1] == []


def test_check_and_handout_say_what_is_hidden(tmp_path, capsys):
    path = str(traveller().save(tmp_path / "campaign.xlsx"))
    for command in (["check", path], ["handout", path, "-o", str(tmp_path / "a.html")]):
        assert run(command) == 0
        assert 'Inn!C1: "DM" hides the column "DM".' in capsys.readouterr().out
