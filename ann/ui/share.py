"""Share: a link to the moment on screen, the run as a file, and exports for slides and notes."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast
from urllib.parse import urlsplit

import numpy as np
import streamlit as st

from ann.errors import InputError
from ann.explanation.solution import Solution
from ann.exports import documents, slides
from ann.exports.script import numpy_script
from ann.exports.svg import svg
from ann.files import saving
from ann.ui import server, session
from ann.ui.stage import views
from ann.ui.stage.wire import pack
from ann.ui.viewing.address import address
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal

PLACE = "share"
PICTURES = {**views.VIEWS, "graph": slides.graph_with_headings}
del PICTURES["working"]  # it goes out as LaTeX or Markdown

# Streamlit would cut the sheet short, and show the link's copy button only under the mouse.
_STYLE = """<style>
[data-testid="stPopoverBody"]:has(.st-key-sharing) { max-height: calc(100vh - 60px) !important }
.st-key-sharing { gap: 10px }
.st-key-sharing [data-testid="stCode"] * { opacity: 1; visibility: visible; transform: none }
</style>"""


def share(viewer: Viewer) -> None:
    words = viewer.words
    popover = st.popover(words("share.title"), key="share", on_change=_hold_still, width="stretch")
    if not popover.open:
        return
    with popover, session.player().lock, st.container(width=660, key="sharing"):
        st.html(_STYLE)
        show_refusal(PLACE)
        _link(viewer)
        keeping, exports = st.columns(2, gap="medium")
        with keeping:
            _keeping(viewer)
        with exports:
            _pictures(viewer)
            _documents(viewer)


def _hold_still() -> None:
    """All that is offered here is of one moment, so opening it stops the play."""
    if session.recall("share") and session.player().is_playing:
        acting(PLACE, Viewer.pause)()


def _link(viewer: Viewer) -> None:
    words = viewer.words
    st.markdown(words("share.link"))
    try:
        query = address(viewer)
    except InputError as problem:
        st.info(plain(problem.message(words)))
        return
    if query is None:
        st.info(words("share.no_link"))
        return
    moment = viewer.trial.left_at if viewer.trial else viewer.moment
    page, phase = (st.context.url or "").rstrip("/"), moment.phase(viewer.K).name
    st.code(f"{page}/?{query}&at={moment.updates}&phase={phase}", language=None)
    if urlsplit(page).hostname in ("localhost", "127.0.0.1"):
        st.caption(words("share.link_is_local"))
    if "&data=table&" in query:
        st.caption(words("share.link_without_table"))


def _keeping(viewer: Viewer) -> None:
    words = viewer.words
    st.markdown(words("share.file"))
    if saving.may_be_too_large(viewer.run):
        _save_in_two_steps(viewer)
    else:
        _download(viewer, "save", "run.json", _run_file, type="primary")
    st.caption(words("share.file_holds"))
    st.file_uploader(
        words("share.load"),
        type="json",
        key=_upload_key(),
        max_upload_size=saving.MOST_MEGABYTES,
        on_change=acting(PLACE, _load),
    )


def _save_in_two_steps(viewer: Viewer) -> None:
    """A download that fails cannot say why. So a file that may be refused is made beforehand."""
    if contents := session.recall("share-file"):
        session.remember("share-file", None)
        label, name = viewer.words("share.download"), _file_name(viewer, "run.json")
        st.download_button(label, contents, name, type="primary", on_click="ignore")
    else:
        make = acting(PLACE, lambda viewer: session.remember("share-file", _run_file(viewer)))
        st.button(viewer.words("share.save"), type="primary", on_click=make)


def _upload_key() -> str:
    return f"share-upload-{session.recall('share-uploads', 0)}"


def _load(viewer: Viewer) -> None:
    upload = session.recall(_upload_key())
    session.remember("share-uploads", session.recall("share-uploads", 0) + 1)  # empties the field
    if upload:
        viewer.show(saving.from_bytes(upload.getvalue()))
        session.remember("share", False)


def _pictures(viewer: Viewer) -> None:
    words = viewer.words
    st.markdown(words("share.picture"))
    with st.container(horizontal=True, gap="xsmall"):
        st.selectbox(
            words("share.which_picture"),
            list(PICTURES),
            format_func=words.section("stage.panel").__getitem__,
            key="share-view",
            label_visibility="collapsed",
        )
        for format_ in ("svg", "png"):
            st.button(format_.upper(), on_click=acting(PLACE, partial(_draw, format_=format_)))
        if order := session.recall("share-picture"):
            session.remember("share-picture", None)
            downloader = st.components.v2.component("download", js=server.loader("download.js"))
            downloader(data=order, width="content")


def _draw(viewer: Viewer, format_: str) -> None:
    """Leave an order for `download.js`, which turns a chart into SVG and any SVG into PNG."""
    view, palette = session.recall("share-view"), viewer.palette
    with np.errstate(all="ignore"):
        scene = viewer.scene_on_screen()
        size = slides.slide_size(scene)
        picture = PICTURES[view](scene, size)
    order: dict[str, object] = {"format": format_, "scale": slides.PNG_WIDTH / size.width}
    order |= {"serial": secrets.token_hex(6), "name": _file_name(viewer, f"{view}.{format_}")}
    if isinstance(picture, list):
        order["svg"] = svg(picture, size, palette)
    elif isinstance(picture, dict):
        order["figure"] = slides.standing_alone(picture, palette)
    session.remember("share-picture", pack(order))


def _documents(viewer: Viewer) -> None:
    st.markdown(viewer.words("share.step"))
    with st.container(horizontal=True, gap="xsmall"):
        _download(viewer, "latex", "step.tex", lambda v: documents.latex_document(_solution(v)))
        _download(viewer, "markdown", "step.md", lambda v: _solution(v).markdown)
    st.markdown(viewer.words("share.numbers"))
    with st.container(horizontal=True, gap="xsmall"):
        _download(viewer, "loss", "loss.csv", _loss_table)
        _download(viewer, "weights", "weights.csv", lambda v: documents.weights_csv(v.on_screen()))
        _download(viewer, "script", "predict.py", lambda v: numpy_script(v.on_screen(), v.words))


def _run_file(viewer: Viewer) -> bytes:
    return saving.to_bytes(viewer.on_screen())


def _loss_table(viewer: Viewer) -> str:
    return documents.loss_csv(viewer.on_screen(), cast(Any, viewer.options.loss_per))


def _solution(viewer: Viewer) -> Solution:
    scene = viewer.scene_on_screen()
    style = replace(views.style_of(scene), width=documents.PAPER_WIDTH)
    return Solution(scene.record, style, scene.sample)


def _download(
    viewer: Viewer, name: str, ending: str, make: Callable[[Viewer], str | bytes], **look: Any
) -> None:
    """Offer a file that is made only when asked for, on a thread of its own."""
    lock = session.player().lock

    def contents() -> str | bytes:
        with lock, np.errstate(all="ignore"):
            return make(viewer)

    label, file_name = viewer.words(f"share.{name}"), _file_name(viewer, ending)
    st.download_button(label, contents, file_name, key=f"share-{name}", on_click="ignore", **look)


def _file_name(viewer: Viewer, ending: str) -> str:
    """Such as `circle_500_loss.csv`. None of a user's text goes in, and Python can import it."""
    data = viewer.run.experiment.data
    return f"{data if isinstance(data, str) else 'network'}_{viewer.moment.updates}_{ending}"
