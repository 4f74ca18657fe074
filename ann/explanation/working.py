"""One phase of a step: its equations, the same with this step's numbers, and a sentence."""

from collections.abc import Iterator

from ann.core.records import Forward, Step
from ann.explanation.equations.backward import backward
from ann.explanation.equations.forward import forward, ready
from ann.explanation.equations.loss import loss
from ann.explanation.equations.update import update
from ann.explanation.equations.view import look
from ann.explanation.fitting import Draft, Working, fit
from ann.explanation.phases import Phase
from ann.explanation.selection import Selection
from ann.explanation.style import Style


def working(
    record: Forward, phase: Phase, style: Style, focus: Selection | None = None, sample: int = 0
) -> Working:
    """Work a phase for one sample of the batch, abbreviated around the focus.

    The update shows one layer: the phase's if it names one, else the focus's, else the last.
    """
    sample = min(sample, record.samples - 1)  # an epoch's last batch may be smaller
    return fit(lambda style: _drafts(record, phase, style, focus, sample), style)


def _drafts(
    record: Forward, phase: Phase, style: Style, focus: Selection | None, sample: int
) -> Iterator[Draft]:
    k = phase.layer
    if not phase.knows_loss:
        write = forward if k else ready
        return write(look(record, style, sample, k, focus, record.Y[k]))
    if not isinstance(record, Step):
        raise ValueError(f"A forward pass has no {phase.kind} phase.")
    if phase.kind == "loss":
        return loss(look(record, style, sample, record.K, focus, record.delta))
    k = k or (max(focus.k, 1) if focus else record.K)
    view = look(record, style, sample, k, focus, record.S[k])
    return backward(view) if phase.kind == "backward" else update(view)
