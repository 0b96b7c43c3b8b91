"""One suite for both transports."""

import asyncio
from itertools import islice
from uuid import uuid4

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tussle.adapters import client as package
from tussle.adapters.client import AsyncClient, AsyncEncounter, Client, Encounter


@pytest.fixture(params=["in process", "over HTTP"])
def connect(request):
    if request.param == "in process":
        return lambda kind: kind.in_process()
    service = request.getfixturevalue("service")
    return lambda kind: kind(service.url, service.token)


@pytest.fixture
def client(connect):
    with connect(Client) as opened:
        yield opened


def test_a_grapple_can_be_undone_redone_and_reviewed(client):
    fight = client.create(cellar())
    first = fight.do(GRAPPLE)
    assert (first.ruling, first.rolls["attack"].result) == (1, 13)
    assert fight.undo(preview=True).preview
    assert fight.undo(reason="misheard").state.combatants["ghoul"]["position"] == "free"
    assert [each.status for each in fight.rulings()] == ["struck"]
    assert [frame.heading for frame in fight.replay(corrected=True)] == ["Set-up"]
    assert fight.redo(1).state.combatants == first.state.combatants
    assert fight.state(version=first.state.version) == first.state
    assert [entry.heading for entry in fight.audit()] == ["Set-up", "Ruling 1", "Undo", "Redo"]
    assert {option.do: option.legal for option in fight.options("Ghoul")}["break_free"]
    assert [event.seq for event in fight.events(after=2)] == list(range(3, fight.state().version + 1))


def test_the_latest_encounter_is_listed_first_and_is_the_default(client):
    older, newer = client.create(cellar()), client.create(cellar())
    assert [each.id for each in client.encounters(limit=2)] == [newer.id, older.id]
    assert client.encounter().id == newer.id


def test_refusals_are_raised_by_kind(client):
    fight = client.create(cellar())
    with pytest.raises(package.IllegalError):
        fight.do("cause_pain", actor="Mica", target="ghoul")
    with pytest.raises(package.InvalidError) as invalid:
        fight.do(GRAPPLE, target="gohul")
    assert invalid.value.field == "target"
    with pytest.raises(package.RollsNeededError) as needed:
        fight.do(GRAPPLE, rolls={}, dice="manual")
    assert needed.value.needed.name == "attack"
    with pytest.raises(package.StaleError):
        fight.do("next_round", if_version=1)
    for unsendable in (object(), "\udcff"):
        with pytest.raises(package.InvalidError):
            fight.do("next_round", note=unsendable)
    for missing in ("nosuchfight", "../healthz"):
        with pytest.raises(package.UnknownEncounterError):
            client.encounter(missing).state()


def test_a_command_sent_twice_under_one_key_is_ruled_on_once(client):
    fight = client.create(cellar())
    assert fight.do("next_round", idempotency_key="tap 影") == fight.do(
        "next_round", idempotency_key="tap 影"
    )
    assert fight.do("next_round").ruling == 2


def test_changing_an_answer_changes_nothing_else(client):
    fight = client.create(cellar())
    fight.do(GRAPPLE).state.combatants["ghoul"]["positions"].clear()
    fight.state().combatants["ghoul"]["positions"].clear()
    assert fight.state().combatants["ghoul"]["positions"]


def test_a_history_longer_than_a_page_comes_whole(client):
    fight = client.create(cellar(steps=[{"do": "next_round"}] * 1001))
    assert [each.ruling for each in fight.rulings()] == list(range(1, 1002))
    assert len(fight.events()) == fight.state().version


def test_following_gives_history_and_then_what_happens_next(client):
    fight = client.create(cellar())
    stream = fight.follow(after=1)
    seen = list(islice(stream, fight.state().version - 1))
    seen += islice(stream, fight.do(GRAPPLE).state.version - seen[-1].seq)
    assert seen == fight.events(after=1)
    with pytest.raises(package.InvalidError):
        next(fight.follow(after=9999))


async def test_a_waiting_follower_hears_of_a_ruling(connect):
    async with connect(AsyncClient) as client:
        fight = await client.create(cellar())
        stream = fight.follow(after=(await fight.state()).version)
        heard = asyncio.ensure_future(anext(stream))
        await fight.do(GRAPPLE)
        assert (await asyncio.wait_for(heard, 20)).fact.do == "grapple"
        await stream.aclose()


async def test_the_blocking_client_works_inside_a_running_loop(connect):
    with connect(Client) as client:
        assert client.create(cellar()).do(GRAPPLE).outcome == "success"


def test_a_closed_client_says_so(client):
    fight = client.create(cellar())
    client.close()
    with pytest.raises(package.ClientError, match="closed"):
        fight.state()


