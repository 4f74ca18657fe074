"""The words and numbers around the pictures, for one moment."""

import math

import numpy as np

from ann.diagnosis.status import progress_line
from ann.explanation.numbers import number
from ann.explanation.phases import READY
from ann.figures.scene import Scene
from ann.lessons import Part
from ann.lessons.claims import Status
from ann.tables.source import excerpt
from ann.ui.viewing.bench import RATES
from ann.ui.viewing.shelf import example_name
from ann.ui.viewing.viewer import Reading


def status(scene: Scene, reading: Reading | None) -> str:
    is_untrained, in_lesson = scene.run.updates == 0, reading is not None
    if is_untrained and not in_lesson and (example := example_name(scene.run.experiment)):
        return scene.words(f"examples.{example}.note")
    if reading and reading.part.question and reading.answer is None:
        return ""  # it would give the answer away
    if scene.tried is not None:
        return _tried(scene)
    if scene.diagnosis and reading and not _is_foreseen(scene, reading.part):
        return ""  # the lesson has not come to it yet
    if scene.diagnosis:  # a lesson brings its own remedy, and hides the controls for any other
        return scene.diagnosis.message(scene.words, scene.notation, advises=not in_lesson)
    if is_untrained and (in_lesson or scene.phase != READY):  # a lesson may hide Play
        return scene.words("stage.untrained")
    return progress_line(scene.run, scene.survey, scene.words)


def _is_foreseen(scene: Scene, part: Part) -> bool:
    """Whether a lesson's part speaks of a diagnosis, or the viewer has trained on from it."""
    claims_one = any(isinstance(claim, Status) for claim in part.claims)
    return claims_one or scene.run.updates != part.updates


def _tried(scene: Scene) -> str:
    """The graph shows standardised numbers, so give the answer in the data's own units too."""
    run, words = scene.run, scene.words
    if run.data.classes or not (run.experiment.scale and scene.phase.knows_Y(scene.record.K)):
        return words("stage.trying")
    answers = zip(run.data.target_names[:3], run.predict(scene.inputs[None])[0], strict=False)
    named = (f"{excerpt(name)} = {value:.6g}" for name, value in answers)
    return words("stage.answer", values=" · ".join(named))


def position(scene: Scene) -> str:
    if scene.tried is not None:
        return scene.words("stage.at_trial")
    per_epoch = scene.run.updates_per_epoch
    before = scene.step.number - 1 if scene.step else scene.run.updates
    epoch, place = divmod(before, per_epoch)
    key = "stage.at_sample" if scene.run.batch == 1 else "stage.at_batch"
    return scene.words(key, epoch=epoch + 1, place=place + 1, count=per_epoch)


def batch(scene: Scene) -> str:
    return scene.words("stage.of_batch", count=scene.record.samples)


def spoken(scene: Scene) -> str:
    """Tell a screen reader the phase, and the values of what is selected."""
    words, phase, step, s = scene.words, scene.phase, scene.step, scene.sample
    if not scene.selection:
        return f"{phase.label(words)} · {position(scene)}"
    kind, k, i, j = scene.selection
    if kind == "neuron":
        value = scene.record.Y[k][i, s] if phase.knows_Y(k) else None
        slope = step.S[k][i, s] if step and phase.knows_S(k) else None
    else:
        value = (scene.W if kind == "weight" else scene.b)[k][i, j]
        gradients = step and (step.dW if kind == "weight" else step.db)
        slope = gradients[k][i, j] if gradients and phase.knows_S(k) else None
    value, slope = (
        words("stage.spoken.unknown") if v is None else number(v) for v in (value, slope)
    )
    layer = scene.notation.layer(k)
    return words(f"stage.spoken.{kind}", layer=layer, i=i + 1, j=j + 1, value=value, slope=slope)


def losses(scene: Scene) -> str:
    def written(loss: float) -> str:
        return number(loss) if math.isfinite(loss) else "∞"

    if test := scene.test_survey:
        return scene.words("stage.losses", loss=written(scene.survey.loss), test=written(test.loss))
    return scene.words("stage.loss", loss=written(scene.survey.loss))


def fields(scene: Scene) -> dict[str, str]:
    rate = scene.run.rate
    nearest = np.abs(np.log(RATES) - math.log(rate)).argmin()
    fields = {"rate": f"{rate:g}", "rate_slider": str(nearest)}
    if scene.selection and scene.selection.kind != "neuron":
        kind, k, i, j = scene.selection
        value = (scene.W if kind == "weight" else scene.b)[k][i, j]
        fields["selected"] = number(float(value), scene.options.digits)
    return fields
