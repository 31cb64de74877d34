"""Everything that a player can type. Importing a module adds its commands to the registry."""
