"""One function for each command. Knows nothing of flags or terminals."""
