"""An encounter with no store and no event loop, so that a rule's test is a few lines."""

import random
from collections.abc import Mapping
from typing import Any

from tussle.adapters.conformance.breach import BreachError, require
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.encounter.dispatch import rule_on
from tussle.engine.encounter.scenario import opening, read_scenario
from tussle.engine.play.decision import Decision
from tussle.engine.play.legal_options import Option, legal_options
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.versions import rules_of
from tussle.engine.validation.checking import as_json
from tussle.engine.validation.refusals import RefusalError
from tussle.events.record import Record, Stored
from tussle.events.roles import GM, Role
from tussle.events.state import Fields
from tussle.projections.chronicle import Chronicle
from tussle.projections.result import StepResult, step_result
from tussle.projections.state import StateView

AT = "2030-01-02T03:04:05.000Z"


class Table:
    """`Table(RULESET, mica={...stats})`, then `table.do("mica", "grapple", "ghoul", rolls=...)`.

    `side`, `hidden` and `name` may stand among a combatant's stats. `table["mica"]` is their served state.
    """

    def __init__(
        self, rules: Ruleset, /, *, options: Fields | None = None, seed: int = 0, **combatants: Fields
    ) -> None:
        self.rules = rules
        self.rulesets: Mapping[str, Ruleset] = {rules.name: rules}
        self.entropy = random.Random(seed).randbytes
        self.encounter = Encounter("table")
        self.records: list[Record] = []
        entrants = [_entrant(who, stats) for who, stats in combatants.items()]
        self.scenario = {
            "ruleset": rules.name,
            "rules_version": rules.version,
            "options": options or {},
            "combatants": entrants,
        }
        scenario = read_scenario(self.scenario, self.rulesets)
        for decision in opening(self.encounter, scenario, self.rulesets, self.entropy):
            self._store(decision, GM)

    def __getitem__(self, who: str) -> Fields:
        return self.state.combatants[who]

    @property
    def chronicle(self) -> Chronicle:
        return self.encounter.chronicle

    @property
    def state(self) -> StateView:
        return self.chronicle.acts[-1].view

    def do(self, actor: str, maneuver: str, target: str | None = None, **parameters: Any) -> StepResult:
        return self.send({"actor": actor, "do": maneuver, "target": target, **parameters})

    def gm(self, do: str, **parameters: Any) -> StepResult:
        """A command with no actor, or a revision."""
        return self.send({"do": do, **parameters})

    def send(self, command: Fields, by: Role = GM) -> StepResult:
        decision = rule_on(self.encounter, self.rulesets, as_json(command, "command"), self.entropy, by)
        self._store(decision, by)
        return step_result(self.encounter.seen_by(by).acts[-1], decision.warnings)

    def refusal(
        self,
        actor: str,
        maneuver: str,
        target: str | None = None,
        *,
        code: str = "illegal",
        **parameters: Any,
    ) -> str:
        """The message of a refusal that must come, with that code."""
        try:
            result = self.do(actor, maneuver, target, **parameters)
        except RefusalError as refusal:
            require(refusal.code == code, f"It was refused as {refusal.code}, not {code}: {refusal.message}")
            return refusal.message
        raise BreachError(f"{maneuver} was not refused: {' '.join(result.lines)}")

    def options(self, who: str, role: Role = GM) -> list[Option]:
        return legal_options(rules_of(self.chronicle, self.rulesets), self.chronicle.state, who, role)

    def reloaded(self) -> Encounter:
        """The encounter as another process would read it from the stored bytes."""
        encounter = Encounter(self.encounter.id)
        encounter.load([Stored(seq, record.encode()) for seq, record in enumerate(self.records, 1)])
        return encounter

    def _store(self, decision: Decision, by: Role) -> None:
        written = self.encounter.write(decision, by=by, at=AT, salt=lambda: self.entropy(16).hex())
        self.encounter.absorb(written)
        self.encounter.keep_secrets(decision.private)
        self.records += [each.record for each in written]


def table_for(rules: Ruleset, scenario: Fields, seed: int, hidden: tuple[str, ...], options: Fields) -> Table:
    """The combatants of a scenario, as c0, c1 and so on, before any ruling."""
    combatants = {
        f"c{n}": {**(each.get("stats") or {}), "side": each.get("side", f"c{n}"), "hidden": f"c{n}" in hidden}
        for n, each in enumerate(scenario["combatants"])
    }
    return Table(rules, seed=seed, options=(scenario.get("options") or {}) | options, **combatants)


def _entrant(who: str, stats: Fields) -> Fields:
    beside: Fields = {name: stats[name] for name in ("side", "hidden", "name") if name in stats}
    return {
        "id": who,
        **beside,
        "stats": {name: value for name, value in stats.items() if name not in beside},
    }
