"""`predict` in Python, its table in each format, and what it says."""

import csv
import io
import json
import re
import shutil
from dataclasses import replace

import pandas
import pytest
from conftest import answers, cli, table, texts_for, write_author, write_corpus
from openpyxl import load_workbook

import pan_profiler as pp

TEXTS = texts_for(("male", "ireland"), 1)
ODD_IDS = ["=1+1", "@handle", "007", "906000000000000001", "2020-01-01"]
READERS = {
    "csv": table,
    "tsv": lambda path: pandas.read_csv(path, sep="\t").to_dict("records"),
    "jsonl": lambda path: list(map(json.loads, path.read_text().splitlines())),
    "parquet": lambda path: pandas.read_parquet(path).to_dict("records"),
    "xlsx": lambda path: pandas.read_excel(path, dtype={"id": object}).to_dict("records"),
}


@pytest.fixture
def odd_ids(tmp_path):
    for author_id in ODD_IDS:
        write_author(tmp_path / "odd" / f"{author_id}.xml", TEXTS)
    return tmp_path / "odd"


@pytest.fixture
def with_silent_author(unseen, tmp_path):
    folder = shutil.copytree(unseen, tmp_path / "corpus")
    write_author(folder / "en" / "a-silent.xml", [" "])
    return folder


def test_predict_returns_the_model_s_answers_and_writes_nothing(
    unseen, models, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    result = pp.predict(unseen, models=models)
    expected = pp.load_model("en", models=models).profile(pp.load_corpus(unseen).texts)
    assert [answer.profile for answer in result] == expected
    assert repr(result) == "<Answers: answered 12 authors>"
    assert not list(tmp_path.iterdir()) and capsys.readouterr().out == ""


def test_every_kind_of_input_gives_the_same_answers(unseen, models):
    corpus = pp.load_corpus(unseen)
    frame = pandas.DataFrame(
        {"author": author.id, "lang": "en", "text": text}
        for author in corpus.authors
        for text in author.documents
    )
    expected = pp.predict(unseen, models=models).rows
    for source in (str(unseen), corpus, frame, sorted(unseen.glob("en/*.xml"))):
        assert pp.predict(source, models=models).rows == expected


def test_models_are_given_by_folder_file_or_object(unseen, models):
    model = pp.load_model("en", models=models)
    expected = pp.predict(unseen, models=models).rows
    for source in (models / "stack" / "en.joblib", model, [model], pp.list_models(models)):
        assert pp.predict(unseen, models=source).rows == expected


def test_a_system_is_given_by_name(unseen):
    assert set(pp.predict(unseen, system="insa").to_pandas()["system"]) == {"insa"}


def test_profile_sends_a_data_frame_to_predict():
    with pytest.raises(pp.UsageError, match=r"pp\.predict"):
        pp.profile(pandas.DataFrame({"author": ["a"], "text": ["hello"]}))


def test_several_inputs_are_all_read(unseen, predict, tmp_path):
    rows, _ = predict(unseen, "-i", write_corpus(tmp_path / "more", authors=2, prefix="z"))
    assert len(rows) == 14 and {"u000", "z001"} <= {row["id"] for row in rows}


def test_new_columns_follow_the_old(unseen, predict):
    (row, *_), _ = predict(unseen)
    assert list(row) == [
        *("id", "lang", "gender", "gender_probability", "variety", "variety_probability"),
        *("system", "note", "gender_probability_female", "gender_probability_male"),
        *(f"variety_probability_{name}" for name in ("australia", "canada", "ireland")),
        *("texts", "characters"),
    ]
    assert re.fullmatch(r"\d\.\d{4}", row["gender_probability"])
    assert row["gender_probability"] == row[f"gender_probability_{row['gender']}"]


def test_texts_and_characters_are_counted_without_blank_texts(predict, tmp_path):
    (row,), _ = predict(write_author(tmp_path / "x.xml", ["héllo", " ", "you there"]))
    assert (row["texts"], row["characters"]) == ("2", "14")


@pytest.mark.parametrize("suffix", READERS)
def test_the_name_picks_the_format_and_a_note_empties_the_labels(
    suffix, with_silent_author, models, tmp_path
):
    path = tmp_path / f"answers.{suffix}"
    result = pp.predict(with_silent_author, table=path, models=models)
    silent, first, *others = READERS[suffix](path)
    assert (first["id"], first["gender"], len(others)) == ("u000", "female", 11)
    probability = result[1].profile.probabilities["variety"]["canada"]
    assert float(first["variety_probability_canada"]) == round(probability, 4)
    filled = {column for column, cell in silent.items() if cell != "" and pandas.notna(cell)}
    assert filled == {"id", "lang", "system", "note", "texts", "characters"}


def test_a_run_answers_an_author_with_a_note(with_silent_author, models, tmp_path):
    done = cli("predict", "-i", with_silent_author, "-m", models, "-o", tmp_path / "run")
    assert answers(tmp_path / "run")["en/a-silent.xml"]["gender"] in ("female", "male")
    assert done.stderr.splitlines()[-1] == (
        f"answered 13 authors, 1 of them with a note; the run is in {tmp_path / 'run'}"
    )


@pytest.mark.parametrize("suffix", ["jsonl", "parquet", "xlsx"])
def test_ids_are_exact_in_typed_formats(suffix, odd_ids, models, tmp_path, caplog):
    pp.predict(odd_ids, table=tmp_path / f"t.{suffix}", models=models)
    assert [row["id"] for row in READERS[suffix](tmp_path / f"t.{suffix}")] == sorted(ODD_IDS)
    assert "apostrophe" not in caplog.text


def test_ids_that_all_look_like_dates_stay_text_in_parquet(models, tmp_path):
    source = write_author(tmp_path / "2020-01-01.xml", TEXTS)
    pp.predict(source, table=tmp_path / "t.parquet", models=models)
    assert READERS["parquet"](tmp_path / "t.parquet")[0]["id"] == "2020-01-01"


def test_an_id_is_never_a_formula_in_a_workbook(odd_ids, models, tmp_path):
    pp.predict(odd_ids, table=tmp_path / "t.xlsx", models=models)
    assert {cell.data_type for cell in load_workbook(tmp_path / "t.xlsx").active["A"]} == {"s"}


def test_csv_says_once_that_it_guards_ids(odd_ids, predict):
    rows, messages = predict(odd_ids)
    assert [row["id"] for row in rows[-2:]] == ["'=1+1", "'@handle"]
    assert messages.count("apostrophe") == 1 and "2 values (=1+1, @handle)" in messages


def test_a_number_is_a_number_in_json(tmp_path):
    kinds = [("0.5",), ("-1.5",)]
    model = pp.train(write_corpus(tmp_path / "en", kinds, 12), "ngram", labels="score")
    pp.predict(tmp_path / "en", table=tmp_path / "t.jsonl", models=model)
    high, low, *_ = READERS["jsonl"](tmp_path / "t.jsonl")
    assert high["score"] > -0.5 > low["score"]


def test_a_dash_is_stdout(unseen, models, predict):
    stdout = cli("predict", "-i", unseen, "-m", models, "--table", "-").stdout
    assert list(csv.DictReader(io.StringIO(stdout))) == predict(unseen)[0]


def test_an_unknown_format_is_refused_before_any_work(unseen, tmp_path):
    messages = cli("predict", "-i", unseen, "--table", tmp_path / "t.xls", status=2).stderr
    assert ".xlsx" in messages and "stack" not in messages


def test_retweets_that_were_left_out_are_counted(predict, tmp_path):
    write_author(tmp_path / "in" / "x.xml", [*TEXTS, "RT @a: one", "RT @b: two"])
    write_author(tmp_path / "in" / "y.xml", TEXTS)
    assert "left out 2 retweets, which are others' words, from 1 of" in predict(tmp_path / "in")[1]


def test_a_note_from_reading_outranks_the_model_s_answer(unseen, models):
    corpus = replace(pp.load_corpus(unseen), notes={("en", "u000"): "other language"})
    first, second, *_ = pp.predict(corpus, models=models).rows
    assert (first["note"], first["gender"], second["note"]) == ("other language", None, "")


def test_running_out_of_memory_is_a_message(unseen, predict, monkeypatch):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr("pan_profiler.model.prediction._score", exhaust)
    assert "out of memory" in predict(unseen, status=1)[1]


@pytest.mark.parametrize("command", ["predict", "train"])
def test_help_lists_the_systems_and_ends_with_an_example(command):
    text = cli(command, "--help").stdout
    assert "ngram, ldr" in " ".join(text.split())
    assert text.splitlines()[-1].strip().startswith(f"pan-profiler {command} -i")
