"""A table from an upload or a box of text. It stays in the viewer's own session."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ann.data.dataset import Dataset
from ann.data.origin import Choice
from ann.errors import InputError
from ann.tables.encoding import dataset_of
from ann.tables.source import MOST_MEGABYTES
from ann.tables.table import Table, open_table
from ann.text import Words
from ann.ui import session
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting

FORMS: dict[str, dict[str, object]] = {
    "header": {"detect": None, "names": True, "data": False},
    "decimal": {"detect": None, "point": ".", "comma": ","},
}


@dataclass
class Draft:
    """A table on its way to the network. Reading takes seconds, so the results are kept."""

    name: str | None  # of the file, if it was one
    contents: bytes
    choice: Choice = field(default_factory=Choice)
    like: Dataset | None = None  # the data that a network learned, if these are rows to predict
    _table: Table | InputError | None = None
    _dataset: Dataset | None = None

    def table(self) -> Table:
        header, decimal, sheet = self.choice.header, self.choice.decimal, self.choice.sheet
        try:
            self._table = self._table or open_table(
                self.contents, header, decimal, sheet, self.like
            )
        except InputError as problem:
            self._table = problem
        if isinstance(self._table, InputError):
            raise self._table.with_traceback(None)
        return self._table

    def dataset(self) -> Dataset:
        inputs, targets, classes = self.choice.inputs, self.choice.targets, self.choice.classes
        self._dataset = self._dataset or dataset_of(self.table(), inputs, targets, classes)
        return self._dataset

    def choose(self, **columns: Any) -> None:
        self.choice, self._dataset = self.choice._replace(**columns), None

    def read_as(self, **form: Any) -> None:
        self.choose(**form)
        self._table = None
        if "decimal" not in form or "sheet" in form:  # the columns may be others now
            self.choose(inputs=None, targets=None, classes=None)

    def match(self, data: Dataset) -> None:
        if self.like is not data:
            self.like, self._table = data, None


def source(
    place: str, labels: str, words: Words, example: str, then: Callable[[Viewer, Draft], None]
) -> Draft | None:
    """Ask for a table, with the wording under `labels`. `then` is called with each new one."""

    def receive(viewer: Viewer, name: str | None, contents: bytes) -> None:
        draft = Draft(name, contents) if name or contents else None
        session.remember(f"{place}-draft", draft)
        if draft:
            then(viewer, draft)

    def take_file(viewer: Viewer) -> None:
        file = session.recall(f"{place}-file")
        receive(viewer, *((file.name, file.getvalue()) if file else (None, b"")))

    def take_text(viewer: Viewer) -> None:
        text = session.recall(f"{place}-text", "")
        receive(viewer, None, text.encode("utf-8-sig", errors="replace") if text.strip() else b"")

    way = st.segmented_control(
        words("table.source"),
        ("upload", "paste"),
        default="upload" if labels == "table" else "paste",
        required=True,
        format_func=lambda way: words(f"table.{way}"),
        key=f"{place}-way",
        label_visibility="collapsed",
        persist_state="session",
    )
    if way == "upload":
        st.file_uploader(
            words(f"{labels}.file"),
            key=f"{place}-file",
            on_change=acting(place, take_file),
            max_upload_size=MOST_MEGABYTES,
            label_visibility="collapsed",
        )
    else:
        st.text_area(
            words(f"{labels}.text"),
            placeholder=example,
            height=140,
            key=f"{place}-text",
            on_change=acting(place, take_text),
            label_visibility="collapsed",
            persist_state="session",
        )
        st.button(
            words(f"{labels}.read_it"), key=f"{place}-read", on_click=acting(place, take_text)
        )
    draft: Draft | None = session.recall(f"{place}-draft")
    return draft


def overrule(place: str, draft: Draft, words: Words, problem: InputError | None) -> None:
    """Offer to overrule what was detected. It opens by itself when that is what a table needs."""
    is_needed = problem is not None and problem.key == "table.doubtful_number"
    with st.expander(words("table.options"), expanded=is_needed), st.container(horizontal=True):
        for name in FORMS:
            _form_control(place, name, draft, words)


def _form_control(place: str, name: str, draft: Draft, words: Words) -> None:
    options = FORMS[name]
    chosen = {value: option for option, value in options.items()}.get(getattr(draft.choice, name))
    st.segmented_control(
        words(f"table.{name}"),
        list(options),
        required=True,
        format_func=lambda option: words(f"table.option.{option}"),
        **bound(f"{place}-{name}", chosen, lambda option: draft.read_as(**{name: options[option]})),
    )


def bound(key: str, value: object, change: Callable[..., None]) -> dict[str, Any]:
    """Return the arguments that make a widget show a value, and report a new one."""
    session.remember(key, value)
    return {"key": key, "on_change": lambda: change(session.recall(key))}
