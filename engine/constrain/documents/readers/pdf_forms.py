"""What people add to a PDF page: ticks in a form's boxes, typed notes, and marks that strike text out."""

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
    """A caret holds the text that is to be inserted there."""
    for note in _annotations(page, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_CARET):
        left, top, right, _ = _place(note, display)
        lines = filter(None, map(str.strip, _entry(note, b"Contents").splitlines()))
        for number, line in enumerate(lines, 1):
            yield Word((line,), left, top + number * _NOTE_SIZE, right - left, _NOTE_SIZE)


def strike_outs_on(page: Any) -> Iterator[list[tuple[float, float]]]:
    """The corners of each stretch of a line that is marked, in the page's own coordinates."""
    for mark in _annotations(page, raw.FPDF_ANNOT_STRIKEOUT):
        for at in range(count := raw.FPDFAnnot_CountAttachmentPoints(mark)):
            raw.FPDFAnnot_GetAttachmentPoints(mark, at, quad := raw.FS_QUADPOINTSF())
            yield [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
        if not count:
            raw.FPDFAnnot_GetRect(mark, box := raw.FS_RECTF())
            yield [(box.left, box.top), (box.right, box.bottom)]


def _annotations(page: Any, *subtypes: int) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if (
            raw.FPDFAnnot_GetSubtype(annotation) in subtypes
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
