"""Turns as people type them."""
