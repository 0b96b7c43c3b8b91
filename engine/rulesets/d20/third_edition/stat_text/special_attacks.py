"""Grab, constrict, rake and swallow whole, from the Special Attacks line or the paragraphs under the block."""

import re

from tussle.engine.api import Doubt, Fields, Reading, listed
from tussle.engine.rulesets.d20.stat_text import COUNTS, DICE, SIGNED, Draft, figure, formula, stem
from tussle.engine.rulesets.d20.third_edition.stat_text.attacks import damage_in
from tussle.engine.rulesets.d20.third_edition.stat_text.figures import has_feat
from tussle.engine.rulesets.d20.third_edition.stat_text.printed import Printed, items_of, sentences_of
from tussle.engine.rulesets.d20.third_edition.stat_text.size_limits import count_of, size_limit
from tussle.engine.rulesets.d20.third_edition.stat_text.unread import leave_out_unread

_SPECIAL = re.compile(
    r"(?:improved )?(grab|constrict|rakes?|swallow whole|fast swallow)(?: ?(?=[(\d+])|$)(.*)", re.IGNORECASE
)
_LINES = ("Special Attacks", "Atk Options", "Special Actions")
_NEVER_GRABS = re.compile(
    r"sting|wing|gore|hoof|hoove|stamp|sword|axe|club|spear|mace|flail|trident|morningstar", re.IGNORECASE
)
_COUNT = rf"\b(\d|{'|'.join(COUNTS)})"
_HOW_MANY = re.compile(
    rf"{_COUNT} (?:\w+ )?(?:claw|talon|rake|hoove|bite|tentacle|leg|attack)", re.IGNORECASE
)
_PASTE_IT = "Paste its paragraph under the block, or give"


def take_special_attacks(printed: Printed, draft: Draft, rake_bonus: int | None = None) -> set[str]:
    """Gives the names of those that it has. `rake_bonus` is offered for a rake whose own is not printed."""
    specials: dict[str, str] = {}
    for item in items_of("; ".join(printed.entries.get(line, "") for line in _LINES)):
        if (found := _SPECIAL.match(item)) and (name := stem(found[1])) not in specials:
            specials[name] = found[2].strip().removeprefix("(").removesuffix(")")
        elif item.lower() != "none":
            draft.left_out.append(item[:60] if found else item.partition("(")[0].strip()[:60])
    if "grab" in specials or any(each.get("grab") for each in draft.stats.get("attacks", [])):
        _take_grab(specials.get("grab", ""), printed, draft)
    elif has_feat(printed, "Snatch"):
        _take_snatch(draft)
    if "constrict" in specials:
        _take_constrict(specials["constrict"], printed, draft)
    if "rake" in specials:
        _take_rake(specials["rake"], printed, draft, rake_bonus)
    if "swallow whole" in specials:
        _take_swallow(specials["swallow whole"], printed, draft)
    leave_out_unread(printed, specials, draft)
    return set(specials)


def _take_grab(aside: str, printed: Printed, draft: Draft) -> None:
    paragraph = printed.paragraph("grab")
    sentences = sentences_of(paragraph)
    told = next((each for each in sentences if re.search(r"\bhits?\b", each)), "")
    limits = [
        each
        for each in sentences
        if re.search(r"\b(?:can|use|uses) (?:\w+ ){0,3}grab\b|\bgrab works\b", each)
    ]
    if size := _largest([aside, told, *limits], printed.size):
        draft.stats["grab_size"] = size
    attacks: list[Fields] = draft.stats.get("attacks", [])
    melee = [each for each in attacks if not each.get("ranged")]
    if any(each.get("grab") for each in attacks):
        return
    others = " ".join(re.findall(r"also use [^.]{0,40}grab([^.]*)", paragraph))
    words = set(re.findall(r"\w+", stem(f"{aside} {told.partition('hit')[2]} {others}")))
    named = [each for each in melee if words & _words_of(each)]
    likely = [each for each in melee if not _NEVER_GRABS.search(each["name"])]
    if named or len(_kinds(likely)) == 1:
        draft.stats["attacks"] = _grabbing(attacks, named or likely)
        if not named and len(_kinds(melee)) > 1:
            draft.assumed.append(
                f"Its grab is taken to go with {likely[0]['name']}, as no other attack could hold."
            )
        if re.search(r"\b(?:both|two|all) (?!sizes?\b)", told):
            draft.assumed.append("Its grab needs more than one hit, which is left to you.")
    elif melee:
        kinds = _kinds(likely) | _kinds(melee)
        readings = [
            Reading(re.sub(r"\W+", "_", kind), same[0]["name"], {"attacks": _grabbing(attacks, same)})
            for kind, same in kinds.items()
        ]
        any_of = (
            [Reading("any", "any of them", {"attacks": _grabbing(attacks, melee)})] if len(kinds) > 1 else []
        )
        question = "No paragraph under the block says which attack grabs. Which does?"
        draft.doubts.append(Doubt("grab", question, [*readings, *any_of, Reading("none", "none", {})]))
    else:
        draft.left_out.append("its grab, for want of an attack")


