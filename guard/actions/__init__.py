"""Tool calls, shell commands and patches, read into actions."""

from guard.actions.reader import ActionReader

__all__ = ["ActionReader"]
