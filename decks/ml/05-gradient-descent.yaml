title: Gradient descent
description: Gradients, the update rule, the learning rate, and batch, stochastic and mini-batch descent.
lenient: true

cards:
  - lesson: Slopes and gradients
    text: |
      Most models have no formula for their best parameters. We have to search, and for that we need to know which small change lowers the cost $J$.

      The **derivative** $dJ/dw$ tells us. It is the slope of the **tangent**, the straight line that just touches the graph at $w$. If the slope is positive, $J$ rises as $w$ grows; if it is negative, $J$ falls. Differentiate a sum term by term. A constant gives 0, and a power follows this rule:

      $$\frac{d}{dw}aw^k=kaw^{k-1}$$

      So $J=w^2-4w+7$ has the derivative $2w-4$. At $w=1$ that is $-2$, so raising $w$ lowers the cost, as the plot shows.

      With several variables, take a **partial derivative** $\partial J/\partial x$ for each: differentiate by that one, and treat the others as constants. The vector of them all is the **gradient**, $\nabla J$. For $J=x^2+xy+y^2$ it is $[2x+y,\ x+2y]$, which is $[4,\ 5]$ at $x=1$, $y=2$.

      The gradient points most steeply uphill, at right angles to the **contour**, the line along which the cost stays the same.

      **The trap:** following the gradient. Downhill is $-\nabla J$, and even that is only the best direction here, and need not aim at the minimum.
    plot: {x: [-1, 4], y: [0, 10], x_label: w, curves: {cost: x^2-4*x+7, tangent at 1: 6-2*x}}

  - id: derivative-on-the-graph
    question: On the graph of a function, what does its derivative at a point measure?
    answer: The slope of the tangent there.
    explanation: At $x=2$, the graph of $x^2$ rises 4 times as fast as $x$ does.
    plot: {x: [-1, 4], y: [-5, 15], curves: {x squared: x^2, tangent at 2: 4*x-4}}
    tags: [derivative-as-slope]

  - id: which-way-is-downhill
    question: At the current weight, $\frac{dJ}{dw}=-4$. Which small change lowers the cost $J$?
    choices: [Increasing $w$, Decreasing $w$, Either change, Neither change]
    answer: Increasing $w$
    explanation: A negative slope means that $J$ falls as $w$ grows. So descent moves against the sign of the derivative.
    tags: [derivative-as-slope]

  - id: work-out-a-derivative
    solver: descent-on-a-function
    ask: gradient
    with: {variables: 1}
    hint: Differentiate term by term before you put the point in.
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
    hint: Differentiate by one variable at a time, treating the other as a constant.
    tags: [gradient-vector]

  - lesson: Walking downhill
    text: |
      The gradient describes the ground under your feet and no further. So **gradient descent** takes a short step downhill, and then looks again:

      1. Guess starting values for the parameters $\theta$.
      2. Compute the gradient there.
      3. Subtract a multiple of the gradient from the parameters.
      4. Repeat from the new point until the cost settles.

      $$\theta_j:=\theta_j-\alpha\frac{\partial J}{\partial\theta_j}$$

      The sign $:=$ means "is replaced by". The multiple $\alpha>0$ is the **learning rate**, a hyperparameter that scales every step. When each gradient is computed from the whole training set, the method is called **batch** gradient descent.

      **Example.** $J=w^2-4w+7$ has the slope $2w-4$. Start at $w=1$ with $\alpha=0.25$. The slope is $-2$, so $w$ becomes $1-0.25\cdot(-2)=1.5$. There the slope is $-1$, so $w$ becomes 1.75. It is closing in on the minimum at 2.

      With two variables, move both at once. $J=x^2+xy+y^2$ has the gradient $[4,\ 5]$ at $[1,\ 2]$, so with $\alpha=0.1$ the next point is $[0.6,\ 1.5]$.

      **The trap:** changing $x$ first, and then using the new $x$ in the slope for $y$. That gives 4.6 in place of 5. Compute every partial derivative at the old values, and only then overwrite them.

  - id: descent-update-formula
    question: A parameter has the value $\theta$, and the cost's derivative with respect to it is $g$. With learning rate $\alpha$, what is its value after one step of gradient descent? Use `theta`, `alpha` and `g`.
    expression: theta - alpha*g
    variables: [theta, alpha, g]
    mistakes:
      - {formula: theta + alpha*g, say: That goes uphill. Descent moves against the derivative.}
      - {formula: theta - g, say: The learning rate scales the step.}
      - {formula: -alpha*g, say: That is the change. Add it to the old value.}
    hint: Which way does the derivative point, and what scales the step?
    explanation: The minus sign makes it go downhill. Parameters on which the cost depends more steeply move further.
    tags: [gradient-descent-update]

  - id: learning-rate-name
    question: What is the hyperparameter that multiplies the gradient in each step of gradient descent called?
    typed: [learning rate, step size, alpha, eta, lr, learning rate alpha, learning rate (alpha)]
    explanation: The gradient gives the direction, and the learning rate $\alpha>0$ scales how far the parameters move.
    tags: [learning-rate]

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
    hint: Differentiate first. The second step needs the slope at the new point.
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
    hint: Find both partial derivatives at the starting point before you move.
    tags: [simultaneous-update, gradient-descent-update]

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

  - lesson: Choosing the learning rate
    text: |
      The gradient gives the direction, but you choose how far to go. To judge the choice, plot the cost against the number of steps, or **iterations**. In batch descent it should fall at every one.

      - **Too small:** the cost falls, but takes a huge number of steps to **converge** (settle). Try a rate about three times as large.
      - **Good:** it falls fast and levels off.
      - **Too large:** a step overshoots the minimum and lands higher on the far side. The cost bounces, or grows without end: it **diverges**.

      A parabola $J=aw^2+bw+c$ with $a>0$ shows why. Its slope is $2a$ times the signed distance from the minimum, so each step multiplies that distance by $1-2a\alpha$. The distance shrinks only if this factor lies between $-1$ and 1:

      $$0<\alpha<\frac{1}{a}$$

      **Example.** For $J=2w^2$ the limit is 0.5. From $w=1$, a rate of 0.1 gives 0.6 and then 0.36. A rate of 0.5 gives $-1$, 1, $-1$ for ever, and 0.6 gives $-1.4$ and then 1.96.

      **The trap:** thinking that the rate must be lowered over time. On a smooth cost the gradient fades near a minimum, so batch steps shorten by themselves. A small enough constant rate will do.
    plot:
      x: [0, 15]
      y: [0, 4]
      x_label: step
      y_label: cost
      curves: {rate 0.01: 2*0.96^(2*x), rate 0.1: 2*0.6^(2*x), rate 0.505: 2*1.02^(2*x)}

  - id: diagnose-a-slow-fall
    question: In batch gradient descent the cost falls at every step, but after 10,000 steps it is still falling slowly and steadily. What do you try?
    choices: [A larger learning rate, A smaller learning rate, A new random start, A smaller training set]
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
    tags: [learning-rate-too-large, why]

  - id: rate-that-bounces-for-ever
    question: Gradient descent runs on $J(w)=w^2$ from $w=3$. At which learning rate does it bounce between 3 and -3 for ever?
    number: 1
    hint: Write the new $w$ as a multiple of the old.
    explanation: Each step multiplies $w$ by $1-2\alpha$, which is -1 at $\alpha=1$. Smaller positive rates converge and larger ones diverge.
    tags: [learning-rate-too-large]

  - id: work-out-the-largest-rate
    solver: descent-on-a-function
    ask: limit
    hint: By what factor does one step multiply the distance from the minimum?
    tags: [learning-rate-too-large]

  - id: constant-rate-can-converge
    question: True or false? On a smooth, bowl-shaped cost, batch gradient descent with a small enough learning rate never needs that rate lowered in order to converge.
    choices: [True, False]
    answer: True
    explanation: The gradient shrinks near a minimum, so the steps shorten by themselves. The constant rate only has to be small enough.
    tags: [fixed-learning-rate-converges]

  - id: problem-descent-on-a-parabola
    question: Gradient descent minimizes $J(w)={{a}}w^2-{{b}}w$. It starts at $w={{start}}$, with learning rate $\alpha={{alpha}}$.
    given:
      a: {one_of: [2, 4, 5]}
      b: {one_of: [4, 6, 8, 12]}
      start: {one_of: [-2, -1, 2, 3, 4]}
      alpha: {one_of: [0.02, 0.05, 0.15]}
    require: [abs(g) > 2]
    parts:
      - question: Find the derivative of $J$ at the start.
        name: g
        formula: 2 * a * start - b
        mistakes:
          - {formula: a * start - b, say: Differentiating the square brings down a factor of 2.}
        hint: Differentiate term by term.
      - question: Find $w$ after one step.
        name: w1
        formula: start - alpha * g
        mistakes:
          - {formula: start + alpha * g, say: That goes uphill. Subtract the step.}
        hint: Move against the derivative.
      - question: Find $w$ after the second step.
        steps: {slope: 2 * a * w1 - b}
        formula: w1 - alpha * slope
        mistakes:
          - {formula: w1 - alpha * g, say: You reused the first slope. Compute it afresh at the new point.}
        hint: The slope has changed.
        marks: 2
      - question: From which learning rate upwards would descent on this $J$ fail to converge?
        formula: 1 / a
        mistakes:
          - {formula: 1 / (2 * a), say: That rate lands on the minimum in one step. The limit is twice as large.}
        hint: By what factor does one step multiply the distance from the minimum?
        marks: 2
    hint: Start by differentiating $J$.
    explanation: Each step multiplies the distance from the minimum by $1-{{2 * a}}\alpha$, which must lie between -1 and 1.
    tags: [gradient-descent-update, learning-rate-too-large]

  - lesson: Where descent ends
    text: |
      Descent comes to rest where the ground is flat. Is that the best place?

      A **local minimum** is a point that is lowest in its own neighbourhood. The **global minimum** is lowest of all. The plotted cost has two dips, and a run that starts on the right settles in the poorer one. More small steps will not get it out, because the slope there is zero; another starting point may. Descent can also stall on a **plateau**, a nearly flat stretch, or at a **saddle point**, which is flat but curves up in one direction and down in another.

      A cost is **convex** if it is shaped like a bowl: a straight line between two points of its graph never passes below the graph. Then every local minimum is global. The squared-error cost of linear regression is convex. That is a property of the cost, whichever way you descend it.

      In practice a **convergence test** ends the run after the first step that lowers the cost by less than a **tolerance**, such as 0.001. If the cost starts at 2, and the steps give 1.2, 1.19 and 1.1895, the falls are 0.8, 0.01 and 0.0005. The run stops after step 3.

      **The trap:** taking a small fall as proof that you have arrived. A tiny learning rate or a plateau gives small falls too, so look at the cost curve as well.
    plot: {x: [-1.6, 1.5], x_label: w, curves: {cost: (x^2-1)^2+0.4*x+0.6}}

  - id: convex-name
    question: Which property of a cost function, pictured as a bowl shape, guarantees that every local minimum is global?
    typed: [convexity, convex, being convex, it is convex, convex function, convex shape]
    reject: [concave, concavity]
    explanation: A convex cost has no poorer dip to get stuck in. On other costs, the result can depend on where descent starts.
    tags: [local-vs-global-minimum]

  - id: why-the-start-matters
    question: Two runs of batch gradient descent on the same cost both converge, but to different costs. How can that be?
    answer: The cost is not convex, and they started above different dips.
    explanation: Here a run that starts on the right ends in the poorer minimum.
    plot: {x: [-1.6, 1.5], x_label: w, curves: {cost: (x^2-1)^2+0.4*x+0.6}}
    tags: [local-vs-global-minimum, why]

  - id: descent-can-stop-short
    question: True or false? Batch gradient descent is settling into a poor local minimum. Running it for long enough at the same small rate can bring it to the lowest possible cost.
    choices: [True, False]
    answer: False
    explanation: It sees only the local slope, which fades to zero there, so more steps do not help. On a non-convex cost, try other starting points.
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

  - id: diagnose-a-rising-cost
    question: The training cost of batch gradient descent reads 8, 11, 19 and 42 on successive iterations. The gradient is coded correctly. What is the likely cause?
    choices:
      - The learning rate is too high
      - The learning rate is too low
      - The start is too far away
      - The run is in a local minimum
    answer: The learning rate is too high
    explanation: With a small enough rate, the batch cost falls at every step. That holds from any start. At a local minimum the cost would stay level.
    tags: [cost-curve-debugging]

  - id: iteration-that-stops
    question: Descent stops after the first step that lowers the cost by less than 0.001. The cost starts at 0.9, and its steps give 0.5, 0.42, 0.415, 0.4146 and 0.4145. How many steps does it take?
    number: 4
    hint: List how much each step lowers the cost.
    explanation: The decreases are 0.4, 0.08, 0.005 and 0.0004. The test looks at the change in the cost, and not at the cost itself.
    tags: [convergence-test]

  - id: why-a-tolerance-can-mislead
    question: Why can a rule such as "stop when a step gains less than 0.001" end gradient descent far from the minimum?
    answer: A tiny learning rate or a plateau also gives tiny gains.
    explanation: A good tolerance depends on the problem, so a look at the whole cost curve often tells you more.
    tags: [convergence-test, why]

  - id: work-out-when-descent-stops
    solver: descent-on-a-function
    ask: stop
    hint: Make a table of the point, the cost and the fall in cost after each step.
    tags: [convergence-test]

  - lesson: Descent for linear regression
    text: |
      To fit $h=\theta_0+\theta_1x_1+\dots+\theta_nx_n$ by descent, we need the gradient of its cost, half the mean squared error.

      Start with one example, whose loss is $\frac{1}{2}(h-y)^2$. The **chain rule** says that rates of change multiply. The loss changes $h-y$ times as fast as $h$, and $h$ changes $x_j$ times as fast as $\theta_j$. So the derivative is $(h-y)x_j$: **the error times the feature**. For $m$ examples, take the mean:

      $$\theta_j:=\theta_j-\frac{\alpha}{m}\sum_{i=1}^m(h^{(i)}-y^{(i)})x_j^{(i)}$$

      The intercept has $x_0=1$, so its update just averages the errors.

      **Example.** Fit the points $(1, 2)$ and $(2, 5)$ from $\theta=[0,\ 1]$, with $\alpha=0.1$.

      1. The predictions are 1 and 2, so the errors are $-1$ and $-3$.
      2. The derivative for $\theta_0$ is $(-1-3)/2=-2$.
      3. The derivative for $\theta_1$ is $(-1\cdot 1-3\cdot 2)/2=-3.5$.
      4. The new $\theta$ is $[0,\ 1]-0.1\cdot[-2,\ -3.5]=[0.2,\ 1.35]$.

      With the design matrix $X$, the errors are $X\theta-y$. Multiplying them by $X^T$ weights them by each feature in turn and adds them up:

      $$\theta:=\theta-\frac{\alpha}{m}X^T(X\theta-y)$$

      In NumPy the gradient is `X.T @ errors / m`. Using such whole-array operations in place of loops is called **vectorizing**, and is much faster.

      **The trap:** using the residual, and so walking uphill. The error here is its opposite, the prediction minus the target.

  - id: one-example-gradient-formula
    question: A linear model predicts $h$ for an example with target $y$. Its weight $\theta_j$ multiplies a feature whose value is $x$. Give the derivative of $\frac{1}{2}(h-y)^2$ with respect to $\theta_j$. Use `h`, `y` and `x`.
    expression: (h - y)*x
    mistakes:
      - {formula: (y - h)*x, say: The error is the prediction minus the target.}
      - {formula: h - y, say: That is the derivative with respect to h. The chain rule has one more factor.}
      - {formula: 2*(h - y)*x, say: The half cancels the 2.}
    hint: Use the chain rule, going through $h$.
    explanation: By the chain rule, the half square gives the error, and $h=\sum_k\theta_kx_k$ gives the feature.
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
    hint: Find the error first, as prediction minus target.
    explanation: It is the error, {{error}}, times the feature that the weight multiplies.
    tags: [single-example-gradient]

  - id: work-out-a-one-example-gradient
    solver: linear-regression-step
    ask: gradient
    with: {examples: 1}
    hint: Find the prediction and its error. The intercept's feature is 1.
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
    hint: Start with every example's error, prediction minus target, at the old parameters.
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
    hint: Find the errors once, and use them for all three parameters.
    tags: [multiple-regression-update]

  - id: problem-one-step-for-a-line
    question: The line $h=\theta_0+\theta_1x$ is fitted to three examples, with $x={{x}}$ and $y={{y}}$. The cost is $J=\frac{1}{2m}\sum(h-y)^2$. Batch descent starts at $\theta_0={{t0}}$ and $\theta_1={{t1}}$, with $\alpha=0.1$.
    given:
      x: {one_of: [[1, 2, 3], [0, 1, 3], [1, 2, 4], [0, 2, 4]]}
      y: {from: 2, to: 9, size: 3}
      t0: {from: 0, to: 2}
      t1: {from: 1, to: 2}
    require: ['y[0] < y[1]', 'y[1] < y[2]', abs(sum(errors)) > 1, 'abs(dot(errors, x)) > 1']
    parts:
      - question: Find the three errors, $h-y$.
        name: errors
        steps: {h: t0 + t1 * x}
        formula: h - y
        mistakes:
          - {formula: y - h, say: Those are the residuals. The error is the prediction minus the target.}
        hint: Predict each example first.
      - question: Find the cost $J$.
        formula: sum(errors^2) / 6
        mistakes:
          - {formula: sum(errors^2) / 3, say: That is the mean squared error. J is half of it.}
        hint: Square the errors before you add them.
      - question: Find the gradient, intercept first.
        name: g
        formula: '[sum(errors), dot(errors, x)] / 3'
        mistakes:
          - {formula: '[sum(errors), dot(errors, x)]', say: Divide by the number of examples.}
        hint: Weight each error by the feature that the parameter multiplies.
        marks: 2
      - question: Find $\theta_0$ and $\theta_1$ after one step.
        formula: '[t0, t1] - 0.1 * g'
        mistakes:
          - {formula: '[t0, t1] + 0.1 * g', say: That goes uphill. Subtract the step.}
        hint: Move against the gradient.
      - question: Suppose that many steps later the run has converged. What would a run from another start converge to?
        choices: [The same line, A steeper line, A flatter line, A parallel line]
        answer: The same line
        explanation: The cost is a convex bowl, and here it has a single lowest point.
    hint: Everything follows from the three errors.
    explanation: Both derivatives come from the same errors, taken at the old parameters.
    tags: [simple-regression-update, linear-regression-convex]

  - lesson: Narrow valleys and scaling
    text: |
      Predict a house's price from its rooms (up to 5) and its area (up to 5,000), and descent will crawl. To see why, draw the cost from above, as a map of contours.

      For a bowl-shaped quadratic cost in two parameters, the contours are nested ellipses around the minimum. With equally scaled axes, each step leaves its contour at 90 degrees. On circles that aims straight at the centre. On long, thin ellipses it aims mostly across the valley.

      A small change in the weight of a large feature moves the predictions a lot, so the cost is steep in that direction. The learning rate must be small enough for it. The path then zigzags across the valley and creeps along it, as in the plot, where the minimum is at $(0, 0)$.

      The cure is to **scale the input features**, which rounds the contours. Aim for each to span roughly $[-1, 1]$. This is a loose guide to speed: 0 to 3 is fine, but a range 1,000 times too large or too small is not. Polynomial features need it most. If $x$ reaches 100, then $x^3$ reaches a million.

      **The trap:** rescaling the weights or the target. It is the inputs that give the valley its shape.
    plot:
      x: [-4, 1]
      y: [-1, 1]
      x_label: weight of the small feature
      curves:
        path: [[-4, 1], [-3.6, -0.8], [-3.24, 0.64], [-2.92, -0.51], [-2.62, 0.41], [-2.36, -0.33], [-2.13, 0.26], [-1.91, -0.21], [-1.72, 0.17], [-1.55, -0.13]]
        minimum: {dots: [[0, 0]]}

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

  - id: angle-to-the-contour
    question: On a contour plot of the cost with equally scaled axes, at what angle to the current contour does a step of batch gradient descent leave?
    number: 90
    unit: °
    hint: In which direction does the cost not change at all?
    explanation: The cost is constant along a contour, so it changes fastest at right angles to it.
    tags: [contour-trajectory]

  - id: why-unscaled-features-are-slow
    question: Why is gradient descent slow when one feature is far larger in scale than another?
    answer: The cost is a long, narrow valley. The learning rate must be small enough for the steep direction, so progress along the flat one crawls.
    explanation: The steep direction is the weight of the large feature, and the path zigzags across it. Scaling rounds the contours.
    tags: [scaling-speeds-descent, why]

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

  - id: why-scale-polynomial-features
    question: Why does feature scaling matter so much when polynomial regression is trained by gradient descent?
    answer: The powers of a feature have wildly different ranges.
    explanation: If $x$ reaches $10^3$, then $x^3$ reaches $10^9$. No single learning rate suits both weights.
    tags: [polynomial-features-need-scaling, why]

  - lesson: Batches, single examples and mini-batches
    text: |
      With 100 million examples, batch descent must process them all to make one update, and they may not even fit in memory. Yet a few examples give roughly the same direction.

      **Stochastic gradient descent** (SGD) updates after every single example, usually in random order. Use the same rule with $m=1$, and start each example from the weights that the last one left. It suits **online learning**, where examples arrive one by one. Its steps are noisy but right on average, and it takes many in the time of one exact step, so early progress is usually faster. It can vectorize across features, but not across examples.

      **Mini-batch gradient descent** updates once for each small group of examples, such as 64. It still vectorizes across examples and is less noisy than SGD, while a step takes far less time and memory than the full batch. It is the usual choice for large models.

      One pass over the whole training set is an **epoch**. With $m$ examples in batches of $b$, and the last partial batch kept, round up:

      $$\text{updates per epoch}=\lceil m/b\rceil$$

      **Example.** With 500 examples, an epoch is 1 update of batch descent, 500 of SGD, or 8 with mini-batches of 64 (seven full ones, and one of 52). Ten epochs of those make 80 updates.

      The noise has a use. Where the full gradient is zero, one example's usually is not, so SGD can shake itself out of saddle points and shallow local minima. It often seems to help generalization too.

      **The trap:** counting on that. SGD can still end in a poor local minimum.

  - id: batch-descent-on-huge-data
    question: Why is batch gradient descent a poor fit for 100 million examples?
    answer: Every single update must process them all, which is slow, and they may not fit in memory.
    explanation: A few hundred examples would give nearly the same direction for a tiny share of the work.
    tags: [batch-gradient-descent, why]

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
    hint: Find the error of that one example, and ignore the others.
    tags: [stochastic-gradient-descent]

  - id: mini-batch-name
    question: Which variant of gradient descent makes one update for each small group of examples, such as 64?
    typed: [mini-batch gradient descent, mini-batch, mini-batch SGD, mini-batch stochastic gradient descent, mini-batch descent, mini-batch GD]
    reject: [batch gradient descent, batch]
    explanation: It lies between the full batch and single examples, and is the usual choice for large models.
    tags: [mini-batch-gradient-descent]

  - id: why-mini-batches-win
    question: Why are mini-batches usually preferred to both single examples and the full batch?
    answer: They still vectorize across examples, yet a step takes far less time and memory than the full batch.
    explanation: Parallel hardware handles 64 examples in little more time than one, and their mean gradient is less noisy.
    tags: [mini-batch-gradient-descent, why]

  - id: epoch-name
    question: What is one complete pass over the training set called?
    typed: [epoch, training epoch, one epoch]
    explanation: It is not the same as one update, unless the batch is the whole training set.
    tags: [updates-per-epoch]

  - id: updates-of-three-variants
    question: There are 1,000 training examples. Give the updates in one epoch of batch descent, of SGD, and of mini-batches of 300 (a partial batch is kept).
    number: [1, 1000, 4]
    hint: Each batch gives one update, so count the batches.
    explanation: There is one update per batch. The mini-batches hold 300, 300, 300 and 100 examples.
    tags: [updates-per-epoch]

  - id: work-out-the-number-of-updates
    solver: split-and-batch-counts
    ask: updates
    hint: Count the batches in one epoch first.
    tags: [updates-per-epoch]

  - id: why-sgd-starts-faster
    question: On a large dataset, why does SGD usually make faster early progress than batch gradient descent?
    choices:
      - It takes many cheap steps in the time of one exact one
      - It points more exactly at the minimum of the cost
      - It visits only the examples with the largest cost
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

  - id: problem-an-epoch-two-ways
    question: The model $h=wx$ has no intercept, and an example's loss is $\frac{1}{2}(h-y)^2$. The training set is $(x, y)=({{x1}}, {{y1}})$ and then $({{x2}}, {{y2}})$. Training starts at $w={{w}}$, with $\alpha=0.1$.
    given:
      x1: {from: 1, to: 2}
      x2: {from: 2, to: 3}
      y1: {from: 3, to: 6}
      y2: {from: 7, to: 11}
      w: {from: 0, to: 1}
    require: [x1 != x2]
    parts:
      - question: Find $w$ after SGD has seen the first example.
        name: w1
        steps: {g1: (w * x1 - y1) * x1}
        formula: w - 0.1 * g1
        mistakes:
          - {formula: w + 0.1 * g1, say: That goes uphill. The error is the prediction minus the target.}
        hint: The derivative is the error times the feature.
      - question: Find $w$ after SGD has also seen the second.
        steps: {g2: (w1 * x2 - y2) * x2}
        formula: w1 - 0.1 * g2
        mistakes:
          - {formula: w1 - 0.1 * (w * x2 - y2) * x2, say: Predict with the weight that the first example left.}
        hint: The weight has already moved.
        marks: 2
      - question: Start again. Find $w$ after one epoch of batch descent on the mean loss.
        steps: {total: (w * x1 - y1) * x1 + (w * x2 - y2) * x2}
        formula: w - 0.1 * total / 2
        mistakes:
          - {formula: w - 0.1 * total, say: Take the mean of the two derivatives.}
        hint: Take both derivatives at the starting weight.
        marks: 2
      - question: Which of the two results can change if the examples swap places?
        choices: [That of SGD, That of batch descent, Both results, Neither result]
        answer: That of SGD
        explanation: A mean is the same in any order, but each SGD step starts where the last one ended.
    hint: SGD updates after each example, and batch descent once in an epoch.
    explanation: In one epoch SGD makes two updates here, and batch descent makes one.
    tags: [stochastic-gradient-descent, batch-gradient-descent]

  - lesson: Other ways to the minimum
    text: |
      Descent needs a learning rate and many steps. Can we do without them?

      For linear regression we can. The gradient is $\frac{1}{m}X^T(X\theta-y)$, and at the minimum it is zero. Setting it to zero gives the normal equation:

      $$X^TX\theta=X^Ty$$

      It has no learning rate and no iterations. But with $n$ features, solving it takes $O(n^3)$ work, which means that the work grows as $n^3$ does. One step of batch descent only passes over the $m$ by $n$ design matrix twice, which is $O(mn)$.

      **Example.** With a million examples and 100,000 features, $n^3$ is $10^{15}$ and $mn$ is $10^{11}$. Even a thousand steps of descent are the cheaper way.

      **The trap:** expecting such a formula for every model. The normal equation only solves least squares. Most other models, such as the classifier called logistic regression in the next deck, have none. Descent works for them too.

      **If your course uses Octave,** a language for numerical work, a ready-made optimizer can choose the steps. You write a function that returns the cost and its vector of partial derivatives. `fminunc` ("minimize, unconstrained") does the rest:

      ```octave
      function [jVal, gradient] = costFunction(theta)
        jVal = sum((theta - 5) .^ 2);
        gradient = 2 * (theta - 5);
      end

      options = optimset('GradObj', 'on', 'MaxIter', 100);
      [theta, cost, flag] = fminunc(@costFunction, [0; 0], options);
      ```

      `GradObj` says that your function returns its own gradient, and `MaxIter` limits the iterations. If you have no use for Octave, suspend the cards tagged `octave`.

  - id: zero-gradient-equation
    question: Instead of running gradient descent, you set the gradient of the least-squares cost to zero. Which equation results?
    choices: [$X^TX\theta=X^Ty$, $XX^T\theta=Xy$, $X^TX\theta=y$, $X^T\theta=X^TXy$]
    answer: $X^TX\theta=X^Ty$
    explanation: The gradient is proportional to $X^T(X\theta-y)$. Solving for its zero gives the point that gradient descent only approaches.
    tags: [two-ways-to-fit]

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

  - id: octave-second-output
    question: In Octave, you write `function [jVal, g] = costFunction(theta)` for an optimizer, and `jVal` is the cost. What should `g` hold?
    choices:
      - The partial derivatives of the cost
      - The parameters after one descent step
      - The predictions for all the examples
      - The learning rate for the next step
    answer: The partial derivatives of the cost
    explanation: The function only reports the cost and its gradient at `theta`. The optimizer decides where to go next.
    tags: [octave-cost-function, octave]

  - id: octave-minimizer-name
    question: Which Octave function minimizes an unconstrained function, using its gradient, with no learning rate to pick?
    typed: [fminunc, fminunc()]
    reject: [fmincon]
    explanation: Call it as `[theta, cost, flag] = fminunc(@costFunction, initialTheta, options)`. The `@` passes the function itself.
    tags: [octave-fminunc, octave]

  - id: octave-gradobj-option
    question: In Octave's `optimset('GradObj', 'on', 'MaxIter', 100)`, what does `GradObj` tell `fminunc`?
    choices:
      - The cost function returns its own gradient
      - The gradient must be estimated
      - The method must be gradient descent
      - The gradient is printed at each step
    answer: The cost function returns its own gradient
    explanation: Without it, `fminunc` estimates the gradient by finite differences, which takes many more calls of the cost function.
    tags: [octave-fminunc, octave]
