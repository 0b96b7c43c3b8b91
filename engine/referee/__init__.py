"""The only asynchronous part of the engine, and the only one that holds a store."""

from tussle.engine.referee.commands import Referee

__all__ = ["Referee"]
