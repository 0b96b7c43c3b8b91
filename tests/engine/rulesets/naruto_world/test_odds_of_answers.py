import pytest

from tests.engine.rulesets.naruto_world.dojo import EVERYTHING, NINJA
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("secret", [False, True])
async def test_a_pass_has_no_odds_and_only_the_gm_has_those_against_a_secret_move(version, secret):
    store = await open_store("sqlite://")
    referee = referee_on(store)
    scenario = {
        "ruleset": "naruto_world",
        "rules_version": version,
        "options": {"fatigue": False},
        "combatants": [{"id": who, "stats": NINJA[who] | {"knows": EVERYTHING}} for who in ("oda", "yuki")],
        "steps": [
            {"actor": "oda", "do": "override", "target": "yuki"},
            {"actor": "oda", "do": "arm_lock", "secret": secret},
        ],
    }
    fight = (await referee.open(scenario)).id
    for role in ("gm", "player:yuki", "spectator"):
        odds = await referee.odds.for_combatant(fight, "yuki", role=role)
        shown = {each.command["do"]: bool(each.positions) for each in odds}
        assert shown == {"reversal": role == "gm" or not secret, "pass": False}
    await store.close()
