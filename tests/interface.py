"""The public interface as plain data, and what a later interface breaks of an earlier one.

To store a release's interface: `python tests/interface.py > tests/stored/VERSION/interface.json`.
"""

import dis
import inspect
import json
import sys
from collections import defaultdict
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Literal, get_args, get_origin, get_type_hints

import typer

PACKAGES = [
    "constrain",
    "constrain.automaton",
    "constrain.documents",
    "constrain.results",
    "constrain.schema",
]
# The other import paths that the manual, the examples and the installed script name.
PATHS = [
    "constrain.__version__",
    "constrain.integrations.ray.Cluster",
    "constrain.integrations.transformers.ConstraintProcessor",
    "constrain.integrations.vllm.ConstraintProcessor",
    "constrain.integrations.vllm_v1.ConstraintProcessor",
    "constrain_cli.app.app",
]
# Classes that users receive but never import, found through annotations so that they may move.
RECEIVED = {
    "job": lambda: _hint(resolve_name("constrain.Model.extract"), "return"),
    "check": lambda: _hint(resolve_name("constrain.check_schema"), "return"),
    "finding": lambda: _hint(RECEIVED["check"](), "findings"),
    "step": lambda: _hint(resolve_name("constrain.Record"), "steps"),
}
# Where a function passes its `**options`. The optional parameters there count as its own.
FORWARDS = {
    "constrain.read_documents": "constrain.documents.ReadOptions",
    "constrain.read_examples": "constrain.read_documents",
    "constrain.integrations.ray.Cluster": "constrain.load",
}
_VLLM_MODULES = [
    "vllm.v1.sample.logits_processor.interface",
    "vllm.v1.worker.gpu.sample.logits_processor.interface",
]
_PROTOCOLS = ("__call__", "__iter__", "__next__", "__len__", "__enter__")


def interface(brief=False):
    """A description of every command, flag, argument, public name and member, by name.

    With `brief`, an object that has two import paths is described only under the first.
    """
    entries = dict(commands(typer.main.get_command(resolve_name("constrain_cli.app.app"))))
    names = [f"{package}.{name}" for package in PACKAGES for name in import_module(package).__all__]
    seen = []
    with _vllm_stand_in():
        for name in [*names, *PATHS]:
            thing = resolve_name(name)
            entries |= {name: {}} if brief and thing in seen else described(name, thing)
            seen.append(thing)
    for name, find in RECEIVED.items():
        entries |= _members(name, find())
    return entries


def broken(old, new):
    """Yields a line for each thing that worked with the old interface and does not with the new one."""
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        now = new[name]
        for aspect in was.keys() | now.keys() if was else ():  # with no description, only the name is held
            if not _still_works(aspect, was.get(aspect), now.get(aspect)):
                yield f"{name}: {aspect} was {was.get(aspect)} and is now {now.get(aspect)}"
        # A parameter that was required may have gained a default, but it must still be there.
        optional = [text.partition("=")[0] for text in now.get("optional", ())]
        if was.get("type") == "callable" and (
            lost := {*was.get("required", ())} - {*now.get("required", ()), *optional}
        ):
            yield f"{name} no longer takes {sorted(lost)}"
    for name in new.keys() - old.keys():
        if new[name].get("required") is True and name.rpartition(" ")[0] in old:
            yield f"{name} is new and required"


def _still_works(aspect, was, now):
    match aspect:
        case "required":  # True for a flag; for a function, the parameters that have no default
            return not now or (was if now is True else set(now) <= set(was or ()))
        case "min" | "max":
            return now is None or (was is not None and (now <= was if aspect == "min" else now >= was))
        case _ if was is None:
            return True
        case "positional":
            return (now or [])[: len(was)] == was
        case _ if isinstance(was, list):
            return set(was) <= set(now or ())
    return was == now


