"""The page's address. It holds the run, as `ann.files.link` writes it, and how the page is set."""

from collections.abc import Mapping
from urllib.parse import urlencode

from ann import checks
from ann.errors import InputError
from ann.explanation.selection import LETTERS, Selection
from ann.figures.options import CONTROLS, Options
from ann.files.link import OF_THE_PAGE, read_link, write_link
from ann.files.spelling import NOTHING
from ann.lessons import Part, builtin_lessons
from ann.ui.typed import read_whole
from ann.ui.viewing.moments import Moment
from ann.ui.viewing.viewer import Viewer

FOR_EDITING = ("click", "new_class")  # options that a link leaves to whoever opens it


def open_address(viewer: Viewer, params: Mapping[str, str]) -> None:
    """Set a viewer up from query parameters. A fault is kept, for the stage to show."""
    viewer.options = Options()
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
        _open_views(viewer, params)
    except InputError as problem:
        viewer.link_problem = problem
    viewer.shelf = []
    viewer.touch()


def _open_run(viewer: Viewer, params: Mapping[str, str]) -> None:
    """A lesson's part keeps its tried input, if the run is still its own."""
    link, part = read_link(params), viewer.reading and viewer.reading.part
    is_its_run = part and not link.needs_table and link.run().experiment == part.experiment
    if not (part and is_its_run):
        viewer.follow(link)
        return
    moment = Moment.named(link.updates, link.phase, viewer.K)
    is_on_trial = part.tried and not moment.phase(viewer.K).knows_loss
    if is_on_trial and link.updates == part.updates and not link.changes:
        viewer.moment = moment
    elif link.changes or (link.updates, link.phase) != (part.updates, part.phase):
        viewer.follow(link)
        viewer.selection = part.selection


def _open_views(viewer: Viewer, params: Mapping[str, str]) -> None:
    """Read `select=W2.0.1` and `view=output:hidden,digits:6`."""
    if viewer.awaited:  # they speak of a network that is not there yet
        return
    if "select" in params:
        viewer.selection = _read_selection(params["select"], viewer.run.experiment.sizes)
    for choice in filter(None, params.get("view", "").split(",")):
        name, _, text = choice.partition(":")
        viewer.choose_option(name, text)


def _read_selection(text: str, sizes: tuple[int, ...]) -> Selection | None:
    if text == NOTHING:
        return None
    kind = next((kind for kind, letter in LETTERS.items() if text.startswith(letter)), None)
    place = text[1:].split(".")
    if kind is None or len(place) != 2 + (kind == "weight"):
        raise InputError("link_cut_short", name="select")
    k = read_whole("select", place[0], int(kind != "neuron"), len(sizes) - 1)
    within = zip(place[1:], (sizes[k], sizes[k - 1]), strict=False)
    return Selection(kind, k, *(read_whole("select", n, 0, size - 1) for n, size in within))


def _views(viewer: Viewer) -> dict[str, str]:
    """Return what sets the way of looking apart from the usual one, or from the lesson's."""
    usual = viewer.reading.part if viewer.reading and viewer.reading.name else Part()
    params, at = {}, viewer.selection
    if at or usual.selection:
        params["select"] = LETTERS[at.kind] + ".".join(map(str, at.place)) if at else NOTHING
    chosen = vars(viewer.options) | {"sample": min(viewer.options.sample + 1, viewer.run.batch)}
    unchosen = vars(usual.options) | {"sample": usual.options.sample + 1}
    names = (name for name in chosen if name not in FOR_EDITING and chosen[name] != unchosen[name])
    if view := ",".join(f"{name}:{_spelled(chosen[name])}" for name in names):
        params["view"] = view
    return params


def _spelled(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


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
    params |= _views(viewer)
    if viewer.hidden:
        params["hide"] = ",".join(name for name in CONTROLS if name in viewer.hidden)
    if viewer.lecturing:
        params["lecture"] = "1"
    if viewer.chose_language:  # otherwise each reader gets their browser's
        params["lang"] = viewer.words.language
    return urlencode(params, safe=",:;")
