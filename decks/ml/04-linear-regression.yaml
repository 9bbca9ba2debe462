title: Linear regression
description: The model and its cost, the normal equation, polynomial features and R squared.
lenient: true

cards:
  - lesson: Predicting with a line
    text: |
      What should a flat of 60 square metres cost, if none of that size has been sold? The simplest guess is that price rises steadily with area. **Simple linear regression** has one feature, an intercept $\theta_0$ and a slope $\theta_1$:

      $$h(x)=\theta_0+\theta_1x$$

      **Multiple linear regression** still predicts one target, but from several features. Some courses call it multivariate.

      $$h(x)=\theta_0+\theta_1x_1+\dots+\theta_nx_n$$

      The weights are also called **coefficients**, and the features **predictors**. Throughout this course, $m$ counts the examples and $n$ the features; the target is not one of them. A superscript in brackets picks an example, and a subscript picks a feature: $x_3^{(7)}$ is feature 3 of example 7, and $y^{(7)}$ is that example's target.

      Take rent = 200 + 8 × area - 5 × age, so $\theta=[200,\ 8,\ -5]$. A flat of area 60 and age 10 is predicted to rent for $200+480-50=630$.

      - A coefficient is the change in the prediction when its feature rises by one unit, **with the other features held fixed**. Three more years of age change the rent by $-5\cdot3=-15$.
      - The intercept is the prediction when every feature is 0. It acts as a base price, even if no such flat exists.

      **The trap:** ranking features by their coefficients. Measure age in decades, and the -5 becomes -50, though the model is the same.
    plot:
      x: [0, 5]
      y: [0, 10]
      curves:
        data: {dots: [[1, 4], [2, 4], [3, 6], [4, 10]]}
        intercept 1, slope 2: 1+2*x

  - id: line-hypothesis-formula
    question: Write simple linear regression's $h(x)$, using `theta0`, `theta1` and `x`.
    expression: theta_0 + theta_1*x
    mistakes:
      - {formula: theta_1 + theta_0*x, say: The intercept has the subscript 0.}
      - {formula: theta_1*x, say: That line must pass through the origin. Add the intercept.}
    hint: It is a straight line.
    explanation: The intercept $\theta_0$ is the height at $x=0$, and $\theta_1$ is the slope.
    tags: [simple-linear-regression]

  - id: work-out-a-line-prediction
    solver: linear-prediction
    ask: predictions
    with: {features: 1}
    hint: The first entry of θ is the intercept.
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
    hint: Pair each feature with its coefficient. The first entry of θ has no feature.
    tags: [multiple-linear-regression]

  - id: meaning-of-a-coefficient
    question: A model predicts price = 50 + 3 × area + 10 × floors. What does the 10 mean?
    choices:
      - One more floor adds 10, with the area held fixed
      - One more floor adds 10, counting the area that it brings
      - A house with one floor costs 10, counting the area that it has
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
    hint: Only one term of the sum changes.
    tags: [coefficient-interpretation]

  - lesson: All the predictions at once
    text: |
      Writing out a long sum for every example is slow, on paper and in code. Matrices do it in one step.

      The intercept is the odd term out, as it has no feature. So give every example a **constant feature** $x_0=1$. Since $\theta_0x_0=\theta_0$, the intercept becomes an ordinary coefficient. Now $x$ and $\theta$ are both columns of $n+1$ entries, and a prediction is one dot product:

      $$h(x)=\theta^Tx$$

      Stack the examples as rows to get the **design matrix** $X$. Its leading column is all ones, and a column for each feature follows. So its **shape**, rows by columns, is $m\times(n+1)$.

      A **matrix product** takes the dot product of each row on the left with each column on the right. So this gives one prediction for each example:

      $$\hat y=X\theta$$

      For two examples with the features (2, 5) and (4, 1), and $\theta=[3,\ 2,\ -1]$:

      | Row of X | Dot product with θ | Prediction |
      | --- | --- | ---: |
      | 1, 2, 5 | 3 + 4 - 5 | 2 |
      | 1, 4, 1 | 3 + 8 - 1 | 10 |

      The order matters: a row on the left must be as long as a column on the right. In NumPy the matrix product is `@`, as in `X @ theta`.

      **The trap:** `X * theta` also runs, but it multiplies entry by entry and adds nothing up.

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

  - id: read-m-and-n
    question: A table lists the area, age, number of floors and price of 200 houses. To predict price, you put the features in an $m\times n$ matrix, a row per house, with no ones column. Give $m$ and then $n$.
    number: [200, 3]
    hint: One of the columns is the target.
    explanation: In this course $m$ counts the examples and $n$ the features; statistics books use $n$ and $p$. The target $y$ is not a feature.
    tags: [dataset-notation]

  - id: work-out-a-design-matrix-shape
    solver: shapes-and-parameter-counts
    ask: design
    hint: Ask what a row stands for, and what the intercept needs.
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
    hint: Take one example at a time, and start each from the intercept.
    tags: [vectorized-hypothesis]

  - lesson: Least squares
    text: |
      A line rarely passes through every point, so which is best? Measure each miss by its **residual**: the observed target minus the prediction (or fitted value), $y_i-\hat y_i$. It is positive when the model predicts too low. Where no feature needs picking, the subscript $i$ picks the example: $y_i$ is short for $y^{(i)}$.

      **Least squares** picks the coefficients with the smallest sum of squared residuals, the SSE. Squaring stops misses of opposite sign from cancelling. Dividing by $m$ gives the mean squared error, and this course's cost $J$ is half of that:

      $$\text{MSE}=\frac{1}{m}\sum_{i=1}^m(\hat y_i-y_i)^2$$

      $$J(\theta)=\frac{1}{2m}\sum_{i=1}^m(\hat y_i-y_i)^2$$

      The targets 5 and 9 with the predictions 7 and 5 have the residuals -2 and 4. So the SSE is 20, the MSE is 10, and $J$ is 5.

      The half is there for tidiness. To find a minimum you **differentiate**: you work out the **derivative**, the rate at which the cost changes. The derivative of $(\hat y-y)^2$ with respect to $\hat y$ is $2(\hat y-y)$, and the half cancels that 2. Halving every cost does not change which coefficients have the lowest.

      Statisticians write the model as $y=X\theta+\varepsilon$, where $\varepsilon$ ("epsilon") is random error. For exact tests and intervals, which say how sure the coefficients are, they assume that the errors are **independent** (none tells you about another) and **normal with mean 0**, and that they **share one variance** $\sigma^2$, of any size. Independent draws from one distribution are called IID.

      **The trap:** taking "cost function" to mean MSE. It is the cost of linear regression, and other models have others. And check whether a question wants $1/m$ or $1/(2m)$.

  - id: residual-name
    question: What do statisticians call an observed target minus its fitted value, $y_i-\hat y_i$?
    typed: [residual, residual error]
    explanation: It is positive when the model predicts too low. The error, prediction minus target, has the opposite sign and the same square.
    tags: [residuals]

  - id: why-square-residuals
    question: Why does least squares square the residuals, instead of just adding them up?
    answer: So that errors of opposite sign cannot cancel.
    explanation: Every line through the point of means has residuals that add up to 0, however badly it fits.
    tags: [residuals, why]

  - id: work-out-residuals
    solver: linear-prediction
    ask: residuals
    hint: Work out each prediction first.
    tags: [residuals]

  - id: mse-formula
    question: Three predictions have the residuals $a$, $b$ and $c$. Write their mean squared error.
    expression: (a^2 + b^2 + c^2)/3
    mistakes:
      - {formula: ((a + b + c)/3)^2, say: Square first and then average.}
      - {formula: a^2 + b^2 + c^2, say: That is the sum of squared errors.}
      - {formula: (a^2 + b^2 + c^2)/6, say: 'That is the cost J, which is half the MSE.'}
    hint: Read the name backwards.
    explanation: In general it is $\frac{1}{m}\sum(\hat y_i-y_i)^2$. Errors of 1 and -3 give $(1+9)/2=5$.
    tags: [mean-squared-error]

  - id: cost-is-not-always-mse
    question: True or false? In machine learning, "cost function" is another name for mean squared error.
    choices: [True, False]
    answer: False
    explanation: Mean squared error is the cost that linear regression uses. Other models minimize others, as the classifiers of later decks do.
    tags: [mean-squared-error]

  - id: work-out-mean-squared-error
    solver: squared-error-cost
    ask: mse
    hint: Write down each error, and square it before you add.
    tags: [mean-squared-error]

  - id: why-half-the-mse
    question: Why is the cost of linear regression often written with $\frac{1}{2m}$ in front of the sum, and not $\frac{1}{m}$?
    answer: The half cancels the 2 that comes from differentiating the square.
    explanation: It is only for tidiness, and leaves the derivative with no stray factor.
    tags: [half-mse-cost, why]

  - id: derivative-of-half-the-squared-loss
    question: Differentiate $\frac{1}{2}(p-y)^2$ with respect to the prediction $p$. Answer in $p$ and $y$.
    expression: p - y
    mistakes:
      - {formula: 2*(p - y), say: The half cancels the 2.}
      - {formula: y - p, say: 'Mind the sign: raising a prediction that is too high raises the loss.'}
    hint: The derivative of a square brings down a factor.
    explanation: The square gives $2(p-y)$, and the half cancels the 2. What is left is the error itself.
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
    hint: Find the sum of squared errors, and count the examples.
    tags: [half-mse-cost]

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

  - lesson: The best line, by hand
    text: |
      With one feature, you need no search to find the least-squares line. Write $\bar x$ and $\bar y$ ("x bar", "y bar") for the means, and work with the deviations from them. The slope is how much $x$ and $y$ vary together, over how much $x$ varies:

      $$\theta_1=\frac{\sum(x_i-\bar x)(y_i-\bar y)}{\sum(x_i-\bar x)^2}$$

      The line passes through the point of means, which fixes the intercept:

      $$\theta_0=\bar y-\theta_1\bar x$$

      Take the points (1, 2), (2, 6) and (3, 7). The means are 2 and 5, so the deviations are -1, 0, 1 for $x$ and -3, 1, 2 for $y$. Their products add up to $3+0+2=5$, and the squares for $x$ to 2. The slope is $5/2=2.5$, and the intercept is $5-2.5\cdot2=0$.

      As a check, the residuals of this line add up to 0: they are -0.5, 1 and -0.5.

      **The trap:** confusing this line with the first principal axis of PCA. Regression counts only misses in $y$, so it minimizes the squared **vertical** distances to the points. PCA treats both coordinates alike, and minimizes the squared **perpendicular** distances. The two lines generally differ.

  - id: least-squares-slope-formula
    question: Let $A=\sum(x_i-\bar x)^2$, $B=\sum(y_i-\bar y)^2$ and $C=\sum(x_i-\bar x)(y_i-\bar y)$. Write the least-squares slope of $y$ on $x$, using those of $A$, $B$ and $C$ that it needs.
    expression: C/A
    variables: {A: {from: 4, to: 9}, B: {from: 4, to: 9}, C: {from: -4, to: 4}}
    mistakes:
      - {formula: C/B, say: That is the slope for predicting x from y.}
      - {formula: C/sqrt(A*B), say: That is the correlation.}
    hint: A slope has units of y per unit of x.
    explanation: That is the covariance of $x$ and $y$ over the variance of $x$, which leaves units of $y$ per unit of $x$.
    tags: [least-squares-line]

  - id: least-squares-intercept-formula
    question: A least-squares line has the slope $s$. The mean of $x$ is $a$ and the mean of $y$ is $b$. Write its intercept in $s$, $a$ and $b$.
    expression: b - s*a
    mistakes:
      - {formula: b + s*a, say: Subtract the slope's part from the mean of y.}
      - {formula: a - s*b, say: You swapped x and y.}
    hint: Which point is sure to lie on the line?
    explanation: The line passes through the point of means, so $b=\theta_0+sa$.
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
    hint: Which point is sure to lie on the line?
    explanation: The line passes through the point of means, so $\theta_0=\bar y-\theta_1\bar x$.
    tags: [least-squares-line]

  - id: work-out-a-least-squares-line
    solver: least-squares-fit
    ask: theta
    with: {method: means}
    hint: Find both means, and then each deviation from them.
    tags: [least-squares-line]

  - id: problem-fit-a-line
    question: Fit a least-squares line to four examples, with $x={{x}}$ and $y={{y}}$.
    given:
      x: {one_of: [[1, 2, 4, 5], [0, 1, 3, 4], [2, 3, 5, 6], [1, 3, 5, 7]]}
      y: {from: 1, to: 14, size: 4}
      new: {from: 8, to: 10}
    require: [sum(y) % 2 == 0, slope > 0.7, abs(intercept) > 0.5]
    parts:
      - {question: What is the mean of $x$?, name: mx, formula: mean(x)}
      - {question: And the mean of $y$?, name: my, formula: mean(y)}
      - question: What is the slope?
        name: slope
        marks: 2
        steps: {dx: x - mx, dy: y - my, Sxy: sum(dx * dy), Sxx: sum(dx^2)}
        formula: Sxy / Sxx
        mistakes: [{formula: sum(x * y) / sum(x^2), say: Subtract the means first.}]
      - question: What is the intercept?
        name: intercept
        formula: my - slope * mx
        mistakes: [{formula: my + slope * mx, say: Subtract the slope's part from the mean of y.}]
      - question: What does the line predict at $x={{new}}$?
        formula: intercept + slope * new
        mistakes: [{formula: slope * new, say: Add the intercept.}]
    hint: The slope comes from the deviations from the two means.
    explanation: Each further unit of $x$ adds {{slope}} to the prediction, and the line passes through the point of means.
    tags: [least-squares-line, simple-linear-regression]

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

  - lesson: The normal equation
    text: |
      With many features, there are two ways to find the least-squares coefficients. An **iterative** method, such as gradient descent, improves a guess step by step. Or you can solve for them directly. At the lowest point of the cost its derivatives are all 0, which gives $X^TX\theta=X^Ty$.

      The **inverse** $A^{-1}$ of a square matrix undoes multiplying by it. If $X^TX$ has one, the solution has a **closed form**, a formula with no iterations. It is called the **normal equation**:

      $$\theta=(X^TX)^{-1}X^Ty$$

      With one feature, the two products are plain sums:

      $$X^TX=\begin{bmatrix}m&\sum x\\\sum x&\sum x^2\end{bmatrix},\quad X^Ty=\begin{bmatrix}\sum y\\\sum xy\end{bmatrix}$$

      To invert a 2 by 2 matrix, swap the diagonal entries, negate the other two, and divide by the **determinant** $ad-bc$:

      $$\begin{bmatrix}a&b\\c&d\end{bmatrix}^{-1}=\frac{1}{ad-bc}\begin{bmatrix}d&-b\\-c&a\end{bmatrix}$$

      Take the points (1, 2), (2, 6) and (3, 7) again. $X^TX$ has the rows (3, 6) and (6, 14), and $X^Ty$ is (15, 35). The determinant is $42-36=6$. So $\theta_0=(14\cdot15-6\cdot35)/6=0$ and $\theta_1=(-6\cdot15+3\cdot35)/6=2.5$, as before.

      **The trap:** leaving out the column of ones, which forces the line through the origin. Nor can you simply invert $X$: it is rarely square.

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

  - id: normal-equation-formula
    cloze: The normal equation gives the least-squares coefficients as $\theta=$ {{c1::$(X^TX)^{-1}X^Ty$}}.
    explanation: It solves $X^TX\theta=X^Ty$, and needs $X^TX$ to be invertible. $X$ itself is rarely square, so it cannot simply be inverted.
    tags: [normal-equation]

  - id: work-out-the-normal-equation
    solver: least-squares-fit
    ask: theta
    with: {method: normal-equation}
    hint: Write out X with its column of ones, and form the two products with its transpose.
    tags: [normal-equation]

  - id: problem-solve-the-normal-equation
    question: Fit $\hat y=\theta_0+\theta_1x$ by the normal equation to three examples, with $x={{x}}$ and $y={{y}}$. The design matrix $X$ starts with a column of ones.
    given:
      x: {one_of: [[0, 1, 2], [1, 2, 3], [0, 2, 4], [0, 1, 3], [1, 2, 4], [1, 3, 5]]}
      y: {from: 1, to: 12, size: 3}
    require: ['y[2] > y[0] + 1', 'abs(theta[0]) > 0.2']
    parts:
      - question: Give the matrix $X^TX$.
        name: A
        steps: {total: sum(x), squares: sum(x^2)}
        formula: '[[3, total], [total, squares]]'
        mistakes: [{formula: '[[3, sum(x)], [sum(x), sum(x)^2]]', say: Square each x before you add.}]
      - {question: Give the vector $X^Ty$., name: b, formula: '[sum(y), sum(x * y)]'}
      - question: Give $\theta_0$, then $\theta_1$.
        name: theta
        marks: 2
        steps: {determinant: det(A)}
        formula: inv(A) @ b
        mistakes: [{formula: det(A) * (inv(A) @ b), say: Divide by the determinant.}]
      - question: If all three values of $x$ were equal, what would the determinant of $X^TX$ be?
        number: 0
        explanation: With every $x$ equal to $c$, it is $3\cdot3c^2-(3c)^2$. There is no inverse, as one value of $x$ cannot fix a slope.
    hint: Write out X. Each entry of the products is a dot product of two columns.
    tags: [normal-equation]

  - lesson: When the normal equation struggles
    text: |
      A formula with no iterations sounds unbeatable. It has two weak spots.

      **It is slow with many features.** $O(n^3)$ means that the work grows in proportion to $n^3$.

      - Building $X^TX$ takes $O(mn^2)$, which is only linear in the examples: twice as many take twice as long.
      - Inverting it takes $O(n^3)$, whatever $m$ is: twice the features take $2^3=8$ times as long.

      As a rule of thumb, an iterative method is preferable from about 10,000 features. A million examples with few features are no trouble.

      Scaling the features does not help, as there are no iterations to speed up. The coefficients adjust to the new units, and the predictions stay the same.

      **The inverse may not exist.** $X^TX$ is then called **singular**. That happens when the columns of $X$ are **linearly dependent**: one is exactly a weighted sum of the others. There are two usual causes:

      - A redundant feature. If $x_2=100x_1$, the same length in metres and in centimetres, then the weights (100, 0) and (0, 1) predict alike, and neither is the one best.
      - Too few examples. With $m\le n$, $X$ has more columns than rows, so its columns must be dependent.

      To fix it, remove features, or **regularize**: add a penalty on the squared weights to the cost, which leaves one best solution. In Octave, a language for matrix arithmetic where `X'` is the transpose, write `pinv(X' * X) * X' * y`. Unlike `inv`, the **pseudoinverse** `pinv` still gives a least-squares solution: the one of smallest length, or **norm**.

      **The trap:** thinking that strongly correlated features (say 0.95, where 1 is an exact straight line) make the matrix singular. Only exact dependence does. Near dependence makes the coefficients unstable.

  - id: inversion-time-with-more-features
    question: You give a large linear model {{times}} times as many features. About how many times as long does inverting $X^TX$ take?
    given:
      times: {one_of: [2, 3, 4, 5, 10]}
    formula: times^3
    mistakes:
      - {formula: times^2, say: That is how the matrix's size grows. Inverting it is cubic.}
    hint: How does the work of inverting grow with the size of the matrix?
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
    question: The normal equation fails because $X^TX$ has no inverse. Which two changes to the model can fix that?
    answer: Remove redundant or surplus features, or regularize.
    explanation: Many coefficient vectors fit equally well. Independent columns, or a penalty on the squared weights, leave just one best.
    tags: [singular-normal-matrix]

  - id: octave-pseudoinverse
    question: Which Octave function should replace `inv` in `inv(X' * X) * X' * y`, so that it works even when the matrix is singular? Give just its name.
    typed: [pinv, pinv()]
    reject: [inv]
    explanation: The pseudoinverse still gives a least-squares solution. Of the many that fit equally well, it picks the one of smallest norm.
    tags: [octave-pinv, octave]

  - lesson: Fitting curves
    text: |
      Many trends bend, and a weighted sum of the raw features cannot. The way out is to keep the method and build new features.

      An **interaction feature** is the product of two others, $x_1x_2$. It lets the effect of one depend on the other: a wage bill is hours times rate, which no weighted sum of the two can give. In $\hat y=1+2x_1+3x_2+4x_1x_2$, one more unit of $x_1$ adds $2+4x_2$.

      **Polynomial regression** adds powers of a feature. The highest power $k$ is its **degree**:

      $$h(x)=\theta_0+\theta_1x+\theta_2x^2+\dots+\theta_kx^k$$

      With $\theta=[1,\ -2,\ 0.5]$ and $x=4$, the features are 1, 4 and 16, and the prediction is $1-8+8=1$. With two features, the terms up to degree 2 are $1,\ x_1,\ x_2,\ x_1^2,\ x_1x_2,\ x_2^2$.

      This is still linear regression, because it is **linear in the parameters**: each only multiplies a feature that can be computed before fitting. So $\sqrt x$ and $\ln x$ work too, but a parameter in an exponent does not.

      **The trap:** powers have wildly different ranges. If $x$ reaches 1,000, then $x^3$ reaches a billion. Scale them before using an iterative method.
    plot:
      x: [0, 6]
      curves:
        1 - 2x + 0.5x²: 1-2*x+0.5*x^2

  - id: feature-for-a-plot-of-land
    question: The price of land is proportional to its area, but the features are its width $x_1$ and depth $x_2$. Which new feature lets a linear model fit it?
    choices: [$x_1x_2$, $x_1+x_2$, $x_1/x_2$, $x_1^2+x_2^2$]
    answer: $x_1x_2$
    explanation: The product, an interaction feature, is the area. A sum would add nothing, since the model already forms weighted sums.
    tags: [interaction-features]

  - id: work-out-interaction-features
    question: A model predicts $\hat y={{t0}}+{{t1}}x_1-{{t2}}x_2+{{t3}}x_1x_2$. Find its prediction for $x_1={{x1}}$ and $x_2={{x2}}$.
    given:
      t0: {from: 1, to: 9}
      t1: {from: 2, to: 5}
      t2: {from: 2, to: 5}
      t3: {one_of: [0.5, 2, 3]}
      x1: {from: 3, to: 7}
      x2: {from: 2, to: 8, step: 2}
    steps: {product: x1 * x2}
    formula: t0 + t1 * x1 - t2 * x2 + t3 * product
    mistakes:
      - {formula: t0 + t1 * x1 - t2 * x2 + t3 * (x1 + x2), say: The interaction is the product and not the sum.}
      - {formula: t0 + t1 * x1 - t2 * x2, say: You left out the interaction term.}
    hint: Work out the product of the two features first.
    explanation: The product, {{product}}, is just one more feature, with a coefficient of its own.
    tags: [interaction-features]

  - id: problem-predict-with-an-interaction
    question: A model of crop yield is $\hat y={{t0}}+{{t1}}x_1+{{t2}}x_2+{{t3}}x_1x_2$, where $x_1$ is water and $x_2$ is fertilizer. A field has $x_1={{x1}}$ and $x_2={{x2}}$.
    given:
      t0: {from: 5, to: 20}
      t1: {from: 2, to: 6}
      t2: {from: 2, to: 6}
      t3: {one_of: [0.5, 1.5, 2, 3]}
      x1: {from: 3, to: 7}
      x2: {from: 2, to: 8, step: 2}
      seen:
        from: t0 + t1 * x1 + t2 * x2 + t3 * x1 * x2 - 6
        to: t0 + t1 * x1 + t2 * x2 + t3 * x1 * x2 + 6
    require: [abs(seen - p) > 1]
    parts:
      - question: What yield is predicted?
        name: p
        steps: {product: x1 * x2}
        formula: t0 + t1 * x1 + t2 * x2 + t3 * product
        mistakes: [{formula: t0 + t1 * x1 + t2 * x2 + t3 * (x1 + x2), say: The interaction is the product and not the sum.}]
      - question: The field yields {{seen}}. What is the residual?
        formula: seen - p
        mistakes: [{formula: p - seen, say: A residual is the observed target minus the prediction.}]
      - question: How much does one more unit of water add to this field's prediction?
        marks: 2
        formula: t1 + t3 * x2
        mistakes: [{formula: t1, say: The interaction term grows too.}]
      - question: Why can least squares still fit this model?
        choices: [It is linear in the parameters, It is linear in the raw features, Its graph is a flat plane, Its coefficients are all positive]
        answer: It is linear in the parameters
    hint: Work out the product of the two features, and treat it as a third feature.
    explanation: With an interaction, the effect of water depends on how much fertilizer there is.
    tags: [interaction-features, residuals]

  - id: cubic-is-still-linear
    question: In what sense is fitting $\theta_0+\theta_1x+\theta_2x^2+\theta_3x^3$ still linear regression?
    answer: It is linear in the parameters. The powers of $x$ are just more features.
    explanation: So the usual methods of fitting work, though the graph bends.
    plot: {x: [-2, 4], curves: {a cubic: 2-x-3*x^2+x^3}}
    tags: [polynomial-regression, why]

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
    hint: Work out the powers of x first, and mind the signs.
    tags: [polynomial-regression]

  - id: work-out-polynomial-features
    solver: feature-transform
    ask: polynomial
    hint: Go along the list of terms, and put the values into each.
    tags: [polynomial-features-need-scaling]

  - lesson: R squared
    text: |
      Is an MSE of 40 good? That depends on the units and on how much the targets vary. So compare the model with a **baseline** that ignores the features and always predicts the mean target $\bar y$.

      The model's squared error is the SSE. The baseline's is the **total sum of squares**, SST. The **coefficient of determination** $R^2$ is the share of the baseline's error that the model removes:

      $$R^2=1-\frac{\text{SSE}}{\text{SST}}=1-\frac{\sum(y_i-\hat y_i)^2}{\sum(y_i-\bar y)^2}$$

      It is 1 for a perfect fit, 0 for doing as well as the mean, and negative for doing worse. The targets 2, 6 and 7 have the mean 5, so SST is $9+1+4=14$. The predictions 2.5, 5 and 7.5 have an SSE of 1.5. So $R^2=1-1.5/14=0.893$.

      The **Pearson correlation** $r$ runs from -1 to 1, and says how closely two variables follow a straight line, falling or rising. For a least-squares model with an intercept, scored on its training data, $R^2$ is the square of the correlation between $y$ and $\hat y$. With one feature, that is also the square of the correlation between $x$ and $y$: $r=-0.8$ gives $R^2=0.64$.

      **The trap:** taking $R^2$ for a square in general. The predictions 12, 16 and 17 have a correlation of exactly 1 with the targets above, but each is 10 too high. Their $R^2$ is $1-300/14=-20.4$.

  - id: r-squared-formula
    question: Let $A=\sum(y_i-\bar y)^2$ and $B=\sum(y_i-\hat y_i)^2$, for targets $y_i$ and predictions $\hat y_i$. Write $R^2$ in $A$ and $B$.
    expression: 1 - B/A
    variables: {A: {from: 1, to: 9}, B: {from: 1, to: 9}}
    mistakes:
      - {formula: B/A, say: That is the share of the error that is left.}
      - {formula: 1 - A/B, say: The error of predicting the mean goes in the denominator.}
    hint: Which sum is the model's error, and which is the baseline's?
    explanation: The denominator is the squared error of always predicting the mean, so $R^2$ is the share of that error which the model removes.
    tags: [r-squared]

  - id: r-squared-of-the-mean
    question: A model always predicts the mean of the targets on which it is scored. What is its $R^2$?
    number: 0
    hint: Compare this model's squared error with the baseline's.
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
    hint: Find two sums of squares, one around the predictions and one around the mean target.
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
    hint: Check that the fit is least squares with an intercept, and recall what holds then.
    tags: [r-squared-and-correlation]

  - lesson: What R squared does not tell you
    text: |
      **Whether a predictor is worth adding.** Least squares could give a new predictor the weight 0 and keep the old fit. So training $R^2$ never falls when you add one, even pure noise, though $R^2$ on a test set may. **Adjusted** $R^2$ charges for each of the $n$ predictors (many books write $p$), not counting the intercept:

      $$\text{adjusted }R^2=1-(1-R^2)\frac{m-1}{m-n-1}$$

      With $m=11$, two predictors and $R^2=0.80$, it is $1-0.2\cdot10/8=0.75$. If a third predictor lifts $R^2$ to 0.81, it falls to $1-0.19\cdot10/7=0.729$. That predictor has not earned its place.

      **Whether there is a pattern.** $R^2$ judges only the fitted model. On a symmetric **parabola**, the U shape of $y=x^2$, the best line is flat and scores 0, though $y$ depends perfectly on $x$.

      **Whether the model has the right form.** A line fitted to $y=x^2$ at $x=1$ to 8 scores 0.95, though the trend is curved. Its residuals give it away: positive at both ends and negative between.

      **Whether one point is doing the work.** Squaring lets a single outlier dominate. Add one point extremely far above and to the right of a shapeless cloud: the line runs from the cloud to it, and $R^2$ jumps to nearly 1. One point far off a real trend can wreck $R^2$ just as sharply.

      **The trap:** reporting the number without a picture. Plot the data and the residuals.

  - id: adding-a-noise-predictor
    question: You add a column of pure noise to a least-squares model and refit it. What is guaranteed of its training $R^2$?
    choices: [It does not fall, It does not rise, It stays exactly the same, It moves towards 0]
    answer: It does not fall
    explanation: A weight of 0 would give the old fit, so the best fit is at least as good. So plain $R^2$ cannot tell you whether a predictor is worth adding.
    tags: [r-squared-never-falls]

  - id: test-r-squared-can-fall
    question: True or false? Adding a predictor to a least-squares model never lowers its $R^2$ on a test set.
    choices: [True, False]
    answer: False
    explanation: The guarantee holds for the training set alone. The new weight may fit noise there, which harms predictions on new data.
    tags: [r-squared-never-falls]

  - id: adjusted-r-squared-formula
    question: A model with $n$ predictors and an intercept is fitted to $m$ examples. Its $R^2$ is $q$. Write its adjusted $R^2$ in $q$, $m$ and $n$.
    expression: 1 - (1 - q)*(m - 1)/(m - n - 1)
    variables: {q: {from: 0, to: 1}, m: {from: 20, to: 60, whole: true}, n: {from: 1, to: 9, whole: true}}
    mistakes:
      - {formula: 1 - (1 - q)*(m - 1)/(m - n), say: The intercept uses up one more.}
      - {formula: 1 - (1 - q)*(m - n - 1)/(m - 1), say: The fraction is upside down. It must grow with n.}
    hint: Start from the unexplained share, and enlarge it.
    explanation: The factor grows with $n$ ($p$ in many books), which charges for each predictor. The intercept is not counted in $n$.
    tags: [adjusted-r-squared]

  - id: adjusted-r-squared-can-fall
    question: Adding a predictor raises $R^2$ from 0.800 to 0.801, but lowers adjusted $R^2$. What do you conclude?
    answer: It has not earned its place. The fit improves too little to justify another predictor.
    explanation: Adjusted $R^2$ rises only if the better fit outweighs its charge, which is what pure noise would add on average.
    tags: [adjusted-r-squared, r-squared-never-falls, why]

  - id: work-out-adjusted-r-squared
    solver: adjusted-r-squared
    ask: adjusted
    hint: Start from the share that the model leaves unexplained.
    tags: [adjusted-r-squared]

  - id: problem-from-residuals-to-adjusted-r-squared
    question: A least-squares model with two predictors and an intercept is scored on its six training examples. The targets are $y={{y}}$ and the predictions are $\hat y={{p}}$.
    given:
      fit:
        one_of:
          - {y: [10, 9, 11, 13, 13, 16], p: [9, 10, 11, 13, 14, 15]}
          - {y: [10, 10, 13, 17, 18, 22], p: [9, 11, 13, 17, 19, 21]}
          - {y: [10, 11, 15, 21, 23, 28], p: [9, 12, 15, 21, 24, 27]}
          - {y: [11, 12, 10, 12, 16, 17], p: [10, 11, 12, 14, 15, 16]}
          - {y: [11, 13, 12, 16, 21, 23], p: [10, 12, 14, 18, 20, 22]}
          - {y: [11, 14, 14, 20, 26, 29], p: [10, 13, 16, 22, 25, 28]}
          - {y: [11, 10, 16, 14, 14, 19], p: [10, 12, 14, 14, 16, 18]}
          - {y: [10, 11, 19, 17, 19, 26], p: [9, 13, 17, 17, 21, 25]}
          - {y: [9, 12, 22, 20, 24, 33], p: [8, 14, 20, 20, 26, 32]}
          - {y: [11, 15, 13, 17, 19, 15], p: [11, 14, 15, 16, 17, 17]}
          - {y: [10, 17, 16, 21, 24, 20], p: [10, 16, 18, 20, 22, 22]}
          - {y: [9, 19, 19, 25, 29, 25], p: [9, 18, 21, 24, 27, 27]}
    parts:
      - question: What is the sum of squared errors, SSE?
        name: SSE
        steps: {residuals: y - p}
        formula: sum(residuals^2)
      - question: What is the total sum of squares, SST?
        name: SST
        steps: {average: mean(y)}
        formula: sum((y - average)^2)
        mistakes: [{formula: sum(y^2), say: Subtract the mean target first.}]
      - question: What is $R^2$?
        name: r2
        formula: 1 - SSE / SST
        mistakes: [{formula: SSE / SST, say: That is the share of the error that is left.}]
      - question: What is the adjusted $R^2$?
        marks: 2
        formula: 1 - (1 - r2) * (6 - 1) / (6 - 2 - 1)
        tolerance: 0.002
        mistakes: [{formula: 1 - (1 - r2) * 5 / 4, say: The denominator is m - n - 1.}]
      - question: You add a third predictor and refit by least squares. Which of these can fall?
        choices: [Adjusted $R^2$ only, Training $R^2$ only, Both of them, Neither of them]
        answer: Adjusted $R^2$ only
    hint: SSE measures the targets against the predictions, and SST measures them against their mean.
    explanation: A new predictor cannot raise the training SSE, but it does raise the charge in adjusted $R^2$.
    tags: [r-squared, adjusted-r-squared, r-squared-never-falls]

  - id: line-fitted-to-a-parabola
    question: A fitted line has $R^2=0$. How can $y$ still depend perfectly on $x$?
    answer: The pattern may be curved. $R^2$ judges only the fitted line.
    explanation: On a symmetric parabola the best line is flat, at the mean.
    plot:
      x: [-2, 2]
      curves:
        data: {dots: [[-2, 4], [-1, 1], [0, 0], [1, 1], [2, 4]]}
        best line: 2
    tags: [r-squared-can-mislead, why]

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
