"""What may be given, how it is checked, and the refusals that say why it may not."""
