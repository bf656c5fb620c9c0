"""What teachers type and choose."""
