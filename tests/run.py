"""Set up everything that the tests need, and run them on every core.

    python3 tests/run.py [--quick | --wine | --install-only] [pytest's arguments]

It makes .venv, and on Debian or Ubuntu installs the programs that some tests drive, if it may do so
without asking for a password. The tests of a program that is missing are skipped; with CI=true they fail.
What is already installed is left alone.

--quick runs only the tests of the core, which need no program but Python.
--wine adds the tests of Windows Python under Wine, which need micromamba and are never skipped.
--install-only makes .venv, and runs nothing.
-n0 runs the tests in one process.
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed"
CURRENT_OFFICE = VENV / "libreoffice-current"

# The folders and files of tests/ that --quick runs, but for the tests that are marked `slow`.
QUICK = [
    "dice",
    "tables",
    "rules",
    "my_rules",
    "fights",
    "formula",
    "release/test_answers.py",
    "packaging/test_layers.py",
]

DEBIAN_PACKAGES = [
    *("libreoffice-calc", "libreoffice-writer", "python3-uno"),
    *("xvfb", "xdotool", "imagemagick", "poppler-utils", "chromium", "git"),
    *("xauth", "x11-apps", "fonts-dejavu-core", "fonts-crosextra-carlito", "fonts-liberation"),
]
WINE_PACKAGES = ["wine", "wine64", "binutils-mingw-w64-x86-64"]
WINE_PROGRAMS = ["wine", "wineserver", "x86_64-w64-mingw32-ld"]


def succeeds(*command, **options):
    print("+", *command, flush=True)
    try:
        return subprocess.run([str(word) for word in command], cwd=ROOT, **options).returncode == 0
    except OSError as error:
        print(error)
        return False


def install_once(stamp, recipe, install):
    """Calls `install`, unless the stamp shows that it has succeeded for this recipe. Says whether it has."""
    if stamp.exists() and stamp.read_text("utf-8") == recipe:
        return True
    stamp.unlink(missing_ok=True)
    if not install():
        return False
    stamp.write_text(recipe, "utf-8")
    return True


def install_hrxl():
    import tomllib  # only after the check of Python's version

    def install():
        if not PYTHON.exists() or not succeeds(PYTHON, "-m", "pip", "--version"):
            make_environment()
        return succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")

    if not PYTHON.exists():  # a link to a Python that has gone
        INSTALLED.unlink(missing_ok=True)
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    recipe = repr([str(ROOT), asked["build-system"], asked["project"], asked["tool"]["hatch"]])
    if not install_once(INSTALLED, recipe, install):
        sys.exit("pip could not install hrxl; its reasons are above.")


def make_environment():
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make a virtual environment; on Debian or Ubuntu, install python3-venv.")


def is_installed(package):
    status = subprocess.run(["dpkg-query", "-W", "-f=${Status}", package], capture_output=True, text=True)
    return status.stdout == "install ok installed"


def install_programs():
    """Gives what is still missing."""
    if not shutil.which("apt-get"):
        return [
            program for program in ("soffice", "chromium", "Xvfb", "pdftotext") if not shutil.which(program)
        ]
    return install_packages(DEBIAN_PACKAGES + ([] if shutil.which("npm") else ["nodejs", "npm"]))


def install_packages(wanted):
    """Gives the Debian packages that are still missing."""
    missing = [package for package in wanted if not is_installed(package)]
    apt = [*([] if os.geteuid() == 0 else ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    if missing and succeeds(*apt, "update", "-qq"):
        install = [*apt, "install", "-qq", "--no-install-recommends"]
        if not succeeds(*install, *missing, stdout=subprocess.DEVNULL):
            for package in missing:  # one that this system lacks must not cost the others
                succeeds(*install, package, stdout=subprocess.DEVNULL)
    return [package for package in missing if not is_installed(package)]


def install_wine():
    """The tests fetch Windows Python and its wheels themselves, into .venv."""
    if not shutil.which("micromamba"):
        sys.exit("--wine needs micromamba on the PATH, to fetch Windows Python from conda-forge.")
    if shutil.which("apt-get"):
        install_packages(WINE_PACKAGES)
    if missing := [program for program in WINE_PROGRAMS if not shutil.which(program)]:
        sys.exit(f"--wine needs {', '.join(missing)}; on Debian, install {' '.join(WINE_PACKAGES)}.")
    os.environ["HRXL_WINE"] = "1"


def install_current_office():
    """A recent LibreOffice beside the system's, unpacked inside .venv."""
    if not os.environ.get("HRXL_CURRENT_SOFFICE") and shutil.which("apt-get"):
        unpack = ["bash", str(ROOT / "tests/libreoffice/unpack-current.sh"), str(CURRENT_OFFICE)]
        print("+", *unpack, flush=True)
        unpacked = subprocess.run(unpack, stdout=subprocess.PIPE, text=True)
        if unpacked.returncode == 0:
            os.environ["HRXL_CURRENT_SOFFICE"] = unpacked.stdout.splitlines()[-1]
    return [] if os.environ.get("HRXL_CURRENT_SOFFICE") else ["a current LibreOffice"]


def install_node_packages():
    """Gives what is still missing."""
    manifests = sorted(ROOT.glob("tests/*/package.json"))
    return [f"the npm packages of tests/{each.parent.name}" for each in manifests if not npm_install(each)]


def npm_install(manifest):
    npm, folder = shutil.which("npm"), manifest.parent
    return install_once(
        folder / "node_modules" / ".installed",
        manifest.read_text("utf-8"),
        lambda: npm and succeeds(npm, "install", "--no-audit", "--no-fund", "--no-save", "--prefix", folder),
    )


def run_pytest(*arguments):
    # Without bytecode, each worker and each Python that a test starts compiles hrxl again.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [PYTHON, "-m", "pytest", "-rsfE", "--numprocesses=logical", *arguments]
    status = subprocess.run(command, cwd=ROOT, env=environment).returncode
    if status < 0:
        print(f"\npytest was ended by signal {-status}.")
    return status == 0


def run_quick_tests(arguments):
    paths = " ".join(f"tests/{name}" for name in QUICK)
    return run_pytest("--dist=worksteal", "-o", f"testpaths={paths}", "-m", "not slow", *arguments)


def run_all_tests(arguments):
    missing = [*install_programs(), *install_current_office(), *install_node_packages()]
    if missing and os.environ.get("CI") == "true":
        sys.exit(f"Could not install {', '.join(missing)}; with CI=true no test may be skipped for that.")
    passed = run_pytest("--dist=loadgroup", "--no-loadscope-reorder", *arguments)  # see conftest.py
    if missing:
        print(f"Not installed, so their tests were skipped: {', '.join(missing)}.")
    return passed


def main():
    if sys.version_info < (3, 11):
        sys.exit(f"hrxl needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    scope = parser.add_mutually_exclusive_group()
    for flag in ("--quick", "--wine", "--install-only"):
        scope.add_argument(flag, action="store_true", help=argparse.SUPPRESS)
    options, arguments = parser.parse_known_args()
    if options.wine:
        install_wine()
    install_hrxl()
    if not options.install_only:
        passed = run_quick_tests(arguments) if options.quick else run_all_tests(arguments)
        sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
