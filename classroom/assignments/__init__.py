"""What a teacher sets, who plays whom, and how far they are."""
