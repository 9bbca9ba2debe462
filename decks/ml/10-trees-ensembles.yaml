title: Decision trees and ensembles
description: Splits, entropy and information gain, then bagging, voting and random forests.
lenient: true

cards:
  - id: how-a-tree-predicts
    question: How does a decision tree arrive at a prediction for one example?
    answer: It asks a sequence of questions about the features, following one branch each time, and gives the prediction of the leaf that it reaches.
    explanation: Each question splits the feature space further, so each leaf stands for one region.
    tags: [decision-tree]

  - id: shape-of-a-tree-boundary
    question: A deep tree tests one of two numeric features against a threshold at each node. What does its decision boundary look like?
    choices: [Steps parallel to the axes, One straight line at any angle, One smooth curve between the classes, Circles around the class means]
    answer: Steps parallel to the axes
    explanation: Each test cuts a region along one axis, so the boundary is non-linear.
    tags: [decision-tree]

  - id: tree-on-a-diagonal-boundary
    question: Why does a decision tree need many splits to follow a simple diagonal boundary?
    answer: Each split tests one feature, so it can only build a staircase.
    explanation: A linear classifier would draw the same diagonal with one line.
    plot:
      x: [0, 6]
      y: [0, 6]
      x_label: x1
      y_label: x2
      curves:
        tree: [[0, 1], [2, 1], [2, 3], [4, 3], [4, 5], [6, 5]]
        true boundary: x
    tags: [decision-tree]

  - id: how-a-split-is-picked
    question: Which question does standard decision tree training pick at a node?
    choices:
      - The one that reduces impurity most at that node
      - The one that leads to the best finished tree
      - The one that divides the examples most evenly
      - The one about the most variable feature
    answer: The one that reduces impurity most at that node
    explanation: The choice is greedy, with no look-ahead, and is then repeated in each child. Searching all possible trees would cost far too much.
    tags: [greedy-split-choice]

  - id: error-of-a-node
    question: A tree node holds 24 spam and 6 genuine messages and predicts its majority class. Which expression is its misclassification rate?
    choices: [$1-24/30$, $1-24/6$, $1-6/30$, $1-6/24$]
    answer: $1-24/30$
    explanation: Divide the majority count by all examples in the node, giving an error of 0.2. One minus correct over wrong would be $-3$, which is no rate.
    tags: [node-misclassification-rate]

  - id: work-out-a-node-error
    solver: split-misclassification
    ask: node_error
    tags: [node-misclassification-rate]

  - id: error-of-a-split
    question: A split sends 30 examples left, where 9 are misclassified, and 10 right, where 1 is. What is the split's misclassification rate?
    number: 0.25
    explanation: Weight each child by its size, $0.75\cdot 0.3+0.25\cdot 0.1$. That is simply all 10 errors over all 40 examples.
    tags: [split-misclassification-rate]

  - id: work-out-a-split-error
    solver: split-misclassification
    ask: split_error
    tags: [split-misclassification-rate]

  - id: surprise-of-a-rare-outcome
    question: An outcome has probability 1/{{n}}. What is its surprise, in bits?
    given:
      n: {one_of: [4, 8, 16, 32, 64]}
    formula: log2(n)
    mistakes:
      - {formula: ln(n), say: Bits need the base-2 logarithm.}
      - {formula: log2(n) / n, say: That is this outcome's term in the entropy. Surprise is not weighted.}
    hint: Count the halvings.
    explanation: Surprise is $\log_2(1/p)$. A certain outcome has none, and each halving of the probability adds one bit.
    tags: [surprise]

  - id: work-out-a-surprise
    solver: entropy
    ask: surprise
    tags: [surprise]

  - id: entropy-formula
    cloze: For outcome probabilities $p_k$, the entropy in bits is $H=$ {{c1::$-\sum_k p_k\log_2 p_k$}}.
    explanation: Each outcome's surprise, $\log_2(1/p_k)$, is weighted by its probability. Outcomes of probability 0 add nothing.
    tags: [entropy]

  - id: entropy-of-a-biased-coin
    question: A coin lands heads with probability 0.25. Which expression is its entropy in bits?
    choices:
      - $0.25\log_2 4+0.75\log_2(4/3)$
      - $0.25\log_2 4$
      - $\log_2 4+\log_2(4/3)$
      - $0.25\log_2 0.25+0.75\log_2 0.75$
    answer: $0.25\log_2 4+0.75\log_2(4/3)$
    explanation: Entropy sums probability times surprise over all outcomes, so the heads term alone is not enough. Written with $\log_2 p$, the sum needs a minus sign in front. Here it is 0.811.
    tags: [entropy]

  - id: work-out-entropy
    solver: entropy
    ask: entropy
    tags: [entropy]

  - id: two-class-entropy-curve
    question: Sketch the entropy of a two-class node against the share $p$ of one class.
    answer: An arch, with 0 at $p=0$ and $p=1$ and a peak of 1 bit at $p=0.5$.
    explanation: A pure node holds no uncertainty, and an even mix holds the most.
    plot: {x: [0.001, 0.999], y: [0, 1], x_label: p, curves: {entropy in bits: -x*log2(x)-(1-x)*log2(1-x)}}
    tags: [entropy-extremes]

  - id: largest-entropy-of-eight-classes
    question: What is the largest entropy, in bits, that a node can have when there are 8 classes?
    number: 3
    explanation: Entropy peaks when all classes are equally likely, at $\log_2 K$. The limit of 1 bit holds only for two classes.
    tags: [entropy-extremes]

  - id: entropy-of-a-pure-node
    question: A tree node holds 12 examples, all of one class. What is its entropy, in bits?
    number: 0
    explanation: The outcome is certain, and $1\cdot\log_2 1=0$. The absent classes add nothing.
    tags: [entropy-extremes]

  - id: work-out-the-entropy-of-an-even-mix
    solver: entropy
    ask: entropy
    with: {counts: [6, 6, 6]}
    tags: [entropy-extremes]

  - id: children-weighted-by-size
    question: A split gives one child with 10 examples and entropy 0, and one with 90 examples and entropy 1. What is the entropy after the split?
    choices: [0.9, 0.5, 0.1, 1.0]
    answer: 0.9
    explanation: Weight by size, $0.1\cdot 0+0.9\cdot 1$. Equal weights would give 0.5 and reward splitting off any tiny pure group.
    tags: [split-entropy]

  - id: work-out-split-entropy
    solver: information-gain
    ask: split_entropy
    tags: [split-entropy]

  - id: information-gain-name
    question: A parent node's entropy minus the size-weighted mean entropy of its children is called what?
    typed: [information gain, gain, IG, info gain, mutual information, entropy reduction, reduction in entropy]
    explanation: It is the uncertainty about the label that the split removes. The tree picks the split with the largest gain.
    tags: [information-gain]

  - id: gain-is-never-negative
    question: True or false? On the training data, no split can ever have negative information gain.
    choices: [True, False]
    answer: True
    explanation: One child may be less pure than the parent, but the weighted mean cannot be. The worst split copies the parent's shares and gains 0.
    tags: [information-gain]

  - id: work-out-information-gain
    solver: information-gain
    ask: gain
    tags: [information-gain]

  - id: split-only-entropy-sees
    question: A node with 60 yes and 20 no is split into (30 yes, 0 no) and (30 yes, 20 no). Which criterion shows an improvement?
    choices: [Entropy only, Misclassification rate only, Both criteria, Neither criterion]
    answer: Entropy only
    explanation: Both children still predict yes, so the same 20 errors remain. Entropy responds to the changed shares and falls from 0.811 to 0.607.
    tags: [entropy-vs-misclassification]

  - id: work-out-an-error-reduction
    solver: split-misclassification
    ask: reduction
    tags: [entropy-vs-misclassification]

  - id: why-stop-on-small-gain
    question: Why leave a node as a leaf when its best split gains less than some minimum?
    answer: The split would add complexity for little benefit, and so small a gain is likely to be noise.
    explanation: Even a random feature usually shows a slight gain on a finite sample.
    tags: [stop-on-small-gain]

  - id: candidate-thresholds
    question: In a tree node a numeric feature takes the values 7, 2, 4, 4 and 10. List the usual candidate thresholds, smallest first.
    number: [3, 5.5, 8.5]
    explanation: Sort the distinct values (2, 4, 7, 10) and take the midpoints of neighbours. Each test $x\le t$ is then scored by its gain.
    tags: [continuous-feature-splits]

  - id: work-out-the-best-threshold
    solver: information-gain
    ask: threshold
    tags: [continuous-feature-splits]

  - id: cures-for-an-overgrown-tree
    question: A decision tree scores 100% on training data and 70% on validation data. Which changes fight the cause? Pick all that apply.
    choices:
      - Set a maximum depth
      - Require more examples in each leaf
      - Average many trees
      - Lower the gain needed for a split
    answer: [Set a maximum depth, Require more examples in each leaf, Average many trees]
    explanation: An unrestricted tree splits until it has memorized the data. Accepting smaller gains would only let it grow further.
    tags: [tree-overfitting, stop-on-small-gain]

  - id: sklearn-tree-depth-limit
    question: Create a `DecisionTreeClassifier` (already imported) that asks at most 3 questions before it predicts. Give just the expression.
    code: DecisionTreeClassifier(max_depth=3)
    explanation: By default there is no limit, and the tree grows until its leaves are pure or cannot be split, which usually overfits.
    tags: [tree-overfitting]

  - id: ensemble-name
    question: What is the general name for a group of models whose predictions are combined by voting or averaging?
    typed: [ensemble, ensemble learning, ensemble model, ensemble method, ensembling, model ensemble, committee]
    explanation: Where the members make different mistakes these tend to cancel, so the group beats a typical member.
    tags: [ensemble-learning]

  - id: spot-the-bootstrap-sample
    question: A training set holds the examples A, B, C, D and E. Which of these could be a standard bootstrap sample of it?
    choices: [A A C D D, A B C D, B C E, A A B C D E E]
    answer: A A C D D
    explanation: The standard sample makes as many draws as there are examples, with replacement, so some repeat and others are absent.
    tags: [bootstrap-sample]

  - id: bootstrap-sample-size
    question: True or false? A standard bootstrap sample is somewhat smaller than the training set, so that it is not just a copy of it.
    choices: [True, False]
    answer: False
    explanation: Its standard size equals the training set's. Drawing with replacement is what makes it differ; smaller samples are only a variant.
    tags: [bootstrap-sample]

  - id: share-in-a-bootstrap-sample
    question: A bootstrap sample makes $N$ draws from $N$ examples, for large $N$. About what share of the examples appear in it at least once?
    choices: [37%, 50%, 63%, 95%]
    answer: 63%
    explanation: Each is missed with probability $(1-1/N)^N\approx 1/e\approx 0.368$. Those left out are called out-of-bag.
    tags: [out-of-bag-share]

  - id: work-out-the-out-of-bag-chance
    solver: bootstrap-inclusion
    ask: left_out
    tags: [out-of-bag-share]

  - id: bagging-name
    question: Draw several bootstrap samples, train one model on each independently, and average or vote. What is this method called?
    typed: [bagging, bootstrap aggregation, bootstrap aggregating]
    reject: [boosting]
    explanation: Bagging is short for bootstrap aggregation. The models do not depend on each other, so they can be trained in parallel.
    tags: [bagging]

  - id: work-out-a-bagged-prediction
    solver: ensemble-average
    ask: soft
    tags: [bagging]

  - id: what-bagging-does
    question: What does bagging mainly do for a model?
    choices:
      - It lowers variance and leaves bias about the same
      - It lowers bias, making weak models into a strong one
      - It lowers bias and variance about equally
      - It lowers the irreducible noise in the labels
    answer: It lowers variance and leaves bias about the same
    explanation: Averaging cancels the errors that differ between members and keeps those they share. Making weak models strong is what boosting does.
    tags: [bagging-reduces-variance]

  - id: best-model-to-bag
    question: Which model usually gains most from bagging?
    choices: [A fully grown decision tree, A straight-line fit, A heavily regularized ridge model, A model that predicts the mean]
    answer: A fully grown decision tree
    explanation: It changes a lot from sample to sample, so there is much variance to average away. Stable models give nearly the same member every time.
    tags: [bagging-reduces-variance]

  - id: variance-floor-of-an-average
    question: Each model in an ensemble has variance 10, and every pair has correlation 0.3. What does the variance of their mean approach as models are added?
    number: 3
    explanation: For $B$ models it is $\rho\sigma^2+(1-\rho)\sigma^2/B$, and only the second term shrinks.
    tags: [averaging-and-large-numbers]

  - id: variance-against-ensemble-size
    question: Sketch the variance of an ensemble's mean as models are added, for independent and for correlated models.
    answer: It falls to 0 if they are independent, and levels off higher if not.
    explanation: Averaging cannot remove the part of the error that they share.
    plot: {x: [1, 30], y: [0, 10], x_label: models, y_label: variance, curves: {correlation 0.3: 3+7/x, independent: 10/x}}
    tags: [averaging-and-large-numbers]

  - id: law-behind-averaging
    question: Which law says that the mean of many independent, identically distributed predictions approaches their expected value?
    typed: [law of large numbers, weak law of large numbers, strong law of large numbers, large numbers, LLN, WLLN]
    explanation: The mean of $B$ such predictions has variance $\sigma^2/B$. It settles on their expected value, so any bias remains.
    tags: [averaging-and-large-numbers]

  - id: work-out-the-variance-of-an-average
    solver: ensemble-average
    ask: variance
    tags: [averaging-and-large-numbers]

  - id: jury-theorem-conditions
    question: By Condorcet's jury theorem, a two-way majority vote tends to perfect accuracy as voters are added. Under which two conditions?
    answer: The voters are independent, and each is right with the same probability $p>0.5$.
    explanation: Copies of one voter make the same mistakes, so their vote is no better than one of them.
    tags: [condorcet-jury-theorem]

  - id: vote-of-poor-classifiers
    question: Independent binary classifiers are each right 40% of the time. As ever more of them join a majority vote, what does its accuracy approach?
    choices: [0%, 40%, 50%, 100%]
    answer: 0%
    explanation: Voting does not always help. In a large crowd, the share that is right stays close to 40%, so the wrong side nearly always wins.
    tags: [condorcet-jury-theorem]

  - id: vote-of-identical-classifiers
    question: 101 binary classifiers are each right 70% of the time, and all make their mistakes on the same examples. How accurate is their majority vote?
    choices: [About 50%, About 70%, About 85%, About 100%]
    answer: About 70%
    explanation: They always agree, so the vote is just one classifier. Only independent mistakes would be outvoted, taking it to nearly 100%.
    tags: [condorcet-jury-theorem]

  - id: work-out-a-majority-vote
    solver: majority-vote-accuracy
    ask: accuracy
    tags: [condorcet-jury-theorem]

  - id: what-a-forest-adds
    question: What does a random forest add to plain bagging of decision trees?
    choices:
      - Each split may use only a random subset of the features
      - Each tree is fitted to the errors of earlier trees
      - Each tree is trained on its own bootstrap sample
      - Each leaf predicts a class that is drawn at random
    answer: Each split may use only a random subset of the features
    explanation: A fresh subset is drawn at every split. Bootstrap samples are already part of bagging, and fitting earlier errors is boosting.
    tags: [random-forest]

  - id: forest-decorrelates-trees
    question: Why does a random forest limit the features that each split may use?
    choices:
      - To make the trees less correlated
      - To make each single tree more accurate
      - To lower the bias of the ensemble
      - To discard the uninformative features
    answer: To make the trees less correlated
    explanation: Otherwise the trees would all lean on the same strong features. Each tree usually gets a little worse, but averaging removes more variance.
    tags: [random-forest]
