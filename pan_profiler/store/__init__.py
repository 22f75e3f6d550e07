"""Model files, folders of them, and their cards."""
