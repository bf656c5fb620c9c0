"""Everything that reads puzzles, attempts and the stock."""
