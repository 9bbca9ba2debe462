title: Linear classifiers
description: The perceptron, logistic regression and the support vector machine, and the losses that set them apart.
lenient: true

cards:
  - lesson: Classifying by a score
    text: |
      Regression predicts a number, but a spam filter must say yes or no. A **linear classifier** bridges the two. It multiplies each input feature by its weight, adds up the products, and adds a **bias** $b$, which is another name for the intercept:

      $$f(x)=w^Tx+b$$

      The **sign** of this **score** decides the class: positive for one class, negative for the other. The points with a score of 0 form the **decision boundary**. It is a line for two features, a plane for three, and in general a **hyperplane**, a flat surface with one dimension fewer than the space.

      The **perceptron** is an early classifier of this kind. It is often described with a **threshold**: it outputs 1 if the sum of products reaches the threshold, and otherwise 0. A threshold of 5 is the same as a bias of $-5$. It takes any number of features, and weights of either sign. But it gives a hard label with no probability, and its boundary cannot curve.

      A point's distance from the boundary is the size of its score over the length, or **norm**, of $w$:

      $$\text{distance}=\frac{|f(x)|}{\|w\|},\quad\|w\|=\sqrt{w_1^2+\dots+w_n^2}$$

      **Example.** With $w=[3,\ 4]$ and $b=-5$, the point $[1,\ 3]$ scores $3+12-5=10$, so it is in the positive class. The length of $w$ is 5, so the point lies 2 from the boundary.

      **The trap:** taking the score for the distance. Double $w$ and $b$, and every score doubles while the boundary stays put.

  - id: what-decides-the-class
    question: A linear classifier computes the score $f(x)=w^Tx+b$. Which property of the score decides the predicted class?
    typed: [sign, its sign, sign of the score, positive or negative, whether it is positive or negative, sign of f(x)]
    explanation: A positive score means one class, say spam, and a negative score the other. Its size does not change the label.
    tags: [linear-decision-function]

  - id: shape-of-the-zero-set
    question: The decision boundary $w^Tx+b=0$ is a line for two features and a plane for three. What is such a shape called in any number of dimensions?
    typed: [hyperplane, separating hyperplane, affine hyperplane, decision hyperplane]
    explanation: It has one dimension fewer than the feature space, and cuts it in two. The weight vector $w$ stands at right angles to it.
    tags: [linear-decision-function]

  - id: work-out-a-linear-score
    solver: perceptron-step
    ask: score
    hint: Pair each weight with its feature, and remember the bias.
    tags: [linear-decision-function, perceptron]

  - id: what-a-perceptron-sums
    question: A perceptron has the weights $w$ and receives the inputs $x$. What does it compare with its threshold?
    choices:
      - $w_1x_1+w_2x_2$
      - $(w_1+w_2)(x_1+x_2)$
      - $(w_1x_1+w_2x_2)/2$
      - $\max(w_1x_1,\ w_2x_2)$
    answer: $w_1x_1+w_2x_2$
    explanation: Each weight multiplies its own input, and the products are added, not averaged. It outputs 1 if the sum reaches the threshold.
    tags: [perceptron]

  - id: perceptron-sum-and-output
    question: A perceptron has the weights 2, -1 and 3, and outputs 1 if its sum reaches the threshold 4, else 0. For the inputs 1, 2 and 1, give the sum and then the output.
    number: [3, 0]
    hint: Multiply each input by its own weight.
    explanation: The sum is $2-2+3=3$, which falls short of the threshold. A threshold of 4 is the same as a bias of -4.
    tags: [perceptron]

  - id: what-a-perceptron-cannot-do
    question: Which of these can a single perceptron on the raw features not do? Pick all that apply.
    choices:
      - Give a class probability
      - Draw a curved boundary
      - Take more than two features
      - Learn a negative weight
    answer: [Give a class probability, Draw a curved boundary]
    explanation: It returns a hard label, and its boundary is always a hyperplane, in any number of dimensions.
    tags: [perceptron-limits]

  - id: work-out-a-distance-to-the-boundary
    solver: margin-losses
    ask: distance
    hint: Find the length of $w$, and then each point's score.
    tags: [perceptron-loss]

  - lesson: How a perceptron learns
    text: |
      To learn the weights, we need a loss that says how wrong a score is. Label the classes $y=+1$ and $y=-1$. Then $yf(x)$ is positive when the score has the right sign, and negative when it has the wrong one. The **perceptron loss** charges only for the wrong ones:

      $$\text{perceptron loss}=\max(0,-yf(x))$$

      For a misclassified point, $-yf(x)$ is its distance from the boundary times the length of $w$. For several points, add the losses.

      Stochastic descent on this loss gives a simple rule. Visit the points in turn. If $yf(x)>0$, change nothing, however narrowly the point is right. If $yf(x)\le 0$, move its score towards its label:

      $$w:=w+\alpha yx,\quad b:=b+\alpha y$$

      **Example.** Start with $w=[1,\ 0]$ and $b=0$, at $\alpha=1$.

      | Point | Label | Score | Verdict | New $w$ | New $b$ |
      | --- | ---: | ---: | --- | --- | ---: |
      | (1, 2) | -1 | 1 | wrong | (0, -2) | -1 |
      | (2, -1) | +1 | 1 | right | (0, -2) | -1 |
      | (3, 0) | +1 | -1 | wrong | (3, -2) | 0 |

      Repeat until a whole pass makes no mistake. That is sure to happen if the classes are **linearly separable**, which means that some hyperplane has one class on each side. If none does, the weights never settle.

      You can also treat the bias as a weight, on an extra feature that is always 1. Then one rule updates $[b,\ w_1,\ w_2]$, with $x=[1,\ x_1,\ x_2]$.

      **The trap:** scoring every point with the starting weights. Use the latest ones, and update the bias too.

  - id: perceptron-loss-formula
    question: A point has the label $y=\pm 1$ and the score $s$. Give its perceptron loss. Use `y` and `s`.
    expression: max(0, -y*s)
    mistakes:
      - {formula: 'max(0, 1 - y*s)', say: That also charges points that are narrowly right. The perceptron does not.}
      - {formula: 'max(0, y*s)', say: That charges the correct points.}
      - {formula: -y*s, say: 'A correct point costs 0, not a negative amount.'}
    hint: What is the sign of label times score for a correct point?
    explanation: The product $ys$ is positive for a correct point, which costs nothing.
    tags: [perceptron-loss]

  - id: score-is-not-distance
    question: A point with label $y=\pm 1$ is misclassified by $f(x)=w^Tx+b$. How does $-yf(x)$ relate to its distance from the boundary?
    choices:
      - It is the distance times the length of $w$
      - It is the distance over the length of $w$
      - It is the distance, whatever the length of $w$
      - It is the distance plus the length of $w$
    answer: It is the distance times the length of $w$
    explanation: Doubling $w$ and $b$ doubles the score but leaves the boundary in place. So the score is the distance itself only if $w$ has length 1.
    tags: [perceptron-loss]

  - id: work-out-a-perceptron-loss
    solver: margin-losses
    ask: perceptron
    hint: Find each score, and multiply it by the label.
    tags: [perceptron-loss]

  - id: perceptron-update-formula
    question: A perceptron with learning rate $\alpha$ misclassifies the point $x$, whose label is $y=\pm 1$. What replaces its weights $w$? Use `w`, `alpha`, `y` and `x`.
    expression: w + alpha*y*x
    variables: [w, alpha, y, x]
    mistakes:
      - {formula: w - alpha*y*x, say: That moves the score further from the label.}
      - {formula: w + alpha*y, say: That is the rule for the bias. The weights also need the input.}
      - {formula: w + alpha*x, say: The label must set the direction.}
    hint: The point's score has to move towards the sign of its label.
    explanation: This moves the point's score towards the sign of its label. The bias becomes $b+\alpha y$.
    tags: [perceptron-update]

  - id: perceptron-on-a-correct-point
    question: In training, a perceptron meets a point with label +1 and scores it 0.01. What happens to its weights?
    choices: [They stay as they are, They move a little towards $x$, They move away from $x$, They shrink towards 0]
    answer: They stay as they are
    explanation: It learns only when $yf(x)\le 0$. However narrowly a point is right, its perceptron loss is zero.
    tags: [perceptron-update]

  - id: when-the-perceptron-stops
    question: Perceptron training is sure to end with no errors if the two classes have which property? Give just the term.
    typed:
      - linearly separable
      - linear separability
      - they are linearly separable
      - they must be linearly separable
      - separable by a hyperplane
      - separable by a line
      - must be linearly separable
      - the classes are linearly separable
    reject: [separable]
    explanation: If some hyperplane separates them, it finds one in finitely many updates. If none does, the weights never settle.
    tags: [perceptron-update]

  - id: work-out-a-perceptron-update
    solver: perceptron-step
    ask: update
    hint: First check whether the point is classified correctly.
    tags: [perceptron-update]

  - id: problem-a-perceptron-run
    question: A perceptron scores $w^Tx$, and updates with $\alpha=1$ when label times score is at most 0. The first weight is the bias, so each point starts with a 1. From $w={{w}}$, it sees $A={{A}}$ with label +1, then $B={{B}}$ with label -1, and then $C={{C}}$ with label +1.
    given:
      w: {from: -2, to: 2, size: 3}
      A: {one_of: [[1, 1, 2], [1, 2, 1], [1, 3, 1], [1, 1, 3], [1, 2, 2]]}
      B: {one_of: [[1, 1, -2], [1, -2, 1], [1, -1, 1], [1, 2, -3], [1, -3, 2]]}
      C: {one_of: [[1, 3, -1], [1, -1, 3], [1, 2, 0], [1, 0, 2], [1, 4, -1]]}
    require: [score_a < 0, 'dot(after_a, B) != 0', 'dot(after_b, C) != 0', any(after_c != after_a)]
    parts:
      - question: Find the score of A.
        name: score_a
        formula: dot(w, A)
        hint: Pair each weight with its feature.
      - question: Give the three weights after A.
        name: after_a
        formula: w + A if score_a <= 0 else w
        mistakes:
          - {formula: w - A, say: 'The label is +1, so the point is added.'}
          - {formula: 'w + A * [0, 1, 1]', say: The bias is updated too.}
        hint: Compare the sign of the score with the label.
      - question: Give the three weights after B.
        name: after_b
        steps: {score_b: 'dot(after_a, B)'}
        formula: after_a - B if score_b >= 0 else after_a
        mistakes:
          - {formula: after_a if score_b >= 0 else after_a - B, say: 'B has the label -1, so a negative score changes nothing, and any other does.'}
          - {formula: after_a + B, say: 'B has the label -1, so an update would subtract it.'}
        hint: Score B with the weights that A left.
        marks: 2
      - question: Give the three weights after C.
        name: after_c
        steps: {score_c: 'dot(after_b, C)'}
        formula: after_b + C if score_c <= 0 else after_b
        mistakes:
          - {formula: after_b if score_c <= 0 else after_b + C, say: 'C has the label +1, so a positive score changes nothing, and any other does.'}
        hint: Score C with the weights that B left.
        marks: 2
      - question: When does a perceptron's training end?
        choices:
          - When a full pass needs no update
          - When each point has been seen once
          - When one point has been scored right
          - When the bias has returned to zero
        answer: When a full pass needs no update
        explanation: An update for one point can spoil an earlier one, so all must be checked again.
    hint: Score each point with the latest weights.
    explanation: A point that is scored right changes nothing. Any other adds its label times itself to the weights.
    tags: [perceptron-update, perceptron]

  - lesson: The sigmoid
    text: |
      A doctor wants more than "ill" or "well": how likely is it? A score can be any number, while a probability lies between 0 and 1. The **sigmoid**, or **logistic function**, squeezes one into the other:

      $$\sigma(z)=\frac{1}{1+e^{-z}}$$

      Here $e\approx 2.718$. The curve is an S. It nears 0 for very negative scores, passes 0.5 at $z=0$, and nears 1 for large ones. It is symmetric about that midpoint, and its derivative can be had from its own output:

      $$\sigma(-z)=1-\sigma(z)$$

      $$\sigma'(z)=\sigma(z)(1-\sigma(z))$$

      The derivative is a bell. It peaks at $0.5\cdot 0.5=0.25$ at $z=0$, and fades to 0 on both sides.

      **Example.** $e^{-2}=0.135$, so $\sigma(2)=1/1.135=0.881$ and $\sigma(-2)=0.119$. The slope at both is $0.881\cdot 0.119=0.105$.

      **The trap:** losing the minus sign in the exponent. Check that a positive score gives more than 0.5.
    plot: {x: [-6, 6], y: [0, 1], x_label: z, curves: {sigmoid: sigmoid(x), its slope: sigmoid(x)*(1-sigmoid(x))}}

  - id: sigmoid-formula
    question: Write out the sigmoid, or logistic function, $\sigma(z)$. Use `z` and `e`.
    expression: 1/(1 + e^(-z))
    reject: [sigmoid(z)]
    mistakes:
      - {formula: 1/(1 + e^z), say: That falls as z grows. The exponent needs a minus sign.}
      - {formula: 1/(1 - e^(-z)), say: That divides by zero at z = 0. The terms are added.}
    hint: It must give 0.5 at $z=0$, and near 1 for a large $z$.
    explanation: It squeezes any real number into $(0, 1)$, and passes 0.5 at $z=0$.
    tags: [sigmoid-function]

  - id: sigmoid-curve
    question: Sketch the sigmoid. Between which values does it run?
    answer: An S that rises from near 0 to near 1, through 0.5 at $z=0$.
    explanation: It never reaches either end, as $e^{-z}$ is positive and finite.
    plot: {x: [-6, 6], y: [0, 1], x_label: z, curves: {sigmoid: sigmoid(x)}}
    tags: [sigmoid-function]

  - id: work-out-a-sigmoid
    solver: logistic-prediction
    ask: sigmoid
    hint: Work out $e^{-z}$ first.
    tags: [sigmoid-function]

  - id: sigmoid-of-the-opposite
    question: The sigmoid of some number $z$ is {{p}}. What is the sigmoid of $-z$?
    given:
      p: {from: 0.62, to: 0.94, step: 0.04}
    formula: 1 - p
    mistakes:
      - {formula: -p, say: A sigmoid is never negative.}
    hint: Use the symmetry of the curve. You do not need $z$.
    explanation: The curve is symmetric about its midpoint, so $\sigma(-z)=1-\sigma(z)$.
    tags: [sigmoid-function]

  - id: slope-from-the-output
    question: At some $z$ the sigmoid's value is {{s}}. What is its derivative there?
    given:
      s: {one_of: [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]}
    formula: s * (1 - s)
    mistakes:
      - {formula: sigmoid(s) * (1 - sigmoid(s)), say: The number given is already the sigmoid's output.}
      - {formula: 1 - s^2, say: 'The rule is s(1 - s), not 1 - s².'}
    hint: The derivative can be written with the output alone.
    explanation: The derivative is $\sigma(z)(1-\sigma(z))$, so the output alone is enough.
    tags: [sigmoid-derivative]

  - id: steepest-sigmoid-slope
    question: Sketch the derivative of the sigmoid. Where is its peak, and how high?
    answer: A bell that peaks at 0.25 at $z=0$ and fades to 0 on both sides.
    explanation: It is $\sigma(1-\sigma)$, which is largest at $0.5\cdot 0.5$.
    plot: {x: [-6, 6], y: [0, 1], x_label: z, curves: {sigmoid: sigmoid(x), its slope: sigmoid(x)*(1-sigmoid(x))}}
    tags: [sigmoid-derivative]

  - id: work-out-a-sigmoid-slope
    solver: backprop-gradient
    ask: slope
    hint: Find the sigmoid's value there first.
    tags: [sigmoid-derivative]

  - lesson: Logistic regression
    text: |
      **Logistic regression** gives the probability that a perceptron cannot. Despite its name it is a classifier, for two classes labelled 0 and 1. It computes the weighted sum of linear regression, with the intercept $\theta_0$ first, and passes that score through the sigmoid:

      $$h=\sigma(\theta^Tx)$$

      The output estimates $P(y=1\mid x)$, the probability that this example is in class 1, given its features. Class 0 gets the rest, $1-h$.

      For a label, predict 1 when $h\ge 0.5$. As $\sigma(0)=0.5$, that is the same as $\theta^Tx\ge 0$, so the label needs no sigmoid. The decision boundary, between the region predicted as 1 and that predicted as 0, is where the score is zero.

      **Example.** Let $y=1$ mean passing an exam after $x$ hours of study, with $\theta=[-3,\ 0.5]$. Eight hours score $-3+0.5\cdot 8=1$, so the chance of passing is $\sigma(1)=0.731$, that of failing is 0.269, and the label is 1. The boundary is where $-3+0.5x=0$, at $x=6$.

      With the raw features the boundary is a hyperplane, but polynomial features can bend it. The score $-9+x_1^2+x_2^2$ is zero where $x_1^2+x_2^2=3^2$, on a circle of radius 3.

      **The trap:** comparing the score with 0.5. That threshold is for the probability; for the score it is 0.
    plot: {x: [0, 12], y: [0, 1], x_label: hours, curves: {chance of passing: sigmoid(0.5*x-3), threshold: 0.5}}

  - id: logistic-hypothesis
    question: With $\sigma$ the sigmoid, which is the prediction of logistic regression?
    choices: [$\sigma(\theta^Tx)$, $\theta^T\sigma(x)$, $\sigma(\theta)^Tx$, $\ln(\theta^Tx)$]
    answer: $\sigma(\theta^Tx)$
    explanation: The weighted sum comes first, as in linear regression. The sigmoid then turns it into a number between 0 and 1.
    tags: [logistic-regression-model]

  - id: task-for-logistic-regression
    question: Logistic regression is the natural model for predicting which of these?
    choices:
      - A customer's choice to cancel or stay
      - A population's size as its growth slows
      - A parcel's time in a delivery network
      - A price that rises with the log of area
    answer: A customer's choice to cancel or stay
    explanation: Despite its name it is a classifier. It estimates the probability of one of two classes.
    tags: [logistic-regression-model]

  - id: work-out-a-logistic-probability
    solver: logistic-prediction
    ask: probability
    hint: Find the score first, starting from the intercept.
    tags: [logistic-regression-model]

  - id: meaning-of-the-logistic-output
    question: Logistic regression, with $y=1$ for malignant, outputs 0.7 for a tumour. What does that mean?
    choices:
      - This tumour has an estimated 70% chance of being malignant
      - This tumour has an estimated 70% chance of being benign
      - This model has an estimated 70% accuracy on all benign tumours
      - This tumour has an estimated 70% of its tissue diseased
    answer: This tumour has an estimated 70% chance of being malignant
    explanation: The output estimates $P(y=1\mid x)$. The other class gets the rest, 0.3.
    tags: [logistic-output-probability]

  - id: work-out-the-other-probability
    solver: logistic-prediction
    ask: negative
    hint: Find the probability of class 1 first.
    tags: [logistic-output-probability]

  - id: score-at-the-threshold
    question: Logistic regression predicts class 1 when its probability is at least 0.5. That is the same as $\theta^Tx$ being at least what?
    number: 0
    hint: Where does the sigmoid cross 0.5?
    explanation: The sigmoid rises steadily and $\sigma(0)=0.5$. So the label can be found from the score's sign, with no sigmoid computed.
    tags: [logistic-threshold]

  - id: work-out-a-logistic-label
    question: Logistic regression has the intercept {{intercept}} and the weights ${{weights}}$, and predicts 1 when the probability is at least 0.5. For $x={{x}}$, give the score $\theta^Tx$ and then the predicted label, 0 or 1.
    given:
      intercept: {from: -1.5, to: 1.5}
      weights: {from: -1.5, to: 1.5, size: 2}
      x: {from: -3, to: 3, size: 2}
    require: [abs(z) > 0.05, abs(z) < 1.5, all(x != 0), abs(intercept) > 0.05]
    steps: {z: 'intercept + dot(weights, x)'}
    formula: '[z, 1 if z >= 0 else 0]'
    mistakes:
      - {formula: '[sigmoid(z), 1 if z >= 0 else 0]', say: That is the probability. The score comes before the sigmoid.}
      - {formula: '[z - intercept, 1 if z >= intercept else 0]', say: You left out the intercept.}
    hint: Start from the intercept, and add each weight times its feature.
    explanation: The probability is at least 0.5 just when the score is at least 0, so the sign of the score gives the label.
    tags: [logistic-threshold]

  - id: decision-boundary-name
    question: What is the surface between the region that a classifier predicts as 1 and the region that it predicts as 0 called?
    typed: [decision boundary, decision surface, boundary, classification boundary, class boundary]
    explanation: The hypothesis and its parameters fix it. For logistic regression it is where $\theta^Tx=0$.
    tags: [decision-boundary]

  - id: work-out-a-boundary
    solver: logistic-prediction
    ask: boundary
    hint: What is the score on the boundary?
    tags: [decision-boundary]

  - id: boundary-with-squared-features
    question: What is the decision boundary of $\sigma(-4+x_1^2+x_2^2)$ in the $(x_1, x_2)$ plane, at a threshold of 0.5?
    choices: [A circle of radius 2, A circle of radius 4, A straight line, An S-shaped curve]
    answer: A circle of radius 2
    explanation: The score is 0 where $x_1^2+x_2^2=4$. A boundary need not be straight; with polynomial features it can curve.
    tags: [decision-boundary]

  - lesson: Log loss
    text: |
      How should we charge for a predicted probability? Squared error is a poor choice. Through a sigmoid it is not convex in $\theta$, and it is nearly flat where the score is most wrong, so descent can stall.

      The **log loss** is convex in $\theta$. It is minus the natural logarithm, ln, of the probability that the model gave to the true class. With $h$ the predicted probability of class 1, that is $-\ln h$ when $y=1$, and $-\ln(1-h)$ when $y=0$. It is 0 for a sure, right answer, and grows without bound for a sure, wrong one.

      One formula holds both cases, since the label switches one term off. It is called the **binary cross-entropy**, and cross-entropy is the usual loss for any classifier that outputs probabilities:

      $$\text{log loss}=-y\ln h-(1-y)\ln(1-h)$$

      The cost is its mean. With the labels and predictions in vectors, and logarithms taken entry by entry, two dot products do the adding:

      $$J=\frac{1}{m}\left(-y^T\ln h-(1-y)^T\ln(1-h)\right)$$

      **Example.** Two examples both get $h=0.8$. The one with $y=1$ costs $-\ln 0.8=0.223$, and the one with $y=0$ costs $-\ln 0.2=1.609$. The mean is 0.916.

      **The trap:** using $h$ when $y=0$, or the base-10 log key.
    plot: {x: [0.02, 0.98], y: [0, 4], x_label: h, curves: {loss when y = 1: -ln(x), loss when y = 0: -ln(1-x)}}

  - id: usual-loss-for-classification
    question: Squared loss is the usual choice for regression. Which loss is usual for a classifier that outputs probabilities?
    typed:
      - cross-entropy
      - cross-entropy loss
      - log loss
      - logistic loss
      - logarithmic loss
      - binary cross-entropy
      - categorical cross-entropy
      - negative log-likelihood
      - binary cross-entropy loss
      - categorical cross-entropy loss
      - NLL
      - BCE
      - CE
    explanation: The loss is picked to suit the task. Cross-entropy charges heavily for giving the true class a low probability.
    tags: [loss-function]

  - id: log-loss-curve-for-a-positive
    question: An example has $y=1$, and the predicted probability of class 1 is $h$. Give its log loss (natural log), and picture its curve. Use `h`.
    expression: -ln(h)
    variables: {h: {from: 0, to: 1}}
    mistakes:
      - {formula: -ln(1 - h), say: That is the loss when y = 0.}
      - {formula: ln(h), say: You left out the minus sign. A loss is never negative.}
    explanation: It is 0 at $h=1$ and grows without bound as $h$ nears 0, so a confident wrong prediction costs far more than an unsure one.
    plot: {x: [0.05, 1], y: [0, 3], x_label: h, curves: {loss when y = 1: -ln(x)}}
    tags: [log-loss-positive]

  - id: log-loss-of-a-positive
    question: An example has $y=1$, and the model gives class 1 the probability {{h}}. What is the log loss (natural log)?
    given:
      h: {one_of: [0.05, 0.1, 0.2, 0.3, 0.7, 0.8, 0.9]}
    formula: -ln(h)
    mistakes:
      - {formula: -ln(1 - h), say: That is the loss when y = 0.}
      - {formula: -log10(h), say: Use the natural logarithm.}
      - {formula: ln(h), say: You left out the minus sign. A loss is never negative.}
    hint: Which probability did the model give to the true class?
    explanation: The loss is $-\ln h$, minus the log of the probability given to the true class.
    tags: [log-loss-positive]

  - id: log-loss-formula-for-a-negative
    question: An example has $y=0$, and the predicted probability of class 1 is $h$. Give its log loss (natural log). Use `h`.
    expression: -ln(1 - h)
    variables: {h: {from: 0, to: 1}}
    mistakes:
      - {formula: -ln(h), say: That is the loss when y = 1.}
      - {formula: ln(1 - h), say: You left out the minus sign. A loss is never negative.}
    hint: Which probability did the model give to the true class?
    explanation: The true class was given the probability $1-h$, and the loss is minus its logarithm.
    tags: [log-loss-negative]

  - id: log-loss-curve-for-a-negative
    question: Sketch the log loss against the predicted probability $h$ of class 1 when $y=0$.
    answer: It is 0 at $h=0$, and grows without bound as $h$ nears 1.
    explanation: It is the mirror image of the loss when $y=1$.
    plot: {x: [0, 0.99], x_label: h, curves: {loss when y = 0: -ln(1-x)}}
    tags: [log-loss-negative]

  - id: work-out-the-loss-of-a-negative
    solver: cross-entropy
    ask: loss
    with: {labels: 0}
    hint: Find the probability that the model gave to class 0.
    tags: [log-loss-negative]

  - id: cross-entropy-formula
    question: A label $y$ is 0 or 1, and the predicted probability of class 1 is $h$. Give the binary cross-entropy (natural log) as one formula. Use `y` and `h`.
    expression: -y*ln(h) - (1 - y)*ln(1 - h)
    variables: {y: {from: 0, to: 1, whole: true}, h: {from: 0, to: 1}}
    mistakes:
      - {formula: y*ln(h) + (1 - y)*ln(1 - h), say: That is never positive. The loss is its negative.}
      - {formula: -y*ln(h), say: That charges nothing when y = 0. Add a term for that case.}
      - {formula: -y*ln(1 - h) - (1 - y)*ln(h), say: The two cases are swapped.}
    hint: Write the loss for each label, and let $y$ switch between them.
    explanation: The label switches one term off, leaving the log loss for its own case. The cost is the mean of this over the examples.
    tags: [binary-cross-entropy]

  - id: dearest-prediction
    question: Here $h$ is the predicted probability of class 1. Which example has the largest cross-entropy?
    choices:
      - $y=0$ and $h=0.99$
      - $y=1$ and $h=0.10$
      - $y=1$ and $h=0.99$
      - $y=0$ and $h=0.10$
    answer: $y=0$ and $h=0.99$
    explanation: It gives the true class a probability of only 0.01, for a loss of 4.6. Giving the true class 0.1 costs 2.3.
    tags: [binary-cross-entropy, log-loss-negative]

  - id: vector-form-of-the-logistic-cost
    question: The column vectors $y$ and $h$ hold $m$ labels and predicted probabilities. Which expression, divided by $m$, is the cost of logistic regression?
    choices:
      - $-y^T\ln h-(1-y)^T\ln(1-h)$
      - $-y^T\ln h+(1-y)^T\ln(1-h)$
      - $-h^T\ln y-(1-h)^T\ln(1-y)$
      - $-y^T\ln(1-h)-(1-y)^T\ln h$
    answer: $-y^T\ln h-(1-y)^T\ln(1-h)$
    explanation: Logarithms are taken entry by entry. The first dot product adds up the losses of the positives, and the second those of the negatives.
    tags: [vectorized-logistic-cost]

  - id: work-out-cross-entropy
    solver: cross-entropy
    ask: loss
    hint: For each example, write down the probability given to its true class.
    tags: [vectorized-logistic-cost, binary-cross-entropy, log-loss-positive]

  - id: why-not-mse-for-logistic
    question: Why is logistic regression not trained on squared error?
    answer: Through a sigmoid, squared error is not convex, so descent can stall.
    explanation: With $y=1$ it is flat where the score is most wrong. Log loss is convex.
    plot: {x: [-6, 4], y: [0, 2], x_label: score, curves: {squared error: (1-sigmoid(x))^2, log loss: -ln(sigmoid(x))}}
    tags: [why-not-squared-error, why]

  - lesson: Fitting logistic regression
    text: |
      Which weights are best? A natural answer is those that make the observed labels most probable. For independent examples, the probability of all the labels is the product of the probabilities given to each true class. It is called the **likelihood**. The sign $\prod$ means "multiply", as $\sum$ means "add up":

      $$\text{likelihood}=\prod_i h_i^{y_i}(1-h_i)^{1-y_i}$$

      With labels 1 and 0, both predicted as $h=0.8$, it is $0.8\cdot 0.2=0.16$. A logarithm turns the product into a sum: $-\ln 0.16=1.833$, which is the two log losses added. So **maximizing the likelihood is minimizing the cross-entropy**.

      No formula gives those weights, so we use gradient descent. In the chain rule the sigmoid's slope cancels, and one example's derivative is again the error times the feature, $(h-y)x_j$. Take the mean over the examples. With the design matrix $X$:

      $$\theta:=\theta-\frac{\alpha}{m}X^T(\sigma(X\theta)-y)$$

      **Example.** One example has $x=2$ and $y=1$, and $\theta=[0,\ 0.5]$ with $\alpha=0.1$.

      1. The score is $0+0.5\cdot 2=1$, so $h=\sigma(1)=0.731$.
      2. The error is $0.731-1=-0.269$.
      3. Times the features $[1,\ 2]$, the gradient is $[-0.269,\ -0.538]$.
      4. The new $\theta$ is $[0.027,\ 0.554]$, which raises the score.

      **The trap:** using the score or the predicted label for $h$. The rule looks just like that of linear regression, but the numbers differ, because $h$ now goes through the sigmoid.

  - id: what-fitting-does-to-likelihood
    question: What does fitting logistic regression do?
    choices:
      - Maximizes the likelihood, and so minimizes cross-entropy
      - Minimizes the likelihood, and so minimizes cross-entropy
      - Maximizes the likelihood, and so maximizes cross-entropy
      - Minimizes the likelihood, and so maximizes cross-entropy
    answer: Maximizes the likelihood, and so minimizes cross-entropy
    explanation: The observed labels should be as probable as possible. What is made small is the negative log-likelihood, which is the summed cross-entropy.
    tags: [maximum-likelihood]

  - id: work-out-a-likelihood
    solver: cross-entropy
    ask: likelihood
    hint: For each example, write down the probability given to its true class.
    tags: [maximum-likelihood]

  - id: same-form-different-updates
    question: True or false? Given the same data, weights and learning rate, linear and logistic regression always make numerically identical updates.
    choices: [True, False]
    answer: False
    explanation: Both rules average $(h-y)x_j$, so they look the same. But $h$ is $\theta^Tx$ in one and $\sigma(\theta^Tx)$ in the other.
    tags: [logistic-gradient-step]

  - id: work-out-a-logistic-step
    solver: logistic-regression-step
    ask: theta
    with: {features: 1}
    hint: Turn each score into a probability before you subtract the label.
    tags: [logistic-gradient-step]

  - id: logistic-matrix-update-formula
    cloze: |
      With design matrix $X$ and labels $y$, a descent step for logistic regression is
      $$\theta:=\theta-\frac{\alpha}{m} {{c1::X^T(\sigma(X\theta)-y)}}$$
    explanation: It is the step for linear regression, with the sigmoid applied to the scores before the labels are subtracted.
    tags: [vectorized-logistic-step]

  - id: work-out-a-logistic-gradient
    solver: logistic-regression-step
    ask: gradient
    with: {features: 2}
    hint: Find each example's error, its probability minus its label.
    tags: [vectorized-logistic-step]

  - id: problem-from-score-to-update
    question: Logistic regression has $\theta={{theta}}$, intercept first. A training example has $x={{x}}$, where the first 1 is $x_0$, and the label $y={{y}}$.
    given:
      theta: {from: -1, to: 1, step: 0.5, size: 3}
      x: {one_of: [[1, 2, 1], [1, 1, 2], [1, 2, 3], [1, 3, 2], [1, 2, -1], [1, -1, 3]]}
      y: {from: 0, to: 1}
    require: [abs(z) >= 0.5, abs(z) <= 2, 'theta[0] != 0', z != 1]
    parts:
      - question: Find the score $\theta^Tx$.
        name: z
        formula: dot(theta, x)
        mistakes:
          - {formula: 'dot(theta[1:], x[1:])', say: You left out the intercept.}
        hint: The intercept's feature is 1.
      - question: Find the predicted probability of class 1.
        name: h
        formula: 1 / (1 + exp(-z))
        mistakes:
          - {formula: 1 / (1 + exp(z)), say: That is class 0. The exponent needs a minus sign.}
        hint: Pass the score through the sigmoid.
      - question: Find the example's log loss (natural log).
        steps: {p: h if y == 1 else 1 - h}
        formula: -ln(p)
        tolerance: 0.005
        mistakes:
          - {formula: -ln(1 - p), say: That is the loss for the other label.}
          - {formula: -log10(p), say: Use the natural logarithm.}
        hint: Which probability did the model give to the true class?
      - question: Find $\theta$ after one step of SGD on this example, with $\alpha=0.5$.
        steps: {error: h - y, g: error * x}
        formula: theta - 0.5 * g
        tolerance: 0.002
        mistakes:
          - {formula: theta + 0.5 * g, say: That goes uphill. The error is the probability minus the label.}
          - {formula: 'theta - 0.5 * (z - y) * x', say: 'The error uses the probability, not the score.'}
        hint: The gradient is the error times each feature.
        marks: 2
      - question: What does that step do to the probability given to this example's true class?
        choices: [It rises, It falls, It stays put, It depends on the label]
        answer: It rises
        explanation: The score moves up if the label is 1 and down if it is 0, even for an example that was already right.
    hint: Go from the score to the probability, and from there to the loss and the error.
    explanation: The error $h-y$, times each feature, is the gradient of the log loss.
    tags: [logistic-regression-model, binary-cross-entropy, logistic-gradient-step]

  - lesson: More than two classes
    text: |
      A **binary** classifier tells two classes apart. What if there are cats, dogs and rabbits?

      **One-versus-all**, or one-versus-rest, trains one binary classifier for each of the $K$ classes. Each sees all the data, with its own class labelled 1 and all the others together labelled 0. So each boundary cuts one class off from the rest.

      To predict, run all $K$ classifiers, and take the class with the highest output. "Arg max" means the $k$ that gives the largest value:

      $$\text{class}=\arg\max_k h_k(x)$$

      **Example.** The classifiers' weights, intercept first, are the rows of a matrix $\Theta$. For one feature, $x=2$:

      | Class | Weights | Score | Output |
      | --- | --- | ---: | ---: |
      | Cat | (1, -1) | -1 | 0.269 |
      | Dog | (-1.5, 0.5) | -0.5 | 0.378 |
      | Rabbit | (-4, 1) | -2 | 0.119 |

      The prediction is dog. The sigmoid keeps the order of the scores, so comparing scores is enough.

      Another scheme, **one-versus-one**, trains a classifier for each pair of classes, on the examples of those two, and lets them vote. Four classes need 4 classifiers for one-versus-all, but 6 for one-versus-one:

      $$\text{pairs}=\frac{K(K-1)}{2}$$

      **The trap:** expecting the winner to reach 0.5, or the outputs to add up to 1. Neither need happen, as the classifiers were trained separately.

  - id: negatives-in-one-versus-all
    question: One-versus-all is used to tell cats, dogs and rabbits apart. On what is the cat classifier trained?
    choices:
      - Cats against dogs and rabbits together
      - Cats against dogs, and then against rabbits
      - Cats against the most similar other class
      - Cats alone, with no negative examples
    answer: Cats against dogs and rabbits together
    explanation: Each of the $K$ classes gets one binary classifier, whose boundary cuts it off from all the rest.
    tags: [one-vs-all-training]

  - id: work-out-the-number-of-classifiers
    question: A problem has {{k}} classes. How many binary classifiers does one-versus-all train, and how many does one-versus-one train?
    given:
      k: {from: 4, to: 12}
    steps: {pairs: k * (k - 1) / 2}
    formula: '[k, pairs]'
    mistakes:
      - {formula: '[k, k * (k - 1)]', say: That counts each pair of classes twice.}
      - {formula: '[k - 1, pairs]', say: 'In one-versus-all every class has a classifier, the last one too.'}
      - {formula: '[pairs, k]', say: The two schemes are swapped.}
    hint: What does a single classifier tell apart in each scheme?
    explanation: One-versus-all has a classifier for each class, and one-versus-one for each pair of classes.
    tags: [one-vs-all-training]

  - id: one-versus-all-below-a-half
    question: One-versus-all classifiers for cat, dog and rabbit output 0.2, 0.4 and 0.1. What does the model predict?
    choices:
      - Dog, as its output is the highest
      - Rabbit, as its output is the lowest
      - Nothing, as no output reaches 0.5
      - Nothing, as the sum is not 1
    answer: Dog, as its output is the highest
    explanation: The highest output wins, with no threshold. The classifiers were trained separately, so their outputs need not add up to 1.
    tags: [one-vs-all-prediction]

  - id: work-out-a-one-versus-all-class
    solver: logistic-prediction
    ask: class
    hint: Find the score of each row, starting from its intercept.
    tags: [one-vs-all-prediction]

  - lesson: Support vector machines
    text: |
      A perceptron accepts any separating line, even one that grazes the data. A **support vector machine** (SVM) seeks the one with the largest **margin**, the distance to the nearest training points, which leaves room for new points to vary.

      With labels $\pm 1$, scale $w$ and $b$ so that the nearest points have $yf(x)=1$. They then lie on the edges of an empty **band**:

      $$\text{margin}=\frac{1}{\|w\|},\quad\text{band}=\frac{2}{\|w\|}$$

      Real classes often overlap, so points may enter the band at a price. The **hinge loss** is the perceptron loss moved along by 1. It also charges points on the boundary, or right by too little, with $0\le yf(x)<1$:

      $$\text{hinge loss}=\max(0,1-yf(x))$$

      A linear SVM minimizes the hinge loss **plus a penalty**, an extra cost, on $\|w\|^2$. The hinge keeps points out of the band, and the penalty widens the band. The points that hold the boundary in place are the **support vectors**. They lie on the band's edge, inside it or on the wrong side. Remove a point with $yf(x)>1$, and the boundary stays.

      **Example.** $w=[0.6,\ 0.8]$ has length 1, so the margin is 1 and the band is 2 wide. Points with $yf(x)$ of 3, 0.4 and $-1$ have hinge losses of 0, 0.6 and 2.

      The perceptron, logistic regression and the linear SVM all score by $w^Tx+b$. They draw different lines because their losses weigh errors differently.

      **The trap:** expecting a wide margin from the hinge alone. Any separating line reaches zero hinge loss once its weights are scaled up.

  - id: margin-name
    question: A perceptron settles for any separating hyperplane. Which quantity does a support vector machine maximize in choosing one?
    typed: [margin, margin width, geometric margin, width of the margin, distance to the nearest points, maximum margin, margin between the classes]
    explanation: The margin is the distance from the boundary to the nearest training points. A wide one leaves room for new points to vary.
    tags: [svm-maximum-margin]

  - id: margin-and-band-from-weights
    question: An SVM has $w=(3, 4)$, and its nearest points have $yf(x)=1$. Give their distance from the boundary, and then the full width of the band between the classes.
    number: [0.2, 0.4]
    hint: Find the length of $w$ first.
    explanation: The length of $w$ is 5, so the distance is 1/5 on each side. Smaller weights mean a wider band.
    tags: [svm-maximum-margin]

  - id: work-out-a-margin
    solver: margin-losses
    ask: margin
    hint: Find the length of $w$ first.
    tags: [svm-maximum-margin]

  - id: hinge-loss-formula
    question: A point has the label $y=\pm 1$ and the score $s$. Give its hinge loss. Use `y` and `s`.
    expression: max(0, 1 - y*s)
    mistakes:
      - {formula: 'max(0, -y*s)', say: That is the perceptron loss. The hinge also asks for a margin.}
      - {formula: 1 - y*s, say: 'A point beyond the band costs 0, not a negative amount.'}
      - {formula: 'max(0, 1 + y*s)', say: That charges more the more clearly a point is right.}
    hint: From which value of label times score is a point free of charge?
    explanation: It is zero only when the point is on the right side with a score of at least 1 in size.
    tags: [hinge-loss]

  - id: hinge-against-perceptron-loss
    question: Which points does the hinge loss charge for, but the perceptron loss not?
    answer: Those on the boundary, or correct by too little, with $0\le yf(x)<1$.
    explanation: Moving the bend right by 1 makes the hinge ask for a margin.
    plot: {x: [-2, 2], x_label: y f(x), curves: {hinge: relu(1-x), perceptron: relu(-x)}}
    tags: [hinge-loss, perceptron-loss]

  - id: work-out-a-hinge-loss
    solver: margin-losses
    ask: hinge
    hint: Find each score, and multiply it by the label.
    tags: [hinge-loss]

  - id: what-a-support-vector-is
    question: An SVM separates two classes with no point inside its band. Which training points are its support vectors?
    choices:
      - Those that lie nearest the boundary
      - Those that lie farthest from the boundary
      - Those that lie nearest their class's mean
      - Those farthest from their class's mean
    answer: Those that lie nearest the boundary
    explanation: They lie on the edges of the band and hold it in place. Removing a point beyond the band changes nothing.
    tags: [svm-maximum-margin]

  - id: svm-objective-parts
    question: Which two terms does a linear support vector machine add up and minimize?
    answer: The hinge loss, and a penalty on the squared length of $w$.
    explanation: The hinge keeps points out of the band, and the penalty widens the band, whose width is 2 over the length of $w$.
    tags: [svm-objective]

  - id: hinge-alone-is-not-enough
    question: True or false? On separable data, minimizing the hinge loss with no weight penalty is enough to give the maximum margin.
    choices: [True, False]
    answer: False
    explanation: Any separating hyperplane reaches zero hinge loss once its weights are scaled up. It is the penalty on them that makes the margin wide.
    tags: [svm-objective]

  - id: why-linear-classifiers-differ
    question: A perceptron, logistic regression and a linear SVM are fitted to the same data and draw three different lines. Why?
    choices:
      - Their losses weigh errors differently
      - Their model classes allow different shapes
      - They compute their scores differently
      - Only one of them has a bias term
    answer: Their losses weigh errors differently
    explanation: All three score by $w^Tx+b$. The model class fixes which boundaries are possible, and the loss decides which of them is chosen.
    tags: [loss-shapes-classifier]

  - id: why-a-wide-margin
    question: Two lines both separate the training data. Why prefer the one with the wider margin?
    answer: New points differ a little from the training points. A wide margin leaves room for that before they cross the boundary.
    explanation: A line that grazes a training point misclassifies points that are almost the same as it.
    tags: [svm-maximum-margin, why]

  - id: problem-losses-and-the-band
    question: A classifier scores $f(x)=w^Tx+b$, with $w={{w}}$ and $b={{b}}$. The points $A={{xa}}$ and $B={{xb}}$ have the label +1, and $C={{xc}}$ has the label -1.
    given:
      w: {one_of: [[1.5, 2], [2, -1.5], [0.3, 0.4], [-0.4, 0.3], [1.2, 1.6], [1.6, -1.2]]}
      b: {one_of: [-1, -0.5, 0.5, 1]}
      xa: {from: -2, to: 3, size: 2}
      xb: {from: -2, to: 3, size: 2}
      xc: {from: -2, to: 3, size: 2}
    require: [min(signed) < -0.05, max(signed) > 1.05, median(signed) > 0.05, any(xa != xc), any(xb != xc), any(xa != xb)]
    parts:
      - question: Find $yf(x)$ for A, B and C.
        name: signed
        steps: {scores: '[dot(w, xa), dot(w, xb), dot(w, xc)] + b'}
        formula: scores * [1, 1, -1]
        mistakes:
          - {formula: scores, say: Those are the scores. Multiply each by its label.}
        hint: Find the three scores first.
        marks: 2
      - question: Find the perceptron loss, summed over the points.
        steps: {wrong_by: 'where(signed < 0, -signed, 0)'}
        formula: sum(wrong_by)
        mistakes:
          - {formula: 'sum(where(signed < 1, 1 - signed, 0))', say: That is the hinge loss.}
        hint: Which points are misclassified?
      - question: Find the hinge loss, summed over the points.
        steps: {losses: 'where(signed < 1, 1 - signed, 0)'}
        formula: sum(losses)
        mistakes:
          - {formula: sum(1 - signed), say: 'A point beyond the band costs 0, not a negative amount.'}
        hint: Which points fall short of 1?
      - question: How wide is the band between $f(x)=-1$ and $f(x)=1$?
        steps: {length: norm(w)}
        formula: 2 / length
        mistakes:
          - {formula: 1 / length, say: That is the margin on one side. The band is twice as wide.}
        hint: Find the length of $w$.
      - question: Both $w$ and $b$ are doubled. What happens to the band?
        choices: [It narrows, It widens, It shifts, It turns]
        answer: It narrows
        explanation: The boundary stays, but the band's width is 2 over the length of $w$. That is why an SVM penalizes that length.
    hint: Both losses depend only on label times score.
    explanation: The perceptron loss charges for $yf(x)$ below 0, and the hinge for $yf(x)$ below 1.
    tags: [hinge-loss, perceptron-loss, svm-maximum-margin]
