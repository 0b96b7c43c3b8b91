"""What reading a roster takes from a game: the names of its stats, and pasted text made plain."""
