import pytest

from tests.built import copy_output
from tests.libreoffice.office import Office


@pytest.fixture(scope="module")
def office():
    with Office() as office:
        yield office


@pytest.fixture(scope="session")
def new_campaign(tmp_path_factory):
    """The file that `hrxl new` makes."""
    command = ["new", "Salt Marches.xlsx", "--for", "libreoffice"]
    return copy_output(command, tmp_path_factory.mktemp("new")) / "Salt Marches.xlsx"


@pytest.fixture(scope="session")
def demo_campaign(tmp_path_factory):
    return copy_output(["demo"], tmp_path_factory.mktemp("demo")) / "hrxl-demo" / "campaign.xlsx"
