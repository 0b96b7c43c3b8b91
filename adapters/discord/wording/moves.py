"""A combatant's maneuvers and their odds, and the call to answer a move that waits."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.adapters.client.answers import AwaitedAnswer, Odds, Option, StateView, percent
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id, digest
from tussle.adapters.discord.wording.message import (
    LONGEST_NAME,
    MOST_CHOICES,
    Button,
    Choice,
    Menu,
    Message,
    Row,
    bold,
    fitted,
    in_rows,
    mentions,
    spaced,
)
from tussle.adapters.discord_text import clipped, escaped

_MOVES_A_PAGE = 3 * MOST_CHOICES
_MOST_ANSWERS = 14
_SHORT_NAME = 30


def wait_message(wait: AwaitedAnswer, fight: str, users: Sequence[int]) -> Message:
    who = digest(wait.combatant)
    if wait.request:
        buttons = [
            Button("Type the dice", custom_id(Verb.GIVE_ROLL, fight, wait.request, who), "primary"),
            Button("What do I roll?", custom_id(Verb.SHOW_REQUEST, fight, wait.request, who)),
        ]
    else:
        answers = {digest(each.command): each for each in wait.answers[:_MOST_ANSWERS]}
        buttons = [
            Button(_answer(each), custom_id(Verb.ANSWER, fight, wait.since, who, command), "primary")
            for command, each in answers.items()
        ]
        buttons.append(
            Button("Odds and details" if answers else "Answer", custom_id(Verb.MOVES, fight, who, 0))
        )
    return Message(f"{mentions(users)} {escaped(wait.line)}".strip(), in_rows(buttons), users)


def moves_message(
    state: StateView, who: str, odds: Sequence[tuple[Option, Odds]], page: int, since: int
) -> Message:
    """`since` is that of the move which they must answer, or 0."""
    reasons = {each.withheld for _, each in odds}
    shared = reasons.pop() if len(reasons) == 1 else None  # Why none has odds is said only once.
    ordered = sorted(odds, key=lambda each: is_against_an_ally(each[0], who, state))
    choices = {
        digest(option.command): Choice(
            move_in_words(option.title, option.command, state),
            digest(option.command),
            "" if shared else odds_in_words(chances, state),
        )
        for option, chances in ordered
    }
    pages = max(1, -(-len(choices) // _MOVES_A_PAGE))
    page %= pages
    shown = list(choices.values())[page * _MOVES_A_PAGE :][:_MOVES_A_PAGE]
    rows: list[Row] = [
        Menu(
            "More maneuvers" if at else "Choose a maneuver",
            custom_id(Verb.CHOOSE, state.id, digest(who), since, at),
            shown[at : at + MOST_CHOICES],
        )
        for at in range(0, len(shown), MOST_CHOICES)
    ]
    if pages > 1:
        turn = custom_id(Verb.MOVES, state.id, digest(who), page + 1)
        rows.append([Button(f"Next page ({page + 1} of {pages})", turn)])
    name = bold(state.combatants[who]["name"])
    lines = [f"What does {name} do?" if choices else f"{name} can do nothing now."]
    lines += [f"-# {escaped(shared, 200)}"] if shared else []
    return Message(fitted(lines), rows)


def is_against_an_ally(option: Option, who: str, state: StateView) -> bool:
    """Those are offered last."""
    side = state.combatants[who]["side"]
    return side is not None and state.combatants.get(option.target or "", {}).get("side") == side


def whose_message(state: StateView, combatants: Sequence[str]) -> Message:
    choices = [
        Choice(state.combatants[who]["name"], digest(who), spaced(state.combatants[who]["position"]))
        for who in combatants
    ]
    starts = range(0, len(choices), MOST_CHOICES)[:5]
    rows = [
        Menu("Choose a combatant", custom_id(Verb.WHOSE, state.id, at), choices[at : at + MOST_CHOICES])
        for at in starts
    ]
    return Message("Who acts?", rows)


def move_in_words(title: str, command: Mapping[str, Any], state: StateView) -> str:
    """Such as `Maintain → Ghoul (pin)`."""
    names = {who: fields["name"] for who, fields in state.combatants.items()}
    target = command.get("target")
    aim = f" → {clipped(names.get(target, target), _SHORT_NAME)}" if target else ""
    return f"{clipped(title, _SHORT_NAME)}{aim}{_details(title, command, names)}"


def odds_in_words(odds: Odds, state: StateView) -> str:
    """Such as `75% success · Ghoul grappled 75%`. The target's position is told before the actor's."""
    if odds.success is None:
        return odds.withheld or ""
    parts = [f"{percent(odds.success)} success"] if odds.success or not odds.pending else []
    parts += [f"{percent(odds.pending)} that it waits"] if odds.pending else []
    for who in sorted(odds.positions, key=lambda each: each == odds.command.get("actor")):
        fields = state.combatants.get(who, {})
        parts += [
            f"{clipped(fields.get('name', who), _SHORT_NAME)} {spaced(position)} {percent(chance)}"
            for position, chance in odds.positions[who].items()
            if position != fields.get("position")
        ]
    return " · ".join(parts)


def _answer(option: Option) -> str:
    return clipped(option.title, LONGEST_NAME) + _details(option.title, option.command, {})


def _details(title: str, command: Mapping[str, Any], names: Mapping[str, str]) -> str:
    """Those that the title has already, as Maintain and Pin has `pin`, are left out."""
    in_title = (title, *title.lower().split()[1:])
    details = [
        _detail(name, value, names)
        for name, value in command.items()
        if name not in ("do", "actor", "target", "dice", "rolls") and value not in in_title
    ]
    return f" ({', '.join(details)})" if details else ""


def _detail(name: str, value: object, names: Mapping[str, str]) -> str:
    if isinstance(value, bool):
        return spaced(name) if value else f"{spaced(name)}: no"
    if isinstance(value, dict):
        return f"{spaced(name)}: " + ", ".join(f"{spaced(key)} {each}" for key, each in value.items())
    values = value if isinstance(value, list) else [value]
    return f"{spaced(name)}: " + ", ".join(names.get(str(each)) or spaced(str(each)) for each in values)
