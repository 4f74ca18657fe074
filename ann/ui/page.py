"""The page, from top to bottom: Setup and Share, the live stage, and the tabs."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ann.explanation.typeset import mathml
from ann.ui import server, session
from ann.ui.setup import setup
from ann.ui.share import share
from ann.ui.tabs.compare import compare
from ann.ui.tabs.derivation import derivation
from ann.ui.tabs.exercise import exercise
from ann.ui.tabs.guide import guide
from ann.ui.tabs.lessons import lessons
from ann.ui.tabs.practice import practice
from ann.ui.tabs.surface import surface
from ann.ui.tabs.sweep import sweep
from ann.ui.tabs.table import table
from ann.ui.viewing.viewer import Viewer

CSS = Path(__file__).with_suffix(".css")
TABS: tuple[Callable[[Viewer], None], ...] = (
    guide,
    lessons,
    derivation,
    practice,
    exercise,
    table,
    compare,
    sweep,
    surface,
)


def page() -> None:
    if not server.engine_is_ready.is_set():
        with st.spinner(session.first_words()("page.compiling")):
            server.engine_is_ready.wait()
        st.rerun()

    viewer = session.player().viewer
    title, about = viewer.words("page.title"), viewer.words("page.about")
    st.set_page_config(title, layout="wide", menu_items={"About": about})
    st.html(CSS)
    st.html(mathml.CSS)
    st.html(f'<style>:root {{ --upload: "{viewer.words("page.upload")}" }}</style>')
    setup(viewer)
    share(viewer)
    session.note_drawn(shows_run=False)
    _stage(st.components.v2.component("stage", js=server.loader("main.js"), isolate_styles=False))
    _tabs(viewer)
    server.wait_until_delivered()


@st.fragment
def _stage(mount: Callable[..., object]) -> None:
    """Only this runs again for each request of the stage."""
    reply = session.player().answer(session.stage_request())
    mount(key=session.STAGE_KEY, data=reply, on_request_change=lambda: None)
    if session.is_outdated():
        st.rerun()


def _tabs(viewer: Viewer) -> None:
    titles = [viewer.words(f"{tab.__name__}.title") for tab in TABS]
    if viewer.awaited:
        session.remember("first-tab", TABS.index(table))
    first = titles[session.recall("first-tab", 0)]
    containers = st.tabs(titles, default=first, key="tabs", on_change="rerun")
    for tab, container in zip(TABS, containers, strict=True):
        if container.open:
            session.note_drawn(shows_run=tab is not guide)
            with container, session.player().lock:
                tab(viewer)
