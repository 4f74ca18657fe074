"""Equations as LaTeX, for math mode with amsmath."""

import re
from collections.abc import Iterable, Iterator

from ann.explanation.typeset import tree
from ann.explanation.typeset.tree import Equation, Matrix, Node

COMMANDS = str.maketrans(
    {
        "−": "-",
        "′": "'",
        "×": r"\times ",
        "·": r"\cdot ",
        "⊙": r"\odot ",
        "←": r"\leftarrow ",
        "→": r"\xrightarrow{f}",
        "≤": r"\le ",
        "∞": r"\infty ",
        "√": r"\surd ",
        "½": r"\tfrac{1}{2}",
        "∂": r"\partial ",
        "Σ": r"\sum",
        "Δ": r"\Delta ",
        "δ": r"\delta ",
        "ε": r"\varepsilon ",
        "η": r"\eta ",
        "λ": r"\lambda ",
        "μ": r"\mu ",
        "\u00a0": r"\,",
    }
)


def displays(equations: Iterable[Equation]) -> Iterator[str]:
    """Yield each line on its own, so that a page can end between any two."""
    for equation in equations:
        for line in equation.stretches:
            yield r"\qquad " * (line.start > 0) + _line(equation, line)


def written(node: Node) -> str:
    match node:
        case tree.Number():
            return re.sub(r"e(.+)", r"{\\cdot}10^{\1}", node.text).translate(COMMANDS)
        case tree.Sign():
            return node.text.translate(COMMANDS)
        case tree.Name():
            return _name(node.text) + _script("_", node.sub) + _script("^", node.sup)
        case tree.Row():
            return " ".join(map(written, node.items))
        case tree.Matrix():
            return _matrix(node)
        case tree.Label():
            return rf"\;\text{{{text(node.text)}}}\;"
        case tree.Power():
            return f"{{{written(node.base)}}}{_script('^', node.exponent)}"
        case tree.Fraction():
            return rf"\dfrac{{{written(node.top)}}}{{{written(node.bottom)}}}"
        case tree.Lit():
            return written(node.inner)


def text(words: str) -> str:
    """Set plain words. Their symbols step out into math mode, where LaTeX has them."""
    safe = re.sub(r"[#$%&_{}]", r"\\\g<0>", words)
    symbols = "".join(map(chr, COMMANDS))
    return re.sub(f"[{symbols}]", lambda found: f"${found[0].translate(COMMANDS)}$", safe)


def _line(equation: Equation, line: slice) -> str:
    if not equation.heads:
        return " ".join(map(written, equation.rows[0][line]))
    heads, *body = (" & ".join(map(_cell, row[line])) for row in (equation.heads, *equation.rows))
    columns = r"c@{\;}" * len(equation.heads[line])
    return _array(columns, [heads, *equation.window.dotted(body, r"\vdots")])


def _cell(node: Node) -> str:
    return written(node) or "{}"


def _name(name: str) -> str:
    if name.endswith("\u0302"):
        return rf"\hat{{{name[0]}}}"
    return rf"\mathrm{{{name}}}" if name.isalpha() and len(name) > 1 else name.translate(COMMANDS)


def _script(mark: str, script: str) -> str:
    return mark + "{" + script.replace("T", r"\top") + "}" if script else ""


def _matrix(matrix: Matrix) -> str:
    rows, columns = matrix.rows, matrix.columns
    lines = [columns.dotted(map(written, cells), r"\cdots") for cells in matrix.cells]
    dots = " & ".join(columns.dotted((r"\vdots" for _ in columns.shown), ""))
    array = _array("r" * len(lines[0]), rows.dotted(map(" & ".join, lines), dots))
    in_view = ",\\,".join(f"{w.start + 1}:{w.stop}" for w in (rows, columns) if w.size > 1)
    return rf"\left[{array}\right]" + (f"_{{{in_view}}}" if rows.hidden or columns.hidden else "")


def _array(columns: str, lines: Iterable[str]) -> str:
    return rf"\begin{{array}}{{{columns}}} " + r" \\ ".join(lines) + r" \end{array}"
