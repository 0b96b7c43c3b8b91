"""What a game is written with: its ruleset, rulings, fighters, positions, commands and rolls."""
