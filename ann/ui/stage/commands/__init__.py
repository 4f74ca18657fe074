"""What the stage's controls do. A control names its command in `data-do`."""

from ann.errors import InputError
from ann.ui.stage.commands import looking, network, teaching, time
from ann.ui.stage.wire import Command
from ann.ui.viewing.viewer import Viewer

COMMANDS = {
    function.__name__: function
    for module in (time, network, looking, teaching)
    for function in module.COMMANDS
}


def obey(viewer: Viewer, command: Command) -> None:
    """Carry a command out. A bad one raises InputError, and changes nothing."""
    try:
        COMMANDS[command["do"]](viewer, command)
    except (KeyError, IndexError) as error:
        raise InputError("request") from error
