import json
import os
import subprocess
import sys

from tests.adapters.client.cellar import GRAPPLE, cellar

TOO_SOON = {"do": "cause_pain", "actor": "mica", "target": "ghoul"}
RUN = [sys.executable, "-m", "tussle.adapters.cli", "run", "fight.json"]


def test_a_scenario_prints_one_result_a_line_and_goes_on_past_a_refusal(tussle, save):
    save(cellar(steps=[{"do": "next_round"}, TOO_SOON | {"expect": {"refused": "illegal"}}, GRAPPLE]))
    ran = tussle("run fight.json --json")
    first, refused, last = map(json.loads, ran.out.splitlines())
    assert (ran.status, ran.err) == (0, "")
    assert (refused["refused"]["code"], refused["state"]) == ("illegal", first["state"])
    assert (last["ruling"], last["refused"]) == (2, None)


def test_an_unmet_expectation_fails_the_run_and_names_its_line(tussle, save, tmp_path):
    save(cellar(steps=[GRAPPLE | {"expect": {"outcome": "failure"}}]))
    line = (tmp_path / "fight.json").read_text().partition('"outcome"')[0].count("\n") + 1
    ran = tussle("run fight.json")
    assert ran.status == 1
    assert ran.err == f'fight.json, line {line}: step 1: outcome: expected "failure", got "success"\n'


def test_an_unexpected_refusal_fails_the_run(tussle, save):
    save(cellar(steps=[TOO_SOON, GRAPPLE]))
    ran = tussle("run fight.json --json")
    assert (ran.status, len(ran.out.splitlines())) == (1, 2)


def test_an_unreadable_file_or_a_bad_set_up_exits_with_2(tussle, tmp_path):
    assert tussle("run lost.yaml --json")[:2] == (2, "")
    (tmp_path / "f.yaml").write_text(
        "ruleset: earthdawn\ncombatants:\n- id: a\n  stats:\n    unarmed_step: 1\n    physical_defense: 5\n"
        "    strength_step: lots\n"
    )
    ran = tussle("run f.yaml --json")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("f.yaml, line 7: ")


def test_a_terminal_that_knows_only_ascii_still_gets_the_fight(tussle, save):
    save(cellar("Zoë 影", steps=[GRAPPLE | {"actor": "mica"}]))
    ran = subprocess.run(
        RUN, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert rb"Zo\xeb \u5f71" in ran.stdout


def test_a_closed_pipe_ends_the_run_quietly(tussle, save):
    save(cellar(steps=[GRAPPLE]))
    with subprocess.Popen(RUN, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_reading_the_command_line_imports_nothing_heavy():
    script = "import sys, tussle.adapters.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"httpx", "litestar", "redis", "transitions", "yaml"} & set(loaded)
