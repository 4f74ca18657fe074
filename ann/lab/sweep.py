"""Trains one setting at many values and seeds, on all of the machine's cores.

Threads are enough for that, because the compiled loop lets go of Python's lock while it runs.
"""

import math
import os
import time
from collections.abc import Sequence
from concurrent import futures

import numpy as np

from ann.diagnosis.yardstick import yardstick
from ann.errors import Diverged
from ann.experiment import Experiment
from ann.lab.sweep_plan import Plan, Value
from ann.lab.sweep_result import Outcome, Row, Sweep
from ann.run import Run

CORES = os.cpu_count() or 1
LEG_SECONDS = 0.05  # of training, between two looks at whether to stop


def sweep(
    experiment: Experiment,
    setting: str,
    values: Sequence[Value] | None = None,
    *,
    seeds: int = 10,
    epochs: int = 10_000,
) -> Sweep:
    """Train the experiment at each value of a setting, from several seeds.

    The setting is "rate", "width", "depth", "activation", "optimizer" or "batch".
    Without `values`, some usual ones are taken.
    """
    job = Job(Plan.checked(experiment, setting, values, seeds, epochs))
    try:
        job.wait()
    finally:
        job.stop()  # after Ctrl-C, nothing may go on in the background
    return job.result()


class Job:
    """A sweep in the background. It stops after `patience` seconds without a `keep_going`."""

    def __init__(self, plan: Plan, patience: float = math.inf) -> None:
        self.plan, self._patience = plan, patience
        self._pass_mark = _pass_mark(Run(next(iter(plan.experiments.values()))))
        self._is_stopped = False
        self.keep_going()

        # Seed by seed, so that a sweep that is stopped early has something at every value.
        order = [(value, repeat) for repeat in range(plan.seeds) for value in plan.experiments]
        self._shares_done = dict.fromkeys(order, 0.0)
        pool = futures.ThreadPoolExecutor(CORES, thread_name_prefix="sweep")
        self._futures = [pool.submit(self._train, value, repeat) for value, repeat in order]
        pool.shutdown(wait=False)  # its threads end with their work

    @property
    def is_running(self) -> bool:
        return not all(future.done() for future in self._futures)

    @property
    def progress(self) -> float:
        return sum(self._shares_done.values()) / self.plan.runs

    def keep_going(self) -> None:
        self._deadline = time.monotonic() + self._patience

    def stop(self) -> None:
        """Drop the runs under way, and keep those that are finished."""
        self._is_stopped = True

    def wait(self) -> None:
        futures.wait(self._futures)

    def result(self) -> Sweep:
        """Return what is finished by now."""
        finished: dict[Value, list[Outcome]] = {value: [] for value in self.plan.experiments}
        for future in self._futures:
            if future.done() and (outcome := future.result()):
                finished[outcome.value].append(outcome)
        rows = tuple(Row(value, tuple(found)) for value, found in finished.items() if found)
        return Sweep(self.plan.setting, self.plan.epochs, self._pass_mark, rows)

    def _is_wanted(self) -> bool:
        if time.monotonic() >= self._deadline:
            self.stop()
        return not self._is_stopped

    def _train(self, value: Value, repeat: int) -> Outcome | None:
        if not self._is_wanted():
            return None
        run = Run(self.plan.experiment(value, repeat))
        end = self.plan.epochs * run.updates_per_epoch
        leg = run.updates_in(LEG_SECONDS)
        try:
            while run.updates < end:
                if not self._is_wanted():
                    return None
                run.train(updates=min(leg, end - run.updates))
                self._shares_done[value, repeat] = run.updates / end
        except Diverged:
            self._shares_done[value, repeat] = 1
        return self._judge(value, run, is_complete=run.updates == end)

    def _judge(self, value: Value, run: Run, is_complete: bool) -> Outcome:
        has_test_rows = len(run.prepared.test_rows) > 0
        with np.errstate(all="ignore"):  # the last finite weights may still overflow the loss
            loss = run.survey().loss
            test_loss = run.survey(test=True).loss if has_test_rows else None
        if not (is_complete and math.isfinite(loss)):
            test_loss = math.inf if has_test_rows else None
            return Outcome(value, run.experiment, run.updates, "diverged", math.inf, test_loss)
        if loss > self._pass_mark:
            return Outcome(value, run.experiment, run.updates, "unlearned", loss, test_loss)
        return Outcome(value, run.experiment, run.updates, "learned", loss, test_loss)


def _pass_mark(run: Run) -> float:
    """Return the loss above which the status line, too, calls a fit poor."""
    measure = yardstick(run.prepared, run.experiment.loss, run.experiment.layer_activations[-1])
    return measure.perfect + measure.poor * (measure.guess - measure.perfect)
