"""One fight as a whole: its events, and which part of the engine each command goes to."""
