import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ann
from ann.figures.options import CHOICES
from ann.lessons import builtin_lessons
from ann.ui.stage.commands import COMMANDS as KNOWN
from ann.ui.viewing.moments import speeds
from tests.remote import Remote, unpack


def weights_after(updates, experiment=None):
    run = ann.Run(experiment)
    run.train(updates=updates)
    return run.W[1]


def test_phases_come_in_order_and_back_retraces_them():
    remote, seen = Remote(), []
    for _ in range(8):
        seen.append((remote.at[0], remote.frame["phase"]))
        remote.step()
    names = ["ready", "forward-1", "forward-2", "loss", "backward-2", "backward-1"]
    assert seen == [*((0, name) for name in names), (1, "update"), (1, "forward-1")]
    for expected in reversed(seen):
        remote.step(way="back")
        assert (remote.at[0], remote.frame["phase"]) == expected


@pytest.mark.parametrize(("unit", "stride"), [("update", 1), ("epoch", 8)])
def test_larger_steps_land_on_whole_updates_and_epochs(unit, stride):
    remote = Remote()
    remote.step(2)
    remote.option("unit", unit)
    remote.step(3)
    assert remote.at == [3 * stride, -1]
    remote.step(4, way="back")
    assert remote.at == [0, 0]


def test_every_speed_plays_forward_at_its_stated_pace():
    for place, speed in enumerate(speeds(8)[:-2]):
        remote = Remote()
        remote.do("set_speed", place)
        first = remote.ask(playing=True)["frames"][0]
        moved = {"phase": first["moment"][1], "update": first["moment"][0]}
        amount = moved.get(speed.unit, first["moment"][0] / 8)
        assert amount == speed.per_second / speed.frames_per_second(8)
        assert first["hold"] >= 1000 / speed.frames_per_second(8) - 1e-9


def test_in_fast_play_each_frame_has_the_graph_and_the_charts_take_turns():
    remote, frames = Remote(), []
    while len(frames) < 7:
        frames += remote.ask(playing=True, show=-1)["frames"]
    charts = [[name for name, view in f["views"].items() if view["isChart"]] for f in frames[:7]]
    assert sorted(charts) == [[], *sorted([["loss"], ["signals"], ["weights"]] * 2)]
    assert all("graph" in frame["views"] for frame in frames)


def test_a_change_applies_on_screen_although_python_has_run_ahead():
    remote = Remote()
    remote.ask(playing=True)
    remote.player.answer(remote.request(playing=True, start=[4000, -1]))
    on_screen = remote.at[0]
    assert remote.viewer.run.updates > 4000 > on_screen
    remote.do("set_rate", "0,5")
    assert {at: change.rate for at, change in remote.viewer.run.changes.items()} == {on_screen: 0.5}
    assert remote.viewer.shelf == []


def test_a_request_that_comes_twice_is_carried_out_once():
    remote = Remote()
    request = remote.request(command={"do": "add_layer"})
    replies = [unpack(remote.player.answer(request)) for _ in range(2)]
    assert remote.viewer.run.experiment.hidden == (3, 3)
    assert replies[0]["edition"] == replies[1]["edition"]


def test_training_to_a_loss_stops_at_the_first_epoch_that_reaches_it():
    remote = Remote()
    remote.do("train_to", "0.2", kind="loss")
    run, epochs = ann.Run(), 0
    while np.mean([run.step().loss for _ in range(8)]) > 0.2:
        epochs += 1
    assert remote.at == [8 * (epochs + 1), -1]


def test_a_long_journey_shows_progress_and_pause_ends_it():
    remote = Remote()
    remote.ask(command={"do": "train_to", "kind": "epoch", "value": "5,000,000"})
    assert 0 < remote.frame["progress"] < 1
    assert remote.reply["order"] == "play"
    stopped_at = remote.at
    remote.ask()
    assert (remote.at, remote.viewer.goal) == (stopped_at, None)


def test_an_old_future_and_a_replaced_run_can_be_had_back():
    remote = Remote()
    remote.train(500)
    remote.do("scrub", 1000)
    remote.do("set_rate", "1")
    assert remote.viewer.furthest == 1000
    for _ in range(20):
        remote.do("grow_layer", "+", layer=1)
    assert len(remote.viewer.shelf) == 2
    remote.do("bring_back", 1)
    remote.do("scrub", 4000)
    assert np.array_equal(remote.viewer.on_screen().W[1], weights_after(4000))


