"""A member who is pasted again has new figures, and is not a second of that name."""

from collections import Counter
from typing import Any

from tussle.adapters.client.answers import CampaignView, RulesetInfo
from tussle.adapters.discord.wording.counting import Combatant, folded
from tussle.adapters.discord.wording.gathering import MemberChange


def members_among(read: list[Combatant], view: CampaignView) -> dict[str, str]:
    """Their ids, by the names that were read. A name that several have says nothing of who is meant."""
    in_party = Counter(folded(each.name) for each in view.members.values())
    in_paste = Counter(folded(each["name"]) for each in read)
    ids = {folded(each.name): who for who, each in view.members.items()}
    return {
        each["name"]: ids[name]
        for each in read
        if in_party[name := folded(each["name"])] == in_paste[name] == 1
        and each.get("id", ids[name]) == ids[name]
        and "creature" not in each
    }


def as_change(read: Combatant, who: str, view: CampaignView, game: RulesetInfo) -> Combatant:
    return {"hidden": view.members[who].hidden} | read | {"stats": _not_carried(read["stats"], game)}


def change_of(who: str, read: Combatant, view: CampaignView, game: RulesetInfo) -> MemberChange:
    was = _not_carried(view.members[who].stats or {}, game)
    return MemberChange(
        who,
        replaced=[name for name, value in was.items() if read["stats"].get(name, value) != value],
        kept=[name for name in was if name not in read["stats"]],
    )


def _not_carried(stats: dict[str, Any], game: RulesetInfo) -> dict[str, Any]:
    """An old sheet's wounds must not replace those that they carry."""
    return {name: value for name, value in stats.items() if name not in game.carried}
