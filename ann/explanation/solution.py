"""A whole step worked from start to finish, for a terminal, a notebook or the page."""

from dataclasses import dataclass, replace
from html import escape
from typing import cast

from ann import checks
from ann.core.records import Forward, Step
from ann.errors import InputError
from ann.explanation.fitting import Working
from ann.explanation.notation import NOTATIONS
from ann.explanation.phases import LOSS, UPDATE, Phase, phases
from ann.explanation.style import FEWEST_DIGITS, FORMS, MOST_DIGITS, Form, Style
from ann.explanation.typeset import latex
from ann.explanation.working import working


@dataclass(frozen=True, repr=False)
class Solution:
    record: Forward
    style: Style
    sample: int
    after: Step | None = None  # the same sample again, through the new weights

    @property
    def text(self) -> str:
        return "\n\n\n".join(
            f"{title}\n{'─' * len(title)}\n{part.text()}" for title, part in self._parts(self.style)
        )

    @property
    def latex(self) -> str:
        """The body of a document that uses amsmath."""
        return "\n\n".join(
            f"\\subsection*{{{title}}}\n{part.latex()}" for title, part in self._parts(self.style)
        )

    @property
    def markdown(self) -> str:
        blocks = []
        for title, part in self._parts(self.style):
            formulas = (f"$$\n{line}\n$$" for line in latex.displays(part.equations))
            blocks += [f"#### {title}", part.sentence, *formulas]
        return "\n\n".join(blocks)

    def html(self, style: Style | None = None) -> str:
        """Typeset it within the style's width. It is as tall as it needs to be."""
        parts = self._parts(replace(style or self.style, height=None))
        sections = (f"<section><h4>{escape(title)}</h4>{p.html()}</section>" for title, p in parts)
        return f'<div class="solution">{"".join(sections)}</div>'

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown

    def _parts(self, style: Style) -> list[tuple[str, Working]]:
        K, words = self.record.K, style.words
        titles = {phase: phase.label(words) for phase in phases(K) if phase != UPDATE}
        for k in range(1, K + 1):
            titles[Phase("update", k)] = words("working.update.title", layer=k)
        parts = [
            (title, working(self.record, phase, style, sample=self.sample))
            for phase, title in titles.items()
            if isinstance(self.record, Step) or not phase.knows_loss
        ]
        if self.after:
            outcome = working(self.after, LOSS, style, sample=self.sample)
            sentence = words("working.after.sentence")
            parts.append((words("working.after.title"), replace(outcome, sentence=sentence)))
        return parts


def explain(
    step: Forward, notation: str = "Y", digits: int = 4, form: str = "matrix", sample: int = 0
) -> Solution:
    """Work a step from `run.step()`, or a pass from `run.forward(x)`, with all its numbers.

    `notation` is "Y" or "a", `form` is "matrix" or "neuron", and `sample` counts from 0.
    """
    if not isinstance(step, Forward):
        raise InputError("one_of", name="step", value=type(step).__name__, choices="Step, Forward")
    style = Style(
        notation=NOTATIONS[checks.one_of("notation", notation, NOTATIONS)],
        digits=checks.whole("digits", digits, FEWEST_DIGITS, MOST_DIGITS),
        form=cast(Form, checks.one_of("form", form, FORMS)),
    )
    return Solution(step, style, checks.whole("sample", sample, 0, step.samples - 1))
