"""Four combatants with one set of stats. The Strength Step is 8 and the Physical Defense 10."""

from tests.table import RULESETS, Table

STATS = {"strength_step": 8, "unarmed_step": 12, "physical_defense": 10}
CONTROL = {"free": 0, "grappled": 1, "clinched": 4, "pinned": 8, "immobilized": 9}
KINDS = ("action", "initiative", "movement_action", "physical_defense", "mystic_defense")


def crypt(*holds, options=None, version=None, **stats):
    """Each hold is (holder, held, Control). `mica={...}` changes her stats."""
    everyone = {who: STATS | stats.get(who, {}) for who in ("mica", "brand", "ghoul", "wight")}
    rulesets = {"earthdawn": RULESETS["earthdawn"].versions[version]} if version else RULESETS
    table = Table("earthdawn", rulesets=rulesets, options=options, **everyone)
    table.rulesets = RULESETS
    for holder, held, control in holds:
        table.do(holder, "override", held, control=control)
    return table


def modifiers(table, who):
    return tuple(table[who]["modifiers"][kind] for kind in KINDS)


def defenses(table, who):
    return table[who]["physical_defense"], table[who]["mystic_defense"]
