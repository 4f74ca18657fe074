"""A saved run comes back whole, and a bad file gets a message."""

import hashlib
import json
import os
from dataclasses import replace

import numpy as np
import pytest

import ann
from ann.core.engine import Engine
from ann.core.optimizers import OPTIMIZERS
from ann.data import builtin
from ann.files import saving
from ann.files.saving import from_bytes, to_bytes
from tests.remote import Remote
from tests.runs import experiment, fingerprint


def eventful(optimizer="adam", updates=3001):
    run = ann.Run(experiment(optimizer=optimizer, rate=0.01, shuffle=True, l2=0.001))
    run.change(weights={(1, 0, 0): 2})
    run.train(updates=20)
    run.change(rate=0.003, biases={(2, 1): -1})
    run.seek(updates)
    return run


def sealed(content):
    """Write a file as `docs/formats.md` says."""
    content = {name: part for name, part in content.items() if name != "sha256"}
    checksum = hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()
    return json.dumps(content | {"sha256": checksum}, indent=1).encode()


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("updates", [0, 1, 7, 20, 3001])
def test_a_loaded_run_goes_on_and_rewinds_as_the_original(optimizer, updates, tmp_path):
    run = eventful(optimizer, updates)
    before = fingerprint(run)
    ann.save(run, tmp_path / "run.json")
    loaded = ann.load(tmp_path / "run.json")
    assert fingerprint(loaded) == fingerprint(run) == before
    assert (loaded.experiment, loaded.changes) == (run.experiment, run.changes)
    for moment in (updates + 2500, max(updates - 1, 0), 19, 0, 21, updates):
        run.seek(moment)
        loaded.seek(moment)
        assert fingerprint(loaded) == fingerprint(run)


def test_the_page_shows_a_long_run_without_replaying_it(monkeypatch):
    run = ann.Run(ann.Experiment("sine"))
    run.train(updates=1_000_003)
    contents, remote, trained = to_bytes(run), Remote(), []
    train = Engine.train

    def counting(engine, start, stop, goal):
        trained.append(stop - start)
        return train(engine, start, stop, goal)

    monkeypatch.setattr(Engine, "train", counting)
    remote.viewer.show(from_bytes(contents))
    remote.ask()
    remote.option("unit", "epoch")
    remote.step(3, "back")
    assert remote.at[0] == 999_920
    assert 0 < sum(trained) < run.updates / 20


def test_the_weights_can_be_read_without_this_package():
    run = eventful()
    now = json.loads(to_bytes(run))["now"]
    assert now["weights"] == [W.tolist() for W in run.W.values()]
    assert now["biases"] == [b.ravel().tolist() for b in run.b.values()]


def test_built_in_data_is_taken_from_the_file_if_a_release_changes_it(monkeypatch):
    run = ann.Run(ann.Experiment("circle", noise=0.1, added_points=[(0, 0, 1)], removed_rows=[4]))
    run.train(2)
    contents = to_bytes(run)
    assert from_bytes(contents).experiment == run.experiment

    moons = ann.Experiment("moons").dataset
    monkeypatch.setattr(builtin, "load", lambda *_: moons)
    loaded = from_bytes(contents)
    for each in (run, loaded):
        each.train(2)
    assert fingerprint(loaded) == fingerprint(run)


def test_the_last_finite_state_can_be_saved():
    run = ann.Run(replace(experiment(), activations="linear", rate=50, optimizer="momentum"))
    with pytest.raises(ann.Diverged):
        run.train(10_000)
    assert fingerprint(from_bytes(to_bytes(run))) == fingerprint(run)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "not a run"),
        (lambda good: b"\x80\x04pickle", "not a run"),
        (lambda good: b"[" * 100_000, "not a run"),
        (lambda good: b'{"weights": []}', "not a run"),
        (lambda good: good[:-200], "damaged"),
        (lambda good: good.replace(b'"rate":0.003', b'"rate":0.004'), "damaged"),
        (lambda good: good.replace(b'"rate":0.003', b'"rate":NaN'), "damaged"),
        (lambda good: good.replace(b'"version":1', b'"version":2'), "version 2 .* newer release"),
    ],
)
def test_a_spoiled_file_gets_a_message(spoil, cause):
    with pytest.raises(ann.InputError, match=cause):
        from_bytes(spoil(to_bytes(eventful(updates=30))))


def places(part, path=()):
    if isinstance(part, dict | list):
        for key in part if isinstance(part, dict) else range(len(part))[:1]:
            yield (*path, key)
            yield from places(part[key], (*path, key))


def test_a_wrong_value_under_a_right_checksum_ends_in_no_other_error():
    good = to_bytes(eventful(updates=30))
    assert from_bytes(sealed(json.loads(good))).updates == 30
    refused = 0
    for *path, last in places(json.loads(good)):
        for wrong in (None, "x", [], [[1]], -1, 10**12):
            part = content = json.loads(good)
            for key in path:
                part = part[key]
            part[last] = wrong
            try:
                from_bytes(sealed(content)).peek()
            except (ann.InputError, ann.Diverged):
                refused += 1
    assert refused > 400


def test_what_could_not_be_loaded_is_not_saved(monkeypatch, tmp_path):
    ann.save(eventful(), tmp_path / "run.json")
    monkeypatch.setattr(saving, "MOST_BYTES", 1000)
    for act in (ann.load, lambda path: ann.save(eventful(), path)):
        with pytest.raises(ann.InputError, match="at most 200 MB"):
            act(tmp_path / "run.json")


def test_a_failed_save_leaves_the_old_file_and_no_other(monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "run.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ann.InputError, match="No space left"):
        ann.save(eventful(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_saving_again_keeps_a_private_file_private(tmp_path):
    path = tmp_path / "run.json"
    path.touch(0o600)
    ann.save(eventful(), path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert np.array_equal(ann.load(path).W[1], eventful().W[1])


def test_bad_paths_are_named(tmp_path):
    with pytest.raises(ann.InputError, match=r"Cannot read .*absent"):
        ann.load(tmp_path / "absent.json")
    with pytest.raises(ann.InputError, match="folder is missing"):
        ann.save(ann.Run(), tmp_path / "absent/run.json")
    with pytest.raises(ann.InputError, match="it is a folder"):
        ann.save(ann.Run(), tmp_path)
    with pytest.raises(ann.InputError, match="run comes first"):
        ann.save("run.json", ann.Run())


def test_a_path_must_be_one():
    for act in (lambda: ann.save(ann.Run(), None), lambda: ann.load(3)):
        with pytest.raises(ann.InputError, match="named by its path"):
            act()
