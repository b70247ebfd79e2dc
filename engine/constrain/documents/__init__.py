"""From files, folders, globs, tables and standard input to documents."""

from constrain.documents.document import Document, Problem, Source
from constrain.documents.examples import Example, read_examples
from constrain.documents.inputs import Inputs, read_documents
from constrain.documents.labels import read_labels
from constrain.documents.name_lists import NameList
from constrain.documents.reading import ReadOptions

__all__ = [
    "Document",
    "Example",
    "Inputs",
    "NameList",
    "Problem",
    "ReadOptions",
    "Source",
    "read_documents",
    "read_examples",
    "read_labels",
]
