"""What a move, a challenge or a score shows about a child. Pure: no Django and no I/O."""
