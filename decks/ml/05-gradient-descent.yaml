title: Gradient descent
description: Gradients, the update rule, the learning rate, and batch, stochastic and mini-batch descent.
lenient: true

cards:
  - id: which-way-is-downhill
    question: At the current weight, $\frac{dJ}{dw}=-4$. Which small change lowers the cost $J$?
    choices: [Increasing $w$, Decreasing $w$, Either change, Neither change]
    answer: Increasing $w$
    explanation: A negative slope means that $J$ falls as $w$ grows. So descent moves against the sign of the derivative.
    tags: [derivative-as-slope]

  - id: derivative-on-the-graph
    question: On the graph of a function, what does its derivative at a point measure?
    answer: The slope of the tangent there.
    explanation: At $x=2$, the graph of $x^2$ rises 4 times as fast as $x$ does.
    plot: {x: [-1, 4], y: [-5, 15], curves: {x squared: x^2, tangent at 2: 4*x-4}}
    tags: [derivative-as-slope]

  - id: work-out-a-derivative
    solver: descent-on-a-function
    ask: gradient
    with: {variables: 1}
    tags: [derivative-as-slope]

  - id: gradient-name
    question: What is the vector of all the partial derivatives of a cost called?
    typed: [gradient, gradient vector, grad, gradient of the cost, Jacobian]
    explanation: It is written $\nabla J$, and extends the derivative to several variables, with one entry for each.
    tags: [gradient-vector]

  - id: where-the-gradient-points
    question: In which direction does the gradient $\nabla J$ point?
    choices: [Most steeply uphill, Most steeply downhill, Straight at the minimum, Along a contour of the cost]
    answer: Most steeply uphill
    explanation: That is why descent subtracts it. Even $-\nabla J$ is only the best local direction, and need not aim at the minimum.
    tags: [gradient-vector]

  - id: work-out-a-gradient
    solver: descent-on-a-function
    ask: gradient
    with: {variables: 2}
    tags: [gradient-vector]

  - id: descent-update-formula
    cloze: |
      With cost $J$ and learning rate $\alpha$, gradient descent updates each parameter by
      $$\theta_j:={{c1::\theta_j-\alpha\frac{\partial J}{\partial\theta_j} }}$$
    explanation: The minus sign makes it go downhill. Parameters on which the cost depends more steeply move further.
    tags: [gradient-descent-update]

  - id: descent-loop-steps
    question: Put the steps of gradient descent in order.
    order:
      - Guess starting values for the parameters
      - Compute the gradient there
      - Subtract the learning rate times the gradient
      - Repeat from the new point until the cost settles
    explanation: The gradient describes only the ground underfoot, so it has to be computed afresh after every step.
    tags: [gradient-descent-update]

  - id: work-out-two-descent-steps
    solver: descent-on-a-function
    ask: point
    with: {variables: 1, steps: 2}
    tags: [gradient-descent-update]

  - id: spot-the-sequential-update
    question: |
      Here `d0` and `d1` give the cost's partial derivatives. Why is this not a correct step of gradient descent?

      ```python
      t0 = t0 - alpha * d0(t0, t1)
      t1 = t1 - alpha * d1(t0, t1)
      ```
    answer: The second line uses the new `t0`. Both derivatives must be taken at the old values.
    explanation: Compute the whole gradient first, and then overwrite the parameters together.
    tags: [simultaneous-update]

  - id: work-out-a-step-in-two-variables
    solver: descent-on-a-function
    ask: point
    with: {variables: 2, steps: 1}
    tags: [simultaneous-update, gradient-descent-update]

  - id: learning-rate-name
    question: What is the hyperparameter that multiplies the gradient in each step of gradient descent called?
    typed: [learning rate, step size, alpha, eta, lr, learning rate alpha, learning rate (alpha)]
    explanation: The gradient gives the direction, and the learning rate $\alpha>0$ scales how far the parameters move.
    tags: [learning-rate]

  - id: diagnose-a-slow-fall
    question: In batch gradient descent the cost falls at every step, but after 10,000 steps it is still falling slowly and steadily. What do you try?
    choices: [A larger learning rate, A smaller learning rate, A stronger weight penalty, A smaller training set]
    answer: A larger learning rate
    explanation: A rate that is too small is safe but slow. Raise it about threefold at a time, for as long as the cost still falls at every step.
    tags: [learning-rate-too-small]

  - id: cost-under-three-rates
    question: Sketch the cost over time for a small, a good and a too large learning rate.
    answer: Too small falls slowly, good falls fast and levels off, too large grows.
    explanation: These are $J=w^2$ from $w=1$, at rates of 0.01, 0.2 and 1.01.
    plot:
      x: [0, 15]
      y: [0, 2]
      x_label: step
      y_label: cost
      curves: {too small: 0.98^(2*x), good: 0.6^(2*x), too large: 1.02^(2*x)}
    tags: [learning-rate-too-small, learning-rate-too-large, cost-curve-debugging]

  - id: why-large-rates-diverge
    question: Each step starts downhill. So how can gradient descent raise the cost?
    answer: Too long a step overshoots the minimum and lands higher on the far side.
    explanation: The slope is steeper there, so the next step is longer still.
    plot:
      x: [-2.2, 2.2]
      x_label: w
      curves:
        cost: x^2
        steps: [[0.75, 0.5625], [-1.05, 1.1025], [1.47, 2.1609], [-2.058, 4.2354]]
    tags: [learning-rate-too-large]

  - id: rate-that-bounces-for-ever
    question: Gradient descent runs on $J(w)=w^2$ from $w=3$. At which learning rate does it bounce between 3 and -3 for ever?
    number: 1
    hint: Write the new $w$ as a multiple of the old.
    explanation: Each step multiplies $w$ by $1-2\alpha$, which is -1 at $\alpha=1$. Smaller positive rates converge and larger ones diverge.
    tags: [learning-rate-too-large]

  - id: work-out-the-largest-rate
    solver: descent-on-a-function
    ask: limit
    tags: [learning-rate-too-large]

  - id: constant-rate-can-converge
    question: True or false? On a smooth, bowl-shaped cost, batch gradient descent with a small enough learning rate never needs that rate lowered in order to converge.
    choices: [True, False]
    answer: True
    explanation: The gradient shrinks near a minimum, so the steps shorten by themselves. The constant rate only has to be small enough.
    tags: [fixed-learning-rate-converges]

  - id: descent-can-stop-short
    question: True or false? Batch gradient descent is settling into a poor local minimum. Running it for long enough at the same small rate can bring it to the lowest possible cost.
    choices: [True, False]
    answer: False
    explanation: It sees only the local slope, which fades to zero there, so more steps do not help. On a non-convex cost, try other starting points.
    tags: [local-vs-global-minimum]

  - id: why-the-start-matters
    question: Two runs of batch gradient descent on the same cost both converge, but to different costs. How can that be?
    answer: The cost is not convex, and they started above different dips.
    explanation: Here a run that starts on the right ends in the poorer minimum.
    plot: {x: [-1.6, 1.5], x_label: w, curves: {cost: (x^2-1)^2+0.4*x+0.6}}
    tags: [local-vs-global-minimum]

  - id: convex-name
    question: Which property of a cost function, pictured as a bowl shape, guarantees that every local minimum is global?
    typed: [convexity, convex, being convex, it is convex, convex function, convex shape]
    reject: [concave, concavity]
    explanation: A convex cost has no poorer dip to get stuck in. On other costs, the result can depend on where descent starts.
    tags: [local-vs-global-minimum]

  - id: why-regression-has-no-bad-minima
    question: Why can gradient descent for linear regression not get trapped in a poor local minimum?
    choices:
      - Its squared-error cost is convex
      - It always uses the full batch
      - Its features have been scaled
      - Its weights all start from zero
    answer: Its squared-error cost is convex
    explanation: The cost is a single bowl, whichever variant descends it. Using the full batch on a non-convex cost would not remove its local minima.
    tags: [linear-regression-convex]

  - id: one-example-gradient-formula
    cloze: For a linear model $h$ and one example $(x, y)$, the derivative of $\frac{1}{2}(h(x)-y)^2$ with respect to $\theta_j$ is {{c1::$(h(x)-y)x_j$}}.
    explanation: By the chain rule, the half square gives the error, and $h(x)=\sum_k\theta_kx_k$ gives $x_j$.
    tags: [single-example-gradient]

  - id: one-example-slope
    question: A linear model predicts {{h}} for an example whose target is {{y}} and whose feature $x_1$ is {{x1}}. Find the derivative of $\frac{1}{2}(h-y)^2$ with respect to $\theta_1$.
    given:
      h: {from: 1, to: 12}
      y: {from: 1, to: 12}
      x1: {from: 2, to: 6}
    require: [h != y]
    steps: {error: h - y}
    formula: error * x1
    mistakes:
      - {formula: -error * x1, say: The error is the prediction minus the target.}
      - {formula: error, say: Multiply the error by the feature.}
      - {formula: 2 * error * x1, say: The half cancels the 2.}
    explanation: It is the error, {{error}}, times the feature that the weight multiplies.
    tags: [single-example-gradient]

  - id: work-out-a-one-example-gradient
    solver: linear-regression-step
    ask: gradient
    with: {examples: 1}
    tags: [single-example-gradient]

  - id: intercept-and-slope-updates
    question: When gradient descent fits a line, the update of the intercept sums the errors. What does the update of the slope sum?
    choices:
      - Each error times its example's $x$
      - Each error times its example's $y$
      - Each error times the current slope
      - Each error times itself
    answer: Each error times its example's $x$
    explanation: Changing the slope moves each prediction in proportion to its $x$. The intercept follows the same rule, with $x_0=1$.
    tags: [simple-regression-update]

  - id: work-out-a-step-for-a-line
    solver: linear-regression-step
    ask: theta
    with: {features: 1}
    tags: [simple-regression-update, simultaneous-update]

  - id: matrix-update-formula
    cloze: |
      With design matrix $X$ and targets $y$, a descent step for linear regression (half-MSE cost) is
      $$\theta:=\theta-\frac{\alpha}{m} {{c1::X^T(X\theta-y)}}$$
    explanation: $X\theta-y$ holds the errors. Multiplying by $X^T$ weights them by each feature in turn and adds them up.
    tags: [multiple-regression-update]

  - id: numpy-regression-gradient
    question: In NumPy, `X` is a design matrix with `m` rows, and the 1-D array `errors` is `X @ theta - y`. Using `errors`, write an expression for the gradient of the half-MSE cost.
    code:
      - X.T @ errors / m
      - 1 / m * X.T @ errors
      - 1 / m * (X.T @ errors)
      - errors @ X / m
      - X.T.dot(errors) / m
      - np.dot(X.T, errors) / m
      - 1 / m * np.dot(X.T, errors)
      - 1 / m * X.T.dot(errors)
      - np.matmul(X.T, errors) / m
    explanation: Entry $j$ is the mean of error times feature $j$. All entries come from the same old `theta`, so the update is simultaneous.
    tags: [multiple-regression-update]

  - id: work-out-a-step-with-two-features
    solver: linear-regression-step
    ask: theta
    with: {features: 2}
    tags: [multiple-regression-update]

  - id: angle-to-the-contour
    question: On a contour plot of the cost with equally scaled axes, at what angle to the current contour does a step of batch gradient descent leave?
    number: 90
    unit: °
    explanation: The cost is constant along a contour, so it changes fastest at right angles to it.
    tags: [contour-trajectory]

  - id: shape-of-quadratic-contours
    question: What shape, in general, are the contours of a bowl-shaped quadratic cost in two parameters?
    answer: Nested ellipses around the minimum.
    explanation: At a suitable rate, descent closes in on it in ever shorter steps.
    plot:
      x: [-4, 4]
      y: [-2.5, 2.5]
      curves:
        a contour: [[3.6, 0], [3.33, 0.69], [2.55, 1.27], [1.38, 1.66], [0, 1.8], [-1.38, 1.66], [-2.55, 1.27], [-3.33, 0.69], [-3.6, 0], [-3.33, -0.69], [-2.55, -1.27], [-1.38, -1.66], [0, -1.8], [1.38, -1.66], [2.55, -1.27], [3.33, -0.69], [3.6, 0]]
        steps: {dots: [[-3, 1], [-2.1, -0.2], [-1.47, 0.04], [-1.03, -0.01], [-0.72, 0], [-0.5, 0], [-0.35, 0]]}
    tags: [contour-trajectory]

  - id: diagnose-a-rising-cost
    question: The training cost of batch gradient descent reads 8, 11, 19 and 42 on successive iterations. The gradient is coded correctly. What is the likely cause?
    choices:
      - The learning rate is too high
      - The learning rate is too low
      - The model is overfitting
      - The run is in a local minimum
    answer: The learning rate is too high
    explanation: With a small enough rate, the batch cost falls at every step. Overfitting raises the validation error, not the training cost.
    tags: [cost-curve-debugging]

  - id: iteration-that-stops
    question: Descent stops after the first step that lowers the cost by less than 0.001. The cost starts at 0.9, and its steps give 0.5, 0.42, 0.415, 0.4146 and 0.4145. How many steps does it take?
    number: 4
    explanation: The decreases are 0.4, 0.08, 0.005 and 0.0004. The test looks at the change in the cost, and not at the cost itself.
    tags: [convergence-test]

  - id: why-a-tolerance-can-mislead
    question: Why can a rule such as "stop when a step gains less than 0.001" end gradient descent far from the minimum?
    answer: A tiny learning rate or a plateau also gives tiny gains.
    explanation: A good tolerance depends on the problem, so a look at the whole cost curve often tells you more.
    tags: [convergence-test]

  - id: work-out-when-descent-stops
    solver: descent-on-a-function
    ask: stop
    tags: [convergence-test]

  - id: why-unscaled-features-are-slow
    question: Why is gradient descent slow when one feature is far larger in scale than another?
    answer: The cost is a long, narrow valley. The learning rate must be small enough for the steep direction, so progress along the flat one crawls.
    explanation: The steep direction is the weight of the large feature, and the path zigzags across it. Scaling rounds the contours.
    tags: [scaling-speeds-descent]

  - id: cure-for-a-zigzag
    question: One feature runs up to 5 and another up to 5,000, and gradient descent zigzags slowly. What is the cure?
    choices: [Scale the input features, Normalize the weights, Raise the learning rate, Scale the target values]
    answer: Scale the input features
    explanation: The inputs give the cost its narrow shape. Normalizing the weights leaves that shape alone, and a higher rate risks diverging.
    tags: [scaling-speeds-descent]

  - id: feature-most-in-need-of-scaling
    question: Four features have these ranges. Which one most needs rescaling before gradient descent?
    choices: [-0.001 to 0.001, -2 to 0.5, 0 to 3, -1.125 to 1.125]
    answer: -0.001 to 0.001
    explanation: Aim to span roughly $[-1, 1]$. A factor of 3 is harmless, but the weight of a feature 1,000 times too small learns very slowly.
    tags: [target-feature-range]

  - id: what-the-normal-equation-spares
    question: Which are advantages of the normal equation over gradient descent? Pick all that apply.
    choices:
      - It has no learning rate to choose
      - It finds the answer without iterating
      - It needs less time with very many features
      - It fits logistic regression as well
    answer: [It has no learning rate to choose, It finds the answer without iterating]
    explanation: It solves least squares in one go, but at $O(n^3)$ for $n$ features. Gradient descent scales better and works for other models too.
    tags: [descent-vs-normal-equation]

  - id: work-in-one-batch-step
    question: How much work is one step of batch gradient descent for linear regression, with $m$ examples and $n$ features?
    choices: [$O(mn)$, $O(n^3)$, $O(mn^2)$, $O(n)$]
    answer: $O(mn)$
    explanation: It passes over the design matrix twice, to predict and to form the gradient. With very many features, many such steps beat an $O(n^3)$ solve.
    tags: [descent-vs-normal-equation]

  - id: batch-descent-name
    question: Which variant of gradient descent computes every update from the whole training set?
    typed:
      - batch gradient descent
      - batch
      - full-batch gradient descent
      - full-batch
      - batch descent
      - batch GD
      - BGD
      - vanilla gradient descent
      - full-batch GD
    reject: [mini-batch gradient descent, mini-batch, SGD]
    explanation: Its gradient is exact and vectorizes well.
    tags: [batch-gradient-descent]

  - id: batch-descent-on-huge-data
    question: Why is batch gradient descent a poor fit for 100 million examples?
    answer: Every single update must process them all, which is slow, and they may not fit in memory.
    explanation: A few hundred examples would give nearly the same direction for a tiny share of the work.
    tags: [batch-gradient-descent]

  - id: descent-for-a-stream
    question: Examples arrive one by one, and the model must learn from each at once. Which variant of gradient descent fits?
    typed:
      - stochastic gradient descent
      - SGD
      - stochastic
      - online gradient descent
      - online
      - incremental gradient descent
      - stochastic gradient descent (SGD)
      - stochastic GD
      - stochastic descent
      - online SGD
      - online learning
    explanation: It updates the weights after every single example, which suits online learning. The price is noisy steps.
    tags: [stochastic-gradient-descent]

  - id: sgd-still-uses-vectors
    question: Stochastic gradient descent uses one example per step. Across what can a step use vector arithmetic?
    choices:
      - Features, but not examples
      - Examples, but not features
      - Both features and examples
      - Neither features nor examples
    answer: Features, but not examples
    explanation: One example's prediction and update are still vector operations over its features. Only vectorizing across examples is lost.
    tags: [stochastic-gradient-descent]

  - id: work-out-a-stochastic-step
    solver: linear-regression-step
    ask: theta
    with: {batch: 1}
    tags: [stochastic-gradient-descent]

  - id: mini-batch-name
    question: Which variant of gradient descent makes one update for each small group of examples, such as 64?
    typed: [mini-batch gradient descent, mini-batch, mini-batch SGD, mini-batch stochastic gradient descent, mini-batch descent, mini-batch GD]
    reject: [batch gradient descent, batch]
    explanation: It lies between the full batch and single examples, and is the usual choice for neural networks.
    tags: [mini-batch-gradient-descent]

  - id: why-mini-batches-win
    question: Why are mini-batches usually preferred to both single examples and the full batch?
    answer: They still vectorize across examples, yet a step takes far less time and memory than the full batch.
    explanation: A GPU handles 64 examples in little more time than one, and their mean gradient is less noisy.
    tags: [mini-batch-gradient-descent]

  - id: epoch-name
    question: What is one complete pass over the training set called?
    typed: [epoch, training epoch, one epoch]
    explanation: It is not the same as one update, unless the batch is the whole training set.
    tags: [updates-per-epoch]

  - id: updates-of-three-variants
    question: There are 1,000 training examples. Give the updates in one epoch of batch descent, of SGD, and of mini-batches of 300 (a partial batch is kept).
    number: [1, 1000, 4]
    explanation: There is one update per batch. The mini-batches hold 300, 300, 300 and 100 examples.
    tags: [updates-per-epoch]

  - id: work-out-the-number-of-updates
    solver: split-and-batch-counts
    ask: updates
    tags: [updates-per-epoch]

  - id: why-sgd-starts-faster
    question: On a large dataset, why does SGD usually make faster early progress than batch gradient descent?
    choices:
      - It takes many cheap steps in the time of one exact one
      - Its steps point more accurately at the minimum
      - It visits only the examples with large errors
      - It descends a cost that has fewer local minima
    answer: It takes many cheap steps in the time of one exact one
    explanation: Each step is rough, but right on average. Far from the minimum, a rough direction is good enough.
    tags: [sgd-efficiency]

  - id: how-sgd-noise-helps
    question: How can the noise in SGD's gradient estimates help on a non-convex cost?
    answer: It can shake the parameters out of saddle points and shallow local minima.
    explanation: Where the full gradient is zero, one example's gradient usually is not. The noise often helps generalization too.
    tags: [sgd-noise]

  - id: sgd-noise-is-no-guarantee
    question: True or false? SGD can end in a poor local minimum in spite of its noise.
    choices: [True, False]
    answer: True
    explanation: The noise may carry it out of a shallow dip, but nothing guarantees that, and a deep dip can hold it.
    tags: [sgd-noise]

  - id: octave-second-output
    question: In Octave, you write `function [jVal, g] = costFunction(theta)` for an optimizer, and `jVal` is the cost. What should `g` hold?
    choices:
      - The partial derivatives of the cost
      - The parameters after one descent step
      - The predictions for all the examples
      - The learning rate for the next step
    answer: The partial derivatives of the cost
    explanation: The function only reports the cost and its gradient at `theta`. The optimizer decides where to go next.
    tags: [octave-cost-function]

  - id: octave-minimizer-name
    question: Which Octave function minimizes an unconstrained function, using its gradient, with no learning rate to pick?
    typed: [fminunc, fminunc()]
    reject: [fmincon]
    explanation: Call it as `[theta, cost, flag] = fminunc(@costFunction, initialTheta, options)`. The `@` passes the function itself.
    tags: [octave-fminunc]

  - id: octave-gradobj-option
    question: In Octave's `optimset('GradObj', 'on', 'MaxIter', 100)`, what does `GradObj` tell `fminunc`?
    choices:
      - The cost function returns its own gradient
      - The gradient must be estimated
      - The method must be gradient descent
      - The gradient is printed at each step
    answer: The cost function returns its own gradient
    explanation: Without it, `fminunc` estimates the gradient by finite differences, which takes many more calls of the cost function.
    tags: [octave-fminunc]

  - id: zero-gradient-equation
    question: Instead of running gradient descent, you set the gradient of the least-squares cost to zero. Which equation results?
    choices: [$X^TX\theta=X^Ty$, $XX^T\theta=Xy$, $X^TX\theta=y$, $X^T\theta=X^TXy$]
    answer: $X^TX\theta=X^Ty$
    explanation: The gradient is proportional to $X^T(X\theta-y)$. Solving for its zero gives the point that gradient descent only approaches.
    tags: [two-ways-to-fit]

  - id: why-scale-polynomial-features
    question: Why does feature scaling matter so much when polynomial regression is trained by gradient descent?
    answer: The powers of a feature have wildly different ranges.
    explanation: If $x$ reaches $10^3$, then $x^3$ reaches $10^9$. No single learning rate suits both weights.
    tags: [polynomial-features-need-scaling]
