"""The problems of the further topics agree with scikit-learn and SciPy."""

import re
from random import Random

import numpy as np
import pytest
from scipy import signal
from scipy.cluster import vq
from sklearn.naive_bayes import BernoulliNB

from swotup.questions.build import make_question
from tests.course.bundled import note


def filter_answers(spam, saying, genuine, alpha):
    x = [[n < saying] for n in range(spam + genuine)]
    model = BernoulliNB(alpha=alpha).fit(x, [0] * spam + [1] * genuine)
    return [*np.exp(model.feature_log_prob_[:, 0]), model.predict_proba([[1]])[0, 0]]


def cluster_answers(*numbers):
    points, start = np.array(numbers[:-2], float), np.array(numbers[-2:], float)
    moved, clusters = vq.kmeans2(points, start, iter=1, minit="matrix")
    return [*moved, np.sum((points - moved[clusters]) ** 2)]


def block_answers(height, width, channels, filters, kernel, *_):
    weights = np.ones((kernel, kernel, channels))
    output = signal.correlate(np.ones((height, width, channels)), weights, "valid")
    return [len(output), output[1::2, 1::2].size * filters, (weights.size + 1) * filters]


@pytest.mark.parametrize(
    ("card", "oracle"),
    [
        ("problem-naive-bayes-filter", filter_answers),
        ("problem-k-means-on-a-line", cluster_answers),
        ("problem-convolution-block", block_answers),
    ],
)
def test_the_numbers_in_the_stem_lead_to_the_answers(card, oracle):
    for seed in range(5):
        question = make_question(note(card), 0, Random(seed))
        answers = oracle(*map(int, re.findall(r"\d+", question.stem)))
        for part, answer in zip(question.parts, answers, strict=False):
            assert part.marker.mark(f"{answer:.8g}").outcome == "correct", question.stem
