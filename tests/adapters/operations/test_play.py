"""Finding out what became of a command whose answer was lost."""

from urllib.parse import quote

import pytest

from tests.adapters.http.fights import GRAPPLE, NEXT_ROUND, bearer, problem


def test_another_process_gives_the_first_answer_after_the_fight_has_moved_on(services, fight):
    first = fight.send(GRAPPLE, {"Idempotency-Key": "grab"})
    fight.send({"do": "undo"})
    version = fight.version
    with services[1].client() as other:
        found = other.get(f"{fight.path}/commands/grab")
    assert (found.json(), found.headers["etag"]) == (first.json(), first.headers["etag"])
    assert fight.version == version


def test_a_command_that_was_refused_previewed_or_never_sent_is_not_found(operator, fight):
    fight.send(GRAPPLE)
    fight.send(GRAPPLE | {"target": "nobody"}, {"Idempotency-Key": "refused"})
    fight.send({"do": "undo", "preview": True}, {"Idempotency-Key": "previewed"})
    for key in ("refused", "previewed", "unsent"):
        assert problem(fight.get(f"/commands/{key}"), 404, "not_found")["field"] == "key"
    assert "field" not in problem(operator.get("/v1/encounters/none/commands/unsent"), 404, "not_found")


def test_only_the_token_and_role_that_sent_a_command_find_it(operator, fight):
    gm, path = bearer(fight.tokens["gm"]), f"{fight.path}/commands/1"
    fight.send(NEXT_ROUND, gm | {"Idempotency-Key": "1"})
    assert operator.get(path, headers=gm).is_success
    for headers in ({}, bearer(fight.tokens["spectator"]), gm | {"Tussle-As": "spectator"}):
        problem(operator.get(path, headers=headers), 404, "not_found")


@pytest.mark.parametrize(
    ("key", "encoding"),
    [("a/b//", "ascii"), ("/", "ascii"), ("%2F 100%25?#", "ascii"), ("Zoë", "latin-1"), ("影", "utf-8")],
)
def test_any_key_can_be_looked_up(fight, key, encoding):
    first = fight.send(NEXT_ROUND, {"Idempotency-Key": key.encode(encoding)}).json()
    assert fight.get(f"/commands/{quote(key, safe='')}").json() == first
