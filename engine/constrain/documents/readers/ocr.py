"""The text in a picture, by Tesseract."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from constrain.documents.readers.layout import Word, page_text
from constrain.documents.reading import UnreadableError

if TYPE_CHECKING:
    from PIL import Image

_SECONDS = 300  # for one page
_SMALL = 1600  # pixels on the longer side; a smaller page is enlarged first
_DOUBTFUL = 65  # below this mean confidence (of 100), the page may be on its side


class _Result(NamedTuple):
    words: list[Word]
    confidence: float


def check_languages(wanted: str) -> None:
    """Raises UnreadableError, saying what to install."""
    if not shutil.which("tesseract"):
        raise UnreadableError(
            "missing_tool",
            "OCR needs the program Tesseract: `apt install tesseract-ocr`, `brew install tesseract` "
            "or `conda install -c conda-forge tesseract`",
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


def recognise(picture: "Image.Image", languages: str) -> str:
    check_languages(languages)
    picture = picture.convert("L")
    if max(picture.size) < _SMALL:
        picture = picture.resize((picture.width * 2, picture.height * 2))
    best = _read(picture, languages)
    if best.confidence < _DOUBTFUL and (turn := _turn(picture)):
        best = max(best, _read(picture.rotate(-turn, expand=True), languages), key=lambda one: one.confidence)
    return page_text(best.words)


def _turn(picture: "Image.Image") -> int:
    """Degrees clockwise that would set it upright."""
    with suppress(UnreadableError):  # too little text, or Tesseract lacks its orientation data
        if found := re.search(r"Rotate: (\d+)", _tesseract("stdin", "stdout", "--psm", "0", picture=picture)):
            return int(found[1])
    return 0


def _read(picture: "Image.Image", languages: str) -> _Result:
    hocr = _tesseract("stdin", "stdout", "-l", languages, "-c", "tessedit_create_hocr=1", picture=picture)
    lines = [line for line in ElementTree.fromstring(hocr).iter() if _numbers(line, "x_size")]
    # A scan is seldom straight. Measure its slope, so that both ends of a row come out level.
    slopes = [slope for line in lines for slope in _numbers(line, "baseline")[:1] * len(line)]
    words = [word for line in lines for word in _words(line, median(slopes or [0]))]
    confidences = [number for line in lines for word in line for number in _numbers(word, "x_wconf")]
    return _Result(words, fmean(confidences or [0]))


def _words(line: ElementTree.Element, skew: float) -> Iterator[Word]:
    start, _, end, bottom = _numbers(line, "bbox")
    slope, offset = _numbers(line, "baseline") or (skew, 0.0)
    baseline = bottom + offset + slope * (end - start) / 2 - skew * (start + end) / 2
    for word in line:
        left, _, right, _ = _numbers(word, "bbox")
        if text := "".join(word.itertext()).strip().replace("\u200e", "").replace("\u200f", ""):
            shift = skew * baseline
            yield Word((text,), left + shift, right + shift, baseline, _numbers(line, "x_size")[0], True)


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
