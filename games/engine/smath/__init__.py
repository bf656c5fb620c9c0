"""Smath: a crossword of equations."""
