"""Controls written as for `interact`, with the options that people have at hand."""

import ipywidgets
import numpy as np
import pandas as pd
import pytest

from sltlib.live import explore
from sltlib.live._viewer import frames
from sltlib.live._viewer.thinning import thinned

TABLES = [pd.DataFrame({"age": [1, 2]}), pd.DataFrame({"pay": [3], "town": ["Ely"]})]


def figure_with(options, **more):
    return explore(option=options, **more)(lambda ax, option: "")


def offered(figure):
    """Each text on the page, and what the function gets when it is chosen."""
    (control,) = frames.describe(figure)["controls"]
    chosen = (frames.read_key(figure, f"[0,0,[{code}]]")[0]["option"] for code in control["stops"])
    return list(zip(control["texts"], chosen, strict=True))


def test_a_range_a_list_and_a_bool():
    @explore(m=(1, 100), x=(0, 1, 0.25), side=["up", "down"], grid=True, k=(1, 9), height=400)
    def short(ax, m, x, side, grid, k=2):
        return repr((m, x, side, grid, k))

    assert short.caption == "(50, 0.5, 'up', True, 2)"
    assert short.draw()[0].box[3] == 400


@pytest.mark.parametrize(
    "options",
    [
        [("few", 5), ("many", 500)],
        {"few": 5, 2: "many"},
        {"few": 5, "many": 500}.keys(),
        TABLES[1].columns,
        pd.Series(["a", "b", "a"]).unique(),
        np.arange(3),
        range(3),
    ],
    ids=lambda options: type(options).__name__,
)
def test_options_mean_what_they_mean_to_interact(options):
    dropdown = ipywidgets.interactive.widget_from_abbrev(options)
    theirs = list(zip(dropdown._options_labels, dropdown._options_values, strict=True))
    assert offered(figure_with(options)) == theirs


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        (TABLES, ["DataFrame 1", "DataFrame 2"]),
        ([np.zeros(2), np.zeros(3)], ["ndarray 1", "ndarray 2"]),
        ([np.sin, lambda x: x, lambda x: -x], ["sin", "<lambda> 2", "<lambda> 3"]),
        ([np.float32, np.float64], ["float32", "float64"]),
        ([1, True, None], ["1", "True", "None"]),
    ],
)
def test_each_option_has_a_text_of_its_own_and_arrives_as_itself(options, texts):
    figure = figure_with(options, presets={"Last": {"option": options[-1]}})
    assert figure.set("Last").describe() == f"option: {texts[-1]}"
    for shown in figure, thinned(figure, budget=10)[0]:
        assert [(text, id(it)) for text, it in offered(shown)] == list(
            zip(texts, map(id, options), strict=True)
        )


def test_an_option_listed_twice_is_offered_once():
    assert offered(figure_with([5, 5, 7])) == [("5", 5), ("7", 7)]


def test_a_table_that_is_not_an_option_is_refused_by_name():
    with pytest.raises(ValueError, match="must be one of old, new"):
        figure_with(dict(zip(["old", "new"], TABLES, strict=True))).set(option=TABLES[0] + 1)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (5, "must be a control.* not int"),
        ("text", "not str"),
        ({"a", "b"}, "not set"),
        (TABLES[0], "not DataFrame"),
        (range(10**12), "over 1,000 options"),
        ({}, "no options"),
        ({"usual": 5, "few": 5}, "two names"),
    ],
)
def test_what_is_no_control_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        figure_with(given)
