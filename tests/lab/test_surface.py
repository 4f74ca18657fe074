"""The loss surface is held against a NumPy loss, and its path against a run made step by step."""

import numpy as np
import pytest
from plotly.graph_objects import Figure

import ann
from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.kit.palette import DARK, LIGHT
from ann.figures.surface import Heights, contour_figure, relief_figure
from ann.lab.surface import surface
from ann.text import ENGLISH
from tests import reference
from tests.runs import experiment, fingerprint, parameters

PAIR = Selection("weight", 1, 2, 1), Selection("bias", 2, 1)
FIRST_PAIR = Selection("weight", 1, 0, 0), Selection("bias", 1, 0)
SIZE = Size(800, 540)


def trained(updates, settings=None):
    run = ann.Run(settings or experiment())
    run.train(updates=updates)
    return run


def diverged():
    run = ann.Run(ann.Experiment("plane", rate=5))
    with pytest.raises(ann.Diverged):
        run.train(epochs=1000)
    return run


def every_moment(updates):
    return np.array([parameters(trained(n)) for n in range(updates + 1)])


def numpy_loss(network, run, rows):
    return network.loss(run.prepared.X[rows], run.prepared.T[rows])


@pytest.mark.parametrize("output", ["tanh", "softmax"])
def test_a_pair_moves_two_numbers_and_holds_the_others(output):
    run = trained(30, experiment(activations=["sigmoid", output], test_share=0.3))
    found, network = surface(run, PAIR), reference.Network.like(run)
    for i, j in [(0, 0), (3, 30), (-1, 7)]:
        network.W[0][2, 1], network.b[1][1] = found.x[i], found.y[j]
        expected = numpy_loss(network, run, run.prepared.train_rows)
        assert found.losses[j, i] == pytest.approx(expected, rel=1e-10)


def test_the_path_over_a_pair_is_what_those_two_were():
    runs = [trained(n) for n in range(21)]
    found = surface(runs[-1], PAIR)
    assert found.path.tolist() == [[run.W[1][2, 1], run.b[2][1, 0]] for run in runs]
    assert found.share == pytest.approx(found.path.var(0).sum() / every_moment(20).var(0).sum())


def test_the_main_directions_are_those_of_a_singular_value_decomposition():
    found, points = surface(trained(20)), every_moment(20)
    _, amounts, directions = np.linalg.svd(points - points.mean(axis=0))
    assert np.abs(found.plane.directions @ directions[:2].T) == pytest.approx(np.eye(2), abs=1e-8)
    assert found.share == pytest.approx((amounts[:2] ** 2).sum() / (amounts**2).sum())
    assert found.path == pytest.approx((points - points[-1]) @ found.plane.directions.T)


@pytest.mark.parametrize("pair", [None, PAIR])
def test_the_plane_goes_through_the_present_weights(pair):
    run = trained(500)
    found = surface(run, pair)
    assert parameters(ann.Run(found.experiment_at(*found.path[-1]))).tolist() == [*parameters(run)]
    assert found.path_losses[-1] == pytest.approx(run.survey().loss)
    assert found.x[0] < found.path[:, 0].min() < found.path[:, 0].max() < found.x[-1]
    assert found.y[0] < found.path[:, 1].min() < found.path[:, 1].max() < found.y[-1]


def test_a_run_from_a_point_starts_with_its_loss_and_the_present_rate():
    run = trained(50)
    run.change(rate=0.7)
    found = surface(run)
    new = ann.Run(found.experiment_at(found.x[5], found.y[33]))
    loss = numpy_loss(reference.Network.like(new), new, new.prepared.train_rows)
    assert (new.updates, new.rate, loss) == (0, 0.7, pytest.approx(found.losses[33, 5]))


def test_looking_changes_nothing_and_sees_no_future():
    run = trained(300)
    run.seek(20)
    before = fingerprint(run)
    assert np.array_equal(surface(run).path, surface(trained(20)).path)
    assert fingerprint(run) == before


@pytest.mark.parametrize(
    ("run", "share"),
    [
        (lambda: trained(0), None),
        (lambda: trained(1), pytest.approx(1)),
        (lambda: trained(9, experiment(activations="sign")), None),  # which has no gradient
    ],
)
def test_a_path_too_short_for_two_directions_still_gets_a_plane(run, share):
    found = surface(run())
    assert found.plane.directions @ found.plane.directions.T == pytest.approx(np.eye(2))
    assert found.share == share


def test_before_any_update_the_first_direction_is_downhill():
    run = trained(0, experiment(batch=7))
    gradients = reference.Network.like(run).gradients(run.prepared.X, run.prepared.T)
    gradient = np.concatenate([each.ravel() for each in gradients])
    assert surface(run).plane.directions[0] == pytest.approx(-gradient / np.linalg.norm(gradient))


def test_a_large_network_gets_a_coarser_grid_on_fewer_rows():
    run = trained(3, ann.Experiment("digits", hidden=[128] * 10))
    found = surface(run)
    assert found.losses.size * len(found.rows) < 15_000
    assert set(found.rows) < set(run.prepared.train_rows)
    expected = numpy_loss(reference.Network.like(run), run, found.rows)
    assert found.path_losses[-1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("pair", "message"),
    [((PAIR[0], PAIR[0]), "two different"), ((PAIR[0], Selection("bias", 2, 2)), "row must be")],
)
def test_a_bad_pair_is_named(pair, message):
    with pytest.raises(ann.InputError, match=message):
        surface(trained(0), pair)


@pytest.mark.parametrize("draw", [contour_figure, relief_figure])
@pytest.mark.parametrize("pair", [None, FIRST_PAIR])
@pytest.mark.parametrize("run", [lambda: trained(0), lambda: trained(50), diverged])
def test_figures_are_valid_and_mark_the_present(run, pair, draw):
    found = surface(run(), pair)
    figure = Figure(draw(found, DARK if pair else LIGHT, ENGLISH, SIZE))
    (now,) = figure.select_traces({"name": "now"})
    assert [*now.x, *now.y] == found.path[-1].tolist()
    heights = figure.data[0].z
    assert heights.flat[found.losses.argmin()] == heights.min() >= 0
    assert heights.flat[found.losses.argmax()] == pytest.approx(1)


def test_each_clickable_point_knows_its_place_on_the_grid():
    found = surface(trained(5), PAIR)
    figure = Figure(contour_figure(found, LIGHT, ENGLISH, SIZE))
    targets = figure.data[-1]
    row, column = divmod(targets.customdata[100], len(found.x))
    assert (targets.x[100], targets.y[100]) == (found.x[column], found.y[row])
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == (
        "W⁽¹⁾[3, 2]",
        "b⁽²⁾[2]",
    )


def test_the_colour_bar_is_labelled_in_losses():
    wide = Heights.of(np.array([1e-4, 1, np.inf])).ticks()
    assert wide["ticktext"] == ["1e−4", "0.001", "0.01", "0.1", "1"]
    assert wide["tickvals"] == pytest.approx([0, 0.25, 0.5, 0.75, 1])
    assert Heights.of(np.array([2.0, 4.0]))(np.array([3.0])) == [0.5]
