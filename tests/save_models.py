"""Record a tiny model of each kind, with its answers: run once, when a format is introduced.

The folders of earlier formats stay as they are, since users hold models like them.
"""

import json
from pathlib import Path

from conftest import CYRILLIC, texts_for

import pan_profiler as pp
from pan_profiler.formats.pan.tasks import TASKS
from pan_profiler.store.migrations import FORMAT

FOREST = {"classifier": "forest", "features": "lsa+tfidf", "components": 4, "trees": 3}
KINDS = {
    "stack": ("stack", "pan15", {}),
    "insa": ("insa", "pan17", {"stop_words": True}),
    "insa-forest": ("insa-successive", "pan17", FOREST),
    "cic-1": ("cic-1", "rusprofiling", {}),
    "cic-3": ("cic-3", "rusprofiling", {}),
    "cic-4": ("cic-4", "rusprofiling", {}),
    "ngram": ("ngram", "pan17", {}),
    "majority": ("majority", "pan15", {}),
    "ldr": ("ldr", "pan17", {"min_df": 2}),
}
EXTRA = ["Я была рада 😀 <b>Ёлка</b> #Tag https://t.co/x", "Я купил хлеб"]


def author(number, task):
    gender, kind = ("female", "male")[number % 2], number // 2 % 2
    values = {"gender": gender, "variety": ("egypt", "gulf")[kind], "open": str(kind / 2)}
    labels = {name: value for name, value in values.items() if name in task.names}
    texts = texts_for(list(labels.values()), number, CYRILLIC, 2)
    return pp.Author(str(number), "ru", [*texts, EXTRA[number % 2]], labels, "made up")


if __name__ == "__main__":
    for name, (system, year, parameters) in KINDS.items():
        folder = Path(__file__).with_name("saved-models") / f"format-{FORMAT}" / name
        authors = [author(number, TASKS[year]) for number in range(20)]
        model = pp.train(pp.Corpus(authors[:16], TASKS[year]), system, **parameters)
        pp.save_model(model, folder)
        texts = [*(unseen.documents[:1] for unseen in authors[16:]), EXTRA[:1], [""]]
        scores = {
            k: v.ravel().tolist() for k, v in model.final_scores(model.score_all(texts)).items()
        }
        record = json.dumps({"authors": texts, "scores": scores}, ensure_ascii=False)
        (folder / "answers.json").write_text(record + "\n", encoding="utf-8")
