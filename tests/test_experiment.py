"""Settings are filled in, kept in a plain form, adapted by `but`, and refused with a reason."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from ann import Dataset, Experiment, InputError, Run
from ann.data.builtin import BUILTIN
from tests.runs import parameters

PAIR = Dataset([[1, 2]], [0.5])
EXERCISE = Experiment(PAIR, weights=[[[1, 2], [3, 4]], [5, 6]], biases=[[7, 8], 9])


def test_with_nothing_set_it_is_the_encoder_experiment():
    e = Experiment()
    assert (e.sizes, e.layer_activations, e.loss) == ((8, 3, 8), ("sigmoid",) * 2, "squared")
    assert (e.rate, e.batch, e.shuffle, e.init) == (0.2, 1, False, "uniform01")
    assert (e.optimizer, e.l1, e.l2, e.test_share, e.scale) == ("sgd", 0, 0, 0, False)


@pytest.mark.parametrize("name", BUILTIN)
def test_filled_in_settings_describe_the_same_experiment(name):
    e = Experiment(name)
    assert replace(e) == e.but() == pickle.loads(pickle.dumps(e)) == e


@pytest.mark.parametrize(
    ("T", "output", "loss"),
    [
        (np.arange(30) * 100, "linear", "squared"),
        (np.arange(30) % 2, "sigmoid", "cross_entropy"),
        (np.eye(3)[np.arange(30) % 3], "softmax", "cross_entropy"),
    ],
)
def test_a_table_gets_an_output_that_fits_its_target(T, output, loss):
    e = Experiment(Dataset(np.arange(30), T))
    assert (e.layer_activations[-1], e.loss) == (output, loss)
    assert e.scale
    assert e.shuffle
    assert e.test_share > 0


def test_an_exercise_is_worked_as_it_is_written():
    assert (EXERCISE.sizes, EXERCISE.scale, EXERCISE.shuffle) == ((2, 2, 1), False, False)
    assert parameters(Run(EXERCISE)).tolist() == [1, 2, 3, 4, 5, 6, 7, 8, 9]
    assert parameters(Run(EXERCISE.but(biases=None))).tolist() == [1, 2, 3, 4, 5, 6, 0, 0, 0]


def test_a_run_can_start_from_the_weights_of_another():
    run = Run()
    run.train(3)
    assert_array_equal(parameters(Run(Experiment(weights=run.W, biases=run.b))), parameters(run))


def test_numpy_and_pandas_values_are_kept_in_plain_form():
    plain = Experiment(hidden=(4, 2), activations=("relu",) * 3, rate=0.5, batch=2, shuffle=True)
    given = Experiment(
        hidden=pd.Series([4, 2]),
        activations=np.array(["relu"] * 3),
        rate=np.float32(0.5),
        batch=np.float32(2),
        shuffle=np.True_,
        seed=np.uint8(0),
    )
    assert repr(given) == repr(plain)
    assert hash(given) == hash(plain)


def test_frames_become_data():
    frame = pd.DataFrame({"a": [1, 2], "b": pd.array([3, 4], dtype="Int64"), "t": [True, False]})
    data = Dataset(frame[["a", "b"]], frame["t"], input_names=frame.columns[:2])
    assert data == Dataset([[1, 3], [2, 4]], [1, 0], input_names=["a", "b"], target_names=["t"])


def test_later_edits_to_given_arrays_do_not_reach_it():
    X, W = np.ones((1, 2)), np.ones((1, 2))
    e = Experiment(Dataset(X, [1]), weights=[W], activations="linear")
    X[:] = W[:] = 0
    assert Run(e).step().Y[1].item() == 2


def test_but_keeps_an_activation_for_each_layer():
    e = Experiment(hidden=(4, 4), activations=["relu", "tanh", "sigmoid"])
    assert e.but(hidden=[4, 4, 4]).activations == ("relu", "tanh", "tanh", "sigmoid")
    assert e.but(hidden=[]).activations == ("sigmoid",)
    assert e.but(hidden=None).activations == ("relu", "sigmoid")


def test_but_changes_the_loss_only_with_the_output():
    e = Experiment(loss="cross_entropy")
    assert e.but(activations=["relu", "sigmoid"]).loss == "cross_entropy"
    assert e.but(activations="tanh").loss == "squared"
    assert Experiment().but(activations=["tanh", "softmax"]).loss == "cross_entropy"


def test_but_keeps_given_weights_while_they_still_apply():
    assert EXERCISE.but(rate=1, activations="relu").weights == EXERCISE.weights
    for change in ({"hidden": [3]}, {"seed": 1}, {"init": "he"}, {"data": "encoder"}):
        changed = EXERCISE.but(**change)
        assert (changed.weights, changed.biases) == (None, None)


def test_but_keeps_the_data_under_a_new_seed_and_drops_its_noise_with_it():
    e = Experiment("circle", noise=0.2, samples=40)
    assert e.but(seed=9).dataset == e.dataset != Experiment("circle", noise=0.2, seed=9).dataset
    assert (e.but(data="xor").noise, e.but(data="xor").samples) == (0, None)


MISTAKES = [
    ({"data": "cirle"}, "data cannot be 'cirle'. The choices are: encoder, xor"),
    ({"data": pd.DataFrame({"a": [1, 2]})}, r"Dataset\(X, T\).*DataFrame"),
    ({"data": np.eye(2)}, r"Dataset\(X, T\).*ndarray"),
    ({"hidden": 3}, "hidden must be a list, not 3"),
    ({"hidden": "4,2"}, "hidden must be a list, not '4,2'"),
    ({"hidden": [4, 0]}, "hidden must be a whole number .* not 0"),
    ({"hidden": [2.5]}, "hidden must be a whole number .* not 2.5"),
    ({"hidden": [1] * 101}, "at most 100 hidden layers"),
    ({"hidden": [1000, 1000]}, "1,018,008 weights and biases"),
    ({"activations": "ReLU"}, "activations cannot be 'ReLU'.* relu"),
    ({"activations": np.tanh}, "activations must be a list"),
    ({"activations": []}, "0 names, but the network has 2 layers"),
    ({"activations": "softmax"}, "only in the output layer"),
    ({"activations": ["tanh", "softmax"], "loss": "squared"}, "with the cross-entropy loss"),
    ({"activations": "tanh", "loss": "cross_entropy"}, "sigmoid or softmax output, not tanh"),
    ({"data": "sine", "activations": "sigmoid", "loss": "cross_entropy"}, "targets from 0 to 1"),
    ({"data": "xor", "hidden": [], "activations": "softmax"}, "two or more targets"),
    ({"loss": "mse"}, "loss cannot be 'mse'"),
    ({"rate": -0.1}, "rate must be .* above 0, not -0.1"),
    ({"rate": np.float64("nan")}, "rate must be .* not nan"),
    ({"rate": "0.1"}, "rate must be .* not '0.1'"),
    ({"rate": 10**400}, "rate must be a finite number"),
    ({"batch": True}, "batch must be a whole number .* not True"),
    ({"data": "circle", "hidden": [20_000], "batch": 400}, "at most 249 samples"),
    ({"shuffle": "no"}, "shuffle must be True or False"),
    ({"seed": -1}, "seed must be a whole number"),
    ({"init": "glorot"}, "init cannot be 'glorot'"),
    ({"optimizer": "Adam"}, "optimizer cannot be 'Adam'"),
    ({"momentum": 1}, "momentum must be a number from 0 to 0.999"),
    ({"l2": -1}, "l2 must be a number from 0"),
    ({"test_share": 20}, "test_share must be a number from 0 to 0.9, not 20"),
    ({"noise": 0.1}, "This data is fixed"),
    ({"features": ["x1"]}, "two columns, and this data has 8"),
    ({"data": "xor", "features": []}, "at least one input feature"),
    ({"data": "xor", "features": ["x3"]}, "features cannot be 'x3'"),
    ({"hidden": [3], "weights": [np.ones((3, 8))]}, "weights has 1 layers, but the network has 2"),
    ({"hidden": [3], "weights": [np.ones((3, 7))] * 2}, "layer 1 must be 3 × 8.* not 3 × 7"),
    ({"weights": [np.full((8, 8), np.nan)]}, "weights has a missing .* row 1, column 1"),
    ({"weights": [[[1, 2], [3]]]}, "rows of equal length"),
    ({"biases": [[1, 2], [0] * 8]}, "biases of layer 1 must be 3 × 1"),
]


@pytest.mark.parametrize("make", [Experiment, Experiment().but], ids=["new", "but"])
@pytest.mark.parametrize(("settings", "message"), MISTAKES)
def test_a_bad_setting_is_named(make, settings, message):
    with pytest.raises(InputError, match=message):
        make(**settings)


def test_but_names_the_settings_that_exist():
    with pytest.raises(InputError, match=r"cannot be 'lr'.* rate,"):
        Experiment().but(lr=0.1)


def test_a_files_name_and_a_transposed_matrix_are_known_for_what_they_are():
    with pytest.raises(InputError, match=r"read_table\('flats\.xlsx'\)"):
        Experiment("flats.xlsx")
    with pytest.raises(InputError, match="layer 1 look transposed"):
        Experiment("xor", weights=[np.ones((2, 3)), np.ones((3, 1))])
