"""Tables in and out."""

import csv
import io
import json

import pytest
from conftest import answers, cli, cli_json, table
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp


def rows_of(corpus):
    authors = pp.load_corpus(corpus).authors
    return [[a.id, text, *a.labels.values()] for a in authors for text in a.documents]


def as_csv(rows, header=("author", "text", "gender", "variety"), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


FORMS = {
    "a.csv": as_csv,
    "b.CSV": lambda rows: "\ufeffsep=;\r\n" + as_csv(rows, delimiter=";") + ";;;\r\n",
    "c.csv": lambda rows: "My export,,,\n\n" + as_csv(rows, (" Author ID ", "TEXT", "Gender", "")),
    "d.tsv": lambda rows: as_csv(rows, delimiter="\t", quoting=csv.QUOTE_ALL),
    "e.jsonl": lambda rows: "\n".join(
        json.dumps({"id": n, "user": {"id": row[0]}, "Text": row[1]}) for n, row in enumerate(rows)
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_table_gives_the_answers_of_the_folder(name, unseen, predict, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name](rows_of(unseen)).encode())
    assert predict(tmp_path / name)[0] == predict(unseen)[0]


def test_a_table_trains_compares_and_is_truth(corpus, models, unseen, tmp_path):
    sheet = tmp_path / "t.csv"
    sheet.write_text(as_csv(rows_of(corpus), ("Who", "Said", "Gender", "Variety")))
    flags = ("--author-column", "who", "--text-column", "SAID", "--lang", "en")
    cli("train", "-i", sheet, "-o", tmp_path / "m", *flags)
    texts = pp.load_corpus(unseen).texts
    ours, folders = (pp.load_model("en", models=m).profile(texts) for m in (tmp_path / "m", models))
    assert ours == folders
    assert (
        cli_json("compare", "-i", sheet, "--system", "ldr", "--split", *flags)["scores"][0][
            "accuracy"
        ]
        == 1
    )
    cli("predict", "-i", sheet, "-m", models, "-o", tmp_path / "run", *flags)
    assert (
        cli_json("evaluate", "-i", tmp_path / "run", "-t", sheet, *flags)["runs"][0]["ranking"] == 1
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"who,text\na,hello\n", "no author column, only who, text; name it with --author-column"),
        (b"author,text\na,hello, world\n", "line 2: 3 fields under 2"),
        (b'author,text\na,"hello\nb,world\n', "line 2"),
        (b"author,text\n1.23457E+17,hello\n", "a spreadsheet rounded"),
        (b"author,text,text\na,b,c\n", "two columns named text"),
        (b"author,text\na,caf\xe9\n", "--encoding"),
        (b"id,name,text\n1,a,b\n2,a,c\n", "may be id or name"),
        (b"", "no row of data"),
    ],
)
def test_a_faulty_table_names_the_cause(content, message, predict, tmp_path):
    (tmp_path / "t.csv").write_bytes(content)
    assert message in predict(tmp_path / "t.csv", status=1)[1]


def test_a_tsv_without_quoting_keeps_its_quotation_marks(tmp_path):
    (tmp_path / "t.tsv").write_text('author\ttext\na\t"Well" I said\na\t"open\n')
    assert pp.load_corpus(tmp_path / "t.tsv", lang="en", truth=False).texts == [
        ['"Well" I said', '"open']
    ]


def test_ids_stay_text_in_a_spreadsheet_and_stay_inside_the_run(models, tmp_path):
    ids = ["=1+1", "@handle", "../up", "a/b", "a_b", '<x y="&">', "é" * 200]
    (tmp_path / "t.csv").write_text(
        as_csv([[name, "some words"] for name in ids], ("author", "text"))
    )
    run, sheet = tmp_path / "deep" / "run", tmp_path / "out.csv"
    cli("predict", "-i", tmp_path / "t.csv", "-m", models, "-o", run, "--table", sheet)
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfid,lang,gender,gender_probability,variety,")
    assert [row["id"] for row in table(sheet)] == ["'=1+1", "'@handle", *ids[2:]]
    assert sorted(own["id"] for own in answers(run / "en").values()) == sorted(ids)


@given(
    st.lists(
        st.text(
            st.characters(codec="utf-8", exclude_characters="\r\0") | st.sampled_from(',;"\t\n')
        ),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_a_table(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(
        as_csv([["a", text] for text in texts], ("author", "text"), delimiter=delimiter).encode()
    )
    (read,) = pp.load_corpus(path, lang="en", truth=False).texts
    assert [text.strip(" ") for text in read] == [text.strip(" ") for text in texts]


def test_an_export_of_tweets(tmp_path):
    name = "Ann 👩\u200d💻"
    tweets = [
        {"id": n, "lang": lang, "text": "cut", "full_text": "whole", "user": {"screen_name": name}}
        for n, lang in enumerate(["qam", "qam", "English"])
    ]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, tweets)))
    (author,) = pp.load_corpus(tmp_path / "t.jsonl", truth=False).authors
    assert (author.id, author.lang, author.documents) == (name, "en", ["whole"] * 3)


def test_a_table_is_written_through_a_link(unseen, models, tmp_path):
    (tmp_path / "link.csv").symlink_to("real.csv")
    cli("predict", "-i", unseen, "-m", models, "--table", tmp_path / "link.csv")
    assert len(table(tmp_path / "real.csv")) == 12
