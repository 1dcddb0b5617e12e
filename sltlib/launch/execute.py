"""Running a lesson from top to bottom, away from any browser."""

import asyncio
import os
import re
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from sltlib.launch._workarounds.client import CellClient
from sltlib.launch.kernels import OwnInterpreterSpecs
from sltlib.launch.lessons import CommandError

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CommandError(f"{path} is not a notebook") from error


def name_of_cell(notebook: NotebookNode, index: int) -> str:
    first_line = notebook.cells[index].source.strip().partition("\n")[0]
    return f"cell {index + 1} ({first_line[:60]})"


def execute(path: Path, **environment: str) -> NotebookNode:
    """The notebook with fresh outputs, less warnings and progress bars. The file is untouched."""
    return run(read(path), path, environment)


def run(notebook: NotebookNode, path: Path, environment: dict[str, str]) -> NotebookNode:
    """The same for a notebook in memory, which runs as if it were the file at `path`."""
    until_interrupted(run_cells(notebook, path, environment))
    return notebook


async def run_cells(notebook: NotebookNode, path: Path, environment: dict[str, str]) -> None:
    kernel = AsyncKernelManager(
        kernel_name="python3",
        kernel_spec_manager=OwnInterpreterSpecs(),
        transport_encryption="auto",
        client_factory=CellClient,
    )
    client = NotebookClient(notebook, km=kernel, record_timing=False, coalesce_streams=True)
    begun = [0]
    client.on_cell_start = lambda cell_index, **_: begun.append(cell_index)
    try:
        await client.async_execute(cwd=path.resolve().parent, env=os.environ | environment)
    except CellExecutionError as error:
        place = f"{path} failed in {name_of_cell(notebook, begun[-1])}"
        details = COLOUR_CODE.sub("", str(error)).rpartition("------------------\n")[2].strip()
        raise CommandError(f"{place}: {error.ename}: {error.evalue}\n{details}") from error
    except DeadKernelError as error:
        place = f"{path} failed in {name_of_cell(notebook, begun[-1])}"
        raise CommandError(f"{place}: its kernel died") from error
    else:
        await kernel.shutdown_kernel()
    finally:
        if client.kc:
            client.kc.stop_channels()
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=True)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]


def until_interrupted(work: Coroutine[None, None, None]) -> None:
    """Do the work in a thread. In the main one, nbclient would take Ctrl-C for a dead kernel."""
    loop = asyncio.SelectorEventLoop()

    def do() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:  # it cancels what is left
            runner.run(work)

    with ThreadPoolExecutor(1) as thread:
        try:
            job = thread.submit(do)
            while not job.done():
                wait([job], timeout=0.2)  # on Windows, Ctrl-C cannot end a wait
            job.result()
        except KeyboardInterrupt:
            loop.set_exception_handler(lambda *_: None)  # how the work then fails is no news
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(loop.stop)
            raise
