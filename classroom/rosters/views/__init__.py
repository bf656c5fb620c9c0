"""The pages. Each checks access, reads a form and calls one service."""
