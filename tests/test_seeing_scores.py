"""What `evaluate` takes besides runs, and the ways in which scores are shown."""

import csv
import io
import re
import shutil

import pandas
import pytest
from conftest import cli, cli_json, table, write_author
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import pan_profiler as pp
from pan_profiler.cli.layout import table_lines

TRUTH = "a:::female:::canada\nb:::female:::ireland\nc:::male:::canada\n@d:::male:::ireland\n"
TABLE = """id,lang,gender,gender_probability,variety,variety_probability,system,note
a,en,male,0.6,canada,0.9,stack,
b,en,male,0.8,canada,0.7,stack,
c,en,,,,,stack,no text
'@d,en,male,0.9,ireland,0.9,stack,
"""


@pytest.fixture
def evaluate(tmp_path):
    """The arguments that score some predictions against some truth."""

    def arguments(predictions=TABLE, truth=TRUTH, name="answers.csv"):
        (tmp_path / name).write_text(predictions)
        (tmp_path / "truth.txt").write_text(truth)
        return ("evaluate", "-i", tmp_path / name, "-t", tmp_path / "truth.txt")

    return arguments


def test_our_table_is_scored_with_its_probabilities_and_notes(evaluate):
    printed = cli_json(*evaluate())
    gender = printed["scores"][0]
    assert (gender["accuracy"], gender["missing"], gender["notes"]) == (0.25, 1, 1)
    assert gender["calibration_error"] == pytest.approx((0.6 + 0.8 + 0.1) / 3)
    assert printed["runs"][0]["strangers"] == 0
    assert "no text: 1" in cli(*evaluate()).stderr


def test_a_table_that_r_saved_again_scores_the_same(evaluate):
    expected = cli_json(*evaluate())
    assert cli_json(*evaluate(re.sub(",(?=[,\n])", ",NA", TABLE))) == expected


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_a_run_and_its_table_score_alike(suffix, unseen, models, tmp_path):
    sheet = tmp_path / f"answers.{suffix}"
    cli("predict", "-i", unseen, "-m", models, "-o", tmp_path / "run", "--table", sheet)
    run, from_table = cli_json("evaluate", "-i", tmp_path / "run", "-i", sheet, "-t", unseen)[
        "runs"
    ]
    assert run["scores"] == from_table["scores"] and run["ranking"] > 0.9


def test_a_runs_table_tells_its_notes(unseen, models, tmp_path):
    folder, sheet = shutil.copytree(unseen, tmp_path / "corpus"), tmp_path / "answers.csv"
    write_author(folder / "en" / "u000.xml", [""])
    cli("predict", "-i", folder, "-m", models, "-o", tmp_path / "run", "--table", sheet)
    row = cli_json("evaluate", "-i", tmp_path / "run", "--table", sheet, "-t", folder)["scores"][0]
    assert (row["notes"], row["missing"]) == (1, 0)


@pytest.mark.parametrize(
    ("name", "predictions"),
    [
        ("mine.txt", "a:::F:::canada\nb:::M:::ireland\nc:::M:::canada\n@d:::M:::ireland"),
        ("mine.csv", "a,canada,female\nb,ireland,male\nc,canada,male\n@d,ireland,male"),
        ("mine.csv", "user;sex;country\na;f;canada\nb;m;ireland\nc;m;canada\n@d;m;ireland"),
    ],
)
def test_predictions_in_the_form_of_truth_need_no_language(name, predictions, evaluate):
    rows = cli_json(*evaluate(predictions, name=name))["scores"]
    assert [row["accuracy"] for row in rows] == [0.75, 1, 0.75]


