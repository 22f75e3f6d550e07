"""CIC-1 to CIC-5, and the RusProfiling release."""

import numpy as np
import pytest
from conftest import CYRILLIC, answers, cli, cli_json, write_corpus

import pan_profiler as pp
from pan_profiler.evaluation.published import RUSPROFILING
from pan_profiler.experiments.rusprofiling import summary
from pan_profiler.text.endings import ending_features

SEXES = [("female",), ("male",)]
RUNS = [f"cic-{number}" for number in range(1, 6)]


def fitted(system, male, female, **parameters):
    y = ["male"] * len(male) + ["female"] * len(female)
    return pp.Profiler(system, "ru", **parameters).fit([[text] for text in male + female], y)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    root = tmp_path_factory.mktemp("release")
    write_corpus(root / "rusprofiling.training.20170629", SEXES, 80, None, "a", CYRILLIC)
    for n in (1, 2, 3, 5):
        folder = write_corpus(
            root / f"rusprofiling.test.{n}.20170829", SEXES, 6, None, f"t{n}", CYRILLIC
        )
        (folder / "truth.txt").rename(root / f"truth.{n}.txt")
    return root


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("пела", ["la"]),
        ("смеялась", ["las"]),
        ("я пела", ["la", "ya_la"]),
        ("пела я", ["la", "la_ya"]),
        ("я смеялась", ["las", "ya_las"]),
        ("смеялась я", ["las", "las_ya"]),
        ("я добрая", ["ya_aya"]),
        ("добрая я", ["aya_ya"]),
        ("добрая", []),
        ("я пел", []),
        ("пела" + " и" * 5 + " я", ["la", "la_ya"]),
        ("пела" + " и" * 6 + " я", ["la"]),
        ("я и и пела", ["la", "ya_la"]),
        ("я и и и пела", ["la"]),
    ],
)
def test_grammar_features_and_both_edges_of_the_window(text, features):
    assert ending_features(text.split(), after=6, before=3) == features


def test_cic1_has_the_last_three_letters_and_the_grammar():
    model = fitted("cic-1", ["я читал"] * 2, ["я читала писала"] * 2, min_count=1).model_
    assert model.predictor.feature_count == len(["я", "тал", "ала", "la", "ya_la"])


@pytest.mark.parametrize(
    ("min_df", "min_count", "kept"),
    [(1, 1, 3), (2, 1, 2), (2, 3, 1), (2, 4, 1), (1, 4, 2), (1, 5, 1)],
)
def test_both_frequency_thresholds(min_df, min_count, kept):
    texts = ["дом дом кот лес лес лес лес лес"], ["дом дом кот"]
    model = fitted("cic-2", *texts, min_df=min_df, min_count=min_count).model_
    assert model.predictor.feature_count == kept


MALE = ["гол мяч чай", "гол мяч сад сад сад", "гол мяч шаль"]
FEMALE = ["шаль чай", "шаль чай гол", "шаль чай"]


def test_cic3_lexicon_ratio_and_median():
    # Male: гол (3 - 1) and мяч. Female: шаль (1 - 3) and чай. The ratios are 2, inf, 2, 0, .5, 0.
    estimator = fitted("cic-3", MALE, FEMALE)
    lexicon = estimator.model_.predictor
    assert (lexicon.feature_count, int(lexicon.of_second_class.sum()), lexicon.threshold) == (
        4,
        2,
        1.25,
    )
    texts = [["гол мяч чай"], ["гол гол гол чай"], ["мяч"], ["сад"]]
    ratios = np.tan(estimator.decision_function(texts) + np.arctan(1.25))
    assert ratios[[0, 1, 3]] == pytest.approx([2, 1, 1])
    assert list(estimator.predict(texts)) == ["male", "female", "male", "female"]


def test_cic3_side_experiments():
    assert fitted("cic-3", MALE, FEMALE, min_difference=3).model_.predictor.feature_count == 1
    assert fitted("cic-3", MALE, FEMALE, count_repeats=True).model_.predictor.feature_count == 5


def test_cic3_fits_its_threshold_to_the_test_set_only_on_request(tmp_path):
    pp.save_model(fitted("cic-3", MALE, FEMALE).model_, tmp_path / "m")
    (tmp_path / "t.csv").write_text("id,text\na,гол мяч чай\nb,гол мяч\n")
    arguments = ("predict", "-i", tmp_path / "t.csv", "-m", tmp_path / "m", "-o", tmp_path / "run")
    for flags, first in (((), "male"), (("--set", "fit_threshold_to_test=true"), "female")):
        cli(*arguments, *flags)
        assert [run["gender"] for run in answers(tmp_path / "run").values()] == [first, "male"]


def test_cic_balances_its_corpus():
    # Unbalanced, the word that everyone uses would be a male one.
    lexicon = fitted("cic-3", ["гол дом"] * 9, ["чай дом"] * 2).model_.predictor
    assert lexicon.feature_count == 2


@pytest.mark.parametrize(
    ("run", "mean", "weighted", "normalised"),
    [
        ("CIC-1", 0.6580, 0.6435, 0.9154),
        ("CIC-2", 0.6550, 0.6354, 0.9014),
        ("CIC-3", 0.6463, 0.6456, 0.9258),
        ("CIC-4", 0.5968, 0.5675, 0.8047),
        ("CIC-5", 0.6099, 0.5862, 0.8313),
    ],
)
def test_summary_of_the_published_rows(run, mean, weighted, normalised):
    means = summary(RUSPROFILING[run])
    assert (means.mean, means.weighted, means.normalised) == pytest.approx(
        (mean, weighted, normalised), abs=1e-4
    )


def test_the_release_trains_and_all_five_runs_are_written_and_scored(release, tmp_path):
    test = release / "rusprofiling.test.2.20170829"
    assert (
        "80 authors" in cli("train", "-i", release, "-o", tmp_path / "m", "--system", "cic").stderr
    )
    arguments = ("predict", "-i", test, "-m", tmp_path / "m", "-o", tmp_path / "run")
    assert "--system" in cli(*arguments, status=1).stderr
    cli(*arguments, "--system", "cic")
    assert sorted(path.name for path in (tmp_path / "run").iterdir()) == RUNS
    for truth in (test, release / "truth.2.txt"):
        runs = cli_json("evaluate", "-i", tmp_path / "run", "-t", truth)["runs"]
        assert [run["ranking"] for run in runs] == [1] * 5


def test_the_papers_three_tables(release):
    results = cli_json("rusprofiling", "-i", release)
    assert list(results) == RUNS and results["cic-2"]["reviews"] is None
    assert results["cic-2"]["weighted"] == pytest.approx(1 - 776 / 1868)
    rows = cli_json("compare", "-i", release, "--system", "cic-1", "--folds", 10, "--split")[
        "scores"
    ]
    assert [(row["test"], row["authors"]) for row in rows] == [("10-fold", 80), ("80/20", 16)]
    assert all(row["features"] > 50 for row in rows)
    counted = cli_json("stats", "-i", release)
    assert [(row["authors"], row["mean_words"], row["std_words"]) for row in counted[:2]] == [
        (80, 48, 0),
        (6, 48, 0),
    ]
