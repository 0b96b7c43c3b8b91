"""Moving whole stores: migration, backup and restore."""
