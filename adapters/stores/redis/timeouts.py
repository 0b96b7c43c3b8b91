"""Time-outs that share one timer."""

import asyncio

_TICK = 0.25


class Timeouts:
    """Counts ticks, not the clock, so that time when this process was busy is not held against the store."""

    def __init__(self) -> None:
        self.work_in_hand = 0.0
        """Seconds for which large calls may keep the store from answering anyone."""
        self._watches: set[Watch] = set()
        self._ticking = False

    def within(self, seconds: float) -> "Watch":
        """For `async with`, which raises TimeoutError."""
        return Watch(self, seconds)

    def add(self, watch: "Watch") -> None:
        self._watches.add(watch)
        if not self._ticking:
            self._tick_later()

    def remove(self, watch: "Watch") -> None:
        self._watches.discard(watch)

    def _tick_later(self) -> None:
        self._ticking = True
        asyncio.get_running_loop().call_later(_TICK, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        self._watches = {watch for watch in self._watches if watch.outlives_tick(self.work_in_hand)}
        if self._watches:
            self._tick_later()


class Watch:
    def __init__(self, timeouts: Timeouts, seconds: float) -> None:
        self._timeouts = timeouts
        self._left = seconds + _TICK  # The first tick may come at once.
        self._work = 0.0
        self._timeout = asyncio.timeout(None)

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()
        self._timeouts.add(self)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: object
    ) -> None:
        self._timeouts.remove(self)
        await self._timeout.__aexit__(kind, error, None)

    def outlives_tick(self, work: float) -> bool:
        self._left -= _TICK
        self._work = max(self._work, work)
        if self._left + self._work > 0:
            return True
        self._timeout.reschedule(0)
        return False
