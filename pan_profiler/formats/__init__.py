"""PAN folders, truth files, runs and tables. Knows nothing of learning."""
