"""The bytes of each token of a tokenizer, and the tables that depend only on those."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from zipfile import BadZipFile

import numpy as np

from constrain.automaton.scanner import Scanner
from constrain.automaton.trie import Trie, build_trie
from constrain.cache import cache_folder

_CACHE_VERSION = 1

# Byte-level tokenizers show printable bytes as themselves, and number the others from U+0100.
_UNPRINTABLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_BYTE_LEVEL = {0x100 + index: byte for index, byte in enumerate(_UNPRINTABLE)}
_RAW_BYTE = re.compile(r"<0x([0-9A-F]{2})>")


class Vocabulary:
    """`token_bytes[t]` is what token `t` adds to the output, wherever it stands.

    Special tokens have no bytes and are never allowed, except for `end_tokens` where the output may end.
    """

    def __init__(
        self, token_bytes: Sequence[bytes], end_tokens: Iterable[int], *, _trie: Trie | None = None
    ) -> None:
        self.end_tokens = frozenset(end_tokens)
        self.token_bytes = tuple(
            b"" if token in self.end_tokens else data for token, data in enumerate(token_bytes)
        )
        self.alphabet = frozenset(data[0] for data in self.token_bytes if len(data) == 1)
        self._trie = _trie or build_trie(self.token_bytes)
        self.longest_token = max(map(len, self.token_bytes))
        self.scanner = Scanner(self._trie, self.token_bytes, self.longest_token)

    def __len__(self) -> int:
        return len(self.token_bytes)

    def spelling(self, token: int) -> bytes:
        """The bytes of a token. They are empty for an id that the tokenizer does not have."""
        return self.token_bytes[token] if 0 <= token < len(self.token_bytes) else b""

    @classmethod
    def from_tokenizer(cls, tokenizer: Any, end_tokens: Iterable[int] = ()) -> "Vocabulary":
        """From any transformers tokenizer. `end_tokens` adds to the tokenizer's own end token."""
        pieces = {token: piece for piece, token in tokenizer.get_vocab().items()}
        added = {
            token: "" if entry.special else entry.content
            for token, entry in tokenizer.added_tokens_decoder.items()
        } | dict.fromkeys(tokenizer.all_special_ids, "")
        ends = sorted({*end_tokens, tokenizer.eos_token_id} & pieces.keys())
        ordered = [pieces.get(token, "") for token in range(max(pieces) + 1)]

        decoder = getattr(getattr(tokenizer, "backend_tokenizer", None), "decoder", None)
        identity = [
            _CACHE_VERSION,
            type(tokenizer).__name__,
            repr(decoder),
            ordered,
            sorted(added.items()),
            ends,
        ]
        file = (
            cache_folder()
            / "vocabularies"
            / f"{hashlib.sha256(json.dumps(identity).encode()).hexdigest()}.npz"
        )
        # No usable cache file, so build it below.
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):
            return cls._load(file, ends)
        vocabulary = cls(_spell_pieces(tokenizer, ordered, added), ends)
        with suppress(OSError):  # the cache only saves time
            vocabulary._save(file)
        return vocabulary

    @classmethod
    def _load(cls, file: Path, end_tokens: Iterable[int]) -> "Vocabulary":
        with np.load(file) as saved:
            text = saved["text"].tobytes()
            token_bytes = [text[start:end] for start, end in pairwise(saved["offsets"].tolist())]
            return cls(token_bytes, end_tokens, _trie=Trie(*(saved[name] for name in Trie._fields)))

    def _save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        text = np.frombuffer(b"".join(self.token_bytes), np.uint8)
        offsets = np.cumsum([0, *map(len, self.token_bytes)])
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            np.savez(draft, text=text, offsets=offsets, **self._trie._asdict())
        Path(draft.name).replace(file)


def _spell_pieces(tokenizer: Any, pieces: list[str], added: dict[int, str]) -> list[bytes]:
    join = tokenizer.convert_tokens_to_string
    byte_level = join(["Ã", "©"]) == "é"
    anchor = join(["a"])

    def spell(piece: str) -> bytes:
        if byte_level:
            with suppress(UnicodeEncodeError):
                return piece.translate(_BYTE_LEVEL).encode("latin-1")
        if raw := _RAW_BYTE.fullmatch(piece):
            return bytes.fromhex(raw[1])
        # Decoded after another piece, since a leading space is dropped from the first.
        text: str = join(["a", piece])
        return text.removeprefix(anchor).encode()

    return [
        added[token].encode() if token in added else spell(piece) if piece else b""
        for token, piece in enumerate(pieces)
    ]
