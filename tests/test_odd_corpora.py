"""What each odd corpus and output folder gets."""

import shutil
import unicodedata
from xml.sax.saxutils import escape

import pytest
from conftest import answers, cli, texts_for, write_author, write_corpus

import pan_profiler as pp
from pan_profiler.formats.pan.author_xml import LARGEST_FILE

TEXTS = [f"{text} café & <3" for text in texts_for(("male", "ireland"), 1, documents=1)] * 2
ESCAPED = "".join(f"<document>{escape(text)}</document>" for text in TEXTS)
PLAIN = f'<author lang="en"><documents>{ESCAPED}</documents></author>'


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{PLAIN}'.encode(encoding)


@pytest.fixture
def source(unseen, tmp_path):
    return shutil.copytree(unseen, tmp_path / "corpus")


SPELLINGS = [
    PLAIN.encode(),
    PLAIN.encode("utf-8-sig"),
    declared("UTF-16"),
    declared("ISO-8859-1"),
    declared("windows-1252"),
    b"\n" + declared("UTF-8"),
    PLAIN.replace('"en"', '"EN" gender="female" class="canada"').encode(),
    PLAIN.replace("document>", "conversation>").encode(),
    PLAIN.replace("<document>", "<document><content>")
    .replace("</document>", "</content></document>")
    .encode(),
    PLAIN.replace(" café ", "\0café\x1b").encode(),
    PLAIN.replace(" café ", "&#0;café&#x1B;").encode(),
    PLAIN.replace("<documents>", "<documents><document/>").encode(),
    ('<!DOCTYPE author SYSTEM "absent.dtd">' + PLAIN).encode(),
    unicodedata.normalize("NFD", PLAIN).encode(),
    ('<!-- <author lang="es"> -->' + PLAIN).encode(),
    (f"<!--{' ' * 2000}-->" + PLAIN).encode(),
    PLAIN.replace("lang=", 'note="a > b" xmlns="urn:x" lang=').encode(),
]


@pytest.mark.parametrize("content", SPELLINGS, ids=range(len(SPELLINGS)))
def test_any_spelling_of_an_author_file_gives_the_same_answer(content, predict, tmp_path):
    clean = write_author(tmp_path / "clean" / "x.xml", TEXTS)
    (tmp_path / "odd").mkdir()
    (tmp_path / "odd" / "x.XML").write_bytes(content)
    ((odd_row,), _), ((clean_row,), _) = predict(tmp_path / "odd"), predict(clean)
    del odd_row["characters"], clean_row["characters"]  # A decomposed letter counts as two.
    assert odd_row == clean_row


def test_one_file_s_encoding_or_fault_does_not_carry_over_to_the_next(predict, tmp_path):
    (tmp_path / "odd").mkdir()
    for number, content in enumerate(SPELLINGS):
        (tmp_path / "odd" / f"{number}a.xml").write_bytes(content)
        (tmp_path / "odd" / f"{number}b.xml").write_bytes(content[:-9])
    rows, _ = predict(tmp_path / "odd", status=1)
    assert len(rows) == len(SPELLINGS)
    assert len({row["variety_probability"] for row in rows}) == 1


def test_a_nul_in_cdata_loses_no_text(tmp_path):
    (tmp_path / "x.xml").write_bytes(
        b'<author lang="en"><document><![CDATA[a\0b]]></document></author>'
    )
    assert pp.load_corpus(tmp_path, truth=False).texts == [["a b"]]


def test_litter_and_a_wrapping_folder_change_nothing(unseen, predict, tmp_path):
    inner = shutil.copytree(unseen, tmp_path / "mes données" / "pan17-test")
    for name in (
        ".DS_Store",
        "en/._u000.xml",
        "__MACOSX/en/u000.xml",
        "README.md",
        "en/photo/u.jpg",
    ):
        (inner / name).parent.mkdir(parents=True, exist_ok=True)
        (inner / name).write_bytes(b"\0\5litter")
    assert predict(inner.parent)[0] == predict(unseen)[0] == predict(unseen / "en")[0]


def test_a_missing_language_is_settled_by_the_models_or_asked_for(predict, tmp_path):
    write_author(tmp_path / "flat" / "x.xml", TEXTS, lang=None)
    assert predict(tmp_path / "flat")[0][0]["lang"] == "en"
    arguments = ("predict", "-i", tmp_path / "flat", "-o", tmp_path / "run")
    assert "--lang" in cli(*arguments, status=1).stderr
    cli(*arguments, "--lang", "EN")
    assert list(answers(tmp_path / "run")) == ["en/x.xml"]


def test_authors_without_text_get_a_note_and_one_warning(source, predict):
    write_author(source / "en" / "empty.xml", [""])
    write_author(source / "en" / "links.xml", ["https://t.co/a", "http://t.co/b"])
    rows, messages = predict(source)
    marked = {row["id"]: row["gender"] for row in rows if row["note"] == "no text"}
    assert marked == {"empty": "", "links": ""}
    assert messages.count("warning") == 1 and "2 authors (empty, links)" in messages


