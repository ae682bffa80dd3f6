"""The home page, and starting a game."""
