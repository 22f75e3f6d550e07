"""Estimating each class's share of a population."""

import csv
import random

import numpy as np
import pytest
from conftest import EXAMPLE, ROOT, cli, cli_json, words_of, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.evaluation.shares.adjusted_counting import adjusted_count
from pan_profiler.evaluation.shares.held_out import HeldOutErrors
from pan_profiler.evaluation.shares.likeness import corpus_distances
from pan_profiler.evaluation.shares.prediction_powered import prediction_powered
from pan_profiler.systems.base import HeldOutScores

FORMAT_1 = ROOT / "tests" / "saved-models" / "format-1" / "stack-en"
COMMON, RARE = words_of("common", count=40), words_of("rare", count=3_000)
# Each gender has two frequent words and many rare ones.
TELLING = {g: words_of(g, count=100) + words_of(g, count=2) * 49 for g in ("female", "male")}


def posts(women, men, seed, other_genre=False, skew=0.16, **columns):
    """Rows of authors who lean to their gender's words, so that a model errs on a fifth."""
    draw, rows = random.Random(seed), []
    for number, gender in enumerate(["female"] * women + ["male"] * men):
        lean = draw.gauss(0.5 + (skew if gender == "female" else -skew), skew)
        for _ in range(6):
            words = draw.choices(COMMON[: 20 if other_genre else None], k=90)
            words += draw.choices(RARE, k=20)
            for _ in range(20):
                words.append(draw.choice(TELLING["female" if draw.random() < lean else "male"]))
            draw.shuffle(words)
            author = {"author": f"{seed}-{number}", "lang": "en", "gender": gender}
            rows.append({**author, **columns, "text": " ".join(words)})
    return rows


