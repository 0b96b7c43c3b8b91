"""From a state and a command to facts."""
