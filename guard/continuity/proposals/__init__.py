"""Stores proposals once each, and turns the accepted ones into holds and decisions."""
