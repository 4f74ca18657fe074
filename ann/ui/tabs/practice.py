"""The page hides the next value of an update, and the student types it."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from ann.explanation.notation import NOTATIONS
from ann.explanation.numbers import tidy
from ann.explanation.phases import phases
from ann.explanation.style import Style
from ann.explanation.typeset.plain import written
from ann.practice.board import BOARD_CSS, board
from ann.practice.exercise import Exercise, exercise
from ann.practice.marking import DIGITS, Verdict, mark
from ann.practice.questions import Question, answer
from ann.practice.worked import asked, formula, worked
from ann.practice.worksheet import worksheet
from ann.seeds import LARGEST_SEED, seed_after
from ann.text import Words
from ann.ui import session
from ann.ui.typed import read_number, read_whole
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, plain, show_refusal
from ann.ui.widgets.typeset import typeset

PLACE, SEED, TYPED = "practice", "practice-seed", "practice-typed"


@dataclass(frozen=True)
class Progress:
    seed: int = 1
    place: int = 0  # among the questions
    solved: frozenset[int] = frozenset()
    revealed: frozenset[int] = frozenset()
    verdict: Verdict | None = None  # on the last try at this question

    @property
    def exercise(self) -> Exercise:
        return exercise(self.seed)

    @property
    def question(self) -> Question:
        return self.exercise.questions[self.place]

    @property
    def is_answered(self) -> bool:
        return self.place in self.solved | self.revealed

    @property
    def waiting(self) -> list[int]:
        """The places of the open questions, from here on and then round from the start."""
        places = set(range(len(self.exercise.questions))) - self.solved - self.revealed
        return sorted(places, key=lambda place: (place < self.place, place))


def practice(viewer: Viewer) -> None:
    progress = _progress()
    style = Style(viewer.words, NOTATIONS[viewer.options.notation], DIGITS)
    st.html(BOARD_CSS)
    _places(progress, style)
    values, task = st.columns([6, 5], gap="large")
    with values:
        reached = progress.exercise.questions[: progress.place + 1]
        hidden = [] if progress.is_answered else [progress.question]
        st.markdown(viewer.words("practice.network"))
        html = board(progress.exercise.step, reached, hidden, style, progress.question)
        typeset(html, key="practice-board")
    with task:
        _task(progress, style)
    _variants(progress, style)


def _places(progress: Progress, style: Style) -> None:
    with st.container(horizontal=True, gap="xsmall", key="practice-places"):
        for place, question in enumerate(progress.exercise.questions):
            st.button(
                _name(progress, question, style),
                key=f"practice-place-{place}",
                type="primary" if place == progress.place else "secondary",
                icon=":material/check:" if place in progress.solved else None,
                on_click=partial(_turn_to, place),
            )


def _task(progress: Progress, style: Style) -> None:
    words, step, question = style.words, progress.exercise.step, progress.question
    st.markdown(f"#### {question.wording(words)}")
    # One form serves throughout, so that Enter checks an answer and then moves on.
    with st.form("practice-form", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = words("practice.answer", symbol=_name(progress, question, style))
            st.text_input(
                label, key=TYPED, max_chars=30, autocomplete="off", persist_state="session"
            )
            action = "next" if progress.waiting else "another"
            st.form_submit_button(
                words(f"practice.{action if progress.is_answered else 'check'}"),
                key="practice-submit",
                type="primary",
                on_click=_move_on if progress.is_answered else acting(PLACE, _check),
            )
        show_refusal(PLACE)
        _feedback(progress, words)
    with st.container(horizontal=True, gap="xsmall"):
        if not progress.is_answered:
            st.button(words("practice.reveal"), on_click=_reveal)
        st.button(words("practice.stage"), on_click=acting(PLACE, _put_on_stage))
    if progress.is_answered:
        typeset(worked(step, question, style).html(), key="practice-worked")
    else:
        with st.expander(words("practice.formula"), key=f"practice-formula-{progress.place}"):
            typeset(formula(step, question, style).html(), key="practice-hint")


def _feedback(progress: Progress, words: Words) -> None:
    value, verdict = tidy(answer(progress.exercise.step, progress.question)), progress.verdict
    if progress.place in progress.solved:
        st.success(words("practice.verdict.right", value=value))
    elif progress.is_answered:
        st.info(words("practice.verdict.revealed", value=value))
    elif verdict and verdict.slip:
        st.warning(words("practice.verdict.slip", **words.section(f"practice.slip.{verdict.slip}")))
    elif verdict:
        st.warning(words(f"practice.verdict.{verdict.kind}"))
    if not progress.waiting:
        count = len(progress.exercise.questions)
        st.markdown(words("practice.done", solved=len(progress.solved), count=count))


def _variants(progress: Progress, style: Style) -> None:
    session.remember(SEED, str(progress.seed))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        on_change = acting(SEED, _choose_seed)
        st.text_input(style.words("practice.seed"), key=SEED, on_change=on_change, width=130)
        st.button(style.words("practice.new_numbers"), on_click=_start_another)
        for name, solutions in (("worksheet", False), ("solutions", True)):
            st.download_button(
                style.words(f"practice.download_{name}"),
                partial(worksheet, progress.exercise, style, solutions=solutions),
                file_name=f"{name}-{progress.seed}.html",
                mime="text/html",
                on_click="ignore",
            )
    show_refusal(SEED)


def _name(progress: Progress, question: Question, style: Style) -> str:
    return plain(written(asked(progress.exercise.step, question, style).symbol).strip())


def _check(viewer: Viewer) -> None:
    progress = replace(_progress(), verdict=None)
    session.remember(PLACE, progress)
    typed = read_number(viewer.words("practice.your_answer"), session.recall(TYPED))
    verdict = mark(progress.exercise.step, progress.question, typed)
    solved = progress.solved | {progress.place} if verdict.kind == "right" else progress.solved
    session.remember(PLACE, replace(progress, solved=solved, verdict=verdict))


def _reveal() -> None:
    progress = _progress()
    session.remember(PLACE, replace(progress, revealed=progress.revealed | {progress.place}))


def _put_on_stage(viewer: Viewer) -> None:
    """Stop one Step short of an answer that is still to be found."""
    progress = _progress()
    viewer.start(progress.exercise.experiment)
    order, phase = phases(viewer.K), progress.question.phase
    viewer.go_to(phase if progress.is_answered else order[order.index(phase) - 1])
    viewer.call_attention()


def _move_on() -> None:
    if waiting := _progress().waiting:
        _turn_to(waiting[0])
    else:
        _start_another()


def _turn_to(place: int) -> None:
    _show(replace(_progress(), place=place, verdict=None))


def _start_another() -> None:
    _show(Progress(seed_after(_progress().seed)))


def _choose_seed(viewer: Viewer) -> None:
    name = viewer.words("practice.seed")
    _show(Progress(read_whole(name, session.recall(SEED), 0, LARGEST_SEED)))


def _show(progress: Progress) -> None:
    session.remember(PLACE, progress)
    session.remember(TYPED, "")


def _progress() -> Progress:
    progress: Progress = session.recall(PLACE, Progress())
    return progress
