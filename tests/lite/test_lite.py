"""How a workbook carries hrxl for xlwings Lite."""

import ast
import datetime
import json
import re

import openpyxl
import pytest
import xlwings

from hrxl.cli import run
from hrxl.errors import Refusal
from hrxl.formula.host import Host
from hrxl.hosts.attach import attach
from hrxl.hosts.lite.build import extension
from hrxl.hosts.lite.build.main_py import main_py
from hrxl.hosts.lite.build.shrinking import small_own_source
from hrxl.hosts.lite.diagnose import diagnose
from hrxl.hosts.lite.runtime.values import sheet_cell
from hrxl.registry import FUNCTIONS
from hrxl.workbook.edit.package import Package
from tests.excel.books import built_campaign, package_of, saved_for, small_campaign
from tests.lite.driver import HERE, lite_settings
from tests.workbook.books import parts_of
from tests.workbook.soundness import assert_sound

PART = "xl/webextensions/webextension1.xml"


def test_the_file_is_as_lite_and_excel_store_it():
    parts = parts_of(built_campaign(Host.EXCEL_LITE).to_bytes())
    assert len(parts[PART]) < 500_000
    assert re.findall(r"<we:customFunctionIds>_xldudf_(\w+)<", parts[PART].decode()) == list(FUNCTIONS)
    sheets = "".join(data.decode() for name, data in parts.items() if name.startswith("xl/worksheets/sheet"))
    cells = re.findall(r"<c ([^>]*)><f([^>]*)>[^<]*_xldudf_", sheets)
    assert len(cells) > len(FUNCTIONS)
    assert all("cm=" in cell and 't="array"' in formula for cell, formula in cells)


def test_the_tests_run_the_pyodide_that_the_workbook_asks_for(book):
    tested = json.loads((HERE / "package.json").read_text())["dependencies"]["pyodide"]
    assert lite_settings(book)["pyodideVersion"] == tested


def test_main_py_fits_in_what_lite_stores():
    assert len(main_py().encode()) < 500_000


def test_shrinking_keeps_what_runs_on_its_own_line():
    source = (
        '"""About\nthis."""\n'
        "def größe(wert: dict[\n    str, int\n] = 1) -> int:  # why\n"
        '    """Help."""\n'
        '    return "# kept" * wert\n'
    )
    small = small_own_source(source.encode()).decode()
    assert [word for word in ("About", "dict", "why", "Help") if word in small] == []
    assert small.splitlines()[6] == source.splitlines()[6]
    exec(small, names := {})
    assert names["größe"]() == "# kept"


def test_each_function_has_help_for_each_argument_and_no_type_hint():
    """Lite reads a hint as a converter, and takes no defaults beside *args."""
    definitions = {
        each.name: each for each in ast.parse(main_py()).body if isinstance(each, ast.AsyncFunctionDef)
    }
    for name, function in FUNCTIONS.items():
        definition = definitions[name]
        assert ast.get_docstring(definition) == function.summary
        described = [each.args[0].value for each in definition.decorator_list[1:]]
        assert described == [each.arg for each in definition.args.args]
        assert not definition.args.vararg and not any(each.annotation for each in definition.args.args)


def test_calc_and_import_keep_the_code_and_attach_restores_it(tmp_path):
    path = saved_for(Host.EXCEL_LITE, small_campaign(), tmp_path)
    (table := tmp_path / "Omens.csv").write_text("d2,Result\n1,A crow\n2,A comet\n")
    assert run(["calc", str(path)]) == run(["import", str(table), "--into", str(path)]) == 0
    assert lite_settings(path)["main.py"] == main_py()
    assert all(
        each.dynamic and "_xldudf_" in each.text
        for each in Package.open(path).formulas()
        if each.sheet == "Omens" and each.place == "cell"
    )

    openpyxl.load_workbook(path).save(path)
    assert "hrxl attach" in diagnose(Package.open(path))[0].fix
    assert run(["attach", str(path), "--for", "excel-lite", "--main-py", str(tmp_path / "main.py")]) == 0
    assert lite_settings(path)["main.py"] == (tmp_path / "main.py").read_text("utf-8") == main_py()
    assert not diagnose(Package.open(path))[0].fix


def test_a_gms_own_lite_code_and_other_add_ins_survive(tmp_path):
    package = package_of([])
    attach(package, Host.EXCEL_LITE)
    other = package.read(PART).replace(b"a200008175", b"a104380862").replace(b"A200008175", b"A104380862")
    package.write(PART, other)
    attach(package, Host.EXCEL_LITE)
    own = {
        "main.py": "import xlwings as xw\n\n@xw.func\ndef hello(): ...",
        "requirements.txt": "xlwings==9.0.0\nnumpy",
    }
    for setting in package.xml("xl/webextensions/webextension2.xml").iterfind(".//{*}property"):
        setting.set("value", json.dumps(own.get(setting.get("name"), "kept")))

    for _ in range(2):
        settings = lite_settings(saved_for(Host.EXCEL_LITE, package, tmp_path))
        assert settings["main.py"] == f"{own['main.py']}\n{main_py()}"
        assert settings["requirements.txt"].startswith(own["requirements.txt"] + "\njinja2")
        assert settings["pyodideVersion"] == "kept"
    attach(package, Host.LIBREOFFICE)
    assert {name: extension.setting(package, name) for name in own} == own
    assert package.read(PART) == other
    assert_sound(package.to_bytes())


def test_an_older_xlwings_is_raised_and_a_gms_own_function_is_never_taken_over():
    package = package_of([])
    attach(package, Host.EXCEL_LITE)
    settings = {each.get("name"): each for each in package.xml(PART).iterfind(".//{*}property")}
    settings["requirements.txt"].set("value", json.dumps("xlwings==0.33.11  # required\nnumpy"))
    attach(package, Host.EXCEL_LITE)
    assert extension.setting(package, "requirements.txt").startswith(f"xlwings=={xlwings.__version__}  #")
    settings["main.py"].set("value", json.dumps('@func\n@arg("n", doc="sides")\ndef roll(n): ...'))
    with pytest.raises(Refusal, match=r'"roll" \(in main\.py'):
        attach(package, Host.EXCEL_LITE)


@pytest.mark.parametrize(
    ("number", "number_format", "cell"),
    [
        (46026, "d-mmm", datetime.date(2026, 1, 4)),
        (46026.5, "[$-409]mmmm d, yyyy;@", datetime.date(2026, 1, 4)),
        (0.0625, "h:mm", "1:30"),
        (3, '0 "days"', 3),
        (3, "[Red]0\\d", 3),
        (3, "General", 3),
    ],
)
def test_a_cells_format_tells_a_date_from_a_number(number, number_format, cell):
    assert sheet_cell(number, "Double", number_format) == cell
