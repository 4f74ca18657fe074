"""The only file that touches Streamlit's session state."""

from typing import Any

import streamlit as st

from ann.text import ENGLISH, LANGUAGES, Words
from ann.ui.stage.pacing import Crowd
from ann.ui.stage.player import Player
from ann.ui.viewing.address import open_address

STAGE_KEY = "stage"
_CROWD = Crowd()  # of the whole server


def player() -> Player:
    if "player" not in st.session_state:
        new = Player(_CROWD)
        new.viewer.words = first_words()
        open_address(new.viewer, st.query_params.to_dict())
        st.session_state.player = new
    found: Player = st.session_state.player
    return found


def first_words() -> Words:
    """Speak the browser's language, if it is one of ours."""
    language = (st.context.locale or "").split("-")[0].lower()
    return Words(language) if language in LANGUAGES else ENGLISH


def stage_request() -> object:
    return st.session_state.get(STAGE_KEY, {}).get("request")


def recall(key: str, default: Any = None) -> Any:
    """Return a widget's value, or something that the page remembered."""
    return st.session_state.get(key, default)


def remember(key: str, value: object) -> None:
    st.session_state[key] = value


# Whether the page around the stage is up to date. Streamlit may send a click on that page
# together with a request of the stage, and then it runs only the stage.


def note_drawn(shows_run: bool) -> None:
    remember("drawn-for", (_surroundings(), player().subject if shows_run else None))


def outdate() -> None:
    remember("drawn-for", (None, None))


def is_outdated() -> bool:
    """A tab that shows the run waits until the play has stopped."""
    surroundings, subject = recall("drawn-for")
    has_moved = subject not in (None, player().subject) and not player().is_playing
    return has_moved or surroundings != _surroundings()


def _surroundings() -> tuple[object, ...]:
    return player().viewer.words, *map(recall, ("setup", "share", "tabs"))
