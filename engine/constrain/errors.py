"""The errors that mean "fix the input", as opposed to a fault in this package."""


class ConstrainError(Exception):
    """Base class. The message is written for the user and names the cause."""


class ConstraintError(ConstrainError, ValueError):
    """A constraint is malformed, cannot be guaranteed, or is satisfied by nothing."""


class InputError(ConstrainError, ValueError):
    """An input file, a worked example or an option cannot be used."""


class ModelError(ConstrainError):
    """A model or its tokenizer cannot be loaded or run as asked."""


def first_line(error: BaseException) -> str:
    """A library's error in a few words, for a message of ours."""
    return str(error).strip().split("\n")[0][:200] or type(error).__name__
