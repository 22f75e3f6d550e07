"""Counting a corpus."""

import pandas as pd
from conftest import cli_json
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.evaluation.statistics import count_author
from pan_profiler.text.cleaning import insa_tweets

POSTS = pd.DataFrame(
    [("a", "en", "one two three"), ("a", "en", "@bob hi"), ("b", "en", "just a single longer text")]
    + [(f"r{number}", "ru", "Два слова, and 3") for number in range(450)],
    columns=["author", "lang", "text"],
)


def test_counts_are_by_language_and_russian_s_are_of_cyrillic_words():
    english, russian = pp.stats(POSTS, jobs=1).rows
    assert english == {
        **{"corpus": "DataFrame", "lang": "en", "authors": 2, "documents": 3, "dropped": 1},
        **{"mean_words": 5, "std_words": 0, "mean_characters": 23, "std_characters": 2},
    }
    assert (russian["authors"], russian["mean_words"], russian["mean_characters"]) == (450, 2, 9)


@given(st.lists(st.lists(st.sampled_from(["@bob", "http://a.b", "&amp;", "", "x"])).map(" ".join)))
def test_dropped_documents_are_those_that_insa_drops(documents):
    assert count_author(documents, "en").dropped == len(documents) - len(insa_tweets(documents))


def test_the_command_prints_the_function_s_rows_on_any_number_of_cores(tmp_path):
    POSTS.to_csv(tmp_path / "t.csv")
    result = pp.stats(tmp_path / "t.csv", jobs=1)
    assert cli_json("stats", "-i", tmp_path / "t.csv", "--jobs", 2) == result.rows
    assert repr(result) == "<CorpusStatistics: 452 authors, 453 documents in en, ru>"
