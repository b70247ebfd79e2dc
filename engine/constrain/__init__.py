"""Schema-valid JSON from documents, with a local model.

Names are imported on first use: the automaton needs no torch, and `--help` needs neither.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from constrain.automaton import Automaton, State, Vocabulary, compile
    from constrain.documents import Document, Example, read_documents, read_examples, read_labels
    from constrain.errors import ConstrainError, ConstraintError, InputError, ModelError
    from constrain.extraction.rules.check import check_schema
    from constrain.grammar.gbnf import Grammar
    from constrain.grammar.text import Choices, Regex
    from constrain.jobs.model import Model, connect, load
    from constrain.learning.run import learn
    from constrain.results import Record
    from constrain.results.store import read_records
    from constrain.results.tables.frames import to_pandas
    from constrain.schema import Json, JsonSchema, Tools, load_schema

__all__ = [
    "Automaton",
    "Choices",
    "ConstrainError",
    "ConstraintError",
    "Document",
    "Example",
    "Grammar",
    "InputError",
    "Json",
    "JsonSchema",
    "Model",
    "ModelError",
    "Record",
    "Regex",
    "State",
    "Tools",
    "Vocabulary",
    "check_schema",
    "compile",
    "connect",
    "learn",
    "load",
    "load_schema",
    "read_documents",
    "read_examples",
    "read_labels",
    "read_records",
    "to_pandas",
]
__version__ = "0.1.0"

_MODULES = {
    "automaton": ("Automaton", "State", "Vocabulary", "compile"),
    "documents": ("Document", "Example", "read_documents", "read_examples", "read_labels"),
    "errors": ("ConstrainError", "ConstraintError", "InputError", "ModelError"),
    "extraction.rules.check": ("check_schema",),
    "grammar.gbnf": ("Grammar",),
    "grammar.text": ("Choices", "Regex"),
    "jobs.model": ("Model", "connect", "load"),
    "learning.run": ("learn",),
    "results": ("Record",),
    "results.store": ("read_records",),
    "results.tables.frames": ("to_pandas",),
    "schema": ("Json", "JsonSchema", "Tools", "load_schema"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"constrain.{module}"), name)
    raise AttributeError(f"module 'constrain' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
