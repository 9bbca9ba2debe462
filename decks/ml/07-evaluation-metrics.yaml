title: Evaluation metrics
description: Losses and metrics, the confusion matrix, precision, recall, and ROC and PR curves.
lenient: true

cards:
  - lesson: Losses and metrics
    text: |
      A spam filter has a cross-entropy of 0.21. Is it any good? Its users would rather know how much real mail it blocks. So a model has two kinds of score.

      The **loss** is what training minimizes. A **metric** judges the trained model in terms that matter for the task, on held-out data. The simplest metric for a classifier is **accuracy**, the share of examples that it gets right.

      Why not train on the metric itself? Gradient descent needs a slope to follow. A tiny change in a weight usually flips no prediction, so accuracy is flat between jumps, and its gradient is zero wherever it exists.

      **Example.** A message is spam, and a step raises its spam probability from 0.2 to 0.4. It is still misclassified, so accuracy sees no progress. The log loss falls from 1.609 to 0.916, and so rewards the step.

      A metric is only computed and read, so it needs no gradient. One that does change smoothly, such as the mean squared error, can serve as the loss too.

      **The trap:** thinking that a loss must be **differentiable**, or have a slope, at every point. A **kink**, such as the corner of the hinge loss, does no harm. Useful gradients almost everywhere are enough.
    plot:
      x: [0.05, 1]
      y: [0, 3]
      x_label: probability given to the true class
      curves:
        log loss: -ln(x)
        1 if wrong: [[0.05, 1], [0.5, 1], [0.5, 0], [1, 0]]

  - id: loss-and-metric-roles
    question: How do the jobs of a loss and a metric differ?
    answer: Training minimizes the loss. The metric judges the trained model in terms that matter for the task.
    explanation: A spam filter may be trained on cross-entropy and then judged by how much real mail it blocks.
    tags: [loss-vs-metric]

  - id: why-accuracy-is-no-loss
    question: Why can gradient descent not optimize accuracy directly?
    answer: It is flat between jumps, so its gradient is zero wherever it exists.
    explanation: A tiny change in a weight usually flips no prediction at all.
    plot:
      y: [0.4, 0.8]
      x_label: a weight
      curves:
        accuracy: [[0, 0.5], [1, 0.5], [1, 0.6], [2, 0.6], [2, 0.8], [3, 0.8], [3, 0.7], [4, 0.7]]
    tags: [metric-as-loss, why]

  - id: kink-in-the-loss
    question: True or false? A kink, where a loss is not differentiable, makes that loss unfit for gradient-based training.
    choices: [True, False]
    answer: False
    explanation: Useful gradients almost everywhere are enough. The hinge loss has a kink at $yf(x)=1$ and trains well.
    tags: [loss-needs-gradients]

  - id: metric-needs-no-gradient
    question: True or false? A metric that is used only to judge a trained model never needs to have useful gradients.
    choices: [True, False]
    answer: True
    explanation: A metric is only computed and read, as accuracy is. It is the loss that gradient descent has to differentiate.
    tags: [loss-needs-gradients]

  - lesson: The confusion matrix
    text: |
      Blocking a real message and letting spam through are different mistakes, so count them apart. Call the class that you look for **positive** (label 1) and the other **negative** (label 0). To predict positive is to **flag** an example.

      Each prediction falls in one cell of the **confusion matrix**. The second word of a cell's name is what the model said, and the first is whether it was right. Here are 100 messages, of which 20 are spam:

      | | Predicted 1 | Predicted 0 |
      | --- | --- | --- |
      | Actual 1 | 12 true positives (TP) | 8 false negatives (FN) |
      | Actual 0 | 4 false positives (FP) | 76 true negatives (TN) |

      A false positive is a false alarm, and a false negative is a miss. Accuracy is the share of all examples that are right, here $(12+76)/100=0.88$:

      $$\text{accuracy}=\frac{TP+TN}{TP+TN+FP+FN}$$

      The **0/1 error** of an example is 1 if its predicted label is wrong, and 0 if it is right. If the model outputs probabilities, turn them into labels first. The mean 0/1 error is the **misclassification error**, one minus the accuracy: here 0.12.

      In scikit-learn, `confusion_matrix(y_true, y_pred)` does the counting. The true labels come first.

      **The trap:** assuming a layout. Read the headings. scikit-learn puts class 0 first, and gives `[[TN, FP], [FN, TP]]`.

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

  - id: work-out-a-confusion-matrix
    solver: accuracy-and-error
    ask: counts
    hint: Go through the examples, and note what was predicted and whether it was right.
    tags: [confusion-matrix]

  - id: sklearn-confusion-matrix
    question: Call scikit-learn's `confusion_matrix` (already imported) on the labels `y_true` and the predictions `y_pred`. Give just the expression.
    code:
      - confusion_matrix(y_true, y_pred)
      - confusion_matrix(y_true, y_pred=y_pred)
      - confusion_matrix(y_true=y_true, y_pred=y_pred)
    explanation: The truth comes first. Rows are true classes and columns are predicted ones, so labels 0 and 1 give `[[TN, FP], [FN, TP]]`.
    tags: [confusion-matrix]

  - id: what-accuracy-measures
    question: What does a classifier's accuracy measure?
    choices:
      - The share of all examples classified correctly
      - The number of examples that were classified wrongly
      - The share of actual positives that are found
      - The share of positive predictions that are correct
    answer: The share of all examples classified correctly
    explanation: It is $(TP+TN)/(TP+TN+FP+FN)$. Wrong examples make up the error, and the two shares about positives leave out the true negatives.
    tags: [accuracy]

  - id: work-out-accuracy
    solver: accuracy-and-error
    ask: accuracy
    hint: Which two cells hold the right predictions?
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
    hint: Which two cells hold the wrong predictions?
    tags: [misclassification-error]

  - lesson: When one class is rare
    text: |
      The filter of the last lesson has an accuracy of 0.88, which sounds good. But 80 of its 100 messages are genuine, so a model that always says "not spam" scores 0.80, and catches nothing. When one class dominates, the classes are **imbalanced**, and accuracy mostly measures the common one.

      The cure is to find the share right within each true class, and report both. Their plain mean is the **balanced accuracy**, in which a rare class counts as much as a common one:

      $$\text{balanced accuracy}=\frac{1}{2}\left(\frac{TP}{TP+FN}+\frac{TN}{TN+FP}\right)$$

      **Example.** The filter gets 12 of the 20 spam messages right, and 76 of the 80 genuine ones.

      | Model | Spam | Genuine | Accuracy | Balanced |
      | --- | ---: | ---: | ---: | ---: |
      | The filter | 0.60 | 0.95 | 0.88 | 0.775 |
      | Always "not spam" | 0 | 1 | 0.80 | 0.5 |

      With two classes, any constant answer has a balanced accuracy of 0.5, however rare one class is.

      **The trap:** judging an accuracy on its own. Compare it with the **baseline** of always answering the commonest class.

  - id: always-negative-accuracy
    question: Of {{total}} payments, {{frauds}} are fraud. What accuracy, from 0 to 1, does a model get by always answering "not fraud"?
    given:
      total: {one_of: [400, 500, 1000]}
      frauds: {from: 10, to: 45}
    steps: {honest: total - frauds}
    formula: honest / total
    mistakes:
      - {formula: frauds / total, say: That is the error rate. Accuracy counts the right answers.}
    hint: On which payments is that answer right?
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
    hint: Score each true class on its own first.
    explanation: It scores 1 on the negatives and 0 on the positives, and $(1+0)/2=0.5$. Plain accuracy would be a flattering 0.95.
    tags: [per-class-accuracy, accuracy-under-imbalance]

  - id: work-out-balanced-accuracy
    solver: accuracy-and-error
    ask: balanced
    hint: Find the share right within each actual class.
    tags: [per-class-accuracy, accuracy-under-imbalance]

  - lesson: Precision, recall and F1
    text: |
      When you hunt for something rare, two questions matter. Can I trust a flag? And how much did I find?

      **Precision** is the share of flags that are right. It matters most when false alarms are costly, as when a filter blocks real mail.

      $$\text{precision}=\frac{TP}{TP+FP}$$

      **Recall** is the share of actual positives that are found. It matters most when misses are costly, as in screening for cancer. It is also called **sensitivity** or the **true positive rate** (TPR). The share missed, one minus recall, is the **false negative rate**.

      $$\text{recall}=\frac{TP}{TP+FN}$$

      Neither is enough alone: flag everything, and recall is 1. The **F1 score** joins precision $P$ and recall $R$ by their **harmonic mean**. A plain mean lets a high value hide a low one, but F1 is high only if both are:

      $$F_1=\frac{2PR}{P+R}=\frac{2TP}{2TP+FP+FN}$$

      **Example.** With TP = 12, FP = 4 and FN = 8, precision is $12/16=0.75$ and recall is $12/20=0.6$. So $F_1=2\cdot 0.75\cdot 0.6/1.35=0.667$. None of the three uses the true negatives.

      **The trap:** swapping the denominators. Precision divides by all that was predicted positive, and recall by all that really is.

  - id: precision-formula
    question: Give precision in terms of the counts of the confusion matrix. Choose from `TP`, `FP`, `FN` and `TN`.
    expression: TP/(TP + FP)
    variables: {TP: {from: 1, to: 99}, FP: {from: 1, to: 99}, FN: {from: 1, to: 99}, TN: {from: 1, to: 99}}
    mistakes:
      - {formula: TP/(TP + FN), say: That is recall. Precision divides by everything flagged.}
      - {formula: (TP + TN)/(TP + TN + FP + FN), say: That is accuracy.}
    hint: Which cells hold the examples that were flagged?
    explanation: The denominator is everything flagged as positive. Precision asks how often a flag is right.
    tags: [precision]

  - id: work-out-precision
    solver: precision-recall-f1
    ask: precision
    hint: Count everything that was predicted positive.
    tags: [precision]

  - id: recall-formula
    question: Give recall in terms of the counts of the confusion matrix. Choose from `TP`, `FP`, `FN` and `TN`.
    expression: TP/(TP + FN)
    variables: {TP: {from: 1, to: 99}, FP: {from: 1, to: 99}, FN: {from: 1, to: 99}, TN: {from: 1, to: 99}}
    mistakes:
      - {formula: TP/(TP + FP), say: That is precision. Recall divides by all the actual positives.}
      - {formula: TN/(TN + FP), say: That is the share right among the negatives.}
    hint: Which cells hold the examples that really are positive?
    explanation: The denominator is everything that really is positive. Recall asks how much of it was found.
    tags: [recall]

  - id: work-out-recall
    solver: precision-recall-f1
    ask: recall
    hint: Count everything that really is positive.
    tags: [recall]

  - id: metric-for-costly-false-alarms
    question: A spam filter (spam is positive) must almost never block real mail, and missed spam is a small nuisance. Which metric matters most?
    choices: [Precision, Recall, Accuracy, False negative rate]
    answer: Precision
    explanation: Blocked real mail is a false positive, and precision falls with each one. Recall and the false negative rate track missed spam.
    tags: [precision]

  - id: metric-for-costly-misses
    question: A cancer screen must miss as few ill patients as possible. Which metric is the share of ill patients that it finds?
    typed: [recall, sensitivity, true positive rate, TPR, hit rate]
    reject: [specificity, false positive rate]
    explanation: Recall, sensitivity and true positive rate are three names for $TP/(TP+FN)$. It matters most when misses are costly.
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
    tags: [f1-score, why]

  - id: count-that-f1-ignores
    question: Which count of the confusion matrix has no effect on the F1 score?
    choices: [True negatives, True positives, False negatives, False positives]
    answer: True negatives
    explanation: $F_1=2TP/(2TP+FP+FN)$. Like precision and recall, it is about the positive class, so a million easy negatives change nothing.
    tags: [f1-score]

  - id: work-out-f1
    solver: precision-recall-f1
    ask: f1
    hint: Find precision and recall first.
    tags: [f1-score]

  - id: problem-from-counts-to-f1
    question: A filter is tested on {{total}} messages, of which {{spam}} are spam (the positive class). It flags {{flagged}} messages, and {{tp}} of those really are spam.
    given:
      total: {one_of: [200, 250, 400, 500]}
      spam: {from: 50, to: 80, step: 5}
      flagged: {from: 30, to: 55}
      tp: {from: flagged - 14, to: flagged - 3}
    require: [fn > fp + 8]
    parts:
      - question: Fill in the confusion matrix. How many false positives are there?
        name: fp
        formula: flagged - tp
        mistakes:
          - {formula: spam - tp, say: Those are the false negatives. A false positive is a genuine message that was flagged.}
        hint: Split the flags into right and wrong ones.
      - question: How many false negatives?
        name: fn
        formula: spam - tp
        mistakes:
          - {formula: flagged - tp, say: Those are the false positives. A false negative is spam that was missed.}
        hint: Split the spam into found and missed.
      - question: Find the accuracy.
        steps: {tn: total - tp - fp - fn}
        formula: (tp + tn) / total
        mistakes:
          - {formula: (fp + fn) / total, say: That is the error rate.}
          - {formula: tp / total, say: The true negatives are right too.}
        hint: One cell of the matrix is still empty.
      - question: Find the precision.
        name: p
        formula: tp / (tp + fp)
        mistakes:
          - {formula: tp / (tp + fn), say: That is recall. Precision divides by everything flagged.}
        hint: Count everything that was flagged.
      - question: Find the recall.
        name: r
        formula: tp / (tp + fn)
        mistakes:
          - {formula: tp / (tp + fp), say: That is precision. Recall divides by all the spam.}
        hint: Count everything that really is spam.
      - question: Find the F1 score.
        formula: 2 * p * r / (p + r)
        mistakes:
          - {formula: (p + r) / 2, say: That is the plain mean. F1 is the harmonic mean.}
          - {formula: p * r / (p + r), say: You left out the factor 2.}
        hint: It is the harmonic mean of the last two answers.
      - question: Another 1,000 genuine messages are tested, and none is flagged. Which metric changes?
        choices: [Accuracy, Precision, Recall, F1 score]
        answer: Accuracy
        explanation: They are all true negatives, which the other three do not use.
    hint: Draw the confusion matrix, and fill in what you are told.
    explanation: Precision divides the true positives by the {{flagged}} flags, and recall by the {{spam}} spam messages.
    tags: [confusion-matrix, precision, recall, f1-score]

  - lesson: Moving the threshold
    text: |
      A classifier gives each example a score, such as a probability, and flags it if the score is at least a **threshold**. Nothing forces that to be 0.5. Moving it trades misses against false alarms.

      Recall tracks the misses. For the false alarms there is the **false positive rate** (FPR), the share of actual negatives that get flagged. The share left alone, $TN/(TN+FP)$, is the **specificity**.

      $$\text{FPR}=\frac{FP}{FP+TN}=1-\text{specificity}$$

      **Example.** Sort five examples by score, and lower the threshold past them one at a time. Each row flags its own example and those above it. There are three positives and two negatives.

      | Score | Label | TP | FP | Recall | FPR | Precision |
      | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
      | 0.9 | 1 | 1 | 0 | 1/3 | 0 | 1 |
      | 0.8 | 0 | 1 | 1 | 1/3 | 1/2 | 1/2 |
      | 0.6 | 1 | 2 | 1 | 2/3 | 1/2 | 2/3 |
      | 0.4 | 1 | 3 | 1 | 1 | 1/2 | 3/4 |
      | 0.2 | 0 | 3 | 2 | 1 | 1 | 3/5 |

      Raising the threshold only takes flags away, so recall and the FPR can only fall or stay the same.

      **The trap:** thinking that a higher threshold must give higher precision. That is only a tendency. From 0.4 to 0.8 above, precision drops from 3/4 to 1/2, because the flags lost were right. Accuracy can move either way too.

  - id: false-positive-rate-formula
    question: Which formula gives the false positive rate?
    choices: [$FP/(FP+TN)$, $FP/(FP+TP)$, $FP/(FP+FN)$, $FN/(FN+TP)$]
    answer: $FP/(FP+TN)$
    explanation: It is the share of actual negatives that get flagged, and the actual negatives are $FP+TN$.
    tags: [false-positive-rate]

  - id: false-positive-rate-from-specificity
    question: A test has specificity 0.92 and sensitivity 0.8. What is its false positive rate?
    number: 0.08
    hint: Only one of the two numbers is about the negatives.
    explanation: Specificity is the share of negatives left alone, so the share flagged is $1-0.92$. Sensitivity concerns only the positives.
    tags: [false-positive-rate]

  - id: work-out-a-false-positive-rate
    solver: roc-auc
    ask: fpr
    hint: Look only at the examples with label 0.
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
    hint: Mark the examples whose score reaches the threshold.
    tags: [threshold-trade-off]

  - id: problem-screening-for-a-rare-disease
    question: A test has sensitivity {{sens}} and specificity {{spec}}. It screens 10,000 people, of whom {{ill}} have the disease (the positive class).
    given:
      sens: {one_of: [0.75, 0.8, 0.85, 0.9]}
      spec: {one_of: [0.92, 0.94, 0.95, 0.96]}
      ill: {one_of: [100, 200, 300]}
    parts:
      - question: How many true positives do you expect?
        name: tp
        formula: sens * ill
        mistakes:
          - {formula: sens * 10000, say: 'Sensitivity is a share of the ill, not of everyone.'}
        hint: Sensitivity is another name for recall.
      - question: How many false positives do you expect?
        name: fp
        steps: {healthy: 10000 - ill}
        formula: (1 - spec) * healthy
        mistakes:
          - {formula: spec * healthy, say: Those are the true negatives.}
          - {formula: (1 - spec) * 10000, say: Only the healthy can be false positives.}
        hint: Count the healthy first.
      - question: Find the precision.
        formula: tp / (tp + fp)
        mistakes:
          - {formula: sens, say: That is the recall. Precision divides by everyone flagged.}
        hint: Count everyone who is flagged.
      - question: Find the accuracy.
        steps: {tn: 10000 - ill - fp}
        formula: (tp + tn) / 10000
        mistakes:
          - {formula: (sens + spec) / 2, say: That is the balanced accuracy.}
        hint: You still need the true negatives.
      - question: Why are most of the flags wrong?
        choices:
          - The healthy far outnumber the ill
          - The test misses most of the ill
          - The test flags most of the healthy
          - The sample of people is too small
        answer: The healthy far outnumber the ill
        explanation: A small share of a huge group is more than a large share of a tiny one.
    hint: Split the people into the ill and the healthy.
    explanation: Sensitivity and specificity are shares within one class. Precision also depends on how rare the disease is.
    tags: [precision, false-positive-rate, accuracy-under-imbalance]

  - lesson: The ROC curve and its area
    text: |
      How do you compare two models before choosing a threshold? Try them all. The **ROC curve** (receiver operating characteristic) has a point for each threshold: the false positive rate across, and the true positive rate up.

      It runs from the bottom left, where nothing is flagged, to the top right, where everything is. Only a perfect ranking, with every positive above every negative, reaches the top left. Random scores follow the diagonal.

      The **area under the curve** (AUC) sums it up. It is the chance that a random positive outscores a random negative, so you can find it by counting pairs:

      $$\text{AUC}=\frac{\text{pairs in the right order}+\text{ties}/2}{\text{positives}\cdot\text{negatives}}$$

      A perfect ranking has 1, and random scores have 0.5 on average, whatever the class shares. Below 0.5, the ranking is more often backwards than right.

      **Example.** The positives score 0.9, 0.6 and 0.4, and the negatives 0.8 and 0.2. The positives beat 2, 1 and 1 negatives, so the AUC is $4/6=0.667$. The plot is their curve.

      In scikit-learn, call `roc_auc_score(y_true, scores)`.

      **The trap:** reading AUC as an accuracy. It judges the ranking, so give it scores and not predicted labels.
    plot:
      x: [0, 1]
      y: [0, 1]
      x_label: FPR
      y_label: TPR
      curves:
        the example: [[0, 0], [0, 0.333], [0.5, 0.333], [0.5, 1], [1, 1]]
        random: x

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
    hint: Mark the examples whose score reaches the threshold, and count each class apart.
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
    hint: Think of one random positive and one random negative.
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
    hint: For each positive, count the negatives that score below it.
    tags: [roc-auc]

  - lesson: The precision-recall curve
    text: |
      With 50 positives among 10,050 examples, 200 false alarms are an FPR of just 0.02, and the ROC curve looks superb. Yet even if every positive is found, only one flag in five is right. The FPR divides by all the negatives, so a flood of false alarms barely moves it. Precision feels it at once.

      So when positives are rare, draw the **precision-recall (PR) curve**: recall across and precision up, with a point for each threshold. A good model's precision stays high, and sinks only as recall nears 1.

      **Average precision** (AP) sums the curve up. Go down the thresholds, and weight each precision $P_k$ by the recall gained there, starting from $R_0=0$:

      $$\text{AP}=\sum_k(R_k-R_{k-1})P_k$$

      It is the area under the curve drawn as steps, with no **interpolation**, or sloping lines, between the points. Only a positive adds recall. So with no tied scores, AP is the mean of the precisions at the positives.

      **Example.** From the highest score down, the labels are 1, 0, 1, 1, 0. At the three positives the precision is 1/1, 2/3 and 3/4, and each adds 1/3 of recall. So AP is $(1+2/3+3/4)/3=0.806$.

      **The trap:** taking 0.5 for the chance level. Random flags are right as often as positives occur, so with 10% positives their PR curve hovers at 0.1.
    plot: {x: [0, 1], y: [0, 1], x_label: recall, y_label: precision, curves: {good model: 1-0.9*x^6, chance (10% positive): 0.1}}

  - id: pr-curve-axes
    question: Sketch a good model's precision-recall curve, naming the axes.
    answer: Precision (up) stays high, then sinks as recall (across) nears 1.
    explanation: Flagging everything gives a precision equal to the share of positives.
    plot: {x: [0, 1], y: [0, 1], x_label: recall, y_label: precision, curves: {good model: 1-0.8*x^5, chance (20% positive): 0.2}}
    tags: [precision-recall-curve]

  - id: pr-curve-chance-level
    question: A test set has 40 positives and 960 negatives. At what precision does the PR curve of random scores hover?
    number: 0.04
    hint: How often is an example that is picked at random a positive?
    explanation: Random flags are right as often as positives occur, 40 in 1000. Unlike ROC's diagonal, this chance level depends on the data.
    tags: [precision-recall-curve]

  - id: pr-beats-roc-when-rare
    question: Why is the precision-recall curve more revealing than the ROC curve when positives are rare?
    answer: A flood of false alarms barely moves the false positive rate, which divides by all the negatives, but it wrecks precision.
    explanation: With 100 positives and 100,000 negatives, 1,000 false alarms are an FPR of just 0.01, yet precision is at best 1/11.
    tags: [precision-recall-curve, why]

  - id: work-out-a-pr-point
    solver: average-precision
    ask: point
    hint: Mark the examples whose score reaches the threshold.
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
    hint: Go down the scores, and find the precision at each positive.
    tags: [average-precision]

  - id: problem-judging-a-ranking
    question: Six test examples have the scores ${{scores}}$ and, in the same order, the labels ${{labels}}$. An example is flagged when its score is at least the threshold.
    given:
      cut:
        one_of:
          - {scores: [0.9, 0.8, 0.7, 0.5, 0.3, 0.1], threshold: 0.7}
          - {scores: [0.95, 0.85, 0.65, 0.45, 0.4, 0.2], threshold: 0.45}
          - {scores: [0.9, 0.75, 0.6, 0.55, 0.35, 0.25], threshold: 0.6}
          - {scores: [0.8, 0.7, 0.55, 0.3, 0.2, 0.15], threshold: 0.3}
      ranking:
        one_of:
          - {labels: [1, 1, 0, 1, 0, 0], ranks: [1, 2, 4], negatives_below: [3, 3, 2]}
          - {labels: [1, 1, 0, 0, 1, 0], ranks: [1, 2, 5], negatives_below: [3, 3, 1]}
          - {labels: [1, 1, 0, 0, 0, 1], ranks: [1, 2, 6], negatives_below: [3, 3, 0]}
          - {labels: [1, 0, 1, 1, 0, 0], ranks: [1, 3, 4], negatives_below: [3, 2, 2]}
          - {labels: [1, 0, 1, 0, 1, 0], ranks: [1, 3, 5], negatives_below: [3, 2, 1]}
          - {labels: [1, 0, 1, 0, 0, 1], ranks: [1, 3, 6], negatives_below: [3, 2, 0]}
          - {labels: [0, 1, 1, 1, 0, 0], ranks: [2, 3, 4], negatives_below: [2, 2, 2]}
          - {labels: [0, 1, 1, 0, 1, 0], ranks: [2, 3, 5], negatives_below: [2, 2, 1]}
    require: [tp != fp]
    parts:
      - question: How many true positives are there at the threshold {{threshold}}?
        name: tp
        formula: sum(labels[scores >= threshold])
        hint: Mark the examples whose score reaches the threshold.
      - question: How many false positives?
        name: fp
        steps: {flagged: sum(scores >= threshold)}
        formula: flagged - tp
        hint: Which of the flagged examples have the label 0?
      - question: Give the ROC point there, the FPR and then the TPR.
        formula: '[fp / 3, tp / 3]'
        mistakes:
          - {formula: '[tp / 3, fp / 3]', say: The false positive rate comes first.}
          - {formula: '[fp / 6, tp / 6]', say: 'Each rate is a share of one class, not of all six examples.'}
        hint: Each rate is a share of one actual class.
      - question: Find the ROC AUC.
        steps: {pairs: 3 * 3}
        formula: sum(negatives_below) / pairs
        mistakes:
          - {formula: 1 - sum(negatives_below) / pairs, say: You counted the pairs in the wrong order.}
        hint: For each positive, count the negatives that score below it.
        marks: 2
      - question: Find the average precision.
        steps: {precisions: '[1, 2, 3] / ranks'}
        formula: mean(precisions)
        mistakes:
          - {formula: 'mean(cumsum(labels) / [1, 2, 3, 4, 5, 6])', say: 'Only the positives add recall, so only their precisions count.'}
        hint: Go down the scores, and find the precision at each positive.
        explanation: The positives stand in places ${{ranks}}$, and each adds a third of the recall.
        marks: 2
      - question: Every score is halved. What happens to the AUC?
        choices: [It stays put, It is halved, It becomes 0.5, It is doubled]
        answer: It stays put
        explanation: The order of the examples is the same, and AUC depends on nothing else.
    hint: The scores are already sorted, so work from left to right.
    explanation: An ROC point describes one threshold. AUC and average precision judge the whole ranking.
    tags: [roc-curve, roc-auc, average-precision]

  - lesson: Choosing what to report
    text: |
      With so many metrics, which goes in the report? Start from what a mistake costs.

      | When | Look at |
      | --- | --- |
      | Classes are even, and mistakes cost the same | Accuracy |
      | Each class matters, however rare | Balanced accuracy |
      | False alarms are costly | Precision |
      | Misses are costly | Recall |
      | Both matter, and true negatives do not | F1 |
      | No threshold is chosen yet | ROC AUC |
      | The same, with rare positives | Average precision |

      All of these are built from counts or ranks, so they move in jumps and give gradient descent no slope. They are metrics only. The model is still trained on a loss such as cross-entropy, and then judged by the metric on held-out data.

      **Example.** One payment in 100 is fraud. A model that gives every payment a fraud probability of 0.01 has a mean log loss of only 0.056, and an accuracy of 0.99 at the threshold 0.5. Its recall is 0.

      **The trap:** trusting a low loss. The loss is only a stand-in for the goal, and the model was tuned to lower it. The metric is a separate check.

  - id: spot-the-metric
    question: A classifier's weights are updated to lower its cross-entropy, and the report quotes its F1 on held-out data. What role does F1 play?
    choices: [Metric, Loss, Optimizer, Hyperparameter]
    answer: Metric
    explanation: F1 only judges the result. Cross-entropy is the loss, because it is what training minimizes.
    tags: [loss-vs-metric]

  - id: metric-that-can-be-a-loss
    question: Which metric can serve, unchanged, as the loss for gradient descent?
    choices: [Mean squared error, Balanced accuracy, Area under the ROC curve, F1 score]
    answer: Mean squared error
    explanation: MSE changes smoothly with the predictions. The others are built from counts or ranks, so they move in jumps.
    tags: [metric-as-loss]

  - id: low-loss-is-not-enough
    question: A model's training loss is very low. Why still compute a task metric on held-out data?
    answer: The loss is only a stand-in for the goal, and the model was tuned to lower it. The metric is a separate check.
    explanation: A fraud model can reach a low average loss by calling almost everything honest. Its recall on unseen data exposes that.
    tags: [why-metrics, why]
