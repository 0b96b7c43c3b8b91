"""Subscription encounters as they happen: one reader of each feed serves every subscriber in the process.

The feed is only the quick way. Whenever it may have missed something, a subscriber reads the encounter's own
stream from where it stands, so it gets each event once and in order whatever happens to the feed.
"""
