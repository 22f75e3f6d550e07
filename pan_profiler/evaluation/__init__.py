"""Measures, comparison, search and reports. Knows nothing of how a system works inside."""
