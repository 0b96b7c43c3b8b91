"""All that a bot needs, through the public client, in its own process and over HTTP."""

import re
from contextlib import nullcontext
from itertools import islice

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tests.engine.rulesets.naruto_world.dojo import EVERYTHING, NINJA
from tests.first_engine import first_engine
from tussle.adapters.client import Client, ForbiddenError, InvalidError

TYPING = {"players_may": ["type_dice"]}
SAID = "grapple ghoul --roll attack=13 -r control=16"


@pytest.fixture(scope="module", params=["in process", "over HTTP"])
def client(request, service):
    with (
        Client(service.url, service.token) if request.param == "over HTTP" else Client.in_process() as opened
    ):
        yield opened


@pytest.fixture
def fight(client):
    return client.create(cellar(options=TYPING))


def dojo(client, hidden=False):
    """Ruling 2 is Oda's Arm Lock, which waits for Yuki."""
    ninja = [
        {"name": who.title(), "stats": NINJA[who] | {"knows": EVERYTHING}, "hidden": hidden and who == "yuki"}
        for who in ("oda", "yuki")
    ]
    fight = client.create(
        {"ruleset": "naruto_world", "options": {"fatigue": False} | TYPING, "combatants": ninja}
    )
    fight.say("override oda yuki")
    fight.say("Oda arm lock")
    return fight


def test_words_are_the_command_that_they_stand_for(fight):
    assert fight.odds_of({"say": "Mica grapple ghoul"}) == fight.odds_of(
        "grapple", actor="mica", target="ghoul"
    )
    first = fight.say(f"Mica {SAID}", idempotency_key="once")
    assert fight.rulings()[0].command == GRAPPLE | {"actor": "mica"}
    assert fight.say(f"Mica {SAID}", idempotency_key="once") == first
    assert fight.say("undo 1", preview=True).preview
    assert [each.status for each in fight.rulings()] == ["stands"]


def test_words_take_another_rollers_line_and_further_fields(fight):
    rolled = fight.say("Mica grapple ghoul -r attack=2d10 (7, 4) = `11`", rolls={"control": 16}).rolls
    assert (rolled["attack"].faces, rolled["control"].result) == (((7,), (4,)), 16)


@pytest.mark.parametrize(
    "body", [{"say": 3}, {"say": ""}, {"say": "end a b"}, {"say": "Mica grapple ghoul", "target": "mica"}]
)
def test_words_that_make_no_command_are_refused_at_their_field(fight, body):
    with pytest.raises(InvalidError) as refusal:
        fight.do(body)
    assert refusal.value.field == "say"


def test_an_actors_name_of_several_words_needs_no_quotes(fight):
    stats = fight.state().combatants["mica"]["stats"]
    fight.do({"do": "add", "combatant": {"name": "Old Tom Ash", "stats": stats}})
    assert fight.say("old tom ash grapple Mica").lines[0].startswith("Old Tom Ash: Grapple against Mica")
    with pytest.raises(InvalidError, match="Did you mean 'grapple'"):
        fight.say("Old Tom Ash grapples Mica")


def test_a_player_may_leave_out_the_actor_but_not_name_another(fight):
    mica = fight.as_role("player:mica")
    assert mica.odds_of("grapple", target="ghoul").command["actor"] == "mica"
    with pytest.raises(ForbiddenError):
        mica.say("Ghoul grapple mica")
    with pytest.raises(InvalidError):
        fight.say(SAID)
    mica.say(SAID)
    mica.do("release", actor=None)
    assert [each.actor for each in fight.rulings()] == ["mica", "mica"]
    assert fight.verify().fault is None


def test_the_record_says_which_token_acted_in_a_role_and_for_whom(fight):
    fight.as_role("player:mica", person="Änn\n@all").say(SAID)
    fight.say("next round")
    seen = fight.as_role("spectator")
    (via,) = {event.via for event in seen.events() if event.ruling == 1}
    assert (via.role in ("gm", "operator"), via.person) == (True, "Änn @all")
    assert [each.via for each in seen.audit()] == [None, via, None]
    assert "Änn @all" in seen.audit_as("text")
    assert [b'"via"' in line for line in fight.export().splitlines()] == [
        e.ruling == 1 for e in fight.events()
    ]
    assert fight.verify().fault is None


@pytest.mark.parametrize("person", [" ", "n" * 101])
def test_a_persons_name_is_neither_empty_nor_endless(fight, person):
    with pytest.raises(InvalidError):
        fight.as_role("player:mica", person=person).say(SAID)


def test_a_player_cannot_say_that_they_act_for_a_person(service):
    with Client(service.url, service.token) as operator:
        token = operator.create(cellar(options=TYPING)).tokens.players["mica"]
    with Client(service.url, token) as player, pytest.raises(ForbiddenError):
        player.encounter().as_role("player:mica", person="The GM").say(SAID)


def test_a_key_belongs_to_one_role(fight):
    fight.say(f"Mica {SAID}", idempotency_key="k")
    mica, ghoul = (fight.as_role(f"player:{who}") for who in ("mica", "ghoul"))
    assert mica.result_of("k") is None
    for each in mica, ghoul, mica:
        each.say("dispute 1 reason=No", idempotency_key="k")
    assert [each.by for each in fight.post(1).disputes] == ["player:mica", "player:ghoul"]


