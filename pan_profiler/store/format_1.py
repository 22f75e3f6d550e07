"""The step from format 1 to format 2.

It works on plain data alone, and spells out what format 1 took for granted, so that it stays right
whatever becomes of the code that wrote that format.
"""

from typing import Any

import numpy as np

from pan_profiler.core.plain import from_plain, to_plain

Plain = dict[str, Any]
_BLOCKS = ("characters", "tokens", "pairs")
_LEARNERS = {"Ridge": "ridge", "Purity": "purity", "Contrast": "nb_ridge"}
_CUE_CLASSES = {"gender": ("female", "male"), "variety": ("brazil", "portugal")}
_CUE_KINDS = 3
_STACK_CLEANING = {
    "retweets": "keep",
    "links": "drop",
    "quoted_lines": "keep",
    "partner_words": "keep",
}


def upgraded(model: Plain) -> Plain:
    model = dict(model)
    model["priors"], model["constraints"] = model.pop("outcomes"), model.pop("ties")
    recipe, predictor = model["recipe"], model["predictor"]
    if predictor["kind"] not in ("Cic", "Lexicon"):
        recipe = recipe | {"class_prior": "even"}
    if predictor["kind"] == "Ngram":
        predictor = predictor | {"recipe": recipe}
    elif predictor["kind"] == "Stack":
        recipe, predictor = recipe | _STACK_CLEANING, _stack(predictor)
    return model | {"recipe": recipe, "predictor": predictor}


def _stack(stack: Plain) -> Plain:
    panel = stack["panel"]
    blocks = dict(zip(_BLOCKS, panel["blocks"], strict=True))
    cleaning = ("drop_retweets", "drop_quoted_lines", "fold_partners", "mark_links")
    learners, calibrations = {}, {}
    for label, combiners in stack["combiners"].items():
        learners[label] = [
            _learner(name, expert)
            for name, block in blocks.items()
            for expert in block["experts"][label]
        ]
        if label in panel["cued"]:
            learners[label] += _cue_learners(label, panel["cued"][label])
        calibrations[label] = [
            {"length": length, "general": _meta_learner(combiner)}
            for length, combiner in zip(stack["lengths"], combiners, strict=True)
        ]
    return {
        "kind": "Stack",
        "extractor": {
            "lang": panel["lang"],
            "cleaning": dict.fromkeys(cleaning, False),
            "character_sizes": panel["character_sizes"],
            "cue_labels": list(panel["cued"]),
        },
        "terms": {name: block["terms"] for name, block in blocks.items()},
        "ensemble": {"learners": learners},
        "piece_length": panel["piece_length"],
        "calibrations": calibrations,
    }


def _learner(block: str, expert: Plain) -> Plain:
    learner = {"learner": _LEARNERS[expert["kind"]], "block": block, "weights": expert["table"]}
    return learner | ({"intercepts": expert["intercepts"]} if "intercepts" in expert else {})


def _cue_learners(label: str, classes: list[str]) -> list[Plain]:
    """Cues were the last three columns. Now each kind has weights that pick out its votes."""
    shown_class = np.equal.outer(_CUE_CLASSES[label], classes)
    learners = []
    for kind in range(_CUE_KINDS):
        codes = np.kron(shown_class, np.eye(_CUE_KINDS)[:, [kind]]).astype(np.int8)
        weights = to_plain({"codes": codes, "scales": np.ones(len(classes), np.float32)})
        learners.append({"learner": "cues", "block": f"{label} cues", "weights": weights})
    return learners


def _meta_learner(combiner: Plain) -> Plain:
    weights = from_plain(np.ndarray, combiner["weights"])
    by_class = weights.reshape(len(weights), len(weights), -1)
    return {"weights": to_plain(by_class), "intercepts": combiner["intercepts"]}
