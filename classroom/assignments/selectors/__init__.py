"""Reads of assignments, limited to what the acting user may see."""
