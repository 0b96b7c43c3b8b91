import asyncio
import json
import re
import subprocess
import tomllib
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.adapters.webhooks.endpoint import Endpoint
from tests.serving import Service, private_env
from tussle.adapters.stores.redis.program import find_redis_program

pytestmark = pytest.mark.install

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
REFERENCES = {
    "text/html": r'(?:href|src)="([^"#:]+)"',
    "text/css": r"""url\(["']?([^"'#:)]+)["']?\)""",
    "text/javascript": r"""(?:from|import)\s*\(?["'](\.[^"']+\.js)["']""",
}


class Installed(Service):
    """`tussle serve --example`, with one folder on the PATH."""

    def __init__(self, folder, program, path):
        super().__init__(folder)
        self.folder, self.program = folder, program
        self.env = {name: value for name, value in private_env(folder).items() if name != "PYTHONPATH"}
        self.env |= {"PATH": str(path), "TUSSLE_DATA": str(self.data)}

    def launch(self):
        command = [self.program, "serve", "--example", "--port", "0", "--allow-webhooks-to", "127.0.0.1"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=log, stderr=log)

    def tussle(self, line):
        command = [self.program, *line.split()]
        ran = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, encoding="utf-8", check=False
        )
        assert ran.returncode == 0, (line, ran.stderr)
        return ran.stdout


def files_of_the_page(http):
    found = ["/"]
    for path in found:
        answer = http.get(path)
        assert answer.status_code == 200, path
        if pattern := REFERENCES.get(answer.headers["content-type"].partition(";")[0]):
            found += {urljoin(path, each) for each in re.findall(pattern, answer.text)} - set(found)
    return found


def test_it_plays_with_no_server(program, tmp_path):
    tussle = Installed(tmp_path, program, program.parent).tussle
    assert tussle("--version").strip() == PROJECT["version"]
    assert "migrate" in tussle("completion powershell")
    for game in ("earthdawn", "hibrid", "naruto_world", "quintessence"):
        (tmp_path / "fight.yaml").write_text(tussle(f"rules {game} --example"), "utf-8")
        assert "all as expected" in tussle("run fight.yaml")


@pytest.mark.parametrize("store", ["redis", "sqlite"])
async def test_it_serves_the_table_rulings_streams_and_webhooks(program, tmp_path, store):
    path = Path(find_redis_program()).parent if store == "redis" else program.parent
    service, bot = Installed(tmp_path, program, path), Endpoint()
    await bot.start()
    try:
        service.start()
        assert ("Found no Redis program" in service.output) == (store == "sqlite")
        assert (service.data / "redis/appendonlydir").exists() == (store == "redis")
        assert (service.data / "tussle.sqlite3").exists() == (store == "sqlite")
        state = json.loads(service.tussle("show --json"))
        await asyncio.to_thread(service.tussle, f"webhook add {bot.url}")
        with service.client() as http:
            assert {Path(each).suffix for each in files_of_the_page(http)} >= {".js", ".css", ".svg"}
            assert http.get("/openapi.json").status_code == 200
            events = f"/v1/encounters/{state['id']}/events?after={state['version']}"
            with http.stream("GET", events, headers={"Accept": "text/event-stream"}) as stream:
                assert "Ruling" in service.tussle("do Mica grapple Ghoul --roll attack=12 --roll control=11")
                heard = next(line for line in stream.iter_lines() if line.startswith("data:"))
        assert json.loads(heard.removeprefix("data:"))["seq"] == state["version"] + 1
        await bot.gets(1)
        assert bot.seqs[0] == state["version"] + 1
        assert "%" in service.tussle("odds Mica")
        assert "1 copied" in service.tussle("backup all.db")
        assert service.stop() == 0
    finally:
        service.kill(redis_too=True)
        bot.server.close()
