"""Readers for the families of tools. Each gives no actions for a call whose arguments do not fit it."""
