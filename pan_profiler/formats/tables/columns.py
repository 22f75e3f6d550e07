"""The names under which people head the columns of truth files and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

# In order of preference: in an export of tweets, `id` is the tweet's.
ID_COLUMNS = (
    *("author", "author_id", "authorid", "author.id", "user", "user_id", "userid", "user.id"),
    *("username", "user_name", "screen_name", "user.username", "user.screen_name"),
    *("author.username", "author_name", "handle", "id"),
)
TITLE_LINES = 10  # How far down a header is looked for.
_TEXT_COLUMNS = ("full_text", "text", "tweet", "document", "content", "body", "message", "post")
_LANGUAGE_COLUMNS = ("lang", "language")


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns, where they are not the usual ones."""

    author: str | None = None
    text: str | None = None
    lang: str | None = None

    def choices(self) -> dict[str, Sequence[str]]:
        usual = {"author": ID_COLUMNS, "text": _TEXT_COLUMNS, "lang": _LANGUAGE_COLUMNS}
        given = {role: getattr(self, role) for role in usual}
        return {role: [column_name(name)] if name else usual[role] for role, name in given.items()}


@lru_cache(maxsize=256)  # JSON names its columns again in every row.
def column_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())
