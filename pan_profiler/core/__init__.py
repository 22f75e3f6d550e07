"""What all parts share: the records of authors and answers, errors, folds and workers."""
