"""Numbers as people type and paste them."""

import math
import re

import numpy as np

from ann.arrays import Floats
from ann.errors import InputError
from ann.explanation.numbers import MINUS

# A Chinese keyboard types full-width digits and signs, and 。 for a point.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {ord("。"): ord(".")}


def read_number(name: str, text: str) -> float:
    """Read one number, or a fraction such as 1/2. Its decimal mark may be a comma."""
    plain = text.translate(_FULL_WIDTH).replace(MINUS, "-").replace(",", ".")
    top, slash, bottom = plain.partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError("finite", name=name, value=repr(text[:30]))
    return value


def read_whole(name: str, text: str, least: int, most: int) -> int:
    """Read a count, perhaps with its thousands set apart."""
    plain = text.translate(_FULL_WIDTH).strip()
    if re.fullmatch(r"\d{1,3}([,. ]\d{3})+", plain):
        plain = re.sub(r"\D", "", plain)
    if not (plain.isdecimal() and len(plain) < 20 and least <= int(plain) <= most):
        raise InputError("whole", name=name, value=repr(text[:30]), least=least, most=most)
    return int(plain)


def read_matrix(name: str, text: str) -> Floats:
    """Read rows of numbers as a book, a spreadsheet, NumPy, MATLAB or LaTeX would have them."""
    text = text.replace("，", ", ").translate(_FULL_WIDTH)
    if re.search(r";.*\w.*\n.*;.*\w", text):  # within each line, semicolons part the columns
        text = text.replace(";", " ")
    text = re.sub(r"\\(begin|end)\{\w+\}|(np\.)?array|[\[()&]", " ", text)
    # Commas part the numbers, unless spaces already do: `0,5 0,25` is two numbers.
    decimal_commas = re.search(r"\d[ \t]+[-−]?\d", text) and not re.search(r"\.|,\D", text)
    rows = re.split(r"[\n;\]]|\\\\", text if decimal_commas else text.replace(",", " "))
    cells = [row.split() for row in rows if row.strip()]
    if not cells:
        raise InputError("empty", name=name)
    for n, row in enumerate(cells, start=1):
        if len(row) != len(cells[0]):
            raise InputError("ragged", name=name, row=n, given=len(row), needed=len(cells[0]))
    return np.array([[read_number(name, cell) for cell in row] for row in cells])
