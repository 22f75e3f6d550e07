"""Model files: plain data, the same every time, never half-written, and lasting."""

import errno
import gzip
import json
import os
import pickle
import shutil
from dataclasses import dataclass
from pathlib import Path

import joblib
import numpy as np
import pytest
from conftest import cli, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.core.plain import from_plain, stored, to_plain
from pan_profiler.store.migrations import FORMAT
from pan_profiler.store.model_file import load_model

SAVED = Path(__file__).with_name("saved-models")


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_the_same_corpus_gives_the_same_bytes_on_any_number_of_cores(corpus, models, tmp_path):
    cli("train", "-i", corpus, "-o", tmp_path, "--jobs", 1)
    assert (tmp_path / "stack/en.joblib").read_bytes() == (models / "stack/en.joblib").read_bytes()


def test_joblib_opens_a_model_and_it_holds_no_word_or_id(corpus, models):
    data = joblib.load(models / "stack/en.joblib")
    assert data["format"] == FORMAT and data["provenance"]["sources"][0]["authors"] == 36
    content = gzip.decompress((models / "stack/en.joblib").read_bytes())
    author = pp.load_corpus(corpus).authors[0]
    words = [word for word in author.documents[0].split() if len(word) > 4]
    assert not [word for word in (author.id, str(corpus), *words) if word.encode() in content]


@pytest.mark.parametrize(
    "folder", sorted(SAVED.glob("format-*/*/")), ids=lambda p: f"{p.parent.name}/{p.name}"
)
def test_models_of_every_released_format_give_their_recorded_answers(folder):
    (path,) = folder.glob("*/*.joblib")
    record, model = json.loads((folder / "answers.json").read_text()), load_model(path)
    for label, scores in model.final_scores(model.score_all(record["authors"])).items():
        assert scores.ravel().tolist() == pytest.approx(record["scores"][label], abs=1e-4)


def test_there_are_saved_models_for_the_current_format():
    assert len(list(SAVED.glob(f"format-{FORMAT}/*/answers.json"))) >= 8


@pytest.mark.parametrize("fault", ["code", "newer", "cut", "flipped", "empty", "other"])
def test_a_bad_model_is_refused_with_the_reason(fault, unseen, models, tmp_path):
    good = (models / "stack/en.joblib").read_bytes()
    content, reason = {
        "code": (pickle.dumps(Trap(tmp_path / "ran")), "would import"),
        "newer": (pickle.dumps({"format": FORMAT + 1}), "upgrade"),
        "cut": (good[:-30], "damaged"),
        "flipped": (good[:900] + bytes([good[900] ^ 1]) + good[901:], "damaged"),
        "empty": (b"", "damaged"),
        "other": (pickle.dumps([1]), "not a pan-profiler model"),
    }[fault]
    (tmp_path / "stack").mkdir()
    (tmp_path / "stack/en.joblib").write_bytes(content)
    message = cli("predict", "-i", unseen, "-m", tmp_path, "-o", tmp_path / "run", status=1).stderr
    assert "en.joblib" in message and reason in message and not (tmp_path / "ran").exists()


@given(st.data())
def test_a_model_with_any_part_replaced_works_or_is_refused(tmp_path_factory, data):
    source = data.draw(st.sampled_from(sorted(SAVED.glob("format-*/*/*/*.joblib"))))
    holder = root = pickle.loads(gzip.decompress(source.read_bytes()))
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (
            isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5))
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 10**12, 0.5, "x", b"", [], {}, [0]]))
    path = tmp_path_factory.getbasetemp() / "fuzzed.joblib"
    path.write_bytes(pickle.dumps(root))
    try:
        model = load_model(path)
    except pp.DataError as error:
        assert str(path) in str(error)
    else:
        authors = json.loads((source.parents[1] / "answers.json").read_text())["authors"]
        assert len(model.profile(authors)) == len(authors)


@pytest.mark.parametrize(
    ("error", "status"), [(OSError(errno.ENOSPC, "No space left"), 1), (KeyboardInterrupt(), 130)]
)
def test_a_failed_write_leaves_the_old_model(error, status, unseen, models, tmp_path, monkeypatch):
    def fail(descriptor):
        raise error

    folder = shutil.copytree(models, tmp_path / "m")
    monkeypatch.setattr(os, "fsync", fail)
    cli("train", "-i", unseen, "-o", folder, status=status)
    assert os.listdir(folder / "stack") == ["en.joblib"]
    assert (folder / "stack/en.joblib").read_bytes() == (models / "stack/en.joblib").read_bytes()


