"""What an operation can raise beside the referee's own errors."""

from tussle.engine.validation.refusals import InvalidError


class NotFoundError(InvalidError):
    """The part of the path that `field` names stands for nothing."""


class ServiceNeededError(Exception):
    """The operation was called on a referee with no server."""
