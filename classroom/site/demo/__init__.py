"""Two invented classes, whose history is played through the real services."""
