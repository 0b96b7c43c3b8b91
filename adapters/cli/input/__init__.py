"""What the person at the terminal types, and what they are asked."""
