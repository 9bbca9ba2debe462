"""The problems in parts of decks 01 to 04 agree with pandas, NumPy and scikit-learn."""

from math import nan
from random import Random

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from swotup.questions.build import make_question
from swotup.questions.question import Outcome
from tests.course.bundled import PATHS, note, notes


def column(values):
    return np.reshape(values, (-1, 1))


def from_errors_to_cost(b, w, x, y1, y2, y3):
    y, predictions = [y1, y2, y3], np.polyval([w, b], x)
    assert predictions.sum() == sum(y)
    return predictions, np.square(predictions - y), mean_squared_error(y, predictions)


def two_models_on_a_test_set(y, a, b, **_):
    assert mean_squared_error(y, a) < mean_squared_error(y, b)
    return mean_squared_error(y, a), mean_squared_error(y, b)


def group_means(a, b):
    df = pd.DataFrame({"shop": ["east"] * 4 + ["west"] * 2, "sales": [*a, nan, *b]})
    return df.groupby("shop")["sales"].mean(), df["sales"].mean()


def customers_and_orders(people, buyers, each, stray):
    a = pd.DataFrame({"id": range(int(people))})
    b = pd.DataFrame({"id": [*range(int(buyers))] * int(each) + [-1] * int(stray)})
    return [len(a.merge(b, how=how, on="id")) for how in ("inner", "left", "outer")]


def rolling_and_resampling(v1, v2, v3, v4, v5):
    times = pd.date_range("2027-01-04 09:00", periods=5, freq="20min")
    s = pd.Series([v1, v2, v3, v4, v5], times)
    return s.rolling(3).sum().dropna(), s.resample("60min", label="right").mean()


def fill_a_skewed_column(**salaries):
    values = column([*salaries.values(), nan])
    mean, median = (SimpleImputer(strategy=how).fit_transform(values) for how in ("mean", "median"))
    return mean[-1, 0], median[-1, 0], mean.mean()


def standardize_a_new_value(x, new):
    s = pd.Series(x)
    return s.mean(), s.std(), (new - s.mean()) / s.std()


def scale_by_the_range(x, new):
    scaler = MinMaxScaler().fit(column(x))
    return np.ptp(x), scaler.transform([[new]])[0, 0], (new - np.mean(x)) * scaler.scale_[0]


def pca_from_the_covariance(a, d, b, mu, x):
    # Four points with exactly this mean and covariance.
    root = np.linalg.cholesky([[a, b], [b, d]]).T * np.sqrt(3 / 2)
    pca = PCA().fit(np.vstack([root, -root]) + mu)
    sign = np.sign(pca.components_[0, 0])
    direction, score = sign * pca.components_[0], sign * pca.transform([x])[0, 0]
    return pca.explained_variance_, pca.explained_variance_ratio_[0], direction, score


def fit_a_line(x, y, new):
    line = LinearRegression().fit(column(x), y)
    return np.mean(x), np.mean(y), line.coef_[0], line.intercept_, line.predict([[new]])[0]


def solve_the_normal_equation(x, y):
    design = np.vander(x, 2, increasing=True)
    return design.T @ design, design.T @ y, np.linalg.lstsq(design, y)[0]


def predict_with_an_interaction(t0, t1, t2, t3, x1, x2, seen):
    features = PolynomialFeatures(interaction_only=True).fit_transform([[x1, x2], [x1 + 1, x2]])
    now, wetter = features @ [t0, t1, t2, t3]
    return now, seen - now, wetter - now


def from_residuals_to_adjusted_r_squared(y, p):
    # Least squares leaves residuals that no line through its predictions can reduce.
    assert LinearRegression().fit(column(p), y).predict(column(p)) == pytest.approx(p)
    adjusted = 1 - np.var(np.subtract(y, p), ddof=3) / np.var(y, ddof=1)
    return 6 * mean_squared_error(y, p), 6 * np.var(y), r2_score(y, p), adjusted


PROBLEMS = [one.id for deck in list(PATHS)[:4] for one in notes(deck) if one.kind == "parts"]


@pytest.mark.parametrize("card_id", PROBLEMS)
def test_the_libraries_answers_are_marked_correct(card_id):
    oracle = globals()[card_id.removeprefix("problem-").replace("-", "_")]
    for seed in range(3):
        question = make_question(note(card_id), 0, Random(seed))
        # A closing part on what the numbers mean has no oracle.
        for part, value in zip(question.parts, oracle(**question.draw["given"]), strict=False):
            typed = str(np.round(np.asarray(value, float), 5).tolist())
            assert part.marker.mark(typed).outcome == Outcome.CORRECT, (part.label, question.draw)
