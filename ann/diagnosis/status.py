"""The status line: what is going wrong, or else how far the run has come.

Everything here only looks. `survey` is `run.survey()`, taken at the run's present moment.
"""

from dataclasses import dataclass

import numpy as np

from ann.core.records import Pass
from ann.data.dataset import class_of
from ann.data.suited import ENOUGH_TO_SPLIT
from ann.diagnosis.symptoms import SYMPTOMS, Diagnosis, penalty_overshoot, roughly
from ann.diagnosis.vitals import Vitals
from ann.run import Run
from ann.text import Words


@dataclass(frozen=True)
class Score:
    right: int
    total: int


def diagnose(run: Run, survey: Pass) -> Diagnosis | None:
    """Return the most basic thing that is wrong, or None for a healthy run."""
    with np.errstate(all="ignore"):  # a diverging run overflows, and is told so by its diagnosis
        vitals = Vitals.of(run, survey)
        return next(filter(None, (symptom(vitals) for symptom in SYMPTOMS)), None)


def divergence_cause(run: Run, words: Words) -> str:
    """Return the line for a run whose next update raised `Diverged`."""
    cause = "rate" if run.updates else "start"
    if penalty_overshoot(run) > 1 / 2:  # then the penalty has the larger part in the overshoot
        cause = "penalty"
    return words(
        f"diagnosis.diverged.{cause}", update=run.updates + 1, rate=run.rate, l2=run.experiment.l2
    )


def score(run: Run, survey: Pass) -> Score | None:
    """Count the samples put in the right class, in any pass. Return None for regression."""
    if not run.data.classes:
        return None
    Y, T = survey.Y[survey.K], survey.T
    if np.array_equal(run.data.X, run.data.T):  # an encoder must reproduce the whole pattern
        is_right = np.where(T > 0.5, Y > 0.5, Y < 0.5).all(axis=0)
    else:
        is_right = class_of(Y.T) == class_of(T.T)
    return Score(int(is_right.sum()), survey.samples)


def mean_error(run: Run, survey: Pass) -> float:
    """Return the mean distance from output to target, in the data's own units."""
    with np.errstate(all="ignore"):
        return float(np.abs(survey.delta.T * run.prepared.target_scaling.spread).mean())


def progress_line(run: Run, survey: Pass, words: Words) -> str:
    """Return the line for a run that has no diagnosis."""
    if run.updates == 0:
        return words("diagnosis.ready")
    with np.errstate(all="ignore"):
        vitals = Vitals.of(run, survey)
    counted, is_table = score(run, survey), len(run.data) < ENOUGH_TO_SPLIT
    misses_a_pattern = counted is not None and is_table and counted.right < counted.total
    if vitals.is_learned and not misses_a_pattern:
        stage = "learned"
    else:
        stage = "levelled" if vitals.is_stalled and vitals.has_had_time else "learning"

    if counted:
        kind = "patterns" if is_table else "samples"
        return words(f"diagnosis.{stage}.{kind}", right=counted.right, total=counted.total)
    return words(f"diagnosis.{stage}.loss", loss=roughly(survey.loss))
