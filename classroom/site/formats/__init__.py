"""Dates and numbers, where Django's own formats for a language fall short."""
