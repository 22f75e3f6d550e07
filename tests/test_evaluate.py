"""`evaluate`, against PAN's own evaluators and against scikit-learn and scipy."""

import shutil
from math import comb
from pathlib import Path

import pytest
from conftest import cli, cli_json
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from sklearn import metrics

from pan_profiler.core.errors import DataError
from pan_profiler.evaluation import measures
from pan_profiler.evaluation.answers import Answer
from pan_profiler.evaluation.significance import mcnemar
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.pan.prototext import four_places
from pan_profiler.formats.pan.truth import read_truth_file

CASES = Path(__file__).with_name("evaluator-cases")
PAIRS = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1)


@pytest.fixture
def case(tmp_path):
    return shutil.copytree(CASES / "pan17", tmp_path / "case")


def prototext(case, *flags):
    cli("evaluate", "-i", case / "run", "-t", next(case.glob("truth*")), "-o", case / "out", *flags)
    return (case / "out" / "evaluation.prototext").read_bytes()


@pytest.mark.parametrize("year", sorted(path.name for path in CASES.iterdir()))
def test_prototext_is_that_of_pans_evaluator(year, tmp_path):
    case = shutil.copytree(CASES / year, tmp_path / year)
    assert (
        prototext(case)
        == prototext(case, "--task", year)
        == (case / "evaluation.prototext").read_bytes()
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace(":::", " ::: ").replace("\n", " \n"),
        str.upper,
        lambda text: text.replace("female", "F").replace("male", "M"),
        lambda text: "ID:::Gender:::Variety\n" + text,
        lambda text: "author,sex,country\n" + text.replace(":::", ","),
        lambda text: text.replace(":::", ";") + ";;\n",
        lambda text: text.replace(":::", "\t"),
        lambda text: text + text,
        lambda text: (
            "Labels,,,\n\nid,gender,variety,remarks\n"
            + text.replace(":::", ",").replace("\n", ",ok\n")
        ),
    ],
)
def test_truth_as_people_save_it(change, case):
    path = case / "truth" / "en" / "truth.txt"
    path.write_bytes(change(path.read_text()).encode())
    assert prototext(case) == (case / "evaluation.prototext").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("en0:::male:::canada", "line 8: en0 has the gender male here, but female"),
        ("x:::femal:::canada", "line 8: 'femal' is not a known gender"),
        ("x:::male", "line 8: 2 fields"),
    ],
)
def test_faulty_truth_names_the_line(line, message, case):
    with open(case / "truth" / "en" / "truth.txt", "a") as file:
        file.write(line)
    assert message in cli("evaluate", "-i", case / "run", "-t", case / "truth", status=1).stderr


def test_truth_in_another_encoding_asks_for_it(case):
    for path in case.glob("truth/*/truth.txt"):
        path.write_bytes(path.read_text().encode("utf-16"))
    assert (
        "--encoding" in cli("evaluate", "-i", case / "run", "-t", case / "truth", status=1).stderr
    )
    assert prototext(case, "--encoding", "utf-16") == (case / "evaluation.prototext").read_bytes()


PIECES = [b":::", b"\n", b",", b'"', b"a", b"male", b"id", b"gender", b"0.5", b"\xff", b"\0", b"\t"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join) | st.binary(max_size=40))
def test_any_bytes_are_truth_or_a_clear_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_bytes(content)
    try:
        assert read_truth_file(path, ReadOptions()).authors
    except DataError as error:
        assert str(path) in str(error)


def test_a_flat_run_with_litter_scores_the_same(case):
    for path in case.glob("run/*/*.xml"):
        path.rename(case / "run" / path.name)
    for name in (".tracking-results.yml", "._en0.xml", "README"):
        (case / "run" / name).write_text("litter")
    assert prototext(case) == (case / "evaluation.prototext").read_bytes()


def test_an_id_twice_names_both_files(case):
    shutil.copy(case / "run/en/en0.xml", case / "run/en/copy.xml")
    message = cli("evaluate", "-i", case / "run", "-t", case / "truth", status=1).stderr
    assert "en0.xml" in message and "copy.xml" in message


def test_ranking_counts_a_skipped_language_as_zero(case):
    arguments = ("evaluate", "-i", case / "run", "-t", case / "truth")
    whole = cli_json(*arguments)["runs"][0]
    assert whole["ranking"] == pytest.approx((14 / 6 + 11 / 7 + 7 / 4 + 3) / 12)
    assert (whole["missing"], whole["strangers"]) == (1, 1)
    shutil.rmtree(case / "run" / "ar")
    assert cli_json(*arguments)["runs"][0]["ranking"] == pytest.approx(whole["ranking"] - 0.25)
    shutil.rmtree(case / "truth" / "ar")
    assert "3 of PAN 2017's 4 languages" in cli(*arguments).stderr


def test_a_second_run_is_tested_against_the_first(case):
    shutil.copytree(case / "run", case / "worse", ignore=shutil.ignore_patterns("ar"))
    rows = cli_json("evaluate", "-i", case / "run", "-i", case / "worse", "-t", case / "truth")[
        "scores"
    ]
    assert (rows[-1]["wins"], rows[-1]["losses"], rows[-1]["p_value"]) == (
        0,
        3,
        pytest.approx(0.25),
    )