def test_a_post_leads_with_the_result_and_a_revision_says_whose_posts_it_changes(fight):
    ruled = fight.do(GRAPPLE)
    fight.say("Mica release")
    first = fight.post(1)
    assert first.headline == [ruled.headline[0], f"Mica's {ruled.headline[1]}"]
    assert not set(first.headline) & set(first.lines)
    (undo,) = fight.posts(after=fight.undo(1).state.version - 1)
    assert (undo.kind, undo.revised, undo.changes) == ("revision", {"struck": [1], "void": [2]}, [1, 2])
    assert [fight.post(number).status for number in undo.changes] == ["struck", "void"]
    fight.insert(2, GRAPPLE)
    assert (fight.post(3).marks, fight.post(3)) == (["inserted"], fight.posts(after=undo.version)[0])


def test_a_wait_gives_its_answers_and_says_when_its_move_has_changed(client):
    fight = dojo(client)
    yuki = fight.as_role("player:yuki")
    (wait,) = yuki.awaited()
    assert (wait.combatant, wait.kind, wait.ruling, wait.opponent) == ("yuki", "interrupt", 2, "oda")
    assert {"pass", "reversal"} <= {each.do for each in wait.answers}
    listed = next(each for each in client.encounters() if each.id == fight.id)
    assert [each.combatant for each in listed.awaited] == ["yuki"]
    yuki.dispute(1, "Too soon")
    assert yuki.awaited()[0].since == wait.since
    amended = fight.amend(2, {"modifiers": {"stamina": 5}})
    assert yuki.awaited()[0].since == amended.state.version
    yuki.do(next(each.command for each in wait.answers if each.do == "pass"))
    assert (yuki.awaited(), fight.posts()[-1].changes) == ([], [2])
    fight.undo()
    assert (len(yuki.awaited()), fight.posts()[-1].changes) == (1, [2, 3])


def test_a_hidden_combatants_answers_are_not_shown_but_their_given_dice_are_no_longer_awaited(client):
    fight = dojo(client, hidden=True)
    public = fight.as_role("spectator")
    request = fight.say("ask_roll roller=oda roll=attacker dice=1d20").state.version
    assert [(each.kind, each.answers) for each in public.awaited()] == [("interrupt", []), ("roll", [])]
    fight.as_role("player:oda").say(f"give_roll {request} fell=[12]")
    assert [each.kind for each in public.awaited()] == ["interrupt"]
    fight.say("end")
    assert public.awaited() == []


def test_the_board_has_the_holds_and_penalties(fight):
    fight.do(GRAPPLE)
    mica, ghoul = fight.as_role("spectator").board().combatants
    assert (mica.holds, ghoul.holds) == (["has Ghoul clinched"], ["clinched by Mica"])
    assert [line.split(" action")[0] for line in ghoul.penalties] == ["Clinched: -5"]


@pytest.mark.parametrize("format", ["markdown", "bbcode", "text"])
def test_a_paste_has_its_rulings_as_they_stand_and_ends_with_who_is_awaited(client, format):
    fight = dojo(client)
    fight.say("Yuki pass")
    fight.undo()
    one, since = fight.audit_as(format, ruling=2), fight.audit_as(format, from_ruling=2)
    headings = r"(?m)^(?:\*\*|\[b\])?(Ruling [^:]*|Undo|Awaited):"
    assert re.findall(headings, one) == ["Ruling 2", "Awaited"]
    assert re.findall(headings, since) == ["Ruling 2", "Ruling 3 (struck)", "Undo", "Awaited"]
    assert since.endswith(f"{fight.awaited()[0].line}\n")
    assert [each.heading for each in fight.audit(from_ruling=3)] == ["Ruling 3", "Undo"]


def test_a_paste_keeps_secrets_unless_it_is_asked_for_them(fight):
    fight.do(GRAPPLE, secret=True, note="It is a vampire")
    assert "vampire" not in fight.audit_as("markdown", ruling=1)
    assert "vampire" not in fight.as_role("player:ghoul").audit_as("markdown", ruling=1, secrets=True)
    assert "vampire" in fight.audit_as("markdown", ruling=1, secrets=True)


def test_a_name_in_a_paste_stays_text(client):
    fight = client.create(cellar("[b]**@everyone**[/b] <i>"))
    fight.do(GRAPPLE | {"actor": "mica"})
    fight.say("ask_roll roller=mica roll=attack purpose=[url]~~x~~")
    markdown, bbcode = (fight.audit_as(each, from_ruling=1) for each in ("markdown", "bbcode"))
    assert (markdown.count("**"), bbcode.count("[b]")) == (4, 2)
    assert not re.search(r"@everyone|<i>|~~x", markdown)
    assert "[url]" not in bbcode


@pytest.mark.parametrize("asked", [{"ruling": 9}, {"from_ruling": 9}, {"ruling": 1, "from_ruling": 1}])
def test_a_paste_of_what_is_not_there_is_refused(fight, asked):
    fight.do(GRAPPLE)
    with pytest.raises(InvalidError):
        fight.audit_as("markdown", **asked)


@pytest.mark.parametrize("engine", [first_engine, nullcontext], ids=["first", "newest"])
def test_a_live_subscriber_is_told_what_a_revision_did_under_every_engine(service, engine):
    with Client.in_process() as maker, engine():
        export = maker.create(cellar(steps=[GRAPPLE])).export()
    with Client(service.url, service.token) as client:
        fight = client.import_(export)
        live = fight.follow(types=["dispute_raised", "ruling_revised", "state_corrected"])
        fight.dispute(1, "No")
        next(live)
        preview, undone = fight.undo(preview=True), fight.undo()
        told = [line for event in islice(live, 2) for line in event.fact.effects]
        live.close()
        assert preview.effects == undone.effects == fight.audit()[-1].effects != []
        assert (
            set(told)
            == set(fight.posts()[-1].lines)
            >= {*undone.effects, "The dispute of ruling 1 is closed."}
        )
        assert "The dispute of ruling 1 is open again." in (fight.redo() and fight.posts()[-1].lines)
