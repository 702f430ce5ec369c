"""Finds the projects and case files that a path stands for."""

from dataclasses import dataclass
from pathlib import Path

from guard.core.errors import InputError
from guard.review.cases import CASES_FOLDER
from guard.sources import layout

_CASES = "cases"
_HINTS = "hints"
_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True, slots=True)
class Suite:
    """One project's decisions, and the cases to score against them."""

    root: Path
    files: tuple[Path, ...]
    hints: Path | None
    """A hints file that lies beside the cases."""

    @property
    def name(self) -> str:
        return self.root.resolve().name


def find_suites(given: Path | None, current: Path) -> list[Suite]:
    """`given` is a project, a folder of projects, or case files for the `current` project."""
    if given is None:
        return [_with_cases(_project(current))]
    if not given.exists():
        raise InputError(f"{given} does not exist: give a project, a folder of projects, or case files")
    if not given.is_dir():
        return [_against(given.parent if _is_project(given.parent) else current, given.parent, [given])]
    if _is_project(given):
        return [_with_cases(_project(given))]
    folders = [each for each in sorted(given.iterdir()) if each.is_dir() and not each.name.startswith(".")]
    if any(map(_is_project, folders)):
        return [_listed(each) for each in folders if _is_project(each) or _named(each, _CASES)]
    if files := [file for file in _yaml_files(given) if file.stem != _HINTS]:
        return [_against(current, given, files)]
    raise InputError(f"{given} holds no case file and no project (a folder with {layout.LOG} or {layout.FOLDER}/)")


def _project(root: Path) -> Suite:
    return _against(root, root, [*_named(root, _CASES), *_yaml_files(root / CASES_FOLDER)])


def _listed(folder: Path) -> Suite:
    """Passing over half a project would change the figures in silence."""
    if not _is_project(folder):
        raise InputError(f"{folder} has cases but no decisions: add {layout.LOG} or {layout.FOLDER}/")
    return _with_cases(_project(folder))


def _against(root: Path, folder: Path, files: list[Path]) -> Suite:
    return Suite(root, tuple(files), next(iter(_named(folder, _HINTS)), None))


def _with_cases(suite: Suite) -> Suite:
    if not suite.files:
        raise InputError(
            f"{suite.root} has no cases: list calls in {CASES_FOLDER}/NAME.yaml or cases.yaml, "
            "each with `tool`, `args`, `expect` (catch or allow) and `decision`"
        )
    return suite


def _is_project(folder: Path) -> bool:
    return (folder / layout.FOLDER).is_dir() or any(
        each.name.lower() == layout.LOG.lower() for each in folder.iterdir()
    )


def _named(folder: Path, stem: str) -> list[Path]:
    return [file for file in _yaml_files(folder) if file.stem == stem]


def _yaml_files(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("[!.]*") if each.suffix.lower() in _SUFFIXES)
