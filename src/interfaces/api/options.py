"""From the keywords that a caller gave to options."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ...application.chunking.options import Options, all_declarations
from ...domain.base.errors import UnusedOptionError, unknown_name

_F = TypeVar("_F", bound=Callable[..., object])


def options_from(given: Mapping[str, Any], accepted: type, taker: str, **own: Any) -> Options:
    """Return the options in `given` and `own`. Refuse any of `given` that `accepted` lacks."""
    for name in given:
        if name in accepted.__annotations__:
            continue
        if any(name == declared for declared, _, _ in all_declarations()):
            raise UnusedOptionError(f"{taker} does not use {name}. Drop it.")
        raise UnusedOptionError(str(unknown_name("option", name, accepted.__annotations__)))
    return Options.of(**{**given, **own})


def lists_options(accepted: type) -> Callable[[_F], _F]:
    """Return a decorator that ends a docstring with the help for each of `accepted`."""
    lines = [
        f"        {name}: {declared.help}\n"
        for name, _, declared in all_declarations()
        if name in accepted.__annotations__
    ]

    def decorate(taker: _F) -> _F:
        taker.__doc__ = f"{taker.__doc__}\n    Options:\n{''.join(lines)}"
        return taker

    return decorate
