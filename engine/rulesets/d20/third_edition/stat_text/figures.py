"""The figures that both games take from a stat block."""

import re
from fractions import Fraction

from tussle.engine.api import Doubt, Reading
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.sizes import SIZES
from tussle.engine.rulesets.d20.stat_text.draft import Draft
from tussle.engine.rulesets.d20.stat_text.figures import SIGNED, figure
from tussle.engine.rulesets.d20.third_edition.stat_text.attacks import take_attacks
from tussle.engine.rulesets.d20.third_edition.stat_text.limbs import words_in, words_of
from tussle.engine.rulesets.d20.third_edition.stat_text.names import which_name
from tussle.engine.rulesets.d20.third_edition.stat_text.printed import HIT_POINTS, Printed, items_of
from tussle.engine.rulesets.d20.third_edition.stats import UNARMED

_WORN = re.compile(r"natural|armor|shield|buckler|mail|plate|leather|chain|hide", re.IGNORECASE)
_ARMOR = re.compile(r"(?<!natural )armor|mail|plate", re.IGNORECASE)
_AGAINST_TOUCH = re.compile(r"size|dex|wis|dodge|deflection|insight|luck|profane|sacred|monk", re.IGNORECASE)
_FREEDOM = re.compile(r"(?:and |ring of )?freedom of movement(?: \(self only\))?", re.IGNORECASE)
_GRAPPLING = re.compile(r"(?:and )?(?:being )?grappl(?:es?|ed|ing)", re.IGNORECASE)
_REDUCTION = re.compile(r"\b(?:DR|damage reduction) (\d{1,3} ?/[^,;()]{1,40})", re.IGNORECASE)
_IN_ARMOR = re.compile(r"\d++ ft\.? \((\d{1,3}) ft\.? (?:in|with) [^()]{0,30}(?:armor|mail|plate)\)")
_WIELDS = re.compile(r"(?<!can )(?<!may )(?<!not )\bwields? an? (?:\w+,? ){0,2}two-handed (\w+)")
_IN_ONE_HAND = re.compile(
    r"\b(?:can|may) wield (?:the|its|an?) (\w+) (?:in|with) one hand(?: in (\w+) form)?\."
)
_HIT_DICE = re.compile(rf"(?P<count>\d{{1,2}}|1/[2-8]) ?d(?P<sides>\d{{1,2}}) ?(?P<bonus>{SIGNED})?$")
_FOOTNOTES = re.compile(r"(?<=[a-z)])\s?(?:[BM]|APG|UC|UM|ACG)$")


def shared_figures(printed: Printed) -> Draft:
    draft, entries = Draft(printed.name, printed.line, fault=printed.fault), printed.entries
    if len(printed.names) > 1:
        draft.doubts.append(which_name(printed.names))
    if printed.size:
        draft.stats["size"] = printed.size
    else:
        draft.assumed.append("No size was found, so it is Medium.")
    _take_armor(entries.get("AC"), draft)
    _take_hit_points(entries, draft)
    initiative = _first_initiative(entries.get("Init"))
    draft.take("initiative", "Init", initiative, rf"{SIGNED}|0|\d{{1,2}}(?! ?\()")
    _take_speed(entries, draft)
    if (dexterity := score(printed, "Dex", draft)) is None:
        draft.assumed.append("No Dexterity score was found, so it counts as 10.")
    else:
        draft.stats["dexterity"] = dexterity
    if escape := skill(printed, "Escape Artist", draft):
        draft.stats["escape_artist"] = figure(escape)
    if modifier(dexterity or 10) < 0:
        _ask_for_its_sign("initiative", "Init", initiative, draft)
        _ask_for_its_sign("escape_artist", "Escape Artist", escape, draft)
    for label in ("Melee", "Attack", "Full Attack", "Ranged"):
        take_attacks(entries.get(label, ""), draft, ranged=label == "Ranged")
    draft.say_if_it_has_no_attack()
    draft.assumed += [
        f"No damage to hit points was found for {each['name']}, so it deals none."
        for each in draft.stats.get("attacks", [])
        if "damage" not in each
    ]
    _take_both_hands(printed, draft)
    _take_one_hand(printed, draft)
    _take_unarmed(printed, draft)
    if reduction := _REDUCTION.search(f"DR {entries.get('DR')}; {entries.get('SQ')}"):
        draft.left_out.append(f"damage reduction {reduction[1].strip()}")
    if has_feat(printed, "Improved Grapple"):
        draft.stats["improved_grapple"] = True
    if bodiless := re.search(r"\b(?:swarm|incorporeal)\b", printed.kind):
        draft.stats["cannot_be_grappled"] = True
        draft.assumed.append(f"Its subtype is {bodiless[0]}, so it cannot be grappled.")
    elif _is_always_free(printed):
        draft.stats["cannot_be_grappled"] = True
        draft.assumed.append(
            "It has freedom of movement or is immune to grappling, so it cannot be grappled."
        )
    return draft


