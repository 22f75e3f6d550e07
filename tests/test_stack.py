"""The parts of `stack`, each against an independent computation, on a seeded noisy corpus."""

import random
from dataclasses import dataclass, field, replace

import numpy as np
import pytest
from conftest import cli, words_of
from scipy import optimize, sparse
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model import Ridge as ExactRidge
from sklearn.metrics import log_loss
from sklearn.preprocessing import normalize

import pan_profiler as pp
from pan_profiler.core.plain import parameters as parameters_of
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.model.settings import read_settings, single_system
from pan_profiler.model.training import System, fit_model
from pan_profiler.systems.stack import learners
from pan_profiler.systems.stack.calibration import HeldOut, MetaRecipe
from pan_profiler.systems.stack.ensemble import Ensemble
from pan_profiler.systems.stack.features import FeatureExtractor
from pan_profiler.systems.stack.meta_learner import Objective, fit_meta_learner
from pan_profiler.systems.stack.quantised import QuantisedWeights
from pan_profiler.systems.stack.recipe import StackRecipe
from pan_profiler.systems.stack.training_block import TrainingBlock
from pan_profiler.systems.targets import Target

GENDERS = ("female", "male")
COMMON = words_of("common", count=300)


def noisy_text(value, seed, words, telling=0.03, topic=""):
    """Common words, and now and then one of a class's own, which is right four times in five."""
    draw = random.Random(f"{seed}{topic}")
    other = GENDERS[value == "female"]
    right, wrong = (words_of(topic + name, count=30) for name in (value, other))
    chosen = [
        draw.choice(COMMON if draw.random() > telling else right if draw.random() < 0.8 else wrong)
        for _ in range(words)
    ]
    return [" ".join(chosen[start : start + 12]) for start in range(0, words, 12)]


def noisy_authors(count, words=240, values=GENDERS, corpus="noisy", **options):
    return [
        pp.Author(
            f"{corpus}{n}",
            "en",
            noisy_text(value, f"{corpus}{n}", words, **options),
            {"gender": value},
            corpus,
        )
        for n, value in ((n, values[n % len(values)]) for n in range(count))
    ]


def trained(authors, task="pan17", **parameters):
    return pp.train(pp.Corpus(authors, TASKS[task]), jobs=1, **parameters)


def probabilities(model, texts, label="gender"):
    return np.array([list(p.probabilities[label].values()) for p in model.profile(texts)])


def loss(model, authors):
    truth = [author.labels["gender"] for author in authors]
    return log_loss(truth, probabilities(model, [author.documents for author in authors]))


@pytest.fixture(scope="module")
def noisy():
    return noisy_authors(300)


@pytest.fixture(scope="module")
def model(noisy):
    return trained(noisy)


# The base learners

DRAW = np.random.default_rng(0)
PRESENT = DRAW.random((140, 60)) < 0.3
TFIDF = normalize(PRESENT * DRAW.uniform(1, 3, PRESENT.shape)).astype(np.float32)
SEEN, UNSEEN = slice(0, 120), slice(120, None)


def scores_of(learner, values):
    """The scores of the unseen rows, from the one learner that is fitted to the seen ones."""
    classes = tuple(map(str, np.unique(values)))
    target = Target("x", classes, values, np.ones(120, bool), np.zeros(120, int))
    block = TrainingBlock("tokens", "en", sparse.csr_array(TFIDF[SEEN]), [target])
    ((_, fitted),) = learner.fit(block)
    return Ensemble({"x": (fitted,)}).score({"tokens": sparse.csr_array(TFIDF[UNSEEN])})["x"][0]


def test_ridge_is_one_against_the_rest():
    values = np.arange(120) % 3
    exact = ExactRidge(2.0).fit(TFIDF[SEEN], 2 * np.eye(3)[values] - 1).predict(TFIDF[UNSEEN])
    ours = scores_of(learners.Ridge(penalties={"tokens": (2.0,)}), values)
    np.testing.assert_allclose(ours, exact, atol=0.02)


def test_purity_is_the_root_of_the_sum_of_powers():
    values = np.arange(120) % 3
    expected = np.zeros((20, 3))
    for row, term in np.argwhere(PRESENT[UNSEEN]):
        users = values[PRESENT[SEEN, term]].tolist()
        expected[row] += [((users.count(c) + 1) / (len(users) + 3)) ** 4 for c in range(3)]
    ours = scores_of(learners.Purity(powers={"tokens": (4.0,)}, smoothing=3), values)
    np.testing.assert_allclose(ours, np.sqrt(expected), rtol=0.01)


