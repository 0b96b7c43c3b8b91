"""The running system: two services on one durable Redis, with a proxy on every connection."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import httpx

from tests.adapters.stores.redis_server import RedisServer
from tests.faults.launcher import Launched
from tests.faults.proxy import Proxy
from tests.serving import Service

TOKEN = "the-operator-of-the-fault-harness"
PATIENCE = 60
"""Seconds before something that should happen is taken never to. It is no measure of speed."""
_DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--auto-aof-rewrite-percentage", "0")


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


class Node(Service):
    """A service, with the proxy in `front` of it and the one at its `back`, on the way to Redis."""

    def __init__(self, folder, front, back, plants):
        super().__init__(folder, token=TOKEN)
        self.name = folder.name
        self.front, self.back = front, back
        self.address = f"http://127.0.0.1:{front.port}"
        self.process = None
        self._plants = plants
        self._earlier_output = ""

    @property
    def all_output(self):
        return self._earlier_output + self.output

    def launch(self):
        if self.process:
            self._earlier_output = self.all_output
        redis = f"redis://127.0.0.1:{self.back.port}/0"
        self.process = Launched(
            data=self.data, redis=redis, plants=self._plants, env=self._own_env, log=self._log
        )

    async def come_up(self):
        await asyncio.to_thread(self.start)
        self.front.upstream = self.port

    def go_down(self):
        self.front.upstream = None
        if self.process:
            self.kill()


class Rig:
    def __init__(self, folder, nodes, consumers_proxy, http):
        self.folder = folder
        self.nodes = nodes
        self.http = http
        self.redis = None
        self.consumers_url = f"redis://127.0.0.1:{consumers_proxy.port}/0"
        self.to_redis = [consumers_proxy, *(node.back for node in nodes)]

    async def start_redis(self):
        self.redis = RedisServer(self.folder, *_DURABLE)
        for proxy in self.to_redis:
            proxy.upstream = self.redis.port
        await asyncio.to_thread(self.redis.start)

    async def mend_file(self):
        """Mends a torn file as an operator can: with a start that nobody can reach, before the real one."""
        unreached = RedisServer(self.folder, *_DURABLE)
        await asyncio.to_thread(unreached.start)
        unreached.kill()

    def kill_redis(self):
        for proxy in self.to_redis:
            proxy.upstream = None
        self.redis.kill()

    async def rewrite_file(self):
        """So that a restart late in a long run is as quick as an early one."""
        self.redis.client.bgrewriteaof()
        await until(lambda: not self.redis.client.info("persistence")["aof_rewrite_in_progress"])

    async def ask(self, node, method, path, token=TOKEN, headers=(), **request):
        headers = {"Authorization": f"Bearer {token}", **dict(headers)}
        return await self.http.request(method, node.address + path, headers=headers, **request)


@asynccontextmanager
async def running_rig(folder, plants=()):
    async with AsyncExitStack() as stack:
        proxies = [await stack.enter_async_context(Proxy()) for _ in range(5)]
        nodes = [Node(folder / name, proxies.pop(), proxies.pop(), plants) for name in ("east", "west")]
        limits = httpx.Limits(max_connections=None, keepalive_expiry=1)
        http = httpx.AsyncClient(timeout=PATIENCE, limits=limits, trust_env=False)
        rig = Rig(folder, nodes, proxies.pop(), await stack.enter_async_context(http))
        await rig.start_redis()
        stack.callback(rig.kill_redis)
        for node in nodes:
            stack.callback(node.go_down)
        for node in nodes:
            await node.come_up()
        yield rig
