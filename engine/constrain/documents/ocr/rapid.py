"""OCR with the two models in RapidOCR's wheel: one finds the lines of text, and the other reads each.

We run the second ourselves, since RapidOCR does not give the rivals of a letter.
"""

import atexit
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from math import cos, radians, sin
from statistics import fmean, median
from threading import Lock
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime
from PIL import Image

from constrain.documents.layout.marks import with_ticks
from constrain.documents.layout.words import Word, main_angle, turn
from constrain.documents.ocr import THREADS
from constrain.documents.ocr.ctc_decode import Letter, pitch_of, settled, words_in
from constrain.documents.ocr.scan import OcrResult
from constrain.documents.ocr.strips import MODELS, Pixels, Strip, resized, strays_in, strips_in

_LINE_HEIGHT, _STEP = 48, 8  # the recogniser's, in pixels
_BLUR = 1.2  # it closes the gaps in dotted print
_ELONGATED, _LONG = 1.8, 5  # length over height, from which a line shows its direction, and its angle
_LEGIBLE, _SURE = 0.6, 0.93  # mean chances of a line's letters
_MOST_ILLEGIBLE = 0.12  # as a share of all lines' length; a barcode or a signature is less
_FONT_SIZE, _BASELINE = 0.75, 0.25  # in heights of a line's box; the second is below its middle

# One page at a time. Python must not shut down under a thread that is inside onnxruntime.
_in_use = Lock()
atexit.register(_in_use.acquire)


class _Line(NamedTuple):
    strip: Strip
    words: list[list[Letter]]

    @property
    def letters(self) -> list[Letter]:
        return [letter for word in self.words for letter in word]

    @property
    def confidence(self) -> float:
        return fmean([letter.chance for letter in self.letters] or [0])

    @property
    def is_sparse(self) -> bool:
        """Of a script that it does not know, the recogniser may read only the digits."""
        return 2 * len(self.letters) * self.strip.height < self.strip.length

    @property
    def worth(self) -> float:
        """For comparing two readings of one strip. In the wrong direction, few letters are found."""
        return sum(letter.chance**4 for letter in self.letters if letter.text.isalnum())


_LineReader = Callable[[Strip], _Line]


def read(picture: Image.Image) -> OcrResult:
    pixels = np.asarray(picture)[:, :, ::-1].copy()  # the models take blue first
    with _in_use, ThreadPoolExecutor(THREADS) as pool:
        if not (strips := strips_in(pixels)):
            return OcrResult([])
        line_in = cache(partial(_line, pixels))
        angle, height = _direction(line_in, strips), median(strip.height for strip in strips)
        lines = [*filter(None, pool.map(partial(_best_line, line_in, angle, height), strips))]
        known = [line.strip for line in lines if line.words or line.strip.length > _ELONGATED * height]
        strays = pool.map(line_in, strays_in(pixels, known, angle, height) if known else ())
        legible = [line for line in lines if line.confidence >= _LEGIBLE]
        if sum(len(line.letters) for line in legible) == 1:  # in a photo, it is an edge that looks like a 1
            legible = []
        legible += (line for line in strays if line.confidence > _SURE and _is_figure(line))
    letters = (letter for line in legible for letter in line.letters if letter.text.isalpha())
    is_ascii = all(letter.text.isascii() or letter.chance < _SURE for letter in letters)
    return OcrResult([word for line in legible for word in _words(line, is_ascii)], _unread(lines))


def _is_figure(line: _Line) -> bool:
    return all(letter.text in "0123456789.,-" for letter in line.letters)


def _unread(lines: Sequence[_Line]) -> str | None:
    long = [line for line in lines if line.strip.length > _ELONGATED * line.strip.height]
    lost = [line for line in long if line.confidence < _LEGIBLE or line.is_sparse]
    if sum(line.strip.length for line in lost) <= _MOST_ILLEGIBLE * sum(line.strip.length for line in lines):
        return None
    return f"OCR could not read {len(lost)} of its lines; for a script such as Arabic, give --ocr-lang"


def _direction(line_in: _LineReader, strips: Sequence[Strip]) -> float:
    """The angle at which most of the page is read."""
    weights = [(strip.length / strip.height - 1) ** 2 + 0.01 for strip in strips]
    angle = float(turn(main_angle([strip.angle for strip in strips], weights, 180), 0, 180))
    along = (strip.turned(angle) for strip in strips)
    samples = sorted(along, key=lambda strip: abs(strip.length / strip.height - 2 * _LONG))[:4]
    if all(line_in(strip).confidence > _SURE and not line_in(strip).is_sparse for strip in samples):
        return angle
    forwards = sum(line_in(strip).worth for strip in samples)
    backwards = sum(line_in(strip.turned(angle + 180)).worth for strip in samples)
    return angle + 180 if backwards > 1.1 * forwards else angle


def _best_line(line_in: _LineReader, angle: float, usual_height: float, strip: Strip) -> _Line | None:
    """None for a column of digits, which `strays_in` then finds one by one."""
    level = strip.turned(angle)
    if level.length > _ELONGATED * level.height:
        return line_in(level)
    upright = line_in(level._replace(angle=angle))
    is_tall = level.height >= max(_ELONGATED * usual_height, level.length)
    if not is_tall or (len(upright.letters) > 1 and upright.confidence > _SURE):
        return upright
    sideways = max((line_in(strip.turned(angle + side)) for side in (90, -90)), key=lambda line: line.worth)
    has_words = sum(letter.text.isalpha() for letter in sideways.letters) > 2 and sideways.confidence > _SURE
    is_wide = level.length > 1.2 * usual_height
    is_dense = len(sideways.letters) * level.length > 1.2 * level.height
    return sideways if has_words or is_wide or is_dense else None


def _line(pixels: Pixels, strip: Strip) -> _Line:
    strip = strip._replace(length=strip.length + strip.height / 4)  # or a letter at its end may be lost
    cut = strip.cut_from(pixels)
    cut = cv2.GaussianBlur(resized(cut, _LINE_HEIGHT / len(cut)), (0, 0), _BLUR)
    padding = 4 * _STEP + -cut.shape[1] % _STEP
    batch = np.pad(cut.astype(np.float32).transpose(2, 0, 1) / 127.5 - 1, ((0, 0), (0, 0), (0, padding)))
    session, alphabet = _recogniser()
    return _Line(strip, words_in(session.run(None, {"x": batch[None]})[0][0], alphabet))


def _words(line: _Line, is_ascii_page: bool) -> Iterator[Word]:
    strip, step, reach = line.strip, _STEP * line.strip.height / _LINE_HEIGHT, 0.6 * pitch_of(line.letters)
    across, down = cos(radians(strip.angle)), sin(radians(strip.angle))
    weight, drop = max(strip.length / strip.height - _LONG, 0), _BASELINE * strip.height
    for letters in line.words:
        text, confidence = settled(letters, is_ascii_page)
        start = max(step * (letters[0].step - reach), 0) - strip.length / 2
        end = min(step * (letters[-1].step + reach), strip.length) - strip.length / 2
        x, y = strip.x + start * across - drop * down, strip.y + start * down + drop * across
        width, size = max(end - start, step), _FONT_SIZE * strip.height
        yield Word((with_ticks(text),), x, y, width, size, strip.angle, True, confidence, weight)


@cache
def _recogniser() -> tuple[Any, list[str]]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4  # each line has a thread of its own
    path = str(MODELS / "PP-OCRv6_rec_small.onnx")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return session, session.get_modelmeta().custom_metadata_map["character"].splitlines()
