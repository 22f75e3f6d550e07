"""Opening an input and its models for `explain`."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pan_profiler.core.errors import DataError, UsageError, listing
from pan_profiler.core.parallel import Workers
from pan_profiler.evaluation.explanation_report import author_report, corpus_report
from pan_profiler.formats.corpus import open_authors
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.files import Location, write_atomically
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.protection import protect
from pan_profiler.formats.sources import Source, as_sources, source_paths
from pan_profiler.model import explanation
from pan_profiler.model.corpus_explanation import CorpusExplanation, explain_authors
from pan_profiler.model.deletion import effect_unit
from pan_profiler.model.explanation import Explanation
from pan_profiler.model.trained import Model
from pan_profiler.store.choice import ModelChoice, ModelSource

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class AuthorExplanation:
    """The explanation for one author of an input. `unit` is that of its effects."""

    id: str
    lang: str
    system: str
    unit: str
    explanation: Explanation


@dataclass(frozen=True)
class Explainer:
    """An open input, to be explained as a whole or for one of its authors."""

    entries: Sequence[Entry]
    choice: ModelChoice
    top: int
    html: Path | None
    workers: Workers

    def author(self, author_id: str | None) -> AuthorExplanation:
        wanted = [entry for entry in self.entries if author_id in (None, entry.id)]
        if not wanted:
            ids = listing([entry.id for entry in self.entries], "author")
            raise UsageError(f"there is no author {author_id}: choose with --author among {ids}")
        entry, *namesakes = wanted
        if namesakes:
            raise UsageError(f"{entry.id} writes in several languages: choose one with --lang")
        model = self._only(self.choice.load(entry.lang, {}))
        result = explanation.explain(model, entry.documents, self.top, self.workers)
        if entry.note:
            result = Explanation(replace(result.profile, note=entry.note), {}, {})
        if result.profile.note:
            _logger.warning(f"{result.profile.note}: this answer should not be used")
        if result.measured_share < 1:
            share = f"{100 * result.measured_share:.2g}%"
            _logger.info(f"the text is very long, so counts and effects are those in {share} of it")
        if result.untried:
            _logger.info(f"the text is long, so its {result.untried} rarest words were not tried")
        unit = effect_unit(model)
        if self.html:
            facts = {"author": entry.id, model.lang: f"{model.system}, effects in {unit}"}
            write_atomically(self.html, author_report(result, facts))
        return AuthorExplanation(entry.id, model.lang, model.system, unit, result)

    def corpus(self) -> CorpusExplanation:
        chosen, errors = self.choice.load_all({entry.lang for entry in self.entries}, {})
        languages = {}
        for lang, models in chosen.items():
            entries = [entry for entry in self.entries if entry.lang == lang]
            part, unread = explain_authors(self._only(models), entries, self.top, self.workers)
            errors += unread
            if part.authors:
                languages[lang] = part
        if not languages:
            raise DataError("\n".join([*errors, "no author has text that a model can explain"]))
        for error in errors:
            _logger.error(error)
        result = CorpusExplanation(languages, errors)
        if self.html:
            write_atomically(self.html, corpus_report(result))
        return result

    def _only(self, models: Sequence[Model]) -> Model:
        model, *others = models
        if others:
            raise UsageError(f"choose one system, such as {model.system}")
        self.choice.announce(model)
        return model


@contextmanager
def open_explainer(
    inputs: "Source | Iterable[Source]",
    models: ModelSource | None,
    system: str | None,
    top: int,
    html: Location | None,
    workers: Workers,
    read_keywords: ReadKeywords,
) -> Iterator[Explainer]:
    check_top(top)
    sources, choice = as_sources(inputs), ModelChoice.parse(models, system)
    html_path = None if html is None else Path(html)
    protect([*source_paths(sources), *choice.paths], html_path)
    read_options = choice.read_options(ReadOptions.from_keywords(read_keywords))
    with open_authors(sources, read_options) as entries:
        yield Explainer(entries, choice, top, html_path, workers)


def check_top(top: int) -> None:
    if top < 1:
        raise UsageError(f"top is {top}: give 1 or more")
