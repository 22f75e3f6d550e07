"""Training many models: splits, comparison, search and regeneration."""
