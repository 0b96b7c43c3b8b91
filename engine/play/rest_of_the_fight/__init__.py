"""What happens round a grapple. A game opts in to each part, and says only what is its own."""
