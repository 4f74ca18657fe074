"""A chart whose points can be clicked, as often as one likes."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ann.figures.kit.charts import Figure
from ann.ui import session
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting


def clickable_chart(
    place: str, figure: Figure, alt: str, act: Callable[[Viewer, Any], object]
) -> None:
    """Show a figure as wide as there is room. A click hands its point's `customdata` to `act`."""
    # Streamlit knows only selections, and a second click would undo one. A new key forgets it.
    clicks = session.recall(f"{place}-clicks", 0)
    key = f"{place}-chart-{clicks}"

    def on_click(viewer: Viewer) -> None:
        session.remember(f"{place}-clicks", clicks + 1)
        for point in session.recall(key)["selection"]["points"][:1]:
            act(viewer, point["customdata"])

    layout = {name: value for name, value in figure["layout"].items() if name != "width"}
    st.plotly_chart(
        figure | {"layout": layout | {"template": {}}},
        theme=None,
        key=key,
        on_select=acting(place, on_click),
        selection_mode="points",
        config={"displayModeBar": False, "scrollZoom": False},
        alt=alt,
    )
