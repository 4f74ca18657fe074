"""A frame is all that the browser paints for one moment."""

from collections import deque
from dataclasses import dataclass

from ann.diagnosis.status import diagnose
from ann.diagnosis.symptoms import Diagnosis
from ann.figures.scene import Scene
from ann.ui.stage import readings, views
from ann.ui.stage.wire import pack_picture
from ann.ui.viewing.moments import Moment
from ann.ui.viewing.viewer import Viewer

# Plotly cannot redraw three charts 60 times a second, so in fast play they take turns. Every
# seventh frame has none, which lets the browser catch up, or lay out the equations.
TURNS = ((), *(("weights", "output"), ("signals",), ("loss",)) * 2)
SPARSE_TURNS = ((), (), (), ("weights",), (), ("signals",), (), ("output",), (), ("loss",), (), ())
ROUNDS_PER_READING = 2  # text that changed any faster could not be read


@dataclass
class Frame:
    moment: Moment
    phase: str
    next: Moment  # where Step goes
    back: Moment
    views: dict[str, dict[str, object]]
    texts: dict[str, str]  # by the element's `data-text`
    fields: dict[str, str]  # by the input's `data-field`
    complete: bool  # whether it has every view
    mood: str | None = None  # of the status line, if this frame has one
    asked: Moment | None = None  # the moment that was wanted, if the run diverged before it
    hold: float = 0  # milliseconds until the next frame, in play
    stop: bool = False
    progress: float | None = None  # of the way to a goal, from 0 to 1


class Painter:
    """Makes one viewer's frames."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.turns: tuple[tuple[str, ...], ...] = TURNS
        self._turn = 0
        self._verdicts: deque[object] = deque(maxlen=3)
        self._diagnosis: Diagnosis | None = None

    def frame(self, moment: Moment, hurried: bool = False) -> Frame:
        scene = self.viewer.scene(moment, hurried)
        self._turn += 1
        names, texts = tuple(views.VIEWS), {}
        is_reading = not hurried or self._turn % (ROUNDS_PER_READING * len(self.turns)) == 0
        if hurried:
            names = ("graph", *self.turns[self._turn % len(self.turns)], *["working"] * is_reading)
        if is_reading:
            self._diagnose(scene)
        scene.diagnosis = self._diagnosis

        if is_reading:
            texts["status"] = readings.status(scene, self.viewer.reading)
            texts["loss"] = readings.losses(scene)
        if not hurried or not self.turns[self._turn % len(self.turns)]:
            texts |= {"position": readings.position(scene), "batch": readings.batch(scene)}
        if not hurried:
            texts["spoken"] = readings.spoken(scene)

        drawn = views.pictures(scene, self.viewer.sizes, names)
        ahead, back = self.neighbours(moment)
        return Frame(
            moment=moment,
            phase=scene.phase.name,
            next=ahead,
            back=back,
            views={name: pack_picture(*picture) for name, picture in drawn.items()},
            texts=texts,
            fields=readings.fields(scene),
            complete=not hurried,
            mood=("warning" if self._diagnosis else "calm") if is_reading else None,
        )

    def neighbours(self, moment: Moment) -> tuple[Moment, Moment]:
        """Return where Step and Back go. A tried input goes only forward through the layers."""
        viewer, K = self.viewer, self.viewer.K
        if viewer.trial:
            updates, place = moment
            return Moment(updates, min(place + 1, K)), Moment(updates, max(place - 1, 0))
        if viewer.options.unit == "phase":
            return moment.next_phase(K), moment.previous_phase(K)
        stride = viewer.run.updates_per_epoch if viewer.options.unit == "epoch" else 1
        return moment.next_multiple(stride), moment.previous_multiple(stride)

    def _diagnose(self, scene: Scene) -> None:
        """In fast play a verdict must hold for a few readings, or the line would flicker."""
        found = diagnose(scene.run, scene.survey) if scene.tried is None else None
        self._verdicts.append(found and found.key)
        if not scene.hurried or len(set(self._verdicts)) == 1:
            self._diagnosis = found
