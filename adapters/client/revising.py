"""Settling a dispute. `more` is whatever else `do` takes, such as `rolls` and `if_version`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.adapters.client.commanding import Commanding
from tussle.projections.result import StepResult


class Revising(Commanding):
    async def undo(
        self, /, ruling: int | None = None, *, reason: str | None = None, preview: bool = False, **more: Any
    ) -> StepResult:
        """Strike a ruling, by default the last that stands, and decide the later ones again."""
        return await self._send("undo", ruling=ruling, reason=reason, preview=preview or None, **more)

    async def redo(
        self, /, ruling: int | None = None, *, reason: str | None = None, preview: bool = False, **more: Any
    ) -> StepResult:
        """Restore a struck ruling with its dice, by default what the latest undo struck."""
        return await self._send("redo", ruling=ruling, reason=reason, preview=preview or None, **more)

    async def rewind(
        self, /, ruling: int, *, reason: str | None = None, preview: bool = False, **more: Any
    ) -> StepResult:
        """Strike a ruling and all that were played after it."""
        return await self._send("rewind", ruling=ruling, reason=reason, preview=preview or None, **more)

    async def amend(
        self,
        /,
        ruling: int,
        set: Mapping[str, Any] | None = None,
        *,
        reroll: str | Sequence[str] = (),
        reason: str | None = None,
        preview: bool = False,
        **more: Any,
    ) -> StepResult:
        """Replace some of a ruling's parameters or typed rolls, or order rolls made again."""
        return await self._send(
            "amend",
            ruling=ruling,
            set=set and dict(set),
            reroll=[reroll] if isinstance(reroll, str) else list(reroll) or None,
            reason=reason,
            preview=preview or None,
            **more,
        )

    async def insert(
        self,
        /,
        before: int,
        command: Mapping[str, Any],
        *,
        reason: str | None = None,
        preview: bool = False,
        **more: Any,
    ) -> StepResult:
        """Play a forgotten ruling before another. The result's `inserted` is its number."""
        return await self._send(
            "insert", before=before, command=dict(command), reason=reason, preview=preview or None, **more
        )

    async def correct(
        self,
        /,
        target: str | None = None,
        stats: Mapping[str, Any] | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        rules_version: int | None = None,
        reason: str | None = None,
        preview: bool = False,
        **more: Any,
    ) -> StepResult:
        """Change a combatant's stats, the house rules or the rules' version, as if they had been so from the start."""
        return await self._send(
            "correct",
            target=target,
            stats=stats and dict(stats),
            options=options and dict(options),
            rules_version=rules_version,
            reason=reason,
            preview=preview or None,
            **more,
        )

    async def dispute(self, /, ruling: int, reason: str, **more: Any) -> StepResult:
        """Mark a ruling as disputed, until the GM upholds or revises it."""
        return await self._send("dispute", ruling=ruling, reason=reason, **more)

    async def uphold(self, /, ruling: int, reason: str | None = None, **more: Any) -> StepResult:
        """Close a ruling's open disputes, and let it stand."""
        return await self._send("uphold", ruling=ruling, reason=reason, **more)

    async def _send(self, do: str, /, **parameters: Any) -> StepResult:
        return await self.do(do, **{name: value for name, value in parameters.items() if value is not None})
