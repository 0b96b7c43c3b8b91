import msgspec
import pytest

from tests.table import Table

STATS = {
    "earthdawn": {"strength_step": 6, "unarmed_step": 9, "physical_defense": 8},
    "naruto_world": {"str": 60, "dex": 30, "agi": 30},
    "quintessence": {"grapple": 3, "avoidance": 10, "maneuver_defense": 10},
    "hibrid": {},
}


@pytest.mark.parametrize(
    ("game", "figures", "do"),
    [
        ("earthdawn", {}, "attack"),
        ("naruto_world", {"speed": 6}, "attack"),
        ("quintessence", {"bonus": 2}, "attack"),
        ("quintessence", {"spell": True}, "cast"),
        ("hibrid", {"bonus": 2}, "attack"),
    ],
)
def test_the_name_of_a_hidden_combatants_attack_is_sealed(game, figures, do):
    shade = STATS[game] | {"hidden": True, "attacks": [{"name": "Grave Touch", **figures}]}
    table = Table(game, shade=shade, ana=STATS[game])
    if do == "cast":
        table.do("shade", "override", "ana", position="full_control")
    result = table.send({"do": do, "actor": "shade", "target": "ana", "using": "grave touch"}, "player:shade")
    assert "Grave Touch" in " ".join(result.lines)
    seen = [entry.facts for entry in table.encounter.seen_by("player:ana").history.order]
    assert b"grave touch" not in msgspec.json.encode(seen).lower()
