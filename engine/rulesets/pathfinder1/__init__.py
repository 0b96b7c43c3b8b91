"""The Pathfinder Roleplaying Game, first edition."""
