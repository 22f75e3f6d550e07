"""Every row of the task table trains, predicts and evaluates with no flag but the paths."""

import pytest
from conftest import CYRILLIC, LATIN, answers, cli, cli_json, texts_for, write_corpus

import pan_profiler as pp

TRAITS = "extroverted stable agreeable conscientious open"
SEXES = [("female",), ("male",)]
HIGH, LOW = ("0.4",) * 5, ("-0.2",) * 5
ROWS = {
    "pan13": ("", [("male", "10s"), ("female", "30s")], "u000.xml", "age_group gender"),
    "pan16": ("", [("MALE", "18-24"), ("FEMALE", "65-xx")], "u000.xml", "type age_group gender"),
    "pan15": (
        "",
        [("M", "18-24", *HIGH), ("F", "50-XX", *LOW)],
        "u000.xml",
        f"type age_group gender {TRAITS}",
    ),
    "pan15 without age": (
        "",
        [("M", "XX-XX", *HIGH), ("F", "XX-XX", *LOW)],
        "u000.xml",
        f"type gender {TRAITS}",
    ),
    "pan17": (
        "en",
        [("male", "canada"), ("female", "new zealand")],
        "en/u000.xml",
        "variety gender",
    ),
    "pan18": ("en/text", SEXES, "en/u000.xml", "gender_txt"),
    "pan19": (
        "en",
        [("bot", "bot"), ("human", "male"), ("human", "female")],
        "en/u000.xml",
        "type gender",
    ),
    "pan21": ("en", [("0",), ("1",)], "en/u000.xml", "type"),
    "pan22": ("", [("I",), ("NI",)], "en/u000.xml", "type"),
    "rusprofiling": ("rusprofiling.training.20170629", SEXES, "u000.xml", "gender"),
}


@pytest.mark.parametrize("row", ROWS)
def test_a_year_from_training_to_score(row, tmp_path):
    layout, kinds, result, attributes = ROWS[row]
    lang, letters = (None, CYRILLIC) if row == "rusprofiling" else ("en", LATIN)
    for part, prefix in (("train", "a"), ("test", "u")):
        folder = write_corpus(tmp_path / part / layout, kinds, 24, lang, prefix, letters)
        if row == "pan18":
            (folder / "truth.txt").rename(folder.parent / "en.txt")
        if row == "pan19":
            (folder / "truth-dev.txt").write_text("a000:::human:::male\n")
    cli("train", "-i", tmp_path / "train", "-o", tmp_path / "m")
    cli("predict", "-i", tmp_path / "test", "-m", tmp_path / "m", "-o", tmp_path / "run")
    assert set(answers(tmp_path / "run")[result]) == {"id", "lang", *attributes.split()}
    scores = cli_json("evaluate", "-i", tmp_path / "run", "-t", tmp_path / "test")
    assert scores["task"] == row.split()[0]
    assert scores["runs"][0]["ranking"] > 0.95


def test_any_labels_in_any_language(tmp_path):
    kinds = [("calm", "north", "1.5"), ("cross", "south", "3.5")]
    folder, labels = write_corpus(tmp_path / "c", kinds, lang="fi"), "mood,region,level"
    assert "--labels" in cli("train", "-i", folder, "-o", tmp_path / "m", status=1).stderr
    cli("train", "-i", folder, "-o", tmp_path / "m", "--labels", labels)
    folder = write_corpus(tmp_path / "test", kinds, lang="fi", prefix="u")
    cli("predict", "-i", folder, "-m", tmp_path / "m", "-o", tmp_path / "run")
    evaluation = cli_json("evaluate", "-i", tmp_path / "run", "-t", folder, "--labels", labels)
    scores = evaluation["runs"][0]["scores"]["fi"]
    assert scores["joint"] == 1 and scores["level"] < 0.3


