"""Published accuracies on the official test sets, and how those sets are told."""

from collections.abc import Sequence

from pan_profiler.evaluation.answers import Answer

# The authors and the varieties of each language.
PAN17_SIZES = {"ar": (1600, 4), "en": (2400, 6), "es": (2800, 7), "pt": (800, 2)}
# Gender, variety and joint accuracy, each for ar, en, es and pt.
_PAN17 = {
    "N-GrAM (1st)": (
        (0.8006, 0.8233, 0.8321, 0.8450),
        (0.8313, 0.8988, 0.9621, 0.9813),
        (0.6831, 0.7429, 0.8036, 0.8288),
    ),
    "Martinc et al. (2nd)": (
        (0.8031, 0.8071, 0.8193, 0.8600),
        (0.8288, 0.8688, 0.9525, 0.9838),
        (0.6825, 0.7042, 0.7850, 0.8463),
    ),
    "Tellez et al. (3rd)": (
        (0.7838, 0.8054, 0.7957, 0.8538),
        (0.8275, 0.9004, 0.9554, 0.9850),
        (0.6713, 0.7267, 0.7621, 0.8425),
    ),
    "INSA Lyon and Uni Passau": (
        (0.6856, 0.7546, 0.6968, 0.6638),
        (0.7544, 0.7588, 0.9168, 0.9750),
        (0.5475, 0.5704, 0.6400, 0.6475),
    ),
    "LDR baseline": (
        (0.7044, 0.7220, 0.7171, 0.7863),
        (0.8250, 0.8996, 0.9625, 0.9875),
        (0.5888, 0.6357, 0.6943, 0.7763),
    ),
    "Best in each cell": (
        (0.8031, 0.8233, 0.8321, 0.8700),
        (0.8313, 0.9004, 0.9625, 0.9875),
        (0.6831, 0.7429, 0.8036, 0.8575),
    ),
}

RUSPROFILING_SETS = ("essays", "Facebook", "Twitter", "reviews", "imitation")
RUSPROFILING_SIZES = (370, 228, 400, 776, 94)
RUSPROFILING_BEST = (0.7838, 0.9342, 0.6825, 0.6186, 0.6596)
RUSPROFILING = {
    "CIC-1": (0.5865, 0.9211, 0.6525, 0.5979, 0.5319),
    "CIC-2": (0.5838, 0.9342, 0.6650, 0.5709, 0.5213),
    "CIC-3": (0.6027, 0.7851, 0.6825, 0.6186, 0.5426),
    "CIC-4": (0.4676, 0.8860, 0.5975, 0.5116, 0.5213),
    "CIC-5": (0.4973, 0.8991, 0.6275, 0.5258, 0.5000),
    "Best participant": RUSPROFILING_BEST,
    "LDR baseline": (0.8141, 0.8596, 0.6759, 0.6581, 0.5532),
}


def published_rows(lang: str, answers: Sequence[Answer]) -> dict[str, dict[str, float]]:
    """Accuracy by system and label, if the truth has an official test set's size and labels."""
    labels = {label for answer in answers for label in answer.truth}
    varieties = {answer.truth.get("variety") for answer in answers}
    if labels == {"gender", "variety"} and PAN17_SIZES.get(lang) == (len(answers), len(varieties)):
        column = list(PAN17_SIZES).index(lang)
        return {
            system: {"gender": gender[column], "variety": variety[column], "joint": joint[column]}
            for system, (gender, variety, joint) in _PAN17.items()
        }
    if labels == {"gender"} and lang == "ru" and len(answers) in RUSPROFILING_SIZES:
        column = RUSPROFILING_SIZES.index(len(answers))
        return {system: {"gender": scores[column]} for system, scores in RUSPROFILING.items()}
    return {}
