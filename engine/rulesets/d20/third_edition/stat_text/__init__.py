"""Reading the stat blocks that Pathfinder and 3.5 print alike."""
