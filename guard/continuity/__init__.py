"""Carries restraint across compactions and restarts."""
