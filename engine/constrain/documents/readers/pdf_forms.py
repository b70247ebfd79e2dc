"""What people add to a PDF page: ticks in a form's boxes, and typed notes."""

from collections.abc import Iterator
from ctypes import c_ushort
from typing import Any

from pypdfium2 import raw

from constrain.documents.layout.marks import TICKS
from constrain.documents.layout.words import ASCENT, DESCENT, Word
from constrain.documents.readers.pdf_words import Display

_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_NOTE_SIZE = 10  # points


def ticks_on(page: Any, form: Any, display: Display) -> Iterator[Word]:
    """From the state of each tick box and radio button. How it is drawn, if at all, does not matter."""
    for widget in _annotations(page, raw.FPDF_ANNOT_WIDGET) if form else ():
        if raw.FPDFAnnot_GetFormFieldType(form, widget) in _BOXES:
            # Programs that fill in forms may set only the value, and not the appearance.
            is_ticked = any(_entry(widget, key).lstrip("/") not in ("", "Off") for key in (b"AS", b"V"))
            left, top, right, bottom = _place(widget, display)
            size = (bottom - top) / (ASCENT + DESCENT)
            yield Word((TICKS[is_ticked],), left, top + ASCENT * size, right - left, size)


def notes_on(page: Any, display: Display) -> Iterator[Word]:
    for note in _annotations(page, raw.FPDF_ANNOT_FREETEXT):
        left, top, right, _ = _place(note, display)
        lines = filter(None, map(str.strip, _entry(note, b"Contents").splitlines()))
        for number, line in enumerate(lines, 1):
            yield Word((line,), left, top + number * _NOTE_SIZE, right - left, _NOTE_SIZE)


def _annotations(page: Any, subtype: int) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if (
            raw.FPDFAnnot_GetSubtype(annotation) == subtype
            and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        ):
            yield annotation
        raw.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer := (c_ushort * (size // 2))(), size)
    return bytes(buffer).decode("utf-16-le", "replace").replace("\0", "")


def _place(annotation: Any, display: Display) -> tuple[float, float, float, float]:
    raw.FPDFAnnot_GetRect(annotation, box := raw.FS_RECTF())
    xs, ys = zip(display.point(box.left, box.top), display.point(box.right, box.bottom), strict=True)
    return min(xs), min(ys), max(*xs, min(xs) + 1), max(*ys, min(ys) + 1)