def test_another_script_is_flagged(source, predict):
    write_author(
        source / "en" / "cyr.xml", ["Сегодня на улице очень холодно @friend https://t.co/a"]
    )
    rows, messages = predict(source)
    assert [(row["id"], row["note"]) for row in rows if not row["gender"]] == [
        ("cyr", "other language")
    ]
    assert "other language" in messages


def test_a_corpus_without_text_is_an_error(predict, tmp_path):
    write_author(tmp_path / "ids" / "x.xml", ["", ""])
    rows, messages = predict(tmp_path / "ids", status=1)
    assert not rows and "no text at all" in messages


def test_bad_files_do_not_stop_the_others(source, predict):
    (source / "en" / "bad.xml").write_text(
        '<author lang="en">\n<document>a & b</document></author>'
    )
    (source / "en" / "gone.xml").symlink_to("nowhere")
    with open(source / "en" / "huge.xml", "wb") as file:
        file.truncate(LARGEST_FILE + 1)
    rows, messages = predict(source, status=1)
    assert len(rows) == 12
    for cause in ("bad.xml, line 2: not well-formed", "gone.xml: No such file", "limit of 32 MB"):
        assert cause in messages


def test_a_language_without_a_model_does_not_stop_the_others(source, predict):
    write_author(source / "nl" / "x.xml", ["goedemorgen"], "nl")
    rows, messages = predict(source, status=1)
    assert [row["note"] for row in rows] == [""] * 12 + ["no model"]
    assert "no stack model for nl" in messages and "stack (en)" in messages


@pytest.mark.parametrize("entity", ['"inner"', 'SYSTEM "secret.txt"'])
def test_entities_are_never_expanded(entity, source, predict):
    (source / "en" / "secret.txt").write_text("secret words")
    body = '<author lang="en"><document>&e;</document></author>'
    (source / "en" / "e.xml").write_text(f"<!DOCTYPE author [<!ENTITY e {entity}>]>{body}")
    rows, messages = predict(source, status=1)
    assert len(rows) == 12 and "e.xml: declares XML entities" in messages


def test_a_file_name_cannot_steer_the_terminal(source, predict):
    write_author(source / "en" / "a\x1b[2J.xml", TEXTS)
    rows, messages = predict(source, status=1)
    assert len(rows) == 12 and "\x1b" not in messages and "x1b[2J" in messages


def test_an_earlier_run_is_replaced_only_on_request(source, models, tmp_path):
    run = source / "run"
    arguments = ("predict", "-m", models, "-o", run, "-i")
    cli(*arguments, source)
    first = answers(run)
    cli(*arguments, source)
    other = write_corpus(tmp_path / "other", authors=1, prefix="z")
    assert "--overwrite" in cli(*arguments, other, status=1).stderr
    assert answers(run) == first and len(first) == 12
    (run / ".tracking-results.yml").write_text("kept")
    cli(*arguments, other, "--overwrite")
    assert {path.name for path in run.rglob("*.*")} == {"z000.xml", ".tracking-results.yml"}


def test_training_names_what_it_leaves_out(corpus, tmp_path):
    folder = shutil.copytree(corpus / "en", tmp_path / "en")
    (folder / "a000.xml").rename(folder / "stray.xml")
    messages = cli("train", "-i", folder, "-o", tmp_path / "m").stderr
    assert "1 id (a000)" in messages and "1 file (stray)" in messages and "35 authors" in messages


def test_training_refuses_a_label_with_one_class(tmp_path):
    folder = write_corpus(tmp_path / "en", [("male", "canada"), ("female", "canada")], 6)
    assert (
        "has the variety canada"
        in cli("train", "-i", folder, "-o", tmp_path / "m", status=1).stderr
    )


def test_training_never_merges_a_test_set_found_beside_it(tmp_path):
    write_corpus(tmp_path / "all" / "train" / "en", authors=6)
    write_corpus(tmp_path / "all" / "test" / "en", authors=6, prefix="t")
    assert (
        "two corpora" in cli("train", "-i", tmp_path / "all", "-o", tmp_path / "m", status=1).stderr
    )


def test_workers_and_neighbours_do_not_change_an_answer(predict, tmp_path):
    for number in range(30):
        texts = texts_for(("male", str(number)), number, documents=900 if number else 1)
        write_author(tmp_path / "big" / f"{number:02}.xml", texts)
    rows, _ = predict(tmp_path / "big", "--jobs", 2)
    assert rows == predict(tmp_path / "big", "--jobs", 1)[0]
    assert rows[:1] == predict(tmp_path / "big" / "00.xml")[0]


def test_stray_xml_beside_the_language_folders_does_not_stop_the_authors(source, predict):
    (source / "readme.xml").write_text("<info/>")
    assert len(predict(source)[0]) == 12
    (source / "index.xml").write_text("<info/>")
    rows, messages = predict(source, status=1)
    assert len(rows) == 12 and "index.xml: the root element is <info>" in messages
