"""Links, tokens, webhooks, odds, rosters and a maneuver's help."""

import json
import socket

import pytest

from tests.adapters.client.cellar import cellar
from tests.serving import running_service
from tussle.adapters.cli.output import terminal
from tussle.adapters.client import Client, InvalidError

SHEET = "name,strength_step,unarmed_step,physical_defense\nThe vermin\nRat,3,4,5\n"
RAT = {"name": "Rat", "stats": {"strength_step": 3, "unarmed_step": 4, "physical_defense": 5}}


@pytest.fixture
def fight(service, tussle, save):
    save(cellar())
    return json.loads(tussle("new fight.json --json").out)


def test_links_are_printed_whole_and_open_gives_the_operators(service, tussle, fight, monkeypatch):
    opened = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert fight["links"]["gm"] == f"{service.url}/#token={fight['tokens']['gm']}"
    assert tussle("fork").out.count(f"{service.url}/#token=") == 4
    link = f"{service.url}/#token={service.token}&encounter={fight['id']}"
    assert (tussle(f"open -e {fight['id']}").out, opened) == (f"{link}\n", [link])
    assert tussle("open --token wrong").status == 3


def test_a_players_token_is_replaced_by_their_name(tussle, fight):
    new = json.loads(tussle("token Mica --json").out)
    assert new["role"] == "player:mica"
    assert [
        tussle(f"show --token {each}").status for each in (fight["tokens"]["players"]["mica"], new["token"])
    ] == [3, 0]
    assert "Did you mean" in tussle("token Mika").err


def test_a_webhook_is_added_listed_resumed_and_removed(tussle, save, tmp_path, monkeypatch):
    save(cellar())
    monkeypatch.setattr(
        "tests.serving._SERVE",
        "import sys; from tussle.adapters.cli import main; main(['serve', '--port', '0', '--data', sys.argv[2],"
        " '--allow-webhooks-to', '127.0.0.1', '--cors-origin', 'https://table.example.org/'])",
    )
    with (
        running_service(tmp_path) as service,
        service.client() as http,
        socket.create_server(("127.0.0.1", 0)) as ours,
    ):
        answer = http.get("/healthz", headers={"Origin": "https://table.example.org"})
        assert answer.headers["access-control-allow-origin"] == "https://table.example.org"
        tussle("new fight.json")
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/hush"
        assert "whsec_" in tussle(f"webhook add {url} --role Mica --types moved,round_began").out
        (hook,) = json.loads(tussle("webhook list --json").out)
        assert (hook["role"], hook["types"]) == ("player:mica", ["moved", "round_began"])
        assert "active" in tussle(f"webhook resume {hook['id']}").out
        assert hook["id"] in tussle(f"webhook remove {url}").err
        assert "There is no webhook" in tussle(f"webhook remove {hook['id']}").out


def test_odds_are_given_for_every_option_or_for_one(tussle, fight):
    assert "grapple Ghoul" in tussle("odds Mica").out
    sure = tussle("odds Mica grapple ghoul --roll attack=13 --roll control=16").out
    assert "Ghoul: clinched 100%" in sure
    plain, harder = (
        json.loads(tussle(f"odds Mica grapple ghoul {more} --json").out)["success"]
        for more in ("", "modifiers.attack=-4")
    )
    assert 0 < harder < plain < 1


def test_a_rosters_question_is_asked_at_a_terminal_and_otherwise_names_its_flag(
    tussle, tmp_path, monkeypatch
):
    (tmp_path / "foes.csv").write_text(SHEET)
    line = "roster foes.csv --ruleset earthdawn --json"
    asked = tussle(line)
    assert (asked.status, asked.out, "The vermin" in asked.err) == (2, "", True)
    (flag,) = (" ".join(each.split()[:2]) for each in asked.err.splitlines() if ":ignore" in each)
    answered = tussle(f"{line} {flag}")
    assert (json.loads(answered.out), "is Rat" in answered.err) == ([RAT], True)
    assert "ID:CHOICE" in tussle(f"{line} --answer ignore").err
    typed = iter(["what?", "Ignore"])
    monkeypatch.setattr(terminal, "ask", lambda question: next(typed))
    prompted = tussle(line)
    assert (json.loads(prompted.out), "Type combatant or ignore." in prompted.err) == ([RAT], True)


