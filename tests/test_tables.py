"""The formats of tables, and their faults."""

import csv
import gzip
import io
import json
import pickle
import signal
import subprocess
import sys
import tempfile
import threading

import openpyxl
import pandas as pd
import pytest
from conftest import ROOT, answers, cli, cli_json, table
from hypothesis import given, settings
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.formats.corpus import open_authors, read_table_truth
from pan_profiler.formats.options import ReadOptions
from pan_profiler.formats.tables.reader import table_rows
from pan_profiler.formats.tables.table import open_workspace

zstd = pytest.importorskip("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")


def rows_of(corpus):
    authors = pp.load_corpus(corpus).authors
    return [[a.id, text, *a.labels.values()] for a in authors for text in a.documents]


def as_csv(rows, header=("author", "text", "gender", "variety"), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def frame_of(rows):
    return pd.DataFrame(rows, columns=["author", "text", "gender", "variety"])


def nested(rows):
    return [{"id": n, "user": {"id": row[0]}, "Text": row[1]} for n, row in enumerate(rows)]


def as_lines(records):
    return "\n".join(map(json.dumps, records))


def as_workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["About this export"])
    sheet = book.create_sheet("posts")
    for row in [["My posts"], [], ["Author", "Text"], *(row[:2] for row in rows)]:
        sheet.append(row)
    sheet["D4"] = "a remark beside the table"
    book.save(content)
    return content.getvalue()


def with_long_window(text):
    """As Reddit's dumps are: streamed, so that the frame asks for the whole window."""
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(text.encode()) + packer.flush()


def read(path, content, **keywords):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    corpus = pp.load_corpus(path, lang="xx", truth=False, **keywords)
    return {author.id: author.documents for author in corpus.authors}


FORMS = {
    "plain.csv": as_csv,
    "excel.CSV": lambda rows: "\ufeffsep=;\r\n" + as_csv(rows, delimiter=";") + ";;;\r\n",
    "titled.csv": lambda rows: (
        'My "export,,,\n\n' + as_csv(rows, (" Author ID ", "TEXT", "Gender", ""))
    ),
    "joined.csv": lambda rows: as_csv(rows[:9]) + "\ufeff" + as_csv(rows[9:]),
    "ragged.csv": lambda rows: as_csv([rows[0][:2], ["  "], [*rows[1], "", ""], *rows[2:]]),
    "shuffled.csv": lambda rows: as_csv([row for start in range(6) for row in rows[start::6]]),
    "all [1] it's*.csv": as_csv,
    "quoted.tsv": lambda rows: as_csv(rows, delimiter="\t", quoting=csv.QUOTE_ALL),
    "r.tsv": lambda rows: as_csv(
        [[n, *row] for n, row in enumerate(rows, 1)], delimiter="\t", quoting=csv.QUOTE_ALL
    ),
    "pandas.csv": lambda rows: frame_of(rows).to_csv(),
    "packed.csv.gz": lambda rows: gzip.compress(as_csv(rows).encode()),
    "packed.tsv.zst": lambda rows: zstd.compress(as_csv(rows, delimiter="\t").encode()),
    "RC_2020-01.zst": lambda rows: with_long_window(as_lines(nested(rows))),
    "lines.jsonl": lambda rows: as_lines(nested(rows)),
    "array.json": lambda rows: "\ufeff" + json.dumps(nested(rows), indent=1),
    "by-column.json": lambda rows: frame_of(rows).to_json(),
    "by-index.json": lambda rows: frame_of(rows).to_json(orient="index"),
    "split.json": lambda rows: frame_of(rows).to_json(orient="split"),
    "schema.json": lambda rows: frame_of(rows).to_json(orient="table", indent=1),
    "lists.json": lambda rows: json.dumps(frame_of(rows).to_dict("list")),
    "flat.parquet": lambda rows: frame_of(rows).to_parquet(),
    "nested.parquet": lambda rows: pd.DataFrame(nested(rows)).to_parquet(),
    "book.xlsx": as_workbook,
}


@pytest.mark.parametrize("name", FORMS)
def test_a_table_gives_the_answers_of_the_folder(name, unseen, predict, tmp_path):
    content = FORMS[name](rows_of(unseen))
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert predict(tmp_path / name)[0] == predict(unseen)[0]


@pytest.mark.parametrize("layout", ["{id}.txt", "{id}/{number}.txt", "en/{id}.txt"])
def test_a_folder_of_text_files_is_a_corpus(layout, unseen, tmp_path):
    expected = pp.load_corpus(unseen).authors
    for author in expected:
        for number, text in enumerate(author.documents):
            path = tmp_path / layout.format(id=author.id, number=number)
            path.parent.mkdir(exist_ok=True)
            with open(path, "a", newline="\r\n") as file:
                print(text, file=file)
    (tmp_path / "README.txt").write_text("Not an author")
    (tmp_path / "truth.txt").write_text((unseen / "en" / "truth.txt").read_text())
    authors = pp.load_corpus(tmp_path, lang=None if "en/" in layout else "en").authors
    assert [(a.id, a.lang, a.documents, a.labels) for a in authors] == [
        (a.id, a.lang, a.documents, a.labels) for a in expected
    ]


