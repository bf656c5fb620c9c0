"""Stored matches, the one move service, and the board."""
