"""PAN's files: author XML, truth, runs and scores, with the table of tasks."""
