"""Equations as plain Unicode text, lined up for a fixed-width font."""

from collections.abc import Callable, Sequence

from ann.explanation.typeset import measure, tree
from ann.explanation.typeset.tree import Equation, Matrix, Node

SUPERSCRIPTS = str.maketrans("0123456789()Tt", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵀᵗ")
SUBSCRIPTS = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


def equation(equation: Equation) -> str:
    body = [[written(node) for node in nodes] for nodes in equation.rows]
    dots = ["⋮"] + [""] * (len(body[0]) - 1)
    heads = [[written(head) for head in equation.heads]] if equation.heads else []
    table = heads + equation.window.dotted(body, dots)
    lines = _lined_up([line for cells in table for line in _side_by_side(cells)], str.center, "")
    return "\n".join(line.rstrip() for line in lines)


def written(node: Node) -> str:
    match node:
        case tree.Number():
            return node.text
        case tree.Sign():
            text = "─f→" if node == tree.THROUGH_F else node.text
            return f" {text} " if node.text in measure.SPACING else text.replace("\u00a0", " ")
        case tree.Name():
            sub = f"_{{{node.sub}}}" if "b" in node.sub else node.sub.translate(SUBSCRIPTS)
            sup = node.sup.translate(SUPERSCRIPTS)
            return node.text + (sup + sub if "(" in node.sup else sub + sup)
        case tree.Row():
            return "".join(map(written, node.items))
        case tree.Matrix():
            return _matrix(node)
        case tree.Label():
            return f" {node.text} "
        case tree.Power():
            return written(node.base) + node.exponent.translate(SUPERSCRIPTS)
        case tree.Fraction():
            return f"{written(node.top)}/{written(node.bottom)}"
        case tree.Lit():
            return written(node.inner)


def _matrix(matrix: Matrix) -> str:
    rows, columns = matrix.rows, matrix.columns
    cells = [columns.dotted([cell.text for cell in line], "⋯") for line in matrix.cells]
    table = rows.dotted(cells, columns.dotted(["⋮" for _ in columns.shown], ""))
    indices = columns.dotted([f"{j + 1}:" for j in columns.shown], "")
    lines = _lined_up([indices] * matrix.numbers_columns + table, str.rjust, "  ")

    brackets = ["[]"] if len(table) == 1 else ["⎡⎤", *["⎢⎥"] * (len(table) - 2), "⎣⎦"]
    gutter = rows.dotted([f"{i + 1}: " * matrix.numbers_rows for i in rows.shown], "")
    if matrix.numbers_columns:
        brackets, gutter = ["  ", *brackets], ["", *gutter]
    framed = [
        [index, f"{pair[0]} {line} {pair[1]}"]
        for index, pair, line in zip(gutter, brackets, lines, strict=True)
    ]
    return "\n".join(_lined_up(framed, str.rjust, ""))


def _side_by_side(cells: Sequence[str]) -> list[tuple[str, ...]]:
    """Turn one row of cells, of which some are several lines tall, into rows of single lines."""
    blocks = [cell.split("\n") for cell in cells]
    height = max(map(len, blocks))
    padded = ([""] * ((height - len(b) + 1) // 2) + b + [""] * height for b in blocks)
    return list(zip(*padded, strict=False))[:height]


def _lined_up(
    table: Sequence[Sequence[str]], justify: Callable[[str, int], str], gap: str
) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [gap.join(map(justify, cells, widths)) for cells in table]
