"""Schema-valid JSON from documents, with a local model.

Names are imported on first use: the automaton needs no torch, and `--help` needs neither.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from constrain.automaton import Automaton, State, Vocabulary, compile
    from constrain.documents import Document, Example, read_documents, read_examples
    from constrain.errors import ConstrainError, ConstraintError, InputError, ModelError
    from constrain.jobs.model import Model, load
    from constrain.results import Record
    from constrain.schema import JsonSchema, load_schema

__all__ = [
    "Automaton",
    "ConstrainError",
    "ConstraintError",
    "Document",
    "Example",
    "InputError",
    "JsonSchema",
    "Model",
    "ModelError",
    "Record",
    "State",
    "Vocabulary",
    "compile",
    "load",
    "load_schema",
    "read_documents",
    "read_examples",
]
__version__ = "0.1.0"

_MODULES = {
    "automaton": ("Automaton", "State", "Vocabulary", "compile"),
    "documents": ("Document", "Example", "read_documents", "read_examples"),
    "errors": ("ConstrainError", "ConstraintError", "InputError", "ModelError"),
    "jobs.model": ("Model", "load"),
    "results": ("Record",),
    "schema": ("JsonSchema", "load_schema"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"constrain.{module}"), name)
    raise AttributeError(f"module 'constrain' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
