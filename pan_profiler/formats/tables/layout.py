"""Which columns of a table hold the author, the text, the language and the labels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pan_profiler.core.errors import DataError
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.labels import PAN_LABELS
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.formats.tables.columns import (
    TEXT_VERSIONS,
    Columns,
    column_key,
    column_name,
    wrappers,
)
from pan_profiler.formats.tables.table import Table

FILE_AS_AUTHOR = "filename"
_PERSON = re.compile(
    "(user|author|account|speaker|sender|from|poster|owner|writer|nick|participant|person"
    "|respondent|reviewer|member|commenter|creator)(id|name)?"
    "|(display|full|first|last)?name|(posted|created|written|sent)?by"
)
_OBJECT = re.compile(r"""\{(["'].*["']:|\}$)""", re.DOTALL)  # As JSON or as Python writes one.
_POST_ID = re.compile(r"\d{17,}|t[13]_\w+|\w+://.+")
_POSTS_PER_AUTHOR = 1.5


@dataclass(frozen=True)
class Layout:
    """With no `author`, all rows are one person's. A row's text is the longest of its `texts`."""

    author: str | None
    texts: Sequence[str]
    title: str | None
    lang: str | None
    group: str | None
    labels: Mapping[str, str]  # Each label's column.

    def __str__(self) -> str:
        text = " or ".join(self.texts) + (f", under {self.title}" if self.title else "")
        roles = {"author": self.author or FILE_AS_AUTHOR, "text": text, "language": self.lang}
        roles |= {"group": self.group, "labels": ", ".join(self.labels.values())}
        return "; ".join(f"{role}: {column}" for role, column in roles.items() if column)


def choose_layout(
    table: Table, read_options: ReadOptions, labelled: bool, needs_texts: bool
) -> Layout:
    columns = read_options.columns
    if columns.text:
        texts = [_named(table, columns.text, "--text-column")]
    elif not (texts := _text_columns(table)) and needs_texts:
        raise table.missing("text", "name it with --text-column")
    # A Reddit submission's words may all be in its title.
    titles = _with_keys(table, ["title"]) if "selftext" in map(column_key, texts) else []
    if columns.lang:
        langs = [_named(table, columns.lang, "--lang-column")]
    else:
        langs = _with_keys(table, columns.lang_keys)
    group = read_options.group_column and _named(table, read_options.group_column, "--by")
    labels = _label_columns(table, read_options) if labelled else {}
    if not columns.author:
        author = _author_column(table, texts, {*texts, *langs, group, *labels.values()})
    elif column_name(columns.author) == FILE_AS_AUTHOR and FILE_AS_AUTHOR not in table.columns:
        author = None
    else:
        author = _named(table, columns.author, "--author-column")
    title = titles[0] if titles and not columns.text else None
    return Layout(author, texts, title, langs[0] if langs else None, group, labels)


def _with_keys(table: Table, keys: Sequence[str]) -> list[str]:
    """The columns that have one of these keys, the least wrapped first, then in their order."""
    names = [name for name in table.columns if column_key(name) in keys]
    return sorted(names, key=lambda name: (wrappers(name).count("."), keys.index(column_key(name))))


def _text_columns(table: Table) -> list[str]:
    """The preferred text column, and those that stand in for it in other rows."""
    chosen: list[str] = []
    versions = set(map(column_key, TEXT_VERSIONS))
    sample = _without_objects(table, _with_keys(table, Columns().text_keys))
    for name, cells in sample.items():
        # A column that says something else beside a text holds, say, the post that it answers.
        says_other = any(
            cell and text and cell[:20] != text[:20]
            for earlier in chosen
            for cell, text in zip(cells, sample[earlier], strict=True)
        )
        is_version = column_key(name) in versions and all(
            wrappers(name) == wrappers(earlier) for earlier in chosen
        )
        if is_version or not says_other:
            chosen.append(name)
    return chosen


def _without_objects(table: Table, names: Sequence[str]) -> dict[str, list[str]]:
    """A sample of those columns that do not hold whole records, as `user` may."""
    sample = table.sample(names)
    return {name: cells for name, cells in sample.items() if not _holds_objects(cells)}


def _holds_objects(cells: Sequence[str]) -> bool:
    filled = [cell[:200] for cell in cells if cell]
    return sum(bool(_OBJECT.match(cell)) for cell in filled) > 0.9 * len(filled)


def _named(table: Table, given: str, flag: str) -> str:
    name = column_name(given)
    matches = [name] if name in table.columns else _with_keys(table, [column_key(name)])
    if not matches:
        raise table.missing(name, f"name it with {flag}")
    fields = [column for column in table.columns if column.startswith(f"{matches[0]}.")]
    if fields and not _without_objects(table, matches[:1]):
        raise DataError(
            f"{table.workspace.name}: {name} holds objects; "
            f"give {flag} one of their fields: {', '.join(fields[:20])}"
        )
    return matches[0]


def _author_column(table: Table, texts: Sequence[str], used: set[str | None]) -> str:
    """The preferred column among those that name an author in the most rows."""
    sample = _without_objects(table, _with_keys(table, Columns().author_keys))
    filled = {name: sum(map(bool, cells)) for name, cells in sample.items()}
    for name, count in filled.items():
        if count >= max(filled.values()) / 2:
            # Display names are shared, so `author` gives way if `author_id` tells namesakes apart.
            finer = [other for other in filled if column_key(other) == f"{column_key(name)}id"]
            return finer[0] if finer and _varies_within(table, finer[0], name) else name
    others = [name for name in table.columns if name not in {*used, *PAN_LABELS}]
    others = [name for name in others if column_key(name) not in ("id", "unnamed0")]
    advice = "name it with --author-column (--author-column filename, if all is one person's)"
    if not (ids := _with_keys(table, ["id"])):
        raise table.missing("author", advice)
    persons = [name for name in others if _PERSON.fullmatch(column_key(name))]
    if not texts or _ids_are_authors(table, ids[0], texts[0], bool(others)):
        # An id that several people share is that of a thread or a product.
        persons = [name for name in persons if _varies_within(table, name, ids[0])]
        if not persons:
            return ids[0]
    if persons:
        raise DataError(
            f"{table.workspace.name}: the author may be {ids[0]} or {persons[0]}; "
            "say which with --author-column"
        )
    raise DataError(f"{table.workspace.name}: {ids[0]} may be a post's, not its author's; {advice}")


def _varies_within(table: Table, column: str, key: str) -> bool:
    """Whether some value of `key` stands beside several values of `column`."""
    query = f"""SELECT 1 FROM ({table.select([key, column])}) WHERE c0 <> '' AND c1 <> ''
        GROUP BY hash(c0) HAVING min(hash(c1)) <> max(hash(c1)) LIMIT 1"""
    return bool(table.workspace.fetch(query))


def _ids_are_authors(table: Table, id_column: str, text: str, has_other_columns: bool) -> bool:
    """Ids with several texts each are, and so are plain ids beside nothing but texts and labels."""
    ((ids, posts),) = table.workspace.fetch(
        f"""SELECT count(DISTINCT hash(c0)), count(DISTINCT hash(c0, c1))
        FROM ({table.select([id_column, text])})"""
    )
    if posts >= _POSTS_PER_AUTHOR * ids:
        return True
    sample = table.sample([id_column])[id_column]
    return not has_other_columns and not all(map(_POST_ID.fullmatch, sample))


def _label_columns(table: Table, read_options: ReadOptions) -> dict[str, str]:
    """The columns of the labels that were asked for, else of any of PAN's."""
    wanted = read_options.labels or (TASKS[read_options.task].names if read_options.task else ())
    usual = [name for name in table.columns if name in PAN_LABELS]
    names = list(wanted) or [name for name in usual if name != "age" or "age_group" not in usual]
    if not names:
        raise table.missing("label", "name the label columns with --labels")
    return {
        name: _named(table, read_options.label_fields.get(name, name), "--labels") for name in names
    }
