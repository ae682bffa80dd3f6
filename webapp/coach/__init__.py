"""Threats, mistakes, puzzles and lessons. It returns findings, never sentences."""
