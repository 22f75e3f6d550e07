"""The n-gram counter, vocabularies and weighting."""
