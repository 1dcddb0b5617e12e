"""The numbers in lesson 11, and the mathematics that its cells do for themselves."""

from itertools import product
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.optimize import minimize, minimize_scalar
from scipy.stats import norm
from sklearn.linear_model import Perceptron
from sklearn.svm import LinearSVC

import sltlib as slt
from tests.course import ROOT, run

LEAST_PENALTY = 0.005  # where the slider of `widest` starts
seeds = st.integers(0, 999)


@pytest.fixture(scope="module")
def lesson():
    return run(ROOT / "notebooks" / "11_margins.ipynb")


@given(gap=st.floats(0.05, 0.5), seed=seeds)
def test_the_weights_stay_in_the_wedge_until_a_label_is_flipped(lesson, gap, seed):
    X, y = lesson["gapped_disc"](gap, np.random.default_rng(seed))
    assert np.hypot(*X.T).max() <= 1 and (y * X[:, 1]).min() >= gap
    rows = slt.perceptron(X, y).mistakes
    lengths, t = np.hypot(*np.cumsum(y[rows, None] * X[rows], axis=0).T), np.arange(len(rows)) + 1
    assert (gap * t <= lengths).all() and (lengths <= np.sqrt(t)).all()
    y[abs(X[:, 1]).argmax()] *= -1
    with pytest.raises(ValueError, match="no plane"):
        slt.largest_margin(X, y)


def test_random_points_need_room_to_come_near_the_bound(lesson):
    rng, gaps = np.random.default_rng(1), np.array([0.05, 0.1])
    disc = [slt.perceptron(*lesson["gapped_disc"](0.05, rng)).mistakes for _ in range(200)]
    assert np.median([len(rows) for rows in disc]) <= 12
    cramped, roomy = (
        np.array([lesson["mistakes_in_a_ball"](gaps, 300, d, rng) for _ in range(10)])
        for d in (10, 100)
    )
    assert (cramped.mean(axis=0) < roomy.mean(axis=0)).all()
    assert (roomy <= gaps**-2).all() and (roomy > gaps**-2 / 3).all()
    few = np.array([lesson["mistakes_in_a_ball"](gaps, 30, 100, rng) for _ in range(10)])
    assert (few.mean(axis=0) < 30).all()  # room alone is not enough


def test_an_offset_can_cost_far_more_than_the_gap_suggests():
    X, y = [[9, 1], [11, 1]], [-1, 1]  # 9 and 11 are each at distance 1 from the cut at 10
    assert slt.largest_margin(X, y).mistake_bound == pytest.approx(122 * 101)


def points_of(lesson, preset):
    figure = lesson["widest"]
    return np.array((figure.defaults | figure.presets.get(preset, {}))["points"])


@pytest.mark.parametrize("preset", ["the default", "A far point moved", "An outlier"])
def test_the_least_penalty_gives_the_hard_margin(lesson, preset):
    X, y = points_of(lesson, preset), lesson["SIDES"]
    margins = {"type": "ineq", "fun": lambda v: y * (X @ v[:2] - v[2]) - 1}
    hard = minimize(lambda v: v[:2] @ v[:2], np.zeros(3), constraints=margins).x
    assert np.hstack(lesson["svm"](X, y, LEAST_PENALTY)) == pytest.approx(hard, abs=2e-3)


def test_the_band_stays_until_a_penalty_of_a_tenth_and_then_widens(lesson):
    X, y = points_of(lesson, ""), lesson["SIDES"]
    stops = np.array(lesson["widest"].controls["penalty"].values)
    fits = np.array([np.hstack(lesson["svm"](X, y, penalty)) for penalty in stops])
    assert stops[0] == lesson["widest"].defaults["penalty"] == LEAST_PENALTY
    assert np.ptp(fits[stops <= 0.1], axis=0).max() < 1e-3
    assert (np.diff(np.hypot(*fits[stops >= 0.1, :2].T)) < 0).all()


