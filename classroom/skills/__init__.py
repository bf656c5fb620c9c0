"""Evidence of what a child can do, and the ratings built from it."""
