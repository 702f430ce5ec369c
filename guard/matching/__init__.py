"""Matchers: each compares actions with decisions and gives findings."""
