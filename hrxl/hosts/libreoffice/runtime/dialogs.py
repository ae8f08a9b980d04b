"""The menu's few questions."""

from collections.abc import Sequence
from pathlib import Path

import uno
from com.sun.star.awt import Selection
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK_CANCEL
from com.sun.star.awt.MessageBoxType import QUERYBOX
from com.sun.star.awt.PosSize import POS
from com.sun.star.ui.dialogs.TemplateDescription import FILESAVE_AUTOEXTENSION

from hrxl.hosts.libreoffice.runtime.office import Uno, service
from hrxl.live.declare import NO, YES, Question

_OK, _CANCEL = 1, 2
_NARROW, _WIDE, _MARGIN, _LABEL, _LINE, _BUTTON = 230, 370, 8, 56, 18, 50  # in the dialog's own units
_LINES_LISTED = 16


def ask(
    model: Uno, title: str, questions: Sequence[Question], answers: Sequence[str], note: str
) -> list[str]:
    """Shows a form that is filled in with `answers`. Gives the GM's own, or none if they cancel."""
    form = service("awt.UnoControlDialogModel")

    def add(kind: str, x: int, y: int, width: int, height: int = 13, **settings: object) -> Uno:
        part = form.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        place = {"PositionX": x, "PositionY": y, "Width": width, "Height": height}
        for name, value in (place | settings).items():
            setattr(part, name, value)
        form.insertByName(f"part{len(form.getElementNames())}", part)
        return part

    whole = _WIDE if any(question.suggestions or question.is_file for question in questions) else _NARROW
    left, parts, y = _MARGIN + _LABEL, [], _MARGIN
    width = whole - left - _MARGIN
    for question, answer in zip(questions, answers, strict=True):
        if isinstance(question.default, bool):
            parts.append(add("CheckBox", left, y, width, Label=question.label, State=int(answer == YES)))
        else:
            add("FixedText", _MARGIN, y + 2, _LABEL, Label=question.label)
            if choices := tuple(question.choices):
                parts.append(add("ListBox", left, y, width, Dropdown=True, StringItemList=choices))
                parts[-1].SelectedItems = (choices.index(answer),)
            elif lines := question.suggestion_lines:
                box = add(
                    "ComboBox", left, y, width, Dropdown=True, Autocomplete=False, LineCount=_LINES_LISTED
                )
                box.StringItemList, box.Text = tuple(lines.values()), lines.get(answer, answer)
                parts.append(box)
            elif question.is_file:
                parts.append(add("FileControl", left, y, width, Text=_beside(model, answer)))
            else:
                parts.append(add("Edit", left, y, width, Text=answer))
        y += _LINE
    if note:
        add("FixedText", _MARGIN, y, whole - 2 * _MARGIN, 26, Label=note, MultiLine=True)
        y += 28
    add("Button", whole - 2 * (_BUTTON + _MARGIN), y, _BUTTON, PushButtonType=_OK, DefaultButton=True)
    add("Button", whole - _BUTTON - _MARGIN, y, _BUTTON, PushButtonType=_CANCEL)
    form.Title, form.Width, form.Height = title, whole, y + _LINE + 4

    dialog, window = service("awt.UnoControlDialog"), _window(model)
    dialog.setModel(form)
    dialog.createPeer(window.getToolkit(), window)
    behind, own = window.getPosSize(), dialog.getPosSize()
    dialog.setPosSize((behind.Width - own.Width) // 2, (behind.Height - own.Height) // 3, 0, 0, POS)
    for control in dialog.getControls():
        if hasattr(control, "setSelection"):  # so that typing replaces a suggested answer
            control.setSelection(Selection(0, len(control.getText())))
    try:
        if dialog.execute() != _OK:
            return []
        return [_answer(part, question) for part, question in zip(parts, questions, strict=True)]
    finally:
        dialog.dispose()


def _beside(model: Uno, answer: str) -> str:
    """For a bare name, the file that hrxl would have saved beside the document, if it is there."""
    saved = path_of(model)
    if Path(answer).name != answer:
        return answer
    usual = saved and saved.with_name(f"{saved.stem} {answer}")
    return str(usual) if usual and usual.is_file() else ""


def picked_path(answer: str) -> Path:
    """The file that a form's box holds, as a path or as an address."""
    return Path(uno.fileUrlToSystemPath(answer) if answer.startswith("file:") else answer)


def _answer(part: Uno, question: Question) -> str:
    if isinstance(question.default, bool):
        return YES if part.State else NO
    return question.choices[int(part.SelectedItems[0])] if question.choices else str(part.Text)


def confirm(model: Uno, title: str, text: str) -> bool:
    window = _window(model)
    box = window.getToolkit().createMessageBox(window, QUERYBOX, BUTTONS_OK_CANCEL, title, text)
    return bool(box.execute() == _OK)


def path_of(model: Uno) -> Path | None:
    """Where the document is saved, if that is on this computer."""
    url = model.getURL()
    return Path(uno.fileUrlToSystemPath(url)) if url.startswith("file:") else None


def ask_where_to_save(model: Uno, title: str, name: str) -> Path | None:
    """The file that the GM picks, if any. It starts beside the document, and asks before replacing."""
    picker, suffix = service("ui.dialogs.FilePicker"), Path(name).suffix
    picker.initialize((FILESAVE_AUTOEXTENSION,))
    picker.setTitle(title)
    picker.appendFilter(f"{suffix} file", f"*{suffix}")
    if beside := path_of(model):
        picker.setDisplayDirectory(uno.systemPathToFileUrl(str(beside.parent)))
    picker.setDefaultName(name)
    if picker.execute() != _OK:
        return None
    return Path(uno.fileUrlToSystemPath(picker.getSelectedFiles()[0]))


def _window(model: Uno) -> Uno:
    return model.getCurrentController().getFrame().getContainerWindow()
