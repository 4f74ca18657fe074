"""One setting at many values and seeds. The runs train in the background, beside the stage."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from ann.errors import InputError
from ann.experiment import Experiment
from ann.figures.kit.marks import Size
from ann.figures.kit.scales import round_up
from ann.figures.limits import within_limits
from ann.figures.sweep import describe, sweep_figure
from ann.lab.sweep import Job
from ann.lab.sweep_plan import CHOICES, SETTINGS, Plan, Value, usual_values
from ann.lab.sweep_result import Outcome, Sweep, value_name
from ann.ui import session
from ann.ui.typed import read_number
from ann.ui.viewing.shelf import data_name
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal
from ann.ui.widgets.clickable import clickable_chart

PLACE, JOB, SUBJECT = "sweep", "sweep-job", "sweep-subject"
MOST_VALUES, MOST_SEEDS, MOST_EPOCHS = 14, 30, 1_000_000
USUAL_RUNS, USUAL_SEEDS, USUAL_EPOCHS = 120, 10, 10_000

# In seconds. Work is counted on one core.
USUAL_WORK, MOST_WORK = 3, 600
POLL = 0.25
PATIENCE = 4  # without a poll: then this tab, or the whole page, has been closed


def sweep(viewer: Viewer) -> None:
    job: Job | None = session.recall(JOB)
    is_running = job is not None and job.is_running
    _controls(viewer, is_running)
    show_refusal(PLACE)
    if job is None:
        st.markdown(viewer.words("sweep.empty"))
        return
    # While it runs, keep the room that its results will take, so that the page holds still.
    with st.container(height=590 if is_running else "content", border=False):
        if is_running:
            _progress(job, viewer)
        else:
            _results(job, viewer)


# Asking for a sweep


def _controls(viewer: Viewer, is_running: bool) -> None:
    words, experiment = viewer.words, viewer.run.experiment
    data = data_name(experiment.data, words), len(viewer.run.prepared.train_rows)

    def field(name: str, *owner: object) -> dict[str, Any]:
        """What is typed stays, until the thing that it was typed for changes."""
        key = f"sweep-{name}-{owner}"
        return {"label": words(f"sweep.{name}"), "key": key, "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = words.section("sweep.setting")
        setting = st.selectbox(
            **field("vary"), options=SETTINGS, format_func=titles.__getitem__, width=230
        )
        values, usual = field("values", setting, data), usual_values(experiment, setting)
        if setting in CHOICES:
            names = words.section(f"names.{setting}").__getitem__
            values |= {"options": CHOICES[setting], "default": usual, "format_func": names}
            st.pills(**values, selection_mode="multi", width="stretch")
        else:
            st.text_input(**values, value=", ".join(f"{value:g}" for value in usual))
        seeds, epochs = field("seeds"), field("epochs", data)
        st.number_input(**seeds, min_value=1, max_value=MOST_SEEDS, value=USUAL_SEEDS, width=90)
        st.number_input(
            **epochs, min_value=1, max_value=MOST_EPOCHS, value=_usual_epochs(viewer), width=110
        )

        def start(viewer: Viewer) -> None:
            _start(viewer, setting, *(session.recall(f["key"]) for f in (values, seeds, epochs)))

        st.button(
            words("sweep.stop" if is_running else "sweep.start"),
            key="sweep-button",  # one button for both, so that it keeps the keyboard's focus
            type="secondary" if is_running else "primary",
            on_click=_stop if is_running else acting(PLACE, start),
            width=140,
        )


def _usual_epochs(viewer: Viewer) -> int:
    """Return a round number of epochs that keeps the first sweep to a few seconds."""
    seconds_per_epoch = USUAL_RUNS * viewer.run.updates_per_epoch * viewer.run.seconds_per_update
    return int(min(round_up(max(USUAL_WORK / seconds_per_epoch, 1)), USUAL_EPOCHS))


def _start(viewer: Viewer, setting: str, typed: str | list[str], seeds: int, epochs: int) -> None:
    experiment = viewer.run.experiment.but(rate=viewer.on_screen().rate)
    values = _read(viewer.words(f"sweep.setting.{setting}"), typed)
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError("sweep_values", given=len(values), most=MOST_VALUES)
    plan = Plan.checked(experiment, setting, values, seeds, epochs)
    _check_fits_the_page(plan)
    _stop()
    session.remember(JOB, Job(plan, PATIENCE))
    session.remember(SUBJECT, experiment)


def _read(name: str, typed: str | list[str]) -> Sequence[Value]:
    if isinstance(typed, list):
        return typed
    numbers = {read_number(name, text) for text in re.findall(r"[^\s,;，、]+", typed)}
    return sorted(int(n) if n.is_integer() and abs(n) < 1e9 else n for n in numbers)


def _check_fits_the_page(plan: Plan) -> None:
    """Every run must be one that the stage can open, and all must end within minutes."""
    for experiment in plan.experiments.values():
        within_limits(experiment)
    affordable = int(MOST_WORK / plan.seconds_per_epoch())
    if plan.epochs > max(affordable, 1):
        raise InputError("sweep_too_long", epochs=max(affordable, 1))


def _stop() -> None:
    if job := session.recall(JOB):
        job.stop()
        job.wait()  # for one leg of training at most


@st.fragment(run_every=POLL)
def _progress(job: Job, viewer: Viewer) -> None:
    if not job.is_running:
        st.rerun()
    job.keep_going()
    done = job.progress
    st.progress(done, viewer.words("sweep.progress", runs=job.plan.runs, done=done))


# Showing it


def _results(job: Job, viewer: Viewer) -> None:
    words, result = viewer.words, job.result()
    outcomes = result.outcomes
    if len(outcomes) < job.plan.runs:
        st.info(words("sweep.stopped", finished=len(outcomes), runs=job.plan.runs))
    if not outcomes:
        return
    on_stage = next((o for o in outcomes if o.experiment is viewer.run.experiment), None)
    clickable_chart(
        PLACE,
        sweep_figure(result, on_stage, viewer.palette, words, Size(1300, 380)),
        alt=words("sweep.loss_axis", epochs=result.epochs),
        act=lambda viewer, number: _open(viewer, outcomes[number]),
    )
    _chooser(result, viewer)
    subject: Experiment = session.recall(SUBJECT)
    data, shape = plain(data_name(subject.data, words)), subject.shape
    st.markdown(
        words("sweep.meaning", data=data, shape=shape, rate=subject.rate, mark=result.pass_mark)
    )
    with st.expander(words("sweep.as_table")):
        headings, *lines = result.table(words)
        st.table(dict(zip(headings, zip(*lines, strict=True), strict=True)), hide_index=True)


def _chooser(result: Sweep, viewer: Viewer) -> None:
    """The way to open a run from the keyboard."""
    words, rows = viewer.words, result.rows
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(words("sweep.how_to_open"), width="content")
        place = st.selectbox(
            words(f"sweep.setting.{result.setting}"),
            range(len(rows)),
            format_func=lambda place: value_name(result.setting, rows[place].value, words),
            label_visibility="collapsed",
            width=150,
        )
        outcomes = rows[place].outcomes
        repeat = st.selectbox(
            words("sweep.which_run"),
            range(len(outcomes)),
            format_func=lambda repeat: describe(outcomes[repeat], words),
            label_visibility="collapsed",
            width=400,
        )
        on_click = acting(PLACE, partial(_open, outcome=outcomes[repeat]))
        st.button(words("sweep.open"), on_click=on_click)


def _open(viewer: Viewer, outcome: Outcome) -> None:
    """A run is a pure function of its experiment, so the stage simply trains it again."""
    viewer.start(outcome.experiment)
    viewer.travel(outcome.updates + (outcome.fate == "diverged"))  # so that the status says why
    st.toast(viewer.words("sweep.opened"))
