"""Scoring answers: measures, significance and the report. Knows nothing of training."""
