"""Giving a method a keyword argument for each field of an options class."""

from collections.abc import Callable, Container
from functools import wraps
from inspect import Parameter, signature
from typing import Any, ParamSpec, Protocol, TypeVar, cast, overload

_P = ParamSpec("_P")
_First = TypeVar("_First", contravariant=True)
_Second = TypeVar("_Second", contravariant=True)
_Result = TypeVar("_Result", covariant=True)


class _Method(Protocol[_First, _Second, _P, _Result]):
    """What a type checker sees. It checks the keywords unless the first two arguments are passed by name."""

    @overload
    def __call__(self, first: _First, second: _Second, /, *_: _P.args, **options: _P.kwargs) -> _Result: ...
    @overload
    def __call__(self, first: _First = ..., /, **named: Any) -> _Result: ...


def keywords_of(
    options: Callable[_P, Any], without: Container[str] = ()
) -> Callable[[Callable[[Any, _First, _Second, Any], _Result]], _Method[_First, _Second, _P, _Result]]:
    """The keywords replace the method's last parameter, `options`, also in `help()` and its signature."""
    keywords = [
        parameter for parameter in signature(options).parameters.values() if parameter.name not in without
    ]

    def decorate(method: Callable[..., Any]) -> Any:
        @wraps(method)
        def with_keywords(*arguments: Any, **named: Any) -> Any:
            given = {keyword.name: named.pop(keyword.name) for keyword in keywords if keyword.name in named}
            return method(*arguments, **named, options=cast(Any, options)(**given))

        shown = [*signature(method).parameters.values()][:-1] + keywords
        hints = {
            parameter.name: parameter.annotation
            for parameter in shown
            if parameter.annotation is not Parameter.empty
        }
        with_keywords.__annotations__ = hints | {"return": method.__annotations__.get("return")}
        cast(Any, with_keywords).__signature__ = signature(method).replace(parameters=shown)
        return with_keywords

    return decorate
