"""Handle every encounter's events in a Redis consumer group. docs/building/consumer-groups.md says what it promises."""

from tussle.adapters.feed_consumer.consumer import FeedConsumer
from tussle.adapters.feed_consumer.group import SetAside
from tussle.adapters.stores.errors import StoreSetupError
from tussle.events.envelope import Event
from tussle.events.store import StoreUnavailableError

__all__ = ["Event", "FeedConsumer", "SetAside", "StoreSetupError", "StoreUnavailableError"]
