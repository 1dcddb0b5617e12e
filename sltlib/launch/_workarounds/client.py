"""The client that runs a notebook's cells, without two races in jupyter_client's own."""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class RearmingChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        """nbclient answers an `Output` widget on the socket where it awaits the end of the cell.

        A send can swallow ZeroMQ's signal that a message has come. Reading EVENTS renews it.
        """
        super().send(msg)
        self.socket.get(zmq.EVENTS)


class CellClient(AsyncKernelClient):
    shell_channel_class = Type(RearmingChannel)  # type: ignore[assignment]

    def start_channels(self, *args: Any, **channels: Any) -> None:
        """All but the heartbeat: a manager's client asks the manager whether the kernel lives.

        Stopped before its thread has begun, a heartbeat opens sockets until there are none left.
        """
        super().start_channels(*args, **channels | {"hb": False})
