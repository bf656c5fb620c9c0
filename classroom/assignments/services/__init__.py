"""Everything that changes an assignment or its tables."""
