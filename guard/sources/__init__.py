"""YAML rules, decision logs, hints and config, read into decisions."""
