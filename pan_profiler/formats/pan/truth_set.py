"""The truth of a whole test set, with or without its author files."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.corpus import chosen_task, read_corpora
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.corpus import one_per_language
from pan_profiler.formats.pan.tasks import TASKS, Label, Task
from pan_profiler.formats.pan.truth import match_ids, read_truth
from pan_profiler.formats.tables.authors import is_table
from pan_profiler.formats.tables.rows import has_text_column


@dataclass(frozen=True)
class TruthSet:
    """Each author's labels, by language and id."""

    task: Task
    authors: dict[str, dict[str, dict[str, str]]]


def read_truth_set(
    path: Path, read_options: ReadOptions, answered: Collection[tuple[str, str]]
) -> TruthSet:
    """Read a truth file, a folder of them, or a table of texts with labels.

    `answered` are a run's languages and ids, which tell the language where nothing else does.
    """
    authors: dict[str, dict[str, dict[str, str]]] = {}
    if is_table(path) and has_text_column(path, read_options.columns, read_options.encoding):
        usual = Counter(lang for lang, _ in answered).most_common(1)[0][0]
        corpus = read_corpora([path], replace(read_options, default_lang=usual))
        for author in corpus.authors:
            authors.setdefault(author.lang, {})[author.id] = dict(author.labels)
        return TruthSet(corpus.task, authors)
    labels: list[Label] = []
    owners = {}
    for file, implied in _truth_files(path).items():
        truth = read_truth(
            file, TASKS.get(read_options.task or ""), read_options.labels, read_options.encoding
        )
        labels += truth.labels
        langs = _languages(truth.authors, implied or read_options.lang, answered)
        if not all(langs.values()):
            raise DataError(
                f"{file}: neither it nor the run gives its language; name it with --lang"
            )
        owners[file] = set(langs.values())
        for name, own in truth.authors.items():
            authors.setdefault(langs[name], {})[name] = own
    one_per_language(owners)
    if read_options.lang and len(authors) > 1:
        if read_options.lang not in authors:
            raise DataError(f"{path}: has {', '.join(authors)}, but no {read_options.lang}")
        authors = {read_options.lang: authors[read_options.lang]}
    task = chosen_task(labels, authors, read_options)
    for lang, listed in authors.items():
        if not any(name in own for own in listed.values() for name in task.names):
            raise DataError(f"{path}: no {lang} author has a value for {' or '.join(task.names)}")
    return TruthSet(task, authors)


def _truth_files(path: Path) -> dict[Path, str | None]:
    """Each truth file, with the language that its place implies."""
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    if not path.is_dir():
        return {
            path: path.stem if path.stem in LANGUAGE_CODES else folders.folder_language(path.parent)
        }
    found: dict[Path, str | None] = {}
    for folder, names in folders.walk(path):
        implied = folders.folder_language(folder)
        if file := folders.truth_file(folder, folder):
            found[file] = found.get(file) or implied
        found |= {
            folder.absolute() / n: n[:2]
            for n in names
            if n[:2] in LANGUAGE_CODES and n[2:] == ".txt"
        }
    if not found:
        raise DataError(f"{path}: holds no truth.txt")
    return found


def _languages(
    ids: Collection[str], implied: str | None, answered: Collection[tuple[str, str]]
) -> dict[str, str]:
    if implied:
        return dict.fromkeys(ids, implied)
    langs = {author: lang for lang, author in answered if lang}
    known = {listed: langs[author] for author, listed in match_ids(langs, ids).items()}
    usual = [lang for lang, _ in Counter((known or langs).values()).most_common(1)] or [""]
    return {author: known.get(author, usual[0]) for author in ids}
