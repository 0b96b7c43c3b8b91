"""What the games that roll a d20 share. It is no game itself."""
