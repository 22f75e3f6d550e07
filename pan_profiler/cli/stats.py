from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from pan_profiler.cli import options
from pan_profiler.cli.console import show_json, show_table
from pan_profiler.evaluation.statistics import describe
from pan_profiler.formats.corpus import corpus_names, read_unlabelled
from pan_profiler.formats.options import ReadKeywords, ReadOptions
from pan_profiler.formats.pan.folders import rusprofiling_sets


@click.command()
@options.corpora
@options.as_json
@options.read_keywords(labels=False)
def command(inputs: Sequence[Path], as_json: bool, read_keywords: ReadKeywords) -> None:
    """Count a corpus's authors, documents, words and characters."""
    read_options = ReadOptions.from_keywords(read_keywords)
    paths = [path for given in inputs for path in rusprofiling_sets(given).values() or [given]]
    rows = []
    for path, name in zip(paths, corpus_names(paths), strict=True):
        corpus = read_unlabelled([path], read_options)
        for lang in corpus.languages:
            counted = describe([author.documents for author in corpus.of(lang)], lang)
            rows.append({"corpus": name, "lang": lang, **asdict(counted)})
    if as_json:
        show_json(rows)
    else:
        cells = [
            [f"{v:.2f}" if isinstance(v, float) else str(v) for v in row.values()] for row in rows
        ]
        show_table([name.replace("_", " ") for name in rows[0]], cells)
