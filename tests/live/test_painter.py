"""Drawing ahead, without a kernel or a page."""

import asyncio
import json
import time
import warnings

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from sltlib.live import explore, slider
from sltlib.live._viewer import painter as module
from sltlib.live._viewer.painter import IdleTime, Painter, pause_after


def key(m):
    return json.dumps([0, 0, [m]])


class Page:
    """Holds what a painter sends, as the viewer does."""

    def __init__(self, function):
        self.captions, self.pieces = {}, {}
        self.figure = explore(m=slider("m", 0, 0, 50))(function)
        self.painter = Painter(self.figure, self.receive)
        self.painter.draw_first(key(0))

    def receive(self, batch):
        if "drop" in batch:
            self.captions.clear()
        if batch.get("drop") == "all":
            self.pieces.clear()
        assert not batch["pieces"].keys() & self.pieces.keys(), "a piece was sent twice"
        self.pieces |= batch["pieces"]
        for frame in batch["frames"]:
            assert all(str(number) in self.pieces for number in frame["pieces"])
            self.captions[json.loads(frame["key"])[2][0]] = frame["caption"]

    def does(self, *, want=None, choose=None):
        async def until_idle():
            if want is not None:
                self.painter.want(list(map(key, want)), is_new_page=False)
            if choose is not None:
                self.painter.choose(key(choose))
            while self.painter.chosen or self.painter.wanted:
                await asyncio.sleep(0.005)

        asyncio.run(until_idle())
        return self.captions


@pytest.fixture(autouse=True)
def own_clock(monkeypatch):
    monkeypatch.setattr(module, "idle_time", IdleTime())
    monkeypatch.setattr(module, "SLOW", 60)  # however busy this machine is
    monkeypatch.setattr(module, "QUICK", 60)


def test_a_chosen_setting_goes_before_those_that_are_only_wanted():
    drawn = []
    page = Page(lambda ax, m: drawn.append(m) or str(m))
    assert page.does(want=range(5), choose=40) == {m: str(m) for m in (40, 0, 1, 2, 3, 4)}
    assert drawn[1] == 40


def test_what_happens_at_a_stop_that_nobody_chose_stays_unseen(capsys, recwarn):
    def noisy(ax, m):
        if m == 2:
            print("here")
            warnings.warn("careful", stacklevel=1)
        return str(1 / (m - 3))

    page = Page(noisy)
    assert set(page.does(want=range(5))) == {0, 1, 2, 4}
    assert capsys.readouterr().out == "" and not recwarn
    assert "ZeroDivisionError" in page.does(choose=3)[3] and "1 / (m - 3)" in page.captions[3]
    page.does(choose=2)
    assert capsys.readouterr().out == "here\n"


def test_a_cell_voids_what_is_held():
    names = {"power": 1}
    page = Page(lambda ax, m: str(m ** names["power"]))
    assert page.does(want=[2, 3]) == {2: "2", 3: "3"}
    module.idle_time.before_cell()
    names["power"] = 2
    module.idle_time.after_cell()
    assert page.captions == {} and page.does(want=[2, 3]) == {2: "4", 3: "9"}
    assert page.figure.is_repeatable


def test_a_function_that_is_not_repeatable_is_drawn_on_demand_and_saved_as_shown(tmp_path):
    rng = np.random.default_rng(0)
    page = Page(lambda ax, m: str(rng.integers(10**9)))
    assert set(page.does(want=range(9))) == {0}
    shown = dict(page.does(choose=7))
    assert set(shown) == {7} and page.does(want=[7, 8]) == shown
    page.figure.save(tmp_path / "view.svg", captioned=True)
    assert shown[7] in (tmp_path / "view.svg").read_text(encoding="utf-8")


def test_a_slow_function_is_drawn_on_demand(monkeypatch):
    monkeypatch.setattr(module, "SLOW", 0.001)
    drawn = []
    page = Page(lambda ax, m: time.sleep(0.01) or drawn.append(m) or str(len(drawn)))
    assert page.does(want=range(9)) == {0: "2"} and drawn == [0, 0]
    module.idle_time.after_cell()
    assert page.does(want=range(9)) == {0: "3"} and page.figure.is_repeatable


def test_what_the_page_holds_is_bounded(monkeypatch):
    monkeypatch.setattr(module, "MOST_HELD", 200_000)
    page = Page(lambda ax, m: ax.plot(np.random.default_rng(m).random(2000)))
    for m in range(0, 50, 3):
        page.does(choose=m)
        assert m in page.does(want=[m, *range(50)])
        assert sum(map(len, page.pieces.values())) < 300_000


def test_a_frame_is_drawn_on_one_core():
    def threads(ax, m):
        return str(
            {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}
        )

    with threadpool_limits(2):
        assert Page(threads).does(want=[1]) == {1: "{1}"} and threads(None, 1) == "{2}"


def test_a_kernel_gives_way_to_a_crowd_but_not_to_one_hitch():
    alone, kept_waiting = (0.01, 0.01), (0.1, 0.01)
    assert pause_after([alone, alone, kept_waiting]) == module.BREATH
    assert pause_after([alone, kept_waiting, kept_waiting]) > 1


def test_room_is_kept_for_the_neighbours(monkeypatch):
    monkeypatch.setattr(module, "MOST_HELD", 1_000_000)
    page = Page(lambda ax, m: ax.plot(np.random.default_rng(m).random(2000)))
    assert 49 not in page.does(want=range(50))
    assert {48, 49, 50} <= set(page.does(want=[49, 50, 48]))
