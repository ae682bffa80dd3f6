"""Turning games and positions into what a page shows and says."""
