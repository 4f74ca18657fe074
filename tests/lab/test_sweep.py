"""A sweep reports what plain runs do, one after another."""

import math
import threading

import numpy as np
import pytest
from plotly.graph_objects import Figure

import ann
from ann.data.builtin import BUILTIN
from ann.figures.kit.marks import Size
from ann.figures.kit.palette import DARK, LIGHT
from ann.figures.sweep import sweep_figure
from ann.lab.sweep import Job
from ann.lab.sweep_plan import SETTINGS, Plan, usual_values
from ann.lab.sweep_result import Outcome, Row, Sweep
from ann.seeds import LARGEST_SEED
from ann.text import ENGLISH
from tests import reference

MOONS = {"data": "moons", "samples": 40, "hidden": (3, 2), "seed": 5, "data_seed": 1}
FOR_EVER = 10**9


@pytest.fixture(scope="module")
def three_fates():
    """Rates at which a straight-line fit is too slow, learns, and blows up."""
    return ann.sweep(ann.Experiment("plane"), "rate", [1e-7, 0.01, 50], seeds=4, epochs=30)


def row_of(*losses):
    return Row(1, tuple(Outcome(1, ann.Experiment(), 1, "learned", loss, None) for loss in losses))


@pytest.mark.parametrize(
    ("setting", "value", "same_as"),
    [
        ("rate", 0.05, {"rate": 0.05}),
        ("width", 5, {"hidden": (5, 5)}),
        ("depth", 3, {"hidden": (3, 3, 3)}),
        ("depth", 0, {"hidden": ()}),
        ("activation", "relu", {"activations": ("relu", "relu", "sigmoid")}),
        ("optimizer", "adam", {"optimizer": "adam"}),
        ("batch", 7, {"batch": 7}),
    ],
)
def test_each_result_is_that_of_a_plain_run(setting, value, same_as):
    (row,) = ann.sweep(ann.Experiment(**MOONS), setting, [value], seeds=3, epochs=20).rows
    assert [outcome.seed for outcome in row.outcomes] == [5, 6, 7]
    for outcome in row.outcomes:
        run = ann.Run(ann.Experiment(**MOONS | same_as | {"seed": outcome.seed}))
        run.train(epochs=20)
        network, data = reference.Network.like(run), run.prepared
        losses = [network.loss(data.X[r], data.T[r]) for r in (data.train_rows, data.test_rows)]
        assert [outcome.loss, outcome.test_loss] == pytest.approx(losses, rel=1e-12)
        assert (outcome.experiment, outcome.updates) == (run.experiment, run.updates)


def test_the_two_ways_to_fail_are_counted_apart(three_fates):
    counts = [(row.value, row.unlearned, row.diverged, row.failed) for row in three_fates.rows]
    assert counts == [(1e-7, 4, 0, 4), (0.01, 0, 0, 0), (50, 0, 4, 4)]


def test_a_diverged_run_can_be_followed_to_its_last_update(three_fates):
    outcome = three_fates.rows[-1].outcomes[1]
    run = ann.Run(outcome.experiment)
    run.train(updates=outcome.updates)
    with pytest.raises(ann.Diverged):
        run.step()


def test_the_pass_mark_is_a_tenth_of_a_blind_guess():
    guess = np.square(np.eye(8) - 1 / 8).sum() / 2 / 8
    result = ann.sweep(ann.Experiment(), "rate", [1], seeds=1, epochs=1)
    assert result.pass_mark == pytest.approx(guess / 10)


def test_the_median_and_the_spread_count_diverged_runs_as_the_worst():
    row = row_of(8, 1, math.inf, 3, 2, 7, 4, math.inf)
    assert (row.median, row.spread) == (5.5, (3, 8))
    assert row_of(1, math.inf, math.inf).median == math.inf
    assert row_of(2).spread == (2, 2)


def test_it_prints_as_a_table(three_fates):
    headings, *lines = repr(three_fates).splitlines()
    assert headings.startswith("Learning rate η  median loss")
    assert lines[-1].split() == ["50", "inf", "inf", "to", "inf", "4", "0", "4"]
    assert len(lines) == 3


def test_given_weights_are_kept_for_the_first_seed_and_seeds_wrap_around():
    given = ann.Experiment("plane", weights=[[[1, 2]]], seed=LARGEST_SEED)
    first, second = ann.sweep(given, "rate", [0.01], seeds=2, epochs=1).outcomes
    assert (first.experiment.weights, second.experiment.weights) == (given.weights, None)
    assert second.seed == 0


