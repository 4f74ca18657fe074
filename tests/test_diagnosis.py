"""Each diagnosis fires where its condition is shown to hold by other means, and never otherwise."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pytest

from ann import Dataset, Diverged, Experiment, Run
from ann.data.builtin import BUILTIN
from ann.diagnosis.status import (
    Diagnosis,
    Score,
    diagnose,
    divergence_cause,
    mean_error,
    progress_line,
    score,
)
from ann.explanation.notation import NOTATIONS
from ann.text import ENGLISH

RELU = ["relu", "relu", "sigmoid"]
SIX_SIGMOIDS = {"hidden": [4] * 6, "activations": "sigmoid"}
ONE_LINE = 125  # characters
LONG_AFTER_LEARNING = {"encoder": 20_000, "xor": 20_000, "digits": 100}


def trained(data: Dataset | str, epochs: int, **settings: Any) -> Run:
    run = Run(Experiment(data, **settings))
    run.train(epochs)
    return run


def key_of(run: Run) -> str | None:
    diagnosis = diagnose(run, run.survey(most=250))
    return diagnosis.key if diagnosis else None


def expect(key: str, run: Run) -> Diagnosis:
    """Check the diagnosis, and that it can be worded in one line."""
    diagnosis = diagnose(run, run.survey())
    assert diagnosis is not None
    assert diagnosis.key == key
    assert len(worded(diagnosis)) <= ONE_LINE
    return diagnosis


def worded(diagnosis: Diagnosis, notation: str = "Y") -> str:
    return diagnosis.message(ENGLISH, NOTATIONS[notation])


def keys_over_time(run: Run, epochs: int, moments: int = 40) -> Iterator[str | None]:
    """Diagnose at update 0, and then at moments that lie ever further apart."""
    for updates in [0, *np.geomspace(1, epochs * run.updates_per_epoch, moments)]:
        run.seek(int(updates))
        yield key_of(run)


def share_right(run: Run, rows: Any = slice(None)) -> float:
    return float(np.mean((run.predict(run.data.X[rows]) > 0.5) == run.data.T[rows]))


# Healthy runs


@pytest.mark.parametrize("name", BUILTIN)
def test_defaults_are_healthy(name: str) -> None:
    for seed in range(20):
        # Nothing waits longer than 1,000 epochs to fire.
        epochs = LONG_AFTER_LEARNING.get(name, 1300)
        assert set(keys_over_time(Run(Experiment(name, seed=seed)), epochs)) == {None}, seed


@pytest.mark.parametrize("name", ["circle", "blobs", "moons", "sine", "plane"])
@pytest.mark.parametrize("noise", [0.3, 1])
def test_the_noise_floor_is_no_plateau(name: str, noise: float) -> None:
    for seed in range(3):
        run = Run(Experiment(name, noise=noise, seed=seed))
        assert set(keys_over_time(run, 1500)) == {None}, seed


def test_saturated_outputs_that_are_right_are_healthy() -> None:
    run = trained("circle", 500)
    assert np.median(run.survey().slope[3]) < 0.01
    assert key_of(run) is None


def test_a_few_dead_relus_are_healthy() -> None:
    biases = [[-9, -9, 0, 0, 0, 0, 0, 0], [0] * 8, [0]]
    run = Run(Experiment("circle", hidden=[8, 8], activations=RELU, biases=biases))
    assert set(keys_over_time(run, 1300)) == {None}
    assert not run.survey().Y[1][:2].any()


def test_a_linear_network_is_healthy_on_data_that_lines_can_part() -> None:
    for name in ("blobs", "iris"):
        assert set(keys_over_time(Run(Experiment(name, hidden=[])), 1500)) == {None}


def test_a_far_start_that_is_closing_in_is_not_diverging() -> None:
    run = Run(Experiment("plane", weights=[[[100, 100]]], activations="linear"))
    assert run.survey().loss > 10_000
    assert set(keys_over_time(run, 100)) == {None}


# Each condition


def test_diverging_at_every_update_up_to_the_last_finite_one() -> None:
    run = Run(Experiment("sine", rate=10))
    with pytest.raises(Diverged):
        run.train(100)
    assert "rate well below 10" in divergence_cause(run, ENGLISH)
    for updates in range(run.updates, 3, -1):
        run.seek(updates)
        assert run.survey().loss > 1000
        expect("diverging", run)


@pytest.mark.parametrize("settings", [{"rate": 0.3}, {"rate": 0.5, "optimizer": "momentum"}])
def test_a_penalty_that_diverges_is_named(settings: dict[str, Any]) -> None:
    run = trained("circle", 2, l2=10, **settings)
    assert np.abs(run.W[1]).max() > 1e6
    expect("diverging_penalty", run)
    with pytest.raises(Diverged):
        run.train(1000)
    assert "L2 = 10" in divergence_cause(run, ENGLISH)


def test_a_mild_penalty_is_not_blamed_for_a_wild_rate() -> None:
    run = Run(Experiment("sine", rate=10, l2=0.001))
    with pytest.raises(Diverged):
        run.train(100)
    assert "L2" not in divergence_cause(run, ENGLISH)


def test_oscillating() -> None:
    run = trained("iris", 100, rate=10)
    assert np.diff(run.losses().highest[50:]).max() > 1
    expect("oscillating", run)


def test_six_sigmoid_layers_point_to_vanishing_S() -> None:
    run = trained("circle", 50, **SIX_SIGMOIDS)
    step = run.peek()
    assert np.abs(step.S[1]).max() < 0.001 * np.abs(step.S[7]).max()
    diagnosis = expect("vanishing", run)
    assert "layer 1" in worded(diagnosis)
    assert "layer 2" in worded(diagnosis, notation="a")


def test_saturated_hidden_neurons() -> None:
    run = trained("digits", 1, init="uniform01")
    assert run.forward(run.data.X).Y[1].min() > 0.99
    assert expect("saturated", run).neurons == tuple((1, i) for i in range(16))


def test_an_output_saturated_on_the_wrong_side() -> None:
    run = trained("xor", 20, biases=[[0] * 4, [12]])
    assert run.predict(run.data.X).min() > 0.999
    assert expect("saturated", run).neurons == ((2, 0),)


def test_dead_relus() -> None:
    biases = [[-9, -9, 0, -9], [3, 3], [0]]
    run = trained("circle", 200, activations=RELU, biases=biases)
    assert run.forward(run.data.X).Y[1].any(axis=1).tolist() == [False, False, True, False]
    diagnosis = expect("dead", run)
    assert diagnosis.neurons == ((1, 0), (1, 1), (1, 3))
    assert "1, 2, 4" in worded(diagnosis)


def test_identical_neurons() -> None:
    run = trained("encoder", 100, init="zeros")
    assert run.W[1].any()
    assert run.W[1][0] == pytest.approx(run.W[1][2])
    assert expect("identical", run).neurons == ((1, 0), (1, 1), (1, 2))


@pytest.mark.parametrize(("outgoing", "twins"), [([3, 1, 3], ((1, 0), (1, 2))), ([3, 1, 2], None)])
def test_twins_need_the_same_outgoing_weights(outgoing: list[int], twins: object) -> None:
    run = Run(Experiment("xor", weights=[[[1, 2], [2, 1], [1, 2]], np.divide([outgoing], 10)]))
    diagnosis = diagnose(run, run.survey())
    assert (diagnosis and diagnosis.neurons) == twins


def test_no_gradient_through_sign() -> None:
    run = Run(Experiment("circle", activations=["tanh", "sign", "sigmoid"]))
    before = run.W[2]
    run.train(5)
    assert np.array_equal(run.W[2], before)
    assert expect("no_gradient", run).layer == 2


@pytest.mark.parametrize("settings", [{"hidden": []}, {"activations": "linear", "rate": 0.03}])
def test_a_linear_network_on_a_curved_problem(settings: dict[str, Any]) -> None:
    run = trained("circle", 50, **settings)
    assert share_right(run) < 0.7
    expect("linear", run)


def test_targets_that_the_output_cannot_reach() -> None:
    run = trained("sine", 100, activations="sigmoid")
    assert run.data.T.min() < -0.9 < 0 < run.predict(run.data.X).min()
    expect("out_of_reach", run)


@pytest.mark.parametrize(
    ("key", "settings"), [("plateau", {"hidden": [1]}), ("crawling", {"rate": 1e-5})]
)
def test_a_plateau(key: str, settings: dict[str, Any]) -> None:
    run = trained("circle", 600, **settings)
    halfway = run.survey().loss
    run.train(600)
    assert run.survey().loss == pytest.approx(halfway, rel=0.1)
    assert share_right(run) < 0.8
    expect(key, run)


def test_overfitting() -> None:
    run = trained("circle", 3000, hidden=[8, 8], samples=60, noise=0.6, seed=1)
    assert share_right(run, run.prepared.train_rows) == 1
    assert share_right(run, run.prepared.test_rows) < 0.8
    expect("overfitting", run)


@pytest.mark.parametrize(
    ("key", "settings"),
    [
        ("penalty_l2", {"l2": 0.1}),
        ("penalty_l1", {"l1": 0.03}),
        ("penalty_both", {"l1": 0.03, "l2": 0.1}),
    ],
)
def test_a_penalty_that_stops_the_learning(key: str, settings: dict[str, Any]) -> None:
    run = trained("circle", 100, **settings)
    assert share_right(run) < 0.6 < 0.95 < share_right(trained("circle", 100))
    expect(key, run)


# As the run goes on


@pytest.mark.parametrize(
    ("key", "settings"),
    [
        ("vanishing", SIX_SIGMOIDS),
        ("identical", SIX_SIGMOIDS | {"init": "zeros"}),
        ("no_gradient", {"activations": "sign", "init": "zeros"}),
        ("penalty_l2", {"l2": 0.1}),
        ("linear", {"hidden": []}),
        ("plateau", {"hidden": [1]}),
    ],
)
def test_the_most_basic_cause_comes_and_stays(key: str, settings: dict[str, Any]) -> None:
    keys = keys_over_time(Run(Experiment("circle", **settings)), 1500, moments=300)
    assert [state for state, _ in groupby(keys)] in ([key], [None, key])


def test_a_remedy_clears_the_diagnosis_and_going_back_restores_it() -> None:
    run = trained("circle", 1200, rate=1e-5)
    run.step()
    run.change(rate=0.3)
    assert key_of(run) is None
    run.seek(run.updates - 1)
    assert key_of(run) == "crawling"


def test_diagnosing_does_not_move_the_run() -> None:
    watched, alone = Run(Experiment("moons")), trained("moons", 50)
    list(keys_over_time(watched, 50))
    watched.seek(alone.updates)
    assert np.array_equal(watched.W[1], alone.W[1])


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(
    "data",
    [
        Dataset([1], [0.5]),
        Dataset(np.zeros(30), np.ones(30)),
        Dataset(np.arange(30) * 1e200, np.arange(30) * 1e200),
    ],
    ids=["one row", "constant", "huge"],
)
def test_odd_data_gets_a_line_and_no_warning(data: Dataset, scale: bool) -> None:
    run = Run(Experiment(data, scale=scale))
    try:
        run.train(20)
    except Diverged:
        assert "Scale the data" in divergence_cause(run, ENGLISH)
    diagnosis = diagnose(run, run.survey())
    line = worded(diagnosis) if diagnosis else progress_line(run, run.survey(), ENGLISH)
    assert "nan" not in line


# The score and the quiet line


def test_the_encoder_needs_every_output_on_the_right_side() -> None:
    W = 10 * np.eye(8)
    W[1, 0] = 6  # the first pattern's largest output is right, but a second one is on
    run = Run(Experiment(weights=[W], biases=[[-5] * 8]))
    assert score(run, run.survey()) == Score(right=7, total=8)


def test_accuracy_of_test_rows() -> None:
    run = trained("moons", 5)
    right = share_right(run, run.prepared.test_rows)
    assert 0.5 < right < 1
    counted = score(run, run.survey(test=True))
    assert counted.right / counted.total == right


def test_regression_has_a_loss_and_no_score() -> None:
    run = trained("plane", 100)
    assert score(run, run.survey()) is None
    assert progress_line(run, run.survey(), ENGLISH).startswith("Learned · training loss")


@pytest.mark.parametrize(
    ("epochs", "settings", "start"),
    [
        (0, {}, "Ready · press Step"),
        (10, {}, "Learning · 0 of 8 patterns right"),
        (10_000, {}, "Learned · 8 of 8 patterns right"),
        (1500, {"data": "blobs", "noise": 1}, "Levelled off"),
    ],
)
def test_the_progress_line(epochs: int, settings: dict[str, Any], start: str) -> None:
    run = Run(Experiment(**settings))
    run.train(epochs)
    assert progress_line(run, run.survey(), ENGLISH).startswith(start)


def test_the_mean_error_is_in_the_datas_own_units() -> None:
    run = Run(Experiment(Dataset(np.arange(10), 900 * np.arange(10))))
    error = np.abs(run.predict(run.data.X) - run.data.T).mean()
    assert mean_error(run, run.survey()) == pytest.approx(error)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [({"init": "uniform01"}, "Xavier"), ({"init": "xavier"}, "Try tanh or ReLU")],
)
def test_the_remedy_for_vanishing_S_suits_the_start(settings, remedy) -> None:
    run = Run(Experiment(hidden=[3] * 6, **settings))
    assert remedy in diagnose(run, run.survey()).message(ENGLISH, NOTATIONS["Y"])
