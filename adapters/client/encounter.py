"""One encounter. A method is written once, here or in a base, and `synchronous` lists it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tussle.adapters.client.following import Following
from tussle.adapters.client.handle import Created, whole_command
from tussle.adapters.client.inviting import Inviting
from tussle.adapters.client.link import JSON_LINES, Items, answer
from tussle.adapters.client.revising import Revising
from tussle.engine.odds.chances import Odds
from tussle.engine.play.holds import Hold
from tussle.engine.play.legal_options import Option
from tussle.engine.referee import Referee
from tussle.engine.validation.checking import as_json

if TYPE_CHECKING:
    from tussle.engine.proof import Report


class AsyncEncounter(Revising, Following, Inviting):
    """One encounter. It comes from a client, and holds no state of its own."""

    async def options(self, combatant: str) -> list[Option]:
        """Every maneuver of a combatant, each legal now or with the reason why not."""
        query = as_json({"combatant": combatant}, "combatant")

        async def direct(referee: Referee) -> object:
            return Items(await referee.queries.options(self.id, combatant))

        return (await answer(self._link, Items[Option], self._call("/options", direct, query))).items

    async def odds(self, combatant: str) -> list[Odds]:
        """For each of a combatant's legal options."""
        query = as_json({"combatant": combatant}, "combatant")

        async def direct(referee: Referee) -> object:
            return Items(await referee.odds.for_combatant(self.id, combatant))

        return (await answer(self._link, Items[Odds], self._call("/odds", direct, query, slow=True))).items

    async def odds_of(self, command: str | Mapping[str, Any], /, **parameters: Any) -> Odds:
        """For one maneuver, given as to `do`. Nothing is stored."""
        body = whole_command(command, parameters)
        call = self._call(
            "/odds", lambda referee: referee.odds.for_command(self.id, body), body=body, slow=True
        )
        return await answer(self._link, Odds, call)

    async def holds(self) -> list[Hold]:
        """Each hold, and how far it is from the next position."""

        async def direct(referee: Referee) -> object:
            return Items(await referee.queries.holds(self.id))

        return (await answer(self._link, Items[Hold], self._call("/holds", direct))).items

    async def fork(self, ruling: int | None = None, *, title: str | None = None) -> "AsyncEncounter":
        """A new encounter with its own dice, and the standing rulings up to this one: by default, all."""
        body = as_json({"ruling": ruling, "title": title}, "fork")
        call = self._call("/forks", lambda referee: referee.fork(self.id, **body), body=body, slow=True)
        opened = await answer(self._link, Created, call)
        return AsyncEncounter(self._link, opened.id, opened.tokens, opened.links)

    async def export(self) -> bytes:
        """All of it that the token may see, as CloudEvents in JSON Lines."""
        return await self._link.ask(
            self._call(
                "/export", lambda referee: referee.proofs.export(self.id), accept=JSON_LINES, slow=True
            )
        )

    async def verify(self, *, head: str | None = None) -> "Report":
        """Have the service check its own record. `head` is a hash that was noted earlier."""
        from tussle.engine.proof import Report

        query = as_json({"head": head}, "head")
        call = self._call(
            "/verify", lambda referee: referee.proofs.verify(self.id, head=head), query, slow=True
        )
        return await answer(self._link, Report, call)
