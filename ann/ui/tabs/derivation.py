"""Backpropagation derived on one page, beside the code that does it."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from ann.core import backprop
from ann.explanation.phases import LOSS, UPDATE, Phase
from ann.ui.viewing.viewer import Viewer
from ann.ui.widgets.acting import acting, show_refusal

CSS = Path(__file__).with_suffix(".css")
COLUMNS = (2, 3)  # the text, and the code
ADDED_NEURONS = 3  # in each layer that a shallow network is given


class Passage(NamedTuple):
    """A text of the catalogue, the equation that it leads up to, and where the stage works that."""

    name: str
    latex: str = ""  # lines that align at &
    phase: Callable[[int], Phase] | None = None  # from K
    least_K: int = 1


NETWORK = (
    Passage("neuron", r"\net^{(k)}_i &= \sum_j W^{(k)}_{i,j} \, Y^{(k-1)}_j + b^{(k)}_i"),
    Passage(
        "layer",
        r"\net^{(k)} &= W^{(k)} Y^{(k-1)} + b^{(k)} \\ Y^{(k)} &= f(\net^{(k)})",
        lambda K: Phase("forward", 1),
    ),
)
GOAL = (
    Passage("loss", r"\delta &= Y^{(K)} - T \qquad L = \frac12 \sum_i \delta_i^2", lambda K: LOSS),
    Passage("descent", r"w &\gets w - \eta \, \slope{L}{w}", lambda K: UPDATE),
    Passage("cost"),
)
CHAIN = (
    Passage(
        "chain",
        r"\slope{L}{W^{(k)}_{i,j}} &= \slope{L}{\net^{(k)}_i} \slope{\net^{(k)}_i}{W^{(k)}_{i,j}}",
    ),
    Passage("S", r"S^{(k)}_i &= \slope{L}{\net^{(k)}_i}"),
    Passage(
        "gradients",
        r"""\slope{L}{W^{(k)}_{i,j}} &= S^{(k)}_i \, Y^{(k-1)}_j
        \qquad \slope{L}{b^{(k)}_i} = S^{(k)}_i""",
        lambda K: Phase("backward", K),
    ),
    Passage("outer"),
)
BACKWARD = (
    Passage(
        "last",
        r"""S^{(K)}_i &= \slope{Y^{(K)}_i}{\net^{(K)}_i} \slope{L}{Y^{(K)}_i}
        = f'(\net^{(K)}_i) \, \delta_i""",
    ),
    Passage("last_all", r"S^{(K)} &= f'(\net^{(K)}) \odot \delta", lambda K: Phase("backward", K)),
    Passage(
        "second",
        r"""\slope{L}{Y^{(K-1)}_i}
        &= \sum_n \slope{\net^{(K)}_n}{Y^{(K-1)}_i} \slope{L}{\net^{(K)}_n}
        \\[1ex] &= \sum_n W^{(K)}_{n,i} \, S^{(K)}_n""",
    ),
    Passage(
        "second_all",
        r"S^{(K-1)} &= f'(\net^{(K-1)}) \odot \big(W^{(K)\T} S^{(K)}\big)",
        lambda K: Phase("backward", K - 1),
        least_K=2,
    ),
    Passage(
        "third",
        r"""\slope{L}{Y^{(K-2)}_i} &= \sum_n W^{(K-1)}_{n,i} \, S^{(K-1)}_n
        \\[1ex] S^{(K-2)} &= f'(\net^{(K-2)}) \odot \big(W^{(K-1)\T} S^{(K-1)}\big)""",
        lambda K: Phase("backward", K - 2),
        least_K=3,
    ),
    Passage(
        "rule",
        r"S^{(k)} &= f'(\net^{(k)}) \odot \big(W^{(k+1)\T} S^{(k+1)}\big)",
        lambda K: Phase("backward", 1),
        least_K=2,
    ),
    Passage("mirror"),
)
ALGORITHM = (
    NETWORK[-1]._replace(name="step_forward"),
    Passage(
        "step_backward",
        r"""S^{(K)} &= f'(\net^{(K)}) \odot (Y^{(K)} - T)
        \\ S^{(k)} &= f'(\net^{(k)}) \odot \big(W^{(k+1)\T} S^{(k+1)}\big) \quad (k < K)""",
        lambda K: Phase("backward", K),
    ),
    Passage(
        "step_update",
        r"""W^{(k)} &\gets W^{(k)} - \eta \, S^{(k)} Y^{(k-1)\T}
        \\ b^{(k)} &\gets b^{(k)} - \eta \, S^{(k)}""",
        lambda K: UPDATE,
    ),
    Passage("order"),
)

# Each chapter has its passages, and the function that stands beside them.
CHAPTERS: dict[str, tuple[tuple[Passage, ...], Callable[..., None]]] = {
    "network": (NETWORK, backprop.forward),
    "goal": (GOAL, backprop.compare),
    "chain": (CHAIN, backprop.gradients),
    "backward": (BACKWARD, backprop.backward),
    "algorithm": (ALGORITHM, backprop.learn),
}
MACROS = r"""
\def\net{\mathrm{net}} \def\T{\mathsf{T}} \def\slope#1#2{\frac{\partial #1}{\partial #2}}
"""


def derivation(viewer: Viewer) -> None:
    words = viewer.words
    st.html(CSS)
    with st.container(key="derivation"):
        text, code = st.columns(COLUMNS, gap="medium")
        text.markdown(words("derivation.intro"))
        titles = words.section("derivation.chapter")
        code.markdown(" · ".join(f"[{title}](#{name})" for name, title in titles.items()))
        code.markdown(words("derivation.code"))
        for name, (passages, function) in CHAPTERS.items():
            st.subheader(titles[name], anchor=name, divider="gray")
            text, code = st.columns(COLUMNS, gap="medium")
            with text:
                for passage in passages:
                    _passage(viewer, passage)
            code.code(inspect.getsource(function), wrap_lines=True)
        st.subheader(titles["books"], anchor="books", divider="gray")
        text, table = st.columns(COLUMNS, gap="medium")
        text.markdown(words("derivation.books"))
        table.markdown(words("derivation.notation"))


def _passage(viewer: Viewer, passage: Passage) -> None:
    words, place = viewer.words, f"derivation-{passage.name}"
    st.markdown(words(f"derivation.passage.{passage.name}"))
    if passage.latex:
        st.latex(rf"{MACROS} \begin{{aligned}} {passage.latex} \end{{aligned}}")
    if passage.phase:
        K = max(viewer.K, passage.least_K)
        phase, offer = passage.phase(K), "show" if K == viewer.K else "deepen"
        st.button(
            words(f"derivation.{offer}", phase=phase.label(words), K=K),
            key=place,
            icon=":material/arrow_upward:",
            on_click=acting(place, partial(_show, phase=passage.phase, least_K=passage.least_K)),
        )
        show_refusal(place)


def _show(viewer: Viewer, phase: Callable[[int], Phase], least_K: int) -> None:
    if (missing := least_K - viewer.K) > 0:
        experiment = viewer.run.experiment
        *inner, last = experiment.layer_activations
        viewer.adjust(
            hidden=[*experiment.hidden, *[ADDED_NEURONS] * missing],
            activations=[*inner, *(inner[-1:] or ["sigmoid"]) * missing, last],
        )
    viewer.go_to(phase(viewer.K))
    viewer.call_attention()
