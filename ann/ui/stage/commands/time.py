"""Commands that move through a run, or between runs."""

from ann import checks
from ann.explanation.phases import phases
from ann.run import MOST_UPDATES
from ann.ui.stage.wire import Command
from ann.ui.typed import read_number, read_whole
from ann.ui.viewing.moments import speeds
from ann.ui.viewing.viewer import Viewer

MOST_EPOCHS = 10_000_000
EPOCHS_TO_FIND_A_LOSS = 1_000_000


def reset(viewer: Viewer, command: Command) -> None:
    viewer.reset()


def scrub(viewer: Viewer, command: Command) -> None:
    updates = read_whole("update", command["value"], 0, MOST_UPDATES)
    viewer.travel(min(updates, viewer.furthest))


def train_to(viewer: Viewer, command: Command) -> None:
    per_epoch, now, text = viewer.run.updates_per_epoch, viewer.moment.updates, command["value"]
    kind = checks.one_of("goal", command["kind"], ("epoch", "update", "loss"))
    name = viewer.words(f"stage.goal.{kind}")
    if kind == "loss":
        loss = checks.positive(name, read_number(name, text))
        viewer.travel((now // per_epoch + EPOCHS_TO_FIND_A_LOSS) * per_epoch, loss)
    else:
        unit = per_epoch if kind == "epoch" else 1
        viewer.travel(read_whole(name, text, 0, MOST_EPOCHS * per_epoch // unit) * unit)


def set_speed(viewer: Viewer, command: Command) -> None:
    choices = speeds(viewer.run.updates_per_epoch)
    viewer.speed = choices[read_whole("speed", command["value"], 0, len(choices) - 1)]


def bring_back(viewer: Viewer, command: Command) -> None:
    viewer.bring_back(read_whole("run", command["value"], 0, len(viewer.shelf) - 1))


def pin(viewer: Viewer, command: Command) -> None:
    viewer.pin()


def go_to_phase(viewer: Viewer, command: Command) -> None:
    viewer.go_to({phase.name: phase for phase in phases(viewer.K)}[command["value"]])


COMMANDS = (reset, scrub, train_to, set_speed, bring_back, pin, go_to_phase)