def test_nb_ridge_is_a_ridge_on_log_odds():
    values = np.arange(120) % 2
    counts = [PRESENT[SEEN][values == c].sum(axis=0) for c in (0, 1)]
    first, second = ((count + 1) / (count.sum() + 1) for count in counts)
    rows = normalize(PRESENT * np.abs(np.log(first / second)))
    exact = ExactRidge(2.0).fit(rows[SEEN], 2 * values - 1).predict(rows[UNSEEN])
    ours = scores_of(learners.NaiveBayesRidge(penalties={"tokens": (2.0,)}), values)
    np.testing.assert_allclose(ours[:, 0], exact, atol=0.02)


def test_cues_are_the_balance_of_votes_by_kind():
    fitted = tuple(learners.Cues().for_label("en", "gender", ("bot", "female", "male")))
    votes = sparse.csr_array([[3, 0, 0, 1, 2, 0]], dtype=float)  # Female by kind, then male.
    sure, likely, hint = Ensemble({"gender": fitted}).score({"gender cues": votes})["gender"]
    assert sure[0] == pytest.approx([-4 / 5, 2 / 5, -2 / 5])
    assert likely[0] == pytest.approx([-2 / 3, -2 / 3, 2 / 3]) and not hint.any()


@pytest.mark.parametrize("name", ["ridge", "purity", "nb_ridge", "cues"])
def test_each_learner_counts_by_default_and_can_be_switched_off(name, noisy, model):
    texts = [[*noisy_text("male", n, 240), "As a dad I agree"] for n in range(9)]
    change = probabilities(trained(noisy, **{name: False}), texts) - probabilities(model, texts)
    assert np.abs(change).max() > 0.002


@pytest.mark.parametrize("name", ["ridge", "purity", "nb_ridge"])
def test_each_learner_learns_alone(name, noisy):
    others = {other: other == name for other in ("ridge", "purity", "nb_ridge", "cues")}
    assert loss(trained(noisy, **others), noisy_authors(100, corpus="unseen")) < 0.55


def test_set_switches_and_tunes_parts(corpus, tmp_path):
    pairs = ["stack.pairs=false", "tokens.max_terms=50", "ridge.penalties.tokens=1,2,3"]
    cli("train", "-i", corpus, "-o", tmp_path, *(word for p in pairs for word in ("--set", p)))
    stack = pp.load_model("en", models=tmp_path).predictor
    assert list(stack.terms) == ["characters", "tokens"] and len(stack.terms["tokens"]) <= 50
    ridges = [
        fitted.block for fitted in stack.ensemble.learners["variety"] if fitted.learner == "ridge"
    ]
    assert (ridges.count("characters"), ridges.count("tokens")) == (1, 3)


def test_a_new_kind_of_learner_is_one_class(noisy, tmp_path):
    @dataclass(frozen=True)
    class Centroid(learners.BaseLearner):
        name = "centroid"

        def fit(self, block):
            for index, target in enumerate(block.targets):
                weights = QuantisedWeights.of(
                    block.matrix.T @ target.weighted_one_hot / target.known.sum()
                )
                yield index, learners.FittedLearner(self.name, block.name, weights)

        @staticmethod
        def score(sums, intercepts):
            return sums - sums.mean(axis=1, keepdims=True)

    @dataclass(frozen=True)
    class Recipe(StackRecipe):
        centroid: Centroid = field(default_factory=Centroid)

    usual = {
        name: part
        for name, part in vars(StackRecipe()).items()
        if isinstance(part, learners.BaseLearner)
    }
    recipe = Recipe(**{name: replace(part, enabled=False) for name, part in usual.items()})
    pp.save_model(fit_model(System("stack", recipe), noisy, TASKS["pan17"]), tmp_path)
    assert loss(pp.load_model("en", models=tmp_path), noisy_authors(100, corpus="unseen")) < 0.6


# The meta-learner


