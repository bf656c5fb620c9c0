"""The forms that set work and seat children."""
