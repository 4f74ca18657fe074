"""Python measures equations without a browser. This holds those measures against a real one."""

import base64
from itertools import product
from pathlib import Path

import streamlit

import ann
from ann.explanation.notation import NOTATIONS
from ann.explanation.phases import UPDATE, phases
from ann.explanation.pointing import pointed
from ann.explanation.selection import Selection
from ann.explanation.style import FORMS, Style
from ann.explanation.typeset import mathml
from ann.explanation.working import working

FONTS = [
    ("Source Serif", "normal", "SourceSerif*Roman*"),
    ("Source Serif", "italic", "SourceSerif*Italic*"),
    ("Source Sans", "normal", "SourceSans*Upright*"),
]
ROOMS = [(570, 172), (440, 172), (820, 330), (340, 260)]
EXPERIMENTS = [
    ann.Experiment(),
    ann.Experiment(data="circle", hidden=[4, 2], batch=10, optimizer="adam", l1=0.01, l2=0.01),
    ann.Experiment(data="digits", hidden=[128]),
]
OVERFLOWING = """() => [...document.querySelectorAll(".room")]
    .filter(room => room.scrollWidth > room.clientWidth || room.scrollHeight > room.clientHeight)
    .map(room => room.textContent)"""


def stylesheet() -> str:
    css = mathml.CSS.read_text(encoding="utf-8")
    for family, slant, pattern in FONTS:
        file = next(Path(streamlit.__file__).parent.glob(f"static/static/media/{pattern}"))
        url = f"data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()}"
        face = f'font-family: "{family}"; font-style: {slant}; font-weight: 200 900'
        css += f"@font-face {{ {face}; src: url({url}) }}"
    return css


def test_no_equation_overflows_its_room(browser):
    rooms = []
    steps = [ann.Run(experiment).step() for experiment in EXPERIMENTS]
    settings = zip(NOTATIONS.values(), (4, 8), strict=True)
    for (notation, digits), step, (width, height), form in product(settings, steps, ROOMS, FORMS):
        style = Style(notation=notation, digits=digits, form=form, width=width, height=height)
        shown = [working(step, phase, style) for phase in phases(step.K)]
        shown += [pointed(step, UPDATE, style, Selection(k, 1, 1)) for k in ("weight", "neuron")]
        size = f"width: {width}px; height: {height}px"
        rooms += [f'<div class="room" style="{size}">{part.html()}</div>' for part in shown]

    page = browser.new_page()
    page.set_content(f"<!doctype html><style>{stylesheet()}</style>{''.join(rooms)}")
    page.evaluate("document.fonts.ready")
    overflowing = page.evaluate(OVERFLOWING)
    page.close()
    assert overflowing == []
