"""Stored games.

`game` and `values` are immutable and pure. `actions` say what a player may do with them, `store`
saves and announces the result, and `computer` and `timekeeper` act when no player does.
"""
