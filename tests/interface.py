"""The interface that the manual names, as plain data, and what a later interface breaks of an earlier one.

To store a release's interface: `python tests/interface.py > tests/stored/VERSION/interface.json`.
"""

import dis
import inspect
import json
import re
import sys
from collections import defaultdict
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Literal, get_args, get_origin, get_type_hints

import typer

ROOT = Path(__file__).parent.parent
# The import paths that the manual and the examples show, each with the members that they show.
NAMES = {
    "constrain.Automaton": "start mask allowed advance is_final ending",
    "constrain.Choices": "",
    "constrain.ConstrainError": "",
    "constrain.ConstraintError": "",
    "constrain.Document": "",
    "constrain.Grammar": "",
    "constrain.InputError": "",
    "constrain.Json": "",
    "constrain.JsonSchema": "",
    "constrain.Model": "extract classify generate generate_records task driver",
    "constrain.ModelError": "",
    "constrain.Regex": "",
    "constrain.Tools": "",
    "constrain.Vocabulary": "from_tokenizer",
    "constrain.check_schema": "",
    "constrain.compile": "",
    "constrain.connect": "",
    "constrain.learn": "",
    "constrain.load": "",
    "constrain.load_schema": "",
    "constrain.read_documents": "",
    "constrain.read_examples": "",
    "constrain.read_labels": "",
    "constrain.read_records": "",
    "constrain.to_pandas": "",
    "constrain.integrations.ray.Cluster": "run",
    "constrain.integrations.transformers.ConstraintProcessor": "__call__ texts",
    "constrain.integrations.vllm.ConstraintProcessor": "",
    "constrain.integrations.vllm_v1.ConstraintProcessor": "",
    "constrain.jobs.options.ExtractOptions": "",
}
# Classes that users receive but never import, found through annotations so that they may move.
RECEIVED = {
    "job": (lambda: _hint(resolve_name("constrain.Model.extract"), "return"), "__next__ close report"),
    "driver": (lambda: _hint(resolve_name("constrain.Model.driver"), "return"), "submit step"),
    "record": (
        lambda: resolve_name("constrain.Record"),
        "id status data fields review source model tokens latency_ms confidence alternatives thinking "
        "error candidate columns steps to_json",
    ),
    "field": (
        lambda: get_args(get_type_hints(resolve_name("constrain.Record"))["fields"])[1],
        "confidence span",
    ),
    "step": (lambda: _hint(resolve_name("constrain.Record"), "steps"), "candidates"),
}
# The manual names these classes but never calls them, so their constructors are free to change.
_NEVER_CALLED = (
    "constrain.Automaton",
    "constrain.Model",
    "constrain.Vocabulary",
    "constrain.integrations.vllm.ConstraintProcessor",
    "constrain.integrations.vllm_v1.ConstraintProcessor",
)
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


def interface():
    """A description of every command, flag and argument, and of the manual's Python names, by name."""
    entries = dict(commands(typer.main.get_command(resolve_name("constrain_cli.app.app"))))
    with _vllm_stand_in():
        for name, members in NAMES.items():
            thing = resolve_name(name)
            entries |= {name: {}} if name in _NEVER_CALLED else described(name, thing)
            if members:
                entries |= _members(name, thing, members)
    for name, (find, members) in RECEIVED.items():
        entries |= _members(name, find(), members)
    return entries


def without_unnamed_parameters(description, manual):
    """Keeps the optional parameters that the manual shows, as `name=` or as a flag."""
    if "optional" not in description:
        return description
    defaults = {text.partition("=")[0]: text for text in description["optional"]}
    unnamed = {
        name
        for name in defaults
        if not re.search(rf"\b{name}=|--{name.replace('_', '-').removesuffix('s')}s?(?![\w-])", manual)
    }
    positional = [*takewhile(lambda name: name not in unnamed, description.get("positional", ()))]
    optional = [text for name, text in defaults.items() if name not in unnamed]
    return _filled(**description | {"positional": positional, "optional": optional})


def manual_text():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")]
    return "\n".join(file.read_text("utf-8") for file in files)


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
    return {name: _signature(name, thing)}


def _members(name, cls, wanted):
    """The wanted ones among its methods, properties, fields, and the attributes that a constructor sets."""
    entries = {}
    for base in filter(_is_ours, cls.__mro__):
        steps = dis.get_instructions(base.__init__) if inspect.isfunction(base.__init__) else ()
        attributes = [step.argval for step in steps if step.opname == "STORE_ATTR"]
        for member in [*vars(base), *inspect.get_annotations(base), *attributes]:
            if member in wanted.split():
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
    return name == "self" or name.startswith("_")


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


def dumps(entries):
    groups, manual = defaultdict(list), manual_text()
    for name, description in entries.items():  # many flags are shared, so equal descriptions are stored once
        groups[json.dumps(without_unnamed_parameters(description, manual))].append(name)
    rows = (f'{{"names": {json.dumps(names)}, "is": {text}}}' for text, names in groups.items())
    return "[\n" + ",\n".join(rows) + "\n]"


if __name__ == "__main__":
    print(dumps(interface()))
