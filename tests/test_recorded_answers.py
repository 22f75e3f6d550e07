"""What the shipped models answer on model-written texts, so that no answer changes by accident.

After a change that is meant, record them again: `python -m tests.test_recorded_answers`.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import pan_profiler as pp

FOLDER = Path(__file__).with_name("recorded-answers")
AUTHORS = json.loads((FOLDER / "authors.json").read_text(encoding="utf-8"))
MODEL_FILES = sorted((Path(__file__).parents[1] / "models").glob("*/*.joblib"))
SHIPPED = [f"{path.parent.name}/{path.stem}" for path in MODEL_FILES]
CHANGED = (
    "{} answers differently. A change to the cleaning, the cues or the scoring reaches the models "
    "that users have saved, so it needs a line in the changelog. Write that line, then record the "
    "answers again with `python -m tests.test_recorded_answers`."
)


def scores_of(name):
    """By author and label: the classes' probabilities, or their scores if there are none."""
    system, lang = name.split("/")
    scores = pp.load_model(lang, system).predictor.score(list(AUTHORS[lang].values()))
    return {
        f"{author}: {label}": np.round(rows[index].astype(float), 6).tolist()
        for index, author in enumerate(AUTHORS[lang])
        for label, rows in scores.items()
    }


def record():
    """Write one line for each answer, so that a diff shows which ones moved."""
    models = []
    for name in SHIPPED:
        lines = [f'    "{answer}": {scores}' for answer, scores in scores_of(name).items()]
        models.append(f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }")
    (FOLDER / "scores.json").write_text("{\n" + ",\n".join(models) + "\n}\n")


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_model_answers_as_recorded(name):
    recorded = json.loads((FOLDER / "scores.json").read_text()).get(name, {})
    expected = {answer: pytest.approx(scores, abs=1e-4) for answer, scores in recorded.items()}
    assert scores_of(name) == expected, CHANGED.format(name)


if __name__ == "__main__":
    record()