def test_task_sets_the_attributes_of_a_run(unseen, models, tmp_path):
    cli("predict", "-i", unseen, "-m", models, "-o", tmp_path, "--task", "pan18")
    assert answers(tmp_path)["en/u000.xml"] == {"id": "u000", "lang": "en", "gender_txt": "female"}


def test_a_bot_is_a_bot_in_both_labels(tmp_path):
    model = pp.train(pp.load_corpus(write_corpus(tmp_path, ROWS["pan19"][1])), "ngram")
    mixed = [texts_for(kind, n) for n in range(9) for kind in (("bot", "male"), ("human", "bot"))]
    assert all(
        (p.labels["type"] == "bot") == (p.labels["gender"] == "bot") for p in model.profile(mixed)
    )


def test_pan_2019_ranks_by_the_mean_of_type_and_gender_without_joint_accuracy(tmp_path):
    (tmp_path / "truth.txt").write_text("a:::human:::male\nb:::human:::female\n")
    (tmp_path / "run").mkdir()
    for author in "ab":
        result = f'<author id="{author}" lang="en" type="human" gender="male"/>'
        (tmp_path / "run" / f"{author}.xml").write_text(result)
    scores = cli_json("evaluate", "-i", tmp_path / "run", "-t", tmp_path / "truth.txt")
    assert scores["runs"][0]["ranking"] == 0.75


def test_a_lone_column_of_genders_is_not_pan_2018s_beside_another_corpus(corpus, tmp_path):
    genders = write_corpus(tmp_path, SEXES, 4, prefix="x")
    assert pp.load_corpus(genders).task.name == "pan18"
    assert pp.load_corpus([corpus, genders]).task.name == "pan17"


def test_several_corpora_some_lacking_a_label(corpus, unseen, tmp_path):
    extra = write_corpus(tmp_path / "extra", SEXES, 10, prefix="x")
    cli("train", "-i", corpus, "-i", extra, "-o", tmp_path / "m")
    cli("predict", "-i", unseen, "-m", tmp_path / "m", "-o", tmp_path / "run")
    assert cli_json("evaluate", "-i", tmp_path / "run", "-t", unseen)["runs"][0]["ranking"] == 1


def test_a_header_outranks_the_usual_order_of_columns(tmp_path):
    folder = write_corpus(tmp_path, [("M", "18-24", "0.1", "0.2", "0.3", "0.4", "0.5")], 2)
    header = "id:::gender:::age:::open:::conscientious:::extroverted:::agreeable:::stable\n"
    (folder / "truth.txt").write_text(header + (folder / "truth.txt").read_text())
    corpus = pp.load_corpus(folder)
    assert (corpus.task.name, corpus.labels("open"), corpus.labels("stable")) == (
        "pan15",
        ["0.1"] * 2,
        ["0.5"] * 2,
    )


def test_an_age_in_years_is_regressed_and_skipping_authors_does_not_pay(tmp_path):
    folder = write_corpus(tmp_path / "c", [("20,5",), ("6.05e1",), ("NA",)])
    cli("train", "-i", folder, "-o", tmp_path / "m", "--labels", "age")
    cli("predict", "-i", folder, "-m", tmp_path / "m", "-o", tmp_path / "run")
    arguments = ("evaluate", "-i", tmp_path / "run", "-t", folder, "--labels", "age")
    (whole,) = cli_json(*arguments)["scores"]
    assert (whole["authors"], whole["missing"]) == (24, 0) and whole["rmse"] < 15
    assert cli_json(*arguments)["runs"][0]["ranking"] is None
    (tmp_path / "run/en/a000.xml").unlink()
    assert cli_json(*arguments)["scores"][0]["rmse"] > whole["rmse"]


def test_a_column_of_genders_is_not_learnt_as_varieties(tmp_path):
    folder = write_corpus(tmp_path / "c", [("female",), ("male",)])
    message = cli("train", "-i", folder, "-o", tmp_path / "m", "--labels", "variety", status=1)
    assert "has the labels gender, not variety" in message.stderr
