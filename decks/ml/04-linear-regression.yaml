title: Linear regression
description: The model and its cost, the normal equation, polynomial features and R squared.
lenient: true

cards:
  - id: line-hypothesis-formula
    cloze: Simple linear regression, with parameters $\theta_0$ and $\theta_1$, predicts $h(x)=$ {{c1::$\theta_0+\theta_1x$}}.
    explanation: The intercept $\theta_0$ is the height at $x=0$, and $\theta_1$ is the slope.
    plot:
      x: [0, 5]
      y: [0, 10]
      curves:
        data: {dots: [[1, 4], [2, 4], [3, 6], [4, 10]]}
        1 + 2x: 1+2*x
    tags: [simple-linear-regression]

  - id: work-out-a-line-prediction
    solver: linear-prediction
    ask: predictions
    with: {features: 1}
    tags: [simple-linear-regression]

  - id: read-example-notation
    question: In the usual notation for a training set, what is $x_2^{(5)}$?
    choices:
      - Feature 2 of example 5
      - Feature 5 of example 2
      - Feature 2 to the fifth power
      - Feature 2 at training step 5
    answer: Feature 2 of example 5
    explanation: The bracketed superscript picks the example (a row), and the subscript picks the feature (a column).
    tags: [dataset-notation]

  - id: read-m-and-n
    question: A table lists the area, age, number of floors and price of 200 houses. To predict price, you put the features in an $m\times n$ matrix, a row per house, with no ones column. Give $m$ and then $n$.
    number: [200, 3]
    explanation: In this course $m$ counts the examples and $n$ the features; statistics books use $n$ and $p$. The target $y$ is not a feature.
    tags: [dataset-notation]

  - id: what-is-multiple
    question: What does multiple linear regression have several of, where simple linear regression has one?
    choices: [Features, Targets, Intercepts, Cost functions]
    answer: Features
    explanation: It still predicts one target, as $\theta_0+\theta_1x_1+\dots+\theta_nx_n$. Some courses call it multivariate, which to statisticians means several targets.
    tags: [multiple-linear-regression]

  - id: work-out-a-multiple-prediction
    solver: linear-prediction
    ask: predictions
    with: {features: 3, examples: 1}
    tags: [multiple-linear-regression]

  - id: meaning-of-a-coefficient
    question: A model predicts price = 50 + 3 × area + 10 × floors. What does the 10 mean?
    choices:
      - One more floor adds 10, with the area held fixed
      - One more floor adds 10, counting the area that it brings
      - A house with one floor is predicted to cost 10
      - Floors matter over three times as much as area
    answer: One more floor adds 10, with the area held fixed
    explanation: A coefficient is the effect of one unit with the other features fixed. Its size depends on the units, so it does not rank the features.
    tags: [coefficient-interpretation]

  - id: meaning-of-the-intercept
    question: In a linear model, what does the intercept $\theta_0$ stand for?
    answer: The prediction when every feature is 0.
    explanation: In a house-price model it acts as a base price, even though no real house has an area of 0.
    tags: [coefficient-interpretation]

  - id: work-out-a-change-in-prediction
    solver: linear-prediction
    ask: change
    tags: [coefficient-interpretation]

  - id: purpose-of-the-constant-feature
    question: Why is a constant feature $x_0=1$ added to every example in linear regression?
    choices:
      - It makes the intercept an ordinary coefficient
      - It is only a habit, with no purpose
      - It keeps the features on a common scale
      - It forces the fitted line through the origin
    answer: It makes the intercept an ordinary coefficient
    explanation: Since $\theta_0x_0=\theta_0$, the whole prediction becomes one dot product. Leave it out and $\theta^Tx$ must pass through the origin.
    tags: [intercept-feature]

  - id: first-column-of-the-design-matrix
    question: In linear regression with an intercept, what does the leading column of the design matrix hold?
    choices: [All ones, All zeros, The targets, The row numbers]
    answer: All ones
    explanation: The intercept is that column's weight. With a row per example and a column per feature after it, the shape is $m\times(n+1)$.
    tags: [design-matrix]

  - id: work-out-a-design-matrix-shape
    solver: shapes-and-parameter-counts
    ask: design
    tags: [design-matrix]

  - id: all-predictions-at-once
    question: The design matrix $X$ has one row per example, and $\theta$ is a column of coefficients. Which product gives all the predictions?
    choices: [$X\theta$, $\theta X$, $X^T\theta$, $\theta^TX$]
    answer: $X\theta$
    explanation: Each row of $X$ is multiplied by $\theta$, giving one prediction per example. For a single column vector $x$, that is $\theta^Tx$.
    tags: [vectorized-hypothesis]

  - id: numpy-predictions
    question: In NumPy, `X` is a design matrix (ones column included) and `theta` is a 1-D array of coefficients. Write an expression for all the predictions.
    code:
      - X @ theta
      - X.dot(theta)
      - np.dot(X, theta)
      - np.matmul(X, theta)
      - theta @ X.T
      - X @ theta.T
    explanation: The operator `@` is the matrix product. `X * theta` would multiply entry by entry and add nothing up.
    tags: [vectorized-hypothesis]

  - id: work-out-several-predictions
    solver: linear-prediction
    ask: predictions
    with: {features: 2, examples: 3}
    tags: [vectorized-hypothesis]

  - id: residual-name
    question: What do statisticians call an observed target minus its fitted value, $y_i-\hat y_i$?
    typed: [residual, residual error]
    explanation: It is positive when the model predicts too low. They keep the word error for the unseen gap to the true line.
    tags: [residuals]

  - id: why-square-residuals
    question: Why does least squares square the residuals, instead of just adding them up?
    answer: So that errors of opposite sign cannot cancel.
    explanation: Every line through the point of means has residuals that add up to 0, however badly it fits.
    tags: [residuals]

  - id: work-out-residuals
    solver: linear-prediction
    ask: residuals
    tags: [residuals]

  - id: assumptions-about-errors
    question: For its exact tests and intervals, what does the classical linear model $y=X\theta+\varepsilon$ assume about the errors $\varepsilon$? Pick all that apply.
    choices:
      - They are independent
      - They are normal with mean 0
      - They share one variance
      - They grow with the prediction
      - They have variance 1
    answer: [They are independent, They are normal with mean 0, They share one variance]
    explanation: The errors are independent draws from one normal distribution. Its variance $\sigma^2$ can be any size, but is the same everywhere.
    tags: [regression-error-assumption]

  - id: mse-formula
    cloze: |
      For $m$ predictions $\hat y_i$ of the targets $y_i$, the mean squared error is
      $$\text{MSE}={{c1::\frac{1}{m}\sum_{i=1}^m(\hat y_i-y_i)^2}}$$
    explanation: Square first and then average. Errors of 1 and -3 give $(1+9)/2=5$.
    tags: [mean-squared-error]

  - id: cost-is-not-always-mse
    question: True or false? In machine learning, "cost function" is another name for mean squared error.
    choices: [True, False]
    answer: False
    explanation: Mean squared error is the cost that linear regression uses. Logistic regression, for one, minimizes cross-entropy.
    tags: [mean-squared-error]

  - id: work-out-mean-squared-error
    solver: squared-error-cost
    ask: mse
    tags: [mean-squared-error]

  - id: why-half-the-mse
    question: Why is the cost of linear regression often written with $\frac{1}{2m}$ in front of the sum, and not $\frac{1}{m}$?
    answer: The half cancels the 2 that comes from differentiating the square.
    explanation: It is only for tidiness, and leaves the gradient with no stray factor.
    tags: [half-mse-cost]

  - id: halving-keeps-the-minimum
    question: True or false? Mean squared error and half of it are always minimized by exactly the same coefficients.
    choices: [True, False]
    answer: True
    explanation: Halving lowers the whole bowl, but does not move its lowest point sideways.
    tags: [half-mse-cost]

  - id: work-out-the-half-mse-cost
    solver: squared-error-cost
    ask: cost
    tags: [half-mse-cost]

  - id: normal-equation-formula
    cloze: The normal equation gives the least-squares coefficients as $\theta=$ {{c1::$(X^TX)^{-1}X^Ty$}}.
    explanation: It solves $X^TX\theta=X^Ty$, and needs $X^TX$ to be invertible. $X$ itself is rarely square, so it cannot simply be inverted.
    tags: [normal-equation]

  - id: normal-equation-name
    question: What is the closed-form solution $\theta=(X^TX)^{-1}X^Ty$ of linear regression called?
    typed:
      - normal equation
      - ordinary least squares
      - OLS
      - OLS estimator
      - least squares estimator
      - ordinary least squares estimator
      - normal equation method
      - least squares solution
      - OLS solution
    explanation: Normal means perpendicular here. At the solution, the residuals are at right angles to every column of $X$.
    tags: [normal-equation, two-ways-to-fit]

  - id: work-out-the-normal-equation
    solver: least-squares-fit
    ask: theta
    with: {method: normal-equation}
    tags: [normal-equation]

  - id: least-squares-slope-formula
    cloze: |
      With one feature, the least-squares slope is
      $$\theta_1=\frac{\sum(x_i-\bar x)(y_i-\bar y)}{ {{c1::\sum(x_i-\bar x)^2}} }$$
    explanation: That is the covariance of $x$ and $y$ over the variance of $x$, which leaves units of $y$ per unit of $x$.
    tags: [least-squares-line]

  - id: intercept-from-the-means
    question: A least-squares line has slope {{slope}}. The mean of $x$ is {{mx}} and the mean of $y$ is {{my}}. What is its intercept?
    given:
      slope: {from: 2, to: 5}
      mx: {from: 2, to: 6}
      my: {from: 11, to: 40}
    formula: my - slope * mx
    mistakes:
      - {formula: my + slope * mx, say: Subtract the slope's part from the mean of y.}
      - {formula: mx - slope * my, say: You swapped x and y.}
    explanation: The line passes through the point of means, so $\theta_0=\bar y-\theta_1\bar x$.
    tags: [least-squares-line]

  - id: work-out-a-least-squares-line
    solver: least-squares-fit
    ask: theta
    with: {method: means}
    tags: [least-squares-line]

  - id: inversion-time-with-more-features
    question: You give a large linear model {{times}} times as many features. About how many times as long does inverting $X^TX$ take?
    given:
      times: {one_of: [2, 3, 4, 5, 10]}
    formula: times^3
    mistakes:
      - {formula: times^2, say: That is how the matrix's size grows. Inverting it is cubic.}
    explanation: For $n$ features the matrix is about $n\times n$, and inverting it takes $O(n^3)$ operations.
    tags: [normal-equation-complexity]

  - id: building-time-with-more-examples
    question: With the features fixed, how does the time to build $X^TX$ grow with the number of examples $m$?
    choices: [Linearly, Quadratically, Cubically, Not at all]
    answer: Linearly
    explanation: Building it takes $O(mn^2)$. Its size depends only on the $n$ features, so inverting it takes no longer with more examples.
    tags: [normal-equation-complexity]

  - id: when-the-normal-equation-is-slow
    question: By the usual rule of thumb, when does an iterative method become preferable to the normal equation?
    choices:
      - From about 10,000 features
      - From about 10,000 examples
      - From about 100 features
      - From about 100 examples
    answer: From about 10,000 features
    explanation: The work is cubic in the features but only linear in the examples. A million examples with 20 features are no trouble.
    tags: [normal-equation-limit]

  - id: scaling-and-the-normal-equation
    question: You standardize the features and solve the unregularized normal equation again, with an intercept. Rounding aside, what changes?
    choices: [The coefficients, The predictions, The training error, The number of operations]
    answer: The coefficients
    explanation: They adjust to the new units and give the same fit. There are no iterations for scaling to speed up.
    tags: [normal-equation-no-scaling]

  - id: causes-of-a-singular-matrix
    question: Which of these are sure to make $X^TX$ singular? Pick all that apply.
    choices:
      - One area given in both square feet and square metres
      - Having 50 features and only 20 examples
      - Two features with a correlation of 0.95
      - One feature a thousand times larger than an unrelated one
    answer: [One area given in both square feet and square metres, Having 50 features and only 20 examples]
    explanation: It takes exactly dependent columns, which more columns than rows must be. Strong correlation only makes the coefficients unstable.
    tags: [singular-normal-matrix]

  - id: cures-for-a-singular-matrix
    question: The normal equation fails because $X^TX$ has no inverse. Which two changes to the model can mend that?
    answer: Remove redundant or surplus features, or regularize.
    explanation: Many coefficient vectors fit equally well. Independent columns, or a ridge penalty on the squared weights, leave just one best.
    tags: [singular-normal-matrix]

  - id: octave-pseudoinverse
    question: Which Octave function should replace `inv` in `inv(X' * X) * X' * y`, so that it works even when the matrix is singular? Give just its name.
    typed: [pinv, pinv()]
    reject: [inv]
    explanation: The pseudoinverse still gives a least-squares solution. Of the many that fit equally well, it picks the one of smallest norm.
    tags: [octave-pinv]

  - id: feature-for-a-plot-of-land
    question: The price of land is proportional to its area, but the features are its width $x_1$ and depth $x_2$. Which new feature lets a linear model fit it?
    choices: [$x_1x_2$, $x_1+x_2$, $x_1/x_2$, $x_1^2+x_2^2$]
    answer: $x_1x_2$
    explanation: The product, an interaction feature, is the area. A sum would add nothing, since the model already forms weighted sums.
    tags: [interaction-features]

  - id: work-out-interaction-features
    solver: feature-transform
    ask: interaction
    tags: [interaction-features]

  - id: cubic-is-still-linear
    question: In what sense is fitting $\theta_0+\theta_1x+\theta_2x^2+\theta_3x^3$ still linear regression?
    answer: It is linear in the parameters. The powers of $x$ are just more features.
    explanation: So the usual methods of fitting work, though the graph bends.
    plot: {x: [-2, 4], curves: {a cubic: 2-x-3*x^2+x^3}}
    tags: [polynomial-regression]

  - id: model-not-linear-in-parameters
    question: Which model cannot be fitted by linear regression, even on transformed features?
    choices:
      - $\theta_0+x^{\theta_1}$
      - $\theta_0+\theta_1\sqrt{x}$
      - $\theta_0+\theta_1x^5$
      - $\theta_0+\theta_1\ln x$
    answer: $\theta_0+x^{\theta_1}$
    explanation: A parameter in an exponent is not a weight on a fixed feature. Roots, powers and logarithms of $x$ can be computed before fitting.
    tags: [polynomial-regression]

  - id: work-out-a-polynomial-prediction
    solver: linear-prediction
    ask: predictions
    with: {degree: 2}
    tags: [polynomial-regression]

  - id: work-out-polynomial-features
    solver: feature-transform
    ask: polynomial
    tags: [polynomial-features-need-scaling]

  - id: r-squared-formula
    cloze: |
      For targets $y_i$ and predictions $\hat y_i$,
      $$R^2=1-\frac{\sum(y_i-\hat y_i)^2}{ {{c1::\sum(y_i-\bar y)^2}} }$$
    explanation: The denominator is the squared error of always predicting the mean, so $R^2$ is the share of that error which the model removes.
    tags: [r-squared]

  - id: r-squared-of-the-mean
    question: A model always predicts the mean of the targets on which it is scored. What is its $R^2$?
    number: 0
    explanation: That model is the baseline with which $R^2$ compares every other. A perfect fit scores 1.
    tags: [r-squared]

  - id: meaning-of-negative-r-squared
    question: A model has $R^2=-0.4$ on a test set. What does that mean?
    choices:
      - It does worse than predicting the test mean
      - Its predictions are too low by 40% on average
      - Its fitted line must have a negative slope
      - It was miscalculated, as a square is never negative
    answer: It does worse than predicting the test mean
    explanation: Its squared error is 1.4 times the mean's. Despite the name, $R^2$ is not in general the square of anything.
    tags: [r-squared]

  - id: work-out-r-squared
    solver: r-squared
    ask: r2
    tags: [r-squared]

  - id: correlated-but-offset
    question: True or false? Predictions that have a correlation of exactly 1 with the targets can have a negative $R^2$.
    choices: [True, False]
    answer: True
    explanation: Predicting $y+100$ correlates perfectly and can fit terribly. $R^2$ is the squared correlation for least squares with an intercept, on its training data.
    tags: [r-squared-and-correlation]

  - id: work-out-r-squared-from-correlation
    solver: r-squared
    ask: from_correlation
    tags: [r-squared-and-correlation]

  - id: adding-a-noise-predictor
    question: You add a column of pure noise to a least-squares model and refit it. What is guaranteed of its training $R^2$?
    choices: [It does not fall, It does not rise, It stays exactly the same, It moves towards 0]
    answer: It does not fall
    explanation: A weight of 0 would give the old fit, so the best fit is at least as good. So plain $R^2$ cannot tell you whether a predictor is worth adding.
    tags: [r-squared-never-falls]

  - id: adjusted-r-squared-formula
    cloze: |
      For $m$ samples and $p$ predictors, adjusted $R^2$ is
      $$1-(1-R^2)\cdot {{c1::\frac{m-1}{m-p-1} }}$$
    explanation: The factor grows with $p$, which charges for each predictor. The intercept is not counted in $p$.
    tags: [adjusted-r-squared]

  - id: adjusted-r-squared-can-fall
    question: Adding a predictor raises $R^2$ from 0.800 to 0.801, but lowers adjusted $R^2$. What do you conclude?
    answer: It has not earned its place. It adds less than pure noise would add on average.
    explanation: Adjusted $R^2$ rises only if the better fit outweighs its charge for the extra predictor.
    tags: [adjusted-r-squared, r-squared-never-falls]

  - id: work-out-adjusted-r-squared
    solver: adjusted-r-squared
    ask: adjusted
    tags: [adjusted-r-squared]

  - id: line-fitted-to-a-parabola
    question: A fitted line has $R^2=0$. How can $y$ still depend perfectly on $x$?
    answer: The pattern may be curved. $R^2$ judges only the fitted line.
    explanation: On a symmetric parabola the best line is flat, at the mean.
    plot:
      x: [-2, 2]
      curves:
        data: {dots: [[-2, 4], [-1, 1], [0, 0], [1, 1], [2, 4]]}
        best line: 2
    tags: [r-squared-can-mislead]

  - id: high-r-squared-wrong-form
    question: A fitted line has $R^2=0.95$. How can you tell whether the trend really is straight?
    answer: Plot the data and the residuals. A high $R^2$ does not prove it.
    explanation: A line scores 0.95 on an exact parabola, but leaves these residuals.
    plot:
      x_label: x
      y: [-8, 8]
      curves:
        residual: {dots: [[1, 7], [2, 1], [3, -3], [4, -5], [5, -5], [6, -3], [7, 1], [8, 7]]}
    tags: [r-squared-can-mislead]

  - id: one-outlier-and-r-squared
    question: A line fitted to a shapeless cloud has $R^2$ near 0. You add one point extremely far above and to the right, and refit. What happens to $R^2$?
    choices:
      - It jumps to nearly 1
      - It stays close to 0
      - It turns negative
      - It rises to about 0.5
    answer: It jumps to nearly 1
    explanation: Squaring lets one point dominate, and the line runs from the cloud to it. An outlier far off a real trend can wreck $R^2$ just as sharply.
    tags: [r-squared-outliers]

  - id: distances-of-pca-and-regression
    question: The regression line of $y$ on $x$ and the first principal axis are fitted to the same points. Which squared distances to the points does each minimize?
    choices:
      - Regression vertical, first principal axis perpendicular
      - Regression perpendicular, first principal axis vertical
      - Regression vertical, first principal axis horizontal
      - Regression perpendicular, first principal axis horizontal
    answer: Regression vertical, first principal axis perpendicular
    explanation: Regression counts only errors in $y$, while PCA treats both coordinates alike. So the two lines generally differ.
    tags: [pca-vs-regression-line]
