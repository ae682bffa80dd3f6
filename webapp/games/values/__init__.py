"""The small immutable parts of a game. They are told the time, and know no database."""
