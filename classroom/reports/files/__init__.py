"""Plain values in, bytes out. Nothing here reads the database."""
