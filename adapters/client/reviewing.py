"""Reading an encounter back."""

from collections.abc import Callable
from typing import Any

from tussle.adapters.client.handle import Handle
from tussle.adapters.client.link import Call, answer, every_page
from tussle.adapters.formats.audit import format_named
from tussle.engine.validation.checking import as_json
from tussle.projections.audit import AuditEntry
from tussle.projections.difference import Difference
from tussle.projections.page import Page
from tussle.projections.replay import Frame
from tussle.projections.rulings import RulingView
from tussle.projections.state import StateView
from tussle.projections.summary import Summary

_IN_A_QUERY = {"from_ruling": "from", "from_version": "from", "to_version": "to"}


class Reviewing(Handle):
    async def state(self, *, version: int | None = None) -> StateView:
        call = self._call(
            "", lambda referee: referee.queries.state(self.id, version=version), {"version": version}
        )
        return await answer(self._link, StateView, call)

    async def rulings(self) -> list[RulingView]:
        """In play order, each as it now stands."""
        return await every_page(self._link, Page[RulingView], self._pages("rulings"))

    async def audit(
        self, *, combatant: str | None = None, round: int | None = None, status: str | None = None
    ) -> list[AuditEntry]:
        """A status is `stands`, `struck`, `void` or `disputed`."""
        only = as_json({"combatant": combatant, "round": round, "status": status}, "audit")
        return await every_page(self._link, Page[AuditEntry], self._pages("audit", **only))

    async def audit_as(
        self,
        format: str,
        *,
        combatant: str | None = None,
        round: int | None = None,
        status: str | None = None,
    ) -> str:
        """The audit as `text`, `markdown`, `bbcode` or `csv`."""
        write = format_named(format).write
        trail = await self.audit(combatant=combatant, round=round, status=status)
        return write((await self.state()).title, trail)

    async def replay(self, *, corrected: bool = False, from_ruling: int | None = None) -> list[Frame]:
        """As the table saw it or, corrected, only the rulings that stand."""
        pages = self._pages("replay", corrected=corrected, from_ruling=from_ruling)
        return await every_page(self._link, Page[Frame], pages)

    async def difference(self, from_version: int | None = None, to_version: int | None = None) -> Difference:
        """By default to the latest version, and from just before the last thing that happened by then."""
        call = self._view("difference", from_version=from_version, to_version=to_version)
        return await answer(self._link, Difference, call)

    async def summary(self) -> Summary:
        """Positions, maneuvers and luck, over the rulings that stand."""
        return await answer(self._link, Summary, self._view("summary"))

    def _pages(self, view: str, **arguments: Any) -> Callable[[int], Call]:
        return lambda after: self._view(view, after=after, **arguments)

    def _view(self, view: str, **arguments: Any) -> Call:
        """For a route that is named as it is in the referee's `views`."""
        query = {_IN_A_QUERY.get(name, name): value for name, value in arguments.items()}
        return self._call(
            f"/{view}", lambda referee: getattr(referee.queries, view)(self.id, **arguments), query
        )