def test_other_files_in_a_text_folder_are_named(tmp_path, caplog):
    (tmp_path / "notes.txt").write_text("Some words")
    (tmp_path / "posts.csv").write_text("author,text\na,b\n")
    pp.load_corpus(tmp_path, lang="xx", truth=False)
    assert "passed over, as not .txt: 1 file (posts.csv)" in caplog.text


def test_a_data_frame_is_a_table(unseen):
    corpus = pp.load_corpus(unseen)
    again = pp.load_corpus(corpus.to_pandas().set_index("author"))
    assert (again.texts, again.labels("gender")) == (corpus.texts, corpus.labels("gender"))


def test_a_data_frame_s_gaps_and_lists_are_read():
    frame = pd.DataFrame({"author": [1, None, 2], "text": [["a", "b"], "c", float("nan")]})
    authors = pp.load_corpus(frame, lang="xx", truth=False).authors
    assert [(author.id, author.documents) for author in authors] == [("1", ["a", "b"]), ("2", [""])]


def test_a_corpus_has_a_short_repr(unseen):
    expected = "<Corpus: 12 authors, 72 texts in en; labels: gender, variety>"
    assert repr(pp.load_corpus(unseen)) == expected


def test_an_author_in_two_tables_is_one(unseen, predict, tmp_path):
    rows = rows_of(unseen)
    (tmp_path / "a.csv").write_text(as_csv(rows[:9]))
    (tmp_path / "b.jsonl").write_text(as_lines(nested(rows[9:])))
    answered, messages = predict(tmp_path / "a.csv", "-i", tmp_path / "b.jsonl")
    assert answered == predict(unseen)[0]
    assert "taken for one author each: 1" in messages


