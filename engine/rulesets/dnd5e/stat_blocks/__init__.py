"""Creatures as the books of 2014 and of 2024 print them, and as JSON."""
