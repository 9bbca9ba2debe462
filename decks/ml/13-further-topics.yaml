title: Further topics
description: Gini impurity, softmax, macro averages, naive Bayes, nearest neighbours, k-means, convolution sizes and AdaBoost.
lenient: true

cards:
  - lesson: Gini impurity
    text: |
      A decision tree needs a number for how mixed a node is. Entropy is one. **Gini impurity** is another, which needs no logarithm and is scikit-learn's default.

      Draw two examples from the node, putting the first back. Both are of class $k$ with chance $p_k^2$, where $p_k$ is that class's share. Gini impurity is the chance that their classes differ:

      $$G = 1 - \sum_k p_k^2$$

      A pure node has $G = 0$. An even mix is the worst: 0.5 for two classes, and $1 - 1/K$ for $K$ classes.

      Score a split as with entropy: weight each child's impurity by its share of the examples, and add. The tree picks the split that lowers the impurity most.

      **Example.** A node with counts 6 and 4 has $G = 1 - 0.6^2 - 0.4^2 = 0.48$. A split gives the children (4, 0), with $G = 0$, and (2, 4), with $G = 0.444$. After it the impurity is $0.4 \cdot 0 + 0.6 \cdot 0.444 = 0.267$, which is lower by 0.213.

      **The trap.** The sum of the squares alone is highest for a pure node. Remember to take it from 1.
    plot:
      x: [0.001, 0.999]
      y: [0, 1]
      x_label: share of class 1
      curves:
        entropy: -x*log2(x) - (1-x)*log2(1-x)
        Gini: 2*x*(1-x)

  - id: gini-of-two-classes
    question: A node has two classes, with shares $p$ and $1-p$. Give its Gini impurity in terms of $p$.
    expression: 2*p*(1-p)
    variables: {p: {from: 0, to: 1}}
    mistakes:
      - {formula: p^2 + (1-p)^2, say: That is the sum of the squares. Take it from 1.}
      - {formula: p*(1-p), say: 'Two examples can differ in either order, which doubles that.'}
    explanation: $1-p^2-(1-p)^2$ simplifies to $2p(1-p)$, which peaks at 0.5 for an even mix.
    tags: [gini-impurity]

  - id: work-out-a-gini-impurity
    solver: gini
    ask: gini
    hint: Turn the counts into shares, and square each.
    tags: [gini-impurity]

  - id: largest-gini-impurity
    question: What is the largest Gini impurity that a node with {{k}} classes can have?
    given:
      k: {one_of: [3, 4, 5, 8, 10]}
    formula: 1 - 1/k
    mistakes:
      - {formula: log2(k), say: That is the largest entropy. Gini impurity stays below 1.}
      - {formula: 1/k, say: That is the sum of the squares. Take it from 1.}
    hint: Which mix of the classes is the least pure?
    explanation: In an even mix each of the {{k}} shares is 1/{{k}}, so their squares add up to 1/{{k}}.
    tags: [gini-impurity]

  - id: work-out-a-gini-gain
    solver: gini
    ask: gain
    hint: Add up the children's counts to get the parent's, then find the impurity of every node.
    tags: [gini-split]

  - lesson: Softmax and its cross-entropy
    text: |
      A network for $K$ classes ends in $K$ raw scores $z$, also called **logits**. Their sigmoids need not add up to 1. When every example has exactly one class, **softmax** turns the scores into probabilities that do: the exponential makes each positive, and the sum scales them.

      $$p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}$$

      The order of the classes stays. Only differences between scores matter: adding one number to all of them multiplies top and bottom by the same factor. Programs subtract the largest score first, so that no exponential is too large to store.

      The loss is the cross-entropy, which looks only at the true class $c$. With the one-hot target $y$ (1 at $c$, and 0 elsewhere), its gradient is as simple as in logistic regression:

      $$L = -\ln p_c$$

      $$\frac{\partial L}{\partial z_k} = p_k - y_k$$

      **Example.** The scores (2, 1, 0) have the exponentials 7.389, 2.718 and 1, whose sum is 11.107. So $p$ is (0.665, 0.245, 0.090). If class 2 is true, the loss is $-\ln p_2 = 1.408$ and the gradient is (0.665, -0.755, 0.090): descent raises the true class's score and lowers the others.

      **The trap.** Do not add a term $-\ln(1-p)$ for each wrong class. That belongs to separate sigmoid outputs, which suit examples that can have several labels at once.

  - id: softmax-name
    question: Which function turns a vector of class scores into probabilities that add up to 1?
    typed: [softmax, softmax function, softmax activation, softargmax, normalized exponential, normalized exponential function]
    reject: [sigmoid, argmax]
    explanation: It divides the exponential of each score by the sum of all the exponentials.
    tags: [softmax]

  - id: work-out-a-softmax
    solver: softmax
    ask: probabilities
    hint: Start with the exponential of each score.
    tags: [softmax]

  - id: softmax-of-shifted-scores
    question: You add 5 to every score before a softmax. What do the probabilities do?
    choices: [They stay as they were, They move closer together, They move further apart, They all grow by one factor]
    answer: They stay as they were
    explanation: Every exponential is multiplied by $e^5$, which cancels between top and bottom.
    tags: [softmax]

  - id: softmax-of-two-classes
    question: Two classes have the scores $a$ and $b$. Give the softmax probability of the first, in terms of $a$ and $b$.
    expression: exp(a)/(exp(a) + exp(b))
    variables: {a: {from: -3, to: 3}, b: {from: -3, to: 3}}
    mistakes:
      - {formula: a/(a + b), say: Take the exponentials first.}
    explanation: Dividing top and bottom by $e^a$ shows that this is the sigmoid of $a-b$.
    tags: [softmax]

  - id: work-out-a-softmax-loss
    solver: softmax
    ask: loss
    hint: You need the probability of just one class.
    tags: [softmax-cross-entropy]

  - id: work-out-a-softmax-gradient
    solver: softmax
    ask: gradient
    hint: Find the probabilities, and write the target as a one-hot vector.
    tags: [softmax-cross-entropy]

  - id: why-not-softmax-for-several-labels
    question: A photo can show a dog, a cat, both or neither. Why is a softmax over "dog" and "cat" the wrong output, and what is right?
    answer: Softmax probabilities add up to 1, so both cannot be high, or both low. Give each label a sigmoid of its own.
    explanation: Softmax assumes that exactly one class is true.
    tags: [softmax, why]

  - lesson: Scores for several classes
    text: |
      Precision and recall need a positive class. With several classes, let each be the positive one in turn. Here the rows of the confusion matrix are the actual classes, as in scikit-learn.

      | | Predicted 1 | Predicted 2 | Predicted 3 |
      |---|---:|---:|---:|
      | Actual 1 | 30 | 5 | 5 |
      | Actual 2 | 4 | 12 | 4 |
      | Actual 3 | 1 | 3 | 6 |

      A class's TP is on the diagonal. Its **recall** is TP over its row's sum, and its **precision** is TP over its column's sum. F1 is then 2 TP over both sums together. Class 3 has recall 6/10, precision 6/15, and F1 = 12/25 = 0.48. Classes 1 and 2 have F1 = 0.8 and 0.6.

      There are three ways to make one number of these:

      - The **macro** average is the plain mean of the classes' scores, here 0.627. A rare class counts as much as a common one.
      - The **weighted** average weights each class by its actual size, here 0.697.
      - The **micro** average adds up TP, FP and FN over the classes first. If each example has one class, each error is an FP of one class and an FN of another, so micro precision, recall and F1 all equal the accuracy, here 48/70 = 0.686.

      $$\text{macro F1} = \frac{1}{K} \sum_k \text{F1}_k$$

      **The trap.** Some books put the predicted classes in the rows, so read the headings. And macro F1 here averages the F1 scores. The F1 of macro precision and macro recall is another number.

  - id: work-out-each-classs-precision
    solver: multiclass-confusion
    ask: precision
    hint: Precision is about the examples that were predicted to be in a class.
    tags: [multiclass-confusion-matrix]

  - id: work-out-a-macro-recall
    solver: multiclass-confusion
    ask: macro_recall
    hint: First find each class's recall, among the examples that are really in it.
    tags: [macro-average]

  - id: work-out-a-macro-f1
    solver: multiclass-confusion
    ask: macro_f1
    hint: Each class needs an F1 of its own, from its diagonal cell, its row and its column.
    tags: [macro-average]

  - id: average-that-shows-a-rare-class
    question: A model never finds a class that makes up 1% of the data, and is otherwise right. Which score shows this most clearly?
    choices: [Macro F1, Micro F1, Weighted F1, Weighted recall]
    answer: Macro F1
    explanation: The rare class has an F1 of 0, and only the macro average counts it as much as each other class.
    tags: [macro-average]

  - id: why-micro-f1-is-accuracy
    question: Each example has one actual and one predicted class. Why does the micro-averaged F1 equal the accuracy?
    answer: Each error is one false positive and one false negative, so pooled precision and pooled recall are both the share of examples that are right. F1 is their harmonic mean, the same number.
    explanation: The error is an FP of the predicted class and an FN of the actual one.
    tags: [micro-average, why]

  - lesson: Naive Bayes
    text: |
      How likely is a message to be spam, given its features? Most combinations of features are too rare to count. **Naive Bayes** assumes that the features are independent *within each class*, so that each can be counted alone.

      A class's **prior** $P(c)$ is its share of the training examples. A **likelihood** $P(x_j \mid c)$ is the share of that class with the new example's value of feature $j$. Multiply them into a score:

      $$\text{score}(c) = P(c) \prod_j P(x_j \mid c)$$

      Predict the class with the largest score. A score over the sum of all scores is the class's **posterior**: its probability once the features are seen.

      One count of 0 would make a whole score 0, whatever the other features say. So **smoothing** adds $\alpha$ to every count; $\alpha = 1$ is **Laplace smoothing**. If $n$ of a class's $N$ examples have the value, and the feature has $V$ possible values:

      $$P(x_j \mid c) = \frac{n + \alpha}{N + \alpha V}$$

      **Example.** Of 6 spam messages, 4 say "offer" and 3 have a link. Of 4 genuine ones, 0 say "offer" and 2 have a link. Both features are yes or no, so $V = 2$. With $\alpha = 1$, a message with both scores $0.6 \cdot 5/8 \cdot 4/8 = 0.1875$ as spam and $0.4 \cdot 1/6 \cdot 3/6 = 0.0333$ as genuine. The posterior of spam is 0.849.

      For **word counts**, $n$ is how often the class uses the word, $N$ is the number of all its words, and $V$ is the size of the **vocabulary**, the list of all known words. Multiply in a likelihood for each use of a word in the new text.

      **The trap.** The denominator grows by $\alpha V$, or the likelihoods of a feature's values would not add up to 1. The priors are not smoothed here.

  - id: what-is-naive-about-bayes
    question: What does naive Bayes assume?
    choices:
      - Features are independent once the class is known
      - Features are independent of the class label
      - All classes are equally likely beforehand
      - All values of a feature are equally likely in a class
    answer: Features are independent once the class is known
    explanation: That lets it multiply one likelihood for each feature. Features independent of the class would say nothing about it.
    tags: [naive-bayes]

  - id: smoothed-likelihood-formula
    question: A feature has $V$ possible values, and $n$ of a class's $N$ examples have a certain one. Give its likelihood with Laplace smoothing ($\alpha=1$), in terms of $n$, $N$ and $V$.
    expression: (n + 1)/(N + V)
    variables: {n: {from: 0, to: 9}, N: {from: 10, to: 30}, V: {from: 2, to: 6}}
    mistakes:
      - {formula: (n + 1)/(N + 1), say: Each of the V values gets one more count.}
      - {formula: (n + 1)/N, say: The added counts belong in the denominator too.}
    explanation: One is added to the count of each of the $V$ values, so the total grows by $V$.
    tags: [laplace-smoothing]

  - id: why-smooth-naive-bayes
    question: Why does naive Bayes need smoothing?
    answer: A value never seen with a class would have likelihood 0, and that one factor would rule the class out whatever the other features say.
    explanation: Not seeing a value in a small sample does not make it impossible.
    tags: [laplace-smoothing, why]

  - id: work-out-a-naive-bayes-posterior
    solver: naive-bayes
    ask: posterior
    hint: For each class, multiply its prior by one smoothed likelihood for each feature.
    tags: [naive-bayes, laplace-smoothing]

  - id: work-out-word-likelihoods
    solver: naive-bayes
    ask: likelihoods
    with: {vocabulary: 3}
    hint: Start by adding up all the words that class 1 uses.
    tags: [laplace-smoothing]

  - id: problem-naive-bayes-filter
    question: A spam filter uses naive Bayes with one yes-or-no feature, whether a message says "prize". It is trained on {{s}} spam messages, of which {{a}} say it, and {{g}} genuine ones, of which none does. It smooths the likelihoods with $\alpha=1$, but not the priors.
    given:
      s: {from: 4, to: 9}
      g: {from: 10, to: 16}
      a: {from: 2, to: s}
    parts:
      - question: What is the likelihood of "prize" in spam?
        name: spam
        formula: (a + 1)/(s + 2)
        mistakes:
          - {formula: a/s, say: That is not smoothed.}
          - {formula: (a + 1)/(s + 1), say: 'The feature has two values, so the denominator grows by 2.'}
      - question: And in genuine messages?
        name: genuine
        formula: 1/(g + 2)
      - question: A message says "prize". What is the posterior probability of spam?
        formula: s*spam/(s*spam + g*genuine)
        marks: 2
        mistakes:
          - {formula: spam/(spam + genuine), say: You left out the priors.}
          - {formula: spam*s/(s + g), say: That is the score. Divide it by the sum of both scores.}
      - question: What would that posterior be without smoothing?
        number: 1
        explanation: The genuine class would score 0, so the filter would be certain on the strength of a few messages.
    hint: A yes-or-no feature has two possible values.
    explanation: Each score is a prior times a likelihood. The priors share the denominator {{s + g}}, which cancels in the posterior.
    tags: [naive-bayes, laplace-smoothing]

  - lesson: k nearest neighbours
    text: |
      Similar examples tend to have similar labels. **k nearest neighbours** (kNN) uses that and nothing else. It fits no parameters: training only stores the examples, and the work comes at prediction time.

      1. Find the new point's distance from every training point.
      2. Keep the $k$ nearest.
      3. Predict the class that most of them have or, for regression, the mean of their targets.

      The usual distance is the straight line, the **Euclidean** one. The **Manhattan** distance adds up the gaps along the axes:

      $$d_{\text{Euclidean}} = \sqrt{\sum_j (a_j - b_j)^2}$$

      $$d_{\text{Manhattan}} = \sum_j |a_j - b_j|$$

      **Example.** From the new point (3, 3), a red point at (3, 4) is 1 away. Blue points at (1, 3) and (5, 4) are 2 and 2.236 away, and a red one at (7, 6) is 5 away. With $k = 1$ the prediction is red. With $k = 3$ blue wins by two votes to one.

      Choose $k$ by validation. With $k = 1$ the model follows every noisy label: low bias and high variance. A larger $k$ smooths the boundary, trading variance for bias, until with all the points it always predicts the largest class. With two classes, an odd $k$ avoids a tied vote.

      **The trap.** A feature with large numbers, such as income beside age, decides the distances almost alone. Scale the features first.

  - id: work-out-the-nearest-neighbours
    solver: k-nearest-neighbours
    ask: neighbours
    hint: Squared distances have the same order as the distances, so you can skip the roots.
    tags: [nearest-neighbours]

  - id: work-out-a-neighbours-mean
    solver: k-nearest-neighbours
    ask: mean
    with: {metric: manhattan}
    hint: For each point, add up its gaps from the new point along the two axes.
    tags: [nearest-neighbours]

  - id: what-a-larger-k-does
    question: You raise $k$ from 1 to 25 in k nearest neighbours. What usually happens?
    choices:
      - Bias rises and variance falls
      - Bias falls and variance rises
      - Bias and variance both fall
      - Bias and variance both rise
    answer: Bias rises and variance falls
    explanation: A vote of many points depends less on any one label, but blurs fine detail.
    tags: [choosing-k]

  - id: training-error-of-one-neighbour
    question: No two training points are at the same place. What is the error rate of 1 nearest neighbour on its own training set?
    number: 0
    explanation: Each point is its own nearest neighbour. So the training error cannot be used to choose $k$.
    tags: [choosing-k]

  - id: why-scale-for-neighbours
    question: Why should features be scaled before k nearest neighbours?
    answer: The neighbours are chosen by distance, and a feature with a large range would decide the distances almost alone.
    explanation: Without scaling, changing a unit from metres to millimetres can change the predictions.
    tags: [nearest-neighbours, why]

  - lesson: k-means clustering
    text: |
      With no labels, you can still look for groups of points that lie close together, called **clusters**. **k-means** represents each of $k$ clusters by one point, its **centroid**. Choose $k$ and some starting centroids, and repeat a step of two halves:

      1. **Assign** each point to its nearest centroid.
      2. **Move** each centroid to the mean of its points.

      Stop when no point changes its cluster. The cost is the **inertia**, the sum of the squared distances from each point $x_i$ to its own centroid $c(i)$:

      $$\text{inertia} = \sum_i \|x_i - c(i)\|^2$$

      Neither half can raise it: a point changes only to a nearer centroid, and the mean is the place with the least sum of squared distances. So the method settles, but maybe in a local minimum that depends on the start. Run it from several starts, and keep the lowest inertia.

      **Example.** Take the points 1, 2, 6, 9 and 12, and centroids at 3 and 7. The points 1 and 2 go to the first, and 6, 9 and 12 to the second. The centroids move to 1.5 and 9, and the inertia is $0.25 + 0.25 + 9 + 0 + 9 = 18.5$. The next assignment changes nothing, so it stops.

      **The trap.** The lowest inertia cannot choose $k$. The best inertia keeps falling as $k$ grows, down to 0 with a centroid on every point. Look for the **elbow**, the $k$ after which it falls only slowly.

  - id: k-means-steps-in-order
    question: Put the first steps of k-means in order.
    order:
      - Choose the starting centroids
      - Assign each point to its nearest centroid
      - Move each centroid to the mean of its points
      - Assign again, and stop if nothing changes
    explanation: Assigning and moving take turns until the clusters stay the same.
    tags: [k-means]

  - id: work-out-a-k-means-step
    solver: k-means-step
    ask: centroids
    hint: First give each point to the centroid with the smaller squared distance.
    tags: [k-means]

  - id: problem-k-means-on-a-line
    question: k-means runs on the points {{x}}, which lie on a line. The two centroids start at {{a}} and {{b}}.
    given:
      p: {from: 0, to: 3}
      q: {from: 4, to: 7}
      r: {from: 10, to: 13}
      s: {from: 14, to: 16}
      t: {from: 17, to: 22}
      a: {from: 1, to: 6}
      b: {from: 9, to: 15}
    steps:
      x: '[p, q, r, s, t]'
    require: [2*q < a + b, 2*r > a + b, (r + s + t) % 3 == 0, 2*a != p + q, 3*b != r + s + t]
    parts:
      - question: Where is the first centroid after one step?
        name: left
        formula: (p + q)/2
        mistakes:
          - {formula: (p + q + a)/3, say: The old centroid is not one of the points.}
      - question: And the second?
        name: right
        formula: (r + s + t)/3
        mistakes:
          - {formula: (r + s + t + b)/4, say: The old centroid is not one of the points.}
      - question: What is the inertia of these clusters, around the new centroids?
        formula: (p - left)^2 + (q - left)^2 + (r - right)^2 + (s - right)^2 + (t - right)^2
        marks: 2
        mistakes:
          - {formula: (p - a)^2 + (q - a)^2 + (r - b)^2 + (s - b)^2 + (t - b)^2, say: That is the inertia around the old centroids.}
      - question: What can a further step do to the inertia?
        choices: [Lower it or leave it, Raise it or leave it, Raise it or lower it]
        answer: Lower it or leave it
        explanation: Neither assigning nor moving can raise it.
    hint: On a line, the border between two clusters is midway between their centroids.
    explanation: The border is at {{(a + b)/2}}, so {{p}} and {{q}} join the first centroid, and the rest join the second.
    tags: [k-means, inertia]

  - id: k-means-finds-the-best-clusters
    question: True or false? Once k-means has settled, its clusters always have the lowest possible inertia for that $k$.
    choices: [True, False]
    answer: False
    explanation: It may settle in a local minimum, so it is run from several starts.
    tags: [k-means]

  - id: why-inertia-cannot-choose-k
    question: Why can you not choose the number of clusters by the lowest inertia, and what can you do instead?
    answer: The best inertia keeps falling as $k$ grows, to 0 with a centroid on every point. Look for the elbow, after which it falls only slowly.
    explanation: More centroids can always be put nearer to the points, whether or not there are more real groups.
    tags: [inertia, why]

  - lesson: Convolution and pooling sizes
    text: |
      To build a convolutional network you must know how large each layer's output is. A filter, or **kernel**, is a window of $k \times k$ weights that slides over the input and gives one number at each place. The **stride** $s$ is how far it moves each time. **Padding** adds $p$ zeros on each side.

      A side of length $n$ becomes $n + 2p$ long. The first window covers $k$ of that, and each whole stride that fits in the rest gives one more place. The brackets mean rounding down:

      $$n_{\text{out}} = \lfloor (n + 2p - k) / s \rfloor + 1$$

      With stride 1 and an odd $k$, a padding of $(k - 1)/2$ keeps the size.

      Each filter reaches through all $C$ channels of the input, has one bias, and makes one channel of the output. Its weights are the same at every place, so the height and width do not enter the count. With $F$ filters:

      $$\text{parameters} = (k^2 C + 1) F$$

      **Pooling** shrinks each channel by keeping the maximum or the mean of each window. It has no parameters, and keeps the number of channels. Its size follows the same formula, usually with no padding and a stride equal to the window's side.

      **Example.** A 32 × 32 image has 3 channels. Six 5 × 5 filters with stride 1 and no padding give a side of $32 - 5 + 1 = 28$, and have $(25 \cdot 3 + 1) \cdot 6 = 456$ parameters. Pooling with a 2 × 2 window and stride 2 leaves 14 × 14 values in each of 6 channels.

      **The trap.** Padding counts twice, and the 1 is added after dividing.

  - id: work-out-a-convolution-size
    solver: convolution-size
    ask: output
    hint: Pad both sides, then see how much room is left after the first window.
    tags: [convolution-size]

  - id: padding-that-keeps-the-size
    question: A convolution has stride 1 and filters of odd side $k$. Which padding on each side keeps the input's size? Answer in terms of $k$.
    expression: (k - 1)/2
    # j keeps k odd, so that floor(k/2) is right too.
    variables: {j: {from: 1, to: 9, whole: true}, k: {from: 2*j + 1, to: 2*j + 1}}
    mistakes:
      - {formula: k - 1, say: That is the padding of both sides together.}
    explanation: Solve $n+2p-k+1=n$ for $p$. A 3 × 3 filter needs 1, and a 5 × 5 filter needs 2.
    tags: [convolution-size]

  - id: work-out-convolution-parameters
    solver: convolution-size
    ask: parameters
    hint: Count the weights of one filter first. How deep is it?
    tags: [convolution-parameters]

  - id: work-out-a-pooled-size
    solver: convolution-size
    ask: pooled
    hint: Use the same formula twice, first for the convolution.
    tags: [pooling]

  - id: problem-convolution-block
    question: An image of {{n}} × {{n}} pixels has 3 channels. A convolution has {{f}} filters of {{k}} × {{k}}, each with a bias, stride 1 and no padding. Max pooling follows, with a 2 × 2 window and stride 2.
    given:
      n: {from: 20, to: 64, step: 4}
      k: {one_of: [3, 5, 7]}
      f: {one_of: [4, 6, 8, 10]}
    parts:
      - question: What is the side length after the convolution?
        name: side
        formula: n - k + 1
        mistakes:
          - {formula: n - k, say: Add 1 for the window's first place.}
      - question: How many values are left after pooling, in all channels together?
        formula: floor(side/2)^2 * f
        marks: 2
        mistakes:
          - {formula: floor(side/2)^2 * 3, say: The output has one channel for each filter.}
      - question: How many parameters do the two layers have together?
        formula: (3*k^2 + 1) * f
        marks: 2
        mistakes:
          - {formula: 3*k^2*f, say: Each filter has a bias too.}
          - {formula: (k^2 + 1)*f, say: A filter has weights for every channel of the input.}
      - question: The image's height and width are doubled. What happens to that number of parameters?
        choices: [It stays the same, It doubles, It grows fourfold]
        answer: It stays the same
        explanation: A filter uses the same weights at every place.
    hint: Follow the side length and the number of channels through each layer.
    explanation: Each filter makes one channel. Pooling halves the side, keeps the channels and has no parameters.
    tags: [convolution-size, convolution-parameters, pooling]

  - lesson: AdaBoost
    text: |
      Bagging trains its models independently. **Boosting** trains them in turn, each to fix the errors of those before it. That makes a strong model out of **weak learners**, which need only beat chance. The usual one is a **stump**, a tree with a single split.

      **AdaBoost** keeps a weight for each training example. The weights start equal and add up to 1. A round trains a learner on the weighted examples, and finds its **weighted error** $\epsilon$: the sum of the weights of the examples that it gets wrong. The learner's own weight in the final vote is

      $$\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}$$

      This is large for a small error, and 0 for an error of 0.5, which is chance. Next, each wrong example's weight is multiplied by $e^{\alpha}$, and each right one's by $e^{-\alpha}$. Then all are divided by their sum. The wrong examples now hold exactly half of the weight, so the next learner must do something new.

      With labels -1 and +1, the prediction is a weighted vote of the learners $h_t$:

      $$H(x) = \text{sign}(\sum_t \alpha_t h_t(x))$$

      **Example.** Five examples weigh 0.2 each, and a stump gets one wrong. So $\epsilon = 0.2$, $\alpha = 0.5 \ln 4 = 0.693$ and $e^{\alpha} = 2$. The wrong example's weight becomes 0.4 and the others' 0.1. Divided by their sum, 0.8, they are 0.5 and 0.125.

      **The trap.** Add up the weights of the errors; do not count them. A mislabelled example tends to be wrong again and again, so its weight can grow until it steers the learners. Some books drop the 1/2 and scale only the wrong examples, which gives the same new weights.

  - id: how-boosting-differs-from-bagging
    question: What does AdaBoost do that bagging does not?
    choices:
      - It trains each model with the earlier errors in mind
      - It combines the outputs of several models
      - It can use decision trees as its models
      - It lets every model have an equal say in the final vote
    answer: It trains each model with the earlier errors in mind
    explanation: Bagging trains its models independently and weights them equally. AdaBoost reweights the examples after each round.
    tags: [boosting]

  - id: adaboost-learner-weight-formula
    question: In two-class AdaBoost a learner has the weighted error $r$. Give its weight $\alpha$ in terms of $r$, in the form where examples are then multiplied by $e^{\alpha}$ or $e^{-\alpha}$.
    expression: ln((1 - r)/r)/2
    variables: {r: {from: 0.05, to: 0.45}}
    mistakes:
      - {formula: ln((1 - r)/r), say: This form has a factor 1/2.}
      - {formula: ln(r/(1 - r))/2, say: 'The share that is right goes on top, so that a good learner has a positive weight.'}
    explanation: It is 0 for a learner at chance, and grows without limit as the error nears 0.
    tags: [adaboost]

  - id: work-out-a-learners-weight
    solver: adaboost-round
    ask: alpha
    hint: Add up the weights of the misclassified examples first.
    tags: [adaboost]

  - id: work-out-boosted-weights
    solver: adaboost-round
    ask: weights
    hint: Find the weighted error and the learner's weight. Wrong examples then gain weight.
    tags: [adaboost]

  - id: weight-of-the-errors-after-a-round
    question: After a round of AdaBoost, the new weights add up to 1. How much of that lies on the examples that the round's learner got wrong?
    number: 0.5
    explanation: On the new weights that learner is no better than chance, so the next one must differ from it.
    tags: [adaboost]

  - id: why-boosting-minds-wrong-labels
    question: Why is AdaBoost sensitive to mislabelled examples?
    answer: Learner after learner gets them wrong, so their weights keep growing, and later learners are fitted to the noise.
    explanation: It cannot tell a hard example from a wrong label.
    tags: [boosting, why]
