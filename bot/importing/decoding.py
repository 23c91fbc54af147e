"""From a file's bytes to its text, however an editor saved it."""

import codecs
import re

from bot.refusal import Refusal

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
}
_AS_TEXT = "Save the character as UTF-8 text, or paste its stat block into the form."
# Byte order marks, zero-width spaces, and a terminal's colour codes, raw or as JSON writes them.
_UNSEEN = re.compile(r"[\ufeff\u200b]|(?:\x1b|(?<!\\)\\u001[bB])\[[\d;]{0,20}m")
_FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)


def decode(data: bytes) -> str:
    """The text, with plain line ends and without a byte order mark or a code fence around it."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise Refusal(f"That file is {kind}, which cannot be read.", hint=_AS_TEXT)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = f"That file is not {encoding.upper()} text at byte {error.start + 1}."
        raise Refusal(cause, hint=_AS_TEXT) from None
    text = re.sub("\r+\n?", "\n", _UNSEEN.sub("", text)).rstrip("\0\x1a").strip()
    if "\0" in text:
        raise Refusal("That file holds binary data, not text.", hint=_AS_TEXT)
    fenced = _FENCED.fullmatch(text)
    if not (text := fenced[1].strip() if fenced else text):
        raise Refusal("There is nothing to import: the file is empty.")
    # Not normalized here: on a long run of combining marks that takes quadratic time.
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Every format is mostly ASCII, so UTF-16 without a mark has a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
