"""The signs of arithmetic, as each language's schools write them."""

from django.utils.translation import get_language

LOCAL_SIGNS = {"bg": {"×": "·", "÷": ":"}}


def sign_table(language: str | None = None) -> dict[str, str]:
    """The signs that differ from the notation's, in the given or the active language."""
    return LOCAL_SIGNS.get((language or get_language() or "")[:2], {})


def local_signs(text: str, language: str | None = None) -> str:
    for sign, local in sign_table(language).items():
        text = text.replace(sign, local)
    return text


def bonus_label(text: str) -> str:
    """A square's ×2. Its dot is a heavy one, because at that size ·2 reads as -2."""
    return local_signs(text).replace("·", "•")