@pytest.mark.parametrize("penalty", [0.03, 0.3, 1])
def test_the_soft_margin_minimises_the_stated_objective(lesson, penalty):
    X, y = points_of(lesson, "An outlier"), lesson["SIDES"]
    slack = {"type": "ineq", "fun": lambda v: np.r_[y * (X @ v[:2] - v[2]) - 1 + v[3:], v[3:]]}
    best = minimize(lambda v: v[3:].mean() + penalty * v[:2] @ v[:2], [0] * 13, constraints=slack)
    w, b = lesson["svm"](X, y, penalty)
    assert slt.hinge(X @ w - b, y).mean() + penalty * w @ w == pytest.approx(best.fun, abs=1e-4)


def risk_on_clouds(w, b):
    """Each cloud is a standard normal along w."""
    return norm.cdf((np.array([b, -b]) - w @ [1.5, 1]) / np.hypot(*w)).mean()


def test_what_the_presets_do_to_the_svm(lesson):
    def fit(preset, penalty=LEAST_PENALTY):
        return lesson["svm"](points_of(lesson, preset), lesson["SIDES"], penalty)

    assert np.hstack(fit("A far point moved")) == pytest.approx(np.hstack(fit("")), abs=1e-3)
    start, hard, soft = fit(""), fit("An outlier"), fit("An outlier", 0.3)
    assert lesson["CLOUDS"].risk(slt.Halfspace(*hard)) == pytest.approx(risk_on_clouds(*hard))
    assert risk_on_clouds(*start) < risk_on_clouds(*soft) < risk_on_clouds(*hard) / 2
    others = lesson["perceptrons"](points_of(lesson, ""), lesson["SIDES"])
    assert len(others) == 12
    assert risk_on_clouds(*start) < np.mean([risk_on_clouds(*other) for other in others])


@pytest.mark.slow
def test_on_random_samples_only_the_soft_margin_beats_the_perceptron(lesson):
    rng, y, risks = np.random.default_rng(0), lesson["SIDES"], []
    for X in rng.normal(np.outer(y, [1.5, 1]), size=(600, 10, 2)):
        found = slt.perceptron(np.c_[X, np.ones(10)][order := rng.permutation(10)], y[order], 100)
        if found.converged:
            fits = (found.w[:2], -found.w[2]), lesson["svm"](X, y, 1e-4), lesson["svm"](X, y, 0.3)
            risks.append([risk_on_clouds(*fit) for fit in fits])
    assert np.mean(risks, axis=0) == pytest.approx([0.065, 0.065, 0.05], abs=0.005)


@pytest.mark.parametrize("name", ["hinge", "logistic", "square"])
@pytest.mark.parametrize("eta", [0.05, 0.45, 0.8])
def test_each_surrogate_aims_where_it_says(lesson, name, eta):
    least = minimize_scalar(lambda s: lesson["mean_loss"](name, eta, s), bounds=(-5, 5))
    assert least.x == pytest.approx(lesson["SURROGATES"][name][1](eta), abs=1e-4)


@given(eta=st.floats(0, 1), s=st.floats(-3, 3) | st.sampled_from([-1.0, 0.0, 1.0]))
def test_the_hinge_is_calibrated_at_each_input(lesson, eta, s):
    bayes, risk = min(eta, 1 - eta), 1 - eta if s > 0 else eta
    assert risk - bayes <= lesson["mean_loss"]("hinge", eta, s) - 2 * bayes + 1e-12


