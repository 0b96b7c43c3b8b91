"""The board of holds and penalties."""

from collections.abc import Sequence

from tussle.adapters.client.answers import Board, Standing
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id
from tussle.adapters.discord.wording.message import LONGEST_NAME, Button, Message, bold, fitted, mentions
from tussle.adapters.discord_text import clipped, escaped


def board_message(board: Board, fight: str, turn_of: Sequence[int] = (), *, has_turns: bool) -> Message:
    """Those who are in a hold come first, so that a board that is cut short keeps them."""
    whose = next((each.name for each in board.combatants if each.combatant == board.next), None)
    heading = f"### {escaped(board.title or 'The fight', LONGEST_NAME)} · "
    heading += "ended" if board.ended else f"round {board.round}"
    buttons = [Button("My moves", custom_id(Verb.MOVES, fight, "", 0), "primary")]
    turn = []
    if whose and not board.ended:
        turn = [f"It is {bold(whose)}'s turn. {mentions(turn_of)}".rstrip()]
        buttons += [Button("End the turn", custom_id(Verb.END_TURN, fight, board.version))] * has_turns
    busy = sorted(filter(_has_news, board.combatants), key=lambda each: not each.holds)
    lines = [heading, *map(_standing, busy)]
    if free := [clipped(each.name, LONGEST_NAME) for each in board.combatants if not _has_news(each)]:
        lines.append(f"Free and unhurt: {escaped(', '.join(free))}")
    return Message(fitted(lines, turn), [] if board.ended else [buttons], turn_of if turn else ())


def board_as_text(board: Board) -> str:
    """All of it, however long."""
    return "".join(
        f"{each.name}: {_summary(each) or 'free and unhurt'}\n"
        + "".join(f"  {line}\n" for line in each.penalties)
        for each in board.combatants
    )


def _has_news(standing: Standing) -> bool:
    return bool(_summary(standing) or standing.penalties)


def _summary(standing: Standing) -> str:
    damage = [f"{standing.damage} damage"] if standing.damage else []
    held = " ".join(standing.holds)
    conditions = [each for each in standing.conditions if f"{each} by " not in held]
    return " · ".join([*standing.holds, *conditions, *damage, *standing.harm])


def _standing(standing: Standing) -> str:
    line = " · ".join(filter(None, [bold(standing.name), escaped(_summary(standing), 250)]))
    return "\n".join([line, *(f"-# {escaped(each, 150)}" for each in standing.penalties[-4:])])
