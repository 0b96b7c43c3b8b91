"""Every roll, followed through the revisions and held against its secret. It needs no rules."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tussle.engine.dice.faces import MisreadError, check_faces
from tussle.engine.dice.fair import FairDice, Throw
from tussle.engine.proof.report import FaultError, Findings
from tussle.events import facts
from tussle.events.dice import Dice, Faces
from tussle.events.envelope import Event
from tussle.events.record import digest

_RollKey = tuple[int, str | int, int]
"""Its ruling, its name and its attempt."""


def revealed_secrets(events: Iterable[Event]) -> dict[str, bytes]:
    """By their hashes, so that a false one is never taken for a commitment's."""
    revealed = (_secret(event.fact) for event in events if isinstance(event.fact, facts.SecretRevealed))
    return {digest(secret): secret for secret in revealed if secret}


class RollChecker:
    def __init__(self, secrets: dict[str, bytes], findings: Findings) -> None:
        self._secrets, self._findings = secrets, findings
        self._commitments: dict[int, str] = {}
        self._committed: set[str] = set()
        self._spent = False
        """The latest secret is out."""
        self._fallen: dict[tuple[int, str], facts.DiceRolled] = {}
        self._discards: Counter[tuple[int, str]] = Counter()
        self._inserted_at: dict[int, int] = {}
        self._veiled: set[int] = set()
        """Rulings with a secret roll, which a revision may show long after it fell."""
        self._rolls: dict[_RollKey, tuple[int, facts.DiceRolled]] = {}
        self._raised: dict[_RollKey, int] = {}
        """Results above their dice's total. Only the rules can tell a minimum from a forgery."""
        self._just_raised: list[_RollKey] = []

    @property
    def secret_number(self) -> int:
        return len(self._commitments)

    def dice(self, number: int | None) -> FairDice | None:
        secret = self._secrets.get(self._commitments.get(number or 0, ""))
        return FairDice(secret, number) if secret and number else None

    def enter(self, act: Sequence[Event], *, inherited: bool) -> None:
        """Raises FaultError."""
        made: set[str | None] = set()
        self._just_raised = []
        for event in act:
            match fact := event.fact:
                case facts.SecretCommitted():
                    self._commit(event.seq, fact)
                case facts.SecretRevealed():
                    self._reveal(event.seq, fact)
                case facts.DiceRolled():
                    self._roll(event.seq, event.ruling or 0, fact, made, inherited)
                case facts.RulingRevised():
                    self._revise(event.seq, fact)
        ending = next((event for event in act if _ends(event.fact)), None)
        if ending and act[-1].last and not self._spent:
            raise FaultError(
                ending.seq,
                "secret",
                f"Event {ending.seq} ends the encounter, but no dice secret is revealed.",
            )

    def bear_out_results(self) -> None:
        """The rules gave the act that was last entered, results and all."""
        for key in self._just_raised:
            del self._raised[key]

    def close(self) -> None:
        """Count each roll once, however many revisions repeat it."""
        for seq in self._raised.values():
            self._findings.skip("raised_results", seq)
        for key, (seq, roll) in self._rolls.items():
            if gap := self._gap(roll):
                self._findings.skip(gap, seq)
            elif key not in self._raised:
                self._findings.checked["rolls"] += 1

    def _gap(self, roll: facts.DiceRolled) -> str | None:
        if roll.source in ("entered_faces", "entered_result"):
            return "typed_dice"
        if roll.source == "inherited":
            return "inherited_dice"
        if roll.dice is None:
            return "sealed_dice"
        if self.dice(roll.secret_number):
            return None
        return "secret_not_out" if roll.secret_number == self.secret_number else "secret_lost"

    def _commit(self, seq: int, fact: facts.SecretCommitted) -> None:
        if fact.secret_number != self.secret_number + 1 or fact.commitment in self._committed:
            raise FaultError(
                seq, "secret", f"Event {seq} does not commit to a new dice secret, the next in turn."
            )
        self._commitments[fact.secret_number] = fact.commitment
        self._committed.add(fact.commitment)
        self._spent = False

    @property
    def _latest(self) -> str | None:
        return self._commitments.get(self.secret_number)

    def _reveal(self, seq: int, fact: facts.SecretRevealed) -> None:
        secret = _secret(fact)
        if fact.secret_number != self.secret_number or not secret or digest(secret) != self._latest:
            raise FaultError(
                seq, "secret", f"Event {seq} reveals a dice secret that was not the one committed to."
            )
        self._spent = True
        self._findings.checked["secrets"] += 1

    def _revise(self, seq: int, revised: facts.RulingRevised) -> None:
        if revised.before is not None:
            self._inserted_at.setdefault(revised.number, seq)
        for name in revised.discarded:
            self._fallen.pop((revised.number, name), None)
            self._discards[revised.number, name] += 1
        made: set[str | None] = set()
        for fact in revised.facts:
            if isinstance(fact, facts.DiceRolled):
                self._roll(seq, revised.number, fact, made, inherited=False)

    def _roll(
        self, seq: int, ruling: int, roll: facts.DiceRolled, made: set[str | None], inherited: bool
    ) -> None:
        """`made` holds the ruling's rolls so far."""
        if roll.name is None:
            self._veiled.add(ruling)
            made.add(f"\n{len(made)}")
            self._rolls.setdefault((ruling, len(made), 0), (seq, roll))
            return
        first = self._fallen.get((ruling, roll.name))
        wrong: str | None
        if (roll.source == "restated") != (roll.name in made):
            wrong = "is not marked for what it is"
        elif roll.source == "restated":
            return
        else:
            wrong = _changed(first, roll) if first else self._wrong_origin(seq, ruling, roll, inherited)
            wrong = wrong or self._wrong_faces(ruling, roll) or _wrong_result(roll)
        if wrong:
            raise FaultError(
                seq, "die", f"In event {seq}, ruling {ruling}'s roll {roll.name[:60]!r} {wrong}."
            )
        made.add(roll.name)
        key, total = (ruling, roll.name, roll.attempt), _total(roll)
        if total is not None and roll.result != total and key not in self._raised:
            self._raised[key] = seq
            self._just_raised.append(key)
        if not first or first.dice is None:
            self._fallen[ruling, roll.name] = roll
            self._rolls[key] = seq, roll

    def _wrong_origin(self, seq: int, ruling: int, roll: facts.DiceRolled, inherited: bool) -> str | None:
        discards, inserted_at = self._discards[ruling, roll.name or ""], self._inserted_at.get(ruling)
        attempts = {0} if inserted_at == seq else {discards + 1}
        if inserted_at and ruling in self._veiled and not discards:
            attempts.add(0)
        if roll.attempt not in attempts:
            return f"is marked as attempt {roll.attempt}, which the amendments do not bear out"
        if ruling in self._veiled:
            return None
        if roll.source == "inherited":
            return None if inherited else "is marked as inherited, but is not from a fork's parent"
        if roll.first_use:
            return "is marked as revised, but had not been made"
        if roll.source is None or (roll.source != "service" and roll.secret_number is not None):
            return "is not marked for what it is"
        if roll.source == "service" and (roll.secret_number != self.secret_number or self._spent):
            return "is not from the secret that the dice were bound to then"
        return None

    def _wrong_faces(self, ruling: int, roll: facts.DiceRolled) -> str | None:
        if roll.source != "service" or roll.dice is None:
            return None
        dice = _dice_of(roll)
        if dice is None or roll.faces is None or len(roll.faces) != dice.count:
            return "does not have a face for each of its dice"
        if fair := self.dice(roll.secret_number):
            given = fair.throw(Throw(ruling, roll.name or "", roll.attempt, dice)).faces
            if given != roll.faces:
                return f"shows {_faces(roll.faces)}, but the dice secret gives {_faces(given)}"
        try:
            check_faces(roll.faces, dice)
        except MisreadError:
            return "shows faces that its dice cannot"
        return None


