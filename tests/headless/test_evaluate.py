"""Formulas give what a spreadsheet gives. Each expected value was worked out from the cells below."""

import datetime
import gc
import weakref

import pytest

from hrxl.campaign import Answer, Campaign
from hrxl.formula.openformula import from_openformula
from hrxl.functions.arguments import BLANK
from hrxl.hosts.headless.evaluate import Evaluator
from hrxl.hosts.headless.saved_workbook import SavedWorkbook
from hrxl.tables.cells import CellError, Uncomputed
from hrxl.tables.grid import Grid, GridBook
from hrxl.workbook.read.saved_formula import SavedFormula

BOOK = GridBook(
    [
        Grid("Fight", [["Name", "HP"], ["orc", 7], ["ogre", 30], ["orc", None], [" imp ", "gone"]]),
        Grid("GM's notes", [[datetime.date(2024, 1, 4), CellError("#DIV/0!"), Uncomputed("1+1"), "=1+1"]]),
    ]
)
NAMES = [("Health", "Fight!$B$2:$B$5"), ("Beside", "Fight!A1"), ("Loop", "Loop+1")]


def answer(formula, campaign=None):
    names = [SavedFormula("", name, text, "name") for name, text in NAMES]
    return Evaluator(SavedWorkbook(BOOK, lambda sheets: names), lambda _: campaign or Campaign()).evaluate(
        formula
    )


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1+2", 3),
        ("=SUM(B2:B5)", 37),
        ("=B4", 0),
        ("=SUM(1;2)", 3),
        ("={1,2;3,4}*2", [[2, 4], [6, 8]]),
        ("=SUM(health)", 37),
        ("='GM''s notes'!A1+1", 45296),
        ("='GM''s notes'!D1", "=1+1"),
        ('=INDEX(B2:B5,MATCH("OGRE",A2:A5,0))', 30),
        ('=SUMIFS(B2:B5,A2:A5,"orc")', 7),
        ('=_xlfn.TEXTJOIN("/",TRUE,IF(A2:A4="orc",A2:A4,""))', "orc/orc"),
        ('=HYPERLINK("#Fight!A1","Go")', "Go"),
        ('=INDIRECT("Fight!B"&3)', 30),
        ("=0.1+0.2=0.3", True),
        ('=0.07*100&"%"', "7%"),
        ('=1/3&""', "0.333333333333333"),
        ('=CONCATENATE(0.07*100,"%")', "7%"),
        ("=SUM(CHOOSE(1,B2:B3,B2:B5))", 37),
        ("=VLOOKUP(30,CHOOSE({1,2},B2:B3,A2:A3),2,FALSE)", "ogre"),
        ("=B2<>B3", True),
        ("=B2>=7", True),
        ('=B4=""', True),
        ("=SUMPRODUCT(--ISNUMBER(B2:B5))", 2),
        ("=SUMPRODUCT(--ISBLANK(Health))", 1),
        ("=SUMPRODUCT(LEN(TRIM(A2:A5)))", 13),
        ("=SUMPRODUCT(1/COUNTIF(A2:A4,A2:A4))", 2),
        ("=SUM(ROW(A2:A5))+SUM(COLUMN(B1:C1))", 19),
        ('=SMALL(IF(A2:A5="orc",ROW(A2:A5)),2)', 4),
        ("=SUM(LARGE(B2:B5,{1,2}))", 37),
        ("=MOD(B2:B3,4)", [[3], [2]]),
        ('=VLOOKUP({"ogre","orc"},A2:B5,2,FALSE)', [[30, 7]]),
        ("=LET(hp,B2:B3,SUM(ABS(hp-10)))", 23),
        ("=SUM(A2:INDEX(B2:B5,MATCH(30,B2:B5,0)))", 37),
        ('=ROLL("2d6","3 4")+_xldudf_ROLL("d6",2)+hrxl.roll("d6",1)', 10),
        ('=ROLL("2d6",{3,4})', 7),
        ('=IFERROR(ROLL("4d"),"caught")', "caught"),
        ('=UPPER("épée")&CEILING(50*1.1,5)&(1=1)', "ÉPÉE55TRUE"),
        ('=SUM(INDIRECT("Health"))', 37),
        ('=ROLL ("d6"; 3)', 3),
        ('=ISERROR(ROLL("4d")>=15)', True),
        ('=IF(B2=7,"idle",ROLL("4d"))', "idle"),
        ('=INDEX(ODDS("2d2"),2,2)', 0.5),
    ],
)
def test_gives(formula, expected):
    given = answer(formula)
    assert (given.value, given.refusal) == (expected, None)
    assert type(given.value) is type(expected)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('=ROLL("d20",21)+1', "21"),
        ('=ROLL("d6",ROLL("d20",21))', "21"),
        ('=ROLLTABLE("Melee fumbels")', "Melee fumbles"),
        ('="You roll "&ROLLTABLE("Melee fumbels")', "Melee fumbles"),
        ('=EXPLAIN("ROLL","d20",21)', "21"),
        ('=ROL("d6")', 'did you mean "ROLL"'),
        ("=IFERROR(NOSUCH(1),0)", "no function NOSUCH"),
        ('=IFERROR(AGGREGATE(15,6,B2:B5/1,1),"")', "AGGREGATE"),
        ("=IFERROR('GM''s notes'!C1,0)", "not stored"),
        ("=IFERROR([1]Other!A1,0)", "another workbook"),
        ("=IFERROR(SUM(Fight:Other!A1),0)", "several sheets"),
        ('=LOOKUP(2,1/(B2:B5<>""),A2:A5)', "nearest match"),
        ('=IFERROR(VALUE("1,200"),0)', "in its own way"),
        ("=Beside", "other cells in each place"),
        ("=Loop", "defined by itself"),
        ("='GM''s notes'!B1", "#DIV/0!"),
        ("=INT(A2)", "#VALUE!"),
        ("=Nowhere!A1", "#REF!"),
        ("=CRIT(wizard)", "#NAME?"),
        ('=ROLL("d6"', "never closed"),
        ('=ROLL("d6)', "closing"),
        ("=1),2", "closes no bracket"),
        ("=1+", "not written as a formula"),
        ("=1,2", "comma outside"),
        ("=" + "(" * 500 + "1" + ")" * 500, "deep"),
        (" = ", "empty"),
        pytest.param('="\udcff"', "encoding", id="undecodable"),
    ],
)
def test_refuses(formula, words):
    refusal = answer(formula).refusal
    assert refusal.startswith("⚠")
    assert words in refusal


