"""Sequence: a crossword of counting."""
