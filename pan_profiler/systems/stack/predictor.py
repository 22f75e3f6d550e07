"""How a fitted `stack` scores authors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from pan_profiler.core.authors import Documents
from pan_profiler.core.plain import stored
from pan_profiler.features.counting import SCORING_BATCH, batches
from pan_profiler.features.weighting import Terms
from pan_profiler.systems.base import Assessment, HeldOutScores, Predictor, Scores
from pan_profiler.systems.linear import softmax
from pan_profiler.systems.stack.calibration import Calibration
from pan_profiler.systems.stack.ensemble import Ensemble
from pan_profiler.systems.stack.features import FeatureExtractor
from pan_profiler.systems.stack.genre import describe_style
from pan_profiler.systems.stack.meta_learner import meta_features
from pan_profiler.text.cleaning import CleanText, clean
from pan_profiler.text.cues import find_cues


@stored("Stack", "extractor", "terms", "ensemble", "piece_length", "calibrations", "held_out")
@dataclass(frozen=True)
class Stack(Predictor):
    """Each label has a calibration for each length of text. Lengths between two get a blend."""

    extractor: FeatureExtractor
    terms: dict[str, Terms]
    ensemble: Ensemble
    piece_length: int
    calibrations: dict[str, tuple[Calibration, ...]]
    held_out: tuple[HeldOutScores, ...] = ()
    probabilistic: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if self.piece_length < 100:
            raise ValueError("the pieces of a long text must be longer")

    @property
    def feature_count(self) -> int:
        return sum(map(len, self.terms.values()))

    @property
    def held_out_scores(self) -> Sequence[HeldOutScores]:
        return self.held_out

    def cue_words(self, documents: Documents) -> set[str]:
        lang, text = self.extractor.lang, self._clean(documents).own_text
        labels = self.extractor.cue_labels
        return {cue.word for label in labels for cue in find_cues(lang, label, text)}

    def score(self, authors: Sequence[Documents]) -> Scores:
        return self.assess(authors).scores

    def assess(self, authors: Sequence[Documents]) -> Assessment:
        texts = [self._clean(documents) for documents in authors]
        lengths = [len(text.text) for text in texts]
        style = describe_style([text.text for text in texts])
        scores = {
            label: _blend(self.calibrations[label], features, style, lengths)
            for label, features in self.meta_features(texts).items()
        }
        lacks_own_words = [bool(text.text and not text.own_text) for text in texts]
        return Assessment(
            scores,
            lengths,
            retweets_left_out=[text.retweets_left_out for text in texts],
            only_retweets=[
                self.extractor.cleaning.drop_retweets and lacks for lacks in lacks_own_words
            ],
        )

    def meta_features(self, texts: Sequence[CleanText]) -> dict[str, np.ndarray]:
        """For each label, the base learners' scores: authors by classes by learners.

        A text far longer than those of training is scored in pieces of their size, and gets the
        mean: its tf-idf as a whole would be like nothing that the learners have seen.
        """
        pieces_by_author = [self._pieces(text.text) for text in texts]
        sizes = np.array([len(pieces) for pieces in pieces_by_author], int)
        pieces = [piece for author_pieces in pieces_by_author for piece in author_pieces]
        authors = np.repeat(np.arange(len(texts)), sizes)
        dense = self.extractor.dense_features(texts)
        scored = []
        for rows in batches(range(len(pieces)), lambda row: len(pieces[row]), SCORING_BATCH):
            ngrams = self.extractor.count_ngrams([pieces[row] for row in rows])
            matrices = {
                block: terms.transform(ngrams[block]) for block, terms in self.terms.items()
            }
            matrices |= {block: sparse.csr_array(dense[block][authors[rows]]) for block in dense}
            scored.append(self.ensemble.score(matrices))
        features = {}
        for label, calibrations in self.calibrations.items():
            classes = len(calibrations[0].general.intercepts)
            by_piece = np.concatenate([meta_features(batch[label], classes) for batch in scored])
            sums = np.add.reduceat(by_piece, np.cumsum(sizes) - sizes)
            features[label] = sums / sizes[:, None, None]
        return features

    def _clean(self, documents: Documents) -> CleanText:
        return clean(documents, self.extractor.lang, self.extractor.cleaning)

    def _pieces(self, text: str) -> list[str]:
        count = max(round(len(text) / self.piece_length), 1)
        return [text[len(text) * n // count : len(text) * (n + 1) // count] for n in range(count)]


def _blend(
    calibrations: Sequence[Calibration], features: np.ndarray, style: np.ndarray, lengths: list[int]
) -> np.ndarray:
    """Probabilities, or the number, from the calibrations on either side of each text's length."""
    knots = np.log1p([calibration.length for calibration in calibrations])
    logits = np.zeros(features.shape[:2])
    for calibration, peak in zip(calibrations, np.eye(len(knots)), strict=True):
        shares = np.interp(np.log1p(lengths), knots, peak)
        if shares.any():
            logits += shares[:, None] * calibration.score(features, style)
    return softmax(logits) if features.shape[1] > 1 else logits
