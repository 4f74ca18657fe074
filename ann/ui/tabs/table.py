"""Your data: read a table, choose its columns, put it on the stage, and predict new rows."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ann.data.dataset import Dataset
from ann.data.origin import Choice, spans
from ann.errors import InputError
from ann.tables.describing import describe, describe_form, listed
from ann.tables.fields import MOST_CATEGORIES, Field
from ann.tables.predicting import predict
from ann.tables.source import MOST_MEGABYTES, MOST_ROWS, excerpt
from ann.tables.table import Table
from ann.text import Words
from ann.ui import session
from ann.ui.tabs.table_preview import STYLE, show_predictions, show_table
from ann.ui.tabs.table_source import Draft, bound, overrule, source
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal

Change = Callable[[list[int]], None]

PLACE, PREDICTING = "table", "table-predict"
MOST_LISTED = 30  # inputs. Of more, it is shorter to list the columns that are not used.


def table(viewer: Viewer) -> None:
    words = viewer.words
    st.html(STYLE)
    if viewer.awaited:
        st.info(words("table.awaited"))
    learning, predicting = st.container(), st.container()
    has_table = isinstance(viewer.run.experiment.data, Dataset)
    if viewer.run.experiment.dataset.origin and not session.recall(f"{PLACE}-draft"):  # a saved run
        learning, predicting = predicting, learning
        learning.subheader(words("table.another"), anchor=False, divider="gray")
    form, preview = learning.columns([2, 3], gap="large")
    with form:
        draft = source(PLACE, "table", words, words("table.example"), _resume)
        show_refusal(PLACE)
    if draft:
        _learn(viewer, draft, form, preview)
    else:
        preview.markdown(words("table.intro", megabytes=MOST_MEGABYTES, rows=MOST_ROWS))
    if has_table:
        with predicting:
            _predict(viewer)


# From a table to the stage


def _learn(viewer: Viewer, draft: Draft, form: DeltaGenerator, preview: DeltaGenerator) -> None:
    words, read, data, problem = viewer.words, None, None, None
    try:
        with preview, st.spinner(words("table.reading")):
            read = draft.table()
            data = draft.dataset()
    except InputError as error:
        problem = error
    inputs, targets = read.pick(draft.choice.inputs, draft.choice.targets) if read else ([], [])
    with form:
        if read:
            _pick(read, draft, inputs, targets, words)
        if problem:
            st.error(plain(problem.message(words)))
        with st.container(horizontal=True, vertical_alignment="center"):
            on_click = acting(PLACE, partial(_start, draft=draft))
            st.button(words("table.start"), type="primary", disabled=not data, on_click=on_click)
            if data is viewer.run.experiment.data:
                st.markdown(words("table.on_stage"))
    with preview:
        st.markdown(f"**{plain(excerpt(draft.name or words('table.pasted'), 80).strip())}**")
        if read:
            show_table(
                read, dict.fromkeys(inputs, "input") | dict.fromkeys(targets, "target"), words
            )
            st.text("\n".join(describe(data, words) if data else describe_form(read.form, words)))
        overrule(PLACE, draft, words, problem)


def _pick(
    read: Table, draft: Draft, inputs: list[Field], targets: list[Field], words: Words
) -> None:
    def columns(
        label: str, options: Sequence[Field], chosen: Sequence[Field], change: Change
    ) -> None:
        st.multiselect(
            words(f"table.{label}"),
            _positions(options),
            format_func=lambda position: excerpt(read.fields[position].name, 200),
            placeholder=words("table.choose"),
            select_all=False,
            wrap=True,
            **bound(f"{PLACE}-{label}", _positions(chosen), lambda chosen: change(sorted(chosen))),
        )

    def set_targets(chosen: list[int]) -> None:
        kept = draft.choice.inputs and [p for p in draft.choice.inputs if p not in chosen]
        draft.choose(targets=chosen, inputs=kept, classes=None)

    def set_inputs(chosen: list[int]) -> None:
        draft.choose(targets=_positions(targets), inputs=chosen)

    def set_unused(chosen: list[int]) -> None:
        set_inputs([position for position in _positions(others) if position not in chosen])

    if len(read.sheets) > 1:
        sheet = bound(f"{PLACE}-sheet", read.form.sheet, lambda name: draft.read_as(sheet=name))
        st.selectbox(words("table.sheet"), read.sheets, **sheet)
    columns("targets", read.fields, targets, set_targets)
    if any(field.holds_numbers and field.is_number.sum() <= MOST_CATEGORIES for field in targets):
        classes = bool(draft.choice.classes)
        st.checkbox(
            words("table.classes"),
            **bound(f"{PLACE}-classes", classes, lambda value: draft.choose(classes=value)),
        )
    others = [field for field in read.fields if field not in targets]
    if len(others) <= MOST_LISTED:
        columns("inputs", others, inputs, set_inputs)
    else:
        columns("unused", others, [field for field in others if field not in inputs], set_unused)


def _positions(fields: Sequence[Field]) -> list[int]:
    return [field.position for field in fields]


def _start(viewer: Viewer, draft: Draft) -> None:
    viewer.start_on(draft.dataset())
    viewer.call_attention()


def _resume(viewer: Viewer, draft: Draft) -> None:
    """If a link waits for its table, read this one as the link says."""
    if not viewer.awaited:
        return
    draft.choice = viewer.awaited.choice
    try:
        data = draft.dataset()
    except InputError:
        draft.read_as(**Choice()._asdict())
        raise InputError("link_other_table") from None
    viewer.resume(data)
    viewer.call_attention()


# From the stage to new rows


def _predict(viewer: Viewer) -> None:
    words, run = viewer.words, viewer.on_screen()
    st.subheader(words("table.predict.title"), anchor=False, divider="gray")
    form, result = st.columns([2, 3], gap="large")
    with form:
        draft = source(PREDICTING, "table.predict", words, _example(run.data), lambda *_: None)
    with result:
        names = listed((column.name for column in run.data.input_columns), words)
        st.text(words("table.predict.intro", updates=run.updates, names=names))
        if not draft:
            return
        draft.match(run.data)
        try:
            predictions = predict(run, draft.table())
        except InputError as problem:
            st.error(plain(problem.message(words)))
            overrule(PREDICTING, draft, words, problem)
            return
        if not run.updates and run.experiment.weights is None:
            st.warning(words("table.predict.untrained"))
        show_predictions(predictions, words)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button(
                words("table.predict.download"),
                lambda: predictions.to_csv(words).encode("utf-8-sig"),  # the mark is for Excel
                file_name="predictions.csv",
                mime="text/csv",
                on_click="ignore",
            )
            rows, failed = len(predictions), len(predictions.problems)
            st.markdown(words("table.predict.count", predicted=rows - failed, rows=rows))


def _example(data: Dataset) -> str:
    """The inputs' names and the first row, as a user would type them."""
    columns = list(spans(data.input_columns))[:MOST_LISTED]
    first = [
        c.categories[data.X[0, span].argmax()] if c.categories else f"{data.X[0, span.start]:g}"
        for c, span in columns
    ]
    return "\n".join(", ".join(map(excerpt, row)) for row in ([c.name for c, _ in columns], first))
