from django.utils import translation

from classroom.common.downloads import download
from classroom.common.signs import local_signs


def test_bulgarian_schools_write_their_own_signs():
    with translation.override("bg"):
        assert local_signs("8 ÷ 2 × 3 = 12") == "8 : 2 · 3 = 12"
    assert local_signs("8 ÷ 2 × 3 = 12", "es") == "8 ÷ 2 × 3 = 12"


def test_a_name_stays_text_in_a_file_name():
    response = download(b"", name='../3"A\r\nX: y', extension="pdf", content_type="application/pdf")
    assert response["Content-Disposition"] == 'attachment; filename="3-A-X-y.pdf"'
