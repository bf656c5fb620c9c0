"""The rules of the tile games: pure, and built on the standard library alone."""
