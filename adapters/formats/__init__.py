"""The files that people give Tussle, and those that it writes for them."""
