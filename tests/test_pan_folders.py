"""File names that hold labels, unsupported tasks, and the limits of an author file."""

import pytest
from conftest import answers, cli, cli_json, texts_for, write_author, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import pan_profiler as pp
from pan_profiler.formats.pan.author_xml import LARGEST_FILE
from pan_profiler.formats.pan.file_names import LabelledName, parse_name

PEOPLE = {
    "pan13": [("10s", "female"), ("30s", "male")],
    "pan14": [("18-24", "FEMALE"), ("65-xx", "MALE")],
}


def write_named(folder, people, prefix, named_as=None):
    """Authors who write as `people` do. Their names give `named_as`, or the true labels."""
    for number in range(12):
        labels = (named_as or people)[number % 2]
        texts = texts_for(people[number % 2], f"{prefix}{number}")
        write_author(folder / f"{prefix}_{number}_en_{'_'.join(labels)}.xml", texts, None)
    return folder


@pytest.fixture(params=PEOPLE)
def year(request, tmp_path):
    """The task's name, once `tmp_path/m` holds a model trained on the truth in its file names."""
    training = write_named(tmp_path / "training", PEOPLE[request.param], "a")
    cli("train", "-i", training, "-o", tmp_path / "m", "--system", "ngram")
    return request.param


def test_a_result_has_the_first_part_of_the_name_as_its_id(year, tmp_path):
    test = write_named(tmp_path / "test", PEOPLE[year], "u", [("xxx", "xxx")] * 2)
    cli("predict", "-i", test, "-m", tmp_path / "m", "-o", tmp_path / "run")
    expected = {"id": "u_0", "lang": "en", "age_group": PEOPLE[year][0][0], "gender": "female"}
    genre = {"type": "twitter"} if year == "pan14" else {}
    assert answers(tmp_path / "run")["u_0.xml"] == expected | genre


@pytest.mark.parametrize(("swapped", "ranking"), [(False, 1), (True, 0)])
def test_labels_in_a_name_are_scored_against_and_never_predicted_from(
    swapped, ranking, year, tmp_path
):
    named_as = PEOPLE[year][::-1] if swapped else None
    test = write_named(tmp_path / "test", PEOPLE[year], "u", named_as)
    cli("predict", "-i", test, "-m", tmp_path / "m", "-o", tmp_path / "run")
    scores = cli_json("evaluate", "-i", tmp_path / "run", "-t", test)
    (run,) = scores["runs"]
    assert (scores["task"], run["ranking"], run["missing"]) == (year, ranking, 0)


def test_these_years_rank_by_joint_accuracy(year, tmp_path):
    (young, female), (old, _) = PEOPLE[year]
    test = write_named(tmp_path / "test", PEOPLE[year], "u", [(young, female), (old, female)])
    cli("predict", "-i", test, "-m", tmp_path / "m", "-o", tmp_path / "run")
    (run,) = cli_json("evaluate", "-i", tmp_path / "run", "-t", test)["runs"]
    assert run["scores"]["en"]["age"] == 1 and run["ranking"] == 0.5


@pytest.mark.parametrize("listed_as", ["u_{}", "u_{}_en_xxx_xxx", "u_{}_en_xxx_xxx.xml"])
def test_a_truth_file_may_list_ids_or_whole_names(listed_as, tmp_path):
    write_named(tmp_path, PEOPLE["pan14"], "u", [("xxx", "xxx")] * 2)
    lines = [f"{listed_as.format(number)}:::MALE:::25-34\n" for number in range(12)]
    (tmp_path / "truth.txt").write_text("".join(lines))
    assert pp.load_corpus(tmp_path).labels("age") == ["25-34"] * 12


def test_one_id_in_two_languages_is_two_authors(tmp_path):
    for name in ("a_en_10s_male", "a_es_20s_female"):
        write_author(tmp_path / f"{name}.xml", ["a text"], None)
    authors = pp.load_corpus(tmp_path).authors
    assert {author.lang: author.labels["age"] for author in authors} == {"en": "10s", "es": "20s"}


def test_a_test_sets_names_are_no_truth(tmp_path):
    with pytest.raises(pp.DataError, match="has no truth"):
        pp.load_corpus(write_named(tmp_path, PEOPLE["pan13"], "u", [("xxx", "xxx")] * 2))


@given(
    st.text("abx019_-", min_size=1),
    st.sampled_from(["20s", "25-34", "65-XX", ""]),
    st.sampled_from(["male", "FEMALE", ""]),
)
def test_any_id_comes_back_from_a_labelled_name(author, age, gender):
    stem = f"{author}_ES_{age or 'xxx'}_{gender or 'xxx'}"
    assert parse_name(stem) == LabelledName(author, "es", age, gender)


@pytest.mark.parametrize("stem", ["ada", "ada_en", "ada_en_20s", "ada_en_old_female"])
def test_any_other_name_is_the_id_itself(stem, tmp_path):
    write_author(tmp_path / f"{stem}.xml", ["a text"])
    assert [author.id for author in pp.load_corpus(tmp_path, truth=False).authors] == [stem]


@pytest.mark.parametrize("command", ["predict", "train"])
@pytest.mark.parametrize(
    ("file", "task"),
    [
        ("follower-feeds.ndjson", "celebrity"),
        ("subtask1/train_text.json", "PAN 2023"),
        ("pan23-profiling/input.jsonl", "PAN 2023"),
    ],
)
def test_an_unsupported_task_is_named(command, file, task, tmp_path):
    path = tmp_path / "corpus" / file
    path.parent.mkdir(parents=True)
    path.write_text('{"id": 1, "text": ["a tweet"]}\n')
    message = cli(command, "-i", tmp_path / "corpus", "-o", tmp_path / "out", status=1).stderr
    assert task in message and "not supported" in message


def test_the_stance_subtask_is_named_and_can_be_learnt_as_ones_own_label(tmp_path):
    folder = write_corpus(tmp_path, [("INFAVOR",), ("AGAINST",)], 2)
    with pytest.raises(pp.DataError, match="stance subtask, which is not supported"):
        pp.load_corpus(folder)
    assert pp.load_corpus(folder, labels="stance").labels("stance") == ["infavor", "against"]


def read(tmp_path, body, prologue=""):
    path = tmp_path / "a.xml"
    path.write_text(f'{prologue}<author lang="en"><document>{body}</document></author>')
    return pp.load_corpus(path, truth=False).texts[0]


@pytest.mark.parametrize("form", ["{}", "<![CDATA[{}]]>"])
def test_one_text_may_pass_lxmls_own_limit_of_10_mb(form, tmp_path):
    text = "word " * 2_200_000
    assert [len(document) for document in read(tmp_path, form.format(text))] == [len(text)]


def test_a_file_past_our_limit_is_refused_with_advice(tmp_path):
    with pytest.raises(pp.DataError, match=r"limit of 32 MB.*keep fewer"):
        read(tmp_path, "a" * LARGEST_FILE)


def test_markup_may_pass_lxmls_own_limit_of_256_levels(tmp_path):
    assert read(tmp_path, "<b>" * 2000 + "deep" + "</b>" * 2000) == ["deep"]


def test_markup_nested_too_deeply_is_reported_as_that(tmp_path):
    with pytest.raises(pp.DataError, match="nested past the limit of 2,048 levels; put markup in"):
        read(tmp_path, "<b>" * 3000 + "deep" + "</b>" * 3000)


def test_entities_that_would_multiply_are_still_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(pp.DataError, match="declares XML entities"):
        read(tmp_path, '<a b="&e9;">&e9;</a>', f'<!DOCTYPE author [<!ENTITY e0 "ha">{entities}]>')
