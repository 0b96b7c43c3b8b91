import json
import re
from pathlib import Path

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on
from tussle.events.envelope import Event
from tussle.projections.visibility import without_bookkeeping

PAGES = Path(__file__).parents[3] / "docs/building"


def block(page, language):
    text = (PAGES / page).read_text("utf-8")
    return re.search(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)[1]


@pytest.mark.parametrize("role", ["gm", "spectator", "player:ghoul", "player:mica"])
async def test_the_pages_commands_and_recipe_give_the_events_that_a_role_is_served(
    redis_url, shared_redis, role
):
    redis, page, scenario = shared_redis.client, {}, cellar()
    exec(block("events.md", "python"), page)
    create, *others = (line.split() for line in block("consumer-groups.md", "text").splitlines())
    redis.execute_command(*create)
    referee = referee_on(await open_store(redis_url))
    scenario["combatants"][1]["hidden"] = True
    encounter = (await referee.open(scenario)).id
    for command in (GRAPPLE, {"do": "undo"}, {"do": "redo"}):
        await referee.submit(encounter, command)
    for command in others:
        redis.execute_command(*command)

    served = (await referee.queries.events(encounter, role=role)).items
    records = [json.loads(fields[b"record"]) for _, fields in redis.xrange("tussle:{0}:feed")]
    assert [
        without_bookkeeping(Event.from_json(page["as_seen_by"](role, each))) for each in records
    ] == served
    assert redis.xpending("tussle:{0}:feed", "bots")["pending"] == len(served) - 1
    await referee.store.close()
