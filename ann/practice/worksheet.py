"""An exercise as one HTML file to print, and on request its solutions on a page of their own."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from ann.explanation.equations.terms import EQUALS, line
from ann.explanation.fitting import Working
from ann.explanation.numbers import tidy
from ann.explanation.style import Style
from ann.explanation.typeset import mathml
from ann.figures.kit.palette import LIGHT
from ann.practice.board import BOARD_CSS, board
from ann.practice.exercise import Exercise
from ann.practice.questions import Question, slips
from ann.practice.worked import asked, worked

STYLESHEETS = (mathml.CSS, BOARD_CSS, Path(__file__).with_suffix(".css"))


def worksheet(exercise: Exercise, style: Style, *, solutions: bool = False) -> str:
    title = escape(style.words("practice.sheet.title", seed=exercise.seed))
    solved = f'<article class="solutions">{_solutions(exercise, style)}</article>'
    return f"""<!doctype html>
<html lang="{style.words.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{_css()}</style>
<article class="questions"><h1>{title}</h1>{_questions(exercise, style)}</article>
{solved if solutions else ""}
</html>
"""


def _questions(exercise: Exercise, style: Style) -> str:
    step, questions, words = exercise.step, exercise.questions, style.words

    def cells(question: Question) -> tuple[str, str]:
        blank = line(asked(step, question, style).symbol, EQUALS.symbol)
        return Working((blank,), "", style.digits).html(), escape(question.wording(words))

    texts = ("sheet.name", "network", "sheet.task")
    paragraphs = "".join(f"<p>{escape(words(f'practice.{key}'))}</p>" for key in texts)
    return paragraphs + board(step, questions, questions, style) + _table(map(cells, questions))


def _solutions(exercise: Exercise, style: Style) -> str:
    step, words = exercise.step, style.words

    def cells(question: Question) -> tuple[str, str]:
        wrong = (
            words("practice.sheet.slip", name=words(f"practice.slip.{name}.name"), value=tidy(x))
            for name, x in slips(step, question).items()
        )
        return worked(step, question, style).html(), "<br>".join(map(escape, wrong))

    title = escape(words("practice.sheet.solutions", seed=exercise.seed))
    note = escape(words("practice.sheet.marking"))
    return f"<h1>{title}</h1><p>{note}</p>{_table(map(cells, exercise.questions))}"


def _table(rows: Iterable[tuple[str, str]]) -> str:
    numbered = (
        f"<tr><th>{n}</th><td>{left}</td><td>{right}</td></tr>"
        for n, (left, right) in enumerate(rows, start=1)
    )
    return f"<table>{''.join(numbered)}</table>"


def _css() -> str:
    colours = "".join(f"--{name.replace('_', '-')}:{ink};" for name, ink in LIGHT.named.items())
    sheets = (sheet.read_text(encoding="utf-8") for sheet in STYLESHEETS)
    return f":root{{{colours}}}\n{''.join(sheets)}"
