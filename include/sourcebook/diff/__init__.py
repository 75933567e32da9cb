"""Compares two editions or versions, clause by clause."""
