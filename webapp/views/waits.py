"""How many seconds a request waits for the engine before it answers without it."""

PAGE = 0.1  # it goes out, and asks again
PROGRESS = 0.3  # a page asking again, which shows how far the work has got
POLL = 2.0  # a page asking again, which has nothing to show meanwhile
ANSWER = 3.0  # a player who cannot go on without it
SCRIPT = 10.0  # JSON
