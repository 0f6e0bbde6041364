"""Frozen values and plain rules."""
