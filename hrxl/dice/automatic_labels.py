"""The labels that hrxl gives to rolls, as against those that a GM makes up."""

import os
import re

_AUTOMATIC_LABEL = re.compile(r"#[0-9a-f]{8}")


def new_label() -> str:
    return "#" + os.urandom(4).hex()


def is_automatic_label(value: object) -> bool:
    return isinstance(value, str) and bool(_AUTOMATIC_LABEL.fullmatch(value))
