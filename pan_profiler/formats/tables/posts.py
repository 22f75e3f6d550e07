"""The rows of a table as posts: each with its author, its fullest text, and what kind it is."""

import re

from pan_profiler.formats.tables.columns import column_key
from pan_profiler.formats.tables.layout import Layout
from pan_profiler.formats.tables.table import Table, literal

# The kinds of row, as they are counted in messages.
POST, RETWEET, ESCAPED = "post", "retweet", "escaped"
NO_POST, REMOVED = "no post", "removed text"

# Columns that are true, and columns that are filled, only in a retweet. `retweeted` and `reblogged`
# are not among them: they say what the reader of the post did.
_RETWEET_FLAG = re.compile("isa?(rt|(retweet|repost|forward)(ed)?|reblog)|retweet|repost")
_RETWEET_ORIGIN = re.compile(
    "(rt|fwd|(retweet|repost|forward)(ed)?|reblog(ged)?)"
    "((of|from|status|tweet|post|user|author)(id|idstr|name)?|id|(user)?screenname)"
    "|(reblog|referencedtweetsretweeted)(id|idstr)?"
)
_KIND_COLUMN = re.compile("(tweet|post|sourcetweet|reference|sub)?type|referencedtweets(type)?")
_RETWEET_KIND = r"""(^|["'])(retweet(ed)?|repost|reblog|announce)($|["'])"""
_NOTICE_KIND = "service|(guildmember|channel_|group_)(join|leave)|channelpinnedmessage|recipient.*"
_TRUE = "'true', 't', 'yes', 'y', '1', '1.0', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'истина'"
_UNFILLED = "'', 'false', 'no', '0', '0.0', '-1', 'na', 'n/a', 'nan', 'none', 'null', '<na>', '{}'"
_PLACEHOLDERS = "'[removed]', '[deleted]', '[ Removed by Reddit ]', 'NaN', 'nan', 'NA', '[]'"
_ESCAPES = (
    r"\\u[0-9a-fA-F]{4}|\\x[89a-f][0-9a-f]|<U\+[0-9A-F]{4}"  # As JSON, Python and R write them.
    r"""|^b['"].*['"]$|^\['.*'\]$"""  # Python's bytes and lists.
    "|â€|Ã[©£±³¡]"  # UTF-8 that was read as Windows-1252.
)


class _Cells:
    """Gives SQL for the cell of a column, and remembers which columns must be selected for that."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def __call__(self, name: str | None) -> str:
        if name is None:
            return "''"
        if name not in self.names:
            self.names.append(name)
        return f"c{self.names.index(name)}"


def create_posts(table: Table, layout: Layout, with_texts: bool) -> None:
    """Fill the table `posts`, in the input's order.

    Its columns are `author`, `grouping`, `lang`, one for each label, `kind` and `text`. A text is
    NULL where there is none to hand on.
    """
    cell = _Cells()
    roles = {"author": layout.author, "grouping": layout.group, "lang": layout.lang}
    roles |= {f"label{index}": name for index, name in enumerate(layout.labels.values())}
    fields = ", ".join(f"coalesce({cell(name)}, '') AS \"{role}\"" for role, name in roles.items())
    written, kind = "''", f"'{POST}'"
    if with_texts:
        title = layout.title and cell(layout.title)
        written = _fullest([cell(name) for name in layout.texts], title)
        kind = _kind(table, layout, cell)
    table.workspace.fetch(
        f"""CREATE TABLE posts AS SELECT * EXCLUDE (written), CASE
            WHEN kind IN ('{NO_POST}', '{REMOVED}') THEN NULL
            WHEN kind = '{RETWEET}' AND NOT starts_with(written, 'RT @')
                THEN 'RT @user: ' || written
            ELSE written END AS text
        FROM (SELECT {fields}, {written} AS written, {kind} AS kind
            FROM ({table.select(cell.names)}))"""
    )


def _kind(table: Table, layout: Layout, cell: _Cells) -> str:
    """SQL for the kind of a row whose text is `written`."""
    names = [name for name in table.columns if name not in layout.labels.values()]
    notice, retweet = ["written IS NULL"], ["starts_with(written, 'RT @')"]
    for name in names:
        key = column_key(name)
        if _RETWEET_FLAG.fullmatch(key) and not _holds_counts(table, name):
            retweet.append(f"lower({cell(name)}) IN ({_TRUE})")
        elif _RETWEET_ORIGIN.fullmatch(key):
            retweet.append(f"lower({cell(name)}) NOT IN ({_UNFILLED})")
        elif _KIND_COLUMN.fullmatch(key):
            retweet.append(f"regexp_matches(lower({cell(name)}), {literal(_RETWEET_KIND)})")
            notice.append(f"regexp_full_match(lower({cell(name)}), '{_NOTICE_KIND}')")
    return f"""CASE
        WHEN {" OR ".join(notice)} THEN '{NO_POST}'
        WHEN {" OR ".join(retweet)} THEN '{RETWEET}'
        WHEN written IN ({_PLACEHOLDERS}) THEN '{REMOVED}'
        WHEN regexp_matches(written, {literal(_ESCAPES)}) THEN '{ESCAPED}'
        ELSE '{POST}' END"""


def _holds_counts(table: Table, name: str) -> bool:
    """A column called `retweet` may say how often a post was retweeted."""
    return any(re.fullmatch(r"([2-9]|\d\d+)(\.0)?", cell) for cell in table.sample([name])[name])


def _fullest(versions: list[str], title: str | None) -> str:
    """SQL for the longest version of a text, under its title."""
    text = versions[0]
    if len(versions) > 1:
        longest = f"greatest({', '.join(f'length({version})' for version in versions)})"
        choices = (f"WHEN length({version}) THEN {version}" for version in versions)
        text = f"CASE {longest} {' '.join(choices)} END"
    if not title:
        return text
    body = f"CASE WHEN ({text}) NOT IN ('', {_PLACEHOLDERS}) THEN {text} END"
    return f"CASE WHEN {title} <> '' THEN concat_ws(chr(10), {title}, {body}) ELSE {text} END"