@pytest.mark.parametrize(("slope", "cut"), [(1, 0.5), (0.1, 0), (2, -1.5)])
def test_the_excess_risks_are_exact_and_the_sample_agrees(lesson, slope, cut):
    def hinge_risk(y):
        ends = sorted([cut + y / slope, -15 * y])
        return quad(lambda x: (1 - y * slope * (x - cut)) * norm.pdf(x, y), *ends)[0]

    hinge = (hinge_risk(1) + hinge_risk(-1)) / 2 - 2 * norm.cdf(-1)
    mistakes = (norm.cdf(cut - 1) + norm.cdf(-cut - 1)) / 2 - norm.cdf(-1)
    assert lesson["excess_hinge"](slope, cut) == pytest.approx(hinge, abs=1e-8)
    sampled = lesson["sampled_excesses"](slope, cut, np.random.default_rng(0))
    reach = 3 * sampled.std(axis=1) / sqrt(1000) + 1e-12
    assert (abs(sampled.mean(axis=1) - [mistakes, hinge]) <= reach).all()


def test_the_published_excess_risks(lesson):
    two = lesson["TWO"]
    found = 2 * two.bayes_risk(), two.threshold_risk(0.5) - two.bayes_risk()
    assert found == pytest.approx([0.317311, 0.029017], abs=1e-6)
    assert lesson["excess_hinge"](1, 0.5) == pytest.approx(0.130486, abs=1e-6)


def test_the_best_line_for_the_hinge_can_be_wrong_nine_times_in_ten():
    x, slopes = np.array([1] * 9 + [-20]), np.linspace(-2, 2, 4001)
    best = slopes[np.maximum(0, 1 - np.outer(slopes, x)).mean(axis=1).argmin()]
    assert best == pytest.approx(-0.05) and np.mean(best * x <= 0) == 0.9


def as_rows(clue, place, d, loudness):
    return np.c_[clue, loudness * np.eye(d - 1)[(place * (d - 1)).astype(int)]]


@pytest.mark.parametrize(("d", "loudness"), [(2, 1), (10, 5), (40, 10), (400, 50)])
def test_the_messages_written_out_in_full(lesson, d, loudness):
    clue, place, y = lesson["messages"](200, np.random.default_rng(d))
    margins, risk = lesson["margins_and_risk"](clue, place, y, d, loudness)
    X = as_rows(clue, place, d, loudness)
    w = LinearSVC(loss="hinge", C=1e-7, fit_intercept=False).fit(X, y).coef_[0]
    assert margins == pytest.approx(y * (X @ w) / np.linalg.norm(w))
    clue, place, y = lesson["messages"](400_000, np.random.default_rng(0))
    scores = w[0] * clue + loudness * w[1:][(place * (d - 1)).astype(int)]
    assert np.mean(y * scores <= 0) == pytest.approx(risk, abs=4 * sqrt(risk / len(y)))


@pytest.mark.parametrize("seed", range(5))
def test_dimension_does_not_matter_and_loudness_does(lesson, seed):
    sample = lesson["messages"](2000, np.random.default_rng(seed))
    for d in 10, 1000, 10**6:
        margins, risk = lesson["margins_and_risk"](*sample, d, 1)
        bound = np.mean(margins < 0.4) + slt.margin_radius(2000, 0.05, 0.4, sqrt(2))
        assert round(risk, 2) == 0.03 and 0.3 < bound < 0.4
    assert slt.vc_radius(2000, 0.05, 100) > 1
    loud, rare = (lesson["margins_and_risk"](*sample, d, 50)[1] for d in (1000, 10**6))
    assert 9 < loud / risk < 13 and round(rare, 2) == 0.03


@given(seed=seeds, gamma=st.floats(0.05, 2))
def test_the_contraction_lemma_and_the_length_of_a_signed_sum(seed, gamma):
    rng, signs = np.random.default_rng(seed), np.array(list(product([-1, 1], repeat=7)))
    Z, W = rng.normal(size=(7, 3)), rng.normal(size=(3, 20))
    margins = Z @ W / np.linalg.norm(W, axis=0)
    ramp, line = (
        (signs @ z).max(axis=1).mean() for z in (np.clip(1 - margins / gamma, 0, 1), margins)
    )
    assert gamma * ramp <= line <= np.linalg.norm(signs @ Z, axis=1).mean() <= np.linalg.norm(Z)


