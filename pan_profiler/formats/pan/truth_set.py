"""The truth of a whole test set, with or without its author files."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pan_profiler.core.errors import DataError
from pan_profiler.formats.corpus import read_table_truth
from pan_profiler.formats.entries import UNKNOWN_LANGUAGE
from pan_profiler.formats.languages import LANGUAGE_CODES
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan import folders
from pan_profiler.formats.pan.corpus import one_per_language
from pan_profiler.formats.pan.task_choice import choose_task
from pan_profiler.formats.pan.tasks import Task
from pan_profiler.formats.pan.truth import Truth, match_ids, read_truth_file, truth_in_names
from pan_profiler.formats.pan.unsupported import refuse_unsupported
from pan_profiler.formats.sources import Source, source_paths

_AuthorLabels = dict[str, dict[str, dict[str, str]]]
# The language and id of each author for whom there is a prediction.
_Answered = Collection[tuple[str, str]]


@dataclass(frozen=True)
class TruthSet:
    """Each author's labels, by language and id."""

    task: Task
    authors: _AuthorLabels


@dataclass(frozen=True)
class _Part:
    """The truth in one file or folder, and the language that its name or location implies."""

    path: Path
    lang: str | None
    truth: Truth


def read_truth_set(source: Source, read_options: ReadOptions, answered: _Answered) -> TruthSet:
    """Read a truth file, a folder of truth, or the labels of a table of texts or of a corpus.

    `answered` are the predictions' languages and ids, which tell the language if nothing else does.
    """
    if corpus := read_table_truth(source, read_options):
        return _from_corpus(corpus, answered)
    (path,) = source_paths([source])
    return _from_files(path, read_options, answered)


def _from_corpus(corpus: Corpus, answered: _Answered) -> TruthSet:
    told = _languages([author.id for author in corpus.authors if not author.lang], answered)
    authors: _AuthorLabels = {}
    for author in corpus.authors:
        authors.setdefault(author.lang or told[author.id], {})[author.id] = dict(author.labels)
    if not authors:
        raise DataError(f"no author of the truth has a value for {' or '.join(corpus.task.names)}")
    return TruthSet(corpus.task, authors)


def _from_files(path: Path, read_options: ReadOptions, answered: _Answered) -> TruthSet:
    parts = _parts(path, read_options, answered)
    authors: _AuthorLabels = {}
    languages_of: dict[Path, set[str]] = {}
    for part in parts:
        ids, stated = part.truth.authors.keys(), part.lang or read_options.lang
        langs = dict.fromkeys(ids, stated) if stated else _languages(ids, answered)
        languages_of.setdefault(part.path, set()).update(langs.values())
        for author, labels in part.truth.authors.items():
            authors.setdefault(langs[author], {})[author] = labels
    one_per_language(languages_of)
    if read_options.lang and len(authors) > 1:
        if read_options.lang not in authors:
            raise DataError(f"{path}: has {', '.join(authors)}, but no {read_options.lang}")
        authors = {read_options.lang: authors[read_options.lang]}
    columns = [label for part in parts for label in part.truth.labels]
    task = choose_task(columns, authors, read_options.task, read_options.labels)
    for lang, listed in authors.items():
        authors[lang] = {
            author: labels for author, labels in listed.items() if labels.keys() & task.names
        }
        if not authors[lang]:
            raise DataError(f"{path}: no {lang} author has a value for {' or '.join(task.names)}")
    return TruthSet(task, authors)


def _parts(path: Path, read_options: ReadOptions, answered: _Answered) -> list[_Part]:
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    if not path.is_dir():
        # A short name, such as tr.csv, is a language's only if the predictions bear that out.
        langs = {lang for lang, _ in answered if lang} or LANGUAGE_CODES
        lang = path.stem if path.stem in langs else folders.folder_language(path.parent)
        return [_Part(path, lang, read_truth_file(path, read_options))]
    listing = list(folders.walk(path))
    if files := _truth_files(listing):
        return [
            _Part(file, lang, read_truth_file(file, read_options)) for file, lang in files.items()
        ]
    parts = [
        _Part(folder, lang, truth)
        for folder, names in listing
        for lang, truth in truth_in_names(folder, names, read_options).items()
    ]
    if not parts:
        refuse_unsupported(path)
        raise DataError(f"{path}: holds no truth.txt")
    return parts


def _truth_files(listing: Iterable[tuple[Path, list[str]]]) -> dict[Path, str | None]:
    """Each truth file among some folders' files, with the language that it implies."""
    files: dict[Path, str | None] = {}
    for folder, names in listing:
        if file := folders.truth_file(folder, folder):
            files[file] = files.get(file) or folders.folder_language(folder)
        for name in names:
            if name[:2] in LANGUAGE_CODES and name[2:] == ".txt":
                files[folder.absolute() / name] = name[:2]
    return files


def _languages(ids: Collection[str], answered: _Answered) -> dict[str, str]:
    """Each id's language in the predictions; for an id without one, that of most of the others."""
    predicted = {author: lang for lang, author in answered if lang}
    known = {listed: predicted[author] for author, listed in match_ids(predicted, ids).items()}
    counts = Counter((known or predicted).values())
    usual = max(counts, key=counts.__getitem__, default=UNKNOWN_LANGUAGE)
    return {author: known.get(author, usual) for author in ids}
