"""Posting an encounter's events to the addresses that its GM names."""

from tussle.adapters.webhooks.addresses import AddressGuard
from tussle.adapters.webhooks.registry import AddedWebhook, NewWebhook, Resumption, Webhooks, WebhookView
from tussle.adapters.webhooks.sender import sending

__all__ = ["AddedWebhook", "AddressGuard", "NewWebhook", "Resumption", "WebhookView", "Webhooks", "sending"]
