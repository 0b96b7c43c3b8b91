"""A real Redis on loopback, which a test may kill, freeze and start again."""

import socket
import subprocess
import time

import pytest
import redis

from tussle.adapters.stores.redis.program import find_redis_program


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, folder, *options, program=None, config=None):
        self.program = program
        self.config = config
        self.folder = folder
        self.options = options
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        program = (
            self.program
            or find_redis_program()
            or pytest.fail("These tests need Redis. `make test` gets one.")
        )
        command = [program, "--bind", "127.0.0.1", "--port", str(self.port), *self.options]
        if "--sentinel" not in self.options:
            command[1:1] = ["--save", ""]
        if self.config:
            (self.folder / "redis.conf").write_text(self.config)
            command.insert(1, "redis.conf")
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            try:
                self.client.ping()
            except redis.ConnectionError:
                time.sleep(0.01)
            else:
                return
        pytest.fail(f"Redis did not start: {command}")

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
