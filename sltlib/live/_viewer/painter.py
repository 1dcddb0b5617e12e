"""The kernel's side of a viewer: it draws what is chosen at once, and what may follow when idle."""

import asyncio
import io
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from statistics import median
from typing import Any

from .._render.canvas import one_at_a_time
from ..figure import LiveFigure
from . import frames
from .frames import Frame, Packer

MOST_HELD = 12_000_000  # characters in the browser, for one figure
MOST_WANTED = 1_500  # settings
NEIGHBOURS = 5  # the first that a page wants, for which the last fifth of the room is kept
# In seconds:
QUICK = 0.04  # a slower figure would be seen to trail its slider by an extra frame
SLOW = 0.15  # a slower figure is not drawn ahead
BATCH = 0.03  # of drawing ahead goes into one message
BREATH = 0.001  # between frames, in which the kernel reads its messages
LONGEST_PAUSE = 3


class Painter:
    def __init__(self, figure: LiveFigure, send: Callable[[dict[str, Any]], None]) -> None:
        self.figure, self.send = figure, send
        self.packer = Packer()
        self.held: dict[str, int] = {}  # the hash of each frame that the page holds, by key
        self.chosen = ""  # the key to draw next, for somebody who is waiting
        self.wanted: deque[tuple[int, str]] = deque()  # each with its rank
        self.times: deque[float] = deque(maxlen=3)
        self.is_watched = self.is_tried_twice = False
        self.sent_at = 0.0

    @property
    def is_slow(self) -> bool:
        return min(self.times) >= SLOW

    @property
    def draws_ahead(self) -> bool:
        return self.figure.is_repeatable and not self.is_slow

    def draw_first(self, key: str) -> Frame:
        """The frame that travels with the widget. Later cells may outdate it, so it is not held."""
        frame = self._draw(key)
        self.times[0] /= 5  # most of it went into building the axes
        return frame

    def choose(self, key: str) -> None:
        self.chosen, self.is_watched = key, True
        if min(self.times) > QUICK and not idle_time.cell_is_running:
            self.draw_chosen()
        else:  # the page sends its next setting once we return: let it do so while we draw
            idle_time.use(self)

    def want(self, keys: list[str], is_new_page: bool) -> None:
        """The page is at the first of these settings, and may go to the others."""
        self.is_watched = True
        if is_new_page:
            self.drop("all")
        self.wanted = deque(enumerate(keys[self.is_tried_twice : MOST_WANTED]))
        if keys and keys[0] not in self.held:
            self.chosen = self.chosen or keys[0]
        self.flush()
        idle_time.use(self)

    def drop(self, what: str) -> None:
        """Have the page forget its "frames", or "all". Pieces never go stale, but take room."""
        if what == "all":
            self.packer = Packer()
        self.held.clear()
        self.packer.batch["frames"].clear()
        self.packer.batch.setdefault("drop", what)

    def draw_chosen(self) -> None:
        key, self.chosen = self.chosen, ""
        if self.packer.size > MOST_HELD:
            self.drop("all")
        self._hold(key, self._draw(key), isChosen=True)
        self.flush()

    def draw_wanted(self) -> None:
        rank, key = self.wanted.popleft()
        room = MOST_HELD * (1 if rank < NEIGHBOURS else 0.8)
        if not self.draws_ahead or self.packer.size > room:
            self.wanted.clear()
        elif key not in self.held or not self.is_tried_twice:
            with ExitStack() as unseen:  # nobody chose this stop
                for context in (redirect_stdout, redirect_stderr):
                    unseen.enter_context(context(io.StringIO()))
                unseen.enter_context(warnings.catch_warnings(action="ignore"))
                frame = self._draw(key)
            self.is_tried_twice |= key in self.held
            if frame.pieces:
                self._hold(key, frame)
        if not self.wanted or time.perf_counter() - self.sent_at > BATCH:
            self.flush()

    def flush(self) -> None:
        if self.packer.batch["frames"] or "drop" in self.packer.batch:
            self.send(self.packer.take())
            self.sent_at = time.perf_counter()

    def _hold(self, key: str, frame: Frame, **more: Any) -> None:
        if self.held.get(key, hash(frame)) != hash(frame):
            self.figure.is_repeatable = False
        if not self.figure.is_repeatable:
            self.drop("frames")
        if key not in self.held:
            self.held[key] = hash(frame)
            self.packer.add(key, frame, **more)

    def _draw(self, key: str) -> Frame:
        start = time.perf_counter()
        try:
            return frames.draw(self.figure, key)
        except Exception as error:  # raised in a callback, it would show nowhere
            return Frame(frames.explain(error, self.figure))
        finally:
            self.times.append(time.perf_counter() - start)


class IdleTime:
    """Shares the time between cells among the figures, one frame at a time."""

    def __init__(self) -> None:
        self.painters: list[Painter] = []  # the one asked last comes first
        self.timer: asyncio.TimerHandle | None = None
        self.turns: deque[tuple[float, float]] = deque(maxlen=3)  # seconds in all, and on a core
        self.cell_is_running = False

    def use(self, painter: Painter) -> None:
        self.painters = [painter, *(other for other in self.painters if other is not painter)]
        self._wake_in(BREATH)

    def before_cell(self, _: Any = None) -> None:
        with one_at_a_time:
            self.cell_is_running = True

    def after_cell(self, _: Any = None) -> None:
        """The cell may have changed what any function draws. Pages in view will ask again."""
        self.cell_is_running = False
        for painter in self.painters:
            painter.wanted.clear()
            painter.chosen = ""
            if painter.held or painter.is_watched:
                painter.is_watched = False
                painter.drop("frames")
                painter.flush()

    def _wake_in(self, seconds: float) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(seconds, self._draw_one)

    def _draw_one(self) -> None:
        jobs = [painter.draw_chosen for painter in self.painters if painter.chosen]
        jobs += [painter.draw_wanted for painter in self.painters if painter.wanted]
        start, own_start = time.perf_counter(), time.process_time()
        with one_at_a_time:
            if not jobs or self.cell_is_running:
                return
            jobs[0]()
        self.turns.append((time.perf_counter() - start, time.process_time() - own_start))
        is_urgent = any(painter.chosen for painter in self.painters)
        self._wake_in(BREATH if is_urgent else pause_after(self.turns))


def pause_after(turns: Iterable[tuple[float, float]]) -> float:
    """If we keep waiting for a core, other kernels need it: give way, and far longer in a crowd."""
    spent, worked = (max(median(times), BREATH) for times in zip(*turns, strict=True))
    waited = spent - worked
    return min(max(3 * waited * max(waited / worked, 1) ** 2, BREATH), LONGEST_PAUSE)


idle_time = IdleTime()
