import pytest

from ann import InputError
from ann.ui.typed import read_matrix, read_number, read_whole


@pytest.mark.parametrize(
    "text",
    [
        "0.5 -1\n2 0.25",
        "0.5\t−1\r\n2\t0.25\r\n\r\n",
        "0,5\t-1\n2\t0,25",
        "0.5,-1\n2,0.25",
        "0,5;-1\n2;0,25",
        "0.5; -1\n2; 0.25",
        "[[0.5, -1], [2, 0.25]]",
        "np.array([[ 0.5 , -1.  ],\n       [ 2.  ,  0.25]])",
        "[0.5 -1; 2 .25]",
        "[0.5 -1;\n 2 .25];",
        "0.5，-1\n2，0.25",
        r"\begin{bmatrix} 0.5 & -1 \\ 2 & 2.5e-1 \end{bmatrix}",
    ],
)
def test_a_matrix_reads_the_same_however_it_is_pasted(text):
    assert read_matrix("W", text).tolist() == [[0.5, -1], [2, 0.25]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1,0,1", [[1, 0, 1]]), ("1, 2", [[1, 2]]), ("0,35 0,6", [[0.35, 0.6]]), ("1,0", [[1, 0]])],
)
def test_commas_part_numbers_or_mark_decimals(text, expected):
    assert read_matrix("W", text).tolist() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "W is empty"), ("1 2\n3", "Row 2 of W has 1"), ("1 two", "'two'"), ("nan", "'nan'")],
)
def test_a_bad_matrix_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix("W", text)


def test_a_count_may_have_its_thousands_set_apart():
    assert [read_whole("n", text, 0, 10**6) for text in ("10,000", "10 000", "10000")] == [
        10000
    ] * 3
    with pytest.raises(InputError, match="whole number"):
        read_whole("n", "1.5", 0, 10)


@pytest.mark.parametrize("text", ["-1/4", "−0,25", " -0。25 ", "－０．２５", "1 / -4"])
def test_a_number_may_be_a_fraction_or_come_from_a_chinese_keyboard(text):
    assert read_number("x", text) == -0.25


@pytest.mark.parametrize("text", ["1/0", "1/", "1/2/3", "2²"])
def test_what_is_no_number_is_quoted_back(text):
    with pytest.raises(InputError, match=text):
        read_number("x", text)