def test_an_id_in_a_table_and_a_folder_is_refused(unseen, predict, tmp_path):
    (tmp_path / "a.csv").write_text(as_csv(rows_of(unseen)))
    assert "two inputs have the id u000" in predict(tmp_path / "a.csv", "-i", unseen, status=1)[1]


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
        (b"author,text\n", "no row of data"),
        (b"author,text\na,b\nbroken line\n", "line 3: 1 field under 2"),
        (b'author,text\n"a\x07",b\n', "row 2: the author 'a\\x07' has a control character"),
        ("author,text\na,b\n".encode("utf-16-le"), "--encoding"),
        (b"author,text\n" + b"a,b\n" * 9000 + b"a,caf\xe9\n", "--encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_table_names_the_cause(content, message, predict, tmp_path):
    (tmp_path / "t.csv").write_bytes(content)
    assert message in predict(tmp_path / "t.csv", status=1)[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.docx", b"PK", "in no known format; an input is a table in CSV, TSV, JSON Lines"),
        ("t.csv.gz", gzip.compress(b"author,text\na,b\n")[:-9], "damaged"),
        ("t.csv.zst", zstd.compress(b"author,text\na,b\n")[:-2], "damaged"),
        ("t.xlsx", b"author,text", "not a readable .xlsx"),
        ("t.parquet", b"author,text\na,b\n", "t.parquet: cannot be read"),
        ("t.jsonl", b'{"author": "a", "text": "b"}\n\n{"author": "a", "te', "line 3: not valid"),
        ("t.json", b'[\n{"author": "a", "text": "b"},\n{oops}]', "line 3: not valid JSON"),
        ("t.json", b"[" * 1_000_000 + b"]" * 5000, "nested too deeply"),
        ("t.json", b"[1, 2]", "no row of data"),
        ("t.xlsx", as_workbook([[906000000000000123, "a"]]), "row 4: a spreadsheet rounded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_names_the_cause(name, content, message, predict, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert message in predict(tmp_path / name, status=1)[1]


@pytest.mark.parametrize(
    ("second_row", "message"),
    [("a,b,male", "row 3: a has the gender male here"), ("b,b,mail", "row 3: 'mail' is not")],
)
def test_a_faulty_label_names_its_row(second_row, message, tmp_path):
    (tmp_path / "t.csv").write_text(f"author,text,gender\na,b,female\n{second_row}\n")
    with pytest.raises(pp.DataError, match=message):
        pp.load_corpus(tmp_path / "t.csv", lang="en")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_is_read(encoding, tmp_path):
    content = "author,text\na,“café”\n".encode(encoding)
    assert read(tmp_path / "t.csv", content, encoding=encoding) == {"a": ["“café”"]}


def test_spaces_after_the_delimiter_are_padding(tmp_path):
    assert read(tmp_path / "t.csv", 'author, text\na, b\na,  "c"\n') == {"a": ["b", "c"]}


@pytest.mark.parametrize("name", ["last.csv", "first.csv", "t.jsonl"])
def test_a_very_long_text_is_read(name, tmp_path):
    text = "word " * 3_500_000
    content = {
        "last.csv": f"author,text\nb,c\na,{text}\n",
        "first.csv": f"author,text\na,{text}\nb,c\n",
        "t.jsonl": as_lines(nested([["a", text], ["b", "c"]])),
    }
    assert read(tmp_path / name, content[name]) == {"a": [text], "b": ["c"]}


def test_half_an_emoji_does_not_spoil_a_file(tmp_path):
    assert read(tmp_path / "t.jsonl", as_lines(nested([["a", "cut \ud83d"]]))) == {"a": ["cut ?"]}


def test_texts_keep_their_author_and_order_in_a_large_mixed_table(tmp_path):
    rows = [[f"é{number % 7}", str(number)] for number in range(150_000)]
    expected = {f"é{start}": list(map(str, range(start, 150_000, 7))) for start in range(7)}
    assert read(tmp_path / "t.csv", as_csv(rows, ("author", "text"))) == expected


def test_texts_stay_on_disk_until_they_are_read_and_leave_no_file(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("author,lang,text\na,en,private words\n")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with open_authors([tmp_path / "t.csv"], ReadOptions()) as (entry,):
        (folder,) = scratch.iterdir()
        assert sys.platform == "win32" or folder.stat().st_mode & 0o077 == 0
        for_a_cluster = pickle.dumps(entry)
    assert not list(scratch.iterdir())
    assert pickle.loads(for_a_cluster).documents == ["private words"]
    with pytest.raises(FileNotFoundError):
        entry.read()


def test_duckdb_fetches_no_extension():
    settings = [f"current_setting('auto{verb}_known_extensions')" for verb in ("install", "load")]
    with open_workspace("test") as workspace:
        assert workspace.fetch(f"SELECT {', '.join(settings)}") == [(False, False)]


def test_ctrl_c_during_a_query_is_an_interrupt():
    with pytest.raises(KeyboardInterrupt), open_workspace("test") as workspace:
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        workspace.fetch("SELECT max(hash(range)) FROM range(5_000_000_000)")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_table_with_languages_leaves_no_thread_to_fork_and_loads_no_detector():
    program = """if True:
        import os, sys, numpy
        from pan_profiler.formats.corpus import open_authors
        from pan_profiler.formats.options import ReadOptions
        before = os.listdir("/proc/self/task")
        with open_authors(["examples/posts.csv"], ReadOptions(lang="en")):
            print(os.listdir("/proc/self/task") == before, "py3langid" in sys.modules)
    """
    result = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert result.stdout.split() == [b"True", b"False"], result.stderr


def test_an_author_has_an_entry_in_each_group(tmp_path):
    (tmp_path / "t.csv").write_text("author,lang,Year,text\na,en,1,x\na,en,2,y\na,en,1.0,z\n")
    with open_authors([tmp_path / "t.csv"], ReadOptions(group_column="year")) as entries:
        assert [(e.id, e.group, e.documents) for e in entries] == [
            ("a", "1", ["x", "z"]),
            ("a", "2", ["y"]),
        ]


def test_truth_is_read_without_texts_or_a_language(tmp_path):
    (tmp_path / "t.csv").write_text("author,text,gender\na,Some English words here,F\n")
    (author,) = read_table_truth(tmp_path / "t.csv", ReadOptions()).authors
    assert author == pp.Author("a", "", (), {"gender": "female"})


def test_a_data_frame_of_truth_needs_no_texts():
    frame = pd.DataFrame({"id": ["a", "b"], "gender": ["F", "M"], "source": "survey"})
    assert read_table_truth(frame, ReadOptions()).labels("gender") == ["female", "male"]


def test_rows_are_text_in_every_format(tmp_path):
    pd.DataFrame({"ID": [2**62 + 1], "A b": [None], "p": [0.25]}).to_parquet(tmp_path / "t.parquet")
    assert list(table_rows(tmp_path / "t.parquet")) == [
        {"id": str(2**62 + 1), "a_b": "", "p": "0.25"}
    ]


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
    assert sorted(result["id"] for result in answers(run / "en").values()) == sorted(ids)


@settings(max_examples=25)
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
    (documents,) = pp.load_corpus(path, lang="xx", truth=False).texts
    assert [text.strip(" ") for text in documents] == [text.strip(" ") for text in texts]


def test_a_table_is_written_through_a_link(unseen, models, tmp_path):
    (tmp_path / "link.csv").symlink_to("real.csv")
    cli("predict", "-i", unseen, "-m", models, "--table", tmp_path / "link.csv")
    assert len(table(tmp_path / "real.csv")) == 12
