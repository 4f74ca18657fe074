"""Commands of lessons, lecture mode and the page as a whole."""

from dataclasses import replace
from urllib.parse import parse_qsl

from ann import checks
from ann.figures.options import CONTROLS
from ann.ui.stage.wire import Command
from ann.ui.typed import read_whole
from ann.ui.viewing.address import open_address
from ann.ui.viewing.viewer import Viewer


def turn(viewer: Viewer, command: Command) -> None:
    """Go to the next or the previous part. A clicker first reveals an open question's answer."""
    if not (reading := viewer.reading):
        return
    way = command["value"]
    place = reading.place + {"next": 1, "click": 1, "back": -1}[way]
    if way == "click" and reading.part.question and reading.answer is None:
        viewer.reading = replace(reading, answer=-1)
    elif 0 <= place < len(reading.lesson.parts):
        viewer.open_lesson(reading.lesson, reading.name, place)


def answer(viewer: Viewer, command: Command) -> None:
    if viewer.reading and (question := viewer.reading.part.question):
        choice = read_whole("answer", command["value"], 0, len(question.choices) - 1)
        viewer.reading = replace(viewer.reading, answer=choice)


def leave_lesson(viewer: Viewer, command: Command) -> None:
    viewer.reading = None


def lecture(viewer: Viewer, command: Command) -> None:
    viewer.lecturing = command["value"] == "true"


def show_control(viewer: Viewer, command: Command) -> None:
    control = {checks.one_of("control", command["name"], CONTROLS)}
    viewer.hidden = (
        viewer.hidden - control if command["value"] == "true" else viewer.hidden | control
    )


def set_language(viewer: Viewer, command: Command) -> None:
    viewer.choose_language(command["value"])


def reopen(viewer: Viewer, command: Command) -> None:
    """The server has started anew, and the browser tells it where they were."""
    open_address(viewer, dict(parse_qsl(command["value"], keep_blank_values=True)))


COMMANDS = (turn, answer, leave_lesson, lecture, show_control, set_language, reopen)
