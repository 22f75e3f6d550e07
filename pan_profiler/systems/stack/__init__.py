"""The default system: several experts on each of three n-gram blocks, and a combiner."""
