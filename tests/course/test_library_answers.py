"""What the cards say of pandas, NumPy and scikit-learn is run against those libraries."""

import re
from math import nan

import numpy as np
import pandas as pd
import pytest
from pandas import DataFrame, Series
from sklearn import metrics, model_selection
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from tests.course.bundled import note, of_kind

NAMES = {
    "np": np,
    "pd": pd,
    "confusion_matrix": metrics.confusion_matrix,
    "roc_auc_score": metrics.roc_auc_score,
    "cross_val_score": model_selection.cross_val_score,
    "LinearRegression": LinearRegression,
    "DecisionTreeClassifier": DecisionTreeClassifier,
}

CITIES = DataFrame({"province": ["N", "S", "N"], "population": [500_000, 900_000, 100_000]})
NUMBERS = DataFrame({"a": [1, 2, 3], "b": [50, 10, 30]})
TIMES = pd.to_datetime(["2027-01-04 09:00", "2027-01-04 09:59", "2027-01-04 10:00"])
READINGS = DataFrame({"x": [1, 3, 8]}, TIMES)
VENUES = Series(["CHI 2019, 2020", "none"])
X = np.array([[1, 2], [1, 3], [1, 5]])
LINE = np.arange(10.0).reshape(-1, 1)
LABELS = {"y_true": [0, 0, 0, 1, 1], "y_pred": [0, 1, 1, 1, 0], "scores": [0.1, 0.6, 0.7, 0.9, 0.4]}

# For each code card: the variables that its question names, and what its answers must give.
CODE = {
    "pandas-filter-by-population": ({"df": CITIES}, CITIES.iloc[[1]]),
    "pandas-column-mean": ({"df": CITIES}, 500_000),
    "pandas-total-per-group": ({"df": CITIES}, Series({"N": 600_000, "S": 900_000})),
    "pandas-sort-descending": ({"df": CITIES}, CITIES.iloc[[1, 0, 2]]),
    "pandas-stack-two-frames": (
        {"a": DataFrame({"x": [5, 6]}), "b": DataFrame({"x": [7]})},
        DataFrame({"x": [5, 6, 7]}),
    ),
    "pandas-inner-merge": (
        {
            "a": DataFrame({"city": ["A", "B"], "x": [1, 2]}),
            "b": DataFrame({"city": ["B", "C"], "y": [3, 4]}),
        },
        DataFrame({"city": ["B"], "x": [2], "y": [3]}),
    ),
    "pandas-cut-ages": (
        {"ages": Series([20, 21]), "edges": [0, 20, 50], "names": ["low", "high"]},
        Series(pd.Categorical(["low", "high"], ["low", "high"], ordered=True)),
    ),
    "pandas-hourly-means": ({"df": READINGS}, DataFrame({"x": [2.0, 8.0]}, TIMES[[0, 2]])),
    "pandas-rolling-sum": ({"s": Series([1, 2, 4, 8])}, Series([nan, nan, 7, 14])),
    "pandas-apply-to-rows": ({"df": NUMBERS, "f": sum}, Series([51, 12, 33])),
    "numpy-sine-of-degrees": ({"wind": Series([30, 270])}, Series([0.5, -1])),
    "pandas-extract-a-year": ({"venues": VENUES, "pattern": "([0-9]{4})"}, Series(["2019", nan])),
    "pandas-drop-a-row": ({"df": CITIES.iloc[[1, 0, 2]]}, CITIES.iloc[[1, 2]]),
    "pandas-drop-repeats": ({"df": DataFrame({"x": [4, 5, 4]})}, DataFrame({"x": [4, 5]})),
    "pandas-fill-with-a-marker": ({"ages": Series([30, nan])}, Series([30.0, -1.0])),
    "pandas-fill-with-the-mean": ({"s": Series([1, nan, 2, 9])}, Series([1.0, 4.0, 2.0, 9.0])),
    "pandas-z-scores": ({"df": NUMBERS}, DataFrame({"a": [-1.0, 0, 1], "b": [1.0, -1, 0]})),
    "pandas-min-max": ({"df": NUMBERS}, DataFrame({"a": [0, 0.5, 1], "b": [1, 0, 0.5]})),
    "numpy-predictions": ({"X": X, "theta": np.array([1, 2])}, [5, 7, 11]),
    "numpy-regression-gradient": ({"X": X, "errors": np.array([3, -3, 6]), "m": 3}, [2, 9]),
    "sklearn-confusion-matrix": (LABELS, [[1, 2], [1, 1]]),
    "sklearn-roc-auc": (LABELS, 4 / 6),
    "cross-val-score-five-folds": (
        {"model": LinearRegression(), "X_train": LINE, "y_train": 2 * LINE[:, 0]},
        [1, 1, 1, 1, 1],
    ),
    "mean-of-fold-scores": ({"fold_scores": np.array([0.5, 0.6, 1])}, 0.7),
}
RUN_APART = {"import-cross-val-score", "sklearn-tree-depth-limit"}


def run(code, **variables):
    return eval(code, NAMES | variables)


def run_question(card_id, **variables):
    """Runs the call that the card's question quotes."""
    [code] = [span for span in re.findall("`(.+?)`", note(card_id).question) if "(" in span]
    return run(code, **variables)


def answer(card_id):
    card = note(card_id)
    return card.answers[0] if card.kind == "choice" else np.array(card.number, float).tolist()


@pytest.mark.parametrize("card_id", CODE)
def test_every_accepted_line_gives_the_expected_result(card_id):
    variables, expected = CODE[card_id]
    for code in note(card_id).accepted:
        result = run(code, **variables)
        if isinstance(expected, DataFrame):
            pd.testing.assert_frame_equal(result, expected, check_freq=False, obj=code)
        elif isinstance(expected, Series):
            pd.testing.assert_series_equal(result, expected, check_names=False, obj=code)
        else:
            np.testing.assert_allclose(result, np.array(expected), err_msg=code)


