"""Draws sign-in cards as a PDF, ten to a page."""

import io
from collections.abc import Sequence
from itertools import groupby

import segno
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from classroom.common.pdf import BOLD, REGULAR, register_fonts
from classroom.rosters.cards import Address, Card
from classroom.rosters.pictures import picture_path

COLUMNS, ROWS = 2, 5
WIDTH, HEIGHT = 95 * mm, 51 * mm  # five rows fit US Letter as well as A4
LEFT, TOP = (A4[0] - COLUMNS * WIDTH) / 2, (A4[1] + ROWS * HEIGHT) / 2
PADDING = 4 * mm
QR_SIZE = 35 * mm
TEXT_LEFT = QR_SIZE + 2 * PADDING + 1 * mm
TEXT_WIDTH = WIDTH - TEXT_LEFT - PADDING
ICON_SIZE = 14 * mm
PICTURE_SIZE = 12 * mm
SMALLEST_TYPE = 6.0


def draw_cards(class_name: str, cards: Sequence[Card], address: Address) -> bytes:
    register_fonts()
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=A4)
    canvas.setTitle(_("Sign-in cards"))
    for index, card in enumerate(cards):
        row, column = divmod(index % (COLUMNS * ROWS), COLUMNS)
        if index and not row and not column:
            canvas.showPage()
        canvas.saveState()
        canvas.translate(LEFT + column * WIDTH, TOP - (row + 1) * HEIGHT)
        _draw_card(canvas, class_name, card, address)
        canvas.restoreState()
    canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw_card(canvas: Canvas, class_name: str, card: Card, address: Address) -> None:
    student = card.enrolment.student
    canvas.setStrokeGray(0.6)
    canvas.setDash(3, 3)
    canvas.rect(0, 0, WIDTH, HEIGHT)
    _draw_qr(canvas, card.link, PADDING, HEIGHT - PADDING - QR_SIZE)
    _draw_text(canvas, class_name, BOLD, 9, PADDING, 5 * mm, QR_SIZE)

    _draw_picture(canvas, card.enrolment.icon, TEXT_LEFT, HEIGHT - PADDING - ICON_SIZE, ICON_SIZE)
    name_left, name_width = TEXT_LEFT + ICON_SIZE + 2 * mm, TEXT_WIDTH - ICON_SIZE - 2 * mm
    _draw_text(canvas, student.given_name, BOLD, 16, name_left, HEIGHT - 11 * mm, name_width)
    _draw_text(canvas, student.family_name, REGULAR, 9, name_left, HEIGHT - 16 * mm, name_width)

    step = (TEXT_WIDTH - PICTURE_SIZE) / (len(card.pictures) - 1)
    for position, key in enumerate(card.pictures):
        left = TEXT_LEFT + position * step
        _draw_picture(canvas, key, left, 17.5 * mm, PICTURE_SIZE)
        canvas.setFont(BOLD, 7)
        canvas.drawCentredString(left + PICTURE_SIZE / 2, 14.5 * mm, str(position + 1))

    code = _("Class code: %(code)s") % {"code": address.code}
    _draw_text(canvas, code, BOLD, 9, TEXT_LEFT, 9 * mm, TEXT_WIDTH)
    _draw_text(canvas, address.base, REGULAR, 8, TEXT_LEFT, 5 * mm, TEXT_WIDTH)


def _draw_qr(canvas: Canvas, link: str, left: float, bottom: float) -> None:
    matrix = segno.make_qr(link, error="m").matrix
    unit = QR_SIZE / len(matrix)
    path = canvas.beginPath()  # one path, so that no hairlines show between the squares
    for row, modules in enumerate(matrix):
        column = 0
        for is_dark, run in groupby(modules):
            length = len(list(run))
            if is_dark:
                path.rect(
                    left + column * unit, bottom + QR_SIZE - (row + 1) * unit, length * unit, unit
                )
            column += length
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_picture(canvas: Canvas, key: str, left: float, bottom: float, size: float) -> None:
    canvas.drawImage(str(picture_path(key)), left, bottom, size, size, mask="auto")


def _draw_text(
    canvas: Canvas, text: str, font: str, size: float, left: float, bottom: float, width: float
) -> None:
    """Shrinks the text to fit, and shortens it only when it would become too small to read."""
    size = max(min(size, width / max(stringWidth(text, font, 1), 0.01)), SMALLEST_TYPE)
    while stringWidth(text, font, size) > width + 0.1:
        text = f"{text[:-2]}…"
    canvas.setFont(font, size)
    canvas.drawString(left, bottom, text)
