"""The floor: bare daphne, which answers any message with fixed text to all four at its table."""

import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

Channel = Callable[..., Awaitable[Any]]


def serve(size: int) -> None:
    # Imported here because daphne installs its event loop as it is imported.
    from daphne.server import Server

    update = {"type": "websocket.send", "text": "x" * size}
    tables: defaultdict[str, list[Channel]] = defaultdict(list)

    async def fan_out(scope: dict[str, Any], receive: Channel, send: Channel) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        seats = tables[scope["path"]]
        seats.append(send)
        while (await receive())["type"] == "websocket.receive":
            for seat in seats:
                await seat(update)

    def announce() -> None:
        sys.stdout.write("http://{}:{}/\n".format(*server.listening_addresses[0]))
        sys.stdout.flush()

    server = Server(fan_out, ["tcp:port=0:interface=127.0.0.1"], ready_callable=announce)
    server.run()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
