"""What the apps above skills are told."""

from django.dispatch import Signal

# student_id: some of this child's work was voided, or counts again.
voids_changed = Signal()
