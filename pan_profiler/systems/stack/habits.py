"""How an account posts, whatever it posts about. This tells a new kind of bot, as words do not."""

from collections.abc import Sequence

import numpy as np

HABITS_BLOCK = "habits"
# A habit is given as the levels that it exceeds, so that a linear learner can follow any curve.
_LEVELS = np.array([0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97])
_ENOUGH_POSTS = 200


def habit_features(texts: Sequence[str]) -> np.ndarray:
    """A row for each text, whose lines are posts with their retweet marks and links marked."""
    habits = np.array([_habits(text) for text in texts]).reshape(len(texts), len(_habits("")))
    return np.hstack([habits > level for level in _LEVELS], dtype=np.float32)


def _habits(text: str) -> list[float]:
    posts = text.split("\n", _ENOUGH_POSTS)[:_ENOUGH_POSTS]
    lengths, words = np.array([len(post) for post in posts]), " ".join(posts).split(" ")
    counts = [
        *(sum(post.startswith(opening) for post in posts) for opening in ("RT ", "@")),
        *(sum(mark in post for post in posts) for mark in ("URL", "#", "@")),
        *(len({post[:length] for post in posts}) for length in (12, 40)),
    ]
    return [
        *(count / len(posts) for count in counts),
        lengths.mean() / 140,
        lengths.std() / (lengths.mean() + 1),
        len(set(words)) / len(words),
    ]
