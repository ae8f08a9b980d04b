import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hrxl.formula.calls import find_calls, respell
from hrxl.formula.host import Host
from hrxl.formula.labels import add_labels, automatic_labels, replace_labels
from hrxl.formula.tokens import tokens


def calls(formula, separator=","):
    return [
        (call.name, [call.argument(index) for index in range(len(call.arguments))])
        for call in find_calls(formula, separator)
    ]


def masked(formula):
    return re.sub(r'"#[0-9a-f]{8}"', "L", formula)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=CRIT()", [("CRIT", [])]),
        ("=crit( )", [("CRIT", [])]),
        ("=HRXL.CRIT(5,,7)", [("CRIT", ["5", "", "7"])]),
        ("=_xldudf_CRIT(1)+_xludf.ROLL(2)", [("CRIT", ["1"]), ("ROLL", ["2"])]),
        ('=ROLL("a"",)",SUM(1,2))', [("ROLL", ['"a"",)"', "SUM(1,2)"])]),
        ("=ROLL('it''s, )'!A1,{1,2;3,4})", [("ROLL", ["'it''s, )'!A1", "{1,2;3,4}"])]),
        ("=ROLL(Dice[[#This Row],[a,b]])", [("ROLL", ["Dice[[#This Row],[a,b]]"])]),
        ('=ROLL(RULE("a",1),2)', [("ROLL", ['RULE("a",1)', "2"]), ("RULE", ['"a"', "1"])]),
        ('="ROLL(1)"&MYROLL(1)&ROLL!A1&Other.xlsm!ROLL(1)', []),
        ('=ROLL("d6"', []),
    ],
)
def test_finds_calls_and_their_arguments(formula, expected):
    assert calls(formula) == expected


def test_a_decimal_comma_parts_nothing_where_the_separator_is_a_semicolon():
    assert calls("=CRIT(1,5;;{1;2|3;4})", ";") == [("CRIT", ["1,5", "", "{1;2|3;4}"])]


@pytest.mark.parametrize(
    ("host", "prefix"),
    [(None, ""), (Host.EXCEL_WINDOWS, ""), (Host.EXCEL_LITE, "_xldudf_"), (Host.LIBREOFFICE, "HRXL.")],
)
def test_respells_only_the_names(host, prefix):
    formula = 'IF(a1, hrxl.roll("ROLL(1)"), _xldudf_CRIT())'
    assert respell(formula, host) == f'IF(a1, {prefix}ROLL("ROLL(1)"), {prefix}CRIT())'


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('=ROLL("d6")', '=ROLL("d6",L)'),
        ('=ROLL("d6",)', '=ROLL("d6",L)'),
        ("=CRIT()", "=CRIT(,,L)"),
        ("=CRIT(5)", "=CRIT(5,,L)"),
        ("=ABILITY()", "=ABILITY(L)"),
        ('=CRIT(ROLL("d6"))', '=CRIT(ROLL("d6",L),,L)'),
        ('=EXPLAIN("CRIT",5)', '=EXPLAIN("CRIT",5,,L)'),
        ('=EXPLAIN("2d6")', '=EXPLAIN("2d6",L)'),
        (
            '=ROLL("d6",B2)&ROLL("d6",4)&ODDS("d6")&SPELLCOST(1)',
            '=ROLL("d6",B2)&ROLL("d6",4)&ODDS("d6")&SPELLCOST(1)',
        ),
    ],
)
def test_labels_go_in_the_roll_argument(formula, expected):
    assert masked(add_labels(formula)) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('=EXPLAIN("Nerve")', '=EXPLAIN("Nerve",,L)'),
        ('=EXPLAIN("Nerve",7)', '=EXPLAIN("Nerve",7,L)'),
        ('=EXPLAIN("Nerve","Kobold",)', '=EXPLAIN("Nerve","Kobold",L)'),
        ('=EXPLAIN("Nerve",,"mine")', '=EXPLAIN("Nerve",,"mine")'),
        ('=EXPLAIN("Nerve","#0000000a")', '=EXPLAIN("Nerve",L)'),  # from before the rule was written
        ('=EXPLAIN("Gone",,B2)', '=EXPLAIN("Gone",,B2)'),
        ('=EXPLAIN("Gems")&EXPLAIN("Gems",7)', '=EXPLAIN("Gems",L)&EXPLAIN("Gems",7)'),
        ('=ODDS("Nerve",7)', '=ODDS("Nerve",7)'),
    ],
)
def test_the_label_of_a_gms_rule_follows_its_inputs(formula, expected):
    labelled = add_labels(formula, is_rule="Nerve".__eq__)
    assert masked(labelled) == expected
    assert len(automatic_labels(labelled)) == expected.count(",L)")


def test_each_roll_gets_its_own_label():
    assert len(set(automatic_labels(add_labels('=ROLL("d6")+ROLL("d6")')))) == 2


def test_rolling_again_keeps_a_roll_with_its_explanation_and_spares_a_gms_label():
    formula = '=ROLL("d6";"#0000000a")&EXPLAIN("d6";"#0000000a")&ROLL("d6";"#1")'
    again = replace_labels(formula, ";")
    first, second = automatic_labels(again, ";")
    assert first == second != "#0000000a"
    assert masked(again) == '=ROLL("d6";L)&EXPLAIN("d6";L)&ROLL("d6";"#1")'


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"(){}[]'\",;! \n#", "ROLL(", "CRIT(", "A1", "é"])).map("".join))
def test_any_text_is_tokenized_whole_and_labelled_once(text):
    assert "".join(token.text for token in tokens(text)) == text
    labelled = add_labels(text)
    assert add_labels(labelled) == labelled
