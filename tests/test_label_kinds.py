"""Whether a label holds classes or numbers: stated or inferred, from truth files and tables."""

import csv

import pandas as pd
import pytest
from conftest import answers, cli, cli_json, texts_for, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.formats.pan.labels import label_named

AGES = [str(age) for age in range(20, 44)]


@pytest.fixture(params=["truth file", "table"])
def labelled(request, tmp_path):
    """Write 24 authors, who take the values of one label in turn."""

    def write(label, values, name="corpus"):
        if request.param == "truth file":
            return write_corpus(tmp_path / name, [(value,) for value in values], 24, prefix=name)
        path = tmp_path / f"{name}.csv"
        with open(path, "w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["author", "lang", "text", label])
            for number in range(24):
                value = values[number % len(values)]
                text = " ".join(texts_for([value], number))
                writer.writerow([f"{name}{number:03}", "en", text, value])
        return path

    return write


@pytest.mark.parametrize(
    ("labels", "values", "classes", "said"),
    [
        ("age", AGES, (), "age is read as a number"),
        ("level", ["0.5", "1"], (), "level is read as a number"),
        ("flag", ["0.0", "1.0"], ("0", "1"), "flag is read as classes"),
        ("code", ["1", "2.0", "1.0", "2", "3,0", "NA"], ("1", "2", "3"), "code is read as classes"),
        ("region", ["NA", "EU"], ("eu", "na"), ""),
        ("flag:number", ["0", "1"], (), ""),
        ("type:number", ["0", "1"], (), ""),  # The truth looks like PAN 2021's.
        ("level:class", ["0.5", "1.0"], ("0.5", "1"), ""),
        ("age:class", AGES[:12], tuple(AGES[:12]), ""),
        ("open:class", ["yes", "no"], ("no", "yes"), ""),
    ],
)
def test_the_kind_that_training_takes(labels, values, classes, said, labelled, tmp_path):
    name = labels.partition(":")[0]
    paths = ("-i", labelled(name, values), "-o", tmp_path / "m")
    messages = cli("train", *paths, "--labels", labels, "--system", "ngram").stderr
    assert pp.load_model("en", models=tmp_path / "m").priors[name].classes == classes
    assert said in messages if said else "is read as" not in messages


@pytest.mark.parametrize(
    ("labels", "training", "test", "measure"),
    [
        ("age", AGES, AGES, "rmse"),
        ("age", AGES, AGES[:3], "rmse"),  # Too few to tell, but the run tells.
        ("flag", ["0", "1"], ["0.0", "1.0"], "accuracy"),
        ("flag:number", ["0", "1"], ["0", "1"], "rmse"),
        ("age:class", AGES[:12], AGES[:12], "accuracy"),
    ],
)
def test_evaluate_scores_the_kind_that_was_trained(
    labels, training, test, measure, labelled, tmp_path
):
    name, models, run = labels.partition(":")[0], tmp_path / "m", tmp_path / "run"
    cli(
        "train",
        "-i",
        labelled(name, training),
        "-o",
        models,
        "--labels",
        labels,
        "--system",
        "ngram",
    )
    truth = labelled(name, test, "test")
    cli("predict", "-i", truth, "-m", models, "-o", run)
    (scores,) = cli_json("evaluate", "-i", run, "-t", truth, "--labels", labels)["scores"]
    assert {"rmse", "accuracy"} & set(scores) == {measure} and scores["missing"] == 0


def test_a_flag_answered_as_1_is_right_where_the_truth_has_1_point_0(labelled, tmp_path):
    truth = labelled("flag", ["0.0", "1.0"])
    cli("train", "-i", truth, "-o", tmp_path / "m", "--labels", "flag", "--system", "ngram")
    cli("predict", "-i", truth, "-m", tmp_path / "m", "-o", tmp_path / "run")
    assert answers(tmp_path / "run")["en/corpus001.xml"]["flag"] == "1"
    scores = cli_json("evaluate", "-i", tmp_path / "run", "-t", truth, "--labels", "flag")
    assert scores["runs"][0]["ranking"] == 1


@pytest.mark.parametrize("labels", ["flag:number", ["flag:number"], {"flag": "number"}])
def test_the_api_takes_a_kind(labels, labelled):
    (label,) = pp.load_corpus(labelled("flag", ["0", "1"]), labels=labels).task.labels
    assert label.numeric


def test_a_quantity_in_one_corpus_is_one_in_all(labelled):
    corpora = [labelled("age", AGES), labelled("age", AGES[:2], "few")]
    for order in (corpora, corpora[::-1]):
        assert [label.numeric for label in pp.load_corpus(order, labels="age").task.labels] == [
            True
        ]


def test_years_and_age_groups_do_not_mix(labelled):
    corpora = [labelled("age", AGES), labelled("age", ["18-24", "25-34"], "groups")]
    with pytest.raises(pp.DataError, match="a number in one corpus and a class in another"):
        pp.load_corpus(corpora, labels="age")


def test_a_word_among_ages_is_an_error_and_does_not_make_them_classes(labelled):
    with pytest.raises(pp.DataError, match=r"age is 'forty', not a number.*age:class"):
        pp.load_corpus(labelled("age", [*AGES[:20], "forty"]), labels="age")


def test_an_unknown_kind_is_bad_usage(labelled, tmp_path):
    paths = ("-i", labelled("age", AGES), "-o", tmp_path / "m")
    assert "NAME:number" in cli("train", *paths, "--labels", "age:int", status=2).stderr


def test_a_control_character_in_a_value_is_named(labelled, tmp_path):
    paths = ("-i", labelled("mood", ["calm", "cro\x01ss"]), "-o", tmp_path / "m")
    message = cli("train", *paths, "--labels", "mood", status=1).stderr
    assert "mood is 'cro\\x01ss', which has a control character" in message


@given(
    st.integers(-(10**12), 10**12).filter(bool),
    st.sampled_from(["", ".0", ".000", ",0", ",00", "e+00", "0e-1"]),
)
def test_a_whole_number_is_one_class_however_it_is_written(number, fraction):
    assert label_named("code", kind="class").spell(f" {number}{fraction} ") == str(number)


@given(st.sets(st.text("0123456789.,-+eNA ", max_size=8), max_size=15))
def test_what_is_read_as_a_number_is_one(values):
    label = label_named("level", values)
    spelt = [label.spell(value) for value in values if label.numeric and label.matches(value)]
    assert all(abs(float(value)) < float("inf") for value in spelt if value)


def test_a_word_among_codes_is_an_error_unless_classes_are_stated(labelled):
    corpus = labelled("flag", ["0", "1", "unsure"])
    with pytest.raises(pp.DataError, match=r"flag is 'unsure', not a number.*flag:class"):
        pp.load_corpus(corpus, labels="flag")
    assert set(pp.load_corpus(corpus, labels="flag:class").labels("flag")) == {"0", "1", "unsure"}


def test_a_range_among_codes_is_a_class(labelled):
    corpus = pp.load_corpus(labelled("children", ["0", "1", "2+"]), labels="children")
    assert set(corpus.labels("children")) == {"0", "1", "2+"}


def test_tiny_fractions_in_a_dataframe_are_numbers():
    rates = [2.6e-05 / 3, 1e-06 * 7 / 3, 1e-05 / 0.7]
    frame = pd.DataFrame({"author": ["a", "b", "c"], "text": "x", "rate": rates})
    corpus = pp.load_corpus(frame, labels="rate", lang="en")
    assert corpus.task.labels[0].numeric and list(map(float, corpus.labels("rate"))) == rates


def test_an_empty_column_in_one_corpus_leaves_the_kind_to_the_others():
    frame = pd.DataFrame({"author": ["a", "b"], "text": "x", "gender": "f", "rate": [0.5, 1.5]})
    frames = [frame, frame.assign(author=["c", "d"], rate=None)]
    for order in (frames, frames[::-1]):
        task = pp.load_corpus(order, labels="rate,gender", lang="en").task
        assert {label.name: label.numeric for label in task.labels} == {
            "rate": True,
            "gender": False,
        }
