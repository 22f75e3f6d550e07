"""Posts in the shapes that collection tools write. All texts here are model-written."""

import json

import pandas as pd
import pytest
from conftest import ROOT, cli, table

import pan_profiler as pp

CASES = ROOT / "tests" / "cases"


@pytest.fixture
def answer(tmp_path):
    """Profile a file with the shipped models. Gives the rows by id, and the messages."""

    def run(path, *flags, status=0):
        sheet = tmp_path / "answers.csv"
        result = cli("predict", "-i", CASES / path, "--table", sheet, *flags, status=status)
        return {row["id"]: row for row in table(sheet)} if sheet.exists() else {}, result.stderr

    return run


@pytest.fixture
def read(tmp_path):
    """Each author's texts, from a file's content or from its records."""

    def run(content, name="t.jsonl", **keywords):
        if not isinstance(content, str):
            content = "\n".join(map(json.dumps, content))
        (tmp_path / name).write_text(content, encoding="utf-8")
        corpus = pp.load_corpus(tmp_path / name, lang="xx", truth=False, **keywords)
        return {author.id: author.documents for author in corpus.authors}

    return run


def column(rows, name):
    return {author: row[name] for author, row in rows.items()}


@pytest.mark.parametrize(
    ("name", "flags", "texts"),
    [
        ("mixed-text-fields.jsonl", "", {"1": "1", "2": "7"}),
        (
            "deep-field.jsonl",
            "--lang en --author-column did --text-column commit.record.text",
            {"did:example:a": "2", "did:example:b": "1"},
        ),
        ("nested-texts.jsonl", "--text-column texts", {"a": "2", "b": "2"}),
        ("speaker-column.jsonl", "--lang en", {"ann": "2", "bob": "2"}),
        ("id-with-one-duplicate.csv", "", {"ann": "2", "bob": "2"}),
    ],
)
def test_every_text_reaches_its_author(name, flags, texts, answer):
    rows, _ = answer(name, *flags.split())
    assert column(rows, "texts") == texts
    assert all(column(rows, "gender").values())


def test_an_extended_tweet_is_read_whole(answer):
    whole = json.loads((CASES / "extended-tweet.jsonl").read_text())["extended_tweet"]["full_text"]
    assert column(answer("extended-tweet.jsonl")[0], "characters") == {"1": str(len(whole))}


def test_the_columns_are_named_and_a_notice_is_counted(answer):
    rows, messages = answer("stream-notice.jsonl")
    assert list(rows) == ["1", "2"]
    assert "columns used: author: user.id; text: text; language: lang" in messages
    assert "read 2 rows of 2 authors" in messages
    assert "left out 1 row (no post: 1)" in messages


def test_deleted_accounts_are_nobody_and_removed_posts_no_text(answer):
    rows, messages = answer("deleted-author.csv")
    assert column(rows, "note") == {"NA": "", "None": "", "x": "no text", "y": "no text"}
    assert "left out 2 rows (deleted account: 2)" in messages


def test_escaped_texts_get_a_warning(answer):
    assert "the texts of 8 rows look escaped" in answer("escaped-text.csv")[1]


def test_rounded_ids_are_refused(answer):
    assert "row 2: a spreadsheet rounded the id 9.06e+17" in answer("float-ids.csv", status=1)[1]


@pytest.mark.parametrize(
    "rounded",
    [
        *("7.9155723368987E+017", "1E+18", "1e18", "9,06E+17", "9.06e17"),
        *("906000000000000123.0", "906000000000000000"),
    ],
)
def test_a_rounded_id_is_refused_in_every_spelling(rounded, read):
    with pytest.raises(pp.DataError, match="rounded"):
        read(f"author;text\n{rounded};a\n", "t.csv")


def test_ids_are_kept_but_for_a_zero_fraction(read):
    ids = ["12345.0", "12345", "007", "12e345", "906000000000000123", "906000000000000000"]
    authors = read("author,text\n" + "".join(f"{name},a\n" for name in ids), "t.csv")
    assert list(authors) == ids[1:]
    assert authors["12345"] == ["a", "a"]


