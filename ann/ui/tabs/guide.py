"""What to try first, and the keys."""

import streamlit as st

from ann.ui.viewing.viewer import Viewer


def guide(viewer: Viewer) -> None:
    parts = viewer.words.section("guide.part").values()
    for column, part in zip(st.columns(len(parts), gap="large"), parts, strict=True):
        column.markdown(part)
