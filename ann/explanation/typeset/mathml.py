"""Equations as MathML Core, which browsers typeset by themselves.

Brackets, dots and indices are left to `math.css`, so that no maths font is needed.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from pathlib import Path

from ann.explanation.typeset import measure, tree
from ann.explanation.typeset.tree import Equation, Matrix, Node, Window

CSS = Path(__file__).with_name("math.css")


def _strut(height: int, depth: int) -> str:
    """MathML boxes hug their ink. An unseen strut gives a row its height and its baseline."""
    return f'<mspace height="{height - depth}px" depth="{depth}px"></mspace>'


LINE_STRUT, ROW_STRUT = _strut(measure.LINE, depth=8), _strut(measure.ROW, depth=4)
FRACTION_STRUT = _strut(measure.FRACTION, depth=20)
LIT = ' class="lit"'
DOTS_DOWN = '<mtd class="dots down"></mtd>'
DOTS_ACROSS = '<mtd class="dots across"></mtd>'


def equation(equation: Equation) -> str:
    lines = "".join(f"<math>{_line(equation, line)}</math>" for line in equation.stretches)
    return f'<div class="equation">{lines}</div>'


def markup(node: Node) -> str:
    match node:
        case tree.Number():
            return _number(node.text)
        case tree.Sign():
            return _sign(node.text)
        case tree.Name():
            return _name(node.text, node.sub, node.sup)
        case tree.Row():
            return f"<mrow>{''.join(map(markup, node.items))}</mrow>"
        case tree.Matrix():
            return _matrix(node)
        case tree.Label():
            return f'<mtext class="label">{escape(node.text)}</mtext>'
        case tree.Power():
            return f"<msup>{markup(node.base)}{_script(node.exponent)}</msup>"
        case tree.Fraction():
            return f"<mfrac>{markup(node.top)}{markup(node.bottom)}</mfrac>"
        case tree.Lit():
            return f"<mrow{LIT}>{markup(node.inner)}</mrow>"


def _line(equation: Equation, line: slice) -> str:
    heads, window = equation.heads[line], equation.window
    if not heads:
        return f"<mtable>{_row(equation.rows[0][line], LINE_STRUT, 'values')}</mtable>"

    has_fraction = any(isinstance(head, tree.Fraction) for head in heads)
    symbols = _row(heads, FRACTION_STRUT if has_fraction else LINE_STRUT, "symbols")
    values = [
        _row(nodes[line], ROW_STRUT, "values lit" if i == window.lit else "values")
        for i, nodes in zip(window.shown, equation.rows, strict=True)
    ]
    return f"<mtable>{symbols}{_between_dots(values, window, DOTS_DOWN)}</mtable>"


def _row(nodes: tuple[Node, ...], strut: str, kind: str) -> str:
    # A matrix brings its own height. What stands beside one is centred, each on its own strut.
    cells = (f"<mtd>{'' if isinstance(n, Matrix) else strut}{markup(n)}</mtd>" for n in nodes)
    return f'<mtr class="{kind}">{"".join(cells)}</mtr>'


def _matrix(matrix: Matrix) -> str:
    rows, columns = matrix.rows, matrix.columns
    before, after = DOTS_ACROSS * columns.cut_before, DOTS_ACROSS * columns.cut_after
    lines = []
    for i, numbers in zip(rows.shown, matrix.cells, strict=True):
        cells = "".join(
            f"<mtd{_marks(matrix, i, j)}>{ROW_STRUT}{_number(number.text)}</mtd>"
            for j, number in zip(columns.shown, numbers, strict=True)
        )
        line = before + cells + after
        if matrix.numbers_rows:
            line = line.replace("<mtd", f'<mtd data-row="{i + 1}"', 1)
        lines.append(f"<mtr{LIT * (i == rows.lit)}>{line}</mtr>")

    dots = (f'<mtd class="dots down"{_column_number(matrix, j)}></mtd>' for j in columns.shown)
    table = _between_dots(lines, rows, "<mtd></mtd>" * columns.cut_before + "".join(dots))
    numbered = " row-numbers" * matrix.numbers_rows + " column-numbers" * matrix.numbers_columns
    return f'<mrow class="matrix{numbered}"><mtable>{table}</mtable></mrow>'


def _marks(matrix: Matrix, i: int, j: int) -> str:
    """Return a cell's attributes: its highlight, and in the top row its column's number."""
    is_lit = j == matrix.columns.lit and matrix.rows.lit in (i, None)
    return LIT * is_lit + (_column_number(matrix, j) if i == 0 else "")


def _column_number(matrix: Matrix, j: int) -> str:
    return f' data-column="{j + 1}"' if matrix.numbers_columns else ""


def _between_dots(rows: Iterable[str], window: Window, cells: str) -> str:
    return "".join(window.dotted(rows, f'<mtr class="cut">{cells}</mtr>'))


def _number(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    if exponent:
        return f"<msup><mn>{mantissa}·10</mn><mn>{exponent}</mn></msup>"
    return f"<mn>{text}</mn>"


@lru_cache(maxsize=64)
def _sign(text: str) -> str:
    # Browsers drop lspace and rspace from an operator that is alone in its cell, so use padding.
    space = f' style="padding-inline:{measure.SPACING[text]}px"' if text in measure.SPACING else ""
    sign = f'<mo stretchy="false" lspace="0" rspace="0"{space}>{escape(text)}</mo>'
    return f"<mover>{sign}{_name('f', '', '')}</mover>" if text == tree.THROUGH_F.text else sign


@lru_cache(maxsize=4096)
def _name(text: str, sub: str, sup: str) -> str:
    slant = ' class="italic"' if tree.is_italic(text) else ""
    base = f"<mi{slant}>{escape(text)}</mi>"
    tag = "m" + "sub" * bool(sub) + "sup" * bool(sup)
    return f"<{tag}>{base}{_script(sub)}{_script(sup)}</{tag}>" if sub or sup else base


def _script(text: str) -> str:
    """Letters in a script are variables, except for the T of a transpose."""
    pieces = (
        _name(letter, "", "") if letter else f"<mtext>{escape(other)}</mtext>"
        for letter, other in re.findall(r"([a-zW])|([^a-zW]+)", text)
    )
    return f"<mrow>{''.join(pieces)}</mrow>" if text else ""