def write_table(path, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_sample(path, rows, size):
    genders = sorted({(row["author"], row["gender"]) for row in rows})
    drawn = random.Random(0).sample(genders, size)
    return write_table(path, [{"id": author, "gender": gender} for author, gender in drawn])


def women_in(result):
    return result["en"]["gender"]["female"]


def width(share):
    return share["high"] - share["low"]


@pytest.fixture(scope="module")
def training(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("training") / "posts.csv", posts(200, 200, "t"))


@pytest.fixture(scope="module")
def model(training):
    return pp.save_model(pp.train(training, jobs=1), training.with_name("models"))


@pytest.fixture
def table_of(tmp_path):
    return lambda rows: write_table(tmp_path / "posts.csv", rows)


def test_a_rare_class_gets_its_share_where_counting_overstates_it(model, table_of):
    result = cli("shares", "-i", table_of(posts(30, 270, "a")), "-m", model)
    row = next(line.split() for line in result.stdout.splitlines() if "female" in line)
    share, low, high, counted = map(float, row[2:6])
    assert low < 0.1 < high < counted
    assert abs(share - 0.1) < abs(counted - 0.1)
    assert "warning" not in result.stderr


def test_another_genre_gets_a_wide_interval_and_advice(model, table_of):
    source = table_of(posts(100, 100, "b", other_genre=True))
    result = cli("shares", "-i", source, "-m", model)
    assert "unlike the training corpora" in result.stderr
    assert "with -t" in result.stderr
    assert width(women_in(pp.shares(source, models=model))) > 0.6


def test_usual_words_with_unusual_scores_get_a_wide_interval(model, table_of):
    share = women_in(pp.shares(table_of(posts(10, 190, "p", skew=0.04)), models=model))
    assert "unlike the training corpora" in share["note"]
    assert share["low"] < 0.05


def test_one_class_alone_is_not_taken_for_another_genre(model, table_of):
    share = women_in(pp.shares(table_of(posts(300, 0, "c")), models=model))
    assert share["note"] == ""
    assert share["low"] > 0.7


def test_sampling_noise_is_not_taken_for_another_genre(model, table_of):
    assert women_in(pp.shares(table_of(posts(10, 10, "d")), models=model))["note"] == ""


def test_a_few_authors_cannot_show_their_genre(model, table_of):
    assert "fewer than 20" in women_in(pp.shares(table_of(posts(1, 0, "e")), models=model))["note"]


def test_a_labelled_sample_narrows_the_interval_in_another_genre(model, table_of, tmp_path):
    rows = posts(90, 210, "f", other_genre=True)
    sample = write_sample(tmp_path / "sample.csv", rows, 100)
    share = women_in(cli_json("shares", "-i", table_of(rows), "-t", sample, "-m", model))
    assert share["low"] < 0.3 < share["high"] < share["low"] + 0.14
    assert (share["labelled"], share["note"]) == (100, "")


def test_labels_for_everyone_give_the_exact_share(model, table_of):
    source = table_of(posts(3, 9, "g"))
    share = women_in(pp.shares(source, source, models=model))
    assert (share["low"], share["share"], share["high"]) == (0.25, 0.25, 0.25)


def test_a_sample_that_is_not_random_is_warned_of(model, table_of, tmp_path):
    rows = posts(100, 100, "h")
    sample = write_sample(tmp_path / "sample.csv", [r for r in rows if r["gender"] == "male"], 80)
    result = cli("shares", "-i", table_of(rows), "-t", sample, "-m", model)
    assert "only if -t is a random sample" in result.stderr


def test_a_sample_of_other_people_is_refused(model, table_of, tmp_path):
    sample = write_sample(tmp_path / "sample.csv", posts(2, 2, "others"), 4)
    result = cli("shares", "-i", table_of(posts(2, 2, "i")), "-t", sample, "-m", model, status=1)
    assert "sample.csv: must label some of the input's authors" in result.stderr


def test_a_class_that_only_the_sample_has_gets_its_share(models, tmp_path, caplog):
    folder = write_corpus(tmp_path / "en", [("female", "canada"), ("male", "united states")], 8)
    varieties = pp.shares(folder, folder, models=models)["en"]["variety"]
    assert varieties["united states"]["share"] == 0.5
    assert "(united states) that the model lacks" in caplog.text


def test_each_group_gets_its_own_shares_in_natural_order(model, table_of):
    source = table_of(posts(10, 90, "j", month=10) + posts(90, 10, "k", month=9))
    result = cli_json("shares", "-i", source, "-m", model, "--by", "month")
    assert list(result) == ["9", "10"]
    assert women_in(result["10"])["high"] < 0.5 < women_in(result["9"])["low"]


def test_authors_with_a_note_are_left_out_and_counted(model, table_of):
    rows = posts(15, 15, "l")
    expected = women_in(pp.shares(table_of(rows), models=model))
    silent = [{**rows[0], "author": f"silent{number}", "text": ""} for number in range(9)]
    share = women_in(pp.shares(table_of(rows + silent), models=model))
    assert share == {**expected, "left_out": 9}


def test_a_model_of_format_1_asks_for_a_sample_or_retraining(unseen):
    result = cli("shares", "-i", unseen, "-m", FORMAT_1, status=1)
    assert "no held-out scores" in result.stderr
    assert "with -t, or retrain" in result.stderr


def test_a_system_without_probabilities_helps_a_sample(training, table_of, tmp_path):
    rows = posts(100, 100, "m")
    source, sample = table_of(rows), write_sample(tmp_path / "sample.csv", rows, 80)
    useful, useless = (
        women_in(pp.shares(source, sample, models=pp.train(training, system, jobs=1)))
        for system in ("ldr", "majority")
    )
    assert useful["low"] < 0.5 < useful["high"]
    assert width(useful) < 0.95 * width(useless)


def test_a_language_without_a_model_does_not_stop_the_others(models):
    result = cli("shares", "-i", EXAMPLE, "-t", EXAMPLE, "-m", models, status=1)
    assert "no stack model for es" in result.stderr
    assert result.stdout.startswith("en: ")


def test_labels_can_be_picked(models, unseen):
    result = pp.shares(unseen, models=models, labels="variety")
    assert set(result.to_pandas()["label"]) == {"variety"}


def test_the_report_has_the_figures_and_keeps_groups_as_text(model, table_of, tmp_path):
    source, report = table_of(posts(5, 20, "n", forum="<script>")), tmp_path / "shares.html"
    share = women_in(pp.shares(source, models=model, by="forum", html=report)["<script>"])
    assert f"<td>{share['high']:.3f}</td>" in report.read_text()
    assert "<h2>&lt;script&gt;" in report.read_text()


def test_the_report_cannot_replace_the_sample(model, table_of, tmp_path):
    rows = posts(2, 2, "o")
    sample = write_sample(tmp_path / "sample.csv", rows, 2)
    before = sample.read_bytes()
    with pytest.raises(pp.DataError):
        pp.shares(table_of(rows), sample, models=model, html=sample)
    assert sample.read_bytes() == before


def scored(sizes, seed, skill=1.5):
    """Made-up probabilities for so many authors of each class, with their classes."""
    draw = np.random.RandomState(seed)
    classes = np.repeat(np.arange(len(sizes)), sizes)
    noise = draw.normal(size=(len(classes), len(sizes)))
    odds = np.exp(skill * np.eye(len(sizes))[classes] + noise)
    return odds / odds.sum(axis=1, keepdims=True), classes


def held_out(classes=2, length=5_000, skill=1.5, left_out=False, seed=0):
    probabilities, values = scored([400] * classes, seed, skill)
    return HeldOutScores("label", length, 0, left_out, values, probabilities)


def estimate_from(records, probabilities, lengths=5_000, unlike=0):
    errors = HeldOutErrors.of(records, probabilities.shape[1])
    lengths = np.broadcast_to(lengths, len(probabilities))
    return adjusted_count(probabilities, lengths, errors, errors.reference(np.zeros(1)), unlike)


# What QuaPy 0.2.3's PACC gave for these same inputs. It is too large to install for a test.
QUAPY = {
    (50, 450): [0.1104, 0.8896],
    (350, 150): [0.7049, 0.2951],
    (500, 0): [1.0, 0.0],
    (300, 150, 50): [0.5795, 0.3328, 0.0877],
    (40, 60, 100, 300): [0.0847, 0.1171, 0.1752, 0.623],
}


@pytest.mark.parametrize("sizes", QUAPY)
def test_adjusted_counts_are_those_of_quapy(sizes):
    estimate = estimate_from([held_out(len(sizes))], scored(sizes, 1)[0])
    assert estimate.shares == pytest.approx(QUAPY[sizes], abs=0.001)


def test_each_length_of_text_has_its_own_correction():
    records = [held_out(length=100, skill=0.7), held_out(length=5_000, skill=3)]
    short_women, long_men = scored([2_000, 0], 1, 0.7)[0], scored([0, 2_000], 2, 3)[0]
    lengths = np.repeat([100, 5_000], 2_000)
    estimate = estimate_from(records, np.vstack([short_women, long_men]), lengths)
    assert estimate.shares[0] == pytest.approx(0.5, abs=0.04)


def test_a_corpus_that_did_badly_when_left_out_widens_the_interval_further():
    probabilities = scored([250, 250], 1)[0]
    usual = estimate_from([held_out()], probabilities, unlike=1)
    wider = estimate_from([held_out(), held_out(skill=0.3, left_out=True)], probabilities, unlike=1)
    assert wider.low[0] < usual.low[0] - 0.1


def test_in_another_genre_the_interval_reaches_further_away_from_even_shares():
    estimate = estimate_from([held_out(4)], scored([200, 100, 100, 100], 1)[0], unlike=1)
    assert estimate.high[0] - estimate.shares[0] > estimate.shares[0] - estimate.low[0] + 0.05


def test_scores_beyond_those_of_a_whole_class_do_not_give_certainty():
    estimate = estimate_from([held_out()], scored([500, 0], 1, skill=4)[0])
    assert estimate.low[0] < 0.7


def test_a_huge_population_keeps_an_allowance_for_drift():
    probabilities, classes = scored([50_000] * 2, 0)
    record = HeldOutScores("label", 5_000, 0, False, classes, probabilities)
    estimate = estimate_from([record], probabilities)
    assert estimate.high[0] - estimate.low[0] > 0.05


def test_few_held_out_authors_give_a_wide_interval():
    probabilities, classes = scored([20, 20], 0)
    record = HeldOutScores("label", 5_000, 0, False, classes, probabilities)
    estimate = estimate_from([record], scored([5_000] * 2, 1)[0])
    assert estimate.high[0] - estimate.low[0] > 0.25


def test_any_mixture_of_its_classes_is_at_no_distance_from_a_corpus():
    dialects, other_corpus = [[0.3, 0.1, 0.6], [0.1, 0.3, 0.6]], [[0.2, 0.2, 0.6]] * 2
    word_counts = np.tile([28, 12, 60], (50, 1))
    near, far = corpus_distances(word_counts, np.array([dialects, other_corpus]))
    assert near < 0.001 < 0.05 < far


def test_a_small_sample_without_mistakes_does_not_prove_the_model_right():
    classes = np.full(500, -1)
    classes[:20] = np.arange(20) % 2
    estimate = prediction_powered(np.eye(2)[np.arange(500) % 2], classes)
    assert estimate.high[0] > 0.6


def test_a_model_that_tells_nothing_gives_the_whole_range():
    record = HeldOutScores("label", 5_000, 0, False, np.arange(100) % 2, np.full((100, 2), 0.5))
    estimate = estimate_from([record], np.full((500, 2), 0.5))
    assert (estimate.low[0], estimate.high[0]) == (0, 1)


def test_intervals_from_held_out_scores_cover_the_truth():
    estimates = [
        estimate_from([held_out(seed=seed)], scored([100, 400], 1_000 + seed)[0])
        for seed in range(200)
    ]
    assert np.mean([one.low[0] <= 0.2 <= one.high[0] for one in estimates]) >= 0.95
    assert np.mean([one.high[0] - one.low[0] for one in estimates]) < 0.15


@pytest.mark.parametrize("labelled", [1, 5, 20, 150, 480])
@pytest.mark.parametrize("skill", [-1, 1.5, 4])
def test_intervals_from_samples_of_any_size_cover_the_truth(labelled, skill):
    sizes, covered = np.array([10, 140, 350]), []
    for seed in range(200):
        probabilities, classes = scored(sizes, seed, skill)
        classes[np.random.RandomState(seed).permutation(500)[labelled:]] = -1
        estimate = prediction_powered(probabilities, classes)
        covered.append((estimate.low <= sizes / 500) & (sizes / 500 <= estimate.high))
    assert np.mean(covered, axis=0).min() >= 0.9


@given(st.lists(st.integers(-1, 2), max_size=30), st.integers(0, 99))
def test_shares_from_any_sample_add_up_and_lie_in_their_intervals(classes, seed):
    scores = np.random.RandomState(seed).dirichlet([0.3] * 3, len(classes) + 1)
    estimate = prediction_powered(scores, np.array([0, *classes]))
    assert estimate.shares.sum() == pytest.approx(1)
    assert np.all((estimate.low >= 0) & (estimate.low <= estimate.shares))
    assert np.all((estimate.shares <= estimate.high) & (estimate.high <= 1))
