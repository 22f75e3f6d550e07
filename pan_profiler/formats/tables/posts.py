"""The rows of a table as posts: each with its author, its fullest text, and what kind it is."""

import re

from pan_profiler.formats.tables.columns import column_key
from pan_profiler.formats.tables.layout import Layout
from pan_profiler.formats.tables.table import Table, literal

# The kinds of row, as they are counted in messages.
POST, RETWEET, ESCAPED = "post", "retweet", "escaped"
NO_POST, REMOVED = "no post", "removed text"

# Columns that are filled, or true, only in a retweet. `retweeted` and `reblogged` are not among
# them: they say what the reader of the post did.
_RETWEET_FLAG = re.compile(
    r"is(retweet|repost|reblog)|retweet|retweetid|retweetedid|retweettweetid|forwardedfrom|fwdfrom"
    r"|(retweetedstatus|retweetedtweet|reblog|referencedtweetsretweeted)(id|idstr)?"
)
_KIND_COLUMN = re.compile("(tweet|post|sourcetweet|reference|sub)?type|referencedtweets(type)?")
_RETWEET_KIND = r"""(^|["'])(retweet(ed)?|repost|reblog|announce)($|["'])"""
_NOTICE_KIND = "service|(guildmember|channel_|group_)(join|leave)|channelpinnedmessage|recipient.*"
_FALSE = "'', 'false', 'f', 'no', '0', '0.0', 'na', 'nan', 'none', 'null', '<na>', '{}', '[]'"
_PLACEHOLDERS = "'[removed]', '[deleted]', '[ Removed by Reddit ]', 'NaN', 'nan', 'NA', '[]'"
_ESCAPES = r"""\\u[0-9a-fA-F]{4}|\\x[89a-f][0-9a-f]|^b['"].*['"]$|<U\+[0-9A-F]{4}|â€|Ã[©£±³¡]"""


def create_posts(table: Table, layout: Layout, with_texts: bool) -> None:
    """Fill the table `posts`, in the input's order.

    Its columns are `author`, `grouping`, `lang`, `kind`, `text`, and one for each label. A text
    is NULL where there is none to hand on.
    """
    names: list[str] = []

    def cell(name: str | None) -> str:
        if name is None:
            return "''"
        if name not in names:
            names.append(name)
        return f"c{names.index(name)}"

    def keyed(pattern: re.Pattern[str]) -> list[str]:
        matching = (name for name in table.columns if pattern.fullmatch(column_key(name)))
        return [f"lower({cell(name)})" for name in matching if name not in layout.labels]

    roles = {"author": layout.author, "grouping": layout.group, "lang": layout.lang}
    roles |= {f"label{index}": name for index, name in enumerate(layout.labels)}
    fields = ", ".join(f"coalesce({cell(name)}, '') AS \"{role}\"" for role, name in roles.items())
    if with_texts:
        retweet = [f"{flag} NOT IN ({_FALSE})" for flag in keyed(_RETWEET_FLAG)]
        kinds = keyed(_KIND_COLUMN)
        retweet += [f"regexp_matches({kind}, {literal(_RETWEET_KIND)})" for kind in kinds]
        notice = [f"regexp_full_match({kind}, '{_NOTICE_KIND}')" for kind in kinds]
        text = _fullest([cell(name) for name in layout.texts], layout.title and cell(layout.title))
        fields += f""", {text} AS written, CASE
            WHEN {" OR ".join(["written IS NULL", *notice])} THEN '{NO_POST}'
            WHEN {" OR ".join(["starts_with(written, 'RT @')", *retweet])} THEN '{RETWEET}'
            WHEN written IN ({_PLACEHOLDERS}) THEN '{REMOVED}'
            WHEN regexp_matches(written, {literal(_ESCAPES)}) THEN '{ESCAPED}'
            ELSE '{POST}' END AS kind"""
    else:
        fields += f", '' AS written, '{POST}' AS kind"
    table.workspace.fetch(
        f"""CREATE TABLE posts AS SELECT * EXCLUDE (written), CASE
            WHEN kind IN ('{NO_POST}', '{REMOVED}') THEN NULL
            WHEN kind = '{RETWEET}' AND NOT starts_with(written, 'RT @')
                THEN 'RT @user: ' || written
            ELSE written END AS text
        FROM (SELECT {fields} FROM ({table.select(names)}))"""
    )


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
