"""Reading corpora."""

from typing import Unpack

from pan_profiler.formats.corpus import read_corpora, read_unlabelled
from pan_profiler.formats.loaded import Corpus
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.sources import Source, as_sources


def load_corpus(
    *inputs: "Source | list[Source]", truth: bool = True, **read_keywords: Unpack[ReadKeywords]
) -> Corpus:
    """Read one corpus or several into memory.

    Parameters
    ----------
    *inputs : path, DataFrame or Corpus
        A path is a PAN folder, a table with one text in each row, or a folder of .txt files.
    truth : bool
        With False, labels are neither needed nor read.
    **read_keywords
        How to read the inputs. Every function that reads a corpus takes the keywords below.
    lang : str, optional
        Picks one language of an input that states several, and otherwise sets every author's.
        With `truth=False`, a table's authors who plainly write another are named in `notes`.
    labels : str, list of str or mapping, optional
        The labels to read, each `NAME`, `NAME:number` or `NAME:class`. By default, PAN's.
    task : str, optional
        The PAN task, such as "pan17". By default it is told from the labels.
    encoding : str, optional
        The encoding of tables, text files and truth files. By default, UTF-8.
    author_column, text_column, lang_column : str, optional
        A table's columns, where they lack a usual name. A nested field is named as in
        "commit.record.text".

    Returns
    -------
    Corpus
        `texts` and `labels(name)` are an estimator's `X` and `y`. What was left out is logged.

    Raises
    ------
    DataError
        If an input cannot be read, holds no text, or lacks the labels.
    UsageError
        If a parameter is wrong.
    """
    sources = as_sources([source for given in inputs for source in as_sources(given)])
    read_options = ReadOptions.from_keywords(read_keywords)
    return read_corpora(sources, read_options) if truth else read_unlabelled(sources, read_options)
