"""What a visitor can do. Each action returns the game as it was saved, or raises a `Refusal`."""
