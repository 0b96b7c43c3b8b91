"""A creature's attacks and its power, from the paragraphs that describe its actions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tussle.engine.api import Fields
from tussle.engine.rulesets.d20.stat_text.draft import Draft, add_attack, stem
from tussle.engine.rulesets.d20.stat_text.figures import count_of
from tussle.engine.rulesets.d20.weapon_names import SHOT_OR_CAST
from tussle.engine.rulesets.dnd5e.stat_blocks.hits import Hit, hit_in
from tussle.engine.rulesets.dnd5e.stat_blocks.hold_limits import COUNT, with_its_size_named
from tussle.engine.rulesets.dnd5e.stat_blocks.holds import Hold, hold_in, tells_of_a_hold

_INSTEAD = r"(?:instead|in place) of (?:dealing )?"
_WHICH_DAMAGE = r"(?:the |its )?(?:normal |usual |(\w+) )?damage"
_INSTEAD_OF_DAMAGE = re.compile(
    rf"{_INSTEAD}damage|{_INSTEAD}{_WHICH_DAMAGE},? [^.]{{0,40}}\b(?:can|may) grapple|"
    rf"\b(?:can|may) grapple [^.]{{1,60}} {_INSTEAD}{_WHICH_DAMAGE}",
    re.IGNORECASE,
)
_BOTH_HIT = re.compile(r"\bboth ((?:[\w-]+ ){0,3})hit", re.IGNORECASE)
_ONLY_IF_BOTH_HIT = re.compile(
    rf"\bIf {_BOTH_HIT.pattern} the same (?:target|creature)(?: [io]n (?:the same|one|a single) turn)?, "
    r"(?:the target|that target|it) is grappled"
)
_MOST_ATTACKS = 30


class Action(NamedTuple):
    """A trait counts as one too."""

    name: str
    text: str


def take_actions(actions: Sequence[Action], draft: Draft) -> None:
    actions = [Action(name, text.replace("’", "'")) for name, text in actions]
    if size := draft.stats.get("size"):
        actions = [Action(name, with_its_size_named(text, draft.name, size)) for name, text in actions]
    attacks: list[Fields] = []
    powers = []
    for action in actions:
        if hit := hit_in(action.text):
            for attack in _attacks(action.name, hit, actions, draft) if len(attacks) < _MOST_ATTACKS else ():
                add_attack(attacks, attack)
        elif (hold := hold_in(action.text)) and "escape_dc" in hold.terms:
            powers.append((action, hold))
        else:
            draft.left_out.append(action.name)
    for action, hold in powers:
        if not _joins_an_attack(action, hold, actions, attacks, draft):
            _take_power(action.name, hold, draft)
    if attacks:
        draft.stats["attacks"] = attacks[:_MOST_ATTACKS]


def _attacks(name: str, hit: Hit, actions: Sequence[Action], draft: Draft) -> list[Fields]:
    if hit.bonus is None:
        draft.left_out.append(f"the attack {name}, which has no bonus")
        return []
    attack: Fields = {"name": name, "bonus": hit.bonus}
    if hit.parts:
        attack["damage"] = hit.damage()
    elif re.match(r"\(?\d", hit.rest):
        draft.refuse(f"The damage of {name} cannot be read. Write it like Hit: 10 (2d6 + 3) slashing damage.")
    if hit.is_ranged or (hit.is_ranged is False and SHOT_OR_CAST.search(name)):
        attack["ranged"] = hit.is_ranged
    hold = hold_in(hit.rest, hit.aim)
    if hold.does_more if hold else re.search(r"\w", hit.rest):
        draft.left_out.append(f"the rest of {name}")
    if not hold:
        if tells_of_a_hold(hit.rest):
            draft.assumed.append(f"{name} has an escape DC, but no grapple was understood in it. Check it.")
        return [attack]
    is_second = hold.needs == "a circumstance" and _ONLY_IF_BOTH_HIT.search(hit.rest)
    if hold.needs in ("a roll", "a circumstance") and not is_second:
        _take_power(name, hold, draft)
        return [attack]
    grappling = attack | {"grapples": _terms(name, hold, actions, draft)}
    if is_second:
        return [attack, grappling | {"name": f"{name} (second hit)"}]
    if instead := _INSTEAD_OF_DAMAGE.search(hit.rest):
        forgone = instead[1] or instead[2]
        left = {"damage": damage} if forgone and (damage := hit.damage(but=forgone)) else {}
        return [attack, _without(grappling, "damage") | left | {"name": f"{name} (grapple)"}]
    return [attack, grappling | {"name": f"{name} (grapple)"}] if hold.needs == "a choice" else [grappling]


def _without(attack: Fields, field: str) -> Fields:
    return {key: value for key, value in attack.items() if key != field}


def _terms(name: str, hold: Hold, actions: Sequence[Action], draft: Draft) -> Fields:
    """A trait may say how many tendrils there are."""
    limbs = re.compile(rf"can have up to {COUNT} {re.escape(stem(name))}s at a time")
    found = next(filter(None, (limbs.search(each.text) for each in actions)), None)
    if found and "at_most" not in hold.terms:
        return hold.terms | {"at_most": count_of(found[1])}
    draft.left_out += [f"any {term} in {name}'s hold" for term in hold.unread]
    return hold.terms


def _joins_an_attack(
    power: Action, hold: Hold, actions: Sequence[Action], attacks: list[Fields], draft: Draft
) -> bool:
    """One that follows from a hit is another form of that attack."""
    title = power.name.partition(" (")[0]
    invokes = f"subjected to its {title}"
    invoking = {each.name: each.text.partition(invokes)[2] for each in actions if invokes in each.text}
    both_hit = hold.needs != "a roll" and _BOTH_HIT.search(power.text)
    told = stem(power.text)
    for attack in attacks:
        named = stem(attack["name"])
        is_repeated = both_hit and (stem(both_hit[1]) == f"{named} attack " or f"two {named} attack" in told)
        if is_repeated or attack["name"] in invoking:
            name = f"{attack['name']} ({'second hit' if is_repeated else title})"
            more = invoking.get(attack["name"])
            whole = (hold_in(f"{power.text} {more}") if more else None) or hold
            add_attack(attacks, attack | {"name": name, "grapples": _terms(name, whole, actions, draft)})
            draft.assumed.append(f"The grapple of {title} is the attack {name}.")
            return True
    return False


def _take_power(name: str, hold: Hold, draft: Draft) -> None:
    """The first that a Strength or Dexterity save avoids is kept. Of any other, the GM is told."""
    terms = hold.terms
    if not hold.save or "escape_dc" not in terms or "power" in draft.stats:
        figures = [f"{key}={str(terms[key]).lower()}" for key in ("escape_dc", "restrains") if key in terms]
        draft.assumed.append(
            f"{name} does not grapple by a hit alone. For its hold, send {' '.join(['grapple', *figures])}."
        )
        return
    draft.stats["power"] = _without(terms, "at_most") | hold.save
    draft.assumed.append(f"Its grapple is {name}: the save and the hold, with the rest left to you.")
