"""The database: its connections, transactions and migrations."""