def test_train_replaces_only_its_files_and_predict_picks_by_language(corpus, models, tmp_path):
    folder = shutil.copytree(models, tmp_path / "m")
    source = shutil.copytree(corpus, tmp_path / "both")
    write_corpus(source / "es", lang="es")
    cli("train", "-i", source, "-o", folder, "--system", "ldr")
    arguments = ("predict", "-i", source, "-m", folder, "-o", tmp_path / "run")
    assert "en: stack" in cli(*arguments).stderr
    assert "en: ldr" in cli(*arguments, "--system", "en=ldr").stderr


def plain(path):
    return pickle.loads(gzip.decompress(path.read_bytes()))


def arrays_in(value):
    if isinstance(value, dict) and "bytes" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(item)


@pytest.mark.parametrize("fault", ["short", "nan"])
@pytest.mark.parametrize("folder", sorted(SAVED.glob("format-2/*/")), ids=lambda p: p.name)
def test_a_model_with_any_array_spoilt_is_refused_or_answers_as_before(folder, fault, tmp_path):
    (source,) = folder.glob("*/*.joblib")
    data, path = plain(source), tmp_path / "spoilt.joblib"
    authors, refused = json.loads((folder / "answers.json").read_text())["authors"], 0
    for array in list(arrays_in(data))[:40]:
        intact, values = dict(array), from_plain(np.ndarray, array)
        if fault == "nan" and values.dtype.kind != "f":
            continue
        array |= to_plain(values[1:] if fault == "short" else np.full_like(values, np.nan))
        path.write_bytes(pickle.dumps(data))
        try:
            model = load_model(path)
        except pp.DataError:
            refused += 1
        else:
            assert fault == "short" or not values.size
            assert "nan" not in repr(model.profile(authors))
        array |= intact
    assert refused


def test_a_model_with_weights_that_are_not_finite_is_not_saved(corpus, tmp_path):
    model = pp.train(pp.load_corpus(corpus), "ngram")
    model.predictor.svms["gender"].weights[5] = np.inf
    with pytest.raises(pp.DataError, match="not all finite"):
        pp.save_model(model, tmp_path)
    assert not list(tmp_path.rglob("*.joblib"))


@pytest.mark.parametrize(
    "content",
    [gzip.compress(pickle.dumps(bytes(10**7))), pickle.dumps([None] * 10**6)],
    ids=["bytes", "values"],
)
def test_a_file_that_would_take_far_more_memory_than_its_size_is_refused(content, tmp_path):
    (tmp_path / "en.joblib").write_bytes(content)
    with pytest.raises(pp.DataError, match="more than the limit"):
        load_model(tmp_path / "en.joblib")


@pytest.mark.parametrize("folder", sorted(SAVED.glob("format-1/*/")), ids=lambda p: p.name)
def test_a_model_of_format_1_is_saved_again_whole(folder, tmp_path):
    (path,) = folder.glob("*/*.joblib")
    model, authors = load_model(path), json.loads((folder / "answers.json").read_text())["authors"]
    again = load_model(pp.save_model(model, tmp_path))
    assert again.profile(authors) == model.profile(authors)
    assert plain(path)["recipe"].items() <= again.recipe.items()
    assert again.provenance.sources[0].digest == plain(path)["provenance"]["sources"][0]["digest"]


def test_a_model_of_format_1_names_the_cleaning_that_it_keeps():
    model = load_model(SAVED / "format-1/stack-en/stack/en.joblib")
    kept = {"retweets": "keep", "partner_words": "keep", "class_prior": "even"}
    assert kept.items() <= model.recipe.items()


def test_a_stored_field_can_be_renamed_or_added_in_the_code():
    @stored("Example", "added", new_name="old_name")
    @dataclass(frozen=True)
    class Example:
        new_name: int
        added: str = "default"

    assert from_plain(Example, {"kind": "Example", "old_name": 3}) == Example(3)
    assert to_plain(Example(3))["old_name"] == 3
    with pytest.raises(TypeError, match="stored name"):
        stored("Example", "added", "old_name")(Example)
