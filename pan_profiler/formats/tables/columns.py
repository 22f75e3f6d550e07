"""The names under which people and collection tools head the columns of truth files and tables."""

import re
from dataclasses import dataclass
from functools import lru_cache

# Each list is in order of preference.
AUTHOR_COLUMNS = tuple(
    """author author_id authorid author_did user user_id userid user_id_str username user_name
    screen_name user_username user_screen_name author_username author_name author_handle handle
    account account_acct account_id account_username acct speaker speaker_id from_id from from_user
    sender sender_id sender_name did actor author_display_name user_handle""".split()
)
# Last, because in an export of posts `id` is the post's.
ID_COLUMNS = (*AUTHOR_COLUMNS, "id")
# Where a row has several of these, they are one text, cut short in some of them.
TEXT_VERSIONS = ("extended_tweet_full_text", "note_tweet_text", "full_text", "text")
TEXT_COLUMNS = (
    *TEXT_VERSIONS,
    *"""tweet tweet_text document raw_content content body selftext message post comment utterance
    texts tweets documents messages posts""".split(),
)
LANGUAGE_COLUMNS = ("lang", "language", "langs", "tweet_language")
_WRAPPERS = re.compile(r"(?:(?:data|tweet|post|status|message|record|commit|object|_source)\.)+")


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns, where they are not the usual ones."""

    author: str | None = None
    text: str | None = None
    lang: str | None = None

    @property
    def author_keys(self) -> tuple[str, ...]:
        return _keys(self.author, AUTHOR_COLUMNS)

    @property
    def id_names(self) -> tuple[str, ...]:
        """The names that the ids may have in truth or predictions, in order of preference."""
        return (column_name(self.author), *ID_COLUMNS) if self.author else ID_COLUMNS

    @property
    def text_keys(self) -> tuple[str, ...]:
        return _keys(self.text, TEXT_COLUMNS)

    @property
    def lang_keys(self) -> tuple[str, ...]:
        return _keys(self.lang, LANGUAGE_COLUMNS)

    @property
    def roles(self) -> list[tuple[str, ...]]:
        """For each role, the keys by which a header that has it is recognised."""
        return [(*self.author_keys, "id"), self.text_keys, self.lang_keys]


def column_name(text: str) -> str:
    """The spelling in which a name is used: `Author ID` is `author_id`."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())


@lru_cache(maxsize=4096)  # JSON names its fields again in every record.
def column_key(text: str) -> str:
    """What all spellings of a name share: `authorId`, `Author ID` and `data.author.id` are one."""
    name = column_name(text)
    return re.sub(r"[\W_]+", "", name[len(wrappers(name)) :])


def wrappers(name: str) -> str:
    """The start of a name that only says where the post is, such as `commit.record.`."""
    match = _WRAPPERS.match(name)
    return match[0] if match else ""


@lru_cache(maxsize=64)
def _keys(given: str | None, usual: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(column_key, [given] if given else usual)))
