"""The counter and the weighting, against scikit-learn."""

import numpy as np
import pytest
from conftest import texts_for
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from pan_profiler.features.counting import batches, count_ngrams
from pan_profiler.features.vocabulary import learn_vocabulary
from pan_profiler.features.weighting import learn_terms
from pan_profiler.text import tokens

TEXTS = st.lists(
    st.text(st.characters() | st.sampled_from("ab ab \0é😀_"), max_size=60), min_size=1, max_size=6
)
SIZES = st.tuples(st.integers(1, 3), st.integers(0, 2)).map(lambda p: range(p[0], sum(p) + 1))


def columns(matrix):
    """A matrix up to the order of its columns, since keys sort otherwise than strings."""
    return sorted(map(tuple, matrix.toarray().T.round(4).tolist()))


def ours(units, sizes, min_df=1):
    return columns(learn_vocabulary([count_ngrams(units, sizes)], min_df)[1])


@given(TEXTS, SIZES)
def test_character_counts_are_those_of_count_vectorizer(texts, sizes):
    assume(max(map(len, texts)) >= sizes[0])
    peer = CountVectorizer(
        analyzer=lambda t: [t[i : i + n] for n in sizes for i in range(len(t) - n + 1)]
    )
    assert ours(tokens.characters(texts), sizes) == columns(peer.fit_transform(texts))


@given(TEXTS, SIZES)
def test_word_counts_are_those_of_count_vectorizer(texts, sizes):
    peer = CountVectorizer(lowercase=False, ngram_range=(sizes[0], sizes[-1]))
    texts = [*texts, "one two three"]
    assert ours(tokens.words(tokens.characters(texts)), sizes) == columns(peer.fit_transform(texts))


@given(TEXTS)
def test_a_text_has_the_same_tokens_alone_as_in_a_batch(texts):
    together = tokens.social_tokens(tokens.characters(texts))
    alone = [tokens.social_tokens(tokens.characters([text])).values for text in texts]
    assert together.values.tolist() == np.concatenate(alone).tolist()


@pytest.mark.parametrize(("scheme", "sublinear"), [("tfidf", False), ("sublinear", True)])
def test_weights_of_unseen_texts_are_those_of_tfidf_vectorizer(scheme, sublinear):
    seen, unseen = texts_for(["x"], 1, documents=30), [*texts_for(["y"], 2), ""]
    counted = [[count_ngrams(tokens.words(tokens.characters(t)), (1, 2))] for t in (seen, unseen)]
    mine = learn_terms(counted[0], scheme, min_df=2)[0].transform(counted[1])
    peer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=sublinear).fit(seen)
    np.testing.assert_allclose(columns(mine), columns(peer.transform(unseen)), atol=2e-4)


@pytest.mark.parametrize(
    ("scheme", "weights"),
    [
        ("binary", [1, 1]),
        ("tf", [1, 2]),
        ("log-entropy", [np.log(2), np.log(3) * (1 - np.log(2) / np.log(3))]),
    ],
)
def test_side_weightings(scheme, weights):
    counts = count_ngrams(tokens.words(tokens.characters(["aa aa bb", "aa aa"])), (1,))
    row = learn_terms([counts], scheme, min_df=1)[1].toarray()[0]
    np.testing.assert_allclose(sorted(row), sorted(weights / np.linalg.norm(weights)), rtol=1e-5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I 😀😀 a", ["I", "😀", "😀", "a"]),
        ("كَتَبَ الولدُ", ["كَتَبَ", "الولدُ"]),
        ("@you,#tag!", ["@you", ",", "#tag", "!"]),
        ("❤️\U0001fae8x", ["❤", "\U0001fae8", "x"]),
    ],
)
def test_tokens_keep_emoji_short_words_and_vowel_marks(text, expected):
    each = tokens.social_tokens(tokens.characters(expected))
    assert len(each.values) == len(expected)
    assert tokens.social_tokens(tokens.characters([text])).values.tolist() == each.values.tolist()


def test_a_limit_keeps_the_most_widespread_terms():
    counts = count_ngrams(tokens.characters(["abc", "ab", "ab", "a"]), (1,))
    assert sorted(learn_vocabulary([counts], 1, limit=2)[1].sum(axis=0)) == [3, 4]


@given(st.lists(st.text(max_size=9)), st.integers(1, 20))
def test_batches_hold_each_item_once_and_in_order(items, size):
    assert [item for batch in batches(items, len, size) for item in batch] == items