def test_a_full_shelf_keeps_the_long_run():
    remote = Remote()
    remote.train(1000)
    for _ in range(15):
        remote.do("new_weights")
        remote.train(2)
    assert max(kept.furthest for kept in remote.viewer.shelf) == 8000


def test_reset_keeps_the_first_weights_and_the_rate_on_screen():
    remote = Remote()
    remote.train(10)
    remote.do("set_rate", "0.7")
    remote.do("reset")
    assert (remote.at, remote.frame["fields"]["rate"]) == ([0, 0], "0.7")
    remote.train(20)
    assert np.array_equal(
        remote.viewer.on_screen().W[1], weights_after(160, ann.Experiment(rate=0.7))
    )
    remote.do("new_weights")
    assert not np.array_equal(remote.viewer.on_screen().W[1], weights_after(0))


def test_a_tried_input_walks_forward_and_trains_nothing():
    remote = Remote(ann.Experiment("xor"))
    remote.step(8)
    before = remote.at
    remote.do("try_input", "0.25, 0.75")
    remote.step(9)
    assert remote.frame["phase"] == "forward-2"
    answer = remote.viewer.on_screen().predict([0.25, 0.75])[0, 0]
    assert f"{answer:.2f}" in remote.texts("graph")
    remote.do("end_trial")
    assert (remote.at, remote.viewer.furthest) == (before, 1)


def test_points_are_added_and_removed_where_the_user_clicks():
    remote = Remote(ann.Experiment("circle"))
    remote.train(3)
    tested = remote.viewer.run.data.X[remote.viewer.run.prepared.test_rows]
    remote.option("click", "add")
    remote.do("point", view="output", x=55, y=28)
    run = remote.viewer.on_screen()
    assert (run.data.X[-1, 0] < -2, run.data.X[-1, 1] > 2, run.data.T[-1, 0]) == (True, True, 1)
    assert (run.prepared.train_rows[-1], run.epochs) == (500, 3)
    assert np.array_equal(run.data.X[run.prepared.test_rows], tested)

    remote.option("click", "remove")
    remote.do("point", view="output", x=57, y=28)
    assert remote.viewer.run.data == ann.Experiment("circle").dataset
    remote.do("point", view="output", x=156, y=126)
    (removed,) = remote.viewer.run.experiment.removed_rows
    assert np.hypot(*ann.Experiment("circle").dataset.X[removed]) < 0.3


def test_the_keyboard_reaches_every_weight_of_a_wide_layer():
    remote, seen = Remote(ann.Experiment("xor", hidden=[12])), set()
    for key in ["Right", "Right", *["Down"] * 36]:
        remote.do("move_selection", key)
        seen.add(remote.viewer.selection)
    assert len({selection for selection in seen if selection.kind != "neuron"}) == 12 * 3


def test_pinned_runs_are_drawn_and_labelled_by_what_differs():
    remote = Remote()
    remote.train(50)
    remote.do("pin")
    remote.do("set_activation", "tanh", layer=1)
    names = [remote.trace("loss", n)["name"] for n in (0, 1)]
    assert names == ["now tanh/sigmoid", "sigmoid/sigmoid"]
    assert remote.trace("loss", 1)["x"][-1] == 50
    assert [remote.do("pin") is None for _ in range(6)] == [True] * 5 + [False]
    remote.viewer.bring_back_pin(0)
    assert np.array_equal(remote.viewer.on_screen().W[1], weights_after(400))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"do": "set_rate", "value": "-1"}, "Learning rate must be"),
        ({"do": "set_rate", "value": "fast"}, "'fast'"),
        ({"do": "resize_layer", "layer": "1", "value": "129"}, "128"),
        ({"do": "train_to", "kind": "epoch", "value": "1e99"}, "Epoch must be"),
        ({"do": "try_input", "value": "1 2"}, "needs 8 inputs"),
        ({"do": "set_activation", "layer": "1", "value": "softmax"}, "only in the output"),
        ({"do": "nothing"}, "does not have"),
    ],
)
def test_a_bad_setting_gets_a_message_and_leaves_the_run(command, cause):
    remote = Remote()
    remote.train(5)
    run = remote.viewer.run
    assert cause in remote.ask(command=command)["notice"]
    assert (remote.viewer.run, remote.at, dict(run.changes)) == (run, [40, -1], {})


