"""The base of every whole YAML file."""

from typing import Annotated

from pydantic import Field, WithJsonSchema

from guard.sources.document.fields import Count
from guard.sources.document.spec import KeyProblem, Spec

FORMAT_VERSION = 1


class FileSpec(Spec):
    version: Annotated[Count, WithJsonSchema({"enum": [1, "1", "1.0"]})] = Field(
        default=FORMAT_VERSION, description="The version of this file's format."
    )

    @classmethod
    def prepare(cls, value: object) -> object:
        """The version is checked before the keys, since a newer file's keys are not misspellings."""
        version = str(value.get("version")) if isinstance(value, dict) else ""
        if version.replace(".", "", 1).isdecimal() and float(version) > FORMAT_VERSION:
            problem = f"this file is version {version}, but this release reads version {FORMAT_VERSION}"
            raise KeyProblem("version", f"{problem}: upgrade agent-decision-guard")
        return value
