"""Reading an encounter back."""

from tussle.adapters.client.commanding import Commanding
from tussle.adapters.formats.audit import format_named
from tussle.adapters.operations import play, review
from tussle.projections.audit import AuditEntry
from tussle.projections.difference import Difference
from tussle.projections.replay import Frame
from tussle.projections.rulings import RulingView
from tussle.projections.state import StateView
from tussle.projections.summary import Summary


class Reviewing(Commanding):
    async def state(self, *, version: int | None = None) -> StateView:
        return await self._ask(play.get_state(self.id, version))

    async def rulings(self) -> list[RulingView]:
        """In play order, each as it now stands."""
        return await self._every_page(lambda after: review.list_rulings(self.id, after))

    async def audit(
        self, *, combatant: str | None = None, round: int | None = None, status: str | None = None
    ) -> list[AuditEntry]:
        """A status is `stands`, `struck`, `void` or `disputed`."""
        return await self._every_page(
            lambda after: review.get_audit(
                self.id, combatant=combatant, round=round, status=status, after=after
            )
        )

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
        return await self._every_page(lambda after: review.get_replay(self.id, corrected, from_ruling, after))

    async def difference(self, from_version: int | None = None, to_version: int | None = None) -> Difference:
        """By default to the latest version, and from just before the last thing that happened by then."""
        return await self._ask(review.get_difference(self.id, from_version, to_version))

    async def summary(self) -> Summary:
        """Positions, maneuvers and luck, over the rulings that stand."""
        return await self._ask(review.get_summary(self.id))
