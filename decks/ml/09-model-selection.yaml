title: Validation and model selection
description: Data splits, leakage, cross-validation and feature importance.
lenient: true

cards:
  - id: set-for-choosing-a-model
    question: You have trained five candidate models. On which data should you pick the best?
    choices: [The validation set, The test set, The training set, The training and test sets together]
    answer: The validation set
    explanation: Picking on the test set would make the winner's test score optimistic, and picking on the training set rewards overfitting.
    tags: [three-way-split]

  - id: split-of-ten-million
    question: You split ten million examples into training, validation and test sets. How large must each held-out set be?
    choices:
      - Large enough to give a stable estimate
      - About a fifth of the data, as in 60/20/20
      - Large enough to retrain the model on
      - About as large as the training set
    answer: Large enough to give a stable estimate
    explanation: Shares such as 60/20/20 or 80/15/5 are customs, not rules. Here even 98/1/1 leaves 100,000 examples in each held-out set.
    tags: [split-proportions]

  - id: work-out-split-sizes
    solver: split-and-batch-counts
    ask: sizes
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
    tags: [select-degree-by-validation]

  - id: best-of-many-validation-scores
    question: You try 500 hyperparameter settings and keep the one with the lowest validation error. Its error on fresh data is likely to be what?
    choices:
      - Higher than its validation error
      - Lower than its validation error
      - Equal to its validation error
      - Equal to its training error
    answer: Higher than its validation error
    explanation: The winner was partly lucky on that validation set, and the luck does not repeat. This is why a separate test set is kept.
    tags: [validation-estimates-generalization]

  - id: why-validation-exposes-overfitting
    question: Why does validation error reveal overfitting when training error does not?
    answer: The parameters were not fitted to the validation examples, so memorizing noise earns nothing there.
    explanation: During development, validation error stands in for the error on new data.
    tags: [validation-estimates-generalization]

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

  - id: cross-validation-name
    question: Several models are trained on different subsets of the data, each is scored on the part it did not see, and the scores are averaged. Name the method.
    typed: [cross-validation, k-fold cross-validation, k-fold, CV, k-fold CV, k-fold validation]
    explanation: It estimates generalization steadily, which makes it useful for tuning and for spotting overfitting.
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
    explanation: There are {{k}} models, and each example is held out from exactly one of them.
    tags: [k-fold-counts]

  - id: each-example-validates-once
    question: True or false? In one run of k-fold cross-validation, every example in the folds is used for validation exactly once.
    choices: [True, False]
    answer: True
    explanation: The folds do not overlap, and each is held out from just one of the $k$ models.
    tags: [k-fold-counts]

  - id: work-out-the-training-size-of-a-fold
    solver: split-and-batch-counts
    ask: fold_training
    tags: [k-fold-counts]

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
    choices: [Five $R^2$ scores, Five accuracies, Five mean squared errors, One mean $R^2$ score]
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

  - id: work-out-a-cross-validation-score
    solver: validation-choice
    ask: mean
    tags: [cross-validation-mean]

  - id: split-for-a-forecast
    question: You have daily sales from January to June and want to forecast sales. Which split validates the model fairly?
    choices:
      - Train on January to May, and validate on June
      - Train on March to June, validate on January
      - Train on odd days, validate on even days
      - Train on a random 80%, validate on the rest
    answer: Train on January to May, and validate on June
    explanation: A real forecast knows only the past. Each of the other splits lets the model learn from days later than those it is scored on.
    tags: [time-series-validation]

  - id: why-not-shuffle-time
    question: Why do shuffled folds flatter a model of a time series?
    answer: The model trains on data from after the points that it is scored on, so it learns from the future.
    explanation: Tuesday's temperature is easy to guess if you have seen both Monday's and Wednesday's.
    tags: [time-series-validation]

  - id: work-out-an-expanding-window
    solver: split-and-batch-counts
    ask: time_training
    tags: [time-series-validation]

  - id: permutation-importance-steps
    question: How is one feature's permutation importance found?
    choices:
      - Shuffle its values across rows and see how far the score drops
      - Swap its column with another and see how far the score drops
      - Shuffle the targets across rows and see how far its weight drops
      - Shuffle whole rows of the data and see how far the score drops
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
    tags: [permutation-importance]

  - id: recursive-elimination-name
    question: Fit a model, rank the features, discard the least useful, and repeat. What is this method of feature selection called?
    typed:
      - recursive feature elimination
      - RFE
      - recursive elimination
      - backward elimination
      - backward feature elimination
      - backward selection
      - recursive feature selection
    explanation: Each round's smaller feature set is judged on validation data, which tells you when to stop.
    tags: [recursive-feature-elimination]

  - id: why-elimination-refits
    question: Why does recursive feature elimination refit after each removal, instead of dropping all low-ranked features at once?
    answer: Importances change when a feature goes. One that looked redundant may now be the only source of its information.
    explanation: Two near-copies can both rank low. Once one is removed, the other shows its worth.
    tags: [recursive-feature-elimination]

  - id: importance-of-twin-features
    question: A random forest leans heavily on height, which it is given both in centimetres and in inches. What is permutation importance likely to show?
    choices:
      - Each column understates how much height matters
      - Each column overstates how much height matters
      - Each column shows how much height matters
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
