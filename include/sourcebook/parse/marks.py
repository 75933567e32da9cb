"""Raised and struck-out text in plain characters."""

_PLAIN, _RAISED = "0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"


def raised(text: str) -> str:
    """Keeps 10³ from reading as 103, and a note's mark from joining the figure before it."""
    is_number = any(map(str.isdigit, text)) and all(sign in _PLAIN + ",. " for sign in text)
    return text.translate(str.maketrans(_PLAIN, _RAISED)) if is_number else text


def struck(text: str) -> str:
    return text.replace(text.strip(), f"~~{text.strip()}~~") if text.strip() else text


def marked(text: str, *, is_struck: bool, is_raised: bool) -> str:
    return struck(text) if is_struck else raised(text) if is_raised else text
