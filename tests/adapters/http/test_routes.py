import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.adapters.http.fights import GRAPPLE, NEXT_ROUND, bearer, problem
from tussle.adapters.operations.index import OPERATIONS


def test_a_new_encounter_has_a_link_for_each_token(service, fight):
    links, tokens = fight.created["links"], fight.tokens
    assert links["gm"] == f"{service.url}/#token={tokens['gm']}"
    assert links["spectator"] == f"{service.url}/#token={tokens['spectator']}"
    assert links["players"] == {
        who: f"{service.url}/#token={tokens['players'][who]}" for who in ("mica", "ghoul")
    }


def test_a_grapple_is_ruled_on_undone_and_read_back(operator, fight):
    ruled = fight.send(GRAPPLE, bearer(fight.tokens["gm"]))
    version = ruled.json()["state"]["version"]
    assert ruled.json()["outcome"] == "success"
    assert ruled.headers["etag"] == fight.get().headers["etag"] == f'"{version}"'
    assert fight.send({"do": "undo", "reason": "misheard"}).status_code == 200

    assert fight.get().json()["combatants"]["ghoul"]["position"] == "free"
    assert fight.get(version=version).json() == ruled.json()["state"]
    assert [(each["status"], each["by"]) for each in fight.get("/rulings").json()["items"]] == [
        ("struck", "gm")
    ]
    assert [each["kind"] for each in fight.get("/audit").json()["items"]] == ["set_up", "ruling", "revision"]
    assert len(fight.get("/replay").json()["items"]) == 3
    assert len(fight.get("/replay", corrected="true").json()["items"]) == 1
    assert operator.get("/v1/encounters?limit=1").json()["items"][0]["id"] == fight.id


def test_options_are_asked_for_by_name_and_can_be_sent_as_they_are(fight):
    options = fight.get("/options", combatant="Mica").json()["items"]
    legal = next(option for option in options if option["legal"])
    illegal = next(option for option in options if not option["legal"])
    assert problem(fight.send(illegal["command"]), 409, "illegal")["detail"].startswith(illegal["reason"])
    assert fight.send(legal["command"]).status_code == 200


@pytest.mark.parametrize("route", ["/events", "/rulings", "/audit", "/replay"])
def test_pages_join_up_into_the_whole_list(fight, route):
    for _ in range(4):
        fight.send(NEXT_ROUND)
    items, after = [], 0
    while after is not None:
        page = fight.get(route, after=after, limit=3).json()
        assert 1 <= len(page["items"]) <= 3
        items, after = items + page["items"], page["next"]
    assert items == fight.get(route, limit=10**9).json()["items"]


def test_a_double_tap_acts_once_and_is_answered_alike(fight):
    headers = {"Idempotency-Key": "tap", "If-Match": f'"{fight.version}"'}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: fight.send(NEXT_ROUND, headers).json(), range(4)))
    assert answers == [answers[0]] * 4
    assert fight.get().json()["round"] == 2
    problem(fight.send(GRAPPLE, headers), 422, "invalid")


def test_a_key_belongs_to_its_token(fight):
    fight.send(NEXT_ROUND, {"Idempotency-Key": "1"})
    fight.send(NEXT_ROUND, {"Idempotency-Key": "1"} | bearer(fight.tokens["gm"]))
    assert fight.get().json()["round"] == 3


@pytest.mark.parametrize("spelling", ['"{}"', 'W/"{}"', "{}"])
def test_of_two_commands_decided_on_one_version_the_second_is_stale(fight, spelling):
    headers = {"If-Match": spelling.format(fight.version)}
    assert fight.send(NEXT_ROUND, headers).status_code == 200
    problem(fight.send(NEXT_ROUND, headers), 412, "stale")
    assert fight.send(NEXT_ROUND, {"If-Match": "*"}).status_code == 200


def test_openapi_describes_every_route_and_command_and_needs_no_other_host(operator):
    response = operator.get("/openapi.json")
    described = response.json()
    schemas = described["components"]["schemas"]
    assert {(method.upper(), path) for path, item in described["paths"].items() for method in item} == {
        (route.method, route.path) for route in OPERATIONS
    }
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', response.text)) <= set(schemas)
    assert "://" not in response.text
    commands = [schemas[each["$ref"].rpartition("/")[2]] for each in schemas["AnyCommand"]["anyOf"]]
    assert {"grapple", "next_round", "undo"} <= {each["properties"]["do"]["enum"][0] for each in commands}


def test_served_events_have_the_fields_that_openapi_gives_them(operator, fight):
    fight.send(GRAPPLE)
    schemas = operator.get("/openapi.json").json()["components"]["schemas"]
    for event in fight.get("/events").json()["items"]:
        fact = schemas[schemas["Event"]["discriminator"]["mapping"][event["type"]].rpartition("/")[2]]
        assert {*schemas["Event"]["required"], *fact["required"]} <= set(event)
        assert set(event) <= {*schemas["Event"]["properties"], *fact["properties"]}
