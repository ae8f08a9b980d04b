"""Every command, gathered from whatever files `commands` holds."""

import importlib
import pkgutil

from hrxl.formula.host import Host
from hrxl.live import commands
from hrxl.live.declare import DECLARED, Command

GROUPS = ("Rolls", "Fights", "Tables", "Handouts", "Workbook")

for _found in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
    importlib.import_module(_found.name)


def _place(command: Command) -> tuple[int, str]:
    """By group and then by file, whichever file was imported first. The sort keeps a file's own order."""
    return GROUPS.index(command.group), command.procedure.__module__ if command.procedure else command.name


#: By name, in the menu's order.
COMMANDS: dict[str, Command] = {each.name: each for each in sorted(DECLARED.values(), key=_place)}


def commands_for(host: Host) -> list[Command]:
    return [command for command in COMMANDS.values() if host in command.hosts]


def groups_for(host: Host) -> dict[str, list[Command]]:
    """A host's commands under the headings of their groups."""
    groups: dict[str, list[Command]] = {}
    for command in commands_for(host):
        groups.setdefault(command.group, []).append(command)
    return groups