def commands(command, name="$"):
    yield name, {}
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        key = f"argument{arguments.index(one)}" if one in arguments else one.opts[0]
        kind = one.type_descriptor.annotation
        choices = [*get_args(kind)] if get_origin(kind) is Literal else []
        description = _filled(
            aliases=one.opts[1:],
            negations=one.secondary_opts,
            type="str" if choices or kind is Path else kind.__name__,
            choices=choices,
            required=one.required or None,
            min=getattr(one, "min", None),
            max=getattr(one, "max", None),
            default=None if one.required else repr(one.default),
        )
        yield f"{name} {key}", description
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {inner_name}")


def described(name, thing):
    if inspect.isfunction(thing):
        return {name: _signature(name, thing)}
    if not _is_ours(thing):
        return {name: {}}
    if issubclass(thing, Exception):
        return {name: {"bases": [base.__name__ for base in thing.__mro__[1:] if issubclass(base, Exception)]}}
    return {name: _signature(name, thing)} | _members(name, thing)


def _members(name, cls):
    """Methods, properties, fields, and the attributes that a constructor sets."""
    entries = {}
    for base in filter(_is_ours, cls.__mro__):
        steps = dis.get_instructions(base.__init__) if inspect.isfunction(base.__init__) else ()
        attributes = [step.argval for step in steps if step.opname == "STORE_ATTR"]
        for member in [*vars(base), *inspect.get_annotations(base), *attributes]:
            if not _is_hidden(member):
                path, value = f"{name}.{member}", getattr(cls, member, None)
                is_method = inspect.isfunction(value) or inspect.ismethod(value)
                entries[path] = _signature(path, value) if is_method else {"type": "attribute"}
    return entries


def _signature(name, function):
    every = [one for one in inspect.signature(function).parameters.values() if not _is_hidden(one.name)]
    named = [one for one in every if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    defaults = [f"{one.name}={_literal(one.default)}" for one in named if one.default is not one.empty]
    if name in FORWARDS and any(one.kind == one.VAR_KEYWORD for one in every):
        passed_on = _signature(FORWARDS[name], resolve_name(FORWARDS[name]))["optional"]
        defaults += [text for text in passed_on if text.partition("=")[0] not in [one.name for one in named]]
    return _filled(
        type="callable",
        positional=[
            ("*" if one.kind == one.VAR_POSITIONAL else one.name) + "/" * (one.kind == one.POSITIONAL_ONLY)
            for one in every
            if one.kind < one.KEYWORD_ONLY
        ],
        required=[one.name for one in named if one.default is one.empty],
        optional=defaults,
    )


def _literal(default):
    """Only a plain value prints the same in every process and every release."""
    return repr(default) if isinstance(default, int | float | str | tuple | None) else "..."


def _is_hidden(name):
    return name == "self" or (name.startswith("_") and name not in _PROTOCOLS)


def _is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("constrain")


def _filled(**aspects):
    return {aspect: value for aspect, value in aspects.items() if value is not None and value != []}


def _hint(owner, name):
    """The class in an annotation, or the class of its items."""
    hint = get_type_hints(owner)[name]
    return (*get_args(hint), hint)[0]


@contextmanager
def _vllm_stand_in():
    """vLLM cannot be installed without a GPU. Its real base classes are tested in test_processors.py."""
    before = set(sys.modules)
    stand_in = SimpleNamespace(LogitsProcessor=object, MoveDirectionality=None)
    for module in _VLLM_MODULES:
        sys.modules.setdefault(module, stand_in)
    try:
        yield
    finally:
        for module in sys.modules.keys() - before:
            if module.startswith(("vllm", "constrain.integrations.vllm")):
                del sys.modules[module]


def load(path):
    return {name: group["is"] for group in json.loads(path.read_text()) for name in group["names"]}


if __name__ == "__main__":
    groups = defaultdict(list)  # many flags are shared, so equal descriptions are stored once
    for name, description in interface(brief=True).items():
        groups[json.dumps(description)].append(name)
    rows = (f'{{"names": {json.dumps(names)}, "is": {text}}}' for text, names in groups.items())
    print("[\n" + ",\n".join(rows) + "\n]")
