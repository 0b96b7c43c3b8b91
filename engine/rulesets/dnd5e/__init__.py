"""5E compatible grappling: the saves of the 2024 rules or, as an option, the contests of 2014."""
