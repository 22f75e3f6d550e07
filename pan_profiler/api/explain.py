"""Why a model answered as it did, for one author or over a corpus."""

from collections.abc import Iterable
from typing import Unpack

from pan_profiler.api.explainer import check_top, open_explainer
from pan_profiler.core.authors import as_documents
from pan_profiler.core.parallel import Progress, Workers
from pan_profiler.formats.files import Location
from pan_profiler.formats.options import ReadKeywords
from pan_profiler.formats.sources import Source
from pan_profiler.model import explanation
from pan_profiler.model.corpus_explanation import CorpusExplanation
from pan_profiler.model.explanation import Explanation
from pan_profiler.model.trained import Model
from pan_profiler.store.choice import ModelSource


def explain(
    texts: str | Iterable[str], model: Model, top: int = 10, *, jobs: int | None = 1
) -> Explanation:
    """Profile one author, and list the words, phrases and cues that moved each answer most.

    Parameters
    ----------
    texts : str or a list of str
        The author's texts.
    model : Model
        A model from `load_model` or `train`.
    top : int
        How many items to list for each label.
    jobs : int or None
        The number of cores to use, or None for all.

    Returns
    -------
    Explanation
        An item's effect is what the answer's score loses when the item is deleted from the texts.

    Raises
    ------
    UsageError
        If `top` is below 1.
    """
    check_top(top)
    return explanation.explain(model, as_documents(texts), top, Workers(jobs))


def explain_corpus(
    inputs: "Source | Iterable[Source]",
    models: ModelSource | None = None,
    top: int = 10,
    *,
    system: str | None = None,
    html: Location | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **read_keywords: Unpack[ReadKeywords],
) -> CorpusExplanation:
    """List the words and cues that move each class most, over the authors of a corpus.

    It needs no labels. Of a large corpus, 2,000 random authors of each language are read.

    Parameters
    ----------
    inputs : path, DataFrame, Corpus, or a list of them
        A path is a PAN folder, or a table with one text in each row.
    models : path, Model, or a list of Models, optional
        The models to use in place of the shipped ones.
    top : int
        How many items to list for each class.
    system : str, optional
        The system's name. By default it is the only one that `models` has, and otherwise "stack".
    html : path, optional
        A file for a self-contained report, with a bar chart for each class.
    jobs : int, optional
        The number of cores to use. By default, all.
    progress : callable, optional
        Called with the number of steps that are done, and the number of all steps, in each pass.
    **read_keywords
        How to read the inputs, as for `load_corpus`.

    Returns
    -------
    CorpusExplanation
        A bad file, or a language without a model, does not stop the others: it is logged, and
        listed in the result's `errors`.

    Raises
    ------
    DataError
        If no author could be explained, or if `html` would replace an input.
    UsageError
        If a parameter is wrong.
    """
    workers = Workers(jobs, progress=progress)
    with open_explainer(inputs, models, system, top, html, workers, read_keywords) as explainer:
        return explainer.corpus()
