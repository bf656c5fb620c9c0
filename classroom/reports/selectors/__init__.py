"""Reads. Each takes a `Scope`, whose class the acting user has been allowed to see."""
