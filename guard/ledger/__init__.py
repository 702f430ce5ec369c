"""The audit log and everything else that the guard remembers."""
