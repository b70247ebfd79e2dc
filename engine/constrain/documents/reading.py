"""The options for reading files, and the error for a file that cannot be read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import Any, BinaryIO, Literal, NamedTuple, get_args
from zipfile import ZipFile

from constrain.documents.document import Problem
from constrain.documents.invoices.data import InvoiceData
from constrain.documents.ocr.scan import KeptScans
from constrain.documents.page_model import PAGE_BREAK, Layout, PagedFile
from constrain.errors import InputError, first_line

InputFormat = Literal["lines", "text", "jsonl", "csv", "tsv"]
Ocr = Literal["auto", "always", "never"]
OcrEngine = Literal["auto", "rapidocr", "tesseract"]

MEGA = 1_000_000
OLE = b"\xd0\xcf\x11\xe0"  # the first bytes of an encrypted or pre-2007 Office file
_ELEMENT_BYTES = 250  # what an XML element takes in memory, however short it is in the file


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The options of `read_documents`."""

    text_columns: Sequence[str] | None = None  # None is "text"
    id_column: str | None = None
    image_column: str | None = None
    schema_column: str | None = None  # hashed with the text, so a row whose schema changes runs again
    keep_columns: Sequence[str] = ()
    encoding: str = "utf-8"
    input_format: InputFormat | None = None
    separator: str | None = None  # of a CSV or TSV; None finds it
    ocr: Ocr = "auto"
    ocr_lang: str = "eng"
    ocr_engine: OcrEngine = "auto"
    ocr_cache: bool = True  # use `scans`
    scans: KeptScans | None = field(default=None, compare=False, repr=False)  # set by a stored run
    pictures: bool | None = None  # keep images and PDF pages as pictures; None leaves it to the model
    max_file_mb: float = 256
    max_pages: int = 2000
    max_megapixels: float = 120
    max_unpacked_mb: float = 300

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"{self.encoding!r} is not a known text encoding") from None
        listed = {"ocr": get_args(Ocr), "ocr_engine": get_args(OcrEngine)}
        for name, known in (*listed.items(), ("input_format", (None, *get_args(InputFormat)))):
            if getattr(self, name) not in known:
                choices = ", ".join(filter(None, known))
                raise InputError(f"{name} is one of {choices}, not {getattr(self, name)!r}")
        object.__setattr__(
            self, "separator", {"tab": "\t", "\\t": "\t"}.get(self.separator or "", self.separator)
        )
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InputError(f"the separator is one character, or tab, not {self.separator!r}")
        for name in ("max_file_mb", "max_pages", "max_megapixels", "max_unpacked_mb"):
            if not 0 < getattr(self, name) < inf:
                raise InputError(f"{name} must be a number above 0, not {getattr(self, name)}")
        for name in ("text_columns", "keep_columns"):
            if isinstance(given := getattr(self, name), str):
                object.__setattr__(self, name, [given])

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scans"}

    def check_limit(self, limit: str, amount: float, unit: str) -> None:
        if amount > (most := getattr(self, limit)):
            option = "--" + limit.replace("_", "-")
            raise UnreadableError(
                "too_large", f"it has {amount:,.6g} {unit}, and the limit is {most:,g}; {option} raises it"
            )

    def check_office_file(self, file: BinaryIO, is_loaded_whole: bool = False) -> None:
        """Refuse an encrypted or oversized Office file before it is unpacked.

        The stated sizes can be trusted, because zipfile never unpacks more than an entry states.
        """
        if file.read(len(OLE)) == OLE:
            raise UnreadableError("encrypted", "it has a password, or is in the format of Office 2003")
        with ZipFile(file) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
            self.check_limit("max_unpacked_mb", unpacked / MEGA, "MB when unpacked")
            if is_loaded_whole:
                self.check_elements(sum(_elements(archive)))
        file.seek(0)

    def check_elements(self, count: int) -> None:
        self.check_limit("max_unpacked_mb", _ELEMENT_BYTES * count / MEGA, "MB when its XML is loaded")


def _elements(archive: ZipFile) -> Iterator[int]:
    for entry in archive.infolist():
        with archive.open(entry) as part:
            block = part.read(MEGA)
            is_xml = b"<" in block[:64]
            while block and is_xml:
                yield block.count(b"<") - block.count(b"</")
                block = part.read(MEGA)


class Content(NamedTuple):
    """What a reader makes of a file."""

    text: str
    pictures: tuple[bytes, ...] = ()  # image files, one for each page
    unread: tuple[str, ...] = ()  # each part that had to be left out, with the cause
    layout: Layout = Layout()
    files: tuple[PagedFile, ...] = ()
    invoices: tuple[InvoiceData, ...] = ()
    is_paper: bool = False  # it is only a run of pages, and not one message, workbook or web page

    @classmethod
    def joined(cls, parts: Sequence["Content"]) -> "Content":
        pictures = tuple(picture for part in parts for picture in part.pictures)
        unread = tuple(cause for part in parts for cause in part.unread)
        layouts, files, invoices, length, pages = [], list[PagedFile](), list[InvoiceData](), 0, 0
        for part in parts:
            layouts += [part.layout.moved(length, pages)] if part.layout else []
            files += (
                file._replace(pages=range(file.pages.start + pages, file.pages.stop + pages))
                for file in part.files
            )
            invoices += (invoice.moved(length) for invoice in part.invoices)
            length, pages = length + len(part.text), pages + part.text.count(PAGE_BREAK)
        text = "".join(part.text for part in parts)
        return cls(text, pictures, unread, Layout.joined(layouts), tuple(files), tuple(invoices))

    def stripped(self) -> "Content":
        """Without white space at its end."""
        return self._replace(text=self.text.rstrip())


class UnreadableError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(code, message)


@contextmanager
def read_as(kind: str, extra: str | None = None) -> Iterator[None]:
    """Turn any exception inside into an UnreadableError for this one file.

    `kind` names the format in the message. `extra` is the package extra that has the libraries for it.
    """
    try:
        yield
    except UnreadableError:
        raise
    except ImportError as error:
        raise UnreadableError("missing_tool", install_hint(error, extra or "all")) from error
    except MemoryError as error:
        raise UnreadableError("too_large", "there is not enough memory to read it") from error
    except BaseException as error:  # damaged files make the libraries raise errors of any class
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":  # that is from Rust
            raise
        if isinstance(error, OSError) and error.filename and error.strerror:
            raise UnreadableError("unreadable", error.strerror) from error
        cause = first_line(error)
        raise UnreadableError("unreadable", f"it is damaged, or is not {kind} ({cause})") from error


def install_hint(error: ImportError, extra: str) -> str:
    return (
        f"it needs {(error.name or 'a library').partition('.')[0]}: pip install 'constrain-extract[{extra}]'"
    )
