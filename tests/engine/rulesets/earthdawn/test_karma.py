import pytest

from tests.engine.rulesets.earthdawn.crypt import crypt
from tussle.engine.validation.refusals import ForbiddenError, IllegalError, InvalidError

EVERYONE = ("mica", "brand", "ghoul")
SPENDING = [
    ({"do": "attack", "target": "ghoul", "karma": ["damage"], "rolls": {"attack": 30}}, "mica"),
    ({"do": "act", "name": "Taunt", "step": 5, "karma": ["act"]}, "mica"),
    ({"do": "test", "step": 5, "karma": ["test"]}, "mica"),
    ({"do": "takedown", "target": "ghoul", "karma": ["knockdown"], "rolls": {"attack": 30}}, "ghoul"),
    ({"do": "cause_pain", "target": "ghoul", "karma": ["resist"], "rolls": {"attack": 30}}, "ghoul"),
    (
        {"do": "drag", "target": "ghoul", "avoid": True, "karma": ["avoid_blow"], "rolls": {"attack": 30}},
        "ghoul",
    ),
    (
        {"do": "pry_loose", "target": "ghoul", "ally": "brand", "karma": ["escape"], "rolls": {"attack": 30}},
        "brand",
    ),
    (
        {
            "do": "attack",
            "target": "ghoul",
            "pry_loose": {"ally": "brand"},
            "karma": ["escape"],
            "rolls": {"attack": 30},
        },
        "brand",
    ),
    ({"do": "initiative", "actor": None, "karma": ["brand"]}, "brand"),
]


def adepts(points):
    stats = {"karma_points": points, "avoid_blow_step": 8}
    return crypt(("mica", "ghoul", 4), ("ghoul", "brand", 1), **dict.fromkeys(EVERYONE, stats))


@pytest.mark.parametrize(("command", "spender"), SPENDING)
def test_a_karma_die_costs_its_roller_a_point_that_they_must_have(command, spender):
    table = adepts(1)
    table.send({"actor": "mica"} | command)
    assert [who for who in EVERYONE if not table[who]["karma"]] == [spender]
    table.gm("undo")
    table.gm("adjust", target=spender, karma=-5)
    with pytest.raises(IllegalError, match="Karma"):
        table.send({"actor": "mica"} | command)


def test_every_die_must_be_affordable_but_only_those_rolled_are_paid_for():
    both = {"karma": ["attack", "damage"], "rolls": {"attack": 2}}
    assert "2 Karma" in adepts(1).refusal("mica", "attack", "ghoul", **both)
    table = adepts(2)
    table.do("mica", "attack", "ghoul", **both)
    assert table["mica"]["karma"] == 1


def test_karma_is_not_tracked_until_it_is_given():
    table = adepts(None)
    table.do("mica", "test", step=5, karma=["test"])
    with pytest.raises(IllegalError, match="karma_points"):
        table.gm("adjust", target="mica", karma=-1)
    assert table["mica"]["karma"] is None
    table.gm("set_stats", target="mica", stats={"karma_points": 4})
    table.gm("adjust", target="mica", karma=2)
    assert table["mica"]["karma"] == 6


def test_a_player_needs_leave_to_spend_anothers_points():
    takedown = {"actor": "mica", "do": "takedown", "target": "ghoul"}
    adepts(None).send(takedown | {"karma": ["knockdown"]}, "player:mica")
    adepts(1).send(takedown | {"karma": ["attack"]}, "player:mica")
    with pytest.raises(ForbiddenError) as refusal:
        adepts(1).send(takedown | {"karma": ["knockdown"]}, "player:mica")
    assert refusal.value.field == "karma"


@pytest.mark.parametrize(
    "command",
    [
        {"do": "act", "actor": "mica", "name": "Taunt", "karma": ["act"]},
        {"do": "initiative", "order": ["mica"], "karma": ["mica"]},
    ],
)
def test_karma_on_a_command_that_rolls_nothing_is_refused(command):
    with pytest.raises(InvalidError):
        crypt().send(command)
