title: Decision trees and ensembles
description: Splits, entropy and information gain, then bagging, voting and random forests.
lenient: true

cards:
  - lesson: Decision trees
    text: |
      A linear classifier draws one straight boundary. Many rules are not like that: "lend if the income is high, or if it is modest and there are no debts."

      A **decision tree** predicts by asking a sequence of questions about the features. Each question sits at a **node**, and **splits** the examples among that node's **children**. An example starts at the top node, the **root**, and follows one branch at each answer. It ends in a **leaf**, a node with no question, which gives the prediction.

      ```text
      income > 50?
      ├─ yes: lend
      └─ no:  debts > 0?
              ├─ yes: refuse
              └─ no:  lend
      ```

      Someone with an income of 30 and no debts answers no twice, and gets the loan.

      Each question tests one feature, so it cuts the feature space parallel to an axis. The boundary is made of such steps, and is not linear. To follow a simple diagonal, a tree needs a staircase of many splits.

      **Growing a tree.** A node is **pure** if its examples all have one class, and its **impurity** measures how mixed they are. Training picks the question that reduces impurity most at that node, and then does the same in each child.

      **Trap:** expecting the best possible tree. The choice is **greedy**: it never looks ahead to later splits.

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
    tags: [decision-tree, why]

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

  - lesson: Scoring a split by its errors
    text: |
      To compare questions, a tree needs a number for impurity. The simplest is the share of examples that a node gets wrong.

      A node predicts its **majority class**, the most common one among its examples. Its **misclassification rate** is:

      $$E = 1 - \frac{\text{majority count}}{\text{examples in the node}}$$

      A node with 28 yes and 22 no predicts yes, so $E=1-28/50=0.44$.

      After a split, each child predicts its own majority. Weight each child $i$ by its share of the examples, $n_i$ out of $n$:

      $$E_{\text{split}} = \sum_i \frac{n_i}{n} E_i$$

      Split that node into (24 yes, 6 no) and (4 yes, 16 no). The first child gets 6 of 30 wrong, and the second 4 of 20. So $E_{\text{split}}=0.6\cdot 0.2+0.4\cdot 0.2=0.2$, which is simply all 10 errors over all 50 examples. The split lowers the rate by $0.44-0.2=0.24$.

      **Trap:** dividing one class's count by the other's. The denominator is every example in the node.

  - id: error-of-a-node
    question: A tree node holds 24 spam and 6 genuine messages and predicts its majority class. What is its misclassification rate?
    choices: [0.2, 0.25, 0.75, 0.8]
    answer: 0.2
    explanation: It predicts spam, so 6 of all 30 are wrong. Dividing by the 24 correct ones gives 0.25, and 0.8 is the accuracy.
    tags: [node-misclassification-rate]

  - id: work-out-a-node-error
    solver: split-misclassification
    ask: node_error
    hint: Every example outside the largest class is an error.
    tags: [node-misclassification-rate]

  - id: error-of-a-split
    question: A split sends 30 examples left, where 9 are misclassified, and 10 right, where 1 is. What is the split's misclassification rate?
    number: 0.25
    explanation: Weight each child by its size, $0.75\cdot 0.3+0.25\cdot 0.1$. That is simply all 10 errors over all 40 examples.
    tags: [split-misclassification-rate]

  - id: work-out-a-split-error
    solver: split-misclassification
    ask: split_error
    hint: Count the errors in each child, which predicts its own majority.
    tags: [split-misclassification-rate]

  - id: work-out-an-error-reduction
    solver: split-misclassification
    ask: reduction
    hint: Add up the children's counts to get the parent's.
    tags: [entropy-vs-misclassification]

  - lesson: Surprise and entropy
    text: |
      A finer measure of impurity asks how uncertain you are about the class of an example drawn from the node.

      Start with one outcome. The rarer it is, the more it surprises you. The **surprise** of an outcome with probability $p$ is measured in **bits**:

      $$\text{surprise} = \log_2 \frac{1}{p}$$

      A certain outcome has 0 bits, and each halving of $p$ adds one: $p=1/8$ gives 3 bits. On a calculator, $\log_2 x=\ln x/\ln 2$.

      **Entropy** is the expected surprise: each outcome's surprise times its probability, summed over all outcomes. In a node, $p_k$ is the share of class $k$, and an absent class adds nothing.

      $$H = \sum_k p_k \log_2 \frac{1}{p_k} = -\sum_k p_k \log_2 p_k$$

      For 1 yes and 4 no, $H=0.2\log_2 5+0.8\log_2 1.25=0.464+0.258=0.722$.

      A pure node has entropy 0. An even mix has the most: 1 bit for two classes, and $\log_2 K$ for $K$ classes. The plot shows two classes.

      **Trap:** stopping after one term. Entropy sums over every outcome.
    plot: {x: [0.001, 0.999], y: [0, 1], x_label: share of one class, curves: {entropy in bits: -x*log2(x)-(1-x)*log2(1-x)}}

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

  - id: surprise-formula
    question: What is the surprise, in bits, of an outcome with probability $p$? Use `p` and `log2`.
    expression: log2(1/p)
    variables: {p: {from: 0, to: 1}}
    mistakes:
      - {formula: log2(p), say: The sign is lost. Surprise is never negative.}
      - {formula: -p*log2(p), say: That is the outcome's term in the entropy. Surprise is not weighted.}
    explanation: It is 0 for a certain outcome, and each halving of $p$ adds one bit.
    tags: [surprise]

  - id: work-out-a-surprise
    solver: entropy
    ask: surprise
    hint: Take the reciprocal of the probability first.
    tags: [surprise]

  - id: entropy-formula
    question: Three outcomes have the probabilities $p$, $q$ and $r$. What is the entropy in bits? Use `p`, `q`, `r` and `log2`.
    expression: -p*log2(p) - q*log2(q) - r*log2(r)
    variables: {p: {from: 0, to: 1}, q: {from: 0, to: 1}, r: {from: 0, to: 1}}
    mistakes:
      - {formula: p*log2(p) + q*log2(q) + r*log2(r), say: 'The logarithms are negative, so the sum needs a minus sign.'}
      - {formula: -log2(p) - log2(q) - log2(r), say: Weight each surprise by its probability.}
    explanation: In general, $H=-\sum_k p_k\log_2 p_k$. Each outcome's surprise is weighted by its probability.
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
    hint: Turn the counts into shares first.
    tags: [entropy]

  - id: two-class-entropy-curve
    question: A node holds two classes, one with the share $p$. Give its entropy in bits, and picture its curve. Use `p` and `log2`.
    expression: -p*log2(p) - (1 - p)*log2(1 - p)
    variables: {p: {from: 0, to: 1}}
    mistakes:
      - {formula: -p*log2(p), say: 'The other class, with the share 1 - p, adds a term too.'}
    explanation: The curve is an arch. A pure node holds no uncertainty, and an even mix holds the most, 1 bit.
    plot: {x: [0.001, 0.999], y: [0, 1.5], x_label: p, curves: {entropy in bits: -x*log2(x)-(1-x)*log2(1-x)}}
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
    question: A node holds {{n}} examples of each of {{K}} classes. What is its entropy, in bits?
    given:
      K: {from: 3, to: 10}
      n: {from: 2, to: 12}
    require: [n != K]
    formula: log2(K)
    mistakes:
      - {formula: ln(K), say: Bits need the base-2 logarithm.}
      - {formula: 1, say: An even mix has 1 bit only when there are two classes.}
      - {formula: log2(K) / K, say: That is one class's term. Add them all.}
    hint: Every class has the same share, and so the same surprise.
    explanation: Each class has the share 1/{{K}}, however many examples there are. No mix of {{K}} classes has more entropy.
    tags: [entropy-extremes]

  - lesson: Information gain
    text: |
      Which question should a node ask? The one that leaves you least uncertain about the class.

      The entropy after a split is the mean of the children's entropies $H_i$, each weighted by its share of the examples. **Information gain** is how far that lies below the parent's entropy:

      $$IG = H_{\text{parent}} - \sum_i \frac{n_i}{n} H_i$$

      The tree works out the gain of every feature, and splits on the largest. Take a root with 6 yes and 2 no, so $H=0.811$:

      | Feature | Children (yes, no) | Entropies | After | Gain |
      |---|---|---|---|---|
      | Windy | (4, 0) and (2, 2) | 0 and 1 | 0.5 | 0.311 |
      | Cold | (1, 1) and (5, 1) | 1 and 0.650 | 0.738 | 0.074 |

      For Cold, the entropy after the split is $(2/8)\cdot 1+(6/8)\cdot 0.650$. Windy gains more, so it goes at the root.

      One child can be less pure than its parent, as (2, 2) is here. The weighted mean cannot, so on the training data the gain is always 0 or more. It is 0 when the children copy the parent's shares.

      **Why not just count errors?** A measure for choosing splits is called a **criterion**, and criteria can disagree. The root makes 2 errors, and after Windy there are still 2. The misclassification rate sees no progress while the parent's majority class is still a best guess in every child, even if one is pure. Entropy responds to any change in the shares.

      **Trap:** averaging the children equally. That would reward splitting off any tiny pure group.

  - id: children-weighted-by-size
    question: A split gives one child with 10 examples and entropy 0, and one with 90 examples and entropy 1. What is the entropy after the split?
    choices: [0.9, 0.5, 0.1, 1.0]
    answer: 0.9
    explanation: Weight by size, $0.1\cdot 0+0.9\cdot 1$. Equal weights would give 0.5 and reward splitting off any tiny pure group.
    tags: [split-entropy]

  - id: work-out-split-entropy
    solver: information-gain
    ask: split_entropy
    hint: Find each child's entropy, and its share of the examples.
    tags: [split-entropy]

  - id: information-gain-name
    question: A parent node's entropy minus the size-weighted mean entropy of its children is called what?
    typed: [information gain, gain, IG, info gain, mutual information, entropy reduction, reduction in entropy]
    explanation: It is the uncertainty about the label that the split removes. The tree picks the split with the largest gain.
    tags: [information-gain]

  - id: information-gain-formula
    question: A node with entropy $H$ is split. One child has $a$ examples and entropy $L$, and the other has $b$ examples and entropy $R$. What is the information gain? Use `H`, `L`, `R`, `a` and `b`.
    expression: H - (a*L + b*R)/(a + b)
    variables: {H: {from: 0, to: 1}, L: {from: 0, to: 1}, R: {from: 0, to: 1}, a: {from: 1, to: 50}, b: {from: 1, to: 50}}
    mistakes:
      - {formula: H - (L + R)/2, say: Weight each child by its size.}
      - {formula: (a*L + b*R)/(a + b), say: That is the entropy after the split. Subtract it from the parent's.}
    explanation: The gain is the parent's entropy minus the size-weighted mean of the children's.
    tags: [information-gain, split-entropy]

  - id: gain-is-never-negative
    question: True or false? On the training data, a split's information gain is zero or more.
    choices: [True, False]
    answer: True
    explanation: One child may be less pure than the parent, but the weighted mean cannot be. The worst split copies the parent's shares and gains 0.
    tags: [information-gain]

  - id: a-child-can-be-less-pure
    question: True or false? A split with positive information gain always makes each child purer than the parent.
    choices: [True, False]
    answer: False
    explanation: Only the weighted mean must improve. Splitting (6, 2) into (4, 0) and (2, 2) gains 0.311 bits, though the second child is an even mix.
    tags: [information-gain]

  - id: work-out-information-gain
    solver: information-gain
    ask: gain
    hint: Add up the children's counts to get the parent's, and find its entropy.
    tags: [information-gain]

  - id: split-only-entropy-sees
    question: A node with 60 yes and 20 no is split into (30 yes, 0 no) and (30 yes, 20 no). Which criterion shows an improvement?
    choices: [Entropy only, Misclassification rate only, Both criteria, Neither criterion]
    answer: Entropy only
    explanation: Both children still predict yes, so the same 20 errors remain. Entropy responds to the changed shares and falls from 0.811 to 0.607.
    tags: [entropy-vs-misclassification]

  - id: problem-two-criteria
    question: A split gives a left child with {{a}} yes and 0 no, and a right child with {{b}} yes and {{c}} no.
    given:
      a: {from: 6, to: 16}
      c: {from: 3, to: 8}
      b: {from: 5, to: 12}
    require: [b > c]
    steps: {n: a + b + c}
    parts:
      - question: By how much does the split lower the misclassification rate?
        number: 0
        hint: Count the errors before and after. Each node predicts its own majority.
        explanation: Every node predicts yes, so the same {{c}} examples are wrong before and after.
      - question: What is the parent's entropy, in bits?
        name: H
        steps: {p: (a + b) / n}
        formula: -p * log2(p) - (1 - p) * log2(1 - p)
        mistakes:
          - {formula: -p * ln(p) - (1 - p) * ln(1 - p), say: Bits need the base-2 logarithm.}
      - question: What is the entropy after the split?
        name: after
        steps: {q: b / (b + c), H_right: -q * log2(q) - (1 - q) * log2(1 - q)}
        formula: (b + c) / n * H_right
        marks: 2
        mistakes:
          - {formula: H_right, say: 'That is the right child alone. The pure child counts too, with entropy 0.'}
          - {formula: H_right / 2, say: Weight each child by its size.}
      - question: What is the information gain?
        formula: H - after
        tolerance: 0.003
      - question: Why do the two criteria disagree?
        choices:
          - The shares changed, but no majority did
          - The children differ in their sizes
          - Entropy is undefined for a pure child
          - Any split at all has a positive gain
        answer: The shares changed, but no majority did
    explanation: The error count moves only when some child gets a new majority class. Entropy also credits a child for being purer.
    tags: [entropy-vs-misclassification, information-gain]

  - id: problem-root-split
    question: |
      Choose a tree's root split from these ten examples, one in each column. Work in bits.

      | Example | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |
      |---|---|---|---|---|---|---|---|---|---|---|
      | Feature 1 | {{A[0]}} | {{A[1]}} | {{A[2]}} | {{A[3]}} | {{A[4]}} | {{A[5]}} | {{A[6]}} | {{A[7]}} | {{A[8]}} | {{A[9]}} |
      | Feature 2 | {{B[0]}} | {{B[1]}} | {{B[2]}} | {{B[3]}} | {{B[4]}} | {{B[5]}} | {{B[6]}} | {{B[7]}} | {{B[8]}} | {{B[9]}} |
      | Feature 3 | {{C[0]}} | {{C[1]}} | {{C[2]}} | {{C[3]}} | {{C[4]}} | {{C[5]}} | {{C[6]}} | {{C[7]}} | {{C[8]}} | {{C[9]}} |
      | Class | {{y[0]}} | {{y[1]}} | {{y[2]}} | {{y[3]}} | {{y[4]}} | {{y[5]}} | {{y[6]}} | {{y[7]}} | {{y[8]}} | {{y[9]}} |
    given:
      y: {one_of: [[1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 1, 0, 0, 0, 0]]}
      A: {from: 0, to: 1, size: 10}
      B: {from: 0, to: 1, size: 10}
      C: {from: 0, to: 1, size: 10}
    require:
      - 0 < dot(A, y) < sum(y) and 0 < dot(A, 1 - y) < sum(1 - y)
      - 0 < dot(B, y) < sum(y) and 0 < dot(B, 1 - y) < sum(1 - y)
      - 0 < dot(C, y) < sum(y) and 0 < dot(C, 1 - y) < sum(1 - y)
      - max([gain1, gain2, gain3]) - median([gain1, gain2, gain3]) > 0.03
    parts:
      - question: What is the entropy of the class at the root?
        name: H
        steps: {p: mean(y)}
        formula: -p * log2(p) - (1 - p) * log2(1 - p)
        hint: Count the 1s and 0s in the last row.
        mistakes:
          - {formula: -p * ln(p) - (1 - p) * ln(1 - p), say: Bits need the base-2 logarithm.}
      - question: What is the information gain of feature 1?
        name: gain1
        steps:
          n_A: sum(A)
          p_A: dot(A, y) / n_A
          q_A: (sum(y) - dot(A, y)) / (10 - n_A)
          H_A1: -p_A * log2(p_A) - (1 - p_A) * log2(1 - p_A)
          H_A0: -q_A * log2(q_A) - (1 - q_A) * log2(1 - q_A)
          after1: (n_A * H_A1 + (10 - n_A) * H_A0) / 10
        formula: H - after1
        tolerance: 0.003
        marks: 2
        hint: Count the classes where feature 1 is 1, and then where it is 0.
        mistakes:
          - {formula: after1, say: That is the entropy after the split. Subtract it from the root's.}
        explanation: Feature 1 ($A$) is 1 in {{n_A}} examples. The share of class 1 is $p_A$ among those, and $q_A$ among the rest.
      - question: What is the information gain of feature 2?
        name: gain2
        steps:
          n_B: sum(B)
          p_B: dot(B, y) / n_B
          q_B: (sum(y) - dot(B, y)) / (10 - n_B)
          H_B1: -p_B * log2(p_B) - (1 - p_B) * log2(1 - p_B)
          H_B0: -q_B * log2(q_B) - (1 - q_B) * log2(1 - q_B)
          after2: (n_B * H_B1 + (10 - n_B) * H_B0) / 10
        formula: H - after2
        tolerance: 0.003
        marks: 2
        hint: Count the classes where feature 2 is 1, and then where it is 0.
        mistakes:
          - {formula: after2, say: That is the entropy after the split. Subtract it from the root's.}
        explanation: Feature 2 ($B$) is 1 in {{n_B}} examples. The share of class 1 is $p_B$ among those, and $q_B$ among the rest.
      - question: What is the information gain of feature 3?
        name: gain3
        steps:
          n_C: sum(C)
          p_C: dot(C, y) / n_C
          q_C: (sum(y) - dot(C, y)) / (10 - n_C)
          H_C1: -p_C * log2(p_C) - (1 - p_C) * log2(1 - p_C)
          H_C0: -q_C * log2(q_C) - (1 - q_C) * log2(1 - q_C)
          after3: (n_C * H_C1 + (10 - n_C) * H_C0) / 10
        formula: H - after3
        tolerance: 0.003
        marks: 2
        hint: Count the classes where feature 3 is 1, and then where it is 0.
        mistakes:
          - {formula: after3, say: That is the entropy after the split. Subtract it from the root's.}
        explanation: Feature 3 ($C$) is 1 in {{n_C}} examples. The share of class 1 is $p_C$ among those, and $q_C$ among the rest.
      - question: Which feature goes at the root, 1, 2 or 3?
        formula: argmax([gain1, gain2, gain3]) + 1
    explanation: The root takes the feature with the largest gain. The same search is then repeated in each child, on its own examples.
    tags: [information-gain, greedy-split-choice]

  - lesson: Numeric features, and when to stop
    text: |
      A yes-or-no feature offers one question. A numeric feature offers many: is $x\le t$, for any **threshold** $t$?

      Only the gaps between the values matter. So sort the distinct values, take the midpoints of neighbours as candidates, and keep the one with the highest gain.

      | x | 1 | 3 | 3 | 6 | 10 |
      |---|---|---|---|---|---|
      | Class | no | no | no | yes | yes |

      The distinct values are 1, 3, 6 and 10, so the candidates are 2, 4.5 and 8. At 4.5 both children are pure, and the gain is the parent's whole entropy, 0.971.

      Left alone, a tree splits until its leaves are pure or cannot be split. By then it has memorized the training data, noise included, so trees overfit easily. The remedies:

      - Set a maximum **depth**, the number of questions on the way to a leaf.
      - Require a minimum number of examples in each leaf.
      - Leave a node as a leaf when its best gain is below some minimum.
      - Average many trees, as the next lesson shows.

      In scikit-learn, `DecisionTreeClassifier(max_depth=5)` asks at most 5 questions.

      **Trap:** trusting any positive gain. Even a random feature usually gains a little on a finite sample, so such a split adds complexity and probably fits noise.

  - id: candidate-thresholds
    question: In a tree node a numeric feature takes the values 7, 2, 4, 4 and 10. List the usual candidate thresholds, smallest first.
    number: [3, 5.5, 8.5]
    explanation: Sort the distinct values (2, 4, 7, 10) and take the midpoints of neighbours. Each test $x\le t$ is then scored by its gain.
    tags: [continuous-feature-splits]

  - id: work-out-the-best-threshold
    solver: information-gain
    ask: threshold
    hint: List the midpoints. The best one lies at a place where the label changes.
    tags: [continuous-feature-splits]

  - id: why-stop-on-small-gain
    question: Why leave a node as a leaf when its best split gains less than some minimum?
    answer: The split would add complexity for little benefit, and so small a gain is likely to be noise.
    explanation: Even a random feature usually shows a slight gain on a finite sample.
    tags: [stop-on-small-gain, why]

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

  - lesson: Ensembles and the bootstrap
    text: |
      A deep tree has high variance: change a few training examples, and you get a different tree. An **ensemble** is a group of models, its **members**, whose predictions are combined by averaging or voting. Where their mistakes differ, these tend to cancel.

      To get different members from one training set, resample it. A **bootstrap sample** makes $N$ random draws from the $N$ examples **with replacement**: each drawn example goes back, and can be drawn again. From P, Q, R, S you might draw Q, Q, S, P.

      An example that is never drawn, like R, is **out-of-bag**. One draw misses it with probability $1-1/N$, so for $K$ draws, normally $K=N$:

      $$P(\text{out-of-bag}) = \left(1-\frac{1}{N}\right)^K$$

      For $N=K=4$ that is $0.75^4=0.316$. For large $N=K$ it nears $1/e\approx 0.368$, so a sample holds about 63% of the distinct examples.

      **Bagging**, short for bootstrap aggregation, draws several bootstrap samples, trains one model on each independently, and combines them. Say three members give class 1 the probabilities 0.6, 0.6 and 0.1. In a **hard vote** each names a class, and class 1 wins by two to one. Their **mean probability** is 0.433, which gives class 0. The two rules can disagree.

      **Trap:** thinking that a bootstrap sample must be smaller than the training set. The standard one has the same size, and differs through its repeats.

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

  - id: out-of-bag-formula
    question: A bootstrap sample makes $N$ draws from $N$ examples. What is the exact probability that a given example is never drawn? Use `N`.
    expression: (1 - 1/N)^N
    variables: {N: {from: 2, to: 40, whole: true}}
    mistakes:
      - {formula: 1 - (1 - 1/N)^N, say: That is the chance that it is drawn at least once.}
      - {formula: 1 - 1/N, say: That is the chance that one draw misses it.}
    explanation: Each of the $N$ independent draws must miss it. For large $N$ this nears $1/e\approx 0.368$.
    tags: [out-of-bag-share]

  - id: share-in-a-bootstrap-sample
    question: A bootstrap sample makes $N$ draws from $N$ examples, for large $N$. About what share of the examples appear in it at least once?
    choices: [37%, 50%, 63%, 95%]
    answer: 63%
    explanation: Each is missed with probability $(1-1/N)^N\approx 1/e\approx 0.368$. Those left out are called out-of-bag.
    tags: [out-of-bag-share]

  - id: work-out-the-out-of-bag-chance
    solver: bootstrap-inclusion
    ask: left_out
    hint: Start with the chance that a single draw misses the example.
    tags: [out-of-bag-share]

  - id: bagging-name
    question: Draw several bootstrap samples, train one model on each independently, and average or vote. What is this method called?
    typed: [bagging, bootstrap aggregation, bootstrap aggregating]
    reject: [boosting]
    explanation: Bagging is short for bootstrap aggregation. The models do not depend on each other, so they can be trained in parallel.
    tags: [bagging]

  - id: work-out-a-bagged-prediction
    question: Five bagged trees give class 1 the probabilities {{p}}. A probability of at least 0.5 means class 1.
    given:
      p: {from: 0.05, to: 0.95, step: 0.1, size: 5}
    require: [abs(mean(p) - 0.5) > 0.02, 2 <= sum(p > 0.5) <= 3]
    parts:
      - question: What is the ensemble's mean probability?
        name: average
        formula: mean(p)
        marks: 2
        hint: Use the probabilities as they are, without rounding them to classes.
        mistakes:
          - {formula: mean(p > 0.5), say: You counted votes. Average the probabilities.}
      - question: Which class does that give, 0 or 1?
        formula: 1 if average >= 0.5 else 0
      - question: In a hard vote, how many trees name class 1?
        formula: sum(p >= 0.5)
    explanation: A hard vote counts an unsure tree as much as a sure one, so it can disagree with the mean probability.
    tags: [bagging]

  - id: problem-out-of-bag
    question: You bag {{B}} trees. Each gets a standard bootstrap sample of a training set of {{N}} examples.
    given:
      N: {from: 5, to: 12}
      B: {one_of: [20, 40, 50, 100]}
    parts:
      - question: What is the chance that one given example is missing from one sample?
        name: out
        formula: (1 - 1 / N)^N
        marks: 2
        hint: Every one of the draws must miss it.
        mistakes:
          - {formula: 1 - 1 / N, say: That is for a single draw.}
          - {formula: 1 - (1 - 1 / N)^N, say: That is the chance that it is in the sample.}
      - question: How many distinct examples does a sample hold, on average?
        formula: N * (1 - out)
        tolerance: 0.02
        mistakes:
          - {formula: N * out, say: That is the number left out.}
      - question: How many of the trees never see that example, on average?
        formula: B * out
        tolerance: 0.1
      - question: What can those trees' predictions for that example give you?
        choices:
          - A check on data that they were not fitted to
          - A measure of how well they memorized it
          - The best threshold for their root splits
          - The amount of noise in its label
        answer: A check on data that they were not fitted to
    explanation: An out-of-bag example is unseen data for the trees that missed it, so it can validate them.
    tags: [out-of-bag-share, bootstrap-sample]

  - lesson: Why averaging works, and random forests
    text: |
      How much does averaging help? By the **law of large numbers**, the mean of many independent predictions that are identically distributed (all drawn in the same way) approaches their expected value. For $B$ independent models, each of variance $\sigma^2$, the mean has variance $\sigma^2/B$.

      Bagged models share their data, so they are not independent. If each pair has correlation $\rho$:

      $$\text{variance of the mean} = \rho\sigma^2 + \frac{(1-\rho)\sigma^2}{B}$$

      With $\sigma^2=8$, $\rho=0.5$ and $B=4$, that is $4+1=5$. More members shrink only the second term, so the variance levels off at $\rho\sigma^2=4$. With $\rho=0$ it would fall towards 0.

      An error that all members share survives the averaging. So bagging lowers variance, and leaves bias about the same. It helps flexible models that overfit alone, such as fully grown trees. A stable model, such as a straight-line fit, gains little.

      To lower the floor, lower $\rho$. Bagged trees resemble each other because they all lean on the same strong features. A **random forest** bags trees, and also lets each split choose only from a fresh random subset of the features. Each tree usually gets a little worse, but the trees are less correlated, so averaging removes more variance.

      **Trap:** expecting bagging to make weak, high-bias models strong. That is the aim of **boosting**, which fits each new model to the errors of the earlier ones.

  - id: law-behind-averaging
    question: Which law says that the mean of many independent, identically distributed predictions approaches their expected value?
    typed: [law of large numbers, weak law of large numbers, strong law of large numbers, large numbers, LLN, WLLN]
    explanation: The mean of $B$ such predictions has variance $\sigma^2/B$. It settles on their expected value, so any bias remains.
    tags: [averaging-and-large-numbers]

  - id: ensemble-variance-formula
    question: Each of $B$ models has variance $v$, and each pair has correlation $\rho$. What is the variance of their mean? Use `B`, `v` and `rho`.
    expression: rho*v + (1 - rho)*v/B
    variables: {B: {from: 2, to: 50}, v: {from: 1, to: 10}, rho: {from: 0, to: 1}}
    mistakes:
      - {formula: v/B, say: That holds only for independent models.}
      - {formula: rho*v + v/B, say: Only the share 1 - ρ of the variance is divided by B.}
    explanation: The shared part, $\rho v$, stays. Only the rest is averaged away.
    tags: [averaging-and-large-numbers]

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

  - id: work-out-the-variance-of-an-average
    solver: ensemble-average
    ask: variance
    hint: Split the variance into the part that the models share, and the rest.
    tags: [averaging-and-large-numbers]

  - id: what-bagging-does
    question: What does bagging mainly do for a model?
    choices:
      - It lowers variance and leaves bias about the same
      - It lowers bias, making weak models into a strong one
      - It lowers bias by making each model deeper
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

  - id: problem-bagging-against-a-forest
    question: Bagged trees each have variance {{v}}, and each pair has correlation {{rho}}. In a random forest, each tree has variance {{v + 1}}, and the correlation is {{r}}. Both ensembles average {{B}} trees.
    given:
      v: {from: 6, to: 12}
      rho: {from: 0.5, to: 0.8}
      r: {from: 0.1, to: 0.3}
      B: {one_of: [5, 10, 20]}
    parts:
      - question: What is the variance of the bagged prediction?
        name: bagged
        formula: rho * v + (1 - rho) * v / B
        hint: Only the part that the trees do not share is divided by their number.
        mistakes:
          - {formula: v / B, say: That holds only for independent trees.}
      - question: What would it approach with ever more trees?
        formula: rho * v
        mistakes:
          - {formula: 0, say: The part that the trees share never averages away.}
      - question: By how much is the forest's variance below that of the {{B}} bagged trees?
        steps: {forest: r * (v + 1) + (1 - r) * (v + 1) / B}
        formula: bagged - forest
        marks: 2
        mistakes:
          - {formula: forest, say: That is the forest's own variance. Subtract it from the bagged one.}
      - question: What gives the forest its lower correlation?
        choices:
          - Random subsets of features at each split
          - A bootstrap sample for each of its trees
          - Fitting each tree to the earlier errors
          - A larger number of trees in the average
        answer: Random subsets of features at each split
    explanation: The forest wins although each of its trees varies more, because less of that variance is shared.
    tags: [averaging-and-large-numbers, random-forest]

  - lesson: Majority votes
    text: |
      Can a crowd of mediocre classifiers be a good one? Take three that vote on two classes. They are independent, and each is right with probability 0.6. The majority is right in two cases:

      - All three are right: $0.6^3=0.216$.
      - Exactly two are right. Any of the 3 can be the wrong one: $3\cdot 0.6^2\cdot 0.4=0.432$.

      Together that is 0.648, better than any one of them. For an odd number $B$ of voters, each right with probability $p$, add up every majority $k$:

      $$P(\text{majority right}) = \sum_{k>B/2} \binom{B}{k} p^k (1-p)^{B-k}$$

      The binomial coefficient $\binom{B}{k}$ counts the ways to choose which $k$ voters are right. For $B=5$ and $k=3, 4, 5$ it is 10, 5 and 1.

      **Condorcet's jury theorem** says that this accuracy tends to 1 as voters are added, under two conditions: the voters are independent, and each is right with the same probability $p>0.5$.

      **Trap:** believing that a vote always helps. With $p<0.5$, a large crowd is almost surely wrong, and the accuracy tends to 0. And voters that all make the same mistakes always agree, so their vote is exactly as accurate as one of them.

  - id: jury-theorem-conditions
    question: By Condorcet's jury theorem, a two-way majority vote tends to perfect accuracy as voters are added. Under which two conditions?
    answer: The voters are independent, and each is right with the same probability $p>0.5$.
    explanation: Copies of one voter make the same mistakes, so their vote is no better than one of them.
    tags: [condorcet-jury-theorem]

  - id: three-voters-formula
    question: Three independent classifiers vote on two classes, and each is right with probability $p$. What is the probability that the majority is right? Use `p`.
    expression: p^3 + 3*p^2*(1 - p)
    variables: {p: {from: 0, to: 1}}
    mistakes:
      - {formula: p^3 + p^2*(1 - p), say: Any of the three can be the one that is wrong.}
      - {formula: 3*p^2*(1 - p), say: Add the case in which all three are right.}
    explanation: Either all three are right, or exactly two are, which can happen in three ways.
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
    hint: List the numbers of right votes that make a majority, and find the chance of each.
    tags: [condorcet-jury-theorem]