class Recorder(Campaign):
    def answer(self, name, arguments):
        self.arguments = arguments
        return Answer(1, None, False)


def test_left_out_blank_empty_and_zero_arguments_stay_apart():
    recorder = Recorder()
    answer('=EXPLAIN("CRIT", ,B4,B4&"",0,A2:B3,1/0)', recorder)
    assert recorder.arguments == [
        "CRIT",
        None,
        BLANK,
        "",
        0,
        [["orc", 7], ["ogre", 30]],
        CellError("#DIV/0!"),
    ]


def test_nothing_of_an_evaluation_stays_in_memory():
    campaign = Campaign()
    watched = weakref.ref(campaign)
    assert answer('=ROLL("d1")', campaign).value == 1
    del campaign
    gc.collect()
    assert watched() is None


def test_an_interruption_is_not_taken_for_an_error_cell():
    class Interrupted(Campaign):
        def answer(self, name, arguments):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        answer('=IFERROR(ROLL("d6"),0)', Interrupted())


def test_an_openformula_reads_as_excel_spells_it():
    formula = """COM.MICROSOFT.CONCAT([.A1];[$'it''s'.$A$1:.B2];[$Log.A:.A];"[.A1]";{1;"a;|"|3;4})"""
    assert from_openformula(formula) == """CONCAT(A1;'it''s'!$A$1:B2;Log!A:A;"[.A1]";{1,"a;|";3,4})"""