@pytest.mark.parametrize("per_class_penalty", [None, 3.0])
@pytest.mark.parametrize("classes", [1, 3])
def test_the_gradient_is_that_of_the_loss(classes, per_class_penalty):
    draw = np.random.default_rng(1)
    wanted, possible = draw.normal(size=(40, 1)), None
    if classes > 1:
        wanted = np.eye(3, dtype=bool)[draw.integers(0, 3, 40)]
        possible = wanted | (draw.random((40, 3)) < 0.7)
    features, penalties = draw.normal(size=(40, classes, 4)), draw.uniform(1, 5, 4)
    objective = Objective(
        features, wanted, draw.random(40), possible, draw.random(4), penalties, per_class_penalty
    )
    point = objective.start + draw.normal(size=len(objective.start)) / 3
    numerical = optimize.approx_fprime(point, lambda parameters: objective(parameters)[0], 1e-7)
    np.testing.assert_allclose(objective(point)[1], numerical, atol=1e-3)


def test_without_penalties_the_meta_learner_is_a_logistic_regression():
    draw = np.random.default_rng(2)
    values = np.arange(600) % 3
    features = draw.normal(size=(600, 3, 2)) + 0.7 * np.eye(3)[values][:, :, None]
    target = Target("x", ("a", "b", "c"), values, np.ones(600, bool), np.zeros(600, int))
    logits = fit_meta_learner(features, target, [None, None], 1e-6, 1e-6).score(features)
    flat = features.reshape(600, -1)
    exact = LogisticRegression(C=1e6).fit(flat, values).decision_function(flat)
    np.testing.assert_allclose(logits - logits[:, :1], exact - exact[:, :1], atol=0.05)


def test_short_texts_get_their_own_calibration(noisy, model):
    short = noisy_authors(600, words=12, corpus="short")
    assert loss(model, short) < 0.69
    assert loss(model, short) < loss(trained(noisy, meta={"excerpt_lengths": []}), short) - 0.02


def test_a_very_long_text_is_the_mean_of_its_pieces(model):
    length = model.predictor.piece_length
    pieces = [" ".join(noisy_text("male", n, 2000, 0.003))[: length - 2] + "." for n in range(3)]
    *each, whole = probabilities(model, [*([piece] for piece in pieces), pieces])
    log_odds = np.log([second / first for first, second in (*each, whole)])
    assert log_odds[-1] == pytest.approx(log_odds[:-1].mean(), abs=0.05)


def test_leaving_out_corpora_shows_how_little_holds_in_another_genre():
    mixture = [a for name in "abc" for a in noisy_authors(80, corpus=name, topic=name)]
    other_genre = noisy_authors(200, corpus="d", topic="d")
    naive = trained(mixture, meta={"hold_out_corpora": False})
    assert loss(trained(mixture), other_genre) < loss(naive, other_genre) - 0.01


def test_text_of_another_look_gets_less_confidence(model):
    texts = [noisy_text("male", n, 240) for n in range(20)]
    as_trained = probabilities(model, texts)[:, 1]
    in_one_paragraph = probabilities(model, [[" ".join(text)] for text in texts])[:, 1]
    ratios = np.log(1 / in_one_paragraph - 1) / np.log(1 / as_trained - 1)
    assert np.median(ratios) == pytest.approx(0.85, abs=0.02)


