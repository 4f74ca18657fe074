import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ann
from ann.data.builtin import BUILTIN
from ann.explanation.selection import Selection
from ann.figures.kit.marks import Size
from ann.figures.kit.palette import MINUS, PLUS
from ann.figures.kit.scales import Scales
from ann.figures.kit.windows import GAP, window
from ann.figures.options import CHOICES
from ann.figures.panels.graph_layout import BIAS, graph_layout
from ann.figures.panels.heatmap_layout import heatmap_grid
from tests.remote import Remote

SIZES = st.lists(st.integers(1, 128), min_size=2, max_size=12).map(tuple)


@pytest.mark.parametrize("data", BUILTIN)
def test_every_view_of_every_dataset_is_a_valid_picture(data):
    remote = Remote(ann.Experiment(data))
    remote.train(2)
    for name, view in (
        ("weights", "weights"),
        ("signals", "signals"),
        ("output", "output"),
        ("loss_per", "loss"),
    ):
        for value in CHOICES[name]:
            remote.option(name, value)
            picture = remote.view(view)
            assert go.Figure(picture["figure"]).data if "figure" in picture else picture["marks"]


def cells_of(remote):
    z = remote.trace("weights")["z"]
    return sorted(z[~np.isnan(z)])


def flat(W, b, layers):
    return sorted(np.concatenate([m[k].ravel() for m in (W, b) for k in layers]))


def test_the_heatmap_holds_the_weights_their_gradient_or_their_last_change():
    remote, step = Remote(), ann.Run().step()
    assert cells_of(remote) == flat(step.W, step.b, [1, 2])
    remote.option("weights", "gradient")
    assert cells_of(remote) == []
    remote.step(4)
    assert cells_of(remote) == flat(step.dW, step.db, [2])
    remote.option("weights", "change")
    assert cells_of(remote) == []
    remote.step(3)
    assert cells_of(remote) == flat(step.weights.change, step.biases.change, [1, 2])


def test_S_appears_from_the_output_backwards_for_the_chosen_sample():
    experiment = ann.Experiment("circle")
    remote, step = Remote(experiment), ann.Run(experiment).step()
    remote.option("sample", "4")
    remote.step(4)
    for first in (4, 3, 2, 1):
        expected = [S for k in range(first, 4) for S in step.S[k][:, 3]]
        assert remote.trace("signals")["customdata"].tolist() == expected
        remote.step()
    norms = [text.split("<br>")[1] for text in remote.layout("signals")["xaxis"]["ticktext"]]
    exact = [np.linalg.norm(step.S[k][:, 3]) for k in (1, 2, 3)]
    assert [float(text.replace("−", "-")) for text in norms] == pytest.approx(exact, rel=0.06)


def test_edges_show_sign_and_size():
    experiment = ann.Experiment("xor", weights=[[[0.1, -2.0]]], biases=[[1.0]])
    (edges,) = Remote(experiment).marks("graph", "Lines")
    assert edges["ink"].tolist() == [PLUS, MINUS, PLUS]
    assert np.argsort(edges["width"]).tolist() == [0, 2, 1]


def test_pulses_go_forward_and_then_back():
    remote, ways = Remote(), []
    for _ in range(5):
        remote.step()
        (pulses,) = remote.marks("graph", "Pulses")
        ways.append(set(np.sign(pulses["to_x"] - pulses["x"])))
    assert ways == [{1}, {1}, {1}, {-1}, {-1}]


def test_a_selected_weight_lights_its_ways_to_the_loss():
    remote = Remote(ann.Experiment("xor", hidden=[2, 2], init="uniform01"))
    remote.viewer.select(Selection("weight", 1, 1, 0))
    remote.ask()
    lit = remote.marks("graph", "Lines")[0]["opacity"] > 0.25
    assert lit.astype(int).tolist() == [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]


def test_a_spike_survives_in_the_curve():
    remote = Remote()
    remote.train(3000)
    remote.viewer.change(biases={(2, i): 40 for i in range(8)})
    remote.do("train_to", 24001, kind="update")
    spike = remote.viewer.scene_on_screen().step.loss
    remote.viewer.change(biases={(2, i): -3 for i in range(8)})
    remote.train(20_000)
    remote.option("loss_per", "update")
    assert len(remote.trace("loss")["y"]) < 400
    assert spike in remote.trace("loss")["y"]


def test_charts_over_time_follow_a_change_in_the_past():
    remote = Remote()
    remote.option("weights", "over_time")
    remote.train(200)
    remote.do("scrub", 400)
    remote.do("set_rate", "2")
    remote.train(200)
    run, line = ann.Run(), remote.trace("weights")
    run.train(updates=400)
    run.change(rate=2)
    for epoch, weight in zip(line["x"], line["y"], strict=True):
        run.seek(int(epoch * 8))
        assert weight == run.W[1][0, 0]


def test_the_confusion_matrix_counts_the_test_rows():
    remote = Remote(ann.Experiment("iris"))
    remote.train(2)
    run, counts = remote.viewer.on_screen(), np.zeros((3, 3), int)
    for row in run.prepared.test_rows:
        counts[run.data.T[row].argmax(), run.predict(run.data.X[row]).argmax()] += 1
    assert remote.marks("output", "Texts")[0]["text"] == [str(n or "") for n in counts.ravel()]


@given(st.integers(1, 200), st.integers(5, 20), st.data())
def test_a_window_keeps_the_ends_and_the_focus_in_order(size, room, data):
    focus = data.draw(st.integers(0, size - 1))
    shown = window(size, room, focus)
    neurons = [i for i in shown if i != GAP]
    assert len(shown) == min(size, room)
    assert neurons == sorted({*neurons, 0, focus, size - 1})


@given(SIZES)
def test_heatmap_blocks_fit_and_a_click_finds_its_cell(sizes):
    grid, taken = heatmap_grid(sizes, Size(435, 181), None), set()
    for block in grid.blocks:
        cells = {
            (block.top + row, column)
            for row in range(-1, len(block.rows))
            for column in range(block.left, block.bias_column + 1)
        }
        assert not cells & taken
        taken |= cells
        x, y = (
            (block.bias_column + 0.5) * grid.cell,
            (block.top + len(block.rows) - 0.5) * grid.cell,
        )
        assert x < 435 and y < 181  # noqa: PT018
        assert grid.selection_at(x, y) == Selection("bias", block.k, sizes[block.k] - 1)


def test_a_click_in_the_graph_finds_its_node_or_edge():
    layout = graph_layout((3, 2, 1), Size(665, 270), None, 0, False)
    assert layout.selection_at(layout.columns[1].x, layout.columns[1].y[1]) == ("neuron", 1, 1, 0)
    assert layout.selection_at(664, 1) is None
    edges = layout.edges
    for k, i, j, (x, y, to_x, to_y) in zip(edges.k, edges.i, edges.j, edges.ends.T, strict=True):
        found = layout.selection_at(0.83 * x + 0.17 * to_x, 0.83 * y + 0.17 * to_y)
        assert found == (("bias", k, i, 0) if j == BIAS else ("weight", k, i, j))


def test_a_scale_holds_still_while_values_wobble():
    scales = Scales()
    limits = [scales.limit("S", value) for value in (0.9, 1.1, 0.9, 1.1, 0.5, 0.01)]
    assert limits == [1, 1.5, 1.5, 1.5, 1.5, 0.01]
