"""A run file that may pass the limit of size is made first, so that a refusal can be read."""

import pytest
from streamlit.testing.v1 import AppTest

from ann.files import saving


def keeping():
    from ann.ui import session, share  # noqa: PLC0415 (AppTest runs just this body)
    from ann.ui.widgets import acting  # noqa: PLC0415

    acting.show_refusal(share.PLACE)
    share._keeping(session.player().viewer)


@pytest.mark.parametrize("fits", [True, False])
def test_a_large_run_is_offered_or_refused_in_words(monkeypatch, fits):
    monkeypatch.setattr(saving, "may_be_too_large", lambda run: True)
    monkeypatch.setattr(saving, "MOST_BYTES", 10**6 if fits else 1000)
    page = AppTest.from_function(keeping, default_timeout=60).run()
    page.button[0].click().run()
    assert len(page.get("download_button")) == fits
    assert ["at most 200 MB" in error.value for error in page.error] == [True] * (not fits)
