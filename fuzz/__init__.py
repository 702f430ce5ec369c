"""Feeds damaged and outsized input to every reader of outside text. Run `python -m fuzz --help`."""
