"""The exact fast search for Smath. docs/solver.md explains the method."""
