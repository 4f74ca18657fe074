"""The pinned runs beside the one on the stage."""

from functools import partial

import streamlit as st

from ann.diagnosis.status import mean_error, score
from ann.diagnosis.symptoms import roughly
from ann.explanation.numbers import number
from ann.figures.kit.marks import Size
from ann.figures.panels.loss import loss_figure
from ann.lab.compare import losses_compare
from ann.run import Run
from ann.text import Words
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal

PLACE = "compare"


def compare(viewer: Viewer) -> None:
    words = viewer.words
    if not viewer.pinned:
        st.markdown(words("compare.empty"))
        return
    scene = viewer.scene_on_screen()
    chart, runs = st.columns([3, 2], gap="large")
    figure = loss_figure(scene, Size(780, 420))
    del figure["layout"]["width"]
    chart.plotly_chart(figure, theme=None, config={"displayModeBar": False}, key="compare-chart")
    with runs:
        show_refusal(PLACE)
        if not all(losses_compare(scene.run, run) for _, run in scene.pinned):
            st.warning(words("compare.scales_differ"))
        st.markdown(f"**{words('compare.now')}**  \n{_standing(viewer.on_screen(), words)}")
        for place, (label, run) in enumerate(scene.pinned):
            end = _standing(run, words)
            swatch = f':color[●]{{foreground="{viewer.palette.others[place]}"}}'
            st.markdown(f"{swatch} **{plain(label)}**  \n{end}")
            with st.container(horizontal=True, gap="xsmall"):
                for name, act in (("bring_back", Viewer.bring_back_pin), ("remove", Viewer.unpin)):
                    on_click = acting(PLACE, partial(act, place=place))
                    st.button(words(f"compare.{name}"), key=f"{name}-{place}", on_click=on_click)
        epoch = max(run.epochs for _, run in scene.pinned)
        if epoch > scene.run.epochs:
            updates = epoch * scene.run.updates_per_epoch
            on_click = acting(PLACE, lambda viewer: viewer.travel(updates))
            st.button(words("compare.catch_up", epoch=epoch), type="primary", on_click=on_click)


def _standing(run: Run, words: Words) -> str:
    """The test rows are what tells which of two networks is the better one."""
    is_tested = len(run.prepared.test_rows) > 0
    judged = run.survey(test=is_tested)
    if counted := score(run, judged):
        fit = words("compare.right", **vars(counted))
    else:
        fit = words("compare.error", error=roughly(mean_error(run, judged)))
    key, loss = "compare.ends_at_tested" if is_tested else "compare.ends_at", run.survey().loss
    return words(key, epoch=run.epochs, loss=number(loss), test=number(judged.loss), fit=fit)
