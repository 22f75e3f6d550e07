"""Regenerating models from a manifest, and the shipped models' agreement with theirs."""

import shutil

import pytest
from conftest import CYRILLIC, cli, write_author, write_corpus

import pan_profiler as pp
from pan_profiler.experiments.manifest import read_manifest
from pan_profiler.store.cards import card
from pan_profiler.store.model_store import SHIPPED, ModelStore

PAN17_ARCHIVE = "pan17-author-profiling-training-dataset-2017-03-10"
GENDERS = [("female",), ("male",)]
MODELS = """
[[models]]
system = "ldr"
lang = "en"
corpora = ["pan17"]
recipe = { min_df = 3 }

[[models]]
system = "ldr"
lang = "pt"
corpora = ["pt-reviews"]

[[models]]
system = "ldr"
lang = "ru"
corpora = ["ru-letters"]
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Made-up `corpora`, and `models` trained on them that lie beside their manifest."""
    root = tmp_path_factory.mktemp("release")
    write_corpus(root / "corpora/pan17/en")
    write_corpus(root / "corpora/pt-reviews/pt", GENDERS, 12, "pt")
    write_corpus(root / "corpora/ru-letters/ru", GENDERS, 12, "ru", letters=CYRILLIC)
    corpora_listed = (SHIPPED / "manifest.toml").read_text(encoding="utf-8").split("[[models]]")[0]
    manifest = root / "models/manifest.toml"
    manifest.parent.mkdir()
    manifest.write_text(corpora_listed + MODELS, encoding="utf-8")
    pp.regenerate(root / "corpora", root / "models", manifest=manifest, jobs=1)
    return root


@pytest.fixture
def corpora(release, tmp_path):
    return shutil.copytree(release / "corpora", tmp_path / "corpora")


@pytest.fixture
def regenerate(release, tmp_path):
    def run(source, *flags, status=0):
        paths = (
            "-i",
            source,
            "-o",
            tmp_path / "new",
            "--manifest",
            release / "models/manifest.toml",
        )
        return cli("regenerate", *paths, "--jobs", 1, *flags, status=status).stderr

    return run


def test_a_card_has_the_recipe_scores_credit_and_terms(release):
    english, portuguese = ((release / f"models/ldr/{lang}.md").read_text() for lang in ("en", "pt"))
    assert all(part in english for part in ("min_df = 3", "joint accuracy: 1.0000", "Rangel"))
    assert all(part in portuguese for part in ("alan-barzilay/NLPortugues", "CC BY-NC-SA"))
    assert "stand-in" in portuguese and "stand-in" not in english


@pytest.mark.parametrize(
    ("moved_to", "given"),
    [(PAN17_ARCHIVE, ""), (f"pan17/{PAN17_ARCHIVE}", ""), (PAN17_ARCHIVE, PAN17_ARCHIVE)],
)
def test_pan_2017_under_its_archives_name_gives_the_same_file(
    moved_to, given, release, regenerate, tmp_path
):
    shutil.copytree(release / "corpora/pan17", tmp_path / "elsewhere" / moved_to)
    regenerate(tmp_path / "elsewhere" / given, "--only", "ldr/en")
    new, old = (root / "ldr/en.joblib" for root in (tmp_path / "new", release / "models"))
    assert new.read_bytes() == old.read_bytes()


def test_a_changed_corpus_is_refused_before_any_training(corpora, regenerate, tmp_path):
    write_author(corpora / "ru-letters/ru/a000.xml", ["другой текст"], "ru")
    messages = regenerate(corpora, status=1)
    assert "not those that ldr/ru was trained on" in messages and "--allow-changed" in messages
    assert not list(tmp_path.glob("new/*"))


def test_a_changed_corpus_can_be_allowed(corpora, regenerate, tmp_path):
    write_author(corpora / "ru-letters/ru/a000.xml", ["другой текст"], "ru")
    regenerate(corpora, "--only", "ldr/ru", "--allow-changed")
    assert list(ModelStore(tmp_path / "new").files) == [("ldr", "ru")]


