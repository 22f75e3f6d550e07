"""The systems, against the same recipes in plain scikit-learn."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from conftest import cli, cli_json, texts_for, write_corpus
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

import pan_profiler as pp
from pan_profiler.systems.insa.forest import fit_forest
from pan_profiler.systems.stack import solvers
from pan_profiler.systems.targets import Target

VAGUE = [
    texts_for(("female", "none"), n)[:2] + texts_for(("male", "canada"), n)[:n] for n in range(6)
]


@pytest.fixture(scope="module")
def authors(corpus):
    return pp.load_corpus(corpus)


def ranking(corpus, unseen, folder, *flags):
    cli("train", "-i", corpus, "-o", folder / "m", *flags)
    cli("predict", "-i", unseen, "-m", folder / "m", "-o", folder / "run")
    return cli_json("evaluate", "-i", folder / "run", "-t", unseen)["runs"][0]["ranking"]


@pytest.mark.parametrize("system", ["stack", "insa", "insa-successive", "ngram", "ldr"])
def test_each_system_learns(system, corpus, unseen, tmp_path):
    assert ranking(corpus, unseen, tmp_path, "--system", system) == 1


@pytest.mark.parametrize("classifier", ["bayes", "svm", "forest"])
@pytest.mark.parametrize("features", ["counts", "tfidf-1", "tfidf-3", "lsa", "lsa+tfidf"])
def test_each_insa_combination_is_saved_and_used(features, classifier, corpus, unseen, tmp_path):
    pairs = (f"features={features}", f"classifier={classifier}", "components=20", "trees=15")
    flags = ["--system", "insa", *(word for pair in pairs for word in ("--set", pair))]
    if classifier == "bayes" and "lsa" in features:
        assert "negative" in cli("train", "-i", corpus, "-o", tmp_path, *flags, status=2).stderr
    else:
        assert ranking(corpus, unseen, tmp_path, *flags) == 1


def test_ngram_has_the_margins_of_plain_scikit_learn(authors):
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char", ngram_range=(3, 5), min_df=2, sublinear_tf=True),
    )
    y = authors.labels("variety")
    peer = make_pipeline(features, LinearSVC()).fit([" ".join(t) for t in authors.texts], y)
    ours = pp.Profiler("ngram").fit(authors.texts, y).decision_function(VAGUE)
    np.testing.assert_allclose(
        ours, peer.decision_function([" ".join(t) for t in VAGUE]), atol=2e-3
    )


@pytest.mark.parametrize("size", [1, 2, 0])
def test_insa_sums_probabilities_and_votes_over_tweets(size, authors):
    def documents(texts):
        step = size or len(texts)
        return [" ".join(texts[start : start + step]) for start in range(0, len(texts), step)]

    def fitted(learner, label):
        rows = [(d, a.labels[label]) for a in authors.authors for d in documents(a.documents)]
        pipeline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), learner)
        return pipeline.fit(*zip(*rows, strict=True))

    bayes, svm = fitted(MultinomialNB(), "gender"), fitted(LinearSVC(), "variety")
    model = pp.train(authors, "insa", tweets_per_document=size)
    for texts, profile in zip(VAGUE, model.profile(VAGUE), strict=True):
        shares = bayes.predict_proba(documents(texts)).mean(axis=0)
        assert list(profile.probabilities["gender"].values()) == pytest.approx(shares, abs=1e-3)
        votes = svm.predict(documents(texts))
        assert profile.probabilities["variety"]["canada"] == pytest.approx(
            np.mean(votes == "canada")
        )


def test_stop_words_are_removed_and_kept_in_the_model(authors):
    padded = [replace(a, documents=[f"the {d} and" for d in a.documents]) for a in authors.authors]
    model = pp.train(replace(authors, authors=padded), "insa", stop_words=True)
    assert "the" in model.predictor.representations[0].stop_words
    assert model.predictor.feature_count == pp.train(authors, "insa").predictor.feature_count


@pytest.mark.parametrize("order", [["gender", "variety"], ["variety", "gender"]])
def test_succession_uses_the_unit_of_the_predicted_class(order, authors):
    first, second = order
    profiles = pp.train(authors, "insa-successive", order=order).profile(VAGUE)
    for texts, profile in zip(VAGUE, profiles, strict=True):
        part = [a for a in authors.authors if a.labels[first] == profile.labels[first]]
        part = [replace(author, labels={second: author.labels[second]}) for author in part]
        (alone,) = pp.train(replace(authors, authors=part), "insa").profile([texts])
        assert profile.probabilities[second] == alone.probabilities[second]


def test_a_forest_as_arrays_answers_as_the_forest():
    matrix = sparse.random_array((120, 30), density=0.2, dtype=np.float32, random_state=0).tocsr()
    matrix = sparse.csr_array(matrix.toarray())  # With the 32-bit indices that forests need.
    target = Target("x", ("a", "b", "c"), np.arange(90) % 3, np.ones(90, bool), np.zeros(90, int))
    peer = RandomForestClassifier(10, max_depth=9, random_state=0)
    peer.fit(matrix[:90], target.values, sample_weight=target.weights)
    ours = fit_forest(matrix[:90], target, trees=10, depth=9, seed=0, jobs=1)
    np.testing.assert_allclose(ours.score(matrix[90:]), peer.predict_proba(matrix[90:]), atol=1e-6)


@pytest.mark.parametrize(
    "solver_of",
    [
        solvers.RidgeSolver,
        partial(solvers.solver_for, jobs=2),
        partial(solvers.ShardedSolver, jobs=2),
    ],
    ids=["sparse", "gram", "sharded"],
)
def test_ridge_solvers_are_close_to_the_exact_one(solver_of):
    draw = np.random.default_rng(0)
    present = draw.random((2000, 3000)) < 0.5 / np.arange(1, 3001) ** 0.5
    matrix = sparse.csr_array(normalize(present), dtype=np.float32)
    # A number with unknown rows, and a class so rare that most shards hold one member or none.
    rare = np.arange(2000) < 4
    targets = np.c_[matrix @ draw.normal(size=3000) + draw.normal(30, size=2000), 2 * rare - 1]
    weights = np.c_[draw.integers(0, 3, 2000), np.where(rare, 250, 0.5)]
    coefficients, intercepts = solver_of(matrix).solve(targets, weights, 2.0)
    for column in range(2):
        exact = Ridge(2.0).fit(matrix.toarray(), targets[:, column], weights[:, column])
        error = np.linalg.norm(coefficients[:, column] - exact.coef_)
        assert error < 0.07 * np.linalg.norm(exact.coef_)
        gaps = matrix @ coefficients[:, column] + intercepts[column] - exact.predict(matrix)
        assert np.sqrt(np.average(gaps**2, weights=weights[:, column])) < 0.05


def test_stack_learns_from_more_authors_than_a_gram_matrix_holds(authors):
    kinds = [("female", "canada"), ("male", "canada"), ("female", "ireland"), ("male", "ireland")]
    many = [
        pp.Author(str(n), "en", texts_for(kinds[n % 4], n, documents=1), labels, "made up")
        for n in range(solvers.GRAM_LIMIT + 41)
        for labels in [dict(zip(("gender", "variety"), kinds[n % 4], strict=True))]
    ]
    seen, unseen = pp.Corpus(many[40:], authors.task), many[:40]
    one, two = (pp.train(seen, jobs=jobs).profile(a.documents for a in unseen) for jobs in (1, 2))
    assert one == two
    assert [profile.labels for profile in one] == [author.labels for author in unseen]


def test_weights_even_out_classes_within_each_corpus():
    values, corpora = np.array([0, 0, 0, 1, 0, 1, 1, 1, 1, 0]), np.array([0] * 4 + [1] * 6)
    weights = Target("x", ("a", "b"), values, np.arange(10) < 9, corpora).weights
    totals = np.bincount(2 * corpora + values, weights)
    assert totals == pytest.approx([2, 2, 2.5, 2.5]) and weights[9] == 0


def test_stack_is_not_confident_about_labels_that_are_noise(authors):
    texts = [texts_for(("x",), number) for number in range(160)]
    probabilities = pp.Profiler().fit(texts[:120], [0, 1] * 60).predict_proba(texts[120:])
    assert probabilities.max(axis=1).mean() < 0.7


def test_markup_and_links_do_not_steer_stack(models):
    marked = [[f'<p class="x">{text} https://t.co/a</p>' for text in texts] for texts in VAGUE]
    model = pp.load_model("en", models=models)
    assert model.profile(marked) == model.profile(VAGUE)


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ("nonsense=1", "no parameter nonsense"),
        ("min_df=x", "type int"),
        ("min_df=0", "above 0"),
        ("a", "KEY=VALUE"),
    ],
)
def test_a_wrong_parameter_is_bad_usage(pair, message, corpus, tmp_path):
    assert message in cli("train", "-i", corpus, "-o", tmp_path, "--set", pair, status=2).stderr


def test_set_outranks_a_recipe_and_scopes_apply(corpus, tmp_path):
    recipe = tmp_path / "r.toml"
    recipe.write_text('system = "insa"\n[es]\nalpha = 9\n[en.variety]\nc = 3\nmin_df = 4\n')
    cli("train", "-i", corpus, "-o", tmp_path / "m", "--recipe", recipe, "--set", "c=0.5")
    used = pp.load_model("en", models=tmp_path / "m").recipe
    assert (used["alpha"], used["c"], used["units"]) == (1, 0.5, {"variety": {"min_df": 4}})


def test_a_misspelt_scope_is_named_with_a_suggestion(corpus, tmp_path):
    message = cli(
        "train", "-i", corpus, "-o", tmp_path, "--set", "stak.cues=false", status=2
    ).stderr
    assert "stak is no system" in message and "did you mean stack?" in message


def test_ldr_has_the_numbers_of_a_plain_computation(authors):
    texts = [" ".join(documents) for documents in authors.texts]
    vectoriser = TfidfVectorizer(min_df=5).fit(texts)
    tfidf, y = vectoriser.transform(texts).toarray(), np.array(authors.labels("variety"))
    mass = np.array([tfidf[y == variety].sum(axis=0) for variety in np.unique(y)])
    shares = dict(zip(vectoriser.get_feature_names_out(), (mass / mass.sum(axis=0)).T, strict=True))

    def described(documents):
        words = vectoriser.build_analyzer()(" ".join(documents))
        running = np.array([shares[word] for word in words if word in shares])
        distinct = np.array([shares[word] for word in set(words) if word in shares])
        extremes = (distinct.min(axis=0), distinct.max(axis=0))
        sums = (running.mean(axis=0), running.sum(axis=0) / len(words))
        return np.concatenate([distinct.mean(axis=0), distinct.std(axis=0), *extremes, *sums])

    ldr = pp.train(authors, "ldr").predictor
    unit, rows = ldr.units["variety"], np.array([described(documents) for documents in VAGUE])
    expected = (rows - unit.mean) / unit.spread @ unit.svm.weights + unit.svm.intercepts
    np.testing.assert_allclose(ldr.score(VAGUE)["variety"], expected, atol=0.01)


@pytest.mark.parametrize("system", ["stack", "ngram"])
def test_numbers_in_the_millions_are_learnt(system, tmp_path):
    folder = write_corpus(tmp_path / "c", [("2500000.5",), ("90000000.5",)])
    model = pp.train(pp.load_corpus(folder, labels="income:number"), system)
    pp.save_model(model, tmp_path)
    (profile,) = pp.load_model("en", models=tmp_path).profile([texts_for(["90000000.5"], 0)])
    assert float(profile.labels["income"]) == pytest.approx(9e7, rel=0.2)


def test_majority_answers_with_the_corpus_s_shares(authors):
    few_women = replace(authors, authors=authors.authors[2:6])
    (profile,) = pp.train(few_women, "majority").profile([["anything"]])
    assert profile.probabilities["gender"] == {"female": 0.25, "male": 0.75}


@pytest.mark.parametrize("system", ["ngram", "ldr", "insa"])
def test_other_systems_follow_the_class_prior_too(system):
    texts, y = [texts_for(["x"], number) for number in range(200)], [0, 1, 1, 1, 1] * 30

    def mean_score(**parameters):
        estimator = pp.Profiler(system, **parameters).fit(texts[:150], y)
        return estimator.decision_function(texts[150:]).mean()

    assert mean_score() > mean_score(class_prior="even") + 0.03
