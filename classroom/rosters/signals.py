"""What happened to a roster, for the apps above it. Sent inside the transaction."""

from django.dispatch import Signal

class_saved = Signal()  # classroom: it is new, or its settings changed
class_archived = Signal()  # classroom
student_left = Signal()  # enrolment: removed from its class, or moved out of it
student_joined = Signal()  # enrolment: added, imported, restored or moved into its class
