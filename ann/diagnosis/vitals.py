"""The few facts about a run that every diagnosis starts from."""

from dataclasses import dataclass

from ann.core.records import Pass
from ann.diagnosis.trend import Trend, trend_of
from ann.diagnosis.yardstick import Yardstick, yardstick
from ann.run import Run

LEARNED = 0.05  # the share of a blind guess's loss that a finished run may leave
CLUELESS = 0.9  # a run that leaves more than this share has learned next to nothing
STALLED = 0.1  # the loss fell by less than this share while the run doubled in length

# Healthy runs idle too: the encoder for some hundred epochs, the spiral for 15,000 updates.
PATIENCE_EPOCHS, PATIENCE_UPDATES = 1000, 40_000


@dataclass(frozen=True)
class Vitals:
    run: Run
    survey: Pass
    yardstick: Yardstick
    trend: Trend | None

    @classmethod
    def of(cls, run: Run, survey: Pass) -> "Vitals":
        measure = yardstick(run.prepared, survey.loss_name, survey.activations[survey.K])
        return cls(run, survey, measure, trend_of(run))

    @property
    def left(self) -> float:
        """The share that is left to learn. The curve tells it more steadily than one moment."""
        return self.yardstick.share(self.trend.recent if self.trend else self.survey.loss)

    @property
    def is_learned(self) -> bool:
        return self.left < LEARNED

    @property
    def is_poor(self) -> bool:
        return self.left > self.yardstick.poor

    @property
    def is_clueless(self) -> bool:
        return self.is_poor and self.left > CLUELESS

    @property
    def is_stalled(self) -> bool:
        return self.trend is not None and self.trend.lowest > (1 - STALLED) * self.trend.earlier

    @property
    def is_stuck(self) -> bool:
        return self.is_poor and self.is_stalled

    @property
    def has_had_time(self) -> bool:
        epochs = self.trend.epochs if self.trend else 0
        return epochs >= PATIENCE_EPOCHS or epochs * self.run.updates_per_epoch >= PATIENCE_UPDATES
