"""How nbgrader runs a submission. A course's `nbgrader_config.py` names this class."""

import asyncio
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from traitlets import Integer

from sltlib.launch._workarounds.client import CellClient
from sltlib.launch.kernels import OwnInterpreterSpecs


class RunSubmission(Execute):
    """Runs on the Python that has sltlib, and interrupts a cell that prints without end.

    nbgrader shortens output only after the run, by when it may have filled the memory.
    """

    max_output = Integer(10_000_000, help="characters that one cell may show").tag(config=True)

    def create_kernel_manager(self) -> Any:
        self.km = self.kernel_manager_class(
            kernel_name="python3",
            kernel_spec_manager=OwnInterpreterSpecs(),
            transport_encryption="auto",
            client_factory=CellClient,
        )
        return self.km

    def on_cell_start(self, **_: Any) -> None:
        self.shown = 0

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], *place: Any) -> Any:
        if self.shown > self.max_output:
            return None  # an error still counts: nbgrader takes it from the kernel's reply
        self.shown += len(str(msg["content"]))
        if self.shown <= self.max_output:
            return super().output(outs, msg, *place)
        outs.append(new_output("stream", text="Interrupted: this cell shows too much output.\n"))
        self.interruption = asyncio.ensure_future(self.km.interrupt_kernel())
        return None
