"""A real service in a process of its own, on loopback, with folders of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest

_SERVE = """
import sys
from pathlib import Path
from tussle.adapters.server.service import ServiceError, serve
port, data, redis, example = sys.argv[1:]
try:
    serve(port=int(port), data=Path(data), redis=redis or None, example=bool(example))
except ServiceError as error:
    sys.exit(str(error))
"""


def private_env(folder):
    """An environment in which nothing reads or writes the real user's folders."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("TUSSLE_", "XDG_"))}
    home = folder / "home"
    home.mkdir(parents=True, exist_ok=True)
    folders = {"HOME": home, "XDG_DATA_HOME": home / "share", "XDG_STATE_HOME": home / "state"}
    return kept | {name: str(path) for name, path in folders.items()} | {"NO_PROXY": "127.0.0.1"}


class Service:
    """With `env`, the command line finds it with no flags. It keeps its port when started again."""

    def __init__(self, folder, *, redis=None, example=False, token=None, port=0, data=None, plug_ins=None):
        self.env = private_env(folder) | ({"PYTHONPATH": str(plug_ins)} if plug_ins else {})
        self.data = data or folder / "data"
        self.port = port
        self.token = token
        self._settings = [redis or "", "yes" if example else ""]
        self._own_env = self.env | ({"TUSSLE_ADMIN_TOKEN": token} if token else {})
        self._log = folder / "service.log"
        self._children = set()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed since it was last started."""
        return self._log.read_text()

    def launch(self):
        command = [sys.executable, "-c", _SERVE, str(self.port), str(self.data), *self._settings]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, env=self._own_env, stdout=log, stderr=log)

    def start(self):
        self.launch()
        deadline = time.monotonic() + 60
        while not (serving := re.search(r"serving at http://127\.0\.0\.1:(\d+)", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The service did not start:\n{self.output}")
            time.sleep(0.02)
        self.port = int(serving[1])
        self.token = self.token or (self.data / "operator-token").read_text().strip()
        self.children()

    def client(self, token=None):
        """An HTTP client, by default the operator's."""
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=20, trust_env=False)

    def children(self):
        """The living processes that it has started, in this run or an earlier one: its own Redis."""
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                self._children |= set(psutil.Process(self.process.pid).children(recursive=True))
        return [child for child in self._children if _is_alive(child)]

    def kill(self, *, redis_too=False):
        """As kill -9."""
        children = self.children()
        self.process.kill()
        self.process.wait()
        for child in children if redis_too else ():
            with suppress(psutil.NoSuchProcess):
                child.kill()
            while _is_alive(child):
                time.sleep(0.01)

    def restart(self, *, redis_too=False):
        self.kill(redis_too=redis_too)
        self.start()

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and give its exit status."""
        self.children()
        self.process.send_signal(how)
        return self.process.wait(timeout=20)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def running_service(folder, **settings):
    """Takes `redis` (a URL; else it starts its own), `example`, `token`, `port`, `data` and `plug_ins`."""
    service = Service(folder, **settings)
    try:
        service.start()
        yield service
    finally:
        service.kill(redis_too=True)


_SERVE_TUNED = """
import json, resource, sys
from pathlib import Path
port, data, redis, prelude, settings = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (900, 900))
exec(prelude)
from tussle.adapters.server.service import serve
serve(port=int(port), data=Path(data), redis=redis or None, **json.loads(settings))
"""


class CappedService(Service):
    """Within 1 GiB of address space and a quarter of an hour's work."""

    def __init__(self, folder, redis, prelude, settings):
        super().__init__(folder, redis=redis)
        self._arguments = [redis or "", prelude, json.dumps(settings)]

    def launch(self):
        command = [sys.executable, "-c", _SERVE_TUNED, str(self.port), str(self.data), *self._arguments]
        env = self._own_env | {"MALLOC_ARENA_MAX": "2"}  # Each thread's arena would reserve 64 MiB.
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)


@contextmanager
def capped_service(folder, *, redis=None, prelude="", **settings):
    """`prelude` is code for its process to run first. The other settings go to `serve`."""
    service = CappedService(folder, redis, prelude, settings)
    try:
        service.start()
        yield service
    finally:
        service.kill(redis_too=True)
