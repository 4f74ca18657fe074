"""Every lesson is walked from its link, and a lecturer loads one of their own."""

import pytest
from playwright.sync_api import expect

from ann.lessons import builtin_lessons
from ann.text import ENGLISH, LANGUAGES, Words


def shown(wording, words):
    return wording(words).replace("**", "")


def expect_to_read(card, text):
    expect(card).to_contain_text(text)
    assert card.locator(".words").evaluate("it => it.scrollHeight <= it.clientHeight"), text


def load(page, data):
    file = {"name": "lesson.toml", "mimeType": "text/plain", "buffer": data}
    page.get_by_role("tabpanel").locator("input[type=file]").set_input_files(file)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_lesson_can_be_walked_without_scrolling(stage, address, language):
    words, card = Words(language), stage.root.locator(".lesson")
    for name, lesson in builtin_lessons().items():
        stage.page.goto(f"{address}/?lesson={name}&lang={language}")
        for place, part in enumerate(lesson.parts):
            if place:
                stage.button(words("stage.next")).click()
            stage.page.wait_for_selector(f'.stage[data-part="{place}"][data-busy=false]')
            stage.expect_at(part.updates, part.phase)
            expect_to_read(card, shown(part.text, words))
            if asked := part.question:  # a wrong choice gets the longest reply
                stage.press(shown(asked.choices[asked.answer - 1], words))
                expect_to_read(card, shown(asked.why, words))


def test_the_tab_opens_a_lesson_that_can_be_left_for_free_play(stage):
    stage.page.get_by_role("tab", name="Lessons").click()
    stage.page.get_by_role("button", name="4. Gradient descent").click()
    expect(stage.root.locator(".lesson")).to_be_in_viewport()
    stage.expect_at(0, "loss")
    expect(stage.button("Play")).to_be_hidden()
    stage.press("Leave")
    expect(stage.button("Play")).to_be_visible()
    stage.expect_at(0, "loss")


def test_another_network_on_the_stage_ends_the_lesson(stage):
    stage.open("?lesson=encoder")
    expect(stage.root.locator(".lesson b").first).to_be_visible()
    stage.page.get_by_role("tab", name="Exercise").click()
    stage.page.get_by_role("button", name="Mazur").click()
    expect(stage.root.locator(".lesson")).to_be_hidden()
    expect(stage.button("Play")).to_be_visible()


def test_a_lecturer_edits_the_example_and_hears_of_a_false_claim(stage):
    page, card = stage.page, stage.root.locator(".lesson")
    page.get_by_role("tab", name="Lessons").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download an example").click()
    example = download.value.path().read_bytes()

    load(page, example.replace(b"loss < 0.01", b"loss > 0.01"))
    expect(page.get_by_role("tabpanel")).to_contain_text("Part 3, claims: The claim “loss > 0.01”")
    expect(card).to_be_hidden()

    load(page, example.replace(b"Around the circle", b"<i>Mine</i> *too*"))
    expect(card).to_contain_text("<i>Mine</i> *too*")
    expect(page.get_by_role("button", name="Open “<i>Mine</i> *too*”")).to_be_attached()


def test_the_first_screen_leads_to_the_lessons_and_each_lesson_to_the_next(stage):
    card, (first, second, *_) = stage.root.locator(".lesson"), builtin_lessons().values()
    expect(stage.button("Lessons and more ↓")).to_be_in_viewport()
    stage.press("Lessons and more ↓")
    opener = stage.page.get_by_role("button", name=f"1. {first.title(ENGLISH)}")
    expect(opener).to_be_in_viewport()
    opener.click()
    stage.press("Next", times=len(first.parts) - 1)
    stage.press("Next lesson")
    expect(card.get_by_role("heading")).to_have_text(second.title(ENGLISH))


def test_the_small_graph_that_a_card_speaks_of_is_seen_and_play_stays_withheld(stage):
    stage.open("?lesson=vanishing&part=4")
    expect(stage.view("tangent").locator("canvas")).to_be_in_viewport(ratio=0.95)
    stage.page.keyboard.press("b")
    assert stage.root.get_attribute("data-playing") == "false"
