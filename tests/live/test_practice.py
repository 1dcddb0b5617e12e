import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sltlib.live import Exercise, explore, page, predict, predict_number, sample_size
from sltlib.live.typed import read_number


@pytest.mark.parametrize(
    "text", ["0.05", ".05", "5%", " 5 % ", "5e-2", "5E-2", "1/20", "0,05", "0,050"]
)
def test_ways_to_type_a_twentieth(text):
    assert read_number(text) == pytest.approx(0.05)


@pytest.mark.parametrize(
    "text", ["2120", "2,120", "2 120", "2\u202f120", "2'120", "2,120.0", "2.120,0"]
)
def test_ways_to_type_a_whole_number(text):
    assert read_number(text, whole=True) == 2120


@pytest.mark.parametrize(("text", "whole"), [("1,193", False), ("2.120", True)])
def test_ambiguous_numbers_get_both_readings(text, whole):
    with pytest.raises(ValueError, match=r"\d{4} or \d\.\d+\?"):
        read_number(text, whole)


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1e999", "1/0", "2**9", "1,2,3", "1_0", "9" * 99]
)
def test_what_is_not_a_number(text):
    with pytest.raises(ValueError, match="number"):
        read_number(text)


@given(st.integers(-(10**12), 10**12), st.text(max_size=8))
def test_grouped_integers_round_trip_and_nothing_else_crashes(n, noise):
    assert read_number(f"{n:,}", whole=True) == n
    try:
        assert math.isfinite(read_number(noise))
    except ValueError as error:
        assert noise in str(error)


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(page, "in_notebook", lambda: True)
    monkeypatch.setattr(page, "is_answering_widget", lambda: False)
    monkeypatch.setattr(page, "show", lambda still, widget=None: outputs.append((still, widget)))
    return outputs


def test_a_choice_explains_a_wrong_answer_and_moves_the_figure_on_the_right_one(shown):
    options = {"Up": "It cannot.", "Down": "It must."}
    predict("Which way?", options, answer="Down", show=("fall", "Far"))

    @explore(m=sample_size(10), presets={"Far": {"m": 500}})
    def fall(ax, m): ...

    still, card = shown[0]
    (up, down, _), feedback = card.children[2].children, card.children[3]
    assert "must" not in str(still) and not feedback.value
    up.click()
    assert (
        "It cannot." in feedback.value and "must" not in feedback.value and fall.values["m"] == 10
    )
    down.click()
    assert "It must." in feedback.value and fall.values["m"] == 500


def test_a_number_is_judged_and_shown_back_as_text(shown):
    predict_number("How many?", answer=2120, why="Twice.", within=20, slips={530: "Once."})
    still, card = shown[0]
    (field, _, reveal), feedback = card.children[2].children, card.children[3]
    assert "120" not in str(still)
    for typed, reply in [("<b>", "&lt;b&gt;"), ("530", "Once."), ("9000", "too high")]:
        field.value = typed
        assert reply in feedback.value and "Twice." not in feedback.value
    reveal.click()
    assert "2,120" in feedback.value
    field.value = "2,110"
    assert "close enough" in feedback.value


@pytest.mark.parametrize("mode", ["solutions", "questions"])
def test_a_handout_has_answers_only_on_request(shown, monkeypatch, mode):
    monkeypatch.setenv("SLTLIB_HANDOUT", mode)
    predict("Which way?", {"Up": "It cannot.", "Down": "It must."}, answer="Down")
    assert ("It must." in shown[0][0]["text/html"]) == (mode == "solutions")


halves = Exercise(
    lambda x: np.ceil(np.divide(x, 2)),
    cases=[([2, 4],), ([3],), ([2 * 10**9 + 2],)],
    slips={"Round up.": lambda x: np.floor_divide(x, 2)},
)


def unfinished(x):
    half = ...
    return half * 2


def in_place(x):
    x[:] = [-(-value // 2) for value in x]
    return x


@pytest.mark.parametrize(
    ("function", "reply"),
    [
        (in_place, "Right on all 3"),
        (lambda x: ..., "Not attempted"),
        (lambda x: None, "Not attempted"),
        (unfinished, "Not attempted"),
        (lambda x: [v // 2 for v in x], "(x=[3])\n  expected [2]\n  but got  [1]\nRound up."),
        (lambda x: [min(-(-v // 2), 10**9) for v in x], "but got  [1000000000]"),
        (lambda x: 1, "expected [1, 2]"),
        (lambda x: "one", "but got  'one'"),
        (lambda x: [np.nan] * len(x), "but got  [nan, nan]"),
        (lambda x: x[5], "IndexError: list index out of range"),
    ],
)
def test_checking_an_exercise(function, reply):
    verdict = halves.check(function)
    assert reply in verdict.message and verdict.passed == (function is in_place)


def test_a_measure_lets_any_minimiser_pass():
    least = Exercise(np.argmin, [([3, 0, 0],)], measure=lambda k, values: values[k])
    assert least.check(lambda values: 2).passed and not least.check(lambda values: 0).passed
