"""The exported script is run, and must predict as the network does."""

import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import ann
from ann.core.activations import ACTIVATIONS
from ann.data.builtin import BUILTIN
from ann.data.prepare import FEATURES
from ann.exports.script import numpy_script
from ann.tables import predict_table, to_csv
from ann.text import Words

NASTY = ['"""); raise SystemExit #', "{{ 7 * 7 }}\\", "西瓜'"]
ROWS = [
    [n * 1.5 + n % 4, NASTY[n % 3], 1000 + 37 * n + n % 5, NASTY[n % 2], n // 3 % 2]
    for n in range(30)
]
TABLE = to_csv([["size", NASTY[0], "price", NASTY[1], "sold"], *ROWS]).encode()


@pytest.fixture
def script(tmp_path):
    def write(experiment, words="en"):
        run, path = ann.Run(experiment), tmp_path / "predict.py"
        run.train(updates=50)
        path.write_text(numpy_script(run, Words(words)), encoding="utf-8")
        return run, path

    return write


@pytest.mark.parametrize(
    "experiment",
    [
        *(ann.Experiment(name) for name in BUILTIN),
        *(ann.Experiment("bumps", activations=name, scale=True) for name in ACTIVATIONS),
        ann.Experiment("circle", features=list(FEATURES), scale=True),
    ],
)
def test_it_gives_the_networks_outputs(script, experiment):
    run, path = script(experiment)
    outputs = runpy.run_path(str(path))["outputs"]
    X = np.vstack([run.data.X[:6], 1e4 * run.data.X[:2]])  # the last ones saturate
    np.testing.assert_allclose([outputs(row) for row in X], run.predict(X), 1e-7, 1e-9)


@pytest.mark.parametrize("targets", [[2], [3], [4], [2, 3, 4]])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_takes_a_tables_rows_and_answers_in_its_units_and_classes(script, targets, language):
    run, path = script(ann.Experiment(ann.read_table(TABLE, [0, 1], targets)), language)
    predict = runpy.run_path(str(path))["predict"]
    expected = zip(*(answer.values for answer in predict_table(run, TABLE).answers), strict=True)
    for row, answers in zip(ROWS, expected, strict=True):
        assert predict(row[:2]) == pytest.approx(list(answers))
    with pytest.raises(ValueError, match="unheard"):
        predict([1, "unheard"])


def test_it_runs_alone_from_the_command_line(script):
    _, path = script(ann.Experiment("iris", rate=0.3))

    def answer(*values):
        command = [sys.executable, "-I", path.name, *values]  # cut off from this package
        return subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)

    assert answer("5.1", "3.5", "1.4", "0.2").stdout == "class: setosa\n"
    assert (answer("5.1").returncode, answer("5.1").stderr.count("<")) == (1, 4)


def test_a_category_may_be_spelled_in_another_case(script):
    data = ann.read_table(b"soil,height\nClay,1.5\nSand,2.5\nClay,3.5")
    predict = runpy.run_path(str(script(ann.Experiment(data))[1]))["predict"]
    assert predict([" clay"]) == predict(["Clay"]) != predict(["SAND"])


def test_an_activation_that_returns_an_integer_keeps_its_fractions(script, monkeypatch):
    relu = replace(
        ACTIVATIONS["relu"],
        f=lambda net: max(net, 0),
    )
    monkeypatch.setitem(ACTIVATIONS, "relu", relu)
    run, path = script(ann.Experiment("circle", hidden=[6], activations=["relu", "sigmoid"]))
    outputs, X = runpy.run_path(str(path))["outputs"], run.data.X[:20]
    np.testing.assert_allclose([outputs(row) for row in X], run.predict(X))
