"""Who is in a scenario at each step, so that a name in an `expect` can stand for an id."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tussle.engine.encounter.newcomers import with_own_names
from tussle.engine.play.set_up import MOST_COMBATANTS, Entrant, with_ids
from tussle.engine.validation.checking import read
from tussle.engine.validation.names import find_combatant
from tussle.engine.validation.refusals import InvalidError
from tussle.events.state import Combatant, Fields, State


class Cast:
    def __init__(self) -> None:
        self._everyone = State(combatants={})
        self._present = State(combatants={})

    def admit(self, combatants: Any) -> None:
        with suppress(InvalidError):  # The engine will say what is wrong with them.
            entrants = read(combatants, list[Entrant])[:MOST_COMBATANTS]
            entrants = [replace(each, name=each.name or each.creature) for each in entrants]
            entrants = with_ids(entrants, self._everyone.combatants)
            for entrant in with_own_names(entrants, self._present.combatants.values()):
                who = entrant.id or ""
                combatant = Combatant(name=entrant.name or who, side=entrant.side or who)
                self._everyone.combatants[who] = self._present.combatants[who] = combatant

    def follow(self, command: Fields, do: str) -> None:
        if do == "add":
            self.admit(command.get("combatants") or [command.get("combatant")])
        elif do == "remove":
            self._present.combatants.pop(self.id_of(str(command.get("target"))), None)

    def id_of(self, given: str) -> str:
        """What was given, if it names nobody or several."""
        if given in self._everyone.combatants:
            return given
        for state in (self._present, self._everyone):
            with suppress(InvalidError):
                return find_combatant(state, given, "")
        return given
