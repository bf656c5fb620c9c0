"""The two tile games: their engine, and matches played on it."""
