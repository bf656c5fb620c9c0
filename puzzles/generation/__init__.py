"""Makes puzzles from seeded self-play. Pure: no Django, no I/O, no clock."""