def check_maneuver_sign(stat: str, label: str, text: str, printed: Printed, draft: Draft) -> None:
    """A small or a weak creature's bonus may be below zero."""
    if printed.size in SIZES[: SIZES.index("medium")] or modifier(score(printed, "Str", draft) or 10) < 0:
        _ask_for_its_sign(stat, label, text, draft)


def _ask_for_its_sign(stat: str, label: str, text: str | None, draft: Draft) -> None:
    """A copy from a PDF may have lost every minus."""
    if text and text[0].isdecimal() and (bonus := draft.stats.get(stat)):
        if re.search(r"(?:\(|, )\d", text[:100]):
            draft.refuse(f"{label} is {text[:40]!r}, with no signs. Put + or - before each figure.")
        readings = [
            Reading(way, f"{each:+}", {stat: each}) for way, each in (("plus", bonus), ("minus", -bonus))
        ]
        draft.doubts.append(
            Doubt(f"{stat}_sign", f"Its {label} is {bonus}, with no sign. Which is it?", readings)
        )


def _take_hit_points(entries: dict[str, str], draft: Draft) -> None:
    hit_dice = entries.get("Hit Dice", "")
    in_brackets = HIT_POINTS.search(hit_dice)
    printed = entries.get("hp", in_brackets[1].replace(",", "") if in_brackets else None)
    if printed is not None or not (dice := _HIT_DICE.match(hit_dice)):
        draft.take("hp", "hp", printed and re.sub(r"^(\d++)/\1\b", r"\1", printed), r"\d{1,4}")
        return
    average = Fraction(dice["count"]) * (int(dice["sides"]) + 1) / 2 + figure(dice["bonus"] or "0")
    draft.stats["hp"] = max(1, int(average))
    draft.assumed.append("It gives no hit points, so they are the average of its Hit Dice.")


def _take_speed(entries: dict[str, str], draft: Draft) -> None:
    draft.take_speed(entries.get("Speed"))
    if (slowed := _IN_ARMOR.match(entries.get("Speed", ""))) and _ARMOR.search(entries.get("AC", "")[:400]):
        draft.stats["speed"] = int(slowed[1])
        draft.assumed.append(f"Its speed is that in its armor, {slowed[1]}.")


def _is_always_free(printed: Printed) -> bool:
    """Not by a spell that it must first cast, or only in some place."""
    lines = ("Defensive Abilities", "SQ", "Constant", "Gear", "Other Gear", "Possessions")
    items = (each for line in lines for each in items_of(printed.entries.get(line, "")))
    immunities = items_of(printed.entries.get("Immune", ""))
    return any(map(_FREEDOM.fullmatch, items)) or any(map(_GRAPPLING.fullmatch, immunities))


def score(printed: Printed, ability: str, draft: Draft) -> int | None:
    abilities = printed.entries.get("Str", "")[:150]
    given = re.search(rf"\b{ability}\b:? ?([^,;]*)", abilities, re.IGNORECASE)
    if found := given and re.match(r"\d{1,3}(?!\w|[. ]\d)", given[1]):
        return int(found[0])
    if given and not re.match(r"[-—Øø]+(?!\d)|$", given[1]):
        draft.refuse(f"{ability} is {given[1][:40]!r}. Give the score.")
    return None


def skill(printed: Printed, name: str, draft: Draft) -> str | None:
    """Its bonus, as printed."""
    skills = printed.entries.get("Skills", "")
    found = re.search(rf"\b{name} ?({SIGNED}|\d{{1,3}}\b)( [-+]?\d++)?", skills, re.IGNORECASE)
    # After a signed bonus, only a lone digit could be a part of it.
    if found and found[2] and (found[1].isdecimal() or len(found[2].strip()) == 1):
        draft.left_out.append(f"its {name}, which is not one figure")
        return None
    return found[1] if found else None


