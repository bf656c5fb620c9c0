"""Makes class PDFs, and clears them away."""

from datetime import timedelta

from classroom.common.jobs import Queue, enqueue, job
from classroom.reports.services import drawing


@job(Queue.REPORTS)
def make_class_pdf(pdf_id: int) -> None:
    drawing.make_class_pdf(pdf_id)


@job(Queue.TURNS, every=timedelta(seconds=20))
def sweep_class_pdfs() -> None:
    drawing.delete_expired()
    for pdf_id in drawing.unclaimed().values_list("pk", flat=True):
        enqueue(make_class_pdf, pdf_id)
