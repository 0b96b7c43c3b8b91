"""What changed in a ruling that was decided again, in words."""

from collections.abc import Iterator

from tussle.events.state import State
from tussle.projections.gist import Difference, Gist
from tussle.projections.wording import listed, spaced, titled


def what_changed(old: Gist, new: Gist, after: State) -> str:
    """It names no figure, since one may be hidden. The ruling's new facts have them."""
    reasons = []
    if old.outcome != new.outcome:
        reasons.append("it is now pending" if new.outcome == "pending" else f"it is now a {new.outcome}")
    for who, opponent in old.positions | new.positions:
        was, now = old.positions.get((who, opponent)), new.positions.get((who, opponent))
        if was != now and who in after.combatants:
            name = after.combatants[who].name
            reasons.append(
                f"it now leaves {name} {titled(now)}"
                if now
                else f"it no longer makes {name} {titled(was or '')}"
            )
            break
    reasons += _about_rolls(old, new)
    if not reasons:
        differing = [
            each
            for each in (*new.differences, *old.differences)
            if (each in old.differences) != (each in new.differences)
        ]
        reasons = list(dict.fromkeys(_about(each, after) for each in differing))[:3]
    return "; ".join(reasons) or "its effects come in another order"


def _about_rolls(old: Gist, new: Gist) -> Iterator[str]:
    differing = [name for name in old.rolls if new.rolls.get(name, old.rolls[name]) != old.rolls[name]]
    for names, sentence in (
        (differing, "the figures for {} differ"),
        ([name for name in new.rolls if name not in old.rolls], "it now rolls {}"),
        ([name for name in old.rolls if name not in new.rolls], "it no longer rolls {}"),
    ):
        if names:
            yield sentence.format(listed(spaced(name or "") for name in names))


def _about(difference: Difference, after: State) -> str:
    name = after.combatants[difference.who].name if difference.who in after.combatants else difference.who
    if difference.what == "target":
        return "it now has another target"
    if difference.who is None and difference.what in ("next", "after_next"):
        return "the turn passes to someone else"
    whose = f"{name}'s" if name else "the"
    return f"the change to {whose} {spaced(difference.what)} differs"
