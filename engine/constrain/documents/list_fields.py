"""The field of a schema that a list of known names is for."""

from difflib import get_close_matches

from constrain.documents.name_lists import NAME_HEADING
from constrain.errors import InputError
from constrain.schema.normal_form.shapes import Array, String
from constrain.schema.verbatim import SchemaNode

Column = tuple[str | None, ...]  # a path, with None for each item of a list


def column_for(root: SchemaNode, key: str) -> Column:
    """The text field that `key` names, as `vendor` or `items.name` does. An object stands for its name.

    Raises InputError.
    """
    column, node, rest = list[str | None](), root, key
    while True:
        while (
            any(isinstance(shape, Array) for shape in node.shapes) and not _is_text(node) and len(column) < 20
        ):
            column, node = [*column, None], node.child(0)
        if not rest and _is_text(node):
            return tuple(column)
        if rest:
            fitting = [name for name in node.keys if rest == name or rest.startswith(f"{name}.")]
        else:
            fitting = [
                name for name in node.keys if NAME_HEADING.fullmatch(name) and _is_text(node.child(name))
            ]
        if not fitting:
            raise InputError(f"--match {key}: {_why_not(node, rest, key)}")
        name = max(fitting, key=len) if rest else min(fitting, key=len)
        column, node, rest = [*column, name], node.child(name), rest[len(name) + 1 :]


def _why_not(node: SchemaNode, rest: str, key: str) -> str:
    if not rest:
        return f"name one of its fields, such as {key}.{node.keys[0]}" if node.keys else "it holds no text"
    near = get_close_matches(rest, node.keys, 1)
    advice = f"did you mean {near[0]}?" if near else f"there are: {', '.join(node.keys[:30]) or 'none'}"
    return f"the schema has no field {rest!r}; {advice}"


def _is_text(node: SchemaNode) -> bool:
    return any(isinstance(shape, String) for shape in node.shapes)


def has_field(root: SchemaNode, key: str) -> bool:
    try:
        column_for(root, key)
    except InputError:
        return False
    return True
