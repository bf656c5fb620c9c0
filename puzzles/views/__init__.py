"""The pages of children and teachers."""