@pytest.mark.parametrize(
    "content",
    [
        "id,who,text\n1,ann,a\n2,ann,b\n3,bob,c\n3,bob,c\n",
        "id,created_at,text\n1,today,a\n2,today,b\n",
        "id,text\n1350000000000000001,a\n1350000000000000002,b\n",
        "id,user,text\n1,{'id': 5},a\n2,{'id': 5},b\n",
    ],
)
def test_a_post_s_id_is_not_taken_for_its_author(content, read):
    with pytest.raises(pp.DataError, match="--author-column"):
        read(content, "t.csv")


@pytest.mark.parametrize(
    "content", ["id,text,gender\n1,a,f\n2,b,m\n", "id,day,text\n1,x,a\n1,x,b\n2,x,c\n2,x,d\n"]
)
def test_id_is_the_author_where_nothing_speaks_against_it(content, read):
    assert list(read(content, "t.csv")) == ["1", "2"]


def test_an_empty_author_column_gives_way_to_a_filled_one(read):
    assert read("user_id,username,tweet\n,ann,a\n", "t.csv") == {"ann": ["a"]}


def test_rows_without_an_author_are_counted(read, caplog):
    assert read("author,text\na,b\n,c\n", "t.csv") == {"a": ["b"]}
    assert "left out 1 row (no author: 1)" in caplog.text


def test_another_post_beside_the_text_never_stands_in_for_it(read):
    assert read("author,comment,text\na,theirs and longer,mine\n", "t.csv") == {"a": ["mine"]}


def test_a_wrapped_post_beside_a_plain_one_is_another_s(read):
    reply = {
        "user": "ann",
        "text": "mine",
        "post": {"author": "bob", "full_text": "theirs, longer"},
    }
    assert read([reply]) == {"ann": ["mine"]}


@pytest.mark.parametrize("marks", ["retweet;1;12", "is_retweet;FALSCH;N", "retweet_id;NA;"])
def test_counts_and_ways_of_saying_no_mark_no_retweet(marks, read):
    name, first, second = marks.split(";")
    assert read(f"author,text,{name}\na,x,{first}\na,y,{second}\n", "t.csv") == {"a": ["x", "y"]}


def test_a_label_may_be_a_nested_field():
    frame = pd.DataFrame({"user": [{"id": 1, "years": 30}], "text": "a"})
    corpus = pp.load_corpus(frame, lang="en", labels="user.years:number")
    assert corpus.labels("years") == ["30"]
    assert corpus.task.labels[0].numeric


def test_a_field_that_first_appears_late_is_read(read):
    tweets = [{"user": "a", "text": "x"}] * 5000 + [{"user": "b", "text": "", "full_text": "y"}]
    assert read(tweets)["b"] == ["y"]


def test_a_flag_that_names_an_object_lists_its_fields(read):
    with pytest.raises(pp.DataError, match=r"one of their fields: who\.id"):
        read([{"who": {"id": 1}, "text": "a"}], author_column="who")


def test_a_flag_reaches_through_a_list(read):
    record = {"author": "a", "said": [{"Words": "x"}, {"Words": "y"}]}
    assert read([record], text_column="said.words") == {"a": ["x", "y"]}