def test_a_roster_is_added_to_the_encounter_in_its_own_game(tussle, fight, tmp_path):
    (tmp_path / "foes.csv").write_text(SHEET.replace("The vermin\n", ""))
    assert "played by earthdawn" in tussle("roster foes.csv --add --ruleset hibrid").err
    assert tussle("roster foes.csv --add").status == 0
    assert list(json.loads(tussle("show --json").out)["combatants"]) == ["mica", "ghoul", "rat"]


def test_a_roster_can_be_added_with_its_stats_hidden(tussle, fight, tmp_path):
    (tmp_path / "foes.csv").write_text(SHEET.replace("The vermin\n", ""))
    assert tussle("roster foes.csv --add --hidden").status == 0
    assert json.loads(tussle("show --json").out)["combatants"]["rat"]["hidden"]


def test_giving_up_at_a_prompt_for_dice_gives_back_those_that_were_typed(tussle, fight, monkeypatch):
    typed = iter(["13", None])
    monkeypatch.setattr(terminal, "ask", lambda question: next(typed))
    told = " ".join(tussle("do Mica grapple ghoul dice=manual").err.split())
    assert "Add --roll attack=13 --roll control=RESULT." in told


def test_a_roster_starts_an_encounter_and_only_the_picked_are_in_it(tussle, service, tmp_path):
    (tmp_path / "foes.csv").write_text(SHEET.replace("The vermin", "Bat,2,3,4\nCat,4,5,6"))
    assert "--ruleset" in tussle("new foes.csv").err
    assert json.loads(tussle("new foes.csv --ruleset earthdawn --pick rat --pick Bat --json").out)["id"]
    assert list(json.loads(tussle("show --json").out)["combatants"]) == ["rat", "bat"]


def test_a_scenario_may_name_a_roster_beside_it_which_the_service_never_opens(tussle, service, tmp_path):
    (tmp_path / "crypt").mkdir()
    (tmp_path / "crypt/foes.csv").write_text(SHEET)
    step = "{do: next_round, expect: {combatants: {Rat: {stats: {unarmed_step: 4}}}}}"
    (tmp_path / "crypt/fight.yaml").write_text(f"ruleset: earthdawn\ncombatants: foes.csv\nsteps: [{step}]")
    assert tussle("run crypt/fight.yaml --answer row_2:ignore").status == 0
    with Client.in_process() as client, pytest.raises(InvalidError):
        client.create({"ruleset": "earthdawn", "combatants": str(tmp_path / "crypt/foes.csv")})


def test_a_maneuver_explains_itself_as_the_encounters_game_has_it(tussle, fight):
    for line in ("do grapple --help", "do Mica grapple ghoul -h"):
        explained = tussle(line).out
        assert ("one_handed" in explained, explained.count("tussle do WHO grapple")) == (True, 1)
    assert "Usage" in tussle("do Mica --help").out


def test_with_no_service_a_maneuver_is_explained_for_each_game(tussle):
    assert tussle("do override --help").out.count("tussle do WHO override") >= 4


def test_who_acts_may_follow_the_maneuver_and_a_word_too_many_is_named(tussle, fight):
    assert "Mica's Control on Ghoul is set to 3" in tussle("do override mica ghoul control=3").out
    assert "takes one target, so 'hard' is a word too many" in tussle("do override Mica ghoul hard").err


def test_naruto_worlds_lists_are_put_in_words(tussle, service):
    from tussle.adapters.cli.output.state_table import _worded

    assert "('" not in tussle("rules naruto_world").out
    state = type("State", (), {"combatants": {"daigo": {"name": "Daigo"}}})
    locks = {
        "arm_lock": {"joint_locks": 0, "compressions": 0},
        "leg_lock": {"joint_locks": 2, "compressions": 0},
    }
    assert _worded({"daigo": locks}, state) == "Daigo (arm lock, leg lock (joint locks 2))"
    wounds = [{"severity": "minor", "location": "arm"}, {"severity": "major", "location": "leg"}]
    assert _worded(wounds, state) == "minor arm, major leg"
