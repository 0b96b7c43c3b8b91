import io
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.adapters.client.cellar import cellar
from tests.fights import robbed_ghoul
from tussle.adapters.cli.output import state_table, terminal

GRAPPLE = "do mica grapple Ghoul --roll attack=13 --roll control=16"


@pytest.fixture
def start(tussle, save, service):
    def new(*names, **changes):
        save(cellar(*names, **changes))
        return json.loads(tussle("new fight.json --json").out)

    return new


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_one_view_names_every_holder_position_and_penalty(tussle, start):
    start()
    tussle(GRAPPLE)
    tussle("do ghoul grab and bite Mica")
    shown = tussle("show").out
    assert all(
        words in shown for words in ("clinched by Mica", "grappled by Ghoul", "-5 action", "-2 action")
    )
    assert max(map(len, shown.splitlines())) <= 80


def test_an_undo_shows_in_the_audit_and_old_versions_stay_readable(tussle, start):
    start()
    version = json.loads(tussle(f"{GRAPPLE} --json").out)["state"]["version"]
    assert "Now: everyone is free." in tussle("undo --reason misheard").out
    assert "Ruling 1 (struck)" in tussle("audit").out
    assert "misheard" in tussle("audit").out
    assert "clinched by Mica" in tussle(f"show --at {version}").out
    assert "Ruling 1" not in tussle("replay --corrected").out
    assert "Ghoul clinched by Mica" in tussle("redo 1").out


def test_each_command_names_the_fight_that_it_changed_and_leads_with_the_result(tussle, start):
    start(title="The Old MILL")
    tussle("fork")
    state = json.loads(tussle("show --json").out)
    for command, result in [
        (GRAPPLE, "Ghoul is Clinched by Mica."),
        ("dispute 1 cover", "Ruling 1 is disputed by the operator: cover"),
        ("undo --preview", "The hold between Ghoul and Mica ends."),
        ("undo", "The hold between Ghoul and Mica ends."),
    ]:
        heading, first, *_ = tussle(command).out.splitlines()
        assert f"The Old MILL (what if) ({state['id']})" in heading
        assert first.strip() == result


def test_a_figure_of_0_is_shown(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    state = robbed_ghoul().state
    state.combatants["mica"]["speed"] = 0
    state_table.print_state(state)
    shown = " ".join(capsys.readouterr().out.lower().split())
    assert "speed: 0" in shown
    assert "damage: 0" not in shown


def test_a_refusal_is_explained_and_exits_with_1(tussle, start):
    start()
    ran = tussle("do Mica cause_pain ghoul --json")
    assert (ran.status, json.loads(ran.out)["refused"]["code"]) == (1, "illegal")
    assert "Clinched" in ran.err
    assert "cause_pain" in tussle("options Mica").out.partition("Cannot")[2]


def test_a_gm_at_a_terminal_is_asked_for_each_roll_until_it_is_possible(tussle, start, monkeypatch):
    start(options={"dice": "manual"})
    assert "--roll attack=" in tussle("do Mica grapple ghoul").err
    monkeypatch.setattr(sys, "stdin", Keyboard("[99, 1]\n[7, 4]\n16\n"))
    ran = tussle("do Mica grapple ghoul --json")
    assert {name: roll["result"] for name, roll in json.loads(ran.out)["rolls"].items()} == {
        "attack": 11,
        "control": 16,
    }
    assert ran.err.count("Mica rolls attack") == 2


def test_an_encounter_is_chosen_by_id_prefix_title_or_token(tussle, start):
    wanted = start(title="T’skrang docks")
    start(title="Twin")
    start(title="Twin")
    for flags in (
        f"-e {wanted['id']}",
        f"-e {wanted['id'][:8]}",
        '-e "t\'skrang Docks"',
        f"--token {wanted['tokens']['gm']}",
    ):
        assert json.loads(tussle(f"show --json {flags}").out)["id"] == wanted["id"]
    assert "2 encounters match" in tussle("undo -e twin").err
    assert tussle("show -e 'no such fight'").status == 2


def test_names_that_look_like_markup_are_shown_whole(tussle, start):
    start("[/b] :cat:", title="[/b] :cat:")
    for line in (GRAPPLE, "show", "list", "options ghoul", "audit", "replay"):
        assert "[/b] :cat:" in tussle(line).out


def test_control_characters_never_reach_the_terminal(capsys):
    text = "a\x1b[2J\x9b\u202e\r\n"
    terminal.say(text)
    terminal.table([text], [[text]])
    terminal.emit(text)
    printed = capsys.readouterr().out
    assert printed.count(r"a\x1b[2J\x9b\u202e\r\n") == 3
    assert not set(printed) & set("\x1b\x9b\u202e\r")


def test_with_no_service_running_it_says_how_to_start_one(tussle):
    ran = tussle("show")
    assert (ran.status, "tussle serve" in ran.err) == (3, True)


def test_tail_prints_rulings_as_they_are_made_until_ctrl_c(tussle, start):
    start()
    command = [sys.executable, "-m", "tussle.adapters.cli", "tail"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509  A background job ignores it.
    ) as tail:
        try:
            assert tail.stdout.readline().startswith("Set-up")
            tussle(GRAPPLE)
            assert any(line.startswith("Ruling 1") for line in tail.stdout)
        finally:
            tail.send_signal(signal.SIGINT)
        assert (tail.wait(20), tail.stderr.read()) == (130, "")


def test_a_roll_is_asked_for_by_its_title_and_sent_by_its_name(tussle, save, service, monkeypatch):
    save(
        {"ruleset": "hibrid", "options": {"dice": "manual"}, "combatants": [{"name": "Imke"}, {"name": "Bo"}]}
    )
    tussle("new fight.json")
    refused = tussle("do Imke grapple Bo").err
    assert ("roll actor:" in refused, "--roll actor=" in refused) == (False, True)
    monkeypatch.setattr(sys, "stdin", Keyboard("12\n7\n"))
    asked = tussle("do Imke grapple Bo").err
    assert "Imke rolls (d20" in asked
    assert "Bo rolls (d20" in asked


def test_a_figure_that_is_known_by_its_initials_is_in_capitals(tussle, service):
    Path("road.yaml").write_text(tussle("rules pathfinder1 --example").out, "utf-8")
    tussle("new road.yaml")
    for line in ("show --stats", "do set_stats target=Odo stats.cmd=16"):
        words = set(re.findall(r"\w+", tussle(line).out))
        assert ("CMD" in words, words & {"ac", "cmb", "cmd", "hp", "Hp"}) == (True, set())
