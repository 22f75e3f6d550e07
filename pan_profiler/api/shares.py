"""Estimating each class's share of a population."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from pan_profiler.core.authors import Labels
from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.evaluation.shares.population import Population, ShareEstimator
from pan_profiler.evaluation.shares.result import Shares
from pan_profiler.evaluation.shares.survey import share_estimators, survey
from pan_profiler.formats.corpus import open_authors
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.files import Location, write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.truth import match_ids
from pan_profiler.formats.pan.truth_set import read_truth_set
from pan_profiler.formats.protection import protect
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.model.prediction import Predictions, profile_entries
from pan_profiler.store.choice import ModelChoice, ModelSource

_logger = logging.getLogger(__name__)


def shares(
    inputs: "Source | Iterable[Source]",
    truth: "Source | None" = None,
    *,
    by: str | None = None,
    html: Location | None = None,
    models: ModelSource | None = None,
    system: str | Sequence[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> Shares:
    """Estimate each class's share of the authors, with a 95% interval, in each language.

    Authors whose answer has a note, such as "no text", are left out and counted.

    Parameters
    ----------
    inputs : path, DataFrame, Corpus, or a list of them
        A path is a PAN folder, or a table with one text in each row. Its labels are not read.
    truth : path, DataFrame or Corpus, optional
        The labels of a random sample of the same authors, which make the estimate valid in any
        genre. Without them it rests on the held-out scores that the model stored in training.
    by : str, optional
        A table's column, for each of whose values the shares are estimated apart.
    html : path, optional
        A file for a self-contained report.
    models, system, jobs, scheduler, progress
        As for `predict`, with one system for each language.
    **read_keywords
        How to read the inputs and the truth, as for `load_corpus`. `labels` picks the labels.

    Returns
    -------
    Shares
        With `to_dict()`, `rows` and `to_pandas()`. A bad file, or a language without a suitable
        model, does not stop the others: it is logged, and listed in the result's `errors`.

    Raises
    ------
    DataError
        If no share can be estimated, if `truth` names none of the authors, or if `html` would
        replace an input.
    UsageError
        If a parameter is wrong.
    """
    sources, choice = as_sources(inputs), ModelChoice.parse(models, system)
    workers, html_path = Workers(jobs, scheduler, progress), None if html is None else Path(html)
    read_options = choice.read_options(ReadOptions.from_keywords(read_keywords))
    if any(len(names) > 1 for names in choice.systems.values()):
        raise UsageError("shares come from one system for each language: choose one")
    protect([*source_paths([*sources, truth]), *choice.paths], html_path)

    with open_authors(sources, replace(read_options, group_column=by)) as entries:
        sample = {} if truth is None else _read_sample(truth, read_options, entries)
        chosen, errors = choice.load_all({entry.lang for entry in entries}, {}, jobs)
        estimators: dict[str, list[ShareEstimator]] = {}
        for lang, (model,) in chosen.items():
            choice.announce(model)
            try:
                estimators[lang] = share_estimators(model, read_options.labels, lang in sample)
            except DataError as error:
                errors.append(str(error))
        if errors and not estimators:
            raise DataError("\n".join(errors))
        predictions = profile_entries(entries, {lang: chosen[lang] for lang in estimators}, workers)
        populations: list[Population] = []
        for part in predictions.parts:
            lang = part.model.lang
            populations += survey(part, estimators[lang], sample.get(lang, {}), bool(by))

    errors += predictions.errors
    _log_left_out(predictions)
    if not populations:
        raise DataError("\n".join([*errors, "no share could be estimated"]))
    result = Shares(sorted(populations, key=_natural_order), errors)
    _log_caveats(result)
    if html_path:
        write_atomically(html_path, result.to_html())
    return result


def _read_sample(
    truth: Source, read_options: ReadOptions, entries: Sequence[Entry]
) -> dict[str, dict[str, Labels]]:
    """The labels of the input's authors who are in the truth, by language and id."""
    authors = [(entry.lang, entry.id) for entry in entries]
    sample: dict[str, dict[str, Labels]] = {}
    strangers: list[str] = []
    for lang, listed in read_truth_set(truth, read_options, authors).authors.items():
        matches = match_ids({entry.id for entry in entries if entry.lang == lang}, listed)
        strangers += sorted(listed.keys() - matches.values())
        if matches:
            sample[lang] = {author: listed[name] for author, name in matches.items()}
    name = ", ".join(map(str, source_paths([truth]))) or "the truth"
    if not sample:
        raise DataError(
            f"{name}: must label some of the input's authors, "
            f"but the input has none of its {listing(strangers, 'id')}"
        )
    if strangers:
        _logger.warning(f"{name}: not in the input, so not used: {listing(strangers, 'author')}")
    return sample


def _natural_order(population: Population) -> tuple[int, str, str]:
    """By group and language, with month 2 before month 10."""
    group = population.group or ""
    return len(group) if group.isdecimal() else 0, group, population.lang


def _log_left_out(predictions: Predictions) -> None:
    notes = Counter(profile.note for part in predictions.parts for profile in part.profiles)
    notes.update(entry.note for entry, _ in predictions.without_model)
    for note, count in notes.items():
        if note:
            _logger.warning(f"{note}: left out {count:,} author{'s' * (count != 1)}")


def _log_caveats(result: Shares) -> None:
    """One warning for each note, however many groups have it."""
    noted: dict[str, list[str]] = {}
    for population in result.populations:
        for label, label_shares in population.labels.items():
            if label_shares.note:
                noted.setdefault(label_shares.note, []).append(f"{label} in {population.name}")
    for note, names in noted.items():
        _logger.warning(f"{listing(names, 'estimate')}: {note}")
    for error in result.errors:
        _logger.error(error)
