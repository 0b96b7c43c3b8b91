"""Tussle from Python: a running service, or the same referee in this process."""

from tussle.adapters.client.asynchronous import AsyncClient
from tussle.adapters.client.encounter import AsyncEncounter
from tussle.adapters.client.errors import ClientError, TrimmedError, UnauthorizedError, UnavailableError
from tussle.adapters.client.synchronous import Client, Encounter
from tussle.adapters.formats.scenario import ScenarioFileError, load_scenario
from tussle.adapters.subscriptions.resuming import DivergedError
from tussle.engine.validation.refusals import (
    ForbiddenError,
    IllegalError,
    InvalidError,
    RefusalError,
    RollsNeededError,
    StaleError,
    UnknownEncounterError,
)
from tussle.events import facts
from tussle.events.envelope import Event

__all__ = [
    "AsyncClient",
    "AsyncEncounter",
    "Client",
    "ClientError",
    "DivergedError",
    "Encounter",
    "Event",
    "ForbiddenError",
    "IllegalError",
    "InvalidError",
    "RefusalError",
    "RollsNeededError",
    "ScenarioFileError",
    "StaleError",
    "TrimmedError",
    "UnauthorizedError",
    "UnavailableError",
    "UnknownEncounterError",
    "facts",
    "load_scenario",
]
