title: Linear classifiers
description: The perceptron, logistic regression and the support vector machine, and the losses that set them apart.
lenient: true

cards:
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
    tags: [linear-decision-function, perceptron]

  - id: what-a-perceptron-sums
    question: A perceptron compares a sum of products with a threshold. What is each weight multiplied by in that sum?
    choices: [One of the input features, A second learned coefficient, The learning rate, The example's label]
    answer: One of the input features
    explanation: The weights are its only coefficients, and each multiplies one input. It outputs 1 if the sum reaches the threshold.
    tags: [perceptron]

  - id: perceptron-sum-and-output
    question: A perceptron has the weights 2, -1 and 3, and outputs 1 if its sum reaches the threshold 4, else 0. For the inputs 1, 2 and 1, give the sum and then the output.
    number: [3, 0]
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

  - id: perceptron-loss-formula
    cloze: For a label $y=\pm 1$ and a score $f(x)$, the perceptron loss is {{c1::$\max(0,-yf(x))$}}.
    explanation: The product $yf(x)$ is positive for a correct point, which costs nothing.
    plot: {x: [-2, 2], x_label: y f(x), curves: {perceptron loss: relu(-x)}}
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
    tags: [perceptron-loss]

  - id: work-out-a-distance-to-the-boundary
    solver: margin-losses
    ask: distance
    tags: [perceptron-loss]

  - id: perceptron-update-formula
    cloze: On a misclassified point $x$ with label $y=\pm 1$, a perceptron with learning rate $\alpha$ replaces $w$ by {{c1::$w+\alpha yx$}}.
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
      - separable
      - separable by a hyperplane
      - separable by a line
      - must be linearly separable
      - the classes are linearly separable
    explanation: If some hyperplane separates them, it finds one in finitely many updates. If none does, the weights never settle.
    tags: [perceptron-update]

  - id: work-out-a-perceptron-update
    solver: perceptron-step
    ask: update
    tags: [perceptron-update]

  - id: sigmoid-formula
    cloze: The sigmoid, or logistic function, is $\sigma(z)=$ {{c1::$1/(1+e^{-z})$}}.
    explanation: It squeezes any real number into $(0, 1)$, and passes 0.5 at $z=0$.
    plot: {x: [-6, 6], y: [0, 1], x_label: z, curves: {sigmoid: sigmoid(x)}}
    tags: [sigmoid-function]

  - id: sigmoid-of-the-opposite
    question: The sigmoid of some number $z$ is {{p}}. What is the sigmoid of $-z$?
    given:
      p: {from: 0.62, to: 0.94, step: 0.04}
    formula: 1 - p
    mistakes:
      - {formula: -p, say: A sigmoid is never negative.}
    explanation: The curve is symmetric about its midpoint, so $\sigma(-z)=1-\sigma(z)$.
    tags: [sigmoid-function]

  - id: work-out-a-sigmoid
    solver: logistic-prediction
    ask: sigmoid
    tags: [sigmoid-function]

  - id: slope-from-the-output
    question: At some $z$ the sigmoid's value is {{s}}. What is its derivative there?
    given:
      s: {one_of: [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]}
    formula: s * (1 - s)
    mistakes:
      - {formula: sigmoid(s) * (1 - sigmoid(s)), say: The number given is already the sigmoid's output.}
      - {formula: 1 - s^2, say: That is the rule for tanh.}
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
    tags: [sigmoid-derivative]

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
    tags: [logistic-regression-model]

  - id: meaning-of-the-logistic-output
    question: Logistic regression, with $y=1$ for malignant, outputs 0.7 for a tumour. What does that mean?
    choices:
      - This tumour has an estimated 70% chance of being malignant
      - This tumour has an estimated 70% chance of being benign
      - The model gets an estimated 70% of all tumours right
      - An estimated 70% of this tumour's tissue is malignant
    answer: This tumour has an estimated 70% chance of being malignant
    explanation: The output estimates $P(y=1\mid x)$. The other class gets the rest, 0.3.
    tags: [logistic-output-probability]

  - id: work-out-the-other-probability
    solver: logistic-prediction
    ask: negative
    tags: [logistic-output-probability]

  - id: score-at-the-threshold
    question: Logistic regression predicts class 1 when its probability is at least 0.5. That is the same as $\theta^Tx$ being at least what?
    number: 0
    explanation: The sigmoid rises steadily and $\sigma(0)=0.5$. So the label can be found from the score's sign, with no sigmoid computed.
    tags: [logistic-threshold]

  - id: work-out-a-logistic-label
    solver: logistic-prediction
    ask: label
    tags: [logistic-threshold]

  - id: decision-boundary-name
    question: What is the surface between the region that a classifier predicts as 1 and the region that it predicts as 0 called?
    typed: [decision boundary, decision surface, boundary, classification boundary, class boundary]
    explanation: The hypothesis and its parameters fix it. For logistic regression it is where $\theta^Tx=0$.
    tags: [decision-boundary]

  - id: boundary-with-squared-features
    question: What is the decision boundary of $\sigma(-4+x_1^2+x_2^2)$ in the $(x_1, x_2)$ plane, at a threshold of 0.5?
    choices: [A circle of radius 2, A circle of radius 4, A straight line, An S-shaped curve]
    answer: A circle of radius 2
    explanation: The score is 0 where $x_1^2+x_2^2=4$. A boundary need not be straight; with polynomial features it can curve.
    tags: [decision-boundary]

  - id: work-out-a-boundary
    solver: logistic-prediction
    ask: boundary
    tags: [decision-boundary]

  - id: why-not-mse-for-logistic
    question: Why is logistic regression not trained on squared error?
    answer: Through a sigmoid, squared error is not convex, so descent can stall.
    explanation: With $y=1$ it is flat where the score is most wrong. Log loss is convex.
    plot: {x: [-6, 4], y: [0, 2], x_label: score, curves: {squared error: (1-sigmoid(x))^2, log loss: -ln(sigmoid(x))}}
    tags: [why-not-squared-error]

  - id: log-loss-curve-for-a-positive
    question: Sketch the log loss against the predicted probability $h$ when $y=1$.
    answer: It is $-\ln h$, which is 0 at $h=1$ and grows without bound as $h$ nears 0.
    explanation: A confident wrong prediction costs far more than an unsure one.
    plot: {x: [0.01, 1], x_label: h, curves: {loss when y = 1: -ln(x)}}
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
    explanation: The loss is $-\ln h$, minus the log of the probability given to the true class.
    tags: [log-loss-positive]

  - id: log-loss-formula-for-a-negative
    cloze: When $y=0$ and the predicted probability of class 1 is $h$, the log loss is {{c1::$-\ln(1-h)$}}.
    explanation: It is 0 at $h=0$ and grows without bound as $h$ nears 1.
    plot: {x: [0, 0.99], x_label: h, curves: {loss when y = 0: -ln(1-x)}}
    tags: [log-loss-negative]

  - id: work-out-the-loss-of-a-negative
    solver: cross-entropy
    ask: loss
    with: {labels: 0}
    tags: [log-loss-negative]

  - id: cross-entropy-formula
    cloze: For a label $y$ of 0 or 1 and a predicted probability $h$ of class 1, the binary cross-entropy is {{c1::$-y\ln h-(1-y)\ln(1-h)$}}.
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
    tags: [vectorized-logistic-cost, binary-cross-entropy, log-loss-positive]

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
    tags: [maximum-likelihood]

  - id: same-form-different-updates
    question: True or false? Given the same data, weights and learning rate, linear and logistic regression make numerically identical updates.
    choices: [True, False]
    answer: False
    explanation: Both rules average $(h-y)x_j$, so they look the same. But $h$ is $\theta^Tx$ in one and $\sigma(\theta^Tx)$ in the other.
    tags: [logistic-gradient-step]

  - id: work-out-a-logistic-step
    solver: logistic-regression-step
    ask: theta
    with: {features: 1}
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
    tags: [vectorized-logistic-step]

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
    solver: split-and-batch-counts
    ask: classifiers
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
    tags: [one-vs-all-prediction]

  - id: hinge-loss-formula
    cloze: For a label $y=\pm 1$ and a score $f(x)$, the hinge loss is {{c1::$\max(0,1-yf(x))$}}.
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
    tags: [hinge-loss]

  - id: margin-name
    question: A perceptron settles for any separating hyperplane. Which quantity does a support vector machine maximize in choosing one?
    typed: [margin, margin width, geometric margin, width of the margin, distance to the nearest points, maximum margin, margin between the classes]
    explanation: The margin is the distance from the boundary to the nearest training points. A wide one leaves room for new points to vary.
    tags: [svm-maximum-margin]

  - id: margin-and-band-from-weights
    question: An SVM has $w=(3, 4)$, and its nearest points have $yf(x)=1$. Give their distance from the boundary, and then the full width of the band between the classes.
    number: [0.2, 0.4]
    explanation: The length of $w$ is 5, so the distance is 1/5 on each side. Smaller weights mean a wider band.
    tags: [svm-maximum-margin]

  - id: work-out-a-margin
    solver: margin-losses
    ask: margin
    tags: [svm-maximum-margin]

  - id: hinge-alone-is-not-enough
    question: True or false? On separable data, minimizing the hinge loss with no weight penalty is enough to give the maximum margin.
    choices: [True, False]
    answer: False
    explanation: Any separating hyperplane reaches zero hinge loss once its weights are scaled up. It is the penalty on them that makes the margin wide.
    tags: [svm-objective]

  - id: svm-objective-parts
    question: Which two terms does a linear support vector machine add up and minimize?
    answer: The hinge loss, and a penalty on the squared length of $w$.
    explanation: The hinge keeps points out of the band, and the penalty widens the band, whose width is 2 over the length of $w$.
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