def _changed(first: facts.DiceRolled, roll: facts.DiceRolled) -> str | None:
    same = (first.source, first.secret_number, first.attempt) == (
        roll.source,
        roll.secret_number,
        roll.attempt,
    )
    if first.dice is not None and roll.dice is not None:
        same &= (first.dice, first.explodes, first.faces) == (roll.dice, roll.explodes, roll.faces)
        same &= _first_use(first) == _first_use(roll)
    return None if same else "is not as it fell, though no amendment threw it out"


def _ends(fact: facts.Fact) -> bool:
    return isinstance(fact, facts.EncounterEnded) or (
        isinstance(fact, facts.StateCorrected) and fact.state.ended
    )


def _wrong_result(roll: facts.DiceRolled) -> str | None:
    total = _total(roll)
    if total is None or (roll.result is not None and roll.result >= total):
        return None
    return f"has the result {roll.result}, but comes to {total}"


def _total(roll: facts.DiceRolled) -> int | None:
    if roll.first_use:
        return roll.first_use.result + _level(roll) - roll.first_use.level
    if roll.source == "service" and roll.faces is not None and (dice := _dice_of(roll)):
        return dice.total(roll.faces) + (roll.bonus or 0)
    return None


def _first_use(roll: facts.DiceRolled) -> facts.FirstUse:
    return roll.first_use or facts.FirstUse(roll.result or 0, _level(roll))


def _level(roll: facts.DiceRolled) -> int:
    return (roll.step or 0) + (roll.bonus or 0)


def _dice_of(roll: facts.DiceRolled) -> Dice | None:
    try:
        return Dice.parse(roll.dice or "", explodes=roll.explodes)
    except ValueError:
        return None


def _faces(faces: Faces) -> str:
    return ", ".join("+".join(map(str, die[:20])) for die in faces[:20])


def _secret(fact: facts.SecretRevealed) -> bytes | None:
    return bytes.fromhex(fact.secret) if re.fullmatch("[0-9a-f]{64}", fact.secret) else None