@given(seed=seeds)
def test_only_a_support_vector_is_missed_when_left_out(seed):
    X = np.random.default_rng(seed).normal(size=(12, 4))
    best = slt.largest_margin(X, y := np.sign(X[:, 0]))
    for i in np.flatnonzero(y * (X @ best.w) > best.margin + 1e-9):
        assert slt.largest_margin(np.delete(X, i, 0), np.delete(y, i)).w == pytest.approx(best.w)


def by_scikit_learn(X, y, passes=1, **options):
    """Its perceptron wants both labels, and (−x, −y) makes the same update as (x, y)."""
    signs = np.resize([1, -1], len(y))
    model = Perceptron(fit_intercept=False, shuffle=False, max_iter=passes, tol=None, **options)
    return model.fit((signs * y)[:, None] * X, signs).coef_[0]


def stopping_at(threshold):
    def one_pass(X, y):
        w = np.zeros(X.shape[1])
        for z in y[:, None] * X:
            w += z * (w @ z <= threshold)
        return w

    return one_pass


def distances(w, b, X, y):
    return [label * (w @ x - b) / sqrt(w @ w) for x, label in zip(X, y, strict=True)]


def bound(w, X, y, gamma, rho, delta, log=log):
    low = sum(margin < gamma for margin in distances(w, 0, X, y))
    return low / len(y) + sqrt(4 * rho**2 / gamma**2 / len(y)) + sqrt(-log(delta) / 2 / len(y))


@pytest.mark.parametrize(
    ("check", "answer", "right"),
    [
        ("pass", by_scikit_learn, True),
        ("pass", stopping_at(0), True),
        ("pass", stopping_at(0.001), False),
        ("pass", lambda X, y: by_scikit_learn(X, y, passes=2), False),
        ("pass", lambda X, y: by_scikit_learn(X, y, eta0=0.5), False),
        ("pass", lambda X, y: by_scikit_learn(X[::-1], y[::-1]), False),
        ("pass", lambda X, y: y[0] * X[0], False),
        ("pass", lambda X, y: np.zeros(X.shape[1]), False),
        ("clearance", lambda *case: min(distances(*case)), True),
        ("clearance", lambda *case: max(0, min(distances(*case))), False),
        ("clearance", lambda *case: min(distances(*case), key=abs), False),
        ("clearance", lambda *case: 2 * min(distances(*case)), False),
        ("clearance", lambda w, b, X, y: min(distances(w, 0, X, y)), False),
        ("clearance", lambda w, b, X, y: min(y * (X @ w - b)) / abs(w).sum(), False),
        ("clearance", lambda w, b, X, y: 1 / sqrt(w @ w), False),
        ("clearance", lambda *case: 0.8, False),
        ("bound", bound, True),
        ("bound", lambda *case: min(1, bound(*case)), False),
        ("bound", lambda *case: bound(*case, log=np.log2), False),
        ("bound", lambda *case: bound(*case[:5], 0.05), False),
        ("bound", lambda w, X, y, *rest: bound(w, X, np.sign(X @ w), *rest), False),
        (
            "bound",
            lambda w, X, y, g, r, d: bound(w, X, y, g, np.hypot.reduce(X, 1).max(), d),
            False,
        ),
        ("bound", lambda w, X, y, g, r, d: bound(w, X, y, g, r * r, d), False),
        ("bound", lambda w, X, y, g, r, d: slt.margin_radius(len(y), d, g, r), False),
    ],
)
def test_only_right_answers_pass(lesson, check, answer, right):
    assert lesson[f"{check}_check"].check(answer).passed == right


def test_a_student_may_reuse_the_checkers_names(lesson, monkeypatch):
    for name in "distances", "certified", "one_pass", "cases", "square":
        monkeypatch.setitem(lesson, name, lambda *case: np.zeros(1))
    assert lesson["bound_check"].check(bound).passed
    assert not lesson["clearance_check"].check(lambda *case: 0).passed
