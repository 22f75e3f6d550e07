"""`explain`, for one author and over a corpus. The texts are model-written or made up."""

import doctest
import math
import re

import pytest
from conftest import EXAMPLE, ROOT, cli, cli_json, texts_for, words_of, write_author, write_corpus
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import pan_profiler as pp
from pan_profiler.core.authors import text_length
from pan_profiler.model.deletion import even_sample

TEXTS = ["The train was late again", "Lovely tea with mum in Dublin", "The tea was cold"]


@pytest.fixture(scope="module")
def model(models):
    return pp.load_model("en", models=models)


def log_odds(model, texts, label, value):
    probability = model.profile([texts])[0].probabilities[label][value]
    return math.log(probability / (1 - probability))


def deleted(word, texts):
    return [re.sub(rf"(?i)\b{word}\b", "", text) for text in texts]


def test_an_effect_is_what_deleting_the_text_costs():
    model = pp.load_model("en")
    explanation = pp.explain(TEXTS, model, top=50)
    answer = explanation.profile.labels["variety"]
    whole = log_odds(model, TEXTS, "variety", answer)
    assert {"tea", "dublin"} <= {item.text for item in explanation.evidence["variety"]}
    for item in explanation.evidence["variety"]:
        rest = log_odds(model, deleted(item.text, TEXTS), "variety", answer)
        assert item.effect == pytest.approx(whole - rest, abs=1e-3)


def test_an_explanation_has_a_short_repr_and_a_table():
    explanation = pp.explain(TEXTS, pp.load_model("en"), top=3)
    assert re.fullmatch(
        r"<Explanation: gender \w+, .{10,40} 6 items of evidence>", repr(explanation)
    )
    assert list(explanation.to_pandas()["label"]) == ["gender"] * 3 + ["variety"] * 3


@pytest.mark.parametrize("passed_on", ["RT @pal: The tea in Toronto", "> The tea in Toronto"])
def test_words_that_the_model_leaves_out_are_not_listed_or_counted(model, passed_on):
    texts = texts_for(["female", "canada"], 1)
    with_others = [*texts, f"{passed_on} {texts[0]}"]
    assert pp.explain(with_others, model, 99).rows == pp.explain(texts, model, 99).rows


def test_retweets_are_listed_for_a_system_that_reads_them():
    explanation = pp.explain([*TEXTS, "RT @pal: Snow in Toronto"], pp.load_model("en", "insa"), 99)
    assert "toronto" in {row["text"] for row in explanation.rows}


def test_a_very_long_text_is_measured_on_a_sample(model, monkeypatch):
    monkeypatch.setattr("pan_profiler.model.explanation._LONGEST_TEXT", 2_000)
    monkeypatch.setattr("pan_profiler.model.explanation._SAMPLE", 1_000)
    texts = texts_for(["female", "canada"], 1, documents=150)
    explanation = pp.explain(texts, model, top=3)
    assert explanation.profile == model.profile([texts])[0]
    assert explanation.measured_share == pytest.approx(1_000 / text_length(texts), rel=0.1)
    assert explanation.evidence["gender"][0].text in words_of("0female")


@given(st.lists(st.integers(0, 3_000), max_size=8), st.integers(1, 20_000))
def test_a_sample_is_whole_words_of_about_the_size_asked_for(word_counts, characters):
    documents = ["word " * count for count in word_counts]
    sample = even_sample(documents, characters)
    assert set(" ".join(sample).split()) <= {"word"}
    assert abs(text_length(sample) - min(characters, text_length(documents))) <= 2_010


def test_each_class_is_moved_most_by_its_own_words(model, unseen, monkeypatch):
    monkeypatch.setattr("pan_profiler.model.word_effects._MOST_CANDIDATES", 25)
    rows = pp.explain_corpus(unseen, model, top=2).rows
    assert len(rows) == 2 * 5
    for row in rows:
        assert row["text"] in words_of(f"{['gender', 'variety'].index(row['label'])}{row['value']}")


