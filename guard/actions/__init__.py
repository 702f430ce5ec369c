"""Tool calls, shell commands and patches, read into actions."""
