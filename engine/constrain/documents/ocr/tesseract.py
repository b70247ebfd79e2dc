"""OCR with the program Tesseract, for the scripts that RapidOCR's models lack."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import atan, degrees
from statistics import fmean, median
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from constrain.documents.layout.words import Word
from constrain.documents.ocr.scan import OcrResult
from constrain.documents.reading import UnreadableError

if TYPE_CHECKING:
    from PIL import Image

_SECONDS = 300  # for one page
_SMALL = 1600  # pixels on the longer side; a smaller page is enlarged first
_DOUBTFUL = 0.7  # below this mean confidence, the page may be on its side
_ILLEGIBLE = 0.5
_MOST_MISSED = 0.1  # as a share of the ink in marks of a letter's size
_SUREST = 92  # of 100; Tesseract gives little more even to a clear word


def is_installed() -> bool:
    return bool(shutil.which("tesseract"))


def has_language(code: str) -> bool:
    with suppress(UnreadableError):
        return is_installed() and code in _installed()
    return False


def check_languages(wanted: str) -> None:
    """Raises UnreadableError, saying what to install."""
    if not is_installed():
        raise UnreadableError(
            "missing_tool",
            f"OCR for {wanted} needs the program Tesseract: `apt install tesseract-ocr`, "
            "`brew install tesseract` or `conda install -c conda-forge tesseract`",
        )
    for language in wanted.split("+"):
        if language not in _installed():
            raise UnreadableError(
                "missing_tool",
                f"Tesseract has no language {language!r}, only {', '.join(_installed()) or 'none'}. "
                "Codes have three letters, as in ara+eng; "
                f"`apt install tesseract-ocr-{language.replace('_', '-') if len(language) > 2 else 'CODE'}` "
                "or `brew install tesseract-lang` adds one",
            )


@cache
def _installed() -> list[str]:
    return _tesseract("--list-langs").splitlines()[1:]


def read(picture: "Image.Image", languages: str) -> OcrResult:
    from constrain.documents.ocr.ink import uncovered, without_rules

    check_languages(languages)
    factor = 2 if max(picture.size) < _SMALL else 1
    picture = picture.convert("L").resize((picture.width * factor, picture.height * factor))
    picture = without_rules(picture)
    words = _read(picture, languages)
    if _confidence(words) < _DOUBTFUL and (turn := _turn(picture)):
        upright = picture.rotate(-turn, expand=True)
        turned = [_turned_back(word, turn, upright.size) for word in _read(upright, languages)]
        words = max(words, turned, key=_confidence)
    rest, missed = uncovered(picture, words)
    if missed and all(abs(word.angle) < 45 for word in words):
        # Its search for blocks of text passes over lone figures, and at times over whole rows of a table.
        words += (word for word in _read(rest, languages, "--psm", "6") if word.confidence > _DOUBTFUL)
        missed = uncovered(picture, words)[1]
    is_illegible = words and (_confidence(words) < _ILLEGIBLE or missed > _MOST_MISSED)
    unread = f"OCR could not read all of it with --ocr-lang {languages}" if is_illegible else None
    return OcrResult([word.scaled(1 / factor) for word in words], unread)


def _confidence(words: list[Word]) -> float:
    return fmean([word.confidence for word in words] or [0])


def _turn(picture: "Image.Image") -> int:
    """Degrees clockwise that would set it upright."""
    with suppress(UnreadableError):  # too little text, or Tesseract lacks its orientation data
        if found := re.search(r"Rotate: (\d+)", _tesseract("stdin", "stdout", "--psm", "0", picture=picture)):
            return int(found[1])
    return 0


def _turned_back(word: Word, turn: int, size: tuple[int, int]) -> Word:
    distances = (word.x, word.y, size[0] - word.x, size[1] - word.y)  # from each edge, clockwise
    return word._replace(x=distances[turn // 90], y=distances[(turn // 90 + 1) % 4], angle=word.angle - turn)


def _read(picture: "Image.Image", languages: str, *options: str) -> list[Word]:
    hocr = _tesseract(
        "stdin", "stdout", "-l", languages, *options, "-c", "tessedit_create_hocr=1", picture=picture
    )
    lines = [line for line in ElementTree.fromstring(hocr).iter() if _numbers(line, "x_size")]
    # A short line has no slope of its own worth the name, so every line gets the page's.
    slopes = [slope for line in lines for slope in _numbers(line, "baseline")[:1] * len(line)]
    return [word for line in lines for word in _words(line, median(slopes or [0]))]


def _words(line: ElementTree.Element, skew: float) -> Iterator[Word]:
    start, _, end, bottom = _numbers(line, "bbox")
    slope, offset = _numbers(line, "baseline") or (skew, 0.0)
    baseline, size = bottom + offset + slope * (end - start) / 2, max(_numbers(line, "x_size")[0], 1)
    for word in line:
        left, _, right, _ = _numbers(word, "bbox")
        if text := "".join(word.itertext()).strip().replace("\u200e", "").replace("\u200f", ""):
            y, confidence = (
                baseline + skew * (left - (start + end) / 2),
                _numbers(word, "x_wconf")[0] / _SUREST,
            )
            yield Word((text,), left, y, right - left, size, degrees(atan(skew)), True, min(confidence, 1))


def _numbers(element: ElementTree.Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else []


def _tesseract(*arguments: str, picture: "Image.Image | None" = None) -> str:
    file = BytesIO()
    if picture:
        picture.save(file, "PPM")
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=file.getvalue(),
            capture_output=True,
            timeout=_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # its threads would compete with the model's
            start_new_session=True,  # Ctrl-C must not turn the page in progress into an error record
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError("too_large", f"OCR of one page took over {_SECONDS} seconds") from None
    if done.returncode:
        raise UnreadableError(
            "unreadable", f"OCR failed: {done.stderr.decode(errors='replace').strip()[-200:]}"
        )
    return done.stdout.decode(errors="replace")
