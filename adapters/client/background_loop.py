"""An event loop on a thread of its own, so that blocking calls work even from inside another loop."""

import asyncio
import threading
import weakref
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar

from tussle.adapters.client.errors import ClientError

T = TypeVar("T")


class BackgroundLoop:
    def __init__(self, clean_up: Callable[[], Awaitable[None]]) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=_run_until_stopped, args=(self._loop, clean_up), name="tussle", daemon=True
        )
        self._thread.start()
        # A client that is dropped unclosed still gives up its thread and connections.
        self._stop = weakref.finalize(self, self._loop.call_soon_threadsafe, self._loop.stop)
        self._stopping = threading.RLock()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        with self._stopping:
            if not self._stop.alive:
                work.close()
                raise ClientError("The client is closed.")
            future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        except CancelledError:
            raise ClientError("The client is closed.") from None
        finally:
            if not future.done():  # Ctrl-C
                future.cancel()

    def iterate(self, items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
        """The loop closes `items` by itself when it is dropped."""

        async def following() -> T:
            return await anext(items)

        with suppress(StopAsyncIteration):
            while True:
                yield self.run(following())

    def close(self) -> None:
        with self._stopping:
            self._stop()
        self._thread.join()


def _run_until_stopped(loop: asyncio.AbstractEventLoop, clean_up: Callable[[], Awaitable[None]]) -> None:
    async def wind_up() -> None:
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await clean_up()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.get_loop().run_forever()
        runner.run(wind_up())
