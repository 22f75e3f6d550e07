"""A model's card, made from its file alone."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from pan_profiler.model.trained import Model

_USE = """## Intended use

Research on corpora: baselines, replications and aggregate measurements.

## Limits

- The labels are the corpora's own. Gender is binary in them, and is not how every author would describe themselves.
- An answer is a statistical guess. It is no ground for a decision about a person.
- The model has learnt the topics and stereotypes of its corpus's time and genre. It is less accurate on other genres, later years and short texts.
- Its terms are stored as 64-bit hashes, with no text or author id. Whoever guesses a term can still test whether it is there.
"""  # noqa: E501


def stand_in_notice(model: Model) -> str:
    """Empty unless the model was trained on other corpora in place of an official one."""
    official = model.provenance.stands_in_for
    retrain = "pan-profiler regenerate --official -i CORPUS -o MODELS"
    return official and f"a stand-in, not trained on {official}; with that corpus, run: {retrain}"


def card(model: Model) -> str:
    origin = model.provenance
    lines = [f"# {model.system} for {model.lang}", ""]
    if notice := stand_in_notice(model):
        lines += [
            f"**This model is {notice}**",
            "",
            "No score here compares with a published one.",
            "",
        ]
    for label, outcome in model.priors.items():
        lines.append(f"- {label}: {', '.join(outcome.classes) or 'a number'}")
    lines += [
        f"- task: {model.task}",
        f"- features: {model.predictor.feature_count:,}",
        "",
        "## Corpora",
    ]
    for source in origin.sources:
        lines += ["", f"### {source.name}", "", f"- authors: {source.authors:,}"]
        for label, counts in source.counts.items():
            sizes = ", ".join(f"{name} {size}" for name, size in counts.items())
            lines.append(f"- {label}: {sizes or 'not given'}")
        facts = {"credit": source.credit, "terms": source.terms, "SHA-256": source.digest}
        lines += [f"- {name}: {value}" for name, value in facts.items() if value]
    lines += ["", "## Scores", ""]
    if origin.scores:
        lines += [
            f"{origin.folds}-fold cross-validation by author, seed 0. These are not test scores.",
            "",
        ]
        lines += [f"- {name}: {score:.4f}" for name, score in origin.scores.items()]
    else:
        lines.append("Not measured: `train --folds` keeps cross-validated scores.")
    recipe = _settings_lines(model.recipe)
    made_with = ", ".join(f"{name} {version}" for name, version in origin.versions.items())
    lines += [
        "",
        "## Recipe",
        "",
        "```",
        *recipe,
        "```",
        "",
        f"Trained with {made_with}.",
        "",
        _USE,
    ]
    return "\n".join(lines)


def _settings_lines(recipe: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """The parameters as TOML, which `--recipe` takes."""
    for name, value in recipe.items():
        key = prefix + (name if name.isidentifier() else json.dumps(name, ensure_ascii=False))
        if isinstance(value, dict):
            yield from _settings_lines(value, f"{key}.")
        else:
            yield f"{key} = {json.dumps(value)}"
