"""Find-the-best-move puzzles: generation, the daily puzzle and practice."""
