"""A student works an update by hand, and a lecturer prints it."""

import re

import pytest
from playwright.sync_api import expect

from ann.explanation.style import Style
from ann.practice.exercise import exercise
from ann.practice.worksheet import worksheet
from ann.text import ENGLISH, LANGUAGES, Words
from tests.practice import by_hand

FIRST = exercise(1)


@pytest.fixture
def tab(stage):
    stage.page.get_by_role("tab", name="Practice").click()
    panel = stage.page.get_by_role("tabpanel", name="Practice")
    expect_question(panel, FIRST.questions[0])
    return panel


def expect_question(tab, question):
    expect(tab.get_by_role("heading", name=question.wording(ENGLISH))).to_be_visible()
    expect(tab.get_by_role("button", name="Check", exact=True)).to_be_visible()


def enter(tab, label, text):
    field = tab.get_by_label(label)
    field.fill(text)
    field.press("Enter")


def answer(tab, text, reply):
    enter(tab, "to three decimals", text)
    expect(tab.get_by_test_id("stAlert")).to_contain_text(reply)


def test_a_whole_update_from_the_keyboard_with_decimal_commas(stage, tab):
    tab.get_by_label("to three decimals").focus()
    for question in FIRST.questions:
        expect_question(tab, question)
        expect(tab.get_by_label("to three decimals")).to_have_value("")
        expect(tab.locator(".practice-board")).to_contain_text("?")
        stage.page.keyboard.type(f"{by_hand.value(FIRST, question):.3f}\n".replace(".", ","))
        expect(tab.get_by_test_id("stAlert")).to_contain_text("Right")
        expect(tab.locator(".practice-board")).not_to_contain_text("?")
        if question != FIRST.questions[-1]:
            stage.page.keyboard.press("Enter")
    expect(tab).to_contain_text("You found 9 of the 9")


def test_a_slip_is_named_and_the_stage_stops_short_of_the_answer(stage, tab):
    question = FIRST.questions[6]
    right = f"{abs(by_hand.value(FIRST, question)):.4f}"
    tab.get_by_role("button", name="S⁽¹⁾").click()
    expect_question(tab, question)
    answer(tab, "**two**", "'**two**'")
    answer(tab, f"{by_hand.value(FIRST, question, 'too_early'):.4f}", "updated too early")
    expect(tab).not_to_contain_text(right)

    tab.get_by_role("button", name="Put it on the stage").click()
    stage.expect_at(0, "backward-2")
    expect(stage.button("Step")).to_be_in_viewport()
    expect(stage.root).not_to_contain_text(right)
    stage.press("Step")
    expect(stage.root).to_contain_text(right)

    tab.get_by_role("button", name="Show the worked answer").click()
    expect(tab.locator(".st-key-practice-worked")).to_contain_text(right)


def test_the_download_is_the_variant_that_was_chosen(stage, tab):
    enter(tab, "Variant", "-4")
    expect(tab.get_by_test_id("stAlert")).to_contain_text("whole number")
    enter(tab, "Variant", "7")
    expect(tab.get_by_test_id("stAlert")).to_have_count(0)
    with stage.page.expect_download() as download:
        tab.get_by_role("button", name="Download worksheet").click()
    assert download.value.suggested_filename == "worksheet-7.html"
    assert download.value.path().read_text(encoding="utf-8") == worksheet(exercise(7), Style())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worksheet_prints_on_two_pages(browser, language):
    with browser.new_page() as page:
        for seed, paper in enumerate(("A4", "Letter", "Letter")):
            page.set_content(worksheet(exercise(seed), Style(Words(language)), solutions=True))
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
