"""How a Streamlit widget acts on the viewer, and how it hears of a refusal."""

from collections.abc import Callable

import streamlit as st

from ann.errors import Problem
from ann.ui import session
from ann.ui.viewing.viewer import Viewer


def acting(place: str, act: Callable[[Viewer], object]) -> Callable[[], None]:
    """Return a widget callback. If the act is refused, `show_refusal(place)` says why."""

    def callback() -> None:
        player = session.player()
        with player.lock:
            try:
                act(player.viewer)
            except Problem as problem:
                session.remember(f"refusal-{place}", problem)
            player.viewer.touch()
        session.outdate()

    return callback


def show_refusal(place: str) -> None:
    if problem := session.recall(f"refusal-{place}"):
        st.error(plain(problem.message(session.player().viewer.words)))
        session.remember(f"refusal-{place}", None)


def plain(text: str) -> str:
    """Escape text that may quote a user, since Streamlit reads it as Markdown."""
    return "".join(
        f"\\{letter}" if letter in "\\`*_{}[]()<>#+-.!|$~:&@" else letter for letter in text
    )