def test_a_stopped_sweep_keeps_what_is_finished(monkeypatch):
    """With one core, the run that diverges is finished once the endless one is under way."""
    under_way, train = threading.Event(), ann.Run.train

    def watched(run, **how_long):
        if run.rate < 1:
            under_way.set()
        return train(run, **how_long)

    monkeypatch.setattr("ann.lab.sweep.CORES", 1)
    monkeypatch.setattr(ann.Run, "train", watched)
    job = Job(Plan.checked(ann.Experiment("plane"), "rate", [50, 0.01], 2, FOR_EVER))
    under_way.wait()
    was_running = job.is_running
    job.stop()
    job.wait()
    assert (was_running, job.is_running) == (True, False)
    assert [(outcome.value, outcome.seed) for outcome in job.result().outcomes] == [(50, 0)]
    assert job.progress == pytest.approx(1 / 4, abs=0.01)


def test_a_sweep_that_nobody_watches_ends():
    job = Job(Plan.checked(ann.Experiment(), "rate", [1], 4, FOR_EVER), patience=0)
    job.wait()
    assert job.result().rows == ()


@pytest.mark.parametrize("data", BUILTIN)
def test_the_usual_values_suit_all_data(data):
    experiment = ann.Experiment(data, hidden=(4,))
    for setting in SETTINGS:
        assert 3 <= len(Plan.checked(experiment, setting, None, 1, 1).experiments) <= 12
    assert experiment.rate / 2 < usual_values(experiment, "rate")[4] < experiment.rate * 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"experiment": "xor"}, "starts from an Experiment"),
        ({"setting": "speed"}, "choices are: rate, width"),
        ({"values": 0.1}, "must be a list"),
        ({"values": []}, "not 0"),
        ({"values": range(1, 52)}, "not 51"),
        ({"values": [0.1, -1]}, "rate must be a finite number above 0"),
        ({"values": [None]}, "rate must be"),
        ({"setting": "width", "values": [2.5]}, "width must be a whole number"),
        ({"setting": "depth", "values": [10**9]}, "depth must be a whole number"),
        ({"setting": "activation", "values": ["softmax"]}, "cannot be 'softmax'"),
        ({"experiment": ann.Experiment("plane"), "setting": "width"}, "no hidden layer"),
        ({"seeds": 0}, "seeds must be"),
        ({"epochs": 10**13}, "epochs must be"),
    ],
)
def test_bad_input_is_named(given, message):
    usual = {"experiment": ann.Experiment(), "setting": "rate", "values": [1], "epochs": 1}
    with pytest.raises(ann.InputError, match=message):
        ann.sweep(**usual | given)


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_the_figure_has_a_dot_for_every_run(three_fates, palette):
    outcomes = three_fates.outcomes
    figure = Figure(sweep_figure(three_fates, outcomes[5], palette, ENGLISH, Size(900, 400)))
    traces = {trace.name: trace for trace in figure.data}
    slow, learned, diverged = (traces[name] for name in ("did not learn", "learned", "diverged"))
    assert slow.customdata + learned.customdata + diverged.customdata == tuple(range(12))
    assert slow.y == tuple(outcome.loss for outcome in outcomes[:4])
    assert max(slow.y) < min(diverged.y) < 10 ** figure.layout.yaxis.range[1]
    assert traces["median loss"].y[0] == pytest.approx(np.median(slow.y))
    assert traces["on the stage"].x == learned.x[1:2]
    assert ["4/4 failed" in text for text in figure.layout.xaxis.ticktext] == [True, False, True]


def test_the_axis_says_where_it_cuts_losses_off():
    result = Sweep("rate", 1, 0.1, (row_of(0, 0.05, 1e200),))
    figure = Figure(sweep_figure(result, None, LIGHT, ENGLISH, Size(900, 400)))
    texts = figure.layout.yaxis.ticktext
    assert (texts[-1], texts[0]) == ("≤ 1e−10", "≥ 200")
    assert figure.data[-1].y == pytest.approx((1e-10, 0.05, 200))


def test_the_figure_names_choices_and_does_not_join_them():
    result = ann.sweep(ann.Experiment("xor"), "optimizer", ["sgd", "adam"], seeds=1, epochs=1)
    figure = Figure(sweep_figure(result, None, LIGHT, ENGLISH, Size(900, 400)))
    assert "Plain SGD" in figure.layout.xaxis.ticktext[0]
    assert np.isnan(figure.data[1].x[2])
