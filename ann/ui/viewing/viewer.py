"""All that one browser tab has: a bench with its run, and a way of looking at it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ann import checks
from ann.data.dataset import Dataset
from ann.errors import Diverged, InputError, Problem
from ann.experiment import Experiment
from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.kit.palette import LIGHT
from ann.figures.options import CONTROLS, Options
from ann.figures.scene import Scene
from ann.files import spelling
from ann.files.link import Link
from ann.lab.compare import legend
from ann.lessons import Lesson, Part
from ann.run import Run
from ann.text import ENGLISH, LANGUAGES, Words
from ann.ui.typed import read_whole
from ann.ui.viewing.bench import Bench
from ann.ui.viewing.moments import Moment

LECTURE_HIDES = frozenset({"setup", "share"})  # they are Streamlit's, and only the stage is shown


@dataclass(frozen=True, eq=False)
class Reading:
    """How far a viewer is in a lesson."""

    lesson: Lesson
    name: str | None  # None for a lecturer's own file
    place: int
    pinned: tuple[Run, ...]
    answer: int | None = None  # the choice made, or −1 if the answer was only revealed

    @property
    def part(self) -> Part:
        return self.lesson.parts[self.place]


class Viewer(Bench):
    def __init__(self) -> None:
        super().__init__()
        self.words, self.palette, self.options = ENGLISH, LIGHT, Options()
        self.chose_language = False
        self.sizes: dict[str, Size] = {}  # of the views, once the stage is laid out
        self.reading: Reading | None = None
        self.lecturing = False
        self.hidden: frozenset[str] = frozenset()  # the controls that the lecturer put away
        self.awaited: Link | None = None  # a link that needs its table
        self.link_problem: Problem | None = None
        self.wants_attention = False
        self._labelled: tuple[str, list[str]] = ("", [])  # an edition, and its runs' labels

    @property
    def out_of_sight(self) -> frozenset[str]:
        by_lesson = frozenset(CONTROLS) - self.reading.part.controls if self.reading else set()
        return self.hidden | by_lesson | (LECTURE_HIDES if self.lecturing else set())

    def choose_option(self, name: str, text: str) -> None:
        """Set an option as a control or a link spells it."""
        value = spelling.read_single(text, is_flag=isinstance(vars(self.options).get(name), bool))
        if name == "sample":  # the one option that is typed
            value = read_whole(self.words("stage.sample"), text, 1, self.run.batch)
        self.options = self.options.chosen(name, value, self.run.batch, self.run.data.classes)

    def choose_language(self, language: str) -> None:
        self.words, self.chose_language = Words(checks.one_of("lang", language, LANGUAGES)), True

    def select(self, selection: Selection | None) -> None:
        if selection and not self.selection:
            self.options = replace(self.options, working="selected")
        self.selection = selection

    def call_attention(self) -> None:
        """Scroll the stage into view with the next reply."""
        self.wants_attention = True

    def start_on(self, dataset: Dataset) -> None:
        """Start on a table. If a link waits for another, this one gets its network, if it can."""
        settings = dict(self.awaited.settings) if self.awaited else {}
        of_this_table: dict[str, Any] = {"data": dataset, "added_points": (), "removed_rows": ()}
        try:
            self.start(Experiment(**settings | of_this_table))
        except InputError:
            self.start(Experiment(dataset))

    def show(self, run: Run, moment: Moment | None = None, furthest: int = 0) -> None:
        super().show(run, moment, furthest)
        self.awaited = self.link_problem = None

    def start(self, experiment: Experiment) -> None:
        super().start(experiment)
        self.reading = None  # its card would speak of a network that is no longer there

    # Links and lessons

    def follow(self, link: Link, dataset: Dataset | None = None) -> None:
        """Set out for the moment that a link describes, or wait for its table."""
        if link.needs_table and dataset is None:
            self.awaited = link
            return
        run = link.run(dataset)
        end = Moment.named(link.updates, link.phase, run.experiment.K)
        self.show(run)
        self.travel(end)

    def resume(self, dataset: Dataset) -> None:
        if self.awaited:
            self.follow(self.awaited, dataset)

    def open_lesson(self, lesson: Lesson, name: str | None = None, place: int = 0) -> None:
        """Set the stage as one part of a lesson has it."""
        part, shelf = lesson.parts[place], self.shelf
        was_the_lessons = self.reading and self.reading.part.experiment == self.run.experiment
        is_untouched = was_the_lessons and not self.run.changes
        run = _trained(Run(part.experiment), part.updates)
        self.show(run, Moment.named(run.updates, part.phase, run.experiment.K))
        if is_untouched:
            self.shelf = shelf
        self.options, self.selection = part.options, part.selection
        if part.tried:
            moment = self.moment
            self.begin_trial(np.array(part.tried, dtype=float))
            self.moment = moment
        pinned = tuple(_trained(Run(other), updates) for other, updates in part.pinned)
        self.reading = Reading(lesson, name, place, pinned)
        self.call_attention()

    # Looking

    def scene(self, moment: Moment, hurried: bool = False) -> Scene:
        """Take the run to a moment. Raises Diverged if the run cannot get there."""
        run, options = self.run, self.options
        needs_last = moment.updates and options.weights == "change"
        last_step = self.recorder.update(run, moment.updates) if needs_last else None
        if self.trial:
            run.seek(moment.updates)
        record = (
            run.forward(self.trial.inputs[None])
            if self.trial
            else self.recorder.record(run, moment)
        )
        others = list(self.reading.pinned) if self.reading else [kept.run for kept in self.pinned]
        label, *names = self._labels(others)
        if options.working == "selected" and not self.selection:
            options = replace(options, working="matrix")
        return Scene(
            run=run,
            record=record,
            phase=moment.phase(self.K),
            last_step=last_step,
            tried=self.trial.inputs if self.trial else None,
            furthest=self.furthest,
            selection=self.selection,
            label=label,
            pinned=list(zip(names, others, strict=True)),
            options=options,
            palette=self.palette,
            words=self.words,
            scales=self.scales,
            trends=self.trends,
            hurried=hurried,
        )

    def scene_on_screen(self) -> Scene:
        return self.scene(self.moment)

    def _labels(self, others: list[Run]) -> list[str]:
        if not others:
            return [""]
        if self._labelled[0] != self.edition:
            self._labelled = (self.edition, legend(self.run, others, self.words))
        return self._labelled[1]


def _trained(run: Run, updates: int) -> Run:
    with suppress(Diverged):  # a lesson may show just that
        run.seek(updates)
    return run