def test_an_encounter_in_a_file_store_outlives_its_client(tmp_path):
    with Client.in_process(f"sqlite://{tmp_path}/fights.db") as client:
        state = client.create(cellar()).do(GRAPPLE).state
    with Client.in_process(f"sqlite://{tmp_path}/fights.db") as client:
        assert client.encounter().state() == state


@pytest.mark.parametrize(("blocking", "twin"), [(Client, AsyncClient), (Encounter, AsyncEncounter)])
def test_both_clients_have_the_same_methods(blocking, twin):
    assert {name for name in dir(blocking) if name[0] != "_"} == {
        name for name in dir(twin) if name[0] != "_"
    }


def test_events_are_followed_by_type_and_across_encounters(client):
    fight = client.create(cellar())
    fight.do("next_round")
    assert [event.fact.round for event in fight.events(types="round_began")] == [2]
    assert next(fight.follow(types=["round_began"])).fact.round == 2
    rounds = client.follow(after="0", types=["round_began"])
    cursor = next(cursor for cursor, event in rounds if event.encounter == fight.id)
    fight.do("next_round")
    assert next(client.follow(after=cursor, types=["round_began"])).event.fact.round == 3


def test_the_live_state_begins_with_the_present_and_follows_an_undo(client):
    fight = client.create(cellar())
    grappled, states = fight.do(GRAPPLE).state, fight.states()
    assert next(states) == grappled
    assert [fight.do("next_round").state, fight.undo(1).state] == list(islice(states, 2))


def test_odds_holds_tokens_and_rosters_are_at_hand(client):
    fight = client.create(cellar())
    assert fight.odds_of("grapple", actor="Mica", target="ghoul") in fight.odds("Mica")
    fight.do(GRAPPLE)
    assert [hold.combatant for hold in fight.holds()] == ["ghoul"]
    assert fight.replace_token("spectator").token.startswith(f"{fight.id}.")
    sheet = b"name,phys,grapple\nThe smugglers\nImke,9,4\n"
    (question,) = client.roster(sheet, "hibrid").questions
    found = client.roster(sheet, "hibrid", answers={question.id: "ignore"})
    assert found.combatants == [{"name": "Imke", "stats": {"phys": 9, "grapple": 4}}]


def test_what_is_made_twice_under_one_key_is_made_once(client):
    key = {"idempotency_key": uuid4().hex}
    fight = client.create(cellar(), **key)
    fork = fight.fork(**key)
    assert fight.fork(**key).tokens == fork.tokens
    assert fight.replace_token("spectator", **key) == fight.replace_token("spectator", **key)
    again = client.create(cellar(), **key)
    assert (again.id, again.tokens, again.links) == (fight.id, fight.tokens, fight.links)
    assert (fight.replaced, again.replaced) == ([], ["spectator"])
    export = fork.export()
    client.delete(fork.id)
    assert client.import_(export, **key).tokens == client.import_(export, **key).tokens


@pytest.mark.parametrize("key", ["tap", "..", "a/影 %2F"])
def test_a_commands_answer_is_found_by_its_key(client, key):
    fight = client.create(cellar())
    assert fight.result_of(key) is None
    assert fight.do(GRAPPLE, idempotency_key=key) == fight.result_of(key)
    with pytest.raises(package.UnknownEncounterError):
        client.encounter("nosuchfight").result_of(key)


def test_an_encounter_is_read_followed_and_played_in_a_lesser_role(client):
    fight = client.create(cellar())
    mica, spectator = fight.as_role("player:mica"), fight.as_role("spectator")
    mica.do("grapple", actor="Mica", target="ghoul")
    fight.do("next_round", note="The ghoul is bluffing", secret=True)
    assert [each.by for each in fight.rulings()] == [
        "player:mica",
        "gm" if fight.links is None else "operator",
    ]
    assert list(islice(spectator.follow(), fight.state().version)) == spectator.events() != fight.events()
    for refused in (mica.undo, spectator.fork, lambda: mica.replace_token("gm")):
        with pytest.raises(package.ForbiddenError):
            refused()
    with pytest.raises(package.InvalidError):
        fight.as_role("player:影").state()


def test_a_game_is_described_in_any_version_that_is_installed(client):
    newest = client.ruleset("earthdawn")
    assert newest in client.rulesets()
    assert [client.ruleset("earthdawn", version=each).version for each in newest.versions] == newest.versions
    for name, version, field in [("earthdawn", 999, "version"), ("earthdwan", None, "name")]:
        with pytest.raises(package.InvalidError) as refusal:
            client.ruleset(name, version=version)
        assert refusal.value.field == field
    with pytest.raises(package.InvalidError) as refusal:
        client.create(cellar()).correct(rules_version=999)
    assert refusal.value.field == "rules_version"
