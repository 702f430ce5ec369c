"""Lists what programs may rely on, one fact a line. `python -m tests.contract.surface` adds new facts to the pin."""

import ast
import dataclasses
import inspect
from pathlib import Path

import guard
from guard.cli.app import build

PIN = Path(__file__).with_name("surface.txt")
_ADAPTERS = ("claude_agent_sdk", "crewai", "google_adk", "langchain", "openai_agents", "pydantic_ai")


def facts():
    return sorted({*_library(), *_adapters(), *_commands(build(), "guard")})


def _library():
    for name in guard.__all__:
        value = getattr(guard, name)
        yield f"guard.{name}"
        if inspect.isfunction(value):
            yield from _parameters(f"guard.{name}", value)
        elif inspect.isclass(value):
            yield from _members(f"guard.{name}", value)


def _members(owner, cls):
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    own = [name for base in cls.__mro__ if base.__module__.startswith("guard") for name in vars(base)]
    for name in {*fields, *own, *getattr(cls, "__members__", ())}:
        if not name.startswith("_"):
            yield f"{owner}.{name}"
            if inspect.isfunction(member := getattr(cls, name, None)) or inspect.ismethod(member):
                yield from _parameters(f"{owner}.{name}", member)


def _parameters(owner, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for position, each in enumerate(parameters):
        place = f" at {position}" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        required = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        yield f"{owner}({each.name}){place}{' required' * required}"


def _adapters():
    """Read from the source, since the frameworks are not installed here."""
    for name in _ADAPTERS:
        module = ast.parse(Path(guard.__file__).with_name("adapters").joinpath(f"{name}.py").read_text("utf-8"))
        for node in module.body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
                yield f"guard.adapters.{name}.{node.name}"
                for function in (
                    each for each in [node, *node.body] if getattr(each, "name", "") in (node.name, "__init__")
                ):
                    arguments = [*function.args.args, *function.args.kwonlyargs] if hasattr(function, "args") else []
                    yield from (
                        f"guard.adapters.{name}.{node.name}({each.arg})" for each in arguments if each.arg != "self"
                    )


def _commands(command, path):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for position, argument in enumerate(arguments):
        yield f"{path} ARGUMENT {position}{' required' * argument.required}"
    for option in (each for each in command.params if each not in arguments):
        yield from (f"{path} {flag}{' required' * option.required}" for flag in (*option.opts, *option.secondary_opts))
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{path} {name}")


if __name__ == "__main__":
    pinned = PIN.read_text("utf-8").splitlines() if PIN.exists() else []
    PIN.write_text("".join(f"{fact}\n" for fact in sorted({*pinned, *facts()})), "utf-8")
