title: Validation and model selection
description: Data splits, leakage, cross-validation and feature importance.
lenient: true

cards:
  - lesson: Choosing a model on validation data
    text: |
      You have fitted several candidate models. Which one do you keep, and how good is it? Training error cannot tell you, since a model can lower it by memorizing noise. Memorizing earns nothing on examples that the parameters were not fitted to, so error there stands in for error on new data.

      Choosing and reporting are two jobs, and each needs its own held-out data:

      1. Split the data into training, validation and test sets.
      2. Fit every candidate on the training set.
      3. Compute each fit's validation error.
      4. Keep the one with the lowest.
      5. Report that one model's test error.

      | Degree | Training | Validation | Test |
      |---|---|---|---|
      | 1 | 0.50 | 0.55 | 0.53 |
      | 2 | 0.20 | 0.24 | 0.29 |
      | 6 | 0.05 | 0.31 | 0.27 |

      Degree 2 wins on validation, so you report 0.29. Why not report 0.24? The winner of a contest was partly lucky, and the luck does not repeat. The more candidates you try, the further its error on fresh data tends to lie above its validation error.

      **How much data for each?** A 60/20/20 split of 1,000 examples gives 600, 200 and 200. Such shares are only customs. A held-out set only has to be large enough for a stable estimate: with millions of examples, 1% is plenty, and the rest is better spent on training.

      **Trap:** picking degree 6 for its test error of 0.27. That is choosing on the test set, which leaves nothing to judge the choice.

  - id: set-for-choosing-a-model
    question: You have trained five candidate models. On which data should you pick the best?
    choices: [The validation set, The test set, The training set, The training and test sets together]
    answer: The validation set
    explanation: Picking on the test set would make the winner's test score optimistic, and picking on the training set rewards overfitting.
    tags: [three-way-split]

  - id: why-validation-exposes-overfitting
    question: Why does validation error reveal overfitting when training error does not?
    answer: The parameters were not fitted to the validation examples, so memorizing noise earns nothing there.
    explanation: During development, validation error stands in for the error on new data.
    tags: [validation-estimates-generalization, why]

  - id: split-of-ten-million
    question: You have ten million examples, and 100,000 are ample for a stable estimate of the error. Which split into training, validation and test sets makes the best use of them?
    choices: [98/1/1, 60/20/20, 34/33/33, 99/0/1]
    answer: 98/1/1
    explanation: Shares such as 60/20/20 are customs, not rules. Here 1% is 100,000 examples, so the rest can go to training. A validation set is still needed.
    tags: [split-proportions]

  - id: work-out-split-sizes
    solver: split-and-batch-counts
    ask: sizes
    hint: Each share is a percentage of all the examples.
    tags: [split-proportions]

  - id: steps-to-choose-a-degree
    question: Put the steps for choosing a polynomial degree in order.
    order:
      - Split the data three ways
      - Fit every degree on the training set
      - Compute each fit's validation error
      - Settle on one degree
      - Measure error on the test set
    explanation: The test set comes last and is used on one model only, so its error is a fair estimate.
    tags: [select-degree-by-validation]

  - id: error-to-report
    question: |
      These are the errors of three polynomial fits. Choose a degree properly. What error do you report as its final estimate?

      | Degree | Training | Validation | Test |
      |---|---|---|---|
      | 1 | 0.40 | 0.45 | 0.44 |
      | 3 | 0.15 | 0.21 | 0.26 |
      | 5 | 0.08 | 0.28 | 0.23 |
    number: 0.26
    explanation: Degree 3 wins on validation, so report its test error. Taking 0.23 would mean choosing on the test set.
    tags: [select-degree-by-validation]

  - id: work-out-the-error-to-report
    solver: validation-choice
    ask: reported
    hint: Choose with one row of the table, and report from another.
    tags: [select-degree-by-validation]

  - id: best-of-many-validation-scores
    question: You try 500 hyperparameter settings and keep the one with the lowest validation error. Its error on fresh data is likely to be what?
    choices:
      - Higher than its validation error
      - Lower than its training error
      - The same as it scored before
      - Equal to its training error
    answer: Higher than its validation error
    explanation: The winner was partly lucky on that validation set, and the luck does not repeat. This is why a separate test set is kept.
    tags: [validation-estimates-generalization]

  - lesson: Keeping the test set unseen
    text: |
      A test score is honest only while the test set has had no influence on the model. Any route by which it gains one is **information leakage**, and tends to make the score too optimistic.

      **Through your decisions.** You check the test score, adjust the model, and check again. No weight was fitted to the test set, yet by keeping whichever change helped, you are slowly fitting to it. This is **data snooping**, and it is usually unintended.

      **Through preparation.** Selecting features on all the data, before the split, lets the test labels help to pick them. Scaling and filling gaps learn from data too: a mean, a standard deviation, a minimum, a maximum. Take these from the training set alone, and apply the same numbers to every other set:

      $$z_{\text{test}} = \frac{x_{\text{test}} - \mu_{\text{train}}}{\sigma_{\text{train}}}$$

      Say a feature runs from 10 to 30 in the training set. Min-max scaling turns a test value of 35 into $(35-10)/(30-10)=1.25$. That lies outside 0 to 1, and it should: the value is larger than any that the model has seen.

      So split first, make every choice without the test set, and touch it once, at the end.

      **Trap:** scaling the test set by its own statistics. The same raw value would then mean one thing in training and another in testing.

  - id: data-snooping-name
    question: A team checks the test score, adjusts the model and checks again, round after round. What is this misuse of the test set called?
    typed:
      - data snooping
      - snooping
      - data leakage
      - information leakage
      - test set leakage
      - leakage
      - data dredging
      - data peeking
      - peeking
      - overfitting the test set
      - overfitting to the test set
      - test set overfitting
      - data leak
      - test leakage
      - test set contamination
      - tuning on the test set
      - overfitting on the test set
      - overfitting the test data
      - overfitting to the test data
      - overfitting on the test data
      - adaptive overfitting
    explanation: Test results have steered the modelling, so the test set is no longer unseen and its score is too optimistic.
    tags: [data-snooping]

  - id: snooping-without-training
    question: True or false? A test score stays unbiased however often it guides your choices, as long as no weights are fitted to the test set.
    choices: [True, False]
    answer: False
    explanation: Keeping whichever change raised the test score is a slow way of fitting to the test set. It often happens unintentionally.
    tags: [data-snooping]

  - id: spot-the-leak
    question: Which step leaks information about the test set into the model?
    choices:
      - Selecting features on all the data, then splitting it
      - Splitting the data, then tuning on the validation set
      - Scaling the test set with the training set's mean and spread
      - Scoring the final model once on the test set
    answer: Selecting features on all the data, then splitting it
    explanation: The future test labels helped to pick the features. Split first, make every choice without the test set, and touch it once.
    tags: [avoid-information-leakage]

  - id: statistics-for-scaling-the-test-set
    question: You standardize a feature before training. Where do the mean and standard deviation for scaling the test set come from?
    choices: [The training set, The test set, All the data together, Each test batch in turn]
    answer: The training set
    explanation: Scaling is part of the model, so it is fitted to the training set and then applied unchanged. The same goes for a value that fills gaps.
    tags: [avoid-information-leakage]

  - id: scaled-test-value-above-one
    question: True or false? Min-max scaling, done properly, can turn a test value into a number above 1.
    choices: [True, False]
    answer: True
    explanation: The minimum and maximum come from the training set, and a test value may lie beyond them.
    tags: [avoid-information-leakage]

  - id: problem-scale-without-a-leak
    question: A feature has the training values {{train}}. One test example has the value {{x}}, and another has a gap. Prepare them without leaking information.
    given:
      train: {from: 2, to: 30, size: 5}
      x: {from: 32, to: 45}
    require: [max(train) - min(train) >= 8]
    parts:
      - question: Gaps are filled with the mean. Which value fills this one?
        name: fill
        formula: mean(train)
        hint: Only the training values may shape the preparation.
        mistakes:
          - {formula: (sum(train) + x) / 6, say: The test value must not enter the mean.}
      - question: What does min-max scaling make of the filled value?
        steps: {low: min(train), high: max(train)}
        formula: (fill - low) / (high - low)
        mistakes:
          - {formula: (fill - min(train)) / (x - min(train)), say: Take the maximum from the training set.}
      - question: What does it make of the test value {{x}}?
        steps: {smallest: min(train), span: max(train) - min(train)}
        formula: (x - smallest) / span
        marks: 2
        mistakes:
          - {formula: 1, say: The maximum comes from the training set. A test value can exceed it.}
      - question: A scaled test value falls outside 0 to 1. What does that show?
        choices:
          - It lies beyond the range seen in training
          - The scaler must be refitted on all the data
          - Information has leaked into the model
          - Its label was recorded wrongly
        answer: It lies beyond the range seen in training
    explanation: Every statistic comes from the training set, just as it must when new examples arrive after deployment.
    tags: [avoid-information-leakage]

  - lesson: Cross-validation
    text: |
      With little data, a single validation set is small, and its score depends on which examples happened to land in it. **Cross-validation** trains several models on different subsets, scores each on the part that it did not see, and averages. The estimate depends less on one lucky split. The price is more training runs.

      To tune by **k-fold** cross-validation:

      1. Put the test set aside.
      2. Cut the rest into $k$ nearly equal parts, the **folds**.
      3. For each setting, train $k$ models. Each holds out a different fold for validation, and trains on the other $k-1$.
      4. Pick the setting with the best mean score.
      5. Refit it on all the folds, and score it on the test set.

      With fold scores $s_1$ to $s_k$, the cross-validation score is their mean:

      $$\text{CV score} = \frac{1}{k}\sum_{i=1}^{k} s_i$$

      Take 500 examples, with 100 put aside for testing, and $k=4$. Each fold has $400/4=100$ examples, so each model trains on 300. Every example in the folds is validated on exactly once, and trained on $k-1=3$ times. Scores of 0.80, 0.84, 0.78 and 0.86 average to 0.82. Comparing 6 settings takes $6\cdot 4=24$ fits, and one more to refit the winner.

      If the examples do not divide evenly, the first folds take one extra each.

      **Trap:** calling the held-out fold the test set. It is a validation set, and it is training data in the other rounds.

  - id: cross-validation-name
    question: Several models are trained on different subsets of the data, each is scored on the part it did not see, and the scores are averaged. Name the method.
    typed: [cross-validation, k-fold cross-validation, k-fold, CV, k-fold CV, k-fold validation]
    explanation: It estimates generalization steadily, which makes it useful for tuning and for spotting overfitting.
    tags: [cross-validation-purpose]

  - id: why-cross-validate
    question: What is the main advantage of cross-validation over a single validation split?
    choices:
      - Its estimate depends less on one lucky split
      - It needs fewer training runs in total
      - It keeps each model from overfitting its folds
      - It lets each model train on all of the data
    answer: Its estimate depends less on one lucky split
    explanation: Several models are each scored on data that they did not see, and the mean is steadier than any one score. The price is more training runs.
    tags: [cross-validation-purpose]

  - id: k-fold-steps
    question: Put the steps of tuning by k-fold cross-validation in order.
    order:
      - Put the test set aside
      - Cut the data into k folds
      - Train and validate each setting k times
      - Pick the setting with the best mean score
      - Refit on all the folds and score on the test set
    explanation: The test set is removed before folding, so it takes no part in the choice.
    tags: [k-fold-procedure]

  - id: role-of-the-held-out-fold
    question: True or false? When you tune by k-fold cross-validation, the fold held out in each round is the final test set.
    choices: [True, False]
    answer: False
    explanation: It is a validation set, and it is training data in the other rounds. The test set is put aside before the folds are cut.
    tags: [k-fold-procedure]

  - id: times-an-example-is-trained-on
    question: In one run of {{k}}-fold cross-validation, how many of the models have a given example in their training data?
    given:
      k: {from: 4, to: 12}
    formula: k - 1
    mistakes:
      - {formula: k, say: One model holds that example out for validation.}
    hint: Ask in how many rounds its fold is held out.
    explanation: There are {{k}} models, and each example is held out from exactly one of them.
    tags: [k-fold-counts]

  - id: each-example-validates-once
    question: True or false? In one run of k-fold cross-validation, every example in the folds is used for validation exactly once.
    choices: [True, False]
    answer: True
    explanation: The folds do not overlap, and each is held out from just one of the $k$ models.
    tags: [k-fold-counts]

  - id: fold-training-size-formula
    question: After the test set is put aside, $m$ examples are cut into $k$ equal folds. On how many examples does each model train? Use `m` and `k`.
    expression: m*(k - 1)/k
    variables: {m: {from: 20, to: 500}, k: {from: 2, to: 10}}
    mistakes:
      - {formula: m/k, say: That is the one fold that is held out.}
    explanation: A fold holds $m/k$ examples, and a model trains on $k-1$ folds.
    tags: [k-fold-counts]

  - id: work-out-the-training-size-of-a-fold
    solver: split-and-batch-counts
    ask: fold_training
    hint: Take the test set away before you cut the folds.
    tags: [k-fold-counts]

  - id: work-out-a-cross-validation-score
    solver: validation-choice
    ask: mean
    hint: Every fold counts equally.
    tags: [cross-validation-mean]

  - id: problem-cost-of-a-search
    question: You have {{m}} examples, and keep {{share}}% as a test set. On the rest, you compare {{c}} values of $\lambda$ by {{k}}-fold cross-validation.
    given:
      m: {from: 600, to: 3000, step: 200}
      share: {one_of: [10, 20, 25]}
      k: {one_of: [4, 5, 10]}
      c: {from: 3, to: 9}
    require: [m * (100 - share) % (100 * k) == 0]
    parts:
      - question: How many examples does one fold hold?
        name: fold
        marks: 2
        steps: {rest: m * (100 - share) / 100}
        formula: rest / k
        hint: The test set takes no part in the folds.
        mistakes:
          - {formula: m / k, say: Put the test set aside first.}
      - question: On how many examples does each model of the search train?
        formula: (k - 1) * fold
        mistakes:
          - {formula: k * fold, say: One fold is held out.}
      - question: How many fits are made in all, with the final refit of the winner?
        formula: c * k + 1
        mistakes:
          - {formula: c * k, say: Add the final refit.}
          - {formula: c + 1, say: Each value is fitted once for each fold.}
      - question: Which figure do you report as the final estimate?
        choices:
          - The refitted model's test score
          - The winner's mean over its folds
          - The best that any one fold reached
          - The mean over all values tried
        answer: The refitted model's test score
    explanation: The folds chose the winner, so its mean over them is a little optimistic. Only the test set took no part in the choice.
    tags: [k-fold-counts, k-fold-procedure]

  - id: problem-compare-by-folds
    question: Four-fold cross-validation gives model 1 the accuracies {{first}}, and model 2 the accuracies {{second}}.
    given:
      first: {from: 0.70, to: 0.94, step: 0.02, size: 4}
      second: {from: 0.70, to: 0.94, step: 0.02, size: 4}
    require: [abs(mean(first) - mean(second)) > 0.012]
    parts:
      - question: What is model 1's cross-validation score?
        name: cv1
        marks: 2
        formula: mean(first)
        hint: Use every fold.
        mistakes:
          - {formula: max(first), say: That is its best fold. Average all four.}
      - question: And model 2's?
        name: cv2
        formula: mean(second)
        mistakes:
          - {formula: max(second), say: That is its best fold. Average all four.}
      - question: Which model do you keep, 1 or 2?
        formula: 1 if cv1 > cv2 else 2
      - question: Why not compare the two models by their best folds?
        choices:
          - A top score may only mark an easy split
          - The best fold was also trained on
          - That fold is kept as the test set
          - Accuracy is undefined for a single fold
        answer: A top score may only mark an easy split
    explanation: Scores vary from fold to fold by chance. Their mean is steadier than any one of them.
    tags: [cross-validation-mean, cross-validation-purpose]

  - lesson: Cross-validation in scikit-learn
    text: |
      Writing the loop over folds yourself invites slips, so scikit-learn does it in one call:

      ```python
      import numpy as np
      from sklearn.model_selection import cross_val_score

      scores = cross_val_score(model, X_train, y_train, cv=5)
      np.mean(scores)
      ```

      The arguments are the model, the features, the targets and `cv`, the number of folds. Pass the training data only, so that the test set stays aside.

      For each fold, the call fits a fresh copy of `model`. It returns a NumPy array with one score for each fold, and does not average them. If `scores` holds 0.9, 0.8, 0.85, 0.8 and 0.9, the last line gives 0.85.

      **Trap:** reading the values as accuracies whatever the model. By default they come from the model's own `score` method. That is accuracy for a classifier, but $R^2$ for a regressor such as `LinearRegression()`.

  - id: import-cross-val-score
    question: Write the `from ... import ...` line for scikit-learn's `cross_val_score`.
    code: from sklearn.model_selection import cross_val_score
    explanation: The module `model_selection` also holds `train_test_split` and `KFold`. Scores such as `f1_score` are in `sklearn.metrics`.
    tags: [cross-val-score-call]

  - id: cross-val-score-five-folds
    question: Use `cross_val_score` (already imported) to score `model` on `X_train` and `y_train` with five folds. Give just the expression.
    code:
      - cross_val_score(model, X_train, y_train, cv=5)
      - cross_val_score(model, X_train, y_train)
      - cross_val_score(model, X_train, y=y_train, cv=5)
      - cross_val_score(model, X=X_train, y=y_train, cv=5)
      - cross_val_score(estimator=model, X=X_train, y=y_train, cv=5)
    explanation: It fits a fresh copy of the model for each fold and returns a NumPy array of five scores. Five is also the default.
    tags: [cross-val-score-call]

  - id: cross-val-score-of-a-regressor
    question: What does `cross_val_score(LinearRegression(), X, y, cv=5)` return?
    choices: [Five $R^2$ scores, One mean accuracy, Five mean squared errors, One mean $R^2$ score]
    answer: Five $R^2$ scores
    explanation: There is one value per fold, from the estimator's own `score`. That is accuracy only for classifiers; regressors use $R^2$.
    tags: [cross-val-score-call]

  - id: mean-of-fold-scores
    question: The NumPy array `fold_scores` came from `cross_val_score`. Reduce it to the usual single cross-validation score (NumPy is `np`). Give just the expression.
    code:
      - np.mean(fold_scores)
      - fold_scores.mean()
      - np.average(fold_scores)
      - sum(fold_scores) / len(fold_scores)
      - fold_scores.sum() / len(fold_scores)
      - np.sum(fold_scores) / len(fold_scores)
    explanation: The mean uses every fold. The best fold's score would mostly measure which split was easiest.
    tags: [cross-validation-mean]

  - lesson: Validating a forecast
    text: |
      A forecast knows only the past. If you shuffle a time series into folds, the model trains on days that come after those it is scored on. It learns from the future, and its score is flattered: Tuesday's sales are easy to guess from Monday's and Wednesday's.

      So split in time order: always train on earlier data, and validate on later data.

      To get several scores, use an **expanding window**. For $k$ splits, cut the series into $k+1$ blocks. The first split trains on block 1 and validates on block 2. Each later split adds one block to the training data, and validates on the next.

      With 120 days and 3 splits, there are 4 blocks of 30 days:

      | Split | Trains on days | Validates on days |
      |---|---|---|
      | 1 | 1 to 30 | 31 to 60 |
      | 2 | 1 to 60 | 61 to 90 |
      | 3 | 1 to 90 | 91 to 120 |

      The training sizes are 30, 60 and 90. If the days do not divide evenly, the first block takes the spare ones.

      **Trap:** thinking that any split without shared rows is fair. Training on odd days and validating on even ones shares no row, and still looks into the future.

  - id: split-for-a-forecast
    question: You have daily sales from January to June and want to forecast sales. Which split validates the model fairly?
    choices:
      - Train on January to May, and validate on June
      - Train on March to June, validate on February
      - Train on odd days, validate on even days
      - Train on a random 80%, validate on the rest
    answer: Train on January to May, and validate on June
    explanation: A real forecast knows only the past. Each of the other splits lets the model learn from days later than those it is scored on.
    tags: [time-series-validation]

  - id: why-not-shuffle-time
    question: Why do shuffled folds flatter a model of a time series?
    answer: The model trains on data from after the points that it is scored on, so it learns from the future.
    explanation: Tuesday's temperature is easy to guess if you have seen both Monday's and Wednesday's.
    tags: [time-series-validation, why]

  - id: work-out-an-expanding-window
    solver: split-and-batch-counts
    ask: time_training
    hint: Find the size of a block. Each split trains on all the blocks before its validation block.
    tags: [time-series-validation]

  - lesson: Permutation importance
    text: |
      Which features does a trained model rely on? Spoil one of them, and see how much the model suffers.

      1. Score the model on held-out data. This is the baseline.
      2. Shuffle one feature's values across the rows, leaving the other columns and the targets in place.
      3. Score the same model again.
      4. Repeat with fresh shuffles, and average.

      Shuffling (permuting) keeps the column's values realistic, but cuts their link to the target. The drop in score is the feature's **permutation importance**. With a baseline score $s$, and scores $s_1$ to $s_k$ after $k$ shuffles:

      $$\text{importance} = s - \frac{1}{k}\sum_{i=1}^{k} s_i$$

      A model has accuracy 0.90. With age shuffled it scores 0.72, 0.70 and 0.68, which average 0.70. Age has importance $0.90-0.70=0.20$.

      An importance near 0 means that the model does as well with that column spoilt. It can be slightly negative, when the shuffles happen to help.

      **Trap:** thinking that the model is retrained. It never is. The figure says what this model relies on, and not how well a new one could do without the feature.

  - id: permutation-importance-steps
    question: How is one feature's permutation importance found?
    choices:
      - Shuffle its values across rows and see how far the score drops
      - Swap its column with another and refit the whole model
      - Shuffle the targets, refit the model and read off its weight
      - Shuffle the order of the examples and refit the whole model
    answer: Shuffle its values across rows and see how far the score drops
    explanation: Shuffling cuts the feature's link to the target, so the drop shows how much the trained model relied on it. Average over several shuffles.
    tags: [permutation-importance]

  - id: permutation-needs-no-retraining
    question: True or false? Permutation importance is computed without retraining the model.
    choices: [True, False]
    answer: True
    explanation: Only the inputs are shuffled. It measures what this trained model relies on, and not how well another could do without the feature.
    tags: [permutation-importance]

  - id: work-out-permutation-importance
    solver: permutation-importance
    ask: importance
    hint: Average the shuffled scores first.
    tags: [permutation-importance]

  - lesson: Selecting features, and correlated ones
    text: |
      Importances suggest which features to drop, but they mislead when features are strongly correlated.

      Give a model both age and year of birth, and let it use both. Shuffle either, and the other still supplies the same information, so the score drops less than it would if both were spoilt. Each column understates how much age matters. Both can even look unimportant, although dropping the pair would hurt badly.

      The remedy is to **cluster** the features first: put strongly correlated ones into a group. Then shuffle each cluster as a unit, or keep one representative of each.

      | Shuffled | Accuracy | Importance |
      |---|---|---|
      | Nothing | 0.90 | |
      | Age | 0.86 | 0.04 |
      | Year of birth | 0.87 | 0.03 |
      | Both, as a unit | 0.70 | 0.20 |

      **Recursive feature elimination** (RFE) selects features a step at a time: fit a model, rank the features by importance, discard the least useful, and repeat. Validation scores tell you when to stop.

      It refits after each removal because importances change. Once year of birth has gone, age is the only source of that information, and its importance jumps.

      **Trap:** dropping every low-ranked feature at once, which can remove both twins.

  - id: importance-of-twin-features
    question: A model leans heavily on height, and uses it from two columns, in centimetres and in inches. What is permutation importance likely to show?
    choices:
      - Each column understates how much height matters
      - Each column gets the full credit for height
      - The inch column gets all the credit
      - The centimetre column gets all the credit
    answer: Each column understates how much height matters
    explanation: When one column is shuffled, the other still supplies the same information, so the score drops less than it would without height.
    tags: [correlated-feature-importance]

  - id: low-importance-is-not-useless
    question: True or false? Two features can each have low permutation importance although dropping both would hurt the model badly.
    choices: [True, False]
    answer: True
    explanation: If they are strongly correlated, each covers for the other while it is shuffled. Dropping both loses the information that they share.
    tags: [correlated-feature-importance]

  - id: importance-for-correlated-groups
    question: Several features are strongly correlated. How do you get trustworthy permutation importances?
    choices:
      - Cluster them and shuffle each cluster as a unit
      - Standardize them and shuffle each one alone
      - Shuffle each one alone, but many more times
      - Shuffle the target instead of the features
    answer: Cluster them and shuffle each cluster as a unit
    explanation: Then no intact twin can cover for a shuffled feature. Keeping one representative of each cluster works too.
    tags: [cluster-correlated-features]

  - id: problem-importance-of-twins
    question: A model has accuracy {{base}}. With floor area shuffled it scores {{alone}}. With floor area and the number of rooms shuffled as a unit, it scores {{together}}. Rooms alone has importance 0.02.
    given:
      base: {from: 0.88, to: 0.94}
      alone: {from: 0.82, to: 0.86, size: 3}
      together: {from: 0.55, to: 0.68, size: 3}
    parts:
      - question: What is the permutation importance of floor area?
        name: area
        formula: base - mean(alone)
        hint: Compare the mean of the shuffled scores with the baseline.
        mistakes:
          - {formula: mean(alone) - base, say: Importance is the baseline minus the shuffled score.}
      - question: What is the importance of the pair?
        name: pair
        marks: 2
        formula: base - mean(together)
        mistakes:
          - {formula: area + 0.02, say: Importances do not add up. Use the scores of the joint shuffle.}
      - question: By how much does that exceed the sum of the two separate importances?
        formula: pair - (area + 0.02)
      - question: What best explains the gap?
        choices:
          - Each feature covers for the other
          - The model was retrained in between
          - Neither feature is of any use
          - The two have different units
        answer: Each feature covers for the other
    explanation: Area and rooms carry much the same information. Only shuffling both takes it away from the model.
    tags: [permutation-importance, correlated-feature-importance, cluster-correlated-features]

  - id: recursive-elimination-name
    question: Fit a model, rank the features, discard the least useful, and repeat. What is this method of feature selection called?
    typed:
      - recursive feature elimination
      - RFE
      - recursive elimination
      - backward elimination
      - backward feature elimination
      - recursive feature selection
    explanation: Each round's smaller feature set is judged on validation data, which tells you when to stop. Backward selection usually means something costlier, a refit without each candidate in turn.
    tags: [recursive-feature-elimination]

  - id: why-elimination-refits
    question: Why does recursive feature elimination refit after each removal, instead of dropping all low-ranked features at once?
    answer: Importances change when a feature goes. One that looked redundant may now be the only source of its information.
    explanation: Two near-copies can both rank low. Once one is removed, the other shows its worth.
    tags: [recursive-feature-elimination, why]
