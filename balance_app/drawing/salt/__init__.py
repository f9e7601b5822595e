"""Pictures for the salt game."""
