"""Loads a tracker's issues and pull requests into the ledger."""
