"""Reads the answers of Excel's Save As and Open dialogs."""

from pathlib import Path

from hrxl.errors import Refusal


def chosen_path(answer: str) -> Path:
    """The file to write, or a refusal of the web address that Excel gives for OneDrive and SharePoint.

    xlwings finds the synced copy only of a file that exists already, and a guess could be the wrong folder.
    """
    if _is_on_the_web(answer):
        raise Refusal(
            f'Nothing was saved, because "{answer}" is in OneDrive or SharePoint, where hrxl cannot write '
            "from Excel; click the button again, choose a folder outside them, such as Downloads, "
            "and move the file afterwards"
        )
    return Path(answer)


def path_to_read(answer: str) -> Path:
    if _is_on_the_web(answer):
        raise Refusal(
            f'"{answer}" is in OneDrive or SharePoint, where hrxl cannot read from Excel; '
            "copy it to a folder outside them, such as Downloads, and choose the copy"
        )
    return Path(answer)


def _is_on_the_web(answer: str) -> bool:
    return answer.lower().startswith(("https://", "http://"))