RETWEET = "RT @user: theirs"
ANN = {"id": 7, "screen_name": "ann"}
TWITTER_1 = [
    {"id": 1, "user": ANN, "text": "cut", "full_text": "mine", "retweeted": True},
    {"id": 2, "user": ANN, "text": "theirs", "retweeted_status": {"id": 5, "text": "theirs, all"}},
    {"id": 3, "user": ANN, "text": "RT @bob: hi", "retweeted_status": {"id": 6, "user": {"id": 9}}},
]
TWITTER_2 = [
    {"id": "1", "author_id": "7", "text": "mi…", "note_tweet": {"text": "mine"}},
    {"id": "2", "author_id": "7", "text": "theirs", "referenced_tweets": [{"type": "retweeted"}]},
    {"id": "3", "author_id": "7", "text": "reply", "referenced_tweets": [{"type": "replied_to"}]},
]
INCLUDES = {"tweets": [{"id": "5", "author_id": "9", "text": "quoted"}]}
TELEGRAM = [
    {"id": 1, "type": "service", "actor": "Ann", "action": "pin_message", "text": ""},
    {"id": 2, "from": "Ann", "from_id": "u7", "text": ["so ", {"type": "bold", "text": "good"}]},
    {"id": 3, "from": "Ann", "from_id": "u7", "text": "theirs", "forwarded_from": "Bob"},
]
EXPORTS = {
    "twitter-1.jsonl": (TWITTER_1, {"7": ["mine", RETWEET, "RT @bob: hi"]}),
    "twitter-1.csv": (
        pd.json_normalize(TWITTER_1).to_csv(),
        {"7": ["mine", RETWEET, "RT @bob: hi"]},
    ),
    "twitter-2-pages.jsonl": (
        [{"includes": INCLUDES, "data": TWITTER_2}, {"meta": {"result_count": 0}}],
        {"7": ["mine", RETWEET, "reply"]},
    ),
    "twitter-2-stream.jsonl": (
        [{"data": tweet, "includes": INCLUDES} for tweet in TWITTER_2],
        {"7": ["mine", RETWEET, "reply"]},
    ),
    "rtweet.csv": (
        '"","user_id","text","is_retweet"\n"1","x7","mine",FALSE\n"2","x7","theirs",TRUE\n',
        {"x7": ["mine", RETWEET]},
    ),
    "reddit.ndjson": (
        [
            {"id": "c", "author": "ann", "body": "comment"},
            {"id": "s", "author": "ann", "title": "Title", "selftext": "words"},
            {"id": "t", "author": "ann", "title": "Only title", "selftext": "[removed]"},
        ],
        {"ann": ["comment", "Title\nwords", "Only title"]},
    ),
    "reddit-listing.json": (
        [{"data": {"children": [{"kind": "t1", "data": {"author": "ann", "body": "mine"}}]}}],
        {"ann": ["mine"]},
    ),
    "mastodon.jsonl": (
        [
            {"id": "1", "account": {"acct": "ann"}, "content": "<p>mine</p>", "reblog": None},
            {"id": "2", "account": {"acct": "ann"}, "content": "theirs", "reblog": {"id": "5"}},
        ],
        {"ann": ["<p>mine</p>", RETWEET]},
    ),
    "bluesky-feed.json": (
        [{"feed": [{"post": {"author": {"did": "did:a"}, "record": {"text": "mine"}}}]}],
        {"did:a": ["mine"]},
    ),
    "bluesky-stream.jsonl": (
        [
            {"did": "did:a", "commit": {"record": {"text": "mine", "langs": ["en"]}}},
            {"did": "did:b", "commit": {"record": {"$type": "app.bsky.feed.like"}}},
        ],
        {"did:a": ["mine"]},
    ),
    "telegram.json": (
        json.dumps(
            {"chats": {"list": [{"name": "Chat", "id": 1, "messages": TELEGRAM}]}}, indent=1
        ),
        {"u7": ["so good", RETWEET]},
    ),
    "discord.json": (
        [
            {
                "guild": {"id": "1"},
                "messages": [
                    {"type": "GuildMemberJoin", "content": "Joined.", "author": {"id": "8"}},
                    {"type": "Default", "content": "mine", "author": {"id": "7"}},
                ],
            }
        ],
        {"7": ["mine"]},
    ),
    "camel-case.csv": ("tweetId,userName,rawContent\n1,ann,mine\n", {"ann": ["mine"]}),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_each_author_s_texts(name, read):
    content, expected = EXPORTS[name]
    assert read(content, name) == expected


def test_one_person_s_archive_is_read_when_the_file_is_named_as_the_author(read):
    archive = 'window.YTD.tweets.part0 = [\n{"tweet": {"id": "1", "full_text": "mine", "x": 1}}\n]'
    with pytest.raises(pp.DataError, match="--author-column filename"):
        read(archive, "ann.js")
    assert read(archive, "ann.js", author_column="filename") == {"ann": ["mine"]}


def test_without_a_column_the_language_is_told_from_the_texts(answer):
    rows, messages = answer("no-language.csv", status=1)
    assert column(rows, "lang") == {"a": "en", "b": "es", "c": "nl", "d": "ru"}
    assert [author for author, row in rows.items() if not row["gender"]] == ["c"]
    assert "model for nl" in messages


def test_an_author_of_no_language_does_not_stop_the_others(answer):
    rows, _ = answer("und-author.csv")
    assert column(rows, "note") == {"a": "", "b": "language unknown", "c": ""}
    assert rows["a"]["lang"] == "en"


def test_a_language_may_be_given_by_name(answer):
    rows, messages = answer("language-name.csv", status=1)
    assert column(rows, "lang") == {"A": "en", "B": "de"}
    assert rows["A"]["gender"]
    assert "told from their texts" not in messages


def test_authors_that_lang_does_not_pick_are_counted(answer):
    rows, messages = answer("lang-drops.csv", "--lang", "en")
    assert list(rows) == ["a"]
    assert "left out 2 authors in other languages than en (es: 1, fr: 1)" in messages


def test_a_forced_language_is_checked_but_not_on_a_few_words(answer, tmp_path):
    texts = {
        "pt": "Hoje cancelaram o barco, por isso vou trabalhar no terminal até o vento parar",
        "es": "Hoy han cancelado el ferri, así que trabajaré desde la terminal hasta que pare",
        "short": "Bom dia",
    }
    pd.DataFrame({"author": list(texts), "text": texts.values()}).to_csv(tmp_path / "t.csv")
    rows, _ = answer(tmp_path / "t.csv", "--lang", "pt")
    assert column(rows, "note") == {"pt": "", "es": "other language", "short": ""}
    assert not rows["es"]["variety"]
    corpus = pp.load_corpus(tmp_path / "t.csv", lang="pt", truth=False)
    assert [row["note"] or "" for row in pp.predict(corpus).rows] == ["", "other language", ""]


ENGLISH = "The ferry is cancelled this morning, so I will be working from the terminal"
DUTCH = "De veerboot vaart vanochtend niet, dus ik werk in de terminal tot de wind gaat liggen"


@pytest.mark.parametrize("cells", [["", "", ""], ["qam", '["en-GB"]', "nl"], ["Klingon", "", ""]])
def test_retweets_and_odd_cells_do_not_set_an_author_s_language(cells):
    texts = ["@bob", ENGLISH, f"RT @bob: {DUTCH} {DUTCH}"]
    frame = pd.DataFrame({"author": "Ann 👩\u200d💻", "lang": cells, "text": texts})
    frame = pd.concat([frame, frame.tail(1)])
    assert pp.load_corpus(frame, truth=False).languages == ["en"]


def test_a_stray_language_is_left_out_of_training_unless_lang_is_given():
    frame = pd.DataFrame({"author": range(30), "gender": "f", "text": [DUTCH] + [ENGLISH] * 29})
    detected = pp.load_corpus(frame)
    assert (detected.languages, len(detected.authors)) == (["en"], 29)
    assert "rare language: 1 author (0)" in detected.warnings[0]
    assert len(pp.load_corpus(frame, lang="fy").authors) == 30


@pytest.mark.parametrize(
    ("marker", "value"),
    [
        ("Is RT", "TRUE"),
        ("retweeted_username", "zed"),
        ("retweet_status_id", "7"),
        ("repost_of", "7"),
    ],
)
def test_a_retweet_is_marked_under_other_names_too(marker, value, read):
    content = f"user,text,{marker},retweet_count,retweeted\na,hers,{value},1,1\na,mine,,1,1\n"
    assert read(content, "t.csv") == {"a": ["RT @user: hers", "mine"]}


def test_namesakes_are_told_apart_by_their_ids(read):
    assert list(read("AuthorID,Author,Content\n1,Sam,x\n2,Sam,y\n", "t.csv")) == ["1", "2"]
    assert list(read("AuthorID,Author,Content\n1,Sam,x\n,Sam,y\n", "t.csv")) == ["Sam"]


def test_an_id_that_several_people_share_is_not_the_author(read):
    with pytest.raises(pp.DataError, match="may be id or reviewerid"):
        read("id,reviewerID,text\nbook,ann,x\nbook,bob,y\n", "t.csv")
    assert list(read("id,nickname,text\n7,ann,x\n7,ann,y\n", "t.csv")) == ["7"]
    assert list(read("id,file_name,text\n7,a,x\n7,b,y\n", "t.csv")) == ["7"]


def test_na_among_numeric_ids_is_no_author(read):
    assert list(read("user_id,text\n12,x\nNA,y\nNA,z\n", "t.csv")) == ["12"]


def test_a_missing_column_lists_long_paths_whole(read):
    record = {"user": "a", "snippet": {"top_level_comment": {"snippet": {"text_original": "x"}}}}
    with pytest.raises(pp.DataError, match=r"snippet\.text_original; name it"):
        read([record])