def test_a_table_of_several_systems_is_several_runs(evaluate):
    both = TABLE + TABLE.replace("stack", "ngram").split("\n", 1)[1]
    names = [run["name"] for run in cli_json(*evaluate(both))["runs"]]
    assert [name.split()[-1] for name in names] == ["(stack)", "(ngram)"]


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (TABLE + "a,en,male,0.6,canada,0.9,stack,", "two rows answer for the id a"),
        (TABLE.replace("0.6", "60"), "gender_probability is '60'"),
        (TABLE.replace("id,", "who,"), "a column named id"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(predictions, message, evaluate):
    assert message in cli(*evaluate(predictions), status=1).stderr


def test_python_scores_data_frames_and_predicts_own_result(unseen, models):
    corpus = pp.load_corpus(unseen)
    mine = pandas.DataFrame({"id": [author.id for author in corpus.authors], "gender": "female"})
    result = pp.evaluate({"ours": pp.predict(unseen, models=models), "mine": mine}, corpus)
    gender = result.to_pandas().query("label == 'gender'").set_index("system")
    assert gender.accuracy.to_dict() == {"ours": 1, "mine": 0.5} and gender.losses["mine"] == 6
    assert len(repr(result)) < 100


def test_each_class_has_its_precision_and_recall(evaluate):
    male = cli_json(*evaluate())["classes"][1]
    assert (male["class"], male["precision"], male["recall"]) == ("male", 1 / 3, 1 / 2)
    assert re.search(r"gender +male +2 +0.3333 +0.5000", cli(*evaluate()).stdout)


def test_truth_can_be_a_data_frame_of_ids_and_labels():
    truth = pandas.DataFrame({"id": [1, 2, 3, 4], "gender": list("mfmf")})
    assert pp.evaluate(truth.assign(gender=list("mfmm")), truth).ranking == 0.75


def test_mistakes_come_surest_first(evaluate, tmp_path):
    cli(*evaluate(), "--mistakes", tmp_path / "wrong.csv")
    wrong = [(row["id"], row["label"], row["answer"]) for row in table(tmp_path / "wrong.csv")]
    assert wrong == [("b", "gender", "male"), ("b", "variety", "canada"), ("a", "gender", "male")]


def test_no_mistakes_are_a_table_with_only_a_header(evaluate, tmp_path):
    cli(*evaluate(TRUTH, name="mine.txt"), "--mistakes", tmp_path / "wrong.csv")
    assert list(pandas.read_csv(tmp_path / "wrong.csv"))[:2] == ["id", "lang"]


def test_mistakes_cannot_replace_the_predictions(evaluate, tmp_path):
    cli(*evaluate(), "--mistakes", tmp_path / "answers.csv", status=1)
    assert (tmp_path / "answers.csv").read_text() == TABLE


GENDER_ONLY = re.sub(r":::\w+\n", "\n", TRUTH)


def test_a_label_that_only_the_truth_has_is_named(evaluate):
    arguments = evaluate(GENDER_ONLY, name="mine.txt")
    result = cli(*arguments)
    assert "has variety" in result.stderr and "--labels gender" in result.stderr
    assert "0 predictions missing" not in result.stdout
    assert cli_json(*arguments)["runs"][0]["incomplete"] == 4
    assert "--labels" not in cli(*arguments, "--labels", "gender").stderr


def test_a_label_that_only_the_predictions_have_is_named(evaluate):
    message = cli(*evaluate(truth=GENDER_ONLY)).stderr
    assert "answers variety" in message and "--labels" in message
    assert "--labels" not in cli(*evaluate()).stderr


@pytest.mark.parametrize(
    ("markup", "escaped"),
    [
        ("markdown", r"| =a\|\<b\>\_50%\&\\x |"),
        ("latex", r"& =a\textbar{}\textless{}b\textgreater{}\_50\%\&\textbackslash{}x &"),
        ("csv", r",'=a|<b>_50%&\x,"),
    ],
)
def test_tables_for_a_paper_keep_users_text_as_text(markup, escaped, evaluate):
    labels = "a:::=a|<b>_50%&\\x\nb:::calm\n"
    arguments = (*evaluate(labels, labels, "mine.txt"), "--labels", "mood")
    assert escaped in cli(*arguments, "--format", markup, "--per-class").stdout


def test_csv_is_one_table_and_nothing_else(evaluate):
    rows = csv.DictReader(io.StringIO(cli(*evaluate(), "--format", "csv").stdout))
    assert [row["accuracy"] for row in rows] == ["0.2500", "0.5000", "0.2500"]


def test_a_comparison_fits_80_columns(corpus, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    systems = ("--system", "majority", "--system", "ngram:min_df=1:c=0.123456789")
    lines = cli("compare", "-i", corpus, *systems, "--split").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[1] == "[2] ngram:min_df=1:c=0.123456789" and lines[4].endswith(" p")


@given(
    st.lists(st.floats(0, 999).map("{:.4f}".format), min_size=1, max_size=20),
    st.text("ab 漢/", max_size=120),
)
def test_any_table_fits_and_keeps_its_numbers_whole(numbers, text):
    header = ["system", "remark", *(f"score {number}" for number in range(len(numbers)))]
    lines = list(table_lines(header, [["stack", text, *numbers]], 1, 80))
    assert max(map(cell_len, lines)) <= 80
    assert re.findall(r"\d+\.\d+", "\n".join(lines)) == numbers
