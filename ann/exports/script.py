"""A short NumPy script that predicts as a network does, and needs nothing of this package."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path

import jinja2
import numpy as np

from ann.core.activations import ACTIVATIONS
from ann.data.dataset import Dataset, zero_or_one
from ann.data.origin import spans
from ann.data.prepare import FEATURES, Scaling
from ann.run import Run
from ann.text import ENGLISH, Words

TEMPLATE = Path(__file__).with_name("script.jinja")
SOFTMAX = "lambda net: np.exp(net - np.logaddexp.reduce(net))"


def numpy_script(run: Run, words: Words = ENGLISH) -> str:
    """Names and categories go in by `repr`, so whatever they hold, they stay text."""
    experiment, prepared = run.experiment, run.prepared
    activations = experiment.layer_activations
    template: jinja2.Template = jinja2.Template(
        TEMPLATE.read_text(encoding="utf-8"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return template.render(
        words=words,
        shape=experiment.shape,
        updates=run.updates,
        inputs=[repr((c.name, list(c.categories))) for c in run.data.input_columns],
        targets=[repr(target) for target in _targets(run.data, words)],
        features=[_source(FEATURES[name]).partition(": ")[2] for name in experiment.features or ()],
        input_scaling=_scaling(prepared.input_scaling),
        target_scaling=_scaling(prepared.target_scaling),
        activations={name: _activation(name) for name in activations},
        layers=[
            (W.tolist(), b[:, 0].tolist(), f)
            for W, b, f in zip(run.W.values(), run.b.values(), activations, strict=True)
        ],
    )


def _targets(data: Dataset, words: Words) -> list[tuple[str, list[str], int]]:
    """Return each target's name, its classes if it has any, and how many outputs it takes."""
    if data.classes and len(data.target_columns) > 1:  # one-hot to begin with
        return [(words("table.result.class"), list(data.target_names), data.classes)]
    is_yes_or_no = zero_or_one(data.T)
    return [
        (c.name, list(c.categories) or ["0", "1"] * bool(is_yes_or_no[span.start]), c.width)
        for c, span in spans(data.target_columns)
    ]


def _scaling(scaling: Scaling) -> list[object] | None:
    if np.all(scaling.centre == 0) and np.all(scaling.spread == 1):
        return None
    return [np.asarray(part).tolist() for part in (scaling.centre, scaling.spread)]


def _activation(name: str) -> str:
    if name == "softmax":
        return SOFTMAX
    # Without `otypes`, an f that first returns the integer 0 would lose all its fractions.
    return f"np.vectorize({_source(ACTIVATIONS[name].f)}, otypes=[float])"


def _source(function: Callable[..., object]) -> str:
    """Quote one of the engine's own one-line functions, so that the two cannot come to differ."""
    return str(re.findall(r"(lambda .*),$", inspect.getsource(function), re.MULTILINE)[0])
