"""Truth and predictions that have passed through a spreadsheet, pandas or R."""

import pandas as pd
import pytest

import pan_profiler as pp

FLAGS = "id,flag\n1,0\n2,1\n3,1\n"
GENDERS = "id,gender\n1,female\n2,male\n3,male\n"


@pytest.fixture
def score(tmp_path):
    """The official scores of one CSV file's content against another's."""

    def run(predictions, truth, **keywords):
        (tmp_path / "predictions.csv").write_text(predictions)
        (tmp_path / "truth.csv").write_text(truth)
        return pp.evaluate(tmp_path / "predictions.csv", tmp_path / "truth.csv", **keywords).runs[0]

    return run


@pytest.mark.parametrize("totals", ["Total,2\n", "TOTAL:,\n", "Sum,2\nAverage,0.67\n"])
def test_rows_of_totals_are_no_authors(totals, score, caplog):
    assert score(FLAGS, FLAGS + totals, labels="flag").ranking == 1
    assert "sums up the others" in caplog.text


def test_a_total_in_a_table_is_no_author():
    truth = pd.DataFrame({"id": ["a", "b", "Total"], "gender": ["female", "male", 2]})
    assert pp.evaluate(truth[:2], truth).ranking == 1


def test_an_author_may_be_called_total(score):
    assert score(FLAGS, FLAGS + "total,1\n", labels="flag").missing == 1
    assert score(GENDERS, GENDERS + "total,female\n").missing == 1


def test_an_author_without_truth_needs_no_prediction(score):
    assert score(GENDERS, GENDERS + "4,NA\n").missing == 0


def test_ids_with_a_zero_fraction_match_on_either_side(score):
    floats = "id,gender\n1.0,female\n2.0,male\n3.0,male\n"
    assert score(floats, GENDERS).ranking == score(GENDERS, floats).ranking == 1


def test_rounded_ids_are_refused_on_either_side(score):
    with pytest.raises(pp.DataError, match=r"truth\.csv: a spreadsheet rounded"):
        score(GENDERS, GENDERS + "9.06E+17,male\n")
    with pytest.raises(pp.DataError, match=r"predictions\.csv: a spreadsheet rounded"):
        score("id,lang,gender\n9.06E+17,en,male\n", GENDERS)


def test_row_numbers_under_no_name_are_passed_over(score):
    assert score(",id,guess\n0,1,female\n1,2,male\n2,3,male\n", GENDERS).ranking == 1


def test_a_table_without_any_label_is_refused_rather_than_scored_0(score):
    with pytest.raises(pp.DataError, match="gives no gender for anybody"):
        score("id,lang,guess\n1,en,female\n", GENDERS)


def test_answers_in_another_coding_are_pointed_out(score, caplog):
    score("id,lang,gender\n1,en,0\n2,en,1\n3,en,1\n", GENDERS)
    assert "every en gender is wrong, since it answers with 2 values (0, 1)" in caplog.text


def test_the_ids_need_not_come_first(score):
    assert score(GENDERS, "Gender,Participant\nfemale,1\nmale,2\n").ranking == 1


def test_the_author_column_is_named_for_truth_and_predictions(score):
    truth = "Site,Code,Gender\nx,1,female\nx,2,male\n"
    predictions = "Code,lang,gender\n1,en,female\n2,en,male\n"
    assert score(predictions, truth, author_column="code").ranking == 1


def test_truth_needs_ids_and_labels(score):
    with pytest.raises(pp.DataError, match="no column of ids"):
        score(GENDERS, "gender,variety\nmale,canada\n")
    with pytest.raises(pp.DataError, match="no column of labels"):
        score("id,lang,gender\n1,en,male\n", "type,remark\n1,x\n", author_column="type")


def test_a_short_file_name_is_not_taken_for_another_language(tmp_path):
    (tmp_path / "tr.csv").write_text(GENDERS)
    predictions = pd.read_csv(tmp_path / "tr.csv").assign(lang="en")
    assert pp.evaluate(predictions, tmp_path / "tr.csv").ranking == 1
