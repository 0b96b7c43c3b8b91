"""Fair dice, typed dice and their notation, and the source that a ruling draws on."""
