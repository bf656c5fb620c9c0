"""Plumbing that every app may use and that knows none of them."""
