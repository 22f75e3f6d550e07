"""Cleaning, tokens and grammar. Knows nothing of files or labels."""
