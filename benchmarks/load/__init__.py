"""Whole classes signing in and playing on real processes: `python -m benchmarks.load`."""
