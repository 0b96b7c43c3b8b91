"""What Prometheus is told. No label holds anything that a caller chose."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""prometheus_client reads this variable as it is imported, and then keeps its figures in files there."""
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)


class Metrics:
    def __init__(self) -> None:
        self._registry = ours = CollectorRegistry()
        requests = Counter(
            "tussle_requests", "Requests answered.", ["method", "route", "status"], registry=ours
        )
        seconds = Histogram(
            "tussle_request_seconds",
            "Time until an answer began.",
            ["method", "route"],
            buckets=_SECONDS,
            registry=ours,
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        self.problems = Counter("tussle_problems", "Refusals and failures.", ["code"], registry=ours)
        self.streams = self._gauge("tussle_open_streams", "Streams of events that are open.")
        self.jobs = self._gauge("tussle_heavy_jobs", "Heavy jobs that are running or waiting.")
        self._gauge("tussle_workers", "Processes that are serving.").set(1)
        Counter("tussle_worker_starts", "Processes that have begun to serve.", registry=ours).inc()

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._seconds(method, route).observe(seconds)

    def report(self) -> bytes:
        """Of all the workers together."""
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(name, meaning, registry=self._registry, multiprocess_mode="livesum")
