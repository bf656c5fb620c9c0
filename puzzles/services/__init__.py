"""Everything that changes puzzles, attempts and the stock."""
