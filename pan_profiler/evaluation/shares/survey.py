"""From a model's predictions for one language to the shares of each population in it."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence

from pan_profiler.core.authors import Labels
from pan_profiler.core.errors import DataError, listing
from pan_profiler.evaluation.shares.population import Population, ShareEstimator
from pan_profiler.model.prediction import Prediction
from pan_profiler.model.trained import Model

_logger = logging.getLogger(__name__)
_ENOUGH_TO_COMPARE = 1_000


def share_estimators(model: Model, wanted: Collection[str], sampled: bool) -> list[ShareEstimator]:
    """One for each label with classes, or for each `wanted` one. Raises if none would work."""
    labels = [label for label, prior in model.priors.items() if prior.classes]
    chosen = [ShareEstimator(model, label) for label in labels if label in wanted or not wanted]
    if not chosen:
        raise DataError(
            f"{model.lang}: shares need a label with classes, and the {model.system} model has "
            + (f"only {', '.join(labels)}" if labels else "only numbers")
        )
    if unknown := sorted(set(wanted) - set(labels)):
        _logger.warning(f"{model.lang}: the model has no classes of {', '.join(unknown)}")
    if not sampled and all(estimator.needs_sample for estimator in chosen):
        raise DataError(f"{model.lang}: {_advice(model)}")
    return chosen


def survey(
    prediction: Prediction,
    estimators: Sequence[ShareEstimator],
    truth: Mapping[str, Labels],
    grouped: bool,
) -> Iterator[Population]:
    """`truth` has the sample's labels by id. The entries' texts must still be open."""
    model = prediction.model
    _warn_of_other_labels(model, truth.values())
    rows_by_group: dict[str, list[int]] = {}
    for row, entry in enumerate(prediction.entries):
        rows_by_group.setdefault(entry.group, []).append(row)
    without_shares: dict[str, list[str]] = {}
    for group, rows in rows_by_group.items():
        usable = [row for row in rows if not prediction.profiles[row].note]
        if not usable:
            continue
        entries = [prediction.entries[row] for row in usable]
        profiles = [prediction.profiles[row] for row in usable]
        sample = [truth.get(entry.id, {}) for entry in entries]
        word_counts, labels = None, {}
        for estimator in estimators:
            if any(estimator.label in known for known in sample):
                labels[estimator.label] = estimator.from_sample(profiles, sample)
            elif estimator.needs_sample:
                without_shares.setdefault(estimator.label, []).append(group)
            else:
                if word_counts is None:
                    spaced = entries[:: len(entries) // _ENOUGH_TO_COMPARE + 1]
                    word_counts = model.language.word_counts([e.documents for e in spaced])
                labels[estimator.label] = estimator.from_model(profiles, word_counts)
        if labels:
            left_out = len(rows) - len(usable)
            yield Population(model.lang, group if grouped else None, len(usable), left_out, labels)
    for label, groups in without_shares.items():
        where = f" in {listing(groups, 'group')}" if grouped else ""
        _logger.warning(f"{model.lang}: no shares of {label}{where}: {_advice(model)}")


def _warn_of_other_labels(model: Model, sample: Collection[Labels]) -> None:
    """A sample that names labels or classes otherwise than the model does gets little from it."""
    if sample and not any(label in known for known in sample for label in model.priors):
        wanted = " or ".join(model.priors)
        _logger.warning(f"{model.lang}: the truth gives no {wanted}, so it is not used")
    for label, prior in model.priors.items():
        given = {known[label] for known in sample if label in known}
        if prior.classes and (others := sorted(given - set(prior.classes))):
            _logger.warning(
                f"{model.lang}: the truth's {label} has {listing(others, 'value')} that the model "
                f"lacks; it knows {', '.join(prior.classes)}"
            )


def _advice(model: Model) -> str:
    sample = "give the labels of a random sample of the authors with -t"
    if model.predictor.held_out_scores:
        return f"the model had too few authors of a class to measure its errors; {sample}"
    return (
        f"this {model.system} model has no held-out scores to correct its counts by; {sample}, "
        "or retrain with this version's stack, which stores them"
    )