def test_only_the_pytorch_code_cards_go_unrun():
    runnable = {card.id for card in of_kind("code") if not card.id.startswith("pytorch-")}
    assert runnable == CODE.keys() | RUN_APART


def test_the_import_line_imports_cross_val_score():
    for code in note("import-cross-val-score").accepted:
        names = {}
        exec(code, names)
        assert names["cross_val_score"] is model_selection.cross_val_score


def test_the_limited_tree_asks_three_questions():
    for code in note("sklearn-tree-depth-limit").accepted:
        assert run(code).fit(LINE, [0, 1] * 5).get_depth() == 3


TWO_ROWS = DataFrame({"x": [5, 6]})
SHOPS = DataFrame({"shop": list("ABCD") * 25, "sales": range(100), "costs": range(100)})
KEYS = {"a": DataFrame({"key": list("ABC")}), "b": DataFrame({"key": list("BCDE")})}

# For each card that asks what a call gives: its variables, and the result in the answer's terms.
RESULTS = {
    "mean-with-a-gap": ({}, str),
    "shape-after-grouping": ({"df": SHOPS}, lambda frame: list(frame.shape)),
    "sorting-leaves-the-frame": (
        {"df": (AGES := DataFrame({"age": [3, 1]}))},
        lambda _: str(list(AGES["age"]) == [3, 1]),
    ),
    "index-after-concat": ({"a": TWO_ROWS, "b": TWO_ROWS}, lambda frame: list(frame.index)),
    "rows-after-a-default-merge": (KEYS, len),
    "labels-for-five-edges": ({"ages": [30], "names": None}, lambda bins: len(bins.categories)),
    "values-on-the-bin-edges": (
        {},
        lambda bins: " and ".join(map(str, bins)).replace("nan", "missing"),
    ),
    "numpy-on-a-whole-column": (
        {"df": DataFrame({"area": [4, 9]})},
        lambda roots: str(list(roots) == [2, 3]),
    ),
    "extracted-digits-are-text": (
        {"venues": VENUES},
        lambda years: str(pd.api.types.is_numeric_dtype(years)),
    ),
    "rows-left-by-drop-duplicates": (
        {"df": DataFrame({"x": list("ABACB")})},
        lambda f: list(f.index),
    ),
}


@pytest.mark.parametrize("card_id", RESULTS)
def test_a_quoted_call_gives_the_cards_answer(card_id):
    variables, describe = RESULTS[card_id]
    assert describe(run_question(card_id, **variables)) == answer(card_id)


@pytest.mark.parametrize(
    ("card_id", "variables", "error", "cause"),
    [
        ("why-resample-fails", {"df": DataFrame({"time": TIMES})}, TypeError, "DatetimeIndex"),
        ("extract-needs-a-group", {"venues": VENUES}, ValueError, "capture group"),
    ],
)
def test_a_call_said_to_fail_does_so_for_the_reason_given(card_id, variables, error, cause):
    with pytest.raises(error, match=cause):
        run_question(card_id, **variables)


def test_only_the_right_option_drops_the_column():
    card, df = note("call-that-drops-a-column"), DataFrame({"year": [2019], "x": [1]})
    assert list(run(card.answers[0].strip("`"), df=df)) == ["x"]
    for option in set(card.choices) - set(card.answers):
        with pytest.raises((AttributeError, KeyError)):
            run(option.strip("`"), df=df)


def test_only_the_right_option_holds_four_digits():
    card = note("text-with-four-digits")
    [pattern] = re.findall("`(.+?)`", card.question)
    assert tuple(text for text in card.choices if re.search(pattern, text)) == card.answers


def test_a_left_join_keeps_a_customer_without_orders():
    tables = {"customers": DataFrame({"id": [1, 2]}), "orders": DataFrame({"id": [1], "sum": [9]})}
    joined = run_question("unmatched-row-in-a-left-join", **tables)
    assert list(joined["sum"].isna()) == [False, True]
    assert answer("unmatched-row-in-a-left-join") == "Kept, with the order columns missing"


def test_a_right_label_leaves_the_bin_closed_on_the_left():
    means = run_question("span-of-a-right-labelled-bin", df=READINGS)
    assert means.loc["2027-01-04 10:00", "x"] == (1 + 3) / 2
    assert answer("span-of-a-right-labelled-bin") == "From 09:00 (included) to 10:00 (excluded)"


def test_only_pandas_takes_the_sample_deviation():
    values = Series([1, 5])
    population, sample = answer("two-deviations-of-a-pair")
    assert values.std() == pytest.approx(sample, abs=0.001)
    assert np.std(values) == StandardScaler().fit(values.to_frame()).scale_[0] == population
    assert "pandas" in answer("who-divides-by-one-less")


def test_cross_validating_a_regressor_gives_five_r_squared_scores():
    y = LINE[:, 0] ** 2
    scores = run_question("cross-val-score-of-a-regressor", X=LINE, y=y)
    r2 = model_selection.cross_val_score(LinearRegression(), LINE, y, cv=5, scoring="r2")
    assert list(scores) == list(r2)
    assert answer("cross-val-score-of-a-regressor") == "Five $R^2$ scores"


@pytest.mark.parametrize("rule", ["H", "60T"])
def test_the_older_spellings_of_an_hour_no_longer_work(rule):
    pytest.importorskip("pandas", minversion="3")
    assert f'`"{rule}"`' in note("pandas-hourly-means").explanation
    with pytest.raises(ValueError, match="Invalid frequency"):
        READINGS.resample(rule)
