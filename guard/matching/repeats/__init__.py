"""Tells whether an action repeats an earlier one."""