def test_halves_round_up_as_in_the_published_tables():
    assert [four_places(785 / 800), four_places(677 / 800)] == ["0.9813", "0.8463"]


@pytest.mark.filterwarnings("ignore")
@given(PAIRS)
def test_measures_are_those_of_scikit_learn(pairs):
    truth, answer = zip(*pairs, strict=True)
    scores = measures.accuracy(pairs)
    assert scores.macro_f == pytest.approx(metrics.f1_score(truth, answer, average="macro"))
    assert scores.micro_f == pytest.approx(metrics.f1_score(truth, answer, average="micro"))
    assert scores.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(truth, answer))


def test_the_interval_is_wilsons():
    scores = measures.accuracy([("a", "a")] * 81 + [("a", "b")] * 182)
    assert scores.interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_missing_answer_lowers_recall_but_not_precision():
    outcomes = [("a", "a"), ("a", None), ("a", "c"), ("b", "a")]
    assert measures.class_scores(outcomes) == {
        "a": measures.ClassScores(3, 1 / 2, 1 / 3, 2 / 5),
        "b": measures.ClassScores(1, None, 0, 0),
        "c": measures.ClassScores(0, 0, None, 0),
    }
    assert measures.accuracy(outcomes).micro_f == pytest.approx(2 / 7)


def test_pan19_ranks_by_type_and_gender_without_joint_accuracy(tmp_path):
    truth = ["bot:::bot", "bot:::bot", "human:::male", "human:::female"]
    given = ["bot:::bot", "human:::bot", "human:::female", "human:::female"]
    for name, labels in (("en.txt", truth), ("given.txt", given)):
        (tmp_path / name).write_text("".join(f"a{n}:::{row}\n" for n, row in enumerate(labels)))
    (run,) = cli_json("evaluate", "-i", tmp_path / "given.txt", "-t", tmp_path / "en.txt")["runs"]
    assert run["scores"]["en"]["joint"] == 0.5 and run["ranking"] == 0.75


@given(st.integers(1, 900), st.integers(0, 900))
def test_the_paired_test_is_the_exact_binomial_one(wins, losses):
    right, wrong = [("a", "a")], [("a", "b")]
    paired = mcnemar(wrong * wins + right * losses + right, right * wins + wrong * losses + right)
    assert (paired.wins, paired.losses) == (wins, losses)
    tail = sum(comb(wins + losses, count) for count in range(min(wins, losses) + 1))
    assert paired.p_value == pytest.approx(min(1, 2 * tail / 2 ** (wins + losses)))


def test_calibration_error_weighs_each_bin_by_its_authors():
    stated = [(0.95, "a"), (0.95, "a"), (0.95, "a"), (0.65, "b")]
    answers = [Answer("", {"x": "a"}, {"x": value}, {"x": p}) for p, value in stated]
    assert measures.calibration_error(answers, "x") == pytest.approx((3 * 0.05 + 0.65) / 4)


def test_the_report_is_self_contained_and_keeps_text_as_text(tmp_path):
    (tmp_path / "<i>run").mkdir()
    (tmp_path / "<i>run" / "a.xml").write_text('<author id="a" lang="en" mood="x"/>')
    (tmp_path / "truth.txt").write_text("a:::<script>alert(1)</script>\n")
    arguments = ("-i", tmp_path / "<i>run", "-t", tmp_path / "truth.txt", "--labels", "mood")
    cli("evaluate", *arguments, "--html", tmp_path / "report.html")
    page = html.parse(tmp_path / "report.html").getroot()
    assert not page.xpath("//script | //i | //*[@src] | //*[@href]")
    assert "<script>alert(1)</script>" in page.text_content()


@pytest.mark.parametrize(("authors", "official"), [(800, True), (804, False)])
def test_published_rows_show_for_an_official_test_set_only(authors, official, case):
    kinds = [f"{g}:::{v}" for g in ("female", "male") for v in ("brazil", "portugal")]
    (case / "pt.txt").write_text("".join(f"pt{n}:::{kinds[n % 4]}\n" for n in range(authors)))
    cli("evaluate", "-i", case / "run", "-t", case / "pt.txt", "--html", case / "report.html")
    page = (case / "report.html").read_text()
    assert ("N-GrAM" in page and "0.8288" in page) == official
    assert "gender accuracy within each variety" in page


def test_a_runs_table_adds_calibration(unseen, models, tmp_path):
    sheet, page = tmp_path / "t.csv", tmp_path / "r.html"
    cli("predict", "-i", unseen, "-m", models, "-o", tmp_path / "run", "--table", sheet)
    printed = cli_json(
        "evaluate", "-i", tmp_path / "run", "-t", unseen, "--table", sheet, "--html", page
    )
    assert 0 <= printed["scores"][0]["calibration_error"] < 0.2
    assert "gender: calibration" in page.read_text()
    sheet.write_text(sheet.read_text().replace("female", "male"))
    arguments = ("evaluate", "-i", tmp_path / "run", "-t", unseen, "--table", sheet)
    assert "another run" in cli(*arguments, status=1).stderr
