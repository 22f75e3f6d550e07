"""A trained model: training it, running it and explaining it. Knows no particular system."""
