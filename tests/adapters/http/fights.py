"""A small fight, and ways to play and watch it over HTTP."""

import json
from contextlib import contextmanager

from httpx_sse import connect_sse

STATS = {"strength_step": 7, "unarmed_step": 12, "physical_defense": 9}
CELLAR = {
    "ruleset": "earthdawn",
    "title": "The cellar",
    "combatants": [{"name": "Mica", "stats": STATS}, {"id": "ghoul", "stats": STATS}],
}
AMBUSH = CELLAR | {"combatants": [CELLAR["combatants"][0], {"id": "ghoul", "hidden": True, "stats": STATS}]}
GRAPPLE = {"do": "grapple", "actor": "mica", "target": "ghoul", "rolls": {"attack": 13, "control": 16}}
MICA_GRAPPLES = {name: GRAPPLE[name] for name in ("do", "actor", "target")}
NEXT_ROUND = {"do": "next_round"}


class Fight:
    def __init__(self, client, scenario=CELLAR):
        self.client = client
        response = client.post("/v1/encounters", json=scenario)
        assert response.status_code == 201, response.text
        self.created = response.json()
        self.id, self.tokens = self.created["id"], self.created["tokens"]
        self.path = f"/v1/encounters/{self.id}"

    def get(self, route="", **query):
        return self.client.get(self.path + route, params=query)

    def send(self, command, headers=None):
        return self.client.post(f"{self.path}/commands", json=command, headers=headers)

    @property
    def version(self):
        return self.get().json()["version"]

    @contextmanager
    def watched(self, headers=None, **query):
        with connect_sse(
            self.client, "GET", f"{self.path}/events", headers=headers or {}, params=query
        ) as source:
            assert source.response.status_code == 200
            yield (message for message in source.iter_sse() if message.data)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def events_up_to(version, messages):
    events = []
    for message in messages:
        events.append(json.loads(message.data))
        assert (message.event, message.id) == ("message", str(events[-1]["seq"]))
        if events[-1]["seq"] >= version:
            break
    return events


def problem(response, status, code):
    assert response.headers["content-type"] == "application/problem+json"
    details = response.json()
    assert (response.status_code, details["status"], details["code"]) == (status, status, code), details
    return details
