"""Users' text stays text."""

import re

# Controls other than newline, marks that reorder a line, lone surrogates, and the two code points XML forbids.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with whatever a terminal would obey, or XML would refuse, written as a visible escape."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