def test_each_missing_corpus_is_named_with_where_to_get_it(regenerate, tmp_path):
    pan, reviews, letters, _ = regenerate(tmp_path, status=1).splitlines()
    assert "lacks pan17/en" in pan and "pan.webis.de" in pan and PAN17_ARCHIVE in pan
    assert "build_corpora.py" in reviews and letters.endswith("--only ru-letters")


def test_progress_shows_without_a_terminal(release, regenerate):
    messages = regenerate(release / "corpora")
    for step in ("checking pan17/en", "model 2 of 3", "ldr/pt: training", "ldr/ru: cross-valid"):
        assert step in messages


@pytest.mark.parametrize(
    ("lang", "folder", "given"),
    [
        ("pt", f"{PAN17_ARCHIVE}/pt", ""),
        ("pt", f"{PAN17_ARCHIVE}/pt", f"{PAN17_ARCHIVE}/pt"),
        ("ru", "rusprofiling.training.20170629", ""),
        ("ru", "rusprofiling.training.20170629", "rusprofiling.training.20170629"),
    ],
)
def test_an_official_corpus_replaces_its_stand_ins(lang, folder, given, regenerate, tmp_path):
    write_corpus(tmp_path / "official" / folder, GENDERS, 18, None, letters=CYRILLIC)
    regenerate(tmp_path / "official" / given, "--official")
    store = ModelStore(tmp_path / "new")
    assert list(store.files) == [("ldr", lang)]
    provenance = store.load("ldr", lang).provenance
    assert ([source.authors for source in provenance.sources], provenance.stands_in_for) == (
        [18],
        "",
    )


def test_a_stand_in_corpus_is_never_taken_for_an_official_one(release, regenerate):
    messages = regenerate(release / "corpora/pt-reviews", "--official", status=1)
    assert "lacks pan17/pt" in messages and "rusprofilinglab" in messages


def test_a_misspelt_model_is_refused_beside_a_right_one(release, regenerate):
    messages = regenerate(release / "corpora", "--only", "ldr/en", "--only", "lrd", status=2)
    assert "no model lrd" in messages


def test_a_misspelt_key_of_the_manifest_is_refused(tmp_path):
    manifest = tmp_path / "manifest.toml"
    manifest.write_text("folds = 3\n" + MODELS.replace("recipe", "recipes"))
    with pytest.raises(pp.DataError, match="recipes"):
        pp.regenerate(tmp_path, tmp_path / "new", manifest=manifest)


def test_the_api_gives_a_table_and_reports_progress(release, tmp_path):
    steps = []
    result = pp.regenerate(
        release / "corpora",
        tmp_path,
        only="ldr/en",
        manifest=release / "models/manifest.toml",
        jobs=1,
        progress=lambda *step: steps.append(step),
    )
    assert repr(result) == f"<RegeneratedModels: 1 model in {tmp_path}>"
    assert result.to_pandas().loc[0, ["corpora", "authors"]].tolist() == ["pan17/en", 36]
    assert steps == [(0, 1), (1, 1)]


def test_shipped_models_are_those_of_the_manifest_with_current_cards():
    store, manifest = ModelStore(), read_manifest(SHIPPED / "manifest.toml")
    assert set(store.files) == {(listed.system, listed.lang) for listed in manifest.models}
    for listed in manifest.models:
        model, path = (
            store.load(listed.system, listed.lang),
            store.files[listed.system, listed.lang],
        )
        trained_on = [source.name for source in model.provenance.sources]
        assert trained_on == [f"{name}/{listed.lang}" for name in listed.corpora]
        assert model.provenance.stands_in_for == manifest.stands_in_for(listed)
        assert path.with_suffix(".md").read_text(encoding="utf-8") == card(model)


def test_shipped_models_fit_in_a_wheel():
    sizes = [path.stat().st_size for path in ModelStore().files.values()]
    assert max(sizes) < 20e6 and sum(sizes) < 90e6
