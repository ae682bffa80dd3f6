"""The computer player: exact search, opening book and levels. No Flask, no database."""