def test_an_effect_over_a_corpus_is_the_mean_over_all_its_authors(model, unseen):
    authors = [author.documents for author in pp.load_corpus(unseen).authors]
    for row in pp.explain_corpus(unseen, model, top=1).rows:
        effects = [
            log_odds(model, texts, row["label"], row["value"])
            - log_odds(model, deleted(row["text"], texts), row["label"], row["value"])
            for texts in authors
        ]
        assert row["effect"] == pytest.approx(sum(effects) / len(authors), abs=0.01)
        assert row["share"] == sum(row["text"] in " ".join(texts) for texts in authors) / 12


def test_a_corpus_is_listed_by_the_effect_over_all_authors(model, unseen):
    rows = pp.explain_corpus(unseen, model, top=12).rows
    effects = [row["effect"] for row in rows if row["value"] == "male"]
    assert len(effects) > 5
    assert effects == sorted(effects, reverse=True)


def test_a_cue_is_named_as_one_over_a_corpus(tmp_path):
    for name, text in {"a": "Я пришёл домой.", "b": "Я пришла домой."}.items():
        write_author(tmp_path / f"{name}.xml", [text], "ru")
    rows = pp.explain_corpus(tmp_path, top=1).rows
    assert [(row["value"], row["text"], row["kind"]) for row in rows] == [
        ("female", "пришла", "cue"),
        ("male", "пришёл", "cue"),
    ]


def test_a_number_is_explained_in_both_directions(tmp_path):
    path = tmp_path / "posts.csv"
    lines = [
        f"a{number},{number % 2 + number / 100},{' '.join(texts_for([str(number % 2)], number))}"
        for number in range(20)
    ]
    path.write_text("\n".join(["author,mood,text", *lines]))
    model = pp.train(pp.load_corpus(path, lang="en", labels="mood:number"))
    higher, lower = pp.explain_corpus(path, model, top=1, lang="en").rows
    assert (higher["value"], lower["value"]) == ("higher", "lower")
    assert higher["text"] in words_of("01")
    assert lower["text"] in words_of("00")


def test_the_command_explains_each_language_of_a_corpus_within_80_columns():
    lines = cli("explain", "-i", EXAMPLE, "--top", 2).stdout.splitlines()
    assert {"en gender: female", "es gender: male"} <= set(lines)
    assert max(map(len, lines)) <= 80


def test_the_json_of_a_corpus_is_the_same_on_any_number_of_cores(models, unseen):
    one, two = (cli_json("explain", "-i", unseen, "-m", models, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert one["en"]["authors"] == 12


def test_an_author_is_chosen_by_id():
    assert cli_json("explain", "-i", EXAMPLE, "--author", "ben")["id"] == "ben"
    assert "no author zed" in cli("explain", "-i", EXAMPLE, "--author", "zed", status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--author", "a"]])
def test_the_report_has_a_bar_for_each_item_and_keeps_text_as_text(tmp_path, flags):
    for name in "ab":
        write_author(tmp_path / "en" / f"{name}.xml", [*TEXTS, "I <3 this & that"])
    report = tmp_path / "words.html"
    shown = cli("explain", "-i", tmp_path / "en", "--top", 99, "--html", report, *flags).stdout
    page = html.parse(report)
    assert len(page.xpath("//rect")) == len(re.findall(r"(?m)^[+-]\d", shown))
    assert "<bdi>&lt;</bdi>" in report.read_text()


def test_the_report_never_replaces_an_input(tmp_path):
    path = write_author(tmp_path / "a.xml", TEXTS)
    before = path.read_bytes()
    cli("explain", "-i", path, "--html", path, status=1)
    assert path.read_bytes() == before


def test_a_bad_file_or_an_author_without_text_does_not_stop_a_corpus(models, tmp_path):
    folder = write_corpus(tmp_path / "en", authors=6)
    write_author(folder / "empty.xml", [""])
    (folder / "broken.xml").write_bytes(b"\0")
    result = cli("explain", "-i", folder, "-m", models, status=1)
    assert "broken.xml" in result.stderr
    assert "over 6 authors" in " ".join(result.stdout.split())


def test_a_corpus_without_text_is_refused(tmp_path):
    for name in "ab":
        write_author(tmp_path / f"{name}.xml", [""])
    with pytest.raises(pp.DataError, match="no author has text"):
        pp.explain_corpus(tmp_path)


def test_the_python_examples_in_the_docs_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile("docs/explain.md", module_relative=False)
    assert outcome.attempted and not outcome.failed
