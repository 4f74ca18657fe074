"""Type in a whole exercise, and get its full solution."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np
import streamlit as st

from ann.arrays import Floats
from ann.core.activations import NAMES
from ann.core.losses import LOSSES
from ann.data.dataset import Dataset
from ann.errors import Diverged
from ann.examples import EXAMPLES
from ann.experiment import Experiment
from ann.explanation.notation import NOTATIONS
from ann.explanation.solution import Solution
from ann.explanation.style import FORMS, Form, Style
from ann.exports.documents import PAPER_WIDTH, latex_document
from ann.figures.kit.scales import raised
from ann.figures.limits import MOST_LAYERS
from ann.run import Run
from ann.text import Words
from ann.ui import session
from ann.ui.typed import read_matrix, read_number
from ann.ui.viewing.shelf import example_name
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal
from ann.ui.widgets.typeset import typeset

PLACE, SOLVED = "exercise", "exercise-solved"


def exercise(viewer: Viewer) -> None:
    words = viewer.words
    if _typed("layers") is None:
        _fill(EXAMPLES["han_kamber"])  # its biases learn, as in most homework that is typed over it
    st.markdown(words("exercise.intro"))
    with st.container(horizontal=True, gap="xsmall"):
        for name in EXAMPLES:
            on_click = acting(PLACE, partial(_open, name=name))
            st.button(words(f"examples.{name}.title"), on_click=on_click)
    form, solution = st.columns([2, 3], gap="large")
    with form:
        _fields(words)
        st.button(words("exercise.solve"), type="primary", on_click=acting(PLACE, _solve))
    with solution:
        with st.container():  # always there, or the solution would move, and show twice at first
            show_refusal(PLACE)
            _note(viewer)
        _solution(viewer)


def _fields(words: Words) -> None:
    def field(name: str, k: int = 0) -> dict[str, Any]:
        return {"label": _label(words, name, k), "key": _key(name, k), "persist_state": "session"}

    inputs, targets, layers = st.columns([3, 3, 2])
    inputs.text_input(**field("x"))
    targets.text_input(**field("t"))
    count = layers.selectbox(**field("layers"), options=range(1, MOST_LAYERS + 2))
    titles = words.section("names.activation")
    for k in range(1, count + 1):
        weights, biases, activation = st.columns([4, 2, 2])
        weights.text_area(**field("W", k), height="content")
        biases.text_area(**field("b", k), height="content")
        activation.selectbox(**field("f", k), options=NAMES, format_func=titles.__getitem__)
    rate, loss, fixed = st.columns([2, 3, 3], vertical_alignment="bottom")
    rate.text_input(**field("rate"))
    titles = words.section("names.loss")
    loss.selectbox(**field("loss"), options=LOSSES, format_func=titles.__getitem__)
    fixed.checkbox(**field("fixed"))


def _note(viewer: Viewer) -> None:
    experiment, words = viewer.run.experiment, viewer.words
    if experiment.weights is None:
        st.markdown(words("exercise.waiting"))
    elif session.recall(SOLVED) != _form():
        st.warning(words("exercise.edited"))
    elif name := example_name(experiment):
        st.info(words(f"examples.{name}.note"))


def _solution(viewer: Viewer) -> None:
    """Solve the exercise that is on the stage."""
    words, options = viewer.words, viewer.options
    if viewer.run.experiment.weights is None:
        return
    run = Run(viewer.run.experiment)
    run.plan({at: change for at, change in viewer.run.changes.items() if at == 0})
    try:
        step = run.step()
    except Diverged as problem:
        st.error(plain(problem.message(words)))
        return
    after = None
    with suppress(Diverged):
        after = run.peek() if len(run.data) == 1 else None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        form = st.radio(
            words("exercise.form"),
            FORMS,
            format_func=words.section("stage.working").__getitem__,
            key=_key("form"),
            horizontal=True,
            label_visibility="collapsed",
            width="stretch",
        )
        style = Style(words, NOTATIONS[options.notation], options.digits, cast(Form, form))
        on_paper = Solution(step, replace(style, width=PAPER_WIDTH), sample=0, after=after)
        _download(words, "LaTeX", latex_document(on_paper), "solution.tex")
        _download(words, "Markdown", on_paper.markdown, "solution.md")
    typeset(on_paper.html(replace(style, width=720)))


def _download(words: Words, name: str, text: str, file_name: str) -> None:
    label = words("exercise.download", format=name)
    st.download_button(label, text, file_name, on_click="ignore")


def _open(viewer: Viewer, name: str) -> None:
    _fill(EXAMPLES[name])
    viewer.start(EXAMPLES[name])


def _solve(viewer: Viewer) -> None:
    def matrix(name: str, k: int = 0) -> Floats:
        return read_matrix(_label(viewer.words, name, k), _typed(name, k) or "")

    layers = range(1, _typed("layers") + 1)
    weights = [matrix("W", k) for k in layers]
    data = Dataset(matrix("x").reshape(1, -1), matrix("t").reshape(1, -1))
    experiment = Experiment(
        data=data,
        hidden=[len(W) for W in weights[:-1]],
        weights=weights,
        biases=[
            matrix("b", k).ravel() if _typed("b", k).strip() else np.zeros(len(W))
            for k, W in zip(layers, weights, strict=True)
        ],
        activations=[_typed("f", k) for k in layers],
        loss=_typed("loss"),
        rate=read_number(_label(viewer.words, "rate"), _typed("rate")),
        train_biases=not _typed("fixed"),
    )
    viewer.start(experiment)
    session.remember(SOLVED, _form())


def _fill(example: Experiment) -> None:
    def written(matrix: Floats) -> str:
        return "\n".join("  ".join(f"{value:.12g}" for value in row) for row in matrix.tolist())

    run, data = Run(example), example.dataset
    values = {"x": written(data.X[:1]), "t": written(data.T[:1]), "layers": len(run.W)}
    values |= {"rate": f"{run.rate:g}", "loss": example.loss, "fixed": not example.train_biases}
    for name, value in values.items():
        session.remember(_key(name), value)
    for k, activation in enumerate(example.layer_activations, start=1):
        for name, value in (("W", written(run.W[k])), ("b", written(run.b[k])), ("f", activation)):
            session.remember(_key(name, k), value)
    session.remember(SOLVED, _form())


def _form() -> list[object]:
    """Return all that is typed, to tell whether the solution is still that of the form."""
    by_layer = [_typed(name, k) for k in range(1, _typed("layers") + 1) for name in "Wbf"]
    return [*map(_typed, ("x", "t", "rate", "loss", "fixed")), *by_layer]


def _label(words: Words, name: str, k: int = 0) -> str:
    return words(f"exercise.field.{name}", layer=raised(k))


def _key(name: str, k: int = 0) -> str:
    return f"exercise-{name}-{k}"


def _typed(name: str, k: int = 0) -> Any:
    return session.recall(_key(name, k))
