"""The worked step as a document, and the loss and the weights as tables."""

from collections.abc import Iterable, Iterator
from typing import Literal

from ann.explanation.solution import Solution
from ann.run import Run
from ann.tables.writing import to_csv

MOST_STRETCHES = 2**20  # more than a run keeps, so none is merged for the file
PAPER_WIDTH = 900  # in CSS pixels, between the margins below

_LATEX = r"""%% !TeX program = %(program)s
\documentclass[fleqn]{%(kind)s}
\usepackage[a4paper, landscape, margin=12mm]{geometry}
\usepackage{amsmath}
\setlength{\mathindent}{0pt}
\begin{document}

\section*{%(title)s}

%(body)s

\end{document}
"""


def latex_document(solution: Solution) -> str:
    record, words = solution.record, solution.style.words
    activations = (words(f"names.activation.{name}") for name in record.activations.values())
    title = words("share.latex_title", shape=record.shape, f=", ".join(activations))
    preamble = {"program": words("share.latex_program"), "kind": words("share.latex_class")}
    return _LATEX % (preamble | {"title": title, "body": solution.latex})


def loss_csv(run: Run, per: Literal["epoch", "update"]) -> str:
    """A long run keeps only the extremes of each stretch. In a stretch of one they are equal."""
    ends, lowest, highest = (column.tolist() for column in run.losses(per, MOST_STRETCHES))
    firsts = [end + 1 for end in [0, *ends]][:-1]
    header = [f"first_{per}", f"last_{per}", "lowest_loss", "highest_loss"]
    return to_csv([header, *zip(firsts, ends, lowest, highest, strict=True)])


def weights_csv(run: Run) -> str:
    """Neurons count from 1, as on the page."""

    def rows() -> Iterator[Iterable[object]]:
        yield "layer", "to_neuron", "from_neuron", "value"
        for (k, W), b in zip(run.W.items(), run.b.values(), strict=True):
            for i, (weights, [bias]) in enumerate(zip(W.tolist(), b.tolist(), strict=True), 1):
                yield from ((k, i, j, weight) for j, weight in enumerate(weights, 1))
                yield k, i, "bias", bias

    return to_csv(rows())
