"""Changing what was ruled before, and disputing it."""
