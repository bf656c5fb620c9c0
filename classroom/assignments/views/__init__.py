"""Pages for teachers, children and the projector."""
