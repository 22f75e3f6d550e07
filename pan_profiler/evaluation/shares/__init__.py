"""Estimating each class's share of a population. docs/shares.md gives the method."""
