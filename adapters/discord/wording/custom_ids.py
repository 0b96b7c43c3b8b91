"""What a button, menu or form does, and to what, in Discord's 100 characters. So each outlives a restart."""

import hashlib
import json
from enum import StrEnum, auto


class Verb(StrEnum):
    """These are written in messages that stay in channels for good, so never rename one."""

    ALLOW = auto()
    AMEND = auto()
    ANSWER = auto()
    ASK_ROLL = auto()
    CANCEL = auto()
    CHANGE_FOES = auto()
    CHOOSE = auto()
    CONFIRM = auto()
    DETAIL = auto()
    DISPUTE = auto()
    END_TURN = auto()
    ENTER = auto()
    FINAL_RESULTS = auto()
    GIVE_ROLL = auto()
    HIDE = auto()
    LINK = auto()
    MOVES = auto()
    OWN_DICE = auto()
    PASTE = auto()
    QUESTION = auto()
    REFUSE = auto()
    REPASTE = auto()
    REVIEW = auto()
    SEND = auto()
    SERVICE_DICE = auto()
    SHOW_REQUEST = auto()
    SWITCHES = auto()
    TYPE_ROLL = auto()
    UNDO = auto()
    UNLINK = auto()
    UPHOLD = auto()
    USE_ROLL = auto()
    WHOSE = auto()
    WITHDRAW_ROLL = auto()


def custom_id(verb: Verb, *parts: str | int) -> str:
    return ":".join([verb, *map(str, parts)])


def parts_of(given: str) -> tuple[str, list[str]]:
    verb, *parts = given.split(":")
    return verb, parts


def digest(value: object) -> str:
    """Stands for what may be too long for an id, such as a combatant or a command."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
