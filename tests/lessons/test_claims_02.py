"""The numbers in the text of lesson 02."""

import numpy as np
import pytest
from pytest import approx

import sltlib as slt
from tests.course import ROOT, run, text_of

RARE = slt.GaussianClasses([-1, 1], [1, 1], [0.9, 0.1], [0, 1])
NESTED = slt.GaussianClasses([0, 0], [1, 9], [0.5, 0.5], [0, 1])
HIDDEN = slt.GaussianClasses([-0.5, 1], [1, 9], [0.5, 0.5], [0, 1])
WIRE = slt.NoisySign()
COINS = np.array([0.9, 0.2])
(PLUS,) = slt.GaussianClasses([-1, 1], [1, 1], [0.5, 0.5], [0, 1]).eta(0.5)

CLAIMS = [
    f"answer={np.minimum(COINS, 1 - COINS).mean():.2f},",
    f'{1 - COINS.mean():.2f}: "That is the best call if you do not look',
    f'{np.mean(2 * COINS * (1 - COINS)):.2f}: "That comes from calling heads as often',
    f"cross at {RARE.crossings()[0]:.2f}",
    f"The midpoint has risk {RARE.threshold_risk(0):.3f}",
    f"which has risk {RARE.threshold_risk(np.inf):.1f}.",
    f"\\approx {RARE.crossings()[0]:.2f}$, has risk {RARE.bayes_risk():.3f}",
    f"\\pm {NESTED.crossings()[1]:.2f}$. The Bayes risk is {NESTED.bayes_risk():.3f}",
    f"best single cut has risk {NESTED.risk(NESTED.best_stump()):.3f}",
    f"+1 was sent is {PLUS:.2f}",
    f"which is {4 * (1 - PLUS):.2f} on average",
    f'answer="{WIRE.conditional_mean(0.5)[0]:.2f}"',
    f"costs only {WIRE.conditional_variance(0.5)[0]:.2f}",
    f"$\\tanh x$ has risk {WIRE.risk(np.tanh):.3f}",
    f"$x/2$, has {WIRE.risk(lambda X: X / 2):.3g}.",
    f"0-1 loss, has {WIRE.risk(np.sign):.3f}",
    f"Bayes risk, {WIRE.bayes_risk():.2f}.",
    f"that floor, {HIDDEN.bayes_risk():.3f}",
    f"levels off at {HIDDEN.threshold_risk(HIDDEN.means.mean()):.3f}",
    f"best single cut, which has risk {HIDDEN.risk(HIDDEN.best_stump()):.3f}",
]


@pytest.fixture(scope="module")
def lesson():
    return run(ROOT / "notebooks" / "02_bayes_and_mmse.ipynb")


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_lesson_says(claim):
    assert claim in text_of("02")


def test_the_wrong_model_settles_on_the_midpoint(lesson):
    assert repr(lesson["HIDDEN"]) == repr(HIDDEN) and len(HIDDEN.crossings()) == 2
    X, y = HIDDEN.sample(10**6, np.random.default_rng(0))
    assert slt.plug_in_rule(X, y, shared=True).model.crossings() == approx([0.25], abs=0.03)


def test_no_line_beats_half_of_x():
    others = [(0.49, 0), (0.51, 0), (0.5, 0.01), (0.5, -0.01)]  # the risk is convex
    assert min(WIRE.risk(slt.Score([w], b)) for w, b in others) > 0.5


def test_a_fifth_is_the_best_cut_on_eta_when_a_miss_costs_four():
    cuts = np.linspace(0, 1, 201)
    costs = [RARE.risk(slt.Stump(0, t), lambda p, y: (p > y) + 4 * (p < y)) for t in cuts]
    assert RARE.eta(cuts[np.argmin(costs)]) == approx([0.2], abs=0.002)


def test_the_presets_show_what_their_names_say(lesson):
    for preset, words in [("Two crossings", "−1.57 and 1.57"), ("No crossing", "never switches")]:
        lesson["beat_bayes"].reset()
        assert words in lesson["beat_bayes"].set(preset).draw()[1]


@pytest.mark.parametrize(
    ("name", "shape"), [("beat_bayes", {"ratio": 0.25}), ("bayes_map", {"across": 0.3})]
)
def test_a_small_bayes_risk_is_not_called_zero(lesson, name, shape):
    lesson[name].reset()
    words = lesson[name].set(prior=0.05, separation=5.0, **shape).caption.split()
    assert not {"0.000", "0.000."} & set(words)


def test_a_cut_that_cannot_be_seen_is_called_off_the_chart(lesson):
    for name, shape in [("beat_bayes", {}), ("bayes_map", {"up": 1.0})]:
        lesson[name].reset()
        assert "off the chart" not in lesson[name].caption
        assert "off the chart" in lesson[name].set(prior=0.1, separation=0.1, **shape).caption


def test_the_errors_of_the_neighbours(lesson):
    one, some, every = (
        lesson["neighbours"].reference(*lesson["wire_data"], k) for k in (1, 30, 1000)
    )
    assert f"about {one:.1f}, {some:.1f} and {every:.1f}" in text_of("02")
