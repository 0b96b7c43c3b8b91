"""Whoever sent an interaction, and the role in which the service is asked on their behalf."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import msgspec

from tussle.adapters.client import AsyncCampaign, AsyncEncounter
from tussle.adapters.discord.channels import GM, SPECTATOR, Channels, Linked, player
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.custom_ids import digest
from tussle.adapters.discord_text import as_typed


class Draft(Protocol):
    """What someone is putting together over several steps. Its id is that of the interaction that began it."""

    id: int


D = TypeVar("D", bound=Draft)


@dataclass(frozen=True)
class Asker:
    channels: Channels
    interaction: int
    server: int
    channel: int
    user: int
    name: str
    manages_the_channel: bool = False
    bot_lacks: Sequence[str] = ()
    """The permissions that the bot needs in this channel, and has not got."""
    chosen: Sequence[str] = ()
    """In a menu."""
    entered: Mapping[str, str] = field(default_factory=dict)
    """In a form, or so far in a command that is being typed."""

    @property
    def key(self) -> str:
        return idempotency_key(self.interaction)

    @property
    def linked(self) -> Linked:
        if linked := self.channels.linked.get(self.channel):
            return linked
        raise DeclinedError(
            "This channel has no campaign. A GM can begin with /tussle create or /tussle link."
        )

    @property
    def roles(self) -> list[str]:
        return [each.role for each in self.linked.memory.people() if each.user == self.user]

    @property
    def is_gm(self) -> bool:
        return GM in self.roles

    def role(self, combatants: Iterable[str] | None = None) -> str:
        """The GM's, or else the first of theirs among these combatants'. Whether it is enough, the service says."""
        roles = self.roles
        wanted = [GM, *(roles if combatants is None else map(player, combatants))]
        return next((each for each in wanted if each in roles), SPECTATOR)

    def plays(self, combatants: Iterable[str]) -> list[str]:
        roles = self.roles
        return [who for who in combatants if GM in roles or player(who) in roles]

    def require_gm(self, deed: str) -> None:
        """For what only the bot keeps, such as claims, and for the steps before a command that only a GM can send."""
        if not self.is_gm:
            raise DeclinedError(f"Only the GM may {deed}.")

    async def campaign(self) -> AsyncCampaign:
        return await self.linked.campaign(self.role(), self.name)

    async def fight(self, fight: str | None = None, combatant: str | None = None) -> AsyncEncounter:
        """By default the present one. With no combatant, a player takes the role of one of theirs who is in it."""
        view = await (await self.linked.campaign(SPECTATOR)).state()
        if not (fight := fight or view.current):
            raise DeclinedError("There is no fight yet. The GM starts one with /fight start.")
        there = [
            who for each in view.fights if each.id == fight for who in each.members if who in view.members
        ]
        role = self.role(sorted(there, key=lambda who: who != combatant))
        campaign = await self.linked.campaign(role, self.name)
        return await campaign.encounter(fight)

    def keep(self, draft: Draft) -> None:
        self.linked.memory.keep_draft(draft.id, self.user, msgspec.json.encode(draft))

    def draft(self, draft: str, kind: type[D]) -> D:
        if (body := self.linked.memory.draft(int(draft), self.user)) is None:
            raise DeclinedError("That was begun too long ago. Begin it again.")
        return msgspec.json.decode(body, type=kind)


def idempotency_key(interaction: int) -> str:
    return f"discord-{interaction}"


def one_meant(short: str, combatants: Iterable[str]) -> str:
    """The combatant for whom a digest stands."""
    for who in combatants:
        if digest(who) == short:
            return who
    raise DeclinedError("They are no longer here.")


def one_named(words: str, names: Mapping[str, str]) -> str:
    """The id for what was typed, or picked among the suggestions."""
    wanted = as_typed(words).strip().casefold()
    for who, name in names.items():
        if wanted in (who.casefold(), as_typed(name).casefold(), digest(who)):
            return who
    hint = f"Choose from {', '.join(names.values())}." if names else "The GM has added nobody yet."
    raise DeclinedError(f"Nobody is called “{words}”. {hint}")
