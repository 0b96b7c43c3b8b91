"""An encounter's events: those so far, those to come, and the state that they add up to."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from functools import partial

import msgspec

from tussle.adapters.client.reviewing import Reviewing
from tussle.adapters.operations.events import FlatEvent, list_events
from tussle.adapters.operations.operation import Call
from tussle.adapters.operations.parameters import type_names
from tussle.adapters.subscriptions.resuming import DivergedError
from tussle.engine.validation.refusals import InvalidError
from tussle.events.envelope import Event
from tussle.events.facts import UnknownFact
from tussle.events.state import State
from tussle.projections.page import Page
from tussle.projections.state import StateView, evolve, rules_version_after, view_state


class Following(Reviewing):
    async def events(self, *, after: int = 0, types: Iterable[str] = ()) -> list[Event]:
        pages = partial(self._events_after, type_names(types))
        stored = await self._every_page(pages, after)
        return [Event.from_json(flat) for flat in stored]

    def follow(
        self, *, after: int = 0, after_hash: str = "", types: Iterable[str] = ()
    ) -> AsyncGenerator[Event, None]:
        """History and then live events, each once and in order. It waits out a restart of the service.

        Raises DivergedError if the store no longer holds the last event: at first, the one with `after_hash`.
        """
        return self._transport.follow(partial(self._events_after, type_names(types)), after, after_hash)

    async def states(self) -> AsyncGenerator[StateView, None]:
        """The state now, and again after each ruling, revision or dispute, or when the store has gone back."""
        while True:
            with suppress(DivergedError):
                async for state in self._states():
                    yield state

    async def _states(self) -> AsyncGenerator[StateView, None]:
        now = (await self.state()).version
        state, rules_version, understood = State(), 0, True
        async for event in self.follow():
            understood = understood and not isinstance(event.fact, UnknownFact)
            state = evolve(state, event.fact) if understood else state
            rules_version = rules_version_after(rules_version, [event.fact])
            if not event.last or event.seq < now:
                continue
            if understood:
                # Through JSON, since the caller may change what it is given.
                view = msgspec.json.encode(view_state(state, self.id, event.seq, rules_version))
                yield msgspec.json.decode(view, type=StateView)
            else:  # Only the service knows what a newer kind of fact does.
                yield await self.state(version=event.seq)

    def _events_after(
        self, types: tuple[str, ...], after: int, after_hash: str = ""
    ) -> Call[Page[FlatEvent]]:
        if after < 0:
            raise InvalidError(
                f"There is no event {after} to resume after. Use 0 for them all.", field="after"
            )
        return list_events(self.id, after, after_hash, types=types)
