"""A run as the query of a link, such as `?v=1&data=circle&hidden=4,2&rate=0.03`.

A link leaves out each setting that suits its data. So those defaults, and the built-in data, are
part of the format: tests freeze them, and to retune one is to start a new version.
"""

import json
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import numpy as np

from ann import checks
from ann.data.dataset import Dataset
from ann.data.origin import Choice
from ann.data.plain import choice_from_plain
from ann.errors import InputError
from ann.experiment import SETTINGS, Experiment
from ann.explanation.phases import UPDATE, phases
from ann.files import spelling
from ann.run import MOST_UPDATES, Run

VERSION = 1
LONGEST = 8000  # characters: what common servers take
LONGEST_WRITTEN = LONGEST - 500  # leaves room for the address, the moment and the page's own
MOST_TYPED_NUMBERS = 256

BESIDES_DATA = tuple(name for name in SETTINGS if name != "data")
OF_THE_PAGE = ("lang", "lesson", "part", "hide", "lecture", "select", "view")
OF_THE_DATA = {"typed": ("X", "T"), "table": ("fingerprint", "choice")}
OF_THE_RUN = ("v", "changes", "at", "phase")


@dataclass(frozen=True)
class Link:
    """What a link describes. Nothing is trained to read one."""

    updates: int = 0
    phase: str | None = None
    fingerprint: str | None = None  # of the table that the link needs, but does not hold
    choice: Choice = field(default_factory=Choice)  # for `read_table(file, *choice)`
    settings: Mapping[str, Any] = field(default_factory=dict)
    changes: str = ""

    @property
    def needs_table(self) -> bool:
        return self.fingerprint is not None

    def run(self, dataset: Dataset | None = None) -> Run:
        """Return the run at update 0, with its changes lying ahead."""
        settings = dict(self.settings)
        if self.needs_table:
            if dataset is None:
                raise InputError("link_needs_table")
            if dataset.fingerprint != self.fingerprint:
                raise InputError("link_other_table")
            settings["data"] = dataset
        run = Run(Experiment(**settings))
        if self.phase is not None:
            possible = [p for p in phases(run.experiment.K) if self.updates or p != UPDATE]
            checks.one_of("phase", self.phase, [phase.name for phase in possible])
        run.plan(spelling.read_changes(self.changes, run.experiment.sizes))
        return run


def write_link(run: Run) -> dict[str, str]:
    """Return the query parameters for a run. The caller adds the moment, as `at` and `phase`."""
    params = {"v": str(VERSION), **_data_params(run.experiment)}
    params |= {name: spelling.spell(name, value) for name, value in _unsuited(run.experiment)}
    if run.changes:
        params["changes"] = spelling.spell_changes(run.changes)
    if len(urlencode(params, safe=",:;")) > LONGEST_WRITTEN:
        raise InputError("link_would_be_long")
    return params


def read_link(params: Mapping[str, str]) -> Link:
    """Read a link, or say what is wrong with it. It never opens as something else."""
    if sum(len(name) + len(text) for name, text in params.items()) > LONGEST:
        raise InputError("link_too_long", most=LONGEST)
    if params.get("v", str(VERSION)) != str(VERSION):
        raise InputError("link_version", version=reprlib.repr(params["v"]))
    kind = params.get("data", "")
    _check_names(params, OF_THE_DATA.get(kind, ()))

    settings = {name: spelling.read(name, params[name]) for name in SETTINGS if name in params}
    if kind == "typed":
        settings["data"] = Dataset(*(spelling.read(name, params[name]) for name in "XT"))
    elif "data" in params:
        settings["data"] = kind
    link = Link(
        updates=checks.whole("at", spelling.read("at", params.get("at", "0")), 0, MOST_UPDATES),
        phase=params.get("phase"),
        fingerprint=params.get("fingerprint"),
        choice=_read_choice(params["choice"]) if kind == "table" else Choice(),
        settings=settings,
        changes=params.get("changes", ""),
    )
    if not link.needs_table:
        link.run()  # so that every fault shows now
    return link


def _check_names(params: Mapping[str, str], of_the_data: tuple[str, ...]) -> None:
    known = (*SETTINGS, *of_the_data, *OF_THE_RUN, *OF_THE_PAGE)
    for name in params:
        if name not in known:
            raise InputError("link_name", name=reprlib.repr(name), known=", ".join(known))
    for name in of_the_data:
        if name not in params:
            raise InputError("link_cut_short", name=name)


def _unsuited(experiment: Experiment) -> list[tuple[str, Any]]:
    """Return the settings that cannot be left out. One default may hang on another, so try each."""
    wanted = vars(experiment)
    needed = {name: wanted[name] for name in BESIDES_DATA if wanted[name] != SETTINGS[name].default}
    for name in reversed(list(needed)):
        others = {other: value for other, value in needed.items() if other != name}
        with suppress(InputError):
            if vars(Experiment(experiment.data, **others)) == wanted:
                needed = others
    return list(needed.items())


def _data_params(experiment: Experiment) -> dict[str, str]:
    data = experiment.data
    if isinstance(data, str):
        return {"data": data}
    is_tiny = data.X.size + data.T.size <= MOST_TYPED_NUMBERS
    if experiment.weights and is_tiny and data.choice is None and data == Dataset(data.X, data.T):
        X, T = spelling.spell("X", data.X.tolist()), spelling.spell("T", data.T.tolist())
        return {"data": "typed", "X": X, "T": T}
    inputs, targets, *rest = data.choice or Choice()
    choice = json.dumps([_stretches(inputs), _stretches(targets), *rest], separators=(",", ":"))
    return {"data": "table", "fingerprint": data.fingerprint, "choice": choice}


def _stretches(positions: Any) -> list[list[int]] | None:
    """Write 2, 3, 4, 7 as [[2, 4], [7, 7]], so that a wide table has a short link."""
    if positions is None:
        return None
    parts = np.split(positions, np.flatnonzero(np.diff(positions) != 1) + 1)
    return [part[[0, -1]].tolist() for part in parts]


def _positions(stretches: Any) -> list[int] | None:
    if stretches is None:
        return None
    positions = (position for first, last in stretches for position in range(first, last + 1))
    return list(islice(positions, LONGEST))  # more than any table has


def _read_choice(text: str) -> Choice:
    try:
        inputs, targets, *rest = json.loads(text)
        return choice_from_plain([_positions(inputs), _positions(targets), *rest])
    except (ValueError, TypeError, RecursionError):
        raise InputError("link_cut_short", name="choice") from None
