"""The loss around the run on the stage, with the way that it came."""

import math
import weakref
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import streamlit as st

from ann.errors import InputError
from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.surface import axis_names, contour_figure, parameter_name, relief_figure
from ann.lab import surface as lab
from ann.lab.surface import Pair, Surface
from ann.ui import session
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal
from ann.ui.widgets.clickable import clickable_chart

PLACE = "surface"
AXES = ("across", "up")
FIGURES = {"contours": contour_figure, "relief": relief_figure}
MOST_LISTED = 2000  # weights in a menu. Any other can be selected on the stage.


def surface(viewer: Viewer) -> None:
    words = viewer.words
    picture, side = st.columns([5, 3], gap="large")
    with side:
        _follow_the_stage(viewer)
        with st.container(horizontal=True):
            plane, look = _switch(viewer, "plane"), _switch(viewer, "look")
        try:
            found = _measured(viewer, _choose_pair(viewer) if plane == "pair" else None)
        except InputError as error:
            st.info(plain(error.message(words)))
            return
        _say_what_is_hidden(viewer, found)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(words(f"surface.hint.{look}"), width="content")
            _point_form(viewer, found)
        show_refusal(PLACE)

    def start_at(viewer: Viewer, point: int) -> None:
        row, column = divmod(point, len(found.x))
        _start(viewer, found, found.x[column], found.y[row])

    with picture:
        figure = FIGURES[look](found, viewer.palette, words, Size(800, 540))
        across, up = axis_names(found, words)
        clickable_chart(PLACE, figure, words("surface.alt", across=across, up=up), start_at)


def _measured(viewer: Viewer, pair: Pair | None) -> Surface:
    """Keep the last surface. A change to the run makes a new Run, so this key is enough."""
    key = weakref.ref(viewer.run), viewer.moment.updates, pair
    found: Surface
    known_key, found = session.recall("surface-measured", (None, None))
    if key != known_key:
        found = lab.surface(viewer.on_screen(), pair)
        session.remember("surface-measured", (key, found))
    return found


# Choosing the plane


def _follow_the_stage(viewer: Viewer) -> None:
    """Set the controls when the tab first opens, and for a new selection or another network."""
    sizes, selection = viewer.run.experiment.sizes, viewer.selection
    old_sizes, old_selection = session.recall("surface-followed", (None, None))
    session.remember("surface-followed", (sizes, selection))
    is_newly_selected = selection not in (None, old_selection)
    if is_newly_selected or sizes != old_sizes:
        pair = _pair_around(selection or Selection("neuron", viewer.K, 0))
        session.remember("surface-pair", pair)
        for axis, chosen in zip(AXES, pair, strict=True):
            session.remember(f"surface-{axis}", chosen)
    if is_newly_selected or old_sizes is None:
        has_path = viewer.moment.updates > 1
        session.remember("surface-plane", "main" if has_path and not selection else "pair")
    if old_sizes is None:
        session.remember("surface-look", "contours")


def _pair_around(selection: Selection) -> Pair:
    """Return a weight, and the bias of the neuron that it feeds."""
    _, k, i, j = selection
    if k == 0:  # an input has no weights coming in
        k, i, j = 1, 0, i
    return Selection("weight", k, i, j), Selection("bias", k, i)


def _switch(viewer: Viewer, name: str) -> str:
    titles = viewer.words.section(f"surface.{name}s")
    chosen = st.segmented_control(
        viewer.words(f"surface.{name}"),
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        key=f"surface-{name}",
        persist_state="session",
    )
    return str(chosen)


def _choose_pair(viewer: Viewer) -> Pair:
    listed = _listed(viewer.run.experiment.sizes)
    options = list(dict.fromkeys([*listed, *session.recall("surface-pair")]))
    with st.container(horizontal=True):
        across, up = (
            st.selectbox(
                viewer.words(f"surface.{axis}"),
                options,
                format_func=parameter_name,
                key=f"surface-{axis}",
                persist_state="session",
            )
            for axis in AXES
        )
    return across, up


def _listed(sizes: Sequence[int]) -> list[Selection]:
    """Return every weight and bias, or in a large network those of each layer's first neurons."""
    if sum(n * m for n, m in pairwise(sizes)) > MOST_LISTED:
        sizes = [min(size, math.isqrt(MOST_LISTED // len(sizes))) for size in sizes]
    listed = []
    for k, (senders, receivers) in enumerate(pairwise(sizes), start=1):
        for i in range(receivers):
            listed += [Selection("weight", k, i, j) for j in range(senders)]
            listed.append(Selection("bias", k, i))
    return listed


# Beside the picture


def _say_what_is_hidden(viewer: Viewer, found: Surface) -> None:
    words, experiment = viewer.words, found.experiment
    count, rows = len(found.plane.origin), len(viewer.run.prepared.train_rows)
    plane = "pair" if found.pair else "main" if len(found.path) > 2 else "young"
    st.markdown(words(f"surface.hides.{plane if count > 2 else 'nothing'}", count=count))
    if found.share is None:
        st.markdown(words("surface.not_moved"))
    elif count > 2:
        st.markdown(words("surface.share", percent=100 * found.share))
    if np.isinf(found.losses).any():
        st.markdown(words("surface.overflowed"))
    if len(found.rows) < rows:
        st.markdown(words("surface.sampled", rows=len(found.rows), all=rows))
    if experiment.l1 or experiment.l2:
        st.markdown(words("surface.no_penalty"))


def _point_form(viewer: Viewer, found: Surface) -> None:
    """The way to start somewhere from the keyboard, or from the 3-D picture."""
    words, now = viewer.words, found.path[-1].tolist()
    keys = [f"surface-{axis}-from-{value}" for axis, value in zip(AXES, now, strict=True)]
    with st.popover(words("surface.type_a_point")), st.form("surface-point", border=False):
        for name, value, key in zip(axis_names(found, words), now, keys, strict=True):
            st.number_input(plain(name), value=value, step=0.5, format="%.4g", key=key)
        start = acting(PLACE, lambda viewer: _start(viewer, found, *map(session.recall, keys)))
        st.form_submit_button(words("surface.start_here"), type="primary", on_click=start)


def _start(viewer: Viewer, found: Surface, x: float, y: float) -> None:
    viewer.start(found.experiment_at(x, y))
    st.toast(viewer.words("surface.started"))
