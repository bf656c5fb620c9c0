"""The pages on which the board is shown."""
