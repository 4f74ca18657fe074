"""What a student needs is in view, on the page and on paper, and the answer is not."""

import re

import pytest

from ann.explanation.notation import NOTATIONS
from ann.explanation.style import Style
from ann.practice.board import board
from ann.practice.exercise import exercise
from ann.practice.worked import formula, worked
from ann.practice.worksheet import worksheet
from ann.text import LANGUAGES, Words
from tests.practice import by_hand


def numbers(html):
    return [float(text.replace("−", "-")) for text in re.findall(r"<mn>([−\d.]+)</mn>", html)]


@pytest.mark.parametrize("seed", range(6))
def test_the_board_holds_all_that_the_worked_answer_uses_but_not_its_result(seed):
    e, style = exercise(seed), Style()
    for place, question in enumerate(e.questions):
        reached, right = e.questions[: place + 1], round(by_hand.value(e, question), 4)
        asking = numbers(board(e.step, reached, [question], style, question))
        answered = numbers(board(e.step, reached, [], style, question))
        assert sorted(answered) == sorted([*asking, right])

        known = {*asking, 1}
        for line in worked(e.step, question, style).html().split('class="equation"')[1:]:
            result, *used = numbers(line.partition('class="values')[2])
            assert set(used) <= known, question
            known.add(result)
        assert result == right


def test_the_first_question_shows_only_what_is_given_and_the_other_sum():
    e = exercise(1)
    first, given = e.questions[0], e.experiment
    other = by_hand.value(e, first._replace(i=1 - first.i))
    weights = [w for W in given.weights for row in W for w in row]
    expected = [*given.dataset.X[0], *given.dataset.T[0], given.rate, *weights, other]
    expected += [b for layer in given.biases for b in layer]
    assert sorted(numbers(board(e.step, [first], [first], Style(), first))) == sorted(expected)


def test_a_formula_gives_no_value_away():
    e = exercise(1)
    for question in e.questions:
        assert set(numbers(formula(e.step, question, Style()).html())) <= {1}


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worksheet_keeps_its_answers_for_the_second_page(language, notation):
    e = exercise(4)
    html = worksheet(e, Style(Words(language), NOTATIONS[notation]), solutions=True)
    questions, solutions = html.split('<article class="solutions">')
    answers = {round(by_hand.value(e, question), 4) for question in e.questions}
    assert questions.count("<mn>?</mn>") == len(e.questions)
    assert answers <= set(numbers(solutions))
    assert not {x for x in answers if x % 0.25} & set(numbers(questions))  # a sum may be a weight
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", html)


def test_a_worksheet_to_hand_out_holds_no_answer():
    e = exercise(4)
    answers = {round(by_hand.value(e, question), 4) for question in e.questions}
    assert not {x for x in answers if x % 0.25} & set(numbers(worksheet(e, Style())))
