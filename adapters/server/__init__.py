"""The serving process: its start-up, its workers, its log and its welcome."""
