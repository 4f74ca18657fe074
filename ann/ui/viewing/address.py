"""The page's address. It holds the run, as `ann.files.link` writes it, and how the page is set."""

from collections.abc import Mapping
from urllib.parse import urlencode

from ann import checks
from ann.errors import InputError
from ann.figures.options import CONTROLS
from ann.files.link import OF_THE_PAGE, read_link, write_link
from ann.lessons import builtin_lessons
from ann.ui.typed import read_whole
from ann.ui.viewing.viewer import Viewer


def open_address(viewer: Viewer, params: Mapping[str, str]) -> None:
    """Set a viewer up from query parameters. A fault is kept, for the stage to show."""
    try:
        if "lang" in params:
            viewer.choose_language(params["lang"].split("-")[0].lower())
        hidden = filter(None, params.get("hide", "").split(","))
        viewer.hidden = frozenset(checks.one_of("hide", name, CONTROLS) for name in hidden)
        viewer.lecturing = checks.one_of("lecture", params.get("lecture", "0"), ("0", "1")) == "1"
        if "lesson" in params:
            name = checks.one_of("lesson", params["lesson"], builtin_lessons())
            lesson = builtin_lessons()[name]
            part = read_whole("part", params.get("part", "1"), 1, len(lesson.parts))
            viewer.open_lesson(lesson, name, part - 1)
        if params.keys() - set(OF_THE_PAGE):
            _open_run(viewer, params)
    except InputError as problem:
        viewer.link_problem = problem
    viewer.shelf = []
    viewer.touch()


def _open_run(viewer: Viewer, params: Mapping[str, str]) -> None:
    """A lesson's part keeps its selection and its tried input, if the run is still its own."""
    link, part = read_link(params), viewer.reading and viewer.reading.part
    if part and not link.needs_table and link.run().experiment == part.experiment:
        if (link.updates, link.phase) == (part.updates, part.phase) and not link.run().changes:
            return
        viewer.follow(link)
        viewer.selection = part.selection
    else:
        viewer.follow(link)


def address(viewer: Viewer) -> str | None:
    """Return the query without `at` and `phase`, which the browser adds as it plays.

    While a link is not yet open, the address stays as it came, so that the link is not lost.
    Raises InputError if the run has grown too long for a link.
    """
    if viewer.awaited or viewer.link_problem:
        return None
    params = write_link(viewer.run)
    if viewer.reading and viewer.reading.name:
        params |= {"lesson": viewer.reading.name, "part": str(viewer.reading.place + 1)}
    if viewer.hidden:
        params["hide"] = ",".join(name for name in CONTROLS if name in viewer.hidden)
    if viewer.lecturing:
        params["lecture"] = "1"
    if viewer.chose_language:  # otherwise each reader gets their browser's
        params["lang"] = viewer.words.language
    return urlencode(params, safe=",:;")
