"""The stage's scenery: its panels and controls as HTML, and its colours, but not its pictures."""

import html
import math
import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import jinja2
from markupsafe import Markup

from ann.core.activations import ACTIVATIONS, NAMES
from ann.data.builtin import BUILTIN
from ann.errors import InputError
from ann.examples import EXAMPLES
from ann.explanation.phases import phases
from ann.explanation.pointing import symbol
from ann.explanation.style import FEWEST_DIGITS, MOST_DIGITS
from ann.figures.limits import MOST_LAYERS, MOST_NEURONS
from ann.figures.names import class_names
from ann.figures.options import CHOICES, CONTROLS
from ann.figures.panels import graph
from ann.figures.panels.output import output_view, output_views
from ann.figures.panels.pictures import is_picture
from ann.figures.panels.plane import is_plane
from ann.lessons import builtin_lessons
from ann.text import LANGUAGES
from ann.ui.stage import views
from ann.ui.viewing.address import address
from ann.ui.viewing.bench import RATES
from ann.ui.viewing.moments import READY, Moment, speeds
from ann.ui.viewing.shelf import data_name, example_name
from ann.ui.viewing.viewer import LECTURE_HIDES, Viewer

TEMPLATES = Path(__file__).parent / "templates"
DEEP = 4  # layers, beyond which the graph gets more of the stage
GRAPH_PER_PHASE = 80  # pixels of its width. With fewer, the phases go by their numbers.
TIGHT_PITCH = 80  # pixels between layers, below which their controls slim down


@dataclass(frozen=True)
class Scenery:
    """What the browser needs anew with each edition."""

    html: str
    state: dict[str, object]  # becomes the stage's `data-` attributes
    colours: dict[str, str]
    inks: bytes
    furthest: int
    language: str
    address: str | None
    notice: str | None
    attention: bool
    server: str


def scenery(viewer: Viewer, server: str) -> Scenery:
    words, notice, query = viewer.words, None, None
    if viewer.link_problem:
        notice = words("errors.link_refused", cause=viewer.link_problem.message(words))
    elif viewer.awaited:
        notice = words("errors.link_awaits_table")
    try:
        query = address(viewer)
    except InputError:  # too long for a link, as Share explains. An old address would mislead.
        query = ""
    reading = viewer.reading
    state: dict[str, object] = {
        "depth": "deep" if viewer.K > DEEP else "shallow",
        "lecture": viewer.lecturing,
        "awaiting": viewer.awaited is not None,
        "part": reading.place if reading else "",
        "covers": reading.part.covers if reading else "",
    }
    colours, inks = viewer.palette.named, viewer.palette.table.tobytes()
    return Scenery(
        html=_render(viewer),
        state=state,
        colours=colours,
        inks=inks,
        furthest=viewer.furthest,
        language=words.language,
        address=query,
        notice=notice,
        attention=viewer.wants_attention,
        server=server,
    )


def _render(viewer: Viewer) -> str:
    run, words, experiment = viewer.run, viewer.words, viewer.run.experiment
    scene = viewer.scene(Moment(run.updates, READY))  # any moment will do, so take the nearest
    layout = graph.layout_of(scene, viewer.sizes["graph"]) if viewer.sizes else None
    is_tight = layout is not None and layout.pitch < TIGHT_PITCH
    short_names = words.section("names.short_activation") if is_tight else {}
    choices = speeds(run.updates_per_epoch)
    return _template().render(
        words=words,
        viewer=viewer,
        options=scene.options,
        hidden=viewer.out_of_sight,
        controls=CONTROLS,
        lecture_hides=LECTURE_HIDES,
        languages=LANGUAGES,
        lessons=builtin_lessons(),
        reading=viewer.reading,
        lesson_after=dict(pairwise(builtin_lessons())),
        experiment=experiment,
        data=example_name(experiment)
        or (experiment.data if isinstance(experiment.data, str) else ""),
        data_names={name: data_name(name, words) for name in BUILTIN},
        examples=list(EXAMPLES),
        phases=phases(viewer.K)[1 : viewer.K + 1 if viewer.trial else None],
        has_brief_phases=_lacks_room_for_phases(viewer),
        speeds=[words(f"stage.per_second.{s.unit}", count=s.per_second) for s in choices],
        speed=choices.index(viewer.speed) if viewer.speed in choices else 0,
        rates=[f"{rate:g}" for rate in RATES],
        layout=layout,
        is_crowded=layout is not None and layout.is_crowded,
        is_tight=is_tight,
        has_maps=is_plane(run.data) and layout is not None and layout.fits_maps,
        activation_names=words.section("names.activation") | short_names,
        activations=list(ACTIVATIONS),
        output_activations=NAMES if run.data.classes and run.data.T.shape[1] > 1 else ACTIVATIONS,
        most_layers=MOST_LAYERS,
        most_neurons=MOST_NEURONS,
        choices=CHOICES,
        digit_counts=range(FEWEST_DIGITS, MOST_DIGITS + 1),
        output_view=output_view(scene),
        output_views=output_views(run),
        weights_view=views.weights_view(scene),
        weights_views=[v for v in CHOICES["weights"] if v != "images" or is_picture(run.data)],
        classes=class_names(run.data)
        if run.data.classes
        else words.section("stage.level").values(),
        batch=run.batch,
        symbol=symbol(viewer.selection, views.style_of(scene)) if viewer.selection else None,
        inputs=", ".join(f"{value:g}" for value in scene.inputs.tolist()),
    )


def _lacks_room_for_phases(viewer: Viewer) -> bool:
    room = viewer.sizes["graph"].width if viewer.sizes else math.inf
    return viewer.K > 3 or room < GRAPH_PER_PHASE * (len(phases(viewer.K)) - 1)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["emphasised"] = _emphasised
    return environment.get_template("stage.html")


def _emphasised(text: str) -> Markup:
    """A lesson's text stays text, but for **bold**."""
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(text)))
