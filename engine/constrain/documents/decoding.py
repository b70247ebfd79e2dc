"""From bytes to text. A byte-order mark overrides the encoding that is given."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder

import webencodings

# Bytes that do not decode are kept, so that they spoil one document and not the whole file.
_ERRORS = "surrogateescape"
_BLOCK = 65_536


def decoded(data: bytes, encoding: str, errors: str = _ERRORS) -> str:
    """Every line end becomes a line feed."""
    text: str = _decoder(encoding, errors).decode(data, final=True)
    return text


def decoded_blocks(file: BufferedIOBase, encoding: str) -> Iterator[str]:
    """The same for a stream, as it arrives."""
    decoder = _decoder(encoding, _ERRORS)
    while block := file.read1(_BLOCK):
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


def _decoder(encoding: str, errors: str) -> IncrementalNewlineDecoder:
    given = webencodings.Encoding(encoding, codecs.lookup(encoding))
    return IncrementalNewlineDecoder(webencodings.IncrementalDecoder(given, errors), translate=True)
