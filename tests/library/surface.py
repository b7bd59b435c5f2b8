"""The public names, parameters and flags of the installed chunkfit.

Run it as a script under a release to record that release in `released/`.
"""

import inspect
import json
from importlib import import_module

import chunkfit
from chunkfit.interfaces.cli import program

INTEGRATIONS = {
    "ChunkfitSplitter": "langchain",
    "ChunkfitLoader": "langchain",
    "ChunkfitNodeParser": "llama_index",
    "ChunkfitReader": "llama_index",
}


def parameters(function):
    """Those that can be given by position, in order, and the default of each."""
    found = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return {
        "positional": [p.name for p in found if p.kind is p.POSITIONAL_OR_KEYWORD],
        "defaults": {p.name: default_of(p) for p in found},
    }


def default_of(parameter):
    if parameter.default is parameter.empty:
        return (
            "any"
            if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
            else "required"
        )
    return (
        repr(parameter.default)
        .replace("NOTHING", "made anew")
        .replace(chunkfit.__version__, "this release")
    )


def callables():
    named = {name: getattr(chunkfit, name) for name in chunkfit.__all__}
    for name, module in INTEGRATIONS.items():
        path = f"chunkfit.interfaces.integrations.{module}"
        named[f"{path}.{name}"] = getattr(import_module(path), name)
    for name, value in named.items():
        if not inspect.isclass(value):
            yield name, parameters(value)
        elif issubclass(value, Exception):
            yield from ((f"{name} is a {base.__name__}", None) for base in value.__mro__)
        else:
            yield name, parameters(value.__new__ if issubclass(value, tuple) else value.__init__)
            ours = [base for base in value.__mro__ if base.__module__.startswith("chunkfit")]
            for member in {m for base in ours for m in vars(base) if not m.startswith("_")}:
                found = getattr(value, member, None)
                yield f"{name}.{member}", parameters(found) if inspect.isfunction(found) else None


def flags():
    for name, command in {"chunkfit": program, **program.commands}.items():
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"{name} {flag}", None


def surface():
    return dict(sorted([*callables(), *flags()], key=lambda item: item[0]))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items())
    print("{\n" + ",\n".join(lines) + "\n}")
