"""A package's name, from the way an installer or a manifest spells it."""

import re

_ARCHIVE = re.compile(r"\.(?:whl|tar\.gz|tar\.bz2|tgz|zip|gem|crate|deb|rpm)$")
_REMOTE = re.compile(r"[a-z+]+://|git@[\w.-]+:|(?:github|gitlab|bitbucket):")
_EGG = re.compile(r"[#&]egg=([\w.-]+)")
_NAME = re.compile(r"(?:@[\w.-]+/)?\w[\w.+-]*(?:/[\w.~-]+)*")
_AFTER_NAME = re.compile(r"$|[\s@\[(<>=!~^;:,*#]|/\.\.\.")


def package_name(spec: str) -> str | None:
    """The name alone, in lower case; None for a flag, a local folder or anything else that names no package."""
    spec = spec.strip().strip("\"'").lower()
    spec = spec.rpartition("@npm:")[2].removeprefix("npm:").removeprefix("jsr:")
    if _REMOTE.match(spec):
        return _from_address(spec)
    if _ARCHIVE.search(spec) and "://" not in spec:
        return _from_archive(spec)
    if spec.startswith(("file:", "link:", "workspace:")):
        return None
    spec = spec.rpartition("::")[2]  # a conda channel
    name = _NAME.match(spec)
    if name is None or not _AFTER_NAME.match(spec, name.end()):
        return None
    return name[0].removesuffix("/...")


def _from_address(address: str) -> str | None:
    if egg := _EGG.search(address):
        return egg[1]
    address = re.split(r"[#?\s]", address, maxsplit=1)[0]
    path = address.partition("://")[2].partition("/")[2] if "://" in address else address.partition(":")[2]
    if "/archive/" in path:
        path = path.partition("/archive/")[0]
    elif _ARCHIVE.search(path):
        return _from_archive(path)
    return path.partition("@")[0].rstrip("/").rpartition("/")[2].removesuffix(".git") or None


def _from_archive(path: str) -> str | None:
    stem = _ARCHIVE.sub("", path.rpartition("/")[2])
    return re.split(r"[-_]v?\d", stem, maxsplit=1)[0] or None