def test_each_large_corpus_gets_its_own_confidence():
    clear = noisy_authors(150, corpus="clear", telling=0.05)
    vague = [
        replace(
            author, documents=[", ".join(author.documents)], labels={"gender": GENDERS[n // 2 % 2]}
        )
        for n, author in enumerate(noisy_authors(150, corpus="vague", telling=0.05))
    ]
    mixed = trained([*clear, *vague], meta={"large_corpus": 100})
    texts = [noisy_text("male", n, 240, 0.05) for n in range(30)]
    like_clear = probabilities(mixed, texts).max(axis=1).mean()
    like_vague = probabilities(mixed, [[", ".join(text)] for text in texts]).max(axis=1).mean()
    assert like_clear > 0.8 and like_vague < 0.65


def test_a_class_that_one_genre_lacks_is_not_ruled_out_in_that_genre():
    def author(corpus, number, variety):
        draw = random.Random(f"{corpus}{number}")
        words = draw.choices(words_of(corpus, count=60), k=60)
        words += draw.choices(words_of(variety), k=draw.choice([0, 1, 2]))
        return pp.Author(f"{corpus}{number}", "en", [" ".join(words)], {"variety": variety}, corpus)

    varieties = ("canada", "ireland", "australia")
    authors = [author("tweets", n, varieties[n % 3]) for n in range(150)]
    authors += [author("blogs", n, varieties[n % 2]) for n in range(300)]
    neutral_blogs = [author("blogs", 1000 + n, "nowhere").documents for n in range(40)]
    australia = probabilities(trained(authors), neutral_blogs, "variety")[:, 0]
    assert australia.mean() > 0.15  # A model that learnt the genre would give it next to nothing.


def test_a_cue_that_the_data_contradict_loses_its_weight(noisy, model):
    careless = [
        replace(author, documents=[*author.documents, f"I am a {('mum', 'dad')[n // 2 % 2]}."])
        for n, author in enumerate(noisy)
    ]
    texts = [[*noisy_text("male", 0, 240, telling=0), f"I am a {word}."] for word in ("mum", "dad")]
    trusted, doubted = (np.diff(probabilities(m, texts)[:, 1]) for m in (model, trained(careless)))
    assert trusted > 0.4 and abs(doubted) < 0.15


def test_prepared_authors_give_the_same_model_without_being_read_again(noisy, monkeypatch):
    prepared = StackRecipe().prepare([author.documents for author in noisy], "en", 1)
    twins = [replace(a, documents=documents) for a, documents in zip(noisy, prepared, strict=True)]
    texts = [noisy_text("male", n, 10 * n + 5) for n in range(30)]
    direct = probabilities(trained(noisy[::3]), texts)
    monkeypatch.delattr(FeatureExtractor, "extract")
    shared = probabilities(trained(twins[::3]), texts)
    np.testing.assert_array_equal(direct, shared)


# The prior


@pytest.mark.parametrize(
    ("parameters", "corpora", "share"),
    [
        ({}, 1, 0.1),
        ({"class_prior": "even"}, 1, 0.5),
        ({}, 2, 0.5),
        ({"class_prior": "corpus"}, 2, 0.1),
    ],
)
def test_the_prior_is_one_corpus_s_own_and_even_for_a_mixture(parameters, corpora, share):
    values = ("female", *["male"] * 9)
    authors = [
        author
        for name in "ab"[:corpora]
        for author in noisy_authors(200, 60, values, name, telling=0)
    ]
    texts = [*(noisy_text("male", n, 60, telling=0) for n in range(100)), [""]]
    female = probabilities(trained(authors, **parameters), texts)[:, 0]
    assert female[:-1].mean() == pytest.approx(share, abs=0.07)
    assert female[-1] == pytest.approx(share)


# Several corpora


def test_each_corpus_gets_a_ridge_for_what_holds_in_it_alone():
    def corpora(count, suffix):
        authors = []
        for name, labels in (("a", GENDERS), ("b", GENDERS[::-1])):
            # The same words mean opposite things in the two, and only b writes paragraphs.
            for n, author in enumerate(noisy_authors(count, corpus=name + suffix, telling=0.06)):
                documents = author.documents if name == "a" else [" ".join(author.documents)]
                authors.append(
                    replace(author, documents=documents, labels={"gender": labels[n % 2]})
                )
        return authors

    seen, unseen, meta = corpora(150, ""), corpora(40, "unseen"), {"large_corpus": 100}
    pooled = trained(seen, meta=meta, corpus_ridge=False)
    assert loss(trained(seen, meta=meta), unseen) < loss(pooled, unseen) - 0.1


def test_a_large_corpus_does_not_pull_a_small_one_s_threshold():
    draw = np.random.default_rng(3)
    corpora, values = np.repeat([0, 1], [2000, 100]), np.arange(2100) % 2
    margins = 2 * values - 1 + draw.normal(size=2100) + 1.5 * corpora
    features = np.stack([-margins, margins], axis=1)[:, :, None]
    target = Target("x", GENDERS, values, np.ones(2100, bool), corpora)
    lengths, style = np.full(2100, 100), corpora[:, None] * 1.0
    held_out = HeldOut(features, style, lengths, lengths, target, np.zeros(2100, bool))
    logits = MetaRecipe().fit(held_out, 100, [None]).score(features, style)
    assert logits[corpora == 1].argmax(axis=1).mean() == pytest.approx(0.5, abs=0.1)


def test_a_large_corpus_does_not_crowd_a_small_one_out_of_the_vocabulary():
    def authors(corpus, count):
        return [
            pp.Author(
                f"{corpus}{n}",
                "en",
                [" ".join([*words_of(corpus, count=40), f"n{n}", corpus + GENDERS[n % 2]])],
                {"gender": GENDERS[n % 2]},
                corpus,
            )
            for n in range(count)
        ]

    # The large corpus's 40 words are each in more texts than any word of the small one.
    large = [replace(a, documents=a.documents * 4) for a in authors("large", 200)]
    small = [
        replace(a, documents=[f"n{n} {a.labels['gender']}"])
        for n, a in enumerate(authors("small", 20))
    ]
    mixed = trained([*large, *small], tokens={"max_terms": 42}, characters=False, pairs=False)
    female, male = probabilities(mixed, [["female"], ["male"]])[:, 1]
    assert female < 0.4 and male > 0.6


def test_emoji_can_be_left_out(noisy):
    smiling = [
        replace(a, documents=[*a.documents, "ok 😀❤️" if a.labels["gender"] == "female" else "ok"])
        for a in noisy
    ]
    texts = [["ok 😀❤️"], ["ok"]]
    with_emoji, without = probabilities(trained(smiling), texts)[:, 0]
    assert with_emoji > without + 0.1
    with_emoji, without = probabilities(trained(smiling, emoji="drop"), texts)[:, 0]
    assert with_emoji == without


# Timelines


def account(kind, family, number):
    """A bot writes posts of one length. Each family of accounts has a vocabulary of its own."""
    draw, words = random.Random(f"{family}{number}"), words_of(family, count=12)
    posts = [
        " ".join(draw.choices(words, k=5 if kind == "bot" else draw.randint(2, 9)))
        for _ in range(12)
    ]
    posts = [f"RT @a: {post}" if n % 3 == 0 else post for n, post in enumerate(posts)]
    return pp.Author(f"{family}{number}", "en", posts, {"type": kind}, "timelines")


def accounts(families, size):
    return [
        account(("bot", "human")[f % 2], f"family{f}", n) for f in families for n in range(size)
    ]


def test_habits_tell_a_new_kind_of_bot():
    seen, unseen = accounts(range(20), 10), accounts(range(20, 60), 2)

    def accuracy(**parameters):
        profiles = trained(seen, "pan19", families=20, **parameters).profile(
            a.documents for a in unseen
        )
        return np.mean([p.labels == a.labels for p, a in zip(profiles, unseen, strict=True)])

    assert accuracy() > 0.9 and accuracy(habits=False) < 0.75


def test_families_of_accounts_are_held_out_together():
    def held_out_confidence(families):
        stack = trained(accounts(range(20), 10), "pan19", families=families, habits=False).predictor
        return stack.held_out_scores[-1].probabilities.max(axis=1).mean()

    assert held_out_confidence(20) < 0.8 and held_out_confidence(0) > 0.9


def test_a_class_that_is_one_family_is_still_held_out_in_folds():
    authors = [*accounts(range(20), 10), *(account("shop", "shop", n) for n in range(10))]
    held_out = trained(authors, "pan19", families=20).predictor.held_out_scores[0]
    assert np.bincount(held_out.classes).tolist() == [100, 100, 10]


# Little data, and settings


@pytest.mark.parametrize("seed", range(4))
def test_a_handful_of_short_texts_makes_no_certain_answer(seed):
    model = trained(noisy_authors(10, words=12, corpus=f"few{seed}", telling=0))
    assert probabilities(model, [noisy_text("male", n, 12, 0) for n in range(200)]).max() < 0.99


def test_corpora_whose_ids_are_row_numbers_are_still_left_out():
    authors = [
        replace(author, id=str(n))
        for name in "ab"
        for n, author in enumerate(noisy_authors(30, 24, corpus=name))
    ]
    assert any(scores.corpus_left_out for scores in trained(authors).predictor.held_out_scores)


@pytest.mark.parametrize(
    ("recipe", "pairs", "expected"),
    [
        ("purity = false\n[en.purity]\nsmoothing = 3", [], {"enabled": False, "smoothing": 3}),
        ("[purity]\nsmoothing = 3", ["purity=false"], {"enabled": False, "smoothing": 3}),
        (
            "[stack.purity]\nsmoothing = 3",
            ["purity.smoothing=4"],
            {"enabled": True, "smoothing": 4},
        ),
        (
            "[purity.powers]\npairs = [2]",
            ["pairs=true"],
            {"powers": {"characters": [10], "tokens": [10, 4], "pairs": [2]}},
        ),
    ],
)
def test_switching_and_tuning_a_part_do_not_undo_each_other(recipe, pairs, expected, tmp_path):
    (tmp_path / "r.toml").write_text(recipe)
    system = single_system("stack", "en", read_settings(tmp_path / "r.toml", pairs))
    assert expected.items() <= parameters_of(system.recipe)["purity"].items()
