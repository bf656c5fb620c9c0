"""Rules, search and opponents for both games. No Django."""
