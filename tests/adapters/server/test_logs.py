import json
import logging
import subprocess
import sys

from tests.adapters.http.fights import CELLAR, GRAPPLE, NEXT_ROUND, STATS, Fight, bearer, problem
from tests.serving import capped_service
from tussle.adapters.server.logs import logging_as

FAULTY_RULE = """
from tussle.adapters.wiring import installed_rulesets
def end_round(ruling):
    raise ValueError(repr(ruling.state))
installed_rulesets()["earthdawn"].end_round = end_round
"""


def test_the_log_tells_each_request_and_a_rules_fault_but_no_secret(tmp_path, own_redis):
    lurker = {"id": "ghoul", "hidden": True, "stats": STATS | {"physical_defense": 987_654}}
    settings = {"prelude": FAULTY_RULE, "log_format": "json", "log_level": "debug"}
    with capped_service(tmp_path, redis=own_redis.url, **settings) as service, service.client() as operator:
        fight = Fight(operator, CELLAR | {"combatants": [CELLAR["combatants"][0], lurker]})
        gm, version = fight.tokens["gm"], fight.version
        assert "ruleset 'earthdawn'" in problem(fight.send(NEXT_ROUND), 500, "internal")["detail"]
        assert fight.version == version
        assert fight.send(GRAPPLE, bearer(gm)).status_code == 200
        with fight.watched(token=gm):
            pass
        for path in (f"/{gm}", f"/v1/encounters/{gm}", f"/v1/rulesets/{gm}", f"/table/{gm}"):
            problem(operator.get(path), 404, "not_found")
        problem(operator.post(f"{fight.path}/webhooks", json={"url": "ftp:whispered"}), 422, "invalid")
        problem(operator.request("PROPFIND", fight.path), 405, "method_not_allowed")
        figures = operator.get("/metrics").text
        service.stop()
    lines = [json.loads(line) for line in service.output.splitlines() if line.startswith("{")]
    [ruled] = [line for line in lines if line.get("role") == "gm"]
    assert (ruled["route"], ruled["encounter"], ruled["status"]) == (
        "/v1/encounters/{id}/commands",
        fight.id,
        200,
    )
    assert ruled["ms"] > 0
    [fault] = [line for line in lines if line["level"] == "error"]
    assert "in end_round\nValueError" in fault["traceback"]
    for secret in (gm, service.token, "987654", "whispered", "token=", "PROPFIND"):
        assert secret not in service.output + figures
    assert fight.id not in figures
    assert 'tussle_problems_total{code="not_found"} 4.0' in figures


def test_users_text_cannot_forge_a_line_or_move_the_terminal(capfd):
    with logging_as("text", "info"):
        logging.getLogger("tussle.test").info("a\nb", extra={"fields": {"role": 'x" y=\x1b[2J\u202e\n'}})
        logging.getLogger("httpx").info("A library names a URL")
    [line] = capfd.readouterr().err.splitlines()
    assert line.endswith(r' info a\nb role="x\" y=\u001b[2J\u202e\n"')


def test_a_log_that_nobody_reads_holds_nothing_up():
    code = """
import logging
from tussle.adapters.server.logs import logging_as
with logging_as("text", "info"):
    for _ in range(20_000):
        logging.getLogger("tussle").info("z" * 100)
"""
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as process:
        try:
            assert process.wait(timeout=30) == 0
        finally:
            process.kill()
