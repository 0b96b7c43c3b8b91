"""The games, described for people and for forms."""
