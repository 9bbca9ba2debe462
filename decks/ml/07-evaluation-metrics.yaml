title: Evaluation metrics
description: Losses and metrics, the confusion matrix, precision, recall, and ROC and PR curves.
lenient: true

cards:
  - id: loss-and-metric-roles
    question: How do the jobs of a loss and a metric differ?
    answer: Training minimizes the loss. The metric judges the trained model in terms that matter for the task.
    explanation: A spam filter may be trained on cross-entropy and then judged by how much real mail it blocks.
    tags: [loss-vs-metric]

  - id: spot-the-metric
    question: A classifier's weights are updated to lower its cross-entropy, and the report quotes its F1 on held-out data. What role does F1 play?
    choices: [Metric, Loss, Optimizer, Regularizer]
    answer: Metric
    explanation: F1 only judges the result. Cross-entropy is the loss, because it is what training minimizes.
    tags: [loss-vs-metric]

  - id: low-loss-is-not-enough
    question: A model's training loss is very low. Why still compute a task metric on held-out data?
    answer: The loss is only a stand-in for the goal, and the model was tuned to lower it. The metric is a separate check.
    explanation: A fraud model can reach a low average loss by calling almost everything honest. Its recall on unseen data exposes that.
    tags: [why-metrics]

  - id: kink-in-the-loss
    question: True or false? A kink, where a loss is not differentiable, makes that loss unfit for gradient-based training.
    choices: [True, False]
    answer: False
    explanation: Useful gradients almost everywhere are enough. The hinge loss has a kink at a margin of 1 and trains well.
    tags: [loss-needs-gradients]

  - id: metric-needs-no-gradient
    question: True or false? A metric that is used only to judge a trained model never needs to have useful gradients.
    choices: [True, False]
    answer: True
    explanation: A metric is only computed and read, as accuracy is. It is the loss that gradient descent has to differentiate.
    tags: [loss-needs-gradients]

  - id: metric-that-can-be-a-loss
    question: Which metric can serve, unchanged, as the loss for gradient descent?
    choices: [Mean squared error, Balanced accuracy, Area under the ROC curve, F1 score]
    answer: Mean squared error
    explanation: MSE changes smoothly with the predictions. The others are built from counts or ranks, so they move in jumps.
    tags: [metric-as-loss]

  - id: why-accuracy-is-no-loss
    question: Why can gradient descent not optimize accuracy directly?
    answer: It is flat between jumps, so its gradient is zero wherever it exists.
    explanation: A tiny change in a weight usually flips no prediction at all.
    plot:
      y: [0.4, 0.8]
      x_label: a weight
      curves:
        accuracy: [[0, 0.5], [1, 0.5], [1, 0.6], [2, 0.6], [2, 0.8], [3, 0.8], [3, 0.7], [4, 0.7]]
    tags: [metric-as-loss]

  - id: missed-illness-outcome
    question: A test for a disease (the positive class) says that an ill patient is healthy. Which cell of the confusion matrix is that?
    choices: [False negative, False positive, True negative, True positive]
    answer: False negative
    explanation: The second word is what the model said (negative). The first says whether that was right (false).
    tags: [confusion-matrix]

  - id: blocked-real-mail-outcome
    question: Spam is the positive class, and a filter flags a genuine message as spam. Name that cell of the confusion matrix.
    typed: [false positive, FP, false alarm, type I error, type 1 error]
    reject: [false negative, FN, type II error]
    explanation: The filter said positive and was wrong. Spam that slips through would be a false negative.
    tags: [confusion-matrix]

  - id: sklearn-confusion-matrix
    question: Call scikit-learn's `confusion_matrix` (already imported) on the labels `y_true` and the predictions `y_pred`. Give just the expression.
    code:
      - confusion_matrix(y_true, y_pred)
      - confusion_matrix(y_true, y_pred=y_pred)
      - confusion_matrix(y_true=y_true, y_pred=y_pred)
    explanation: The truth comes first. Rows are true classes and columns are predicted ones, so labels 0 and 1 give `[[TN, FP], [FN, TP]]`.
    tags: [confusion-matrix]

  - id: work-out-a-confusion-matrix
    solver: accuracy-and-error
    ask: counts
    tags: [confusion-matrix]

  - id: what-accuracy-measures
    question: What does a classifier's accuracy measure?
    choices:
      - The share of all examples classified correctly
      - The number of examples that were classified wrongly
      - The share of actual positives that are found
      - The share of positive predictions that are correct
    answer: The share of all examples classified correctly
    explanation: It is $(TP+TN)/(TP+TN+FP+FN)$. Wrong examples make up the error, and the two shares about positives are recall and precision.
    tags: [accuracy]

  - id: work-out-accuracy
    solver: accuracy-and-error
    ask: accuracy
    tags: [accuracy]

  - id: zero-one-error-of-four
    question: A model outputs 0.9, 0.6, 0.4 and 0.2 for test examples labelled 1, 0, 0 and 0. With a threshold of 0.5, what is its mean 0/1 error?
    number: 0.25
    hint: Turn each output into a label first.
    explanation: The predictions are 1, 1, 0, 0, so one in four is wrong. The 0/1 error ignores confidence and equals one minus accuracy.
    tags: [misclassification-error]

  - id: work-out-the-error-rate
    solver: accuracy-and-error
    ask: error
    tags: [misclassification-error]

  - id: always-negative-accuracy
    question: Of {{total}} payments, {{frauds}} are fraud. What accuracy, from 0 to 1, does a model get by always answering "not fraud"?
    given:
      total: {one_of: [400, 500, 1000]}
      frauds: {from: 10, to: 45}
    steps: {honest: total - frauds}
    formula: honest / total
    mistakes:
      - {formula: frauds / total, say: That is the error rate. Accuracy counts the right answers.}
    explanation: It is right on all {{honest}} honest payments and finds no fraud at all. When one class dominates, high accuracy proves little.
    tags: [accuracy-under-imbalance]

  - id: balanced-accuracy-name
    question: A model gets 90% of the cats and 40% of the dogs right. Which metric scores it 65%, however many cats and dogs there are?
    typed:
      - balanced accuracy
      - macro recall
      - macro-averaged recall
      - macro-average recall
      - mean per-class accuracy
      - average per-class accuracy
      - unweighted average recall
      - mean recall
      - average recall
      - macro accuracy
      - class-balanced accuracy
    explanation: Balanced accuracy is the plain mean of the shares right within each true class. A rare class counts as much as a common one.
    tags: [per-class-accuracy]

  - id: balanced-accuracy-of-a-constant
    question: A test set has 95 negatives and 5 positives, and a model always answers negative. What is its balanced accuracy, from 0 to 1?
    number: 0.5
    explanation: It scores 1 on the negatives and 0 on the positives, and $(1+0)/2=0.5$. Plain accuracy would be a flattering 0.95.
    tags: [per-class-accuracy, accuracy-under-imbalance]

  - id: work-out-balanced-accuracy
    solver: accuracy-and-error
    ask: balanced
    tags: [per-class-accuracy, accuracy-under-imbalance]

  - id: precision-formula
    cloze: In confusion-matrix counts, precision is {{c1::$TP/(TP+FP)$}}.
    explanation: The denominator is everything flagged as positive. Precision asks how often a flag is right.
    tags: [precision]

  - id: metric-for-costly-false-alarms
    question: A spam filter (spam is positive) must almost never block real mail, and missed spam is a small nuisance. Which metric matters most?
    choices: [Precision, Recall, Accuracy, False negative rate]
    answer: Precision
    explanation: Blocked real mail is a false positive, and precision falls with each one. Recall and the false negative rate track missed spam.
    tags: [precision]

  - id: work-out-precision
    solver: precision-recall-f1
    ask: precision
    tags: [precision]

  - id: recall-formula
    cloze: In confusion-matrix counts, recall is {{c1::$TP/(TP+FN)$}}.
    explanation: The denominator is everything that really is positive. Recall asks how much of it was found.
    tags: [recall]

  - id: metric-for-costly-misses
    question: A cancer screen must miss as few ill patients as possible. Which metric is the share of ill patients that it finds?
    typed: [recall, sensitivity, true positive rate, TPR, hit rate]
    reject: [specificity, false positive rate]
    explanation: Recall, sensitivity and true positive rate are three names for $TP/(TP+FN)$. It matters most when misses are costly.
    tags: [recall]

  - id: work-out-recall
    solver: precision-recall-f1
    ask: recall
    tags: [recall]

  - id: f1-kind-of-mean
    question: F1 is which kind of mean of precision and recall?
    typed: [harmonic, harmonic mean, harmonic average]
    explanation: It is $2PR/(P+R)$, for precision $P$ and recall $R$.
    tags: [f1-score]

  - id: why-f1-is-not-a-plain-mean
    question: Why does F1 not just take the plain mean of precision and recall?
    answer: A plain mean lets one high value hide a low one. F1 needs both high.
    explanation: At precision 1 and recall 0.1, F1 is 0.18 but the plain mean is 0.55.
    plot: {x: [0, 1], x_label: recall at precision 1, curves: {F1: 2*x/(1+x), plain mean: (1+x)/2}}
    tags: [f1-score]

  - id: count-that-f1-ignores
    question: Which count of the confusion matrix has no effect on the F1 score?
    choices: [True negatives, True positives, False negatives, False positives]
    answer: True negatives
    explanation: $F_1=2TP/(2TP+FP+FN)$. Like precision and recall, it is about the positive class, so a million easy negatives change nothing.
    tags: [f1-score]

  - id: work-out-f1
    solver: precision-recall-f1
    ask: f1
    tags: [f1-score]

  - id: false-positive-rate-formula
    question: Which formula gives the false positive rate?
    choices: [$FP/(FP+TN)$, $FP/(FP+TP)$, $FP/(FP+FN)$, $FN/(FN+TP)$]
    answer: $FP/(FP+TN)$
    explanation: It is the share of actual negatives that get flagged, and the actual negatives are $FP+TN$.
    tags: [false-positive-rate]

  - id: false-positive-rate-from-specificity
    question: A test has specificity 0.92 and sensitivity 0.8. What is its false positive rate?
    number: 0.08
    explanation: Specificity is the share of negatives left alone, so the share flagged is $1-0.92$. Sensitivity concerns only the positives.
    tags: [false-positive-rate]

  - id: work-out-a-false-positive-rate
    solver: roc-auc
    ask: fpr
    tags: [false-positive-rate]

  - id: raising-the-threshold
    question: You raise a classifier's decision threshold from 0.5 to 0.8 and score the same test set. What is guaranteed?
    choices:
      - Recall does not rise
      - Recall does not fall
      - Precision does not fall
      - Accuracy does not fall
    answer: Recall does not rise
    explanation: No new example is flagged, so no new positive is found. Precision usually rises, but it falls if the flags lost were mostly right.
    tags: [threshold-trade-off]

  - id: threshold-can-lower-precision
    question: True or false? Raising the decision threshold can lower precision.
    choices: [True, False]
    answer: True
    explanation: Let a negative score 0.9 and two positives 0.8 and 0.6. Precision is 2/3 at threshold 0.5 and 1/2 at 0.7. It rises only as a tendency.
    tags: [threshold-trade-off]

  - id: work-out-precision-at-a-threshold
    solver: precision-recall-f1
    ask: precision
    with: {threshold: 0.6}
    tags: [threshold-trade-off]

  - id: roc-axes
    question: What does an ROC curve plot on its vertical and horizontal axes?
    answer: True positive rate (up) against false positive rate (across).
    explanation: Each threshold gives one point. Random scores follow the diagonal.
    plot: {x: [0, 1], y: [0, 1], x_label: FPR, y_label: TPR, curves: {good model: 1-(1-x)^5, random: x}}
    tags: [roc-curve]

  - id: roc-perfect-corner
    question: Which corner of the ROC plot does only a perfect ranking reach?
    choices: [Top left, Top right, Bottom left, Bottom right]
    answer: Top left
    explanation: There every positive is found (TPR 1) with no false alarm (FPR 0). Every curve starts at the bottom left and ends at the top right.
    tags: [roc-curve]

  - id: work-out-an-roc-point
    solver: roc-auc
    ask: point
    tags: [roc-curve]

  - id: meaning-of-auc
    question: A classifier has an ROC AUC of 0.8. What happens 80% of the time?
    choices:
      - A random positive outscores a random negative
      - A random example is given the correct label
      - A random positive scores above the threshold
      - A random flagged example is positive
    answer: A random positive outscores a random negative
    explanation: AUC judges the ranking, with ties counting one half. Accuracy, recall and precision each depend on one chosen threshold.
    tags: [roc-auc]

  - id: auc-of-random-scores
    question: A test set is 10% positive. What ROC AUC do you expect from scores drawn at random?
    number: 0.5
    explanation: A random positive is as likely to score above a random negative as below it, whatever the class shares.
    tags: [roc-auc]

  - id: sklearn-roc-auc
    question: You have the labels `y_true`, the predicted labels `y_pred` and a 1D array `scores` of probabilities for class 1. Compute ROC AUC with `roc_auc_score` (already imported). Give just the expression.
    code:
      - roc_auc_score(y_true, scores)
      - roc_auc_score(y_true, y_score=scores)
      - roc_auc_score(y_true=y_true, y_score=scores)
    explanation: AUC needs the ranking, so pass the scores. Thresholded labels run without error but describe only one point of the curve.
    tags: [roc-auc]

  - id: work-out-roc-auc
    solver: roc-auc
    ask: auc
    tags: [roc-auc]

  - id: pr-curve-axes
    question: Sketch a good model's precision-recall curve, naming the axes.
    answer: Precision (up) stays high, then sinks as recall (across) nears 1.
    explanation: Flagging everything gives a precision equal to the share of positives.
    plot: {x: [0, 1], y: [0, 1], x_label: recall, y_label: precision, curves: {good model: 1-0.8*x^5, chance (20% positive): 0.2}}
    tags: [precision-recall-curve]

  - id: pr-curve-chance-level
    question: A test set has 40 positives and 960 negatives. At what precision does the PR curve of random scores hover?
    number: 0.04
    explanation: Random flags are right as often as positives occur, 40 in 1000. Unlike ROC's diagonal, this chance level depends on the data.
    tags: [precision-recall-curve]

  - id: pr-beats-roc-when-rare
    question: Why is the precision-recall curve more revealing than the ROC curve when positives are rare?
    answer: A flood of false alarms barely moves the false positive rate, which divides by all the negatives, but it wrecks precision.
    explanation: With 100 positives and 100,000 negatives, 1,000 false alarms are an FPR of just 0.01, yet precision is at best 1/11.
    tags: [precision-recall-curve]

  - id: work-out-a-pr-point
    solver: average-precision
    ask: point
    tags: [precision-recall-curve]

  - id: average-precision-weights
    question: Average precision is a weighted sum of the precisions at successive thresholds. What weights each one?
    choices:
      - The recall gained at that threshold
      - The total recall reached at that threshold
      - The value of that threshold
      - The false positive rate at that threshold
    answer: The recall gained at that threshold
    explanation: $AP=\sum_k (R_k-R_{k-1})P_k$ with $R_0=0$. It is the area under the PR curve, drawn as steps.
    tags: [average-precision]

  - id: work-out-average-precision
    solver: average-precision
    ask: ap
    tags: [average-precision]
