"""The Jupyter settings of the course, the same on a laptop, on Binder and on a hub."""

import os
from pathlib import Path

from nbformat import NotebookNode
from traitlets.config import Config

from sltlib.launch.contents import page_config
from sltlib.launch.extensions import output_extensions
from sltlib.launch.mathml import for_the_book

CONNECTION = "sltlib.launch._workarounds.connection.SliderConnection"
CLIENT = "sltlib.launch._workarounds.client.CellClient"
OWN_INTERPRETER = "sltlib.launch.kernels.OwnInterpreterSpecs"
SHARE = Path(__file__).with_name("share")


def hide_traceback(cell: NotebookNode, **_: object) -> None:
    """Keep an error's name and message. Its traceback would quote the hidden code."""
    for output in cell.outputs:
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {output.evalue}"]


def configure(c: Config) -> None:
    """Call this from a `jupyter_server_config.py`."""
    c.ServerApp.kernel_websocket_connection_class = CONNECTION
    c.AsyncKernelManager.client_factory = CLIENT
    c.MappingKernelManager.transport_encryption = "auto"  # a hub's users share one loopback
    c.VoilaConfiguration.update(template="book", classic_tree=True, page_config_hook=page_config)
    c.VoilaConfiguration.update(allow_template_override="NO", show_tracebacks=True)
    c.VoilaConfiguration.update(theme="light", allow_theme_override="NO")  # the page switches it
    c.VoilaConfiguration.extension_allowlist = output_extensions()
    c.VoilaExecutor.on_cell_executed = hide_traceback
    c.VoilaExporter.filters = {"mathml": for_the_book}
    # Templates and JupyterLab's defaults are looked for only in Jupyter's own folders. This adds
    # ours, for this process. Its `labconfig` keeps widget callbacks off a second thread, where
    # JupyterLab 4.4 to 4.6 would run them, because matplotlib is not thread-safe.
    for variable in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":
        folders = [str(SHARE), *os.environ.get(variable, "").split(os.pathsep)]
        os.environ[variable] = os.pathsep.join(dict.fromkeys(filter(None, folders)))


def as_arguments(c: Config) -> list[str]:
    """Settings as a command line, which outranks the user's configuration files.

    Only plain values can be written there, so give the application `config=c` as well.
    """
    return [
        f"--{owner}.{name}={value}"
        for owner in c
        for name, value in c[owner].items()
        if isinstance(value, str | int | None)
    ]
