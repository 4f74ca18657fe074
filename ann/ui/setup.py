"""Setup: the settings that are not at hand on the stage. Changing one starts a new run."""

from base64 import b64encode
from functools import cache, partial
from typing import Any

import streamlit as st

from ann.data.builtin import BUILTIN
from ann.data.prepare import FEATURES
from ann.experiment import FLAGS, Experiment, limits
from ann.figures.kit.palette import Palette
from ann.figures.thumbnails import thumbnail
from ann.seeds import seed_after
from ann.ui import session
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, show_refusal

PLACE = "setup"
PLAIN_FEATURES = ["x1", "x2"]


def setup(viewer: Viewer) -> None:
    words = viewer.words
    popover = st.popover(words("setup.title"), key="setup", on_change="rerun", width="stretch")
    if not popover.open:
        return
    with popover:
        show_refusal(PLACE)
        _gallery(viewer)
        for column, section in zip(
            st.columns(3, gap="medium"), (_data, _training, _start), strict=True
        ):
            with column:
                section(viewer)


def _gallery(viewer: Viewer) -> None:
    st.html(_thumbnail_styles(viewer.palette))
    with st.container(horizontal=True, gap=None, key="gallery"):
        for name in BUILTIN:
            st.button(
                viewer.words(f"names.data.{name}"),
                key=f"data-{name}",
                type="secondary" if name == viewer.run.experiment.data else "tertiary",
                on_click=acting(PLACE, partial(Viewer.choose_data, name=name)),
            )


def _data(viewer: Viewer) -> None:
    experiment, words = viewer.run.experiment, viewer.words
    if experiment.samples:
        st.number_input(**_bound(viewer, "samples"), step=50)
        _slider(viewer, "noise", step=0.05)
    _slider(viewer, "test_share", step=0.05)
    if experiment.dataset.X.shape[1] == 2:
        st.pills(
            **_bound(viewer, "features", shown=list(experiment.features or PLAIN_FEATURES)),
            options=FEATURES,
            selection_mode="multi",
            format_func=words.section("names.feature").__getitem__,
        )
    if experiment.samples or experiment.test_share:
        seed = seed_after(experiment.data_seed)
        st.button(
            words("setup.regenerate"), on_click=acting(PLACE, lambda v: v.adjust(data_seed=seed))
        )


def _training(viewer: Viewer) -> None:
    _menu(viewer, "loss")
    _menu(viewer, "optimizer")
    if viewer.run.experiment.optimizer == "momentum":
        _slider(viewer, "momentum", step=0.01)
    rows = len(viewer.run.prepared.train_rows)
    st.number_input(**_bound(viewer, "batch", shown=viewer.run.batch, rows=rows), step=1)
    for column, penalty in zip(st.columns(2), ("l1", "l2"), strict=True):
        column.number_input(**_bound(viewer, penalty), step=0.001, format="%g")


def _start(viewer: Viewer) -> None:
    _menu(viewer, "init")
    st.number_input(**_bound(viewer, "seed"), step=1)
    for flag in FLAGS:
        st.checkbox(**_bound(viewer, flag))


def _slider(viewer: Viewer, setting: str, step: float) -> None:
    least, most = map(float, limits(setting))
    st.slider(**_bound(viewer, setting), min_value=least, max_value=most, step=step, format="%g")


def _menu(viewer: Viewer, setting: str) -> None:
    (names,), titles = limits(setting), viewer.words.section(f"names.{setting}")
    st.selectbox(**_bound(viewer, setting), options=list(names), format_func=titles.__getitem__)


def _bound(viewer: Viewer, setting: str, shown: object = None, **values: int) -> dict[str, Any]:
    """Return a widget's arguments. It always shows the run's value, so a refused one goes back."""
    key = f"setup-{setting}"
    session.remember(key, getattr(viewer.run.experiment, setting) if shown is None else shown)
    return {
        "label": viewer.words(f"setup.{setting}", **values),
        "key": key,
        "on_change": acting(PLACE, lambda viewer: _adjust(viewer, setting, session.recall(key))),
    }


def _adjust(viewer: Viewer, setting: str, value: Any) -> None:
    """Change a setting, and the output layer with it where a loss needs another."""
    changes = {setting: value}
    *inner, output = viewer.run.experiment.layer_activations
    if setting == "features":
        changes[setting] = [name for name in FEATURES if name in value]
    elif setting == "loss" and output != "sigmoid":
        is_one_hot = viewer.run.data.classes and viewer.run.data.T.shape[1] > 1
        output = "softmax" if value == "cross_entropy" and is_one_hot else "sigmoid"
        changes["activations"] = [*inner, output]
    viewer.adjust(**changes)


@cache
def _thumbnail_styles(palette: Palette) -> str:
    pictures = {name: thumbnail(Experiment(name).dataset, palette) for name in BUILTIN}
    rules = (
        f".st-key-data-{name} button {{ --picture: url(data:image/svg+xml;base64,{encoded}) }}"
        for name, picture in pictures.items()
        for encoded in [b64encode(picture.encode()).decode()]
    )
    return f"<style>{''.join(rules)}</style>"
