"""One run of a lesson, for one viewer, who may come before it starts or after it ends."""

import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from sltlib.launch._workarounds.voila_internals import Voila, close_channels, renderer_for, silence

QUIET = 3.0  # seconds without a slider moving, after which a run that has no viewer goes on
GLANCE = 0.05  # seconds between looks at the viewers' kernels
LONGEST_TURN = 20  # seconds, after which a slow lesson no longer keeps the next viewer waiting

# If a room's kernels all ran at once, every viewer would wait as long as the last.
cores = asyncio.Semaphore(os.process_cpu_count() or 1)


class LessonRun:
    def __init__(self, voila: Voila, lesson: Path) -> None:
        self.lesson, self.saved = lesson, lesson.stat().st_mtime_ns
        self.kernels = voila.kernel_manager
        self.kernel_id = self.kernels.new_kernel_id()
        self.renderer = renderer_for(voila, lesson.name)
        self.pieces: asyncio.Queue[str | None] = asyncio.Queue()
        self.kernel_restarted = self.discarded = False
        self.starting = asyncio.create_task(self._start_kernel())
        self.running = asyncio.create_task(self._run())
        self.running.add_done_callback(lambda _: self.pieces.put_nowait(None))

    async def _take_turn(self) -> None:
        await cores.acquire()
        turn = asyncio.create_task(asyncio.wait([self.running], timeout=LONGEST_TURN))
        turn.add_done_callback(lambda _: cores.release())

    async def _start_kernel(self) -> Any:
        if not self.is_spare():  # which gives way to viewers by itself
            await self._take_turn()
        if self.discarded:
            return None
        await self.kernels.start_kernel(
            kernel_id=self.kernel_id,
            path="",
            # On these small arrays, more threads would only take cores from the browser.
            env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONWARNINGS": "ignore"},
            # Warnings and tracebacks quote the code, and an Output widget would show them.
            extra_arguments=["--InteractiveShell.xmode=Minimal"],
        )
        self.kernels.add_restart_callback(self.kernel_id, self._note_restart)
        return self.kernels.get_kernel(self.kernel_id)

    def _note_restart(self) -> None:
        self.kernel_restarted = True

    async def _run(self) -> None:
        await self.renderer.initialize()
        kernel = asyncio.shield(self.starting)  # the top of the page does not wait for it
        async for piece, _ in self.renderer.generate_content_generator(self.kernel_id, kernel):
            if self.discarded:
                break
            self.pieces.put_nowait(piece)
            while self.is_spare() and self.kernels.in_use(QUIET):  # the next cell can wait
                await asyncio.sleep(GLANCE)

    async def html(self) -> AsyncIterator[str]:
        """All that is ready, then the rest as it comes."""
        while True:
            ready = [await self.pieces.get()]
            ready += [self.pieces.get_nowait() for _ in range(self.pieces.qsize())]
            if text := "".join(filter(None, ready)):
                yield text
            if ready[-1] is None:
                break
        if not self.running.cancelled():
            self.running.result()  # raises what the run raised

    def is_spare(self) -> bool:
        return self.kernel_id in self.kernels.spare

    def is_stale(self) -> bool:
        edited = not self.lesson.exists() or self.lesson.stat().st_mtime_ns != self.saved
        return edited or self.kernel_restarted

    async def discard(self) -> None:
        """End the run, however far it has got, and its kernel."""
        if self.discarded:
            return
        self.discarded = True
        silence(self.renderer)
        self.running.cancel()
        await asyncio.wait([self.starting])
        self.kernels.spare.discard(self.kernel_id)
        if self.kernel_id in self.kernels:
            await self.kernels.shutdown_kernel(self.kernel_id, now=True)
        await asyncio.wait([self.running], timeout=5)
        close_channels(self.renderer)