def has_feat(printed: Printed, name: str) -> bool:
    feats = (_FOOTNOTES.sub("", each).lower() for each in items_of(printed.entries.get("Feats", "")))
    return any(re.match(rf"(?:and )?{name.lower()}\b(?! arrows)", each) for each in feats)


def _take_armor(line: str | None, draft: Draft) -> None:
    if line is None:
        draft.refuse("Its Armor Class was not found. Write it like AC 15, touch 10.")
    draft.take("ac", "AC", line, r"-?\d{1,2}")
    parts = re.search(r"\(([^()]*)\)", (line or "")[:400])
    if touch := re.search(r"\btouch:? ?(-?\d{1,2})(?!\w| \d)", line or "", re.IGNORECASE):
        draft.stats["touch_ac"] = int(touch[1])
    elif "ac" in draft.stats:
        _work_out_touch(parts[1] if parts else "", draft)
    if dodge := sum(
        map(int, re.findall(r"\+(\d{1,2}) dodge(?= ?(?:[,;]|$))", parts[1] if parts else "", re.IGNORECASE))
    ):
        draft.stats["dodge"] = dodge
    if re.search(r"(?:\bor|;) (?:AC )?\d", re.sub(r"\([^()]*\)", "", line or "")[:120]):
        draft.assumed.append("Of its Armor Classes, the first is taken.")


def _work_out_touch(parts: str, draft: Draft) -> None:
    """Only from parts that are each of a kind that is known."""
    bonuses = [(figure(bonus), kind) for bonus, kind in re.findall(rf"(?:^|,) ?({SIGNED})([^,]*)", parts)]
    is_known = all(_WORN.search(kind) or _AGAINST_TOUCH.search(kind) for _, kind in bonuses)
    if is_known and 10 + sum(bonus for bonus, _ in bonuses) == draft.stats["ac"]:
        draft.stats["touch_ac"] = 10 + sum(bonus for bonus, kind in bonuses if not _WORN.search(kind))
        draft.assumed.append("Its touch AC is worked out from the parts of its Armor Class.")
    elif is_known and bonuses:
        worn = sum(bonus for bonus, kind in bonuses if _WORN.search(kind))
        choices = {
            draft.stats["ac"] - worn: "its AC without armor",
            10 + sum(bonus for bonus, _ in bonuses) - worn: "from the other parts",
        }
        readings = [Reading(str(ac), f"{ac}, {how}", {"touch_ac": ac}) for ac, how in choices.items()]
        question = "The parts of its Armor Class do not add up to it. What is its touch AC?"
        draft.doubts.append(Doubt("touch_ac", question, readings))
    else:
        draft.assumed.append("It gives no touch AC, so the default applies.")


def _take_both_hands(printed: Printed, draft: Draft) -> None:
    """Only a paragraph may say that a weapon takes them."""
    told = [text for title, text in printed.paragraphs if title and "one hand" not in text]
    weapons = set(_WIELDS.findall(" ".join(told)))
    for attack in draft.stats.get("attacks", []):
        if weapons & words_of(attack) and not attack.get("ranged"):
            attack["two_handed"] = True


def _take_one_hand(printed: Printed, draft: Draft) -> None:
    """A large creature may need only one for a weapon that usually takes two, perhaps in only one of its forms."""
    for _, text in printed.paragraphs:
        for weapon, form in _IN_ONE_HAND.findall(text):
            for attack in draft.stats.get("attacks", []):
                is_meant = any(word.endswith(weapon) for word in words_of(attack))
                if is_meant and attack.get("two_handed") and words_in(form) <= words_in(printed.name):
                    attack["two_handed"] = False


def _take_unarmed(printed: Printed, draft: Draft) -> None:
    attacks = draft.stats.get("attacks", [])
    if own := next(
        (each for each in attacks if "unarmed" in each["name"].lower() and "damage" in each), None
    ):
        draft.stats["unarmed_damage"] = own["damage"]
    elif printed.size and (strength := score(printed, "Str", draft)) is not None:
        dice, bonus = UNARMED[printed.size], modifier(strength)
        flat_damage = str(max(1, 1 + bonus))
        draft.stats["unarmed_damage"] = flat_damage if dice == "1" else f"{dice}{bonus:+}".removesuffix("+0")
        draft.assumed.append("Its unarmed damage is worked out from its size and Strength.")


def _first_initiative(line: str | None) -> str | None:
    """A mythic creature's is marked with an M, and may have a second after a slash."""
    return line and re.sub(r"(?<=\d)(?:M\b|/).*", "", line)
