"""A stored game: its page, its actions, its stream and its private links."""
