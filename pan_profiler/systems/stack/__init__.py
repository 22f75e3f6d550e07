"""The default system: base learners on blocks of n-grams and on cues, under a meta-learner."""
