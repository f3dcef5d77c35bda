"""The habits of print that every game's books share."""

import re
from typing import Any

# One for one, so that a place in the plain text is the same place in the printed text.
_HYPHENS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))


def with_hyphens(text: str) -> str:
    """Text with a hyphen for each dash and minus sign."""
    return text if text.isascii() else text.translate(_HYPHENS)


def as_figure(value: Any) -> Any:
    """A figure ready to be validated as a number. A dash or n/a, for one that does not apply, is None."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"^([-+]) +", r"\1", with_hyphens(value).strip())
    return None if text.strip("- ").lower() in ("", "n/a", "na") else text


def as_title(heading: str) -> str:
    """A heading that is set in capitals, as a name: "Giant's Hound". Any other is left alone."""
    return re.sub(r"(?<=['’])S\b", "s", heading.title()) if heading.isupper() else heading


def escaped(text: str) -> str:
    """Text that Markdown will show as it is."""
    return re.sub(r"[\\`*_\[\]<>#|~]|&(?=\S)", r"\\\g<0>", text)
