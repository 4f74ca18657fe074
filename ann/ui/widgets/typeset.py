"""Shows the HTML that we typeset ourselves. `st.html` would strip its MathML."""

import streamlit as st

_FILL = "export default ({ data, parentElement }) => {\n  parentElement.innerHTML = data.html\n}"


def typeset(html: str, key: str | None = None) -> None:
    """Nothing is sanitized here, so any text of a user's must have been escaped."""
    mount = st.components.v2.component("typeset", js=_FILL, isolate_styles=False)
    mount(data={"html": html}, key=key)
