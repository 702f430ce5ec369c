"""The settings in `.guard/config.yaml`. A new setting is one more field of `Config`."""

import posixpath
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, GetJsonSchemaHandler

from guard.core.action import MAPPED_FIELDS, ActionKind, Effect, ToolMapping
from guard.core.outcome import Mode
from guard.sources.document.fields import (
    TEXT_SCHEMA,
    Delay,
    Duration,
    Many,
    Name,
    OneOf,
    Some,
    Unless,
)
from guard.sources.document.spec import Spec
from guard.sources.document.versioned import FileSpec
from guard.sources.layout import covers

_OFF = ("off", "false", "no", "none")
_ON = ("on", "true", "yes", "default")


class ToolConfig(Spec):
    """What a tool does, and the dotted paths of the arguments that hold each part of the action."""

    example = "{action: email.send, recipient: to, text: body}"

    action: Annotated[ActionKind, OneOf(ActionKind)] = Field(description="The kind of action that the tool makes.")
    effect: Annotated[Effect, OneOf(Effect)] | None = Field(
        default=None, description="Whether it adds, reads or removes."
    )
    path: Some[Name] = Field(default=(), description="The argument that holds the file's path.")
    recipient: Some[Name] = Field(default=(), description="The arguments that hold addresses, handles or channels.")
    repo: Some[Name] = Field(default=(), description="The argument that holds the repository.")
    thread: Some[Name] = Field(default=(), description="The argument that holds the thread's id.")
    package: Some[Name] = Field(default=(), description="The argument that holds the package's name.")
    url: Some[Name] = Field(default=(), description="The argument that holds the URL.")
    command: Some[Name] = Field(default=(), description="The argument that holds a shell command.")
    title: Some[Name] = Field(default=(), description="The argument that holds the subject or title.")
    text: Some[Name] = Field(default=(), description="The arguments that hold the text that is added or sent.")
    removed: Some[Name] = Field(default=(), description="The argument that holds the text that is removed.")

    def mapping(self, tool: str) -> ToolMapping:
        fields = {name: paths for name in MAPPED_FIELDS if (paths := getattr(self, name))}
        return ToolMapping(tool, self.action, self.effect, fields)


class ModelConfig(Spec):
    """The embedding model."""

    example = "{name: models/minilm, backend: onnx}"

    name: Name | None = Field(default=None, description="A hub name or a folder. The default is all-MiniLM-L6-v2.")
    backend: Annotated[Literal["onnx", "sentence-transformers"], OneOf(("onnx", "sentence-transformers"))] = Field(
        default="onnx", description="What runs the model. The default is onnx."
    )
    revision: Name | None = Field(default=None, description="The commit, tag or branch to download.")
    device: Name | None = Field(default=None, description="Where sentence-transformers runs it, such as cpu or cuda.")

    @classmethod
    def prepare(cls, value: object) -> object:
        if isinstance(value, str | bool):
            return {} if str(value).lower() in _ON else {"name": value}
        return value


class _OrText:
    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [TEXT_SCHEMA, *handler(schema)["anyOf"]]}


def _off_is_none(value: object) -> object:
    return None if isinstance(value, str | bool) and str(value).lower() in _OFF else value


def _tidy_source(source: str) -> str:
    try:
        covers(source, "a")
    except Exception as error:  # wcmatch exports no base for its errors
        raise ValueError(f"`{source}` is not a usable glob ({error}): simplify it") from error
    return posixpath.normpath(source.replace("\\", "/"))


_Source = Annotated[
    Name,
    Unless(r"^([/\\~!]|[a-zA-Z]:[/\\])|[\x00-\x1f]", "is not a path from the project's root, such as docs/log.md"),
    AfterValidator(_tidy_source),
]


class Config(FileSpec):
    """The guard's settings for one project. Every key is optional."""

    example = "`mode: enforce`"
    advice: ClassVar = {"rules": "rules go in .guard/rules/*.yaml", "hints": "hints go in .guard/hints.yaml"}

    sources: Many[_Source] = Field(
        default=(),
        description="More decision files, as paths, folders or globs from the root. The usual ones stay loaded.",
    )
    mode: Annotated[Mode, OneOf(Mode)] = Field(
        default=Mode.ENFORCE, description="enforce (the default) refuses calls; shadow only logs what would be refused."
    )
    on_error: Annotated[Literal["block", "flag"], OneOf(("block", "flag"))] = Field(
        default="block",
        description="What a call other than a read gets when no verdict can be had. The default is block.",
    )
    store: Name | None = Field(default=None, description="Where the ledger is kept.")
    retry_delay: Delay = Field(
        default=timedelta(seconds=1),
        description="How long after a pause a retry counts as deliberate. The default is 1s.",
    )
    deadline: Duration = Field(
        default=timedelta(seconds=10), description="The longest a check may take. The default is 10s."
    )
    tools: dict[Name, ToolConfig] = Field(
        default_factory=dict, description="What your own tools do, keyed by the tool's name or a glob."
    )
    model: Annotated[ModelConfig | None, BeforeValidator(_off_is_none), _OrText()] = Field(
        default_factory=ModelConfig, description="The embedding model: off, a hub name, a folder, or a mapping."
    )

    @classmethod
    def may_be_blank(cls, key: str) -> bool:
        return key != "model"  # blank could mean either no model or the default one

    @property
    def mappings(self) -> tuple[ToolMapping, ...]:
        return tuple(config.mapping(tool) for tool, config in self.tools.items())
