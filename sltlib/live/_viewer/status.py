"""Keeps a kernel from announcing that it is busy with a viewer's brief message.

JupyterLab answers each "busy" by laying out its toolbars, which takes longer than a frame. Widgets
wait only for the "idle". ipykernel has no public way to leave one out, so a test in
tests/live/test_in_a_kernel.py fails when it drops the private one.
"""

from collections.abc import Callable
from typing import Any


def stay_idle(kernel: Any, is_brief: Callable[[str], bool]) -> None:
    """`is_brief` is asked about the comm that a message is for."""
    publish = kernel._publish_status

    def publish_unless_brief(status: str, channel: str, parent: Any = None) -> None:
        content = (parent or kernel.get_parent(channel)).get("content", {})
        if not (status == "busy" and is_brief(content.get("comm_id", ""))):
            publish(status, channel, parent)

    kernel._publish_status = publish_unless_brief
