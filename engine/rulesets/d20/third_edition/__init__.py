"""What Pathfinder's first edition shares with the 3.5 rules that it grew from."""
