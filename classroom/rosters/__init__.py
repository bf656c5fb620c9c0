"""Teachers, classes, students, sign-in and access."""
