"""Export, erasure and purging, across every other app."""
