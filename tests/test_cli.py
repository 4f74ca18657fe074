"""The `ann` command, and the examples in its manual."""

import csv
import io
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import streamlit as st

import ann
from ann.cli.main import main
from tests.runs import fingerprint

ROOT = Path(__file__).parents[1]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a line in a folder that holds plants.csv. Return the exit code and both streams."""
    shutil.copy(ROOT / "tests/files/version_1/plants.csv", tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            code = main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def served(monkeypatch):
    """The settings that Streamlit is given. No server starts."""
    settings = {}
    monkeypatch.setattr(st.App, "run", lambda app, config: settings.update(config))
    return settings


def trained(experiment, epochs):
    run = ann.Run(experiment)
    run.train(epochs)
    return run


def test_train_alone_is_the_encoder(command):
    code, out, err = command("train")
    assert code == 0
    assert "8-3-8, after epoch 10,000" in out
    assert "8 of 8 right" in out
    assert "100%" in err


def test_train_does_what_python_does(command):
    line = "train circle --hidden 3,2 --rate 0.03 --no-shuffle --epochs 7 --save run.json --quiet"
    assert command(line)[::2] == (0, "")
    expected = trained(ann.Experiment("circle", (3, 2), rate=0.03, shuffle=False), 7)
    assert fingerprint(ann.load("run.json")) == fingerprint(expected)

    assert command("train run.json --rate 0.5 --updates 9 --save run.json")[0] == 0
    expected.change(rate=0.5)
    expected.train(updates=9)
    assert fingerprint(ann.load("run.json")) == fingerprint(expected)


def test_train_stops_at_a_loss_or_says_that_it_did_not(command):
    command("train xor --until-loss 0.01 --save run.json")
    losses = ann.load("run.json").losses().lowest
    assert losses[-1] <= 0.01 < losses[-2]
    assert "did not come down" in command("train xor --until-loss 0.01 --epochs 2")[1]


def test_a_table_is_trained_on_and_predicted_in_its_own_units(command):
    _, out, _ = command("train plants.csv --inputs 'light, 2,water' --targets height --save r.json")
    assert "Target: height" in out
    code, out, err = command("predict r.json plants.csv")
    assert (code, err) == (0, "")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert len(rows) == 22
    assert all(abs(float(row["predicted height"]) - float(row["height"])) < 4 for row in rows)
    assert command("predict r.json plants.csv -o answers.csv") == (0, "", "")
    assert Path("answers.csv").read_text() == out


def test_a_column_named_by_a_number_goes_by_its_name(command):
    Path("years.csv").write_text(
        "a,2,b\n" + "".join(f"{n / 3},{n / 7},{n / 9}\n" for n in range(9))
    )
    command("train years.csv --header --targets 2 --epochs 0 --save run.json")
    assert ann.load("run.json").data.target_names == ("2",)


def test_rows_without_an_answer_are_reported(command):
    command("train plants.csv --inputs light,soil --epochs 1 --save run.json")
    Path("new.csv").write_text("light,soil\n3,clay\n4,peat\n")
    code, out, err = command("predict run.json new.csv")
    assert (code, len(out.splitlines())) == (0, 3)
    assert "row 3" in err
    Path("new.csv").write_text("light,soil\n4,peat\n")
    assert command("predict run.json new.csv")[:2] == (1, "")


def test_ctrl_c_keeps_what_was_trained(command, monkeypatch):
    train = ann.Run.train

    def interrupted(run, updates, until_loss):
        train(run, updates=min(updates, 12))
        if updates:
            raise KeyboardInterrupt

    monkeypatch.setattr(ann.Run, "train", interrupted)
    assert command("train --save run.json")[0] == 130
    assert ann.load("run.json").updates == 12


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("", 2, "required"),
        ("train --epochs 1 --updates 1", 2, "not allowed with"),
        ("train cirle", 1, "no file cirle"),
        ("train --epochs -1", 1, "--epochs must be"),
        ("train --until-loss 0", 1, "until_loss must be"),
        ("train --batch 0", 1, "batch must be"),
        ("train --batch 0 --lang zh", 1, "必须"),
        ("train iris --targets 0", 1, "--targets applies only to a table"),
        ("train plants.csv --targets weight", 1, "no column “weight”"),
        ("train plants.csv --targets ''", 1, "at least one column"),
        ("train plants.csv --save ./plants.csv", 1, "would destroy it"),
        ("train --save nowhere/run.json", 1, "folder is missing"),
        ("train run.json --hidden 3", 1, "--hidden cannot be given"),
        ("train plane --rate 100 --save run.json", 1, "diverged"),
        ("predict absent.json plants.csv", 1, "Cannot read absent.json"),
        ("predict plants.csv plants.csv", 1, "not a run"),
        ("predict run.json plants.csv -o plants.csv", 1, "would destroy it"),
        ("serve --port 70000", 1, "--port must be"),
    ],
)
def test_a_refusal_goes_to_standard_error_and_writes_nothing(command, served, line, code, cause):
    found, out, err = command(line)
    assert (found, out) == (code, "")
    assert cause in err
    assert [file.name for file in Path().iterdir()] == ["plants.csv"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["serve", "train", "predict"])
def test_help_has_examples(command, name, language):
    code, out, _ = command(f"--lang {language} {name} --help")
    assert (code, f"\n  ann {name} " in out, "示例" in out) == (0, True, language == "zh")


def test_the_exit_code_reaches_the_shell():
    line = [sys.executable, "-m", "ann", "train", "--rate", "fast"]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)


def test_serve_is_for_this_computer_alone(command, served):
    assert command("serve --port 8123") == (0, "", "")
    assert (served["server.port"], served["server.address"]) == (8123, "localhost")
    assert served["server.allowedHosts"] == ["localhost", "127.0.0.1", "::1"]
    assert served["browser.gatherUsageStats"] is False
    assert served["client.showErrorDetails"] == "none"


def test_a_classroom_changes_the_address_and_nothing_else(command, served):
    command("serve")
    private = dict(served)
    assert "no password" in command("serve --classroom 127.0.0.1")[1]
    assert served == private | {"server.address": "127.0.0.1", "server.allowedHosts": ["127.0.0.1"]}
    assert "no password and no encryption" in " ".join(command("serve --help")[1].split())


def test_a_classroom_needs_one_address_of_this_computer(command, served, monkeypatch):
    tried = []

    def not_ours(address):
        tried.append(address[0])
        raise OSError

    monkeypatch.setattr(socket, "create_server", not_ours)
    for address in ("0.0.0.0", "''", "127.0.0.9"):
        assert "not an address of this computer" in command(f"serve --classroom {address}")[2]
    assert (served, tried) == ({}, ["127.0.0.9"])


def test_the_manuals_examples_run(command, served):
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    lines = re.findall(r"^ann (.*)", manual, re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        assert command(line.partition(" #")[0].replace("192.168.1.20", "127.0.0.1"))[0] == 0, line
