"""A bad network between a browser and a test's server, on loopback."""

import asyncio
import re
import threading
from contextlib import suppress


class Network:
    """A round trip takes `latency` seconds, a handshake too. The header `drops` is lost."""

    def __init__(self, server, latency=0, drops=None):
        self.port, self.latency, self.drops = server.port, latency, drops

    def __enter__(self):
        ready = threading.Event()
        self.thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)])
        self.thread.start()
        ready.wait()
        return self

    def __exit__(self, *error):
        self.loop.call_soon_threadsafe(self.over.set)
        self.thread.join()

    async def _serve(self, ready):
        self.loop, self.over = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = "http://{}:{}".format(*listener.sockets[0].getsockname())
        ready.set()
        await self.over.wait()
        listener.close()

    async def _connect(self, from_browser, to_browser):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(self.latency)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            ways = self._carry(from_browser, to_server), self._carry(from_server, to_browser)
            await asyncio.gather(*ways)

    async def _carry(self, reader, writer):
        try:
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    if self.drops:
                        data = re.sub(rb"(?im)^%b:.*\n" % self.drops.encode(), b"", data)
                    self.loop.call_later(self.latency / 2, writer.write, data)
            await asyncio.sleep(self.latency)
        finally:
            writer.close()
