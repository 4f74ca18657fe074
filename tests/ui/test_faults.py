"""Faults that users of other playgrounds reported. The browser tests have those of layout."""

import re

import numpy as np
import pytest

import ann
from ann.figures.kit.palette import LIGHT
from ann.figures.options import CHOICES
from ann.figures.thumbnails import thumbnail
from tests.remote import SIZES, Remote


def numbers_in(part):
    """Yield every array and number of a view, except a heatmap's empty cells."""
    if isinstance(part, dict):
        for key, value in part.items():
            yield from numbers_in(value[~np.isnan(value)] if key == "z" else value)
    elif isinstance(part, list):
        for value in part:
            yield from numbers_in(value)
    elif isinstance(part, str):
        assert not re.search(r"\b(nan|inf)\b", part, re.IGNORECASE), part
    elif part is not None:
        yield part


@pytest.mark.parametrize(
    ("experiment", "cause"),
    [
        (ann.Experiment("sine", rate=10, batch=1), "rate"),
        (ann.Experiment("circle", rate=0.3, l2=10), "L2"),
        (ann.Experiment("iris", activations="linear", rate=10), "rate"),
    ],
)
def test_divergence_stops_play_names_its_cause_and_draws_no_nan(experiment, cause):
    remote = Remote(experiment)
    while not remote.frame["stop"]:
        remote.ask(playing=True, show=-1)
    run = ann.Run(experiment)
    with pytest.raises(ann.Diverged):
        run.train(epochs=10_000)
    assert remote.at[0] == run.updates
    assert cause in remote.status
    last = remote.at[0]
    for name in ("weights", "signals", "output", "loss_axis", "working"):
        for value in CHOICES[name]:
            remote.option(name, value)
            for view in remote.frame["views"]:
                assert all(np.isfinite(values).all() for values in numbers_in(remote.view(view)))
    remote.step(way="back")
    assert (remote.at[0], remote.frame["phase"]) == (last - 1, "backward-1")


def test_a_penalty_that_stops_learning_is_named():
    remote = Remote(ann.Experiment("circle", l2=0.1))
    remote.train(200)
    assert "penalty" in remote.status.lower()


def test_six_sigmoid_layers_look_flat_and_point_to_the_vanishing_S():
    remote = Remote(ann.Experiment("circle", hidden=[4] * 6, activations="sigmoid"))
    remote.train(200)
    assert "Vanishing S" in remote.status
    low, high = remote.layout("loss")["yaxis"]["range"]
    assert np.ptp(np.log10(remote.trace("loss")["y"])) < 0.05 * (high - low)
    heights = np.abs(remote.trace("signals")["y"])
    assert np.median(heights[:4]) > 0.1 * remote.layout("signals")["yaxis"]["range"][1]
    remote.option("loss_axis", "linear")
    assert remote.layout("loss")["yaxis"]["range"][0] == 0


def test_reset_and_training_again_gives_the_same_numbers():
    remote, pictures = Remote(ann.Experiment("moons")), []
    for _ in range(2):
        remote.train(30)
        pictures.append((remote.trace("weights")["z"].tobytes(), remote.texts("graph")))
        remote.do("reset")
    assert pictures[0] == pictures[1]


def test_the_output_can_be_worked_out_from_the_heatmap():
    remote = Remote(ann.Experiment("xor", hidden=[], activations="sigmoid"))
    remote.train(3)
    remote.step(4 * 3 + 1)
    z = remote.trace("weights")["z"]
    w1, w2, bias = z[~np.isnan(z)]
    assert bias != 0
    assert f"{1 / (1 + np.exp(-(w1 + w2 + bias))):.2f}" in remote.texts("graph")


def test_looking_in_every_way_changes_neither_the_run_nor_its_curve():
    remote = Remote(ann.Experiment("blobs"))
    remote.train(40)
    curve, at = remote.trace("loss")["y"], remote.at
    for name, values in CHOICES.items():
        for value in reversed(values):
            remote.option(name, value)
    remote.ask(dark=True, sizes={name: [500, 400] for name in SIZES})
    remote.ask()
    assert (remote.at, remote.trace("loss")["y"].tolist()) == (at, curve.tolist())
    remote.train(60)
    run = ann.Run(ann.Experiment("blobs"))
    run.train(epochs=60)
    assert np.array_equal(remote.viewer.on_screen().W[2], run.W[2])


def test_a_selected_weight_stays_live_and_an_edit_freshens_the_loss():
    remote = Remote()
    remote.do("move_selection", "Right")
    remote.do("move_selection", "Right")
    remote.train(300)
    run = ann.Run()
    run.train(epochs=300)
    assert remote.frame["fields"]["selected"].replace("−", "-") == f"{run.W[1][0, 0]:.4f}"
    remote.do("edit", "-9")
    run.change(weights={(1, 0, 0): -9})
    loss = ((run.predict(run.data.X) - run.data.T) ** 2).sum() / 16
    assert remote.frame["texts"]["loss"] == f"mean loss {loss:.4f}"


def test_a_thumbnail_and_the_map_are_the_same_way_up():
    data = ann.Dataset([[0, 0], [0, 1], [1, 0]], [0, 1, 0])
    remote = Remote(ann.Experiment(data, rate=1))
    remote.train(300)
    heights = re.findall(r'cy="([\d.]+)"', thumbnail(data, LIGHT))
    points = remote.marks("output", "Boxes")[1]
    assert np.argmin([*map(float, heights)]) == np.argmin(points["y"]) == 1
    cells = remote.marks("output", "Images")[0]["cells"][0]
    assert cells[0, 0] > 32 > cells[-1, 0]  # blue at the top left, where the 1 is


def test_layer_sizes_do_not_count_the_bias_nodes():
    remote = Remote()
    assert remote.texts("graph").count("+1") == 2
    assert "input · 8" in remote.html
    assert 'id="size-1" value="3"' in remote.html


def test_a_blow_up_ahead_does_not_flatten_the_curve_before_it():
    remote = Remote(ann.Experiment("sine", activations="linear", rate=0.3))
    remote.option("loss_per", "update")
    remote.train(100)
    assert "Diverged" in remote.status
    remote.do("reset")
    assert remote.layout("loss")["yaxis"]["range"][1] < 1
