"""An address opens as the picture that it was taken from."""

from urllib.parse import parse_qsl

import pytest

import ann
from ann.ui.viewing.address import address, open_address
from tests.remote import Remote


def opened(query):
    remote = Remote()
    open_address(remote.viewer, dict(parse_qsl(query)))
    remote.ask()
    while remote.frame["progress"] is not None:
        remote.ask(playing=True)
    return remote


@pytest.mark.parametrize("start", ["data=circle&at=30", "lesson=backward&part=3"])
@pytest.mark.parametrize("keys", [[], ["Right"], ["Right", "Right", "Down"], ["Right"] * 3])
def test_the_selection_and_the_views_travel_with_a_link(start, keys):
    remote = opened(start)
    remote.do("deselect")
    for key in keys:
        remote.do("move_selection", key)
    for name, value in {"weights": "gradient", "digits": 6, "response_maps": "false"}.items():
        remote.option(name, value)
    remote.option("sample", remote.viewer.run.batch)
    again = opened(f"{address(remote.viewer)}&at={remote.at[0]}&phase={remote.frame['phase']}")
    assert again.viewer.selection == remote.viewer.selection
    assert again.viewer.options == remote.viewer.options
    assert again.view("working") == remote.view("working")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("select=W0.0.0", "select must be"),
        ("select=W1.3.0", "from 0 to 2"),
        ("select=Q1", "select is missing or damaged"),
        ("view=digits:9", "digits must be"),
        ("view=colour:red", "'colour'"),
        ("view=test_points:2", "True or False"),
    ],
)
def test_a_bad_view_is_named(query, cause):
    assert cause in str(opened(query).viewer.link_problem)


def test_a_corrected_table_gets_the_network_of_the_link_that_waits():
    def table(last):
        return ann.read_table(f"x,y\n1.5,2\n2.5,4\n3.5,{last}".encode())

    link = address(Remote(ann.Experiment(table(7), hidden=[5, 4])).viewer)
    viewer = opened(link).viewer
    with pytest.raises(ann.InputError, match="not the table"):
        viewer.resume(table(6))
    viewer.start_on(table(6))
    assert (viewer.run.experiment, viewer.awaited) == (ann.Experiment(table(6), [5, 4]), None)


def test_after_a_bad_link_the_address_follows_the_work_again():
    remote = opened("data=xor&at=40&view=digits:9")
    assert address(remote.viewer) is None
    remote.option("digits", 5)
    assert address(remote.viewer) == "v=1&data=xor&view=digits:5"


def test_a_reload_keeps_the_input_that_a_lesson_tries():
    viewer = opened(f"{address(opened('lesson=neuron').viewer)}&at=0&phase=forward-1").viewer
    assert (viewer.trial.inputs.tolist(), viewer.moment) == ([1, 1], (0, 1))