def _take_snatch(draft: Draft) -> None:
    attacks: list[Fields] = draft.stats.get("attacks", [])
    snatching = [each for each in attacks if _words_of(each) & {"bite", "claw", "talon"}]
    if snatching and not any(each.get("grab") for each in attacks):
        draft.stats["attacks"] = _grabbing(attacks, snatching)
        draft.assumed.append("It has the feat Snatch, so its claws and its bite grab.")


def _words_of(attack: Fields) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", stem(attack["name"]))) - {"the", "and", "with", "attack", "melee"}


def _kinds(attacks: list[Fields]) -> dict[str, list[Fields]]:
    kinds: dict[str, list[Fields]] = {}
    for attack in attacks:
        kinds.setdefault(stem(attack["name"]), []).append(attack)
    return kinds


def _grabbing(attacks: list[Fields], chosen: list[Fields]) -> list[Fields]:
    return [each | {"grab": True} if each in chosen else each for each in attacks]


def _largest(sentences: list[str], own: str) -> str | None:
    limits = {size for each in sentences if (size := size_limit(each, own))}
    return limits.pop() if len(limits) == 1 else None


def _damage(text: str, what: str, draft: Draft) -> str:
    """The first that the text gives, with what is added to it."""
    start = re.search(rf"{DICE}|^\d++(?= ?(?:$|,|\w+ damage|damage|plus|points))", text)
    damage = damage_in(text[start.start() :] if start else "")
    if damage.base and damage.rest and not re.match(r"(?:per|each) round|with a", damage.rest):
        draft.left_out.append(f"{damage.rest[:60]!r} in its {what}")
    return formula(damage.base, *damage.extras) if damage.base else ""


def _own_paragraph(title: str, printed: Printed) -> str:
    """Under a table of several creatures, a paragraph's figures may be another's."""
    return printed.paragraph(title) if printed.columns == 1 else ""


def _take_constrict(aside: str, printed: Printed, draft: Draft) -> None:
    if damage := _damage(
        aside or _own_paragraph("constrict", printed).partition(". ")[0], "constrict", draft
    ):
        draft.stats["constrict"] = damage
    else:
        draft.assumed.append(f"Constrict is left out, as no damage is given for it. {_PASTE_IT} constrict.")


def _take_rake(aside: str, printed: Printed, draft: Draft, likely_bonus: int | None) -> None:
    paragraph = printed.paragraph("rake")
    damage = _damage(aside or _own_paragraph("rake", printed), "rake", draft)
    told = f"{aside} {paragraph if damage and damage in formula(paragraph) else ''}"
    bonus = re.search(SIGNED, re.sub(rf"{DICE}|\d-20", "", told))
    count = _HOW_MANY.search(re.sub(rf"{DICE}|{SIGNED}", ",", told))
    rake: Fields = {"count": count_of(count[1]) if count else 2}
    source = "from base attack, Strength and size"
    claws = [each for each in draft.stats.get("attacks", []) if "claw" in _words_of(each)]
    if likely_bonus is None and claws:
        likely_bonus, source = claws[0]["bonus"], "as for its claws"
    if damage and not count:
        draft.assumed.append("No number of rakes was found, so it has the usual two.")
    if damage and bonus:
        draft.stats["rake"] = rake | {"bonus": figure(bonus[0]), "damage": damage}
    elif damage and likely_bonus is not None:
        label = f"{likely_bonus:+}, {source}"
        likely = Reading("usual", label, {"rake": rake | {"bonus": likely_bonus, "damage": damage}})
        question = "The block does not give the rake's attack bonus. What is it?"
        draft.doubts.append(
            Doubt("rake", question, [likely, Reading("ignore", "another: leave the rake out", {})])
        )
    else:
        draft.assumed.append(f"Rake is left out, as its bonus or damage is not given. {_PASTE_IT} rake.")


def _take_swallow(aside: str, printed: Printed, draft: Draft) -> None:
    told = aside or _own_paragraph("swallow whole", printed)
    ac = re.search(r"\b(?:AC|Armor Class) (\d{1,2})\b", told)
    hp = re.search(
        r"(?<!AC )\b(\d{1,3}) (?:hp|hit points)\b|\bhp (\d{1,3})\b|\bdeal\w* (?:at least )?(\d{1,3}) points of damage",
        told,
        re.IGNORECASE,
    )
    taken = found[1] if (found := re.search(r"\btak(?:es?|ing) (\d[^.]*)", told)) else ""
    inside = re.sub(r"[,;]? ?(?:\bAC \d+|\b\d+ (?:hp|hit points)\b|\bhp \d+)", "", aside) if aside else taken
    opening = sentences_of(printed.paragraph("swallow whole"))[0]
    swallow = {
        "damage": _damage(inside, "swallow whole", draft),
        "ac": ac and int(ac[1]),
        "hp": hp and int(hp[1] or hp[2] or hp[3]),
        "size": _largest([*items_of(aside), opening], printed.size),
    }
    if not ac:
        draft.assumed.append(f"Swallow whole is left out, as its figures are not given. {_PASTE_IT} swallow.")
        return
    draft.stats["swallow"] = {key: value for key, value in swallow.items() if value}
    if missing := [key for key in ("damage", "hp") if not swallow[key]]:
        draft.assumed.append(f"No {listed(missing, 'or')} was found for its swallow whole.")
