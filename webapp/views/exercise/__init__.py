"""Puzzles, and retrying a mistake."""
