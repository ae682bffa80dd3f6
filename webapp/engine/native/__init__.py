"""The compiled search. Importing its modules loads Numba, so the rest of the engine waits to."""
