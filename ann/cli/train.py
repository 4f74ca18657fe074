"""`ann train`: train on built-in data or a table, or go on with a saved run."""

import csv
import math
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ann import checks
from ann.cli.tables import READING, add_reading_arguments, check_output
from ann.core.activations import NAMES
from ann.data.builtin import BUILTIN
from ann.data.dataset import Dataset
from ann.data.prepare import FEATURES
from ann.diagnosis.status import score
from ann.errors import InputError
from ann.experiment import FLAGS, MOST_BATCH_VALUES, Experiment, limits
from ann.files import spelling
from ann.files.link import BESIDES_DATA
from ann.files.saving import load, save
from ann.run import MOST_UPDATES, Run
from ann.tables import describe
from ann.text import Words

USUAL_UPDATES = 80_000  # for the encoder, 10,000 epochs
USUAL_TABLE_EPOCHS = 300  # with many more, a small table is learned by heart
LEG_SECONDS = 0.1  # between two looks at the progress bar and at Ctrl-C
MOST_JUDGED = 10_000  # rows, for the summary

OF_A_TABLE = ("inputs", "targets", "classes", *READING)
CHOICES: dict[str, Iterable[str]] = {"activations": NAMES, "features": FEATURES}
CHOICES |= {name: limits(name)[0] for name in ("loss", "init", "optimizer")}


def add_arguments(parser: ArgumentParser, words: Words) -> None:
    helps = words.section("cli.train")
    data_help = words("cli.train.data", names=", ".join(BUILTIN))
    parser.usage = helps["usage"]
    parser.add_argument("data", nargs="?", default="encoder", metavar="DATA", help=data_help)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--epochs", type=int, metavar="N", help=helps["epochs"])
    length.add_argument("--updates", type=int, metavar="N", help=helps["updates"])
    parser.add_argument("--until-loss", type=float, metavar="LOSS", help=helps["until_loss"])
    parser.add_argument("--save", metavar="FILE", help=helps["save"])
    parser.add_argument("--quiet", action="store_true", help=helps["quiet"])

    columns = parser.add_argument_group(helps["columns"])
    columns.add_argument("--inputs", metavar="COLUMNS", help=helps["inputs"])
    columns.add_argument("--targets", metavar="COLUMNS", help=helps["targets"])
    columns.add_argument("--classes", action=BooleanOptionalAction, help=helps["classes"])
    add_reading_arguments(parser, words)

    settings = parser.add_argument_group(helps["settings"], helps["suited"])
    for name in BESIDES_DATA:
        flag = f"--{name.replace('_', '-')}"
        about = words(f"cli.setting.{name}", choices=", ".join(CHOICES.get(name, ())))
        if name in FLAGS:
            settings.add_argument(flag, action=BooleanOptionalAction, help=about)
        else:
            settings.add_argument(flag, metavar="…", help=about)


def perform(options: Namespace, words: Words) -> None:
    is_saved_run = options.data.lower().endswith(".json")
    if options.save is not None:
        is_table = not is_saved_run and options.data not in BUILTIN
        check_output(options.save, *[options.data] * is_table)
    run = _resumed(options) if is_saved_run else Run(_experiment(options))
    updates = _length(run, options)
    for line in describe(run.experiment.dataset, words):
        print(line, flush=True)
    try:
        _train(run, updates, options, words)
    except KeyboardInterrupt:
        _finish(run, options, words)
        raise
    _finish(run, options, words)


def _settings(options: Namespace) -> dict[str, Any]:
    """Settings are spelled as in a link."""
    given = {name: getattr(options, name) for name in BESIDES_DATA}
    return {n: spelling.read(n, str(value)) for n, value in given.items() if value is not None}


def _experiment(options: Namespace) -> Experiment:
    if options.data in BUILTIN:
        _refuse(options, OF_A_TABLE, "cli.only_for_tables")
        return Experiment(options.data, **_settings(options))
    if not Path(options.data).expanduser().exists():
        raise InputError("cli.no_data", data=options.data, names=", ".join(BUILTIN))
    return Experiment(_table(options), **_settings(options))


def _table(options: Namespace) -> Dataset:
    from ann.tables.encoding import dataset_of  # noqa: PLC0415 (pandas is slow to load)
    from ann.tables.table import open_table  # noqa: PLC0415

    table = open_table(options.data, options.header, options.decimal, options.sheet)
    names = {field.name for field in table.fields}

    def columns(text: str | None) -> list[int | str] | None:
        if text is None:
            return None
        given = [text] if text in names else next(csv.reader([text], skipinitialspace=True))
        return [int(word) if word.isdecimal() and word not in names else word for word in given]

    return dataset_of(table, columns(options.inputs), columns(options.targets), options.classes)


def _resumed(options: Namespace) -> Run:
    fixed = [name for name in (*BESIDES_DATA, *OF_A_TABLE) if name != "rate"]
    _refuse(options, tuple(fixed), "cli.fixed_by_the_run")
    run = load(options.data)
    run.change(**_settings(options))
    return run


def _refuse(options: Namespace, names: tuple[str, ...], why: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise InputError(why, option=f"--{name.replace('_', '-')}")


def _length(run: Run, options: Namespace) -> int:
    per_epoch, room = run.updates_per_epoch, MOST_UPDATES - run.updates
    if options.updates is not None:
        return checks.whole("--updates", options.updates, 0, room)
    epochs = math.ceil(USUAL_UPDATES / per_epoch)
    if run.experiment.dataset.origin and len(run.prepared.test_rows):
        epochs = min(epochs, USUAL_TABLE_EPOCHS)
    epochs = epochs if options.epochs is None else options.epochs
    return checks.whole("--epochs", epochs, 0, room // per_epoch) * per_epoch


def _train(run: Run, updates: int, options: Namespace, words: Words) -> None:
    start, leg = run.updates, run.updates_in(LEG_SECONDS)
    run.train(updates=0, until_loss=options.until_loss)  # refuses a bad goal before the bar shows
    unit, is_reached = words("cli.train.unit"), False
    with tqdm(total=updates, unit=unit, unit_scale=True, disable=options.quiet) as bar:
        while not is_reached and (left := start + updates - run.updates):
            before = run.updates
            is_reached = bool(run.train(updates=min(leg, left), until_loss=options.until_loss))
            bar.update(run.updates - before)
    if options.until_loss is not None and not is_reached:
        print(words("cli.train.not_reached", loss=options.until_loss))


def _finish(run: Run, options: Namespace, words: Words) -> None:
    if options.save is not None:
        save(run, options.save)
    sizes, shape = run.experiment.sizes, run.experiment.shape
    print(words("cli.train.done", shape=shape, epochs=run.epochs, updates=run.updates))
    most = min(MOST_JUDGED, max(MOST_BATCH_VALUES // sum(sizes), 1))
    for rows in ("training", "test")[: 1 + bool(len(run.prepared.test_rows))]:
        with np.errstate(all="ignore"):
            survey = run.survey(test=rows == "test", most=most)
        loss = f"{survey.loss:.4g}"
        if counted := score(run, survey):
            print(words(f"cli.train.{rows}_score", loss=loss, **vars(counted)))
        else:
            print(words(f"cli.train.{rows}_loss", loss=loss))
    if options.save is not None:
        print(words("cli.train.saved", path=options.save))