@pytest.mark.parametrize(
    "fault", [{"at": [-1, 0]}, {"at": "x"}, {"sizes": {}, "held": 3}, {"command": 5}]
)
def test_a_malformed_request_gets_no_frames(fault):
    remote = Remote()
    assert unpack(remote.player.answer(remote.request(**fault)))["frames"] == []


def test_a_request_cannot_send_the_run_far_beyond_the_screen():
    remote = Remote(ann.Experiment("circle", hidden=[16] * 3))
    remote.ask(at=[10**11, 900], start=[10**11, 900])
    assert remote.at[0] < 10**6


VALUES = ["0", "1", "2", "3", "+", "-", "0.5", "1e308", "-7", "", "true", "Down", "Right", "Left"]
VALUES += ["relu", "linear", "sign", "softmax", "iris", "sine", "xor", "blobs", "mazur", "1 2"]
COMMANDS = st.one_of(
    st.fixed_dictionaries(
        {
            "do": st.sampled_from(list(KNOWN)),
            "value": st.sampled_from(VALUES),
            "layer": st.sampled_from("12"),
            "kind": st.sampled_from(["epoch", "update"]),
            "view": st.sampled_from(["graph", "output", "weights", "signals"]),
            "x": st.integers(0, 330),
            "y": st.integers(0, 200),
        }
    ),
    st.sampled_from(
        [{"do": "set_option", "name": n, "value": v} for n in CHOICES for v in CHOICES[n]]
    ),
    st.sampled_from(["next", "next", "back", "play"]),
)


@settings(max_examples=40)
@given(st.lists(COMMANDS, min_size=15, max_size=40))
def test_mashing_the_controls_leaves_a_run_that_equals_its_replay(commands):
    remote = Remote()
    for command in commands:
        if command == "play":
            remote.ask(playing=True)
            remote.ask()
        elif isinstance(command, str):
            remote.step(way=command)
        else:
            remote.do(command["do"], **command)
    remote.ask()
    run = remote.viewer.on_screen()
    replay = ann.Run(run.experiment)
    for at, change in run.changes.items():
        replay.seek(at)
        replay.change(rate=change.rate, weights=change.weights, biases=change.biases)
    replay.seek(remote.at[0])
    assert all(np.array_equal(run.W[k], replay.W[k]) for k in run.W)


@pytest.mark.parametrize(("per", "end"), [("epoch", 400), ("update", 3200)])
def test_after_going_back_the_curve_ahead_stays_until_a_change_replaces_it(per, end):
    remote = Remote()
    remote.option("loss_per", per)
    remote.train(400)
    whole = remote.trace("loss")["y"]
    remote.do("scrub", 800)
    past, ahead = remote.trace("loss", 0), remote.trace("loss", 1)
    assert (past["x"][-1], ahead["x"][-1]) == (end / 4, end)
    assert np.array_equal(ahead["y"], whole)
    remote.do("set_rate", "1")
    assert max(trace["x"][-1] for trace in remote.view("loss")["figure"]["data"]) == end / 4


PRICES = ann.Dataset(np.arange(30), 500 + 20 * np.arange(30), ["size"], ["rent"])


def test_a_pinned_loss_on_another_scale_says_so():
    remote = Remote(ann.Experiment(PRICES))
    remote.do("pin")
    remote.do("set_activation", "relu", layer=1)
    assert remote.trace("loss", 2)["name"] == "tanh/linear"
    remote.do("set_activation", "sigmoid", layer=2)
    assert remote.trace("loss", 2)["name"] == "other scale: tanh/linear"


def test_a_tried_input_is_answered_in_the_tables_units():
    remote = Remote(ann.Experiment(PRICES))
    remote.train(300)
    remote.do("try_input", "10")
    remote.step(2)
    rent = remote.viewer.on_screen().predict([10]).item()
    assert 600 < rent < 800
    assert remote.status.endswith(f"rent = {rent:.6g}")


def test_a_lesson_keeps_a_diagnosis_back_until_it_comes_to_it():
    remote, said = Remote(), []
    for place in (0, 4):
        remote.viewer.open_lesson(builtin_lessons()["vanishing"], "vanishing", place)
        remote.ask()
        said.append(remote.status)
    assert said[0] == ""
    assert said[1].startswith("Vanishing S")
    assert "Try" not in said[1]
