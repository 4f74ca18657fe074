"""The course, and a place for a lecturer's own lesson."""

from functools import partial

import streamlit as st

from ann.errors import Problem
from ann.lessons import Lesson, builtin_lessons, read_lesson
from ann.lessons.library import EXAMPLE
from ann.ui import session
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal

PLACE = "lessons"
FILE, OWN = "lessons-file", "lessons-own"  # the upload, and the Lesson or Problem that came of it


def lessons(viewer: Viewer) -> None:
    course, own = st.columns([5, 2], gap="large")
    with course:
        st.markdown(viewer.words("lessons.about"))
        show_refusal(PLACE)
        for number, (name, lesson) in enumerate(builtin_lessons().items(), start=1):
            with st.container(horizontal=True, vertical_alignment="center"):
                _opener(f"{number}. {lesson.title(viewer.words)}", lesson, name)
                st.markdown(plain(lesson.summary(viewer.words)), width="stretch")
    with own:
        _own_lesson(viewer)


def _opener(label: str, lesson: Lesson, name: str | None) -> None:
    on_click = acting(PLACE, partial(Viewer.open_lesson, lesson=lesson, name=name))
    st.button(plain(label), key=f"lesson-{name}", on_click=on_click, width=220)


def _own_lesson(viewer: Viewer) -> None:
    words = viewer.words
    st.markdown(words("lessons.own"))
    st.download_button(
        words("lessons.example"), EXAMPLE.read_bytes(), "lesson.toml", on_click="ignore"
    )
    on_change = acting(PLACE, _load)
    st.file_uploader(
        words("lessons.load"), "toml", key=FILE, max_upload_size=1, on_change=on_change
    )
    match session.recall(OWN):
        case Lesson() as lesson:
            _opener(words("lessons.again", title=lesson.title(words)), lesson, None)
        case Problem() as problem:  # it stays, since its author will be mending the file
            st.error("\n- ".join(map(plain, problem.message(words).splitlines())))


def _load(viewer: Viewer) -> None:
    if upload := session.recall(FILE):
        try:
            lesson = read_lesson(upload.getvalue())
        except Problem as problem:
            session.remember(OWN, problem)
        else:
            session.remember(OWN, lesson)
            viewer.open_lesson(lesson)
