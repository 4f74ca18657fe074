"""One moment of a run, with all that the views need in order to draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ann.arrays import Floats
from ann.core.records import Forward, Layers, Pass, Step
from ann.diagnosis.symptoms import Diagnosis
from ann.explanation.notation import NOTATIONS, Notation
from ann.explanation.phases import Phase
from ann.explanation.selection import Selection
from ann.figures.effort import survey_rows
from ann.figures.kit.palette import Palette
from ann.figures.kit.scales import Scales, largest, raised
from ann.figures.options import Options
from ann.figures.trends import Trends
from ann.run import Run
from ann.text import Words


@dataclass(eq=False)
class Scene:
    run: Run  # standing at this moment. Draw the scene before it moves on.
    record: Forward  # the update under way, or an input that is only walked forward
    phase: Phase
    last_step: Step | None  # the update before, where a view needs it
    tried: Floats | None  # the input walked forward, in the data's units
    furthest: int  # the most updates that have been on the screen
    selection: Selection | None
    label: str  # what sets this run apart from the pinned ones
    pinned: Sequence[tuple[str, Run]]  # other runs to compare with, and their labels
    options: Options
    palette: Palette
    words: Words
    scales: Scales
    trends: Trends
    hurried: bool  # whether it is one of many frames in a second
    diagnosis: Diagnosis | None = None

    @property
    def step(self) -> Step | None:
        return self.record if isinstance(self.record, Step) else None

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.options.notation]

    @property
    def sample(self) -> int:
        """The column of the batch that is shown."""
        return min(self.options.sample, self.record.samples - 1)

    @property
    def row(self) -> int | None:
        """The data's row that is shown."""
        return int(self.step.rows[self.sample]) if self.step else None

    @property
    def inputs(self) -> Floats:
        """The input that is shown, in the data's units."""
        return self.run.data.X[self.row or 0] if self.tried is None else self.tried

    @property
    def neuron(self) -> tuple[int, int]:
        """The selected neuron or the one that the selected weight feeds; else the first."""
        return (self.selection.k, self.selection.i) if self.selection else (1, 0)

    def named(self, letter: str, k: int) -> str:
        """Return the symbol of a layer's vector, such as S⁽²⁾, as this notation numbers it."""
        return letter + raised(self.notation.layer(k))

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return self.record.sizes

    @cached_property
    def W(self) -> Layers:
        return self.run.W

    @cached_property
    def b(self) -> Layers:
        return self.run.b

    @cached_property
    def weight_limit(self) -> float:
        """The size of a weight that is drawn at full strength, in the graph and the heatmap."""
        return self.scales.limit("weights", largest([*self.W.values(), *self.b.values()]))

    @cached_property
    def survey(self) -> Pass:
        return self.run.survey(most=survey_rows(self.run))

    @cached_property
    def test_survey(self) -> Pass | None:
        has_rows = len(self.run.prepared.test_rows) > 0
        return self.run.survey(test=True, most=survey_rows(self.run)) if has_rows else None
