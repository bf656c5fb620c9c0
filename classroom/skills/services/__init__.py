"""Writes: `recording` appends evidence, `rating` applies it, and `voiding` sets it aside."""
